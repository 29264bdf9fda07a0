//! Lays out a struct from the facts that the derive lists.

use super::arrays::NESTED_VEC;
use super::header::Header;
use super::view::FLATTEN;
use super::{attributes, leaves, order};
use crate::layout::{
    Field, Footprint, Kind, Layout, MAX_DEPTH, MAX_FIELDS, MAX_SIZE, Problem, Role, Split, flag,
    larger, round_up, smaller,
};
use gpu_layout_model::rules::Cursor;

/// A struct's placed fields and its totals. Once it is static, the totals can refer to the fields.
pub struct Placed<const N: usize> {
    pub(crate) header: Header,
    pub(crate) totals: Layout,
    entries: [Field; N],
    /// How many of the entries are in use, and how many of those have a place.
    counts: (usize, usize),
}

/// Places the fields of a struct that flattens none.
pub const fn place<const N: usize>(header: Header, mut entries: [Field; N]) -> Placed<N> {
    let (totals, placed) = place_all(&header, &mut entries);
    Placed { header, totals, entries, counts: (N, placed) }
}

/// Returns how many entries a flattened field of this type becomes.
pub const fn entry_count(layout: &Layout) -> usize {
    if matches!(layout.kind, Kind::Struct) && !layout.is_indirect() {
        layout.entries.len()
    } else {
        1
    }
}

/// Places the fields of a struct after putting the members of the flattened ones in their stead.
pub(crate) const fn place_flattened<const N: usize>(
    header: Header,
    fields: &'static [Field],
) -> Placed<N> {
    let mut entries = [fields[0]; N];
    let (mut count, mut problem) = (0, None);
    const_for!(for field in fields {
        let inner = field.layout;
        let splice = field.view & FLATTEN != 0 && matches!(inner.kind, Kind::Struct);
        let added = if splice { entry_count(inner) } else { 1 };
        if count + added > smaller(N, MAX_FIELDS) {
            problem = Some(Problem::TooManyFields(count + added));
            break;
        }
        if splice && !inner.is_indirect() {
            splice_members(field, entries.split_at_mut(count).1);
        } else {
            entries[count] = *field;
        }
        if splice && let found @ Some(_) = attributes::lost_by_flattening(field) {
            problem = found;
        }
        count += added;
    });
    let (mut totals, placed) = place_all(&header, entries.split_at_mut(count).0);
    if let Some(problem) = problem {
        totals.fault = None;
        totals = totals.refused(problem);
    }
    Placed { header, totals, entries, counts: (count, placed) }
}

const fn splice_members(field: &Field, out: &mut [Field]) {
    // They go to the first member that holds data, and the others count on from there.
    let (mut location, mut constant_id) = (field.location, field.constant_id);
    const_for!(for index in 0..field.layout.entries.len() {
        let member = field.layout.declared(index);
        let out = &mut out[index];
        *out = Field {
            name: field.name,
            origin: Some(member),
            host_offset: field.host_offset + member.host_offset,
            split: if let Split::Columns = field.split { member.split } else { Split::Torn },
            relabelled: member.relabelled || field.layout.has(flag::RELABELLED),
            ..*member
        };
        if let Role::Data = member.role {
            if let Some(location) = location.take() {
                out.location = Some(location);
            }
            if let Some(id) = constant_id.take() {
                out.constant_id = Some(id);
            }
            if member.vertex.is_none() {
                out.vertex = field.vertex;
            }
        }
    });
}

/// Returns the layout of a struct whose fields are placed.
pub(crate) const fn whole<const N: usize>(placed: &'static Placed<N>) -> Layout {
    let mut layout = placed.totals;
    layout.entries = &placed.entries;
    (layout.kind, layout.placed) = (Kind::Struct, placed.counts.1);
    if placed.counts.0 != N {
        layout.entries = placed.entries.split_at(placed.counts.0).0;
    }
    layout
}

/// Gives each entry its offset and sorts them. Returns the totals and how many have a place.
const fn place_all(header: &Header, entries: &mut [Field]) -> (Layout, usize) {
    let rules = header.rules;
    let count = entries.len();
    let mut all = leaves::opaque(rules, header.title.0, header.memory);
    if count > MAX_FIELDS {
        return (all.refused(Problem::TooManyFields(count)), 0);
    }
    (all.used, all.filled) = (0, 0);

    let mut cursor = Cursor::new(rules);
    // The same struct with its bare arrays read as arrays. It parts from `cursor` at the first.
    let mut as_array = cursor;
    let (mut pinned, mut sorted, mut last_offset) = (false, true, 0);
    let mut placed = 0;
    const_for!(for index in 0..count {
        let field = &mut entries[index];
        let layout = field.layout;
        field.declared = index;
        if (field.view != 0 || matches!(field.role, Role::Skip))
            && let Some(problem) = attributes::without_effect(field)
        {
            all.blame(problem, Some(index));
        }

        if rules.host {
            field.offset = field.host_offset;
            field.size = layout.host_size;
            sorted &= field.offset >= last_offset;
            last_offset = field.offset + field.size;
            all.filled += if layout.flags & flag::TAIL == 0 { layout.filled } else { field.size };
        } else if let Role::Data = field.role {
            if all.flags & flag::BARE == 0 && layout.flags & flag::BARE != 0 {
                as_array = cursor;
            }
            let pin = if pinned { Some(field.host_offset) } else { None };
            field.offset = cursor.place(layout.room, field.asked, pin);
            if (all.flags | layout.flags) & (flag::BARE | flag::TAIL) != 0 {
                check_open_ends(all.flags, field, &mut cursor, &mut as_array, pin);
            }
            if let Some(problem) = cursor.problem {
                all.blame(problem, Some(index));
                cursor.problem = None;
            } else {
                field.size = cursor.end - field.offset;
                all.used = field.offset + layout.used;
                all.filled += layout.filled;
            }
            if field.offset != field.host_offset && layout.flags & flag::TAIL == 0 {
                all.flags |= flag::MOVED;
            }
            pinned = false;
        } else if let Role::Pad = field.role {
            place_pad(&mut all, field, index);
            pinned = true;
        } else {
            all.flags |= layout.flags;
            sorted = false;
            continue;
        }

        placed += 1;
        all.flags |= layout.flags;
        if layout.depth > all.depth {
            all.depth = layout.depth;
        }
    });
    if !sorted {
        order::sort(entries, rules.host);
    }
    if all.flags & flag::BARE == 0 {
        as_array = cursor;
    }
    (close(all, header, (&cursor, &as_array), pinned), placed)
}

/// Checks what is left open until a type is used: the meaning of bare arrays and a `Vec`'s length.
const fn check_open_ends(
    before: u32,
    field: &Field,
    cursor: &mut Cursor,
    as_array: &mut Cursor,
    pin: Option<usize>,
) {
    let layout = field.layout;
    if (before | layout.flags) & flag::BARE != 0 {
        let offset = as_array.place(layout.room_as_array, field.asked, pin);
        if offset != field.offset {
            cursor.problem = Some(Problem::Ambiguous("the offset", field.offset, offset));
        }
    }
    let is_struct = matches!(layout.kind, Kind::Struct);
    if before & flag::TAIL != 0
        || layout.has(flag::TAIL) && (is_struct || field.asked.size.is_some())
    {
        cursor.problem = Some(NESTED_VEC);
    } else if layout.has(flag::TAIL) && !layout.rules.runtime_arrays {
        cursor.problem = Some(Problem::NoRuntimeArrays);
    }
}

/// A pad keeps its Rust bytes, less any that the data before it takes on the device.
const fn place_pad(all: &mut Layout, field: &mut Field, index: usize) {
    let end = field.host_offset + field.layout.host_size;
    field.offset = larger(all.used, field.host_offset);
    field.size = end.saturating_sub(field.offset);
    all.used = field.offset + field.size;
    all.filled += field.size;
    if all.has(flag::TAIL) {
        all.blame(NESTED_VEC, Some(index));
    }
}

/// Settles the size and alignment once the last field is placed.
const fn close(
    mut all: Layout,
    header: &Header,
    cursors: (&Cursor, &Cursor),
    pinned: bool,
) -> Layout {
    let rules = header.rules;
    all.depth += 1;
    all.flags &= flag::INHERITED;
    if header.repr_c {
        all.flags |= flag::REPR_C;
    }
    if header.asked.is_some() || rules.has_alignas && header.repr_align > cursors.0.align {
        all.flags |= flag::WIDENED;
    }
    if all.flags & flag::TAIL != 0 && header.asked.size.is_some() {
        all = all.refused(attributes::SIZE_OF_OPEN_STRUCT);
    }
    if rules.host {
        all.used = all.room.size;
        if all.flags & flag::TAIL != 0 {
            // In Rust's own layout a `Vec` is a pointer and two counts.
            all.flags = all.flags & !flag::TAIL | flag::NO_BYTES | flag::HOOKS | flag::MOVED;
        }
    } else {
        let tail = all.flags & flag::TAIL != 0;
        match room_at(cursors.0, header, pinned, tail) {
            Ok(room) => all.take_room(room),
            Err(problem) => all = all.refused(problem),
        }
        if all.flags & flag::BARE != 0
            && let Ok(room) = room_at(cursors.1, header, pinned, tail)
        {
            all.room_as_array = room;
        }
        if cursors.0.end == 0 && !pinned && !tail {
            all = all.refused(Problem::Empty);
        }
    }
    if all.depth > MAX_DEPTH {
        all = all.refused(Problem::TooDeep);
    }
    if all.flags & flag::FAULT != 0 {
        // Enclosing types multiply these, and trust them to be at most the size.
        (all.used, all.filled) = (0, 0);
    }
    all
}

const fn room_at(
    cursor: &Cursor,
    header: &Header,
    pinned: bool,
    tail: bool,
) -> Result<Footprint, Problem> {
    let rules = header.rules;
    let mut room = cursor.finish(if rules.has_alignas { header.repr_align } else { 1 });
    if header.asked.is_some() {
        room = match room.widened(header.asked, rules) {
            Ok(room) => room,
            Err(problem) => return Err(problem),
        };
        if header.asked.size.is_some() && !room.size.is_multiple_of(room.align) {
            return Err(Problem::SizeNotAligned { asked: room.size, align: room.align });
        }
        room = solid(room, round_up(room.size, room.align));
        room.is_raised |= header.asked.align.is_some();
    }
    if tail {
        return Ok(solid(room, cursor.end));
    }
    if pinned {
        let offset = header.memory.size;
        let nearest = round_up(larger(offset, room.size), room.align);
        if offset != nearest {
            return Err(Problem::Pinned { offset, nearest });
        }
        room = solid(room, offset);
    }
    if room.size > MAX_SIZE { Err(Problem::TooLarge) } else { Ok(room) }
}

/// The room of a struct whose declaration is filled up to `size`.
const fn solid(room: Footprint, size: usize) -> Footprint {
    Footprint { relaxed_align: 0, ends_in_half_matrix: false, ..room.filled_to(size) }
}
