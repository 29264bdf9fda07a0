//! Asserts that a struct which is written by hand, in the C family, is the one that Rust describes.

use super::assertions::{Subject, assertion, places, size};
use super::error::DeclareErrorKind;
use super::leaves::promoted;
use super::names::{global, name_of};
use super::probes::Probes;
use super::shape::{as_enum, is_plain_struct, is_struct, target};
use super::spelled::{Members, Spelled, brackets};
use super::writer::Writer;
use crate::describe::finished;
use crate::layout::{Field, Footprint, Kind, Layout, Scalar, flag};
use crate::place::{Memory, leaves};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

impl Writer {
    /// Adds the assertions on a struct or on an enum's constants, unless the file has them.
    pub(super) fn assert_hand_written(&mut self, layout: &Layout) {
        let (name, syntax) = (name_of(layout, self.syntax), self.syntax);
        let text = match (&syntax.c_family, as_enum(layout)) {
            (Some(c), Some((repr, variants))) => {
                let constants = variants.iter().map(|variant| {
                    let constant = global(&format!("{name}_{}", variant.name), syntax);
                    let value = variant.value.to_string();
                    let literal = syntax.literal(promoted(repr), &value);
                    let message = format!("{constant} must be {value}");
                    assertion(c, &format!("{constant} == {literal}"), &message)
                });
                constants.collect()
            }
            (Some(c), None) if is_struct(layout) => {
                let (types, probes) = (Writer::new(self.rules), Probes::new(self, c));
                let (structs, unfinished, cycles, text) = Default::default();
                let mut walk = Walk { types, probes, structs, unfinished, cycles, text };
                walk.structure(&Subject::named(&name), layout);
                let Walk { types, text, .. } = walk;
                types.requirements.iter().for_each(|lines| self.require(lines));
                text
            }
            _ => return self.refuse(DeclareErrorKind::NoAssertions, layout.type_name()),
        };
        // Assertions declare no name, so their text stands for one.
        self.item_once(&text, &text);
    }
}

/// A struct's name and identity.
type Key = (String, u128);

struct Walk<'a> {
    /// Spells the types. Its text is dropped.
    types: Writer,
    probes: Probes<'a>,
    /// Where each struct was first met. Cycles of pointers end there.
    structs: BTreeMap<Key, Subject>,
    /// The structs whose declarations would have begun and not ended here, innermost last.
    unfinished: Vec<Key>,
    /// Each struct that points to an array of an unfinished one, with that array's identity.
    cycles: BTreeSet<(Key, u128)>,
    text: String,
}

impl Walk<'_> {
    fn assert(&mut self, subject: &Subject, conditions: &[String], what: &str) {
        let message = format!("the type of {} must be {what}", subject.path);
        self.text += &assertion(self.probes.c, &conditions.join(" || "), &message);
    }

    fn key(&self, layout: &Layout) -> Key {
        (name_of(layout, self.types.syntax), layout.identity)
    }

    fn structure(&mut self, subject: &Subject, layout: &Layout) {
        self.structs.entry(self.key(layout)).or_insert_with(|| subject.clone());
        let members = self.types.members(layout);
        self.unfinished.push(self.key(layout));
        self.members(subject, &members, layout.fields(), layout.own_room.unwrap_or(layout.room));
        self.unfinished.pop();
    }

    fn members(&mut self, subject: &Subject, members: &Members, fields: &[Field], room: Footprint) {
        self.text += &places(self.probes.c, subject, members, room);
        let word = finished(&leaves::scalar(self.types.rules, Scalar::U32, Memory::of::<u32>()));
        for (member, spelled) in members {
            let subject = self.probes.member(subject, &member.name);
            self.value(&subject, member.layout.as_ref().unwrap_or(&word), spelled);
        }
        self.text += &self.probes.count(subject, members, fields, room);
    }

    /// Asserts the size and the type of a member, an element or a pointee.
    fn value(&mut self, subject: &Subject, layout: &Layout, spelled: &Spelled) {
        if spelled.is_sized() && !is_struct(layout) {
            self.text += &size(self.probes.c, subject, spelled.room.size);
        }
        // Down through the arrays that can be one block of numbers.
        let (mut inner, mut lengths) = (layout, Vec::new());
        while let Kind::Array { element, len: len @ Some(_), stride } = inner.kind
            && self.unwrapped(element, stride).is_some()
        {
            lengths.push(len);
            inner = element;
        }
        let scalar = match inner.kind {
            Kind::Scalar(scalar) | Kind::Enum(scalar, _) => scalar,
            Kind::Vector(scalar, lanes) => {
                lengths.push(Some(lanes));
                scalar
            }
            Kind::Matrix { scalar, columns, rows, row_major, .. } => {
                lengths.extend(if row_major { [rows, columns] } else { [columns, rows] }.map(Some));
                scalar
            }
            Kind::Array { .. } | Kind::Pointer(_) | Kind::Struct | Kind::Opaque => {
                return self.parts(subject, layout);
            }
        };
        let spellings = self.spellings(inner, scalar, &lengths, spelled);
        let spellings: Vec<_> = spellings.iter().map(String::as_str).collect();
        self.assert(subject, &[self.probes.is(subject, &spellings)], spellings[0]);
        if let Some((_, variants)) = as_enum(inner) {
            let owner = name_of(inner, self.types.syntax);
            for variant in variants {
                self.text += &self.probes.enumerator(subject, &owner, variant);
            }
        }
    }

    /// Asserts what a type holds, if that is more than a block of numbers.
    fn parts(&mut self, subject: &Subject, layout: &Layout) {
        match layout.kind {
            Kind::Array { element, stride, .. } => {
                let (inner, is_array) = self.probes.element(subject);
                self.assert(subject, &[is_array], "an array");
                self.element(&inner, element, stride);
            }
            Kind::Pointer(pointee) => self.pointer(subject, pointee()),
            Kind::Struct | Kind::Opaque => self.structure(subject, layout),
            Kind::Scalar(_) | Kind::Enum(..) | Kind::Vector(..) | Kind::Matrix { .. } => {}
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
                let room = self.types.wrapped(layout, stride).room;
                let members = self.types.single("value", layout);
                self.members(subject, &members, &[], room);
            }
        }
    }

    fn pointer(&mut self, subject: &Subject, pointee: &'static Layout) {
        let Some(target) = target(pointee).filter(|target| !self.closes_cycle(target)) else {
            let integer = self.types.syntax.scalar(Scalar::U64);
            let conditions = [self.probes.is(subject, &[integer]), self.probes.is_pointer(subject)];
            self.assert(subject, &conditions, &format!("a pointer or {integer}"));
            self.text += &self.probes.address_space(subject);
            return;
        };
        let (inner, is_pointer) = self.probes.pointee(subject);
        self.assert(subject, &[is_pointer], "a pointer");
        self.text += &self.probes.address_space(subject);
        match self.structs.get(&self.key(target)).filter(|_| is_plain_struct(target)).cloned() {
            Some(first) => {
                let is_same = self.probes.is_same(&inner, &first);
                self.assert(&inner, &[is_same], &format!("that of {}", first.path));
            }
            None if is_plain_struct(target) => {
                // A pointer can name it early, so it is declared after all that is unfinished.
                let outer = core::mem::take(&mut self.unfinished);
                self.element(&inner, target, target.stride());
                self.unfinished = outer;
            }
            None => self.element(&inner, target, target.stride()),
        }
    }

    /// Whether `target` must be complete before the struct that points to it, and cannot be.
    ///
    /// `declare` spells such a member as an integer, and that holds wherever the struct is met again.
    fn closes_cycle(&mut self, target: &Layout) -> bool {
        let owner = self.unfinished.last().filter(|_| !is_plain_struct(target));
        let Some(member) = owner.map(|owner| (owner.clone(), target.identity)) else {
            return false;
        };
        if self.holds_unfinished(target) {
            self.cycles.insert(member.clone());
        }
        self.cycles.contains(&member)
    }

    fn holds_unfinished(&self, layout: &Layout) -> bool {
        if let Kind::Array { element, .. } = layout.kind {
            return self.holds_unfinished(element);
        }
        is_struct(layout) && self.unfinished.contains(&self.key(layout))
            || layout.fields().iter().any(|field| self.holds_unfinished(field.layout))
    }

    /// The ways to spell `lengths` of `scalar`, which end in `inner`, with that of `declare` first.
    ///
    /// They group the same scalars differently. Those of another size fail the assertion on that.
    fn spellings(
        &self,
        inner: &Layout,
        scalar: Scalar,
        lengths: &[Option<usize>],
        spelled: &Spelled,
    ) -> Vec<String> {
        let (syntax, c) = (self.types.syntax, self.probes.c);
        let names = [Some(syntax.scalar(scalar)), (c.synonym)(scalar, as_enum(inner).is_some())];
        let flat = [Some(lengths.iter().flatten().product())];
        let flat = if lengths.is_empty() { lengths } else { &flat };
        let mut types = Vec::from([(spelled.base.clone(), &spelled.dimensions[..])]);
        for name in names.into_iter().flatten() {
            types.extend([(name.into(), lengths), (name.into(), flat)]);
        }
        if let [outer @ .., Some(lanes @ 2..=4)] = lengths
            && self.types.rules.lacks(scalar, *lanes).is_none()
        {
            let vector = syntax.vector(scalar, *lanes);
            if (c.is_packable)(scalar) {
                types.push((format!("packed_{vector}"), outer));
            }
            if let (Kind::Matrix { .. }, [matrices @ .., Some(count)]) = (inner.kind, outer)
                && !self.probes.is_c()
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
        spellings
    }
}
