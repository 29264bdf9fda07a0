//! Spells device addresses, and declares what they point to.

use super::syntax::extension;
use super::writer::{Spelled, Writer, anonymous, brackets, splits_words};
use crate::declare::syntax::Syntax;
use crate::layout::{Kind, Language, Layout, Scalar};
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;

const LONGEST_CHAIN: usize = 2 * crate::layout::MAX_DEPTH;

/// A type, then its element or pointee, and so on.
pub(super) fn chain(layout: &Layout) -> impl Iterator<Item = &Layout> {
    let all = core::iter::successors(Some(layout), |layout| match layout.kind {
        Kind::Array { element, .. } => Some(element),
        Kind::Pointer(pointee) => Some(pointee()),
        _ => None,
    });
    all.take(LONGEST_CHAIN)
}

/// Whether it is a newtype of its own address, or as good as one, which no language can spell.
pub(super) fn is_endless(layout: &Layout) -> bool {
    chain(layout).count() == LONGEST_CHAIN
}

/// The type behind a pointer to `pointee`, if a language can have one.
pub(super) fn target(pointee: &'static Layout) -> Option<&'static Layout> {
    let target = match pointee.kind {
        Kind::Array { element, len: None, .. } => element,
        _ => pointee,
    };
    let is_typed = !matches!(pointee.kind, Kind::Opaque)
        && !is_endless(pointee)
        && !splits_words(target)
        && crate::check::refusal::refusal_of_bytes(pointee, "").is_none();
    is_typed.then_some(target)
}

impl Writer {
    pub fn finish_pointees(&mut self) {
        while let Some((block, pointee)) = self.pointees.pop() {
            if self.language == Language::Glsl {
                let members = self.block_members(pointee, anonymous(pointee));
                let (rules, align) = (self.block_layout(), pointee.align());
                self.item(&format!("layout(buffer_reference, {rules}, buffer_reference_align = {align}) buffer {block} {{\n{members}}};\n"));
            } else {
                self.spell(pointee);
            }
        }
    }

    /// Whether `layout` is or holds a struct whose declaration has begun and not ended.
    fn holds_unfinished(&self, layout: &Layout, seen: &mut BTreeSet<String>) -> bool {
        match layout.kind {
            Kind::Array { element, .. } => self.holds_unfinished(element, seen),
            Kind::Struct => {
                let name = self.name_of(layout);
                !self.structs.contains_key(&name)
                    && (self.is_taken(&name)
                        || seen.insert(name)
                            && layout
                                .fields()
                                .iter()
                                .any(|field| self.holds_unfinished(field.layout, seen)))
            }
            _ => false,
        }
    }

    fn integer_address(&mut self) -> Spelled {
        Spelled { note: "device address".into(), ..self.scalar(Scalar::U64, 1) }
    }

    pub fn pointer(&mut self, pointee: &'static Layout) -> Spelled {
        let address = Spelled::plain(String::new(), self.rules.scalar(Scalar::U64));
        let Some(target) = target(pointee) else { return self.integer_address() };
        // C can point to a struct that is not complete yet, but not to an array of one.
        let is_struct = matches!(target.kind, Kind::Struct) && target.own_room.is_none();
        if self.language == Language::Hlsl
            || self.language.is_c()
                && !is_struct
                && self.holds_unfinished(target, &mut BTreeSet::new())
        {
            return self.integer_address();
        }
        if self.language == Language::Glsl {
            let (block, is_new) = self.claim_helper("Ptr", pointee, "");
            if is_new {
                self.require(extension("buffer_reference"));
                self.item(&format!("layout(buffer_reference) buffer {block};\n"));
                self.pointees.push((block.clone(), pointee));
            }
            return Spelled { base: block, ..address };
        }

        let mut spelled = if is_struct {
            let name = self.name_of(target);
            if !self.structs.contains_key(&name) && self.announced.insert(name.clone()) {
                self.item(&format!("struct {name};\n"));
            }
            self.pointees.push((name.clone(), target));
            Spelled::plain(
                if self.language == Language::OpenCl { format!("struct {name}") } else { name },
                target.room,
            )
        } else {
            self.element(target, target.stride())
        };
        let space = match self.language {
            Language::Msl => "device ",
            Language::OpenCl => "__global ",
            _ => "",
        };
        let (before, after) = spelled.around;
        spelled.around = match (before.is_empty(), &spelled.dimensions[..]) {
            (true, []) => ("*".into(), after),
            (false, []) => (format!("{before}{space}*"), after),
            (_, dimensions) => (
                format!("{before}{}(*", if before.is_empty() { "" } else { space }),
                format!("){}{after}", brackets(dimensions)),
            ),
        };
        let base =
            if before.is_empty() { format!("{space}{}", spelled.base) } else { spelled.base };
        Spelled { base, around: spelled.around, ..address }
    }
}
