//! Adds parts to a struct, and ends it.

use gpu_layout_model::Scalar;
use gpu_layout_model::limits::MAX_SIZE;
use gpu_layout_model::rules::{Asked, Cursor, Problem, RuleSet};
use gpu_layout_model::shader::{BitField, Member, Type};

use crate::c_family::classes::Field;
use crate::c_family::resolver::{Placed, Resolver};
use crate::dialect::Dialect;
use crate::error::Error;
use crate::shapes::end_of;

/// A struct whose members are being placed.
pub(super) struct Draft {
    pub rules: &'static RuleSet,
    pub cursor: Cursor,
    pub members: Vec<Member>,
    /// The bytes that each part takes, and its token.
    pub taken: Vec<(usize, usize, usize)>,
    pub levels: usize,
    pub is_open: bool,
    /// If the last member is the integer of some bit fields: their type, and the bits in use.
    pub bits: Option<(Scalar, usize)>,
}

impl Draft {
    pub fn new(rules: &'static RuleSet) -> Box<Self> {
        let (cursor, members, taken) = (Cursor::new(rules), Vec::new(), Vec::new());
        Box::new(Self { rules, cursor, members, taken, levels: 0, is_open: false, bits: None })
    }
}

impl Resolver<'_> {
    /// Neighbours of one type share an integer while they fit. Compilers differ on all else.
    pub(super) fn append_bits(
        &mut self,
        draft: &mut Draft,
        field: &Field,
        width: usize,
        placed: Placed,
        pin: Option<usize>,
    ) -> Result<(), Error> {
        let (scalar, at) = (self.integer_type(field.ty, field.at)?, field.at);
        let bits = 8 * placed.room.size;
        // DXC keeps the signs apart for SPIR-V, and not for Direct3D.
        let is_slang = self.stream.dialect == Dialect::Slang;
        let is_alike = |(other, used): (Scalar, usize)| {
            other == scalar
                || other.host_size() == scalar.host_size() && (is_slang || used + width > bits)
        };
        if !(1..=bits).contains(&width)
            || scalar == Scalar::Bool
            || pin.is_some()
            || !draft.bits.is_none_or(is_alike)
        {
            let fix = "give neighbouring bit fields one type of integer, a width that fits it, and no offset";
            return Err(self.unsupported(
                at,
                "compilers differ on the place of this bit field",
                fix,
            ));
        }
        let shared = draft.bits.map(|(_, used)| used).filter(|used| used + width <= bits);
        if shared.is_none() {
            let storage = [Scalar::U8, Scalar::U16, Scalar::U32, Scalar::U64]
                [placed.room.size.ilog2() as usize];
            let word =
                self.add_placed(Type::Bits { storage, fields: Default::default() }, placed.room);
            let (offset, location) = (self.put(draft, word, None, at)?, self.stream.location(at));
            draft.members.push(Member { name: "".into(), offset, ty: word.index, location });
        }
        let first = shared.unwrap_or(0);
        if let Some(word) = draft.members.last().filter(|_| !field.name.is_empty())
            && let Type::Bits { fields, .. } = &mut self.placed[word.ty]
        {
            let (name, location) = (field.name.as_str().into(), self.stream.location(at));
            let new = BitField {
                name,
                first: first as u8,
                width: width as u8,
                is_signed: scalar.is_signed(),
                location,
            };
            *fields = fields.iter().cloned().chain([new]).collect();
        }
        draft.bits = Some((scalar, first + width));
        Ok(())
    }

    /// Places a part after the one before it or at `pin`, and returns its offset.
    pub(super) fn put(
        &mut self,
        draft: &mut Draft,
        part: Placed,
        pin: Option<usize>,
        at: usize,
    ) -> Result<u64, Error> {
        self.require_closed(&Placed { is_open: draft.is_open, ..part }, at)?;
        draft.cursor.end = pin.unwrap_or(draft.cursor.end).min(MAX_SIZE);
        let offset = draft.cursor.place(part.room, Asked::NOTHING, pin);
        let (cause, fix) = match draft.cursor.problem {
            None => {
                draft.taken.push((
                    offset,
                    if part.is_open { usize::MAX } else { draft.cursor.end },
                    at,
                ));
                (draft.levels, draft.is_open, draft.bits) =
                    (draft.levels.max(part.levels), part.is_open, None);
                return Ok(offset as u64);
            }
            Some(Problem::Pinned { offset, nearest }) => (
                format!("under {} this member cannot start at byte {offset}", draft.rules),
                format!("move it to byte {nearest}"),
            ),
            Some(Problem::SharesHalfMatrixRegister(_)) => (
                "compilers differ on where a member goes after a matrix of `float16_t`".to_owned(),
                "start it on a new register of 16 bytes".to_owned(),
            ),
            Some(_) => return Err(self.too_large(at)),
        };
        Err(self.unsupported(at, cause, &fix))
    }

    pub(super) fn close(
        &mut self,
        draft: &mut Draft,
        name: &str,
        at: usize,
    ) -> Result<Placed, Error> {
        draft.taken.sort_unstable();
        if let Some(pair) = draft.taken.windows(2).find(|pair| pair[1].0 < pair[0].1) {
            let [first, second] = [pair[0].2, pair[1].2].map(|at| self.stream.text(at));
            return Err(self.invalid(
                pair[1].2,
                format!("`{second}` overlaps `{first}`"),
                "correct their offsets",
            ));
        }
        draft.members.sort_by_key(|member| member.offset);
        let (Some(last), Some(&(_, end, _))) = (draft.members.last(), draft.taken.last()) else {
            return Err(self.unsupported(
                at,
                "a struct without data has no fixed size",
                "give it a member",
            ));
        };
        if !draft.is_open {
            draft.cursor.end = end;
        }
        let size = last.offset + end_of(&self.placed, last.ty);
        let (members, location) =
            (std::mem::take(&mut draft.members).into(), self.stream.location(at));
        let ty = Type::Struct { name: name.into(), members, size, align: None, location };
        Ok(Placed {
            levels: draft.levels + 1,
            is_open: draft.is_open,
            ..self.add_placed(ty, draft.cursor.finish(1))
        })
    }
}
