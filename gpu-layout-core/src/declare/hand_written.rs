//! Asserts that a struct which is written by hand, in the C family, is the one that Rust describes.

use super::assertions::{Subject, assertion, places, size};
use super::names::global;
use super::pointers::target;
use super::probes::{Gap, Probes};
use super::structs::{Member, Members};
use super::syntax::promoted;
use super::writer::{Spelled, Writer, brackets};
use crate::declare::syntax::Syntax;
use crate::layout::{Field, Footprint, Kind, Language, Layout, Scalar, flag, round_up};
use crate::place::leaves;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

impl Writer {
    /// Adds the assertions on a struct or on an enum's constants, unless the file has them.
    pub(super) fn assert_hand_written(&mut self, layout: &Layout) {
        let (name, language) = (self.name_of(layout), self.language);
        let text = if let Kind::Enum(repr, variants) = layout.kind {
            let constants = variants.iter().map(|variant| {
                let constant = global(&format!("{name}_{}", variant.name), language);
                let value = variant.value.to_string();
                let literal = language.literal(promoted(repr), &value);
                let message = format!("{constant} must be {value}");
                assertion(language, &format!("{constant} == {literal}"), &message)
            });
            constants.collect()
        } else {
            let mut walk = Walk {
                language,
                types: Writer::new(self.rules),
                probes: Probes::new(self),
                structs: BTreeMap::new(),
                text: String::new(),
            };
            walk.structure(&Subject::named(&name), layout);
            let Walk { types, text, .. } = walk;
            types.requirements.into_iter().for_each(|lines| self.require(lines));
            text
        };
        if !self.text.contains(&text) {
            self.item(&text);
        }
    }
}

struct Walk<'a> {
    language: Language,
    /// Spells the types. Its text is dropped.
    types: Writer,
    probes: Probes<'a>,
    /// Where each struct was first met, by name and identity. Cycles of pointers end there.
    structs: BTreeMap<(String, u128), Subject>,
    text: String,
}

impl Walk<'_> {
    fn assert(&mut self, subject: &Subject, conditions: &[String], what: &str) {
        let message = format!("the type of {} must be {what}", subject.path);
        self.text += &assertion(self.language, &conditions.join(" || "), &message);
    }

    fn key(&self, layout: &Layout) -> (String, u128) {
        (self.types.name_of(layout), layout.identity)
    }

    fn structure(&mut self, subject: &Subject, layout: &Layout) {
        self.structs.entry(self.key(layout)).or_insert_with(|| subject.clone());
        let members = self.types.members(layout);
        self.members(subject, &members, layout.fields(), layout.own_room.unwrap_or(layout.room));
    }

    fn members(&mut self, subject: &Subject, members: &Members, fields: &[Field], room: Footprint) {
        self.text += &places(self.language, subject, members, room);
        let word = crate::describe::finished(&leaves::scalar(
            self.types.rules,
            Scalar::U32,
            crate::place::Memory::of::<u32>(),
        ));
        for (member, spelled) in members {
            let subject = self.probes.member(subject, &member.name);
            self.value(&subject, member.layout.as_ref().unwrap_or(&word), spelled);
        }

        let gaps = gaps(members, fields, room);
        if !members.is_empty() && gaps.iter().any(Gap::is_implicit) {
            self.text += &self.probes.count(subject, members, &gaps);
        }
    }

    /// Asserts the size and the type of a member, an element or a pointee.
    fn value(&mut self, subject: &Subject, layout: &Layout, spelled: &Spelled) {
        if spelled.is_sized() && !matches!(layout.kind, Kind::Struct) {
            self.text += &size(self.language, subject, spelled.room.size);
        }
        if let Some(spellings) = self.spellings(layout, spelled) {
            let spellings: Vec<_> = spellings.iter().map(String::as_str).collect();
            self.assert(subject, &[self.probes.is(subject, &spellings)], spellings[0]);
            return self.enumerators(subject, layout);
        }
        match layout.kind {
            Kind::Array { element, stride, .. } => {
                let (inner, is_array) = self.probes.element(subject);
                self.assert(subject, &[is_array], "an array");
                self.element(&inner, element, stride);
            }
            Kind::Pointer(pointee) => self.pointer(subject, pointee()),
            _ => self.structure(subject, layout),
        }
    }

    /// The type of `layout` as an element, unless its declaration needs a struct around it.
    fn unwrapped(&mut self, layout: &Layout, stride: usize) -> Option<Spelled> {
        let element = self.types.element(layout, stride);
        (!layout.has(flag::LOOSE | flag::SUB_WORD) && element.base == self.types.spell(layout).base)
            .then_some(element)
    }

    fn element(&mut self, subject: &Subject, layout: &Layout, stride: usize) {
        match self.unwrapped(layout, stride) {
            Some(spelled) => self.value(subject, layout, &spelled),
            None => {
                let (mut members, room) = (Vec::new(), self.types.wrapped(layout, stride).room);
                self.types.add_members(&mut members, Member::new("value", 0), layout);
                self.members(subject, &members, &[], room);
            }
        }
    }

    fn pointer(&mut self, subject: &Subject, pointee: &'static Layout) {
        let Some(target) = target(pointee) else {
            let integer = self.language.scalar(Scalar::U64);
            let conditions = [self.probes.is(subject, &[integer]), self.probes.is_pointer(subject)];
            self.assert(subject, &conditions, &format!("a pointer or {integer}"));
            self.text += &self.probes.address_space(subject);
            return;
        };
        let (inner, is_pointer) = self.probes.pointee(subject);
        self.assert(subject, &[is_pointer], "a pointer");
        self.text += &self.probes.address_space(subject);
        let known = matches!(target.kind, Kind::Struct) && target.own_room.is_none();
        match self.structs.get(&self.key(target)).filter(|_| known).cloned() {
            Some(first) => {
                let is_same = self.probes.is_same(&inner, &first);
                self.assert(&inner, &[is_same], &format!("that of {}", first.path));
            }
            None => self.element(&inner, target, target.stride()),
        }
    }

    /// If the type holds only numbers, returns the ways to spell it, with that of `declare` first.
    ///
    /// They group the same scalars differently. Those of another size fail the assertion on that.
    fn spellings(&mut self, mut layout: &Layout, spelled: &Spelled) -> Option<Vec<String>> {
        let mut lengths = Vec::new();
        while let Kind::Array { element, len, stride } = layout.kind {
            lengths.push(Some(len?));
            self.unwrapped(element, stride)?;
            layout = element;
        }
        let scalar = match layout.kind {
            Kind::Scalar(scalar) | Kind::Enum(scalar, _) => scalar,
            Kind::Vector(scalar, lanes) => {
                lengths.push(Some(lanes));
                scalar
            }
            Kind::Matrix { scalar, columns, rows, row_major, .. } => {
                lengths.extend(if row_major { [rows, columns] } else { [columns, rows] }.map(Some));
                scalar
            }
            _ => return None,
        };

        let (language, name) = (self.language, self.language.scalar(scalar));
        let mut names = Vec::from([name.to_string()]);
        match (language, scalar, layout.kind) {
            (Language::Msl, Scalar::I32 | Scalar::U32, _) => names.push(format!("atomic_{name}")),
            (Language::OpenCl, Scalar::Bool, _) => names.push("bool".into()),
            (Language::OpenCl, Scalar::I8, _) => names.push("signed char".into()),
            // C chooses the sign of an enum itself.
            (Language::OpenCl, Scalar::I32, Kind::Enum(..)) => names.push("uint".into()),
            _ => {}
        }
        let flat = [Some(lengths.iter().flatten().product())];
        let flat = if lengths.is_empty() { &lengths[..] } else { &flat };
        let mut types = Vec::from([(spelled.base.clone(), &spelled.dimensions[..])]);
        types.extend(
            names.iter().flat_map(|name| [(name.clone(), &lengths[..]), (name.clone(), flat)]),
        );
        if let [outer @ .., Some(lanes @ 2..=4)] = &lengths[..]
            && self.types.rules.lacks(scalar, *lanes).is_none()
        {
            let vector = language.vector(scalar, *lanes);
            let is_packable =
                scalar.host_size() <= 4 && !matches!(scalar, Scalar::Bool | Scalar::BF16);
            if language == Language::Msl && is_packable {
                types.push((format!("packed_{vector}"), outer));
            }
            if let (Kind::Matrix { .. }, [matrices @ .., Some(count)]) = (layout.kind, outer)
                && language != Language::OpenCl
            {
                types.push((format!("gpu_layout::vectors<{vector}, {count}>"), matrices));
            }
            types.push((vector, outer));
        }

        let mut spellings = Vec::new();
        for (base, lengths) in types {
            let spelling = base + &brackets(lengths);
            spellings.extend((!spellings.contains(&spelling)).then_some(spelling));
        }
        Some(spellings)
    }

    /// Asserts the values of an enum, or of an array's enums.
    fn enumerators(&mut self, subject: &Subject, layout: &Layout) {
        match layout.kind {
            Kind::Array { element, .. } => self.enumerators(subject, element),
            Kind::Enum(_, variants) => {
                let owner = self.types.name_of(layout);
                for variant in variants {
                    self.text += &self.probes.enumerator(subject, &owner, variant);
                }
            }
            _ => {}
        }
    }
}

/// The gap before each member and after the last.
///
/// Each `pad` in a gap allows one filler. So does a gap without any, if attributes make it.
fn gaps(members: &Members, fields: &[Field], room: Footprint) -> Vec<Gap> {
    let ends = members.iter().map(|(member, spelled)| member.offset + spelled.room.size);
    let nexts = members.iter().map(|(member, spelled)| (member.offset, spelled.room.align));
    let gap = |(start, (end, align))| {
        let pads =
            fields.iter().filter(|field| field.is_pad() && (start..end).contains(&field.offset));
        Gap { start, end, fillers: pads.count().max(usize::from(round_up(start, align) < end)) }
    };
    [0].into_iter().chain(ends).zip(nexts.chain([(room.size, room.align)])).map(gap).collect()
}
