//! Lays out arrays.

use super::leaves::{self, Memory};
use crate::layout::{
    Class, Footprint, Kind, Layout, MAX_DEPTH, MAX_SIZE, Problem, Role, flag, round_up,
};

pub(crate) const NESTED_VEC: Problem = Problem::Misuse(
    "a `Vec` can only be the last field of the outermost struct\n\
     fix: move it there, or use an array of fixed length",
);

/// The `room` of `element` in an array.
///
/// A declaration needs fillers to reach the stride of a newtype with `align` or `size`, and no
/// field can lie among those.
pub(crate) const fn as_element(element: &Layout, room: Footprint) -> Footprint {
    match element.own_room {
        Some(_) => room.filled_to(room.stride(element.rules)),
        None => room,
    }
}

/// Everything about an array but its room, or an array that is refused.
const fn outline(
    element: &'static Layout,
    len: Option<usize>,
    stride: usize,
    memory: Memory,
) -> Layout {
    let mut layout = leaves::opaque(element.rules, "", memory);
    layout.kind = Kind::Array { element, len, stride };
    layout.host_stride = element.host_size;
    layout.flags = element.flags & flag::INHERITED;
    layout.depth = element.depth + 1;
    let count = if let Some(len) = len { len } else { 0 };
    if count != 1 && stride != element.host_size {
        layout.flags |= flag::MOVED;
    }
    if element.has(flag::TAIL) {
        return layout.refused(NESTED_VEC);
    }
    if layout.depth > MAX_DEPTH {
        return layout.refused(Problem::TooDeep);
    }
    if !matches!(element.role, Role::Data) || stride == 0 || matches!(len, Some(0)) {
        return layout.refused(Problem::Empty);
    }
    if count > MAX_SIZE / stride {
        return layout.refused(Problem::TooLarge);
    }
    layout
}

/// Fills in the totals of an array of fixed length.
const fn count_up(layout: &mut Layout, element: &Layout, len: usize, stride: usize) {
    layout.used = stride * (len - 1) + element.used;
    layout.filled = element.filled * len;
}

/// Applies the demands that rule sets make on strides.
const fn if_stride_allowed(layout: Layout, element: &Layout, several: bool) -> Layout {
    let rules = layout.rules;
    let (stride, other) = (element.stride(), element.room_as_array.stride(rules));
    if several && stride != other {
        layout.refused(Problem::Ambiguous("the stride", stride, other))
    } else if rules.strict_uniform && stride % 16 != 0 {
        layout.refused(Problem::UniformStride(stride))
    } else {
        layout
    }
}

/// An array that is known to be an array.
pub(crate) const fn plain(element: &'static Layout, len: usize, memory: Memory) -> Layout {
    // Parts of a word cannot be indexed, whether `words` is on the array or in a newtype.
    if element.has(flag::SUB_WORD) {
        return loose(element, len, memory);
    }
    let (rules, stride) = (element.rules, element.stride());
    let mut layout = outline(element, Some(len), stride, memory);
    if layout.fault.is_some() {
        return layout;
    }
    let other_stride = element.room_as_array.stride(rules);
    layout.take_room(rules.array(&as_element(element, element.room), len));
    if !rules.host && (len == 1 || stride == other_stride) {
        layout.room_as_array = rules.array(&as_element(element, element.room_as_array), len);
    }
    count_up(&mut layout, element, len, stride);
    if_stride_allowed(layout, element, len > 1)
}

/// An array that the shader sees as `len` separate scalars, so that array rules do not apply.
pub(crate) const fn loose(element: &'static Layout, len: usize, memory: Memory) -> Layout {
    let stride = round_up(element.room.size, element.room.align);
    let mut layout = outline(element, Some(len), stride, memory);
    layout.flags |= flag::LOOSE | element.flags & flag::SUB_WORD;
    if layout.fault.is_none() {
        let class = if element.has(flag::SUB_WORD) { Class::SubWord } else { Class::Plain };
        let room = Footprint::solid(stride * len, element.room.align);
        layout.take_room(Footprint { class, is_raised: element.room.is_raised, ..room });
        count_up(&mut layout, element, len, stride);
    }
    layout
}

/// A slice or a `Vec`. It takes no room of its own.
pub(crate) const fn runtime(element: &'static Layout) -> Layout {
    let rules = element.rules;
    let memory = Memory { size: 0, align: element.room.align };
    let mut layout = outline(element, None, element.stride(), memory);
    layout.flags |= flag::TAIL;
    layout.room = rules.array(&element.room, 0);
    layout.room_as_array = rules.array(&element.room_as_array, 0);
    if_stride_allowed(layout, element, true)
}
