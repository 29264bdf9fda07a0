//! Jumps over the elements of arrays, so that a comparison costs the same at any length.

use super::locate::{Leaf, Level, Offset, Repeat};

/// Past every offset.
pub(super) const END: Offset = Offset::MAX;

/// If `ended` has no more data and `other` is at the start of a later element of a runtime-sized
/// array, returns that array. A buffer may end there.
pub(super) const fn unbounded_rest(ended: &Leaf<'_>, other: &Leaf<'_>) -> Option<Repeat> {
    let mut levels = other.levels();
    while let [level, inner @ ..] = levels
        && ended.offset == END
    {
        if let Level::Repeat(array @ Repeat { len: None, index: 1.., .. }) = *level
            && other.at(array.start + array.index * array.stride).offset == other.offset
        {
            return Some(array);
        }
        levels = inner;
    }
    None
}

/// Where the last of the repeated things starts. Other data may lie in its tail.
const fn last_start(repeat: &Repeat) -> Offset {
    match repeat.len {
        Some(len) => repeat.start + (len - 1) * repeat.stride,
        None => END,
    }
}

/// Moves `from` by whole periods, as far as both sides repeat what has been compared.
pub(super) const fn skip_periods(a: &Leaf<'_>, b: &Leaf<'_>, from: Offset) -> Offset {
    let (mut farthest, mut of_a) = (from, a.levels());
    while let [level, inner @ ..] = of_a {
        of_a = inner;
        let Level::Repeat(x @ Repeat { stride: 1.., .. }) = level else { continue };
        let mut of_b = b.levels();
        while let [level, inner @ ..] = of_b {
            of_b = inner;
            let Level::Repeat(y @ Repeat { stride: 1.., .. }) = level else { continue };
            let limit = if last_start(x) < last_start(y) { last_start(x) } else { last_start(y) };
            let (mut divisor, mut rest) = (x.stride, y.stride);
            while rest != 0 && limit > from {
                (divisor, rest) = (rest, divisor % rest);
            }
            let period = x.stride / divisor * y.stride;
            if limit <= from || from < x.start + period || from < y.start + period {
                continue;
            }
            let target = if limit == END { END } else { from + (limit - from) / period * period };
            farthest = if target > farthest { target } else { farthest };
        }
    }
    farthest
}

/// Moves `from` over later elements of the arrays that `leaf` is in, but not past `limit`.
pub(super) const fn skip_repeats(leaf: &Leaf<'_>, from: Offset, limit: Offset) -> Offset {
    let mut levels = leaf.levels();
    while let [level, inner @ ..] = levels {
        if let Level::Repeat(repeat @ Repeat { stride: 1.., index: 1.., .. }) = level {
            let limit = if last_start(repeat) < limit { last_start(repeat) } else { limit };
            if limit == END {
                return END;
            } else if limit >= from + repeat.stride {
                return from + (limit - from) / repeat.stride * repeat.stride;
            }
        }
        levels = inner;
    }
    from
}
