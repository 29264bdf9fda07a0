//! Spells any type, and declares each named one before its first use.
//!
//! Types hold each other, so all that descends into a type stands in this file.

use super::error::DeclareErrorKind;
use super::names::{arguments, identifier, name_of};
use super::shape::{anonymous, as_enum, chain, is_endless, is_plain_struct, is_struct};
use super::shape::{splits_words, target};
use super::spelled::{Member, Members, Spelled};
use super::writer::{Writer, hash};
use crate::language::syntax::{Matrix, Pointers, extension};
use crate::layout::{Footprint, Kind, Layout, Scalar, flag, round_up};
use crate::place::arrays;
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use gpu_layout_model::hash::mix;

impl Writer {
    /// Declares `layout` and everything that it leads to.
    pub fn declare(&mut self, layout: &Layout) -> Spelled {
        let spelled = self.spell(layout);
        self.finish_pointees();
        spelled
    }

    pub fn spell(&mut self, layout: &Layout) -> Spelled {
        self.spell_as(layout, false)
    }

    /// With `as_array`, a matrix is an array of vectors.
    fn spell_as(&mut self, layout: &Layout, as_array: bool) -> Spelled {
        match layout.kind {
            Kind::Scalar(scalar) if layout.is_atomic() => self.atomic(scalar),
            Kind::Scalar(Scalar::Bool) if self.syntax.scalar(Scalar::Bool) != "bool" => {
                self.scalar(Scalar::Bool, 1).noted("bool")
            }
            Kind::Scalar(scalar) => self.scalar(scalar, 1),
            Kind::Enum(repr, variants) => {
                let name = self.enumeration(layout, repr, variants);
                self.scalar(repr, 1).noted(name)
            }
            Kind::Pointer(pointee) => self
                .pointer(pointee())
                .unwrap_or_else(|| self.scalar(Scalar::U64, 1).noted("device address")),
            Kind::Vector(scalar, lanes) => self.scalar(scalar, lanes),
            Kind::Matrix { scalar, columns, rows, row_major, .. } => {
                let (lines, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
                let name = self.syntax.scalar(scalar);
                self.matrix(Matrix { scalar, name, lines, lanes, row_major }, as_array)
            }
            Kind::Array { element, len, stride } => {
                if splits_words(element) {
                    self.refuse(DeclareErrorKind::SharedWords, layout.type_name());
                }
                let element = self.element(element, stride);
                self.array(element, len)
            }
            Kind::Struct | Kind::Opaque => {
                let name = name_of(layout, self.syntax);
                if self.claim_struct(&name, layout.identity) {
                    // What a newtype adds is for its holder to fill.
                    let room = layout.own_room.unwrap_or(layout.room);
                    let members = self.members(layout);
                    self.structure(&name, &Layout { room, ..*layout }, &members);
                }
                self.declared(name, layout)
            }
        }
    }

    /// The struct of this name. After a clash of names there is none, and the text is never used.
    fn declared(&self, name: String, layout: &Layout) -> Spelled {
        self.structs.get(&name).cloned().unwrap_or_else(|| Spelled::plain(name, layout.room))
    }

    /// A type whose arrays have this `stride`: `layout` itself, or else a struct around it.
    pub fn element(&mut self, layout: &Layout, stride: usize) -> Spelled {
        if !layout.has(flag::LOOSE | flag::SUB_WORD) {
            // Slang ignores `row_major` on an array, and DXC does not.
            let is_row_major = matches!(layout.kind, Kind::Matrix { row_major: true, .. });
            let is_contested =
                layout.room.ends_in_half_matrix || is_row_major && self.syntax.has_row_major;
            let spelled @ Spelled { room, .. } = self.spell_as(layout, is_contested);
            if room.stride(self.rules) == stride && room.extent <= layout.room.extent {
                return spelled;
            }
        }
        self.wrapped(layout, stride)
    }

    /// A struct of `stride` bytes whose one member is `layout`.
    pub fn wrapped(&mut self, layout: &Layout, stride: usize) -> Spelled {
        let (name, is_new) = self.claim_helper("Padded", layout, &format!("_{stride}"));
        if is_new {
            let members = self.single(anonymous(layout), layout);
            let room = Footprint { size: stride, ..arrays::as_element(layout, layout.room) };
            self.emit_struct(&name, "", &members, room);
        }
        self.declared(name, layout)
    }

    /// Claims a name for a type of our own making around `layout`, and says whether it is new.
    ///
    /// Attributes are not in a type's name, so a number tells such types apart.
    fn claim_helper(&mut self, prefix: &str, layout: &Layout, suffix: &str) -> (String, bool) {
        // An identity does not cover what an address points to.
        let meaning = chain(layout).fold(hash(self.rules.name), |hash, layout| {
            let Footprint { size, extent, align, .. } = layout.room;
            let numbers = [size, extent, align].map(|number| number as u128);
            numbers.into_iter().fold(mix(hash, layout.identity), mix)
        });
        let wanted =
            format!("{prefix}{}{suffix}", arguments(&format!("<{}", self.plain_name(layout))));
        let name = identifier(&wanted, self.syntax, |name| self.clashes(name, meaning));
        let is_new = self.claim(&name, meaning);
        (name, is_new)
    }

    /// Any type's name, with a struct's arguments in it.
    fn plain_name(&self, layout: &Layout) -> String {
        match layout.kind {
            Kind::Struct => name_of(layout, self.syntax),
            Kind::Pointer(pointee) if !is_endless(pointee()) => {
                format!("Ptr {}", self.plain_name(pointee()))
            }
            Kind::Array { element, len, .. } => {
                let len = len.map_or("array".into(), |len| len.to_string());
                format!("{} {len}", self.plain_name(element))
            }
            Kind::Scalar(_)
            | Kind::Enum(..)
            | Kind::Vector(..)
            | Kind::Matrix { .. }
            | Kind::Pointer(_)
            | Kind::Opaque => layout.type_name().to_string(),
        }
    }

    /// Spells the fields, which declares their types, and gives each a name of its own.
    pub fn members(&mut self, layout: &Layout) -> Members {
        let fields: Vec<_> = layout.fields().iter().filter(|field| field.is_data()).collect();
        let mut members = Vec::new();
        for (index, field) in fields.iter().enumerate() {
            let member =
                Member { doc: field.doc, ..Member::new(field.shader_name(), field.offset) };
            // Compilers disagree on where an `f16` matrix ends, so no filler may follow one.
            let end = round_up(field.offset + field.layout.room.extent, 16);
            let is_followed = fields
                .get(index + 1)
                .is_some_and(|next| next.offset == end && next.layout.room.align >= 16);
            let is_matrix = matches!(field.layout.kind, Kind::Matrix { .. });
            if is_matrix && field.layout.room.ends_in_half_matrix && !is_followed {
                members.push((member, self.spell_as(field.layout, true)));
            } else {
                self.add_members(&mut members, member, field.layout);
            }
        }
        self.name_members(&mut members);
        members
    }

    /// The members that one value called `name` becomes.
    pub(super) fn single(&mut self, name: &str, layout: &Layout) -> Members {
        let mut members = Vec::new();
        self.add_members(&mut members, Member::new(name, 0), layout);
        members
    }

    fn add_members(&mut self, members: &mut Members, member: Member, layout: &Layout) {
        if let Kind::Array { element, len: Some(len), stride } = layout.kind
            && layout.has(flag::LOOSE)
        {
            for index in 0..len {
                let name = format!("{}_{index}", member.name);
                let part = Member::new(&name, member.offset + index * stride);
                let doc = if index == 0 { member.doc } else { "" };
                self.add_members(members, Member { doc, ..part }, element);
            }
        } else if layout.has(flag::SUB_WORD) {
            let (word, shift) = (member.offset / 4 * 4, member.offset % 4 * 8);
            let ty = match as_enum(layout) {
                Some((repr, variants)) => self.enumeration(layout, repr, variants),
                None => layout.type_name().to_string(),
            };
            let name = identifier(&member.name, self.syntax, |_| false);
            let note = format!("bits {shift}..{}: {name} ({ty})", shift + 8 * layout.used);
            match members.last_mut() {
                Some((first, spelled)) if first.offset == word => {
                    first.name += &format!("_{}", member.name);
                    spelled.note += &format!(", {note}");
                }
                _ => {
                    let spelled = self.scalar(Scalar::U32, 1).noted(note);
                    members.push((Member { offset: word, ..member }, spelled));
                }
            }
        } else {
            members.push((Member { layout: Some(*layout), ..member }, self.spell(layout)));
        }
    }

    /// The members of a GLSL block that holds `layout`. One value gets the name `single`.
    pub fn block_members(&mut self, layout: &Layout, single: &str) -> String {
        let is_open = is_struct(layout) && layout.has(flag::TAIL);
        let members = if is_open { self.members(layout) } else { self.single(single, layout) };
        self.body(&members, Footprint::solid(0, layout.room.align)).text
    }

    /// A pointer to `pointee`, unless the language can have only an integer.
    fn pointer(&mut self, pointee: &'static Layout) -> Option<Spelled> {
        let (target, room) = (target(pointee)?, self.rules.scalar(Scalar::U64));
        match self.syntax.pointers {
            Pointers::None => None,
            Pointers::Blocks => {
                let (block, is_new) = self.claim_helper("Ptr", pointee, "");
                if is_new {
                    self.require(&extension("buffer_reference"));
                    self.item(&format!("layout(buffer_reference) buffer {block};\n"));
                    self.pointees.push((block.clone(), pointee));
                }
                Some(Spelled::plain(block, room))
            }
            Pointers::Stars { space, tag } if is_plain_struct(target) => {
                let name = name_of(target, self.syntax);
                if !self.structs.contains_key(&name) && self.announced.insert(name.clone()) {
                    self.item(&format!("struct {name};\n"));
                }
                self.pointees.push((name.clone(), target));
                Some(Spelled::plain(format!("{tag}{name}"), target.room).pointer(space, room))
            }
            // C can point to a struct that is not complete yet, but not to an array of one.
            Pointers::Stars { .. } if self.holds_unfinished(target, &mut BTreeSet::new()) => None,
            Pointers::Stars { space, .. } => {
                Some(self.element(target, target.stride()).pointer(space, room))
            }
        }
    }

    /// Whether `layout` is or holds a struct whose declaration has begun and not ended.
    fn holds_unfinished(&self, layout: &Layout, seen: &mut BTreeSet<String>) -> bool {
        match layout.kind {
            Kind::Array { element, .. } => self.holds_unfinished(element, seen),
            Kind::Struct => {
                let (name, mut fields) = (name_of(layout, self.syntax), layout.fields().iter());
                !self.structs.contains_key(&name)
                    && (self.is_taken(&name)
                        || seen.insert(name)
                            && fields.any(|field| self.holds_unfinished(field.layout, seen)))
            }
            Kind::Scalar(_) | Kind::Enum(..) | Kind::Vector(..) | Kind::Matrix { .. } => false,
            Kind::Pointer(_) | Kind::Opaque => false,
        }
    }

    /// Declares what the pointers so far lead to.
    pub fn finish_pointees(&mut self) {
        while let Some((block, pointee)) = self.pointees.pop() {
            if self.syntax.pointers == Pointers::Blocks {
                let members = self.block_members(pointee, anonymous(pointee));
                let (rules, align) = (crate::language::block_layout(self.rules), pointee.align());
                self.item(&format!("layout(buffer_reference, {rules}, buffer_reference_align = {align}) buffer {block} {{\n{members}}};\n"));
            } else {
                self.spell(pointee);
            }
        }
    }
}
