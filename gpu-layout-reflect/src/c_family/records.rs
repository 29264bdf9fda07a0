//! Lays out a struct or union as the Itanium C++ ABI does, and refuses where MSVC would differ.

use gpu_layout_model::math::round_up;
use gpu_layout_model::rules::{Asked, Cursor, Footprint};
use gpu_layout_model::shader::{Member, Type};

use super::bits::Run;
use super::classes::Field;
use super::parse::syntax::{Keyword, Span};
use super::resolver::{Mode, Placed, Resolver, record_of};
use super::ty::{Ty, TyId};
use crate::dialect::Dialect;
use crate::error::Error;

/// A struct or union whose members are being placed.
pub(super) struct Draft {
    mode: Mode,
    is_union: bool,
    /// The value of `#pragma pack`.
    pack: Option<usize>,
    /// Whether it has the attribute `packed`.
    is_packed: bool,
    cursor: Cursor,
    members: Vec<Member>,
    /// The bit fields since the last other member.
    run: Option<Run>,
    /// The largest alignment among the types of bit fields without a name, and the token of that.
    unnamed: (usize, usize),
    /// Where the data of the base class just placed ends.
    base_end: Option<usize>,
    /// The sum of the parts so far. Its index and room are not filled in.
    whole: Placed,
}

impl Draft {
    pub fn new(mode: Mode) -> Self {
        Self {
            mode,
            is_union: false,
            pack: None,
            is_packed: false,
            cursor: Cursor::new(mode.rules),
            members: Vec::new(),
            run: None,
            unnamed: (1, 0),
            base_end: None,
            whole: Placed::new(0, Footprint::solid(0, 1)),
        }
    }

    fn take_in(&mut self, part: &Placed) {
        let whole = &mut self.whole;
        whole.levels = whole.levels.max(part.levels);
        whole.required = whole.required.max(part.required);
        whole.is_plain &= part.is_plain;
        whole.has_empty |= part.has_empty;
        whole.is_open = part.is_open;
    }
}

impl Resolver<'_> {
    pub fn place_record(&mut self, class: usize, mode: Mode) -> Result<Placed, Error> {
        let (declaration, scope) =
            (self.classes[class].declaration.clone(), self.classes[class].scope);
        let record = record_of(&declaration);
        let at = record.name.unwrap_or(record.at);
        let body = record.body.ok_or_else(|| self.incomplete(at))?;
        self.require_no_leading(&declaration, scope)?;
        self.require_plain_declarations(class)?;
        let wishes = self.wishes(&record.attributes, scope)?;
        let mut draft = Box::new(Draft::new(mode));
        draft.is_union = record.keyword == Keyword::Union;
        draft.pack = self.packing.of(self.stream, record.at, body)?;
        draft.is_packed = wishes.packed.is_some();
        let (bases, fields) = (self.bases(class)?, self.fields(class)?);
        draft.whole.is_plain = bases.is_empty() && !self.body(class)?.is_fancy;
        for (&base, span) in bases.iter().zip(&record.bases) {
            self.add_base(&mut draft, base, bases.len(), span.end - 1)?;
        }
        for field in &fields {
            self.add_field(&mut draft, field)?;
        }
        if draft.cursor.end == 0 {
            // C has no empty structs, and C++ gives them a byte.
            if self.stream.dialect == Dialect::OpenCl || !fields.is_empty() {
                return Err(self.unsupported(
                    at,
                    "a struct without data has no fixed size",
                    "give it a member",
                ));
            }
            (draft.cursor.end, draft.whole.has_empty) = (1, true);
        }
        if let Some((align, attribute)) = wishes.align {
            self.require_own_alignment(&draft, align, attribute, body, declaration.is_typedef)?;
        }
        let name = self.classes[class].name.clone();
        self.finish_draft(*draft, &name, wishes.align.map(|(align, _)| align), at)
    }

    /// After the body, MSVC gives an `__align__` to the names, and not to the struct.
    fn require_own_alignment(
        &self,
        draft: &Draft,
        align: usize,
        at: usize,
        body: Span,
        is_typedef: bool,
    ) -> Result<(), Error> {
        let natural = draft.cursor.finish(1);
        if draft.is_packed && align < natural.align && self.stream.dialect == Dialect::Cuda {
            let cause = "nvcc lets this lower the alignment of a packed struct, and GCC does not";
            return Err(self.unsupported(
                at,
                cause,
                "ask for at least the alignment of each member",
            ));
        }
        let is_same = align <= natural.align || is_typedef && natural.size.is_multiple_of(align);
        // HIP's `__align__` is GCC's attribute on every host.
        let may_be_msvc = match self.stream.text(at) {
            "__align__" => self.stream.dialect == Dialect::Cuda,
            word => word == "align",
        };
        if at < body.end || is_same || !may_be_msvc {
            return Ok(());
        }
        self.require_itanium(at, "an `__align__` after the body", "put it right after `struct`")
    }

    fn add_base(
        &mut self,
        draft: &mut Draft,
        ty: TyId,
        count: usize,
        at: usize,
    ) -> Result<(), Error> {
        let base = self.place(ty, draft.mode, at)?;
        self.require_closed(&base, at)?;
        let (Ty::Class(_), Type::Struct { members, .. }) =
            (self.types.get(ty), &self.placed[base.index])
        else {
            return Err(self.unplaced_base(at, "it is not a struct of this source"));
        };
        let members = members.clone();
        let is_empty = members.is_empty() && base.has_empty;
        if base.has_empty && count > 1 || is_empty && base.room.size > 1 {
            return Err(self.unplaced_base(at, "it is empty, or a part of it is"));
        }
        if draft.is_packed || draft.pack.is_some_and(|pack| pack < base.room.align) {
            return Err(self.unplaced_base(at, "its struct is packed"));
        }
        draft.take_in(&Placed { levels: base.levels - 1, ..base });
        if !is_empty {
            let offset = self.advance(draft, base.room, at)?;
            let moved = |it: &Member| Member { offset: offset as u64 + it.offset, ..it.clone() };
            draft.members.extend(members.iter().map(moved));
            draft.base_end = Some(offset + base.data_end);
        }
        self.require_few(draft.members.len(), at)
    }

    fn unplaced_base(&self, at: usize, why: &str) -> Error {
        let cause = format!("compilers differ on how a base class is placed here, since {why}");
        self.unsupported(at, cause, "make the base a member")
    }

    /// Moves the cursor past `room`, and returns its offset.
    fn advance(&mut self, draft: &mut Draft, room: Footprint, at: usize) -> Result<usize, Error> {
        let end = draft.cursor.end;
        if draft.is_union {
            draft.cursor.end = 0;
        }
        let offset = draft.cursor.place(room, Asked::NOTHING, None);
        draft.cursor.end = draft.cursor.end.max(end);
        if draft.cursor.problem.is_some() {
            return Err(self.too_large(at));
        }
        if draft.base_end.take().is_some_and(|end| room.next_offset(end) != offset) {
            return Err(self.unplaced_base(at, "this could lie in the padding at its end"));
        }
        if let Some(run) = draft.run.take() {
            self.close_run(&run, offset, &mut draft.members)?;
        }
        Ok(offset)
    }

    pub fn add_field(&mut self, draft: &mut Draft, field: &Field) -> Result<(), Error> {
        let placed = self.place(field.ty, draft.mode, field.at)?;
        self.add_placed_field(draft, field, placed)
    }

    // Apart from its caller, whose frame is on the stack at each level of nesting.
    fn add_placed_field(
        &mut self,
        draft: &mut Draft,
        field: &Field,
        mut placed: Placed,
    ) -> Result<(), Error> {
        let at = field.at;
        self.require_closed(&draft.whole, at)?;
        if draft.is_union || !matches!(self.placed[placed.index], Type::Array { .. }) {
            self.require_closed(&placed, at)?;
        }
        if placed.has_empty && draft.whole.has_empty && draft.cursor.end == 0 {
            return Err(self.unplaced_base(at, "it is empty, and so is a part of the first member"));
        }
        let own = field.declarator().map_or(&[][..], |it| &it.attributes);
        let wishes = self.wishes(field.declaration.attributes.iter().chain(own), field.scope)?;
        let asked = wishes.align.map_or(1, |(align, _)| align);
        let is_packed = draft.is_packed || wishes.packed.is_some();
        if is_packed && !placed.is_plain && placed.room.align > 1 {
            let cause = "compilers differ on whether `packed` applies to a class with constructors";
            return Err(self.unsupported(
                at,
                cause,
                "use `#pragma pack(push, 1)` around the struct",
            ));
        }
        placed.required = if is_packed { asked } else { placed.required.max(asked) };
        let wanted = if is_packed { asked } else { placed.room.align.max(asked) };
        placed.room.align = wanted.min(draft.pack.unwrap_or(wanted));
        // nvcc keeps this alignment on the device, and GCC lowers it on the host.
        if wishes.align.is_some() && wanted > placed.room.align {
            let cause =
                "compilers differ on whether `#pragma pack` lowers this member's own alignment";
            return Err(self.unsupported(at, cause, "remove one of the two"));
        }
        if placed.required > placed.room.align {
            let what = "whether `#pragma pack` lowers the alignment that this member asks for";
            self.require_itanium(
                at,
                what,
                "use an array of plain numbers, or do not pack the struct",
            )?;
        }
        draft.take_in(&placed);
        if let Some(width) = field.declarator().and_then(|it| it.width) {
            let is_packed_twice = is_packed && draft.pack.is_some();
            if draft.is_union || wishes.align.is_some() || placed.required > 1 || is_packed_twice {
                let cause =
                    "compilers differ on a bit field that is in a union, aligned, or packed twice";
                return Err(self.unsupported(at, cause, "put it in a plain struct of its own"));
            }
            return self.add_bit_field(
                draft,
                field,
                width,
                placed.room,
                is_packed || draft.pack.is_some(),
            );
        }
        let offset = self.advance(draft, placed.room, at)? as u64;
        let (name, location) = (field.name.as_str().into(), self.stream.location(at));
        draft.members.push(Member { name, offset, ty: placed.index, location });
        Ok(())
    }

    fn add_bit_field(
        &mut self,
        draft: &mut Draft,
        field: &Field,
        width: Span,
        room: Footprint,
        is_packed: bool,
    ) -> Result<(), Error> {
        if draft.base_end.take().is_some_and(|end| end != draft.cursor.end) {
            return Err(self.unplaced_base(field.at, "this could lie in the padding at its end"));
        }
        let run = draft.run.get_or_insert_with(|| Run::new(draft.cursor.end));
        self.extend_run(run, field, width, room, is_packed)?;
        draft.cursor.end = run.end();
        match field.name.is_empty() {
            true => draft.unnamed = draft.unnamed.max((room.align, field.at)),
            false => draft.cursor.align = draft.cursor.align.max(room.align),
        }
        Ok(())
    }

    /// Ends a struct that an attribute may align to `asked`.
    pub fn finish_draft(
        &mut self,
        mut draft: Draft,
        name: &str,
        asked: Option<usize>,
        at: usize,
    ) -> Result<Placed, Error> {
        let room = draft.cursor.finish(asked.unwrap_or(1));
        if let Some(run) = draft.run.take() {
            self.close_run(&run, room.size, &mut draft.members)?;
        }
        if draft.unnamed.0 > room.align {
            let cause = "compilers differ on whether a bit field without a name aligns its struct";
            return Err(self.unsupported(draft.unnamed.1, cause, "give it a name"));
        }
        // The model counts one element of an array without a length.
        let ends = draft.members.iter().map(|it| it.offset + self.placed[it.ty].size());
        let size = round_up(ends.fold(room.size as u64, u64::max) as usize, room.align) as u64;
        let (name, members) = (name.into(), draft.members.into());
        let (align, location) = (Some(room.align as u64), self.stream.location(at));
        let ty = match draft.is_union {
            true => Type::Union { name, members, size, align, location },
            false => Type::Struct { name, members, size, align, location },
        };
        let data_end = match draft.whole.is_plain {
            true => draft.cursor.finish(1).size,
            false => draft.base_end.unwrap_or(draft.cursor.end),
        };
        let required = if asked.is_some() { room.align } else { draft.whole.required };
        let index = self.add_placed(ty, room).index;
        Ok(Placed {
            index,
            room,
            data_end,
            required,
            levels: draft.whole.levels + 1,
            ..draft.whole
        })
    }
}
