//! Tells whether a shader's type lies as a rule set would lay it out, with no attributes.

use super::memo::{Memo, Tag, key};
use crate::layout::{Asked, Footprint, MAX_SIZE, RuleSet, Scalar};
use gpu_layout_model::names::Keys;
use gpu_layout_model::rules::Cursor;
use gpu_layout_model::shader::{Member, Type};

/// The innermost member that lies elsewhere, or whose elements do, if it is in any.
pub(super) type Misplaced<'a> = Option<&'a Member>;

/// Returns the room that `rules` give the type `index`, if they give it its offsets and strides.
pub(super) const fn room<'a>(
    types: &'a [Type],
    index: usize,
    rules: &'static RuleSet,
    memo: &mut Memo<'_>,
) -> Result<Footprint, Misplaced<'a>> {
    let (element, len, stride) = match types[index] {
        ref ty if ty.size() > MAX_SIZE as u64 => return Err(None),
        Type::Lanes(scalar, count) => return Ok(lanes(rules, scalar, count)),
        Type::Enum(scalar, _) => return Ok(lanes(rules, scalar, 1)),
        // Only languages that have one layout have these.
        Type::Char | Type::Union { .. } | Type::Bits { .. } | Type::Unread(_) => return Err(None),
        Type::Pointer { .. } => return Ok(lanes(rules, Scalar::U64, 1)),
        Type::Struct { ref members, .. } => {
            return structure(types, index, members.get(), rules, memo);
        }
        Type::Matrix { scalar, columns, rows, row_major: Some(true), stride } => {
            (lanes(rules, scalar, columns), rows as u64, stride)
        }
        Type::Matrix { scalar, columns, rows, stride, .. } => {
            (lanes(rules, scalar, rows), columns as u64, stride)
        }
        Type::Array { element, len, stride } => match room(types, element, rules, memo) {
            Ok(element) => (element, if let Some(len) = len { len } else { 1 }, stride),
            misplaced => return misplaced,
        },
    };
    if element.stride(rules) as u64 != stride {
        return Err(None);
    }
    Ok(rules.array(&element, len as usize))
}

const fn lanes(rules: &'static RuleSet, scalar: Scalar, count: u8) -> Footprint {
    if count == 1 { rules.scalar(scalar) } else { rules.vector(scalar, count as usize) }
}

const fn structure<'a>(
    types: &'a [Type],
    index: usize,
    mut members: &'a [Member],
    rules: &'static RuleSet,
    memo: &mut Memo<'_>,
) -> Result<Footprint, Misplaced<'a>> {
    let known = key(Tag::Room.key(Keys::of(rules.name).exact), index as u64);
    if let Some([size, extent, align, _]) = memo.get(known) {
        let solid = Footprint::solid(size as usize, align as usize);
        return Ok(Footprint { extent: extent as usize, ..solid });
    }
    let mut cursor = Cursor::new(rules);
    while let [member, later @ ..] = members {
        let own = match room(types, member.ty, rules, memo) {
            Ok(own) => own,
            Err(None) => return Err(Some(member)),
            misplaced => return misplaced,
        };
        if cursor.place(own, Asked::NOTHING, None) as u64 != member.offset {
            return Err(Some(member));
        }
        members = later;
    }
    let room = cursor.finish(1);
    memo.set(known, [room.size as u64, room.extent as u64, room.align as u64, 0]);
    Ok(room)
}
