//! Lays out a struct, a block or a `cbuffer`.

use gpu_layout_model::rules::RuleSet;
use gpu_layout_model::shader::{Member, Type};

use super::attributes::Attributes;
use super::draft::Draft;
use super::settings::ORDERS;
use crate::c_family::classes::Field;
use crate::c_family::parse::syntax::{Declaration, Keyword};
use crate::c_family::resolver::{Mode, Placed, Resolver, record_of};
use crate::c_family::ty::{Ty, TyId};
use crate::dialect::Dialect;
use crate::error::Error;

impl Resolver<'_> {
    pub fn place_shading_record(&mut self, class: usize, mut mode: Mode) -> Result<Placed, Error> {
        let declaration = self.classes[class].declaration.clone();
        let record = record_of(&declaration);
        let at = record.name.unwrap_or(record.at);
        self.require_plain_record(&declaration, at)?;
        if record.keyword == Keyword::Block {
            mode.rules = self.block_rules(&declaration)?;
        }
        let mut draft = Draft::new(mode.rules);
        for (&base, &span) in self.bases(class)?.iter().zip(&record.bases) {
            if !matches!(self.types.get(base), Ty::Void) {
                let base = self.place(base, mode, span.start)?;
                self.inherit(&mut draft, base, span.start)?;
            }
        }
        let fields = self.fields(class)?;
        self.append_all(&mut draft, &declaration, &fields, mode)?;
        self.close(&mut draft, &self.classes[class].name.clone(), at)
    }

    /// Lays out the parameters of a function as a struct of its name.
    pub(super) fn place_parameters(
        &mut self,
        function: &Declaration,
        fields: &[Field],
        mode: Mode,
        name: usize,
    ) -> Result<Placed, Error> {
        let mut draft = Draft::new(mode.rules);
        self.append_all(&mut draft, function, fields, mode)?;
        self.close(&mut draft, self.stream.text(name), name)
    }

    /// Lays out a structured buffer as SPIR-V has it: a struct that holds an array without a name.
    pub(super) fn place_elements(
        &mut self,
        element: TyId,
        rules: &'static RuleSet,
        at: usize,
    ) -> Result<Placed, Error> {
        let row_major = self.hlsl_order(element, false, at)?;
        if row_major
            && (self.stream.dialect == Dialect::Hlsl
                || self.types.qualifier(element, ORDERS).is_some())
        {
            let cause = "compilers differ on the order of a matrix that is a buffer's element";
            return Err(self.unsupported(at, cause, "put the matrix in a struct"));
        }
        let array = self.types.add(Ty::Array(element, None));
        let (array, mut draft) =
            (self.place(array, Mode { rules, row_major }, at)?, Draft::new(rules));
        let offset = self.put(&mut draft, array, None, at)?;
        draft.members.push(Member {
            name: "".into(),
            offset,
            ty: array.index,
            location: self.stream.location(at),
        });
        self.close(&mut draft, "", at)
    }

    /// A base is placed like a first member.
    fn inherit(&mut self, draft: &mut Draft, base: Placed, at: usize) -> Result<(), Error> {
        let (Type::Struct { members, .. }, true) =
            (self.placed[base.index].clone(), draft.taken.is_empty())
        else {
            return Err(self.unsupported(
                at,
                "only one struct can be a base",
                "make this a member",
            ));
        };
        self.put(draft, Placed { levels: base.levels - 1, ..base }, None, at)?;
        draft.members.extend(members.iter().cloned());
        Ok(())
    }

    fn append_all(
        &mut self,
        draft: &mut Draft,
        owner: &Declaration,
        fields: &[Field],
        mode: Mode,
    ) -> Result<(), Error> {
        let is_packed = |field: &&Field| {
            Attributes::of(self.stream, &field.declaration, field.index).has(&[":packoffset"])
        };
        if let (Some(_), Some(loose)) =
            (fields.iter().find(is_packed), fields.iter().find(|it| !is_packed(it)))
        {
            let cause = "compilers differ on a member without `packoffset` among others with it";
            return Err(self.unsupported(loose.at, cause, "give every member one"));
        }
        for field in fields {
            let mode = self.member_mode(owner, field, mode)?;
            let placed = self.place(field.ty, mode, field.at)?;
            self.append(draft, owner, field, placed)?;
        }
        Ok(())
    }

    // Apart from its caller, whose frame is on the stack at each level of nesting.
    fn append(
        &mut self,
        draft: &mut Draft,
        owner: &Declaration,
        field: &Field,
        placed: Placed,
    ) -> Result<(), Error> {
        let attributes = Attributes::of(self.stream, &field.declaration, field.index);
        let known: &[&[&str]] = match (owner.record().map(|it| it.keyword), self.stream.dialect) {
            (Some(Keyword::Block), _) => &[ORDERS, &["offset", "align"]],
            (_, Dialect::Glsl) => &[],
            (Some(Keyword::Buffer), _) => &[&["offset", ":packoffset"]],
            _ => &[&["offset"]],
        };
        self.require_known(&attributes, known)?;
        self.require_plain_member(field, &attributes)?;
        if !matches!(self.placed[placed.index], Type::Array { .. }) {
            self.require_closed(&placed, field.at)?;
        }
        let pin = match self.stream.dialect {
            Dialect::Glsl => {
                self.glsl_offset(draft, owner, &attributes, placed.room, field.scope)?
            }
            _ => self.hlsl_offset(draft, &attributes, placed.room, field)?,
        };
        if let Some(width) = field.declarator().and_then(|it| it.width) {
            let width = self.count(width, field.scope)?;
            return self.append_bits(draft, field, width, placed, pin);
        }
        let (offset, location) =
            (self.put(draft, placed, pin, field.at)?, self.stream.location(field.at));
        draft.members.push(Member {
            name: field.name.as_str().into(),
            offset,
            ty: placed.index,
            location,
        });
        Ok(())
    }
}
