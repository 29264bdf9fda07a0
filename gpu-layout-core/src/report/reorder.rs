//! Searches for the order of a struct's fields that takes the fewest bytes.

use crate::layout::{Field, Layout, flag};
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use gpu_layout_model::rules::Cursor;

/// The most partial orders that are kept at each length. Below it the search is exhaustive.
const BEAM: usize = 256;

/// Some of the fields in some order.
#[derive(Clone)]
struct Attempt {
    cursor: Cursor,
    /// The bytes that they need, so that `cursor.end - needed` is lost to alignment.
    needed: usize,
    /// The class of each, in order.
    order: Vec<u16>,
}

/// Returns an order that makes the struct smaller, without its `pad` fields, and the size then.
#[inline]
pub(super) fn better_order(layout: &Layout) -> Option<(Vec<&'static Field>, usize)> {
    let fields = layout.fields();
    // Rust orders a struct without a `repr` itself, and flattened members cannot move apart.
    if layout.rules.host && !layout.has(flag::REPR_C)
        || layout.has(flag::TAIL)
        || fields.iter().any(|field| field.origin.is_some() || field.layout.has(flag::SUB_WORD))
    {
        return None;
    }

    let classes = classes(fields);
    let start = Attempt { cursor: Cursor::new(layout.rules), needed: 0, order: Vec::new() };
    // Of two attempts that have used the same fields, the one that ends earlier is as good.
    let mut attempts = vec![(vec![0_u16; classes.len()], start)];
    let beam = (BEAM * 256 / (fields.len() * classes.len()).max(1)).clamp(1, BEAM);
    for _ in classes.iter().flatten() {
        let mut longer = BTreeMap::<Vec<u16>, Attempt>::new();
        for (used, attempt) in &attempts {
            for (class, members) in classes.iter().enumerate() {
                let Some(next) = members
                    .get(usize::from(used[class]))
                    .and_then(|field| attempt.then(field, class))
                else {
                    continue;
                };
                let mut used = used.clone();
                used[class] += 1;
                if longer.get(&used).is_none_or(|known| next.cursor.end < known.cursor.end) {
                    longer.insert(used, next);
                }
            }
        }
        // Among equals, those that have used more of the strictly aligned classes come first.
        attempts = longer.into_iter().rev().collect();
        attempts.sort_by_key(|(_, attempt)| attempt.cursor.end - attempt.needed);
        attempts.truncate(beam);
    }

    let (_, best) = attempts.first()?;
    let size = best.cursor.finish(layout.align()).size;
    let mut remaining: Vec<_> = classes.iter().map(|members| members.iter().copied()).collect();
    let order: Vec<_> =
        best.order.iter().filter_map(|&class| remaining[usize::from(class)].next()).collect();
    // A struct that is only padded on purpose needs no other order.
    (size < layout.size().min(size_as_written(layout))).then_some((order, size))
}

/// The size with the fields in their present order and no `pad` or `size` after them.
fn size_as_written(layout: &Layout) -> usize {
    let mut cursor = Cursor::new(layout.rules);
    for field in layout.fields().iter().filter(|field| !field.is_pad()) {
        cursor.place(field.layout.room, field.asked, None);
    }
    cursor.finish(layout.align()).size
}

/// Groups the fields that the rules cannot tell apart, the most aligned first.
#[inline]
fn classes(fields: &'static [Field]) -> Vec<Vec<&'static Field>> {
    let mut classes = BTreeMap::<_, Vec<_>>::new();
    for field in fields.iter().filter(|field| !field.is_pad()) {
        let room = field.layout.room;
        let treatment = (room.class, room.unbroken == 0, room.ends_in_half_matrix);
        classes.entry((field.align(), field.size, treatment)).or_default().push(field);
    }
    classes.into_values().rev().collect()
}

impl Attempt {
    #[inline]
    fn then(&self, field: &Field, class: usize) -> Option<Self> {
        let mut next = self.clone();
        let offset = next.cursor.place(field.layout.room, field.asked, None);
        next.needed += next.cursor.end - offset;
        next.order.push(class as u16);
        next.cursor.problem.is_none().then_some(next)
    }
}
