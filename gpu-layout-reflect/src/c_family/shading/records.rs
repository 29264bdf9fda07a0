//! Lays out a struct, a block or a `cbuffer`.

use gpu_layout_model::Scalar;
use gpu_layout_model::limits::{MAX_ALIGN, MAX_SIZE};
use gpu_layout_model::math::round_up;
use gpu_layout_model::rules::{Asked, Cursor, Footprint, Problem, RuleSet};
use gpu_layout_model::shader::{BitField, Member, Type};

use super::attributes::Attributes;
use super::settings::{ORDERS, PACKINGS};
use crate::c_family::classes::Field;
use crate::c_family::parse::syntax::{Attribute, Declaration, Keyword, Span};
use crate::c_family::resolver::{Mode, Placed, Resolver, Scope, record_of};
use crate::c_family::ty::{Ty, TyId};
use crate::c_family::unit::GLOBAL;
use crate::dialect::Dialect;
use crate::error::Error;
use crate::shapes::end_of;

/// The attributes of structs, blocks and members that change no layout.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "set", "binding", "push_constant", "buffer_reference", "buffer_reference_align", "shaderrecordext",
    "shaderrecordnv", "descriptor_heap", "descriptor_stride", "location", "component", "index",
    "builtin", "deprecated", "raypayload", "differentiable", "derivativemember", "__attributeusage",
];

/// A struct whose members are being placed.
struct Draft {
    rules: &'static RuleSet,
    cursor: Cursor,
    members: Vec<Member>,
    /// The bytes that each part takes, and its token.
    taken: Vec<(usize, usize, usize)>,
    levels: usize,
    is_open: bool,
    /// If the last member is the integer of some bit fields: their type, and the bits in use.
    bits: Option<(Scalar, usize)>,
}

impl Draft {
    fn new(rules: &'static RuleSet) -> Box<Self> {
        let (cursor, members, taken) = (Cursor::new(rules), Vec::new(), Vec::new());
        Box::new(Self { rules, cursor, members, taken, levels: 0, is_open: false, bits: None })
    }
}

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
            if !self.is_interface(base, span) {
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

    pub(super) fn require_plain_record(
        &self,
        declaration: &Declaration,
        at: usize,
    ) -> Result<(), Error> {
        let record = record_of(declaration);
        match (record.keyword, self.stream.dialect) {
            (Keyword::Interface, _) | (Keyword::Class, Dialect::Slang) => {
                let cause =
                    format!("`{}` has no bytes that the language fixes", self.stream.text(at));
                Err(self.unsupported(at, cause, "use a struct"))
            }
            (Keyword::Buffer, _) => Ok(()),
            (Keyword::Block, _) => self.require_known(
                &Attributes::of(self.stream, declaration, None),
                &[PACKINGS, ORDERS, &["align"]],
            ),
            _ => {
                // Those before a struct that declares a variable are the variable's.
                let leading =
                    declaration.attributes.iter().filter(|_| declaration.declarators.is_empty());
                self.require_known(
                    &Attributes::new(self.stream, leading.chain(&record.attributes)),
                    &[],
                )
            }
        }
    }

    /// Refuses what is not harmless, a semantic, one of `known`, or an attribute of the user's own.
    fn require_known(&self, attributes: &Attributes<'_>, known: &[&[&str]]) -> Result<(), Error> {
        for (key, attribute) in &attributes.0 {
            let (key, name) = (key.as_str(), self.stream.text(attribute.name));
            let is_known = HARMLESS.contains(&key)
                || key.starts_with(':')
                    && (attribute.arguments.is_empty() || matches!(key, ":read" | ":write"))
                || known.iter().any(|keys| keys.contains(&key))
                || self.unit.namespaces[GLOBAL]
                    .table
                    .entries
                    .contains_key(&format!("{name}Attribute"));
            if !is_known {
                let cause = format!("cannot tell what `{name}` does to the layout here");
                let fix = "remove it; if it is a macro, give it among the defines";
                return Err(self.unsupported(attribute.name, cause, fix));
            }
        }
        Ok(())
    }

    fn is_interface(&self, base: TyId, span: Span) -> bool {
        match (self.types.bare(base), self.stream.text(span.start).as_bytes()) {
            (&Ty::Class(class), _) => self.classes[class].record().keyword == Keyword::Interface,
            // Slang's own, such as `IDifferentiable`, are all that a complete source leaves undeclared.
            (Ty::Unread(_), [b'I', b'A'..=b'Z', ..]) => {
                let name = self.stream.text(span.start);
                self.stream.dialect == Dialect::Slang
                    && self.unit.unread.is_none()
                    && !self.unit.namespaces.iter().any(|it| it.table.entries.contains_key(name))
            }
            _ => false,
        }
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
        if !matches!(self.placed[placed.index], Type::Array { .. }) {
            self.require_closed(&placed, field.at)?;
        }
        let pin = match self.stream.dialect {
            Dialect::Glsl => {
                self.glsl_offset(draft, owner, &attributes, placed.room, field.scope)?
            }
            _ => self.hlsl_offset(draft, &attributes, placed.room, field)?,
        };
        if let Some(width) = self.bit_width(field, &attributes)? {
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

    /// Returns the `index`th argument of `attribute`, which must be a number.
    pub(super) fn number_in(
        &mut self,
        attribute: &Attribute,
        index: usize,
        scope: Scope,
    ) -> Result<usize, Error> {
        let Some(&span) = attribute.arguments.get(index) else {
            let cause = format!("`{}` lacks a number", self.stream.text(attribute.name));
            return Err(self.invalid(attribute.name, cause, "give it one"));
        };
        self.count(span, scope)
    }

    /// Returns where `offset` and `align` put a member of a block.
    fn glsl_offset(
        &mut self,
        draft: &Draft,
        block: &Declaration,
        own: &Attributes<'_>,
        room: Footprint,
        scope: Scope,
    ) -> Result<Option<usize>, Error> {
        let pin = own.find(&["offset"]).map(|it| self.number_in(it, 0, scope)).transpose()?;
        let outer = Attributes::of(self.stream, block, None);
        let inherited =
            outer.find(&["align"]).filter(|_| record_of(block).keyword == Keyword::Block);
        let Some(attribute) = own.find(&["align"]).or(inherited) else { return Ok(pin) };
        let align = self.number_in(attribute, 0, scope)?;
        if !align.is_power_of_two() || align > MAX_ALIGN {
            let cause = format!("the alignment is {align}");
            return Err(self.invalid(
                attribute.name,
                cause,
                "make it a power of two, at most 2^29",
            ));
        }
        let offset = pin.unwrap_or(room.next_offset(draft.cursor.end));
        if !offset.is_multiple_of(align) && !outer.has(PACKINGS) && !outer.has(&["push_constant"]) {
            let cause =
                "glslang ignores `align` in a block that names no layout, and others obey it";
            return Err(self.unsupported(
                attribute.name,
                cause,
                "add `std140` or `std430` to the block",
            ));
        }
        Ok(Some(round_up(offset, align)))
    }

    /// Returns where `packoffset` or `vk::offset` puts a member.
    fn hlsl_offset(
        &mut self,
        draft: &Draft,
        attributes: &Attributes<'_>,
        room: Footprint,
        field: &Field,
    ) -> Result<Option<usize>, Error> {
        let packed =
            attributes.find(&[":packoffset"]).map(|it| self.pack_offset(it)).transpose()?;
        let Some(attribute) = attributes.find(&["offset"]) else {
            if packed.is_none()
                && draft.taken.iter().any(|part| part.0 >= draft.cursor.end)
                && !draft.is_open
            {
                let cause = "compilers differ on what follows an offset that goes backwards";
                return Err(self.unsupported(
                    field.at,
                    cause,
                    "give this member a `vk::offset` too",
                ));
            }
            return Ok(packed);
        };
        let offset = self.number_in(attribute, 0, field.scope)?;
        match self.is_vulkan(draft.rules) {
            Some(false) => Ok(packed),
            None if offset != packed.unwrap_or(room.next_offset(draft.cursor.end)) => {
                let cause =
                    format!("Direct3D ignores `vk::offset`, and {} is for SPIR-V too", draft.rules);
                Err(self.undecided(
                    attribute.name,
                    cause,
                    "say which by `define(__spirv__ = true)` or `= false`",
                ))
            }
            _ => Ok(Some(offset)),
        }
    }

    /// Reads the `c1.y` of a `packoffset`.
    fn pack_offset(&self, attribute: &Attribute) -> Result<usize, Error> {
        let text: String =
            attribute.arguments.iter().map(|&it| self.stream.spelling(it).to_lowercase()).collect();
        let (register, lane) = text.split_once('.').unwrap_or((&text, "x"));
        let register = register.strip_prefix('c').and_then(|number| number.parse::<u16>().ok());
        let lane = ["x", "y", "z", "w", "r", "g", "b", "a"].iter().position(|&it| it == lane);
        match register.zip(lane) {
            Some((register, lane)) => Ok(16 * usize::from(register) + 4 * (lane % 4)),
            None => Err(self.invalid(
                attribute.name,
                format!("`{text}` is no register"),
                "write it as `c1.y`",
            )),
        }
    }

    /// What follows the `:` of a member is a width if it is a constant, and else a semantic.
    fn bit_width(
        &mut self,
        field: &Field,
        attributes: &Attributes<'_>,
    ) -> Result<Option<usize>, Error> {
        if let Some(width) = field.declarator().and_then(|it| it.width) {
            return self.count(width, field.scope).map(Some);
        }
        let mut semantics =
            attributes.0.iter().filter(|it| it.0.starts_with(':')).map(|it| it.1.name);
        match semantics
            .find(|&start| self.evaluate(Span { start, end: start + 1 }, field.scope).is_ok())
        {
            Some(at) => Err(self.unsupported(
                at,
                "this may be a semantic or a width",
                "write the number out",
            )),
            None if field.index.is_none() => {
                Err(self.unsupported(field.at, "this member has no name", "give it one"))
            }
            None => Ok(None),
        }
    }

    /// Neighbours of one type share an integer while they fit. Compilers differ on all else.
    fn append_bits(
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
    fn put(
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

    fn close(&mut self, draft: &mut Draft, name: &str, at: usize) -> Result<Placed, Error> {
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
