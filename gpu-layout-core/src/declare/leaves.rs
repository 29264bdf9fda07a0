//! Spells the types that hold no others, and declares constants.

use super::error::DeclareErrorKind;
use super::names::{comment, global, name_of};
use super::spelled::Spelled;
use super::writer::Writer;
use crate::language::syntax::Matrix;
use crate::layout::{Layout, Scalar, Variant};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

impl Writer {
    pub fn scalar(&mut self, scalar: Scalar, lanes: usize) -> Spelled {
        if let Some(lines) = (self.syntax.requirement)(scalar) {
            self.require(&lines);
        }
        if lanes == 1 {
            return Spelled::plain(self.syntax.scalar(scalar).into(), self.rules.scalar(scalar));
        }
        Spelled::plain(self.syntax.vector(scalar, lanes), self.rules.vector(scalar, lanes))
    }

    pub(super) fn atomic(&mut self, scalar: Scalar) -> Spelled {
        let plain = self.scalar(scalar, 1);
        match (self.syntax.atomic)(scalar, &plain.base) {
            Some(base) if !self.rules.strict_uniform => Spelled { base, ..plain },
            _ => plain.noted("atomic"),
        }
    }

    /// With `as_array`, or where the language has no such matrix, it is an array of vectors.
    pub(super) fn matrix(&mut self, matrix: Matrix, as_array: bool) -> Spelled {
        let Matrix { scalar, lines, lanes, row_major, .. } = matrix;
        let line = self.scalar(scalar, lanes);
        let array = self.array(line, Some(lines));
        match (self.syntax.matrix)(matrix).filter(|_| !as_array) {
            Some(base) if row_major && !self.syntax.has_row_major => {
                Spelled::plain(base, array.room).noted("transposed")
            }
            Some(base) => Spelled::plain(base, array.room),
            None => array.noted(if row_major { "rows" } else { "columns" }),
        }
    }

    pub(super) fn array(&self, mut element: Spelled, len: Option<usize>) -> Spelled {
        element.room = self.rules.array(&element.room, len.unwrap_or(0));
        match (self.syntax.types_follow_names, len) {
            (true, Some(len)) => element.base = format!("array<{}, {len}>", element.base),
            (true, None) => element.base = format!("array<{}>", element.base),
            (false, _) => element.dimensions.insert(0, len),
        }
        element
    }

    /// Declares the values as constants, and returns the enum's name.
    pub fn enumeration(&mut self, layout: &Layout, repr: Scalar, variants: &[Variant]) -> String {
        let name = name_of(layout, self.syntax);
        // The constants are the same with `words` and without.
        let values: Vec<_> = variants.iter().map(|variant| (variant.name, variant.value)).collect();
        if self.claim_text(&name, &format!("{repr:?} {values:?}")) {
            let mut text = comment(layout.doc, "");
            for variant in variants {
                let constant = format!("{name}_{}", variant.name);
                text += &comment(variant.doc, "");
                text += &self.constant(&constant, promoted(repr), &variant.value.to_string());
            }
            self.item(&text);
        }
        name
    }

    /// Returns the declaration of a constant, or nothing if the same one is declared already.
    pub fn constant(&mut self, name: &str, scalar: Scalar, value: &str) -> String {
        let name = global(name, self.syntax);
        if self.rules.lacks(scalar, 1).is_some() {
            self.refuse(DeclareErrorKind::MissingScalar(scalar), &name);
        }
        let stored = self.scalar(scalar, 1).base;
        let ty = if scalar == Scalar::Bool { "bool" } else { &stored };
        let text = (self.syntax.constant)(&name, ty, &self.syntax.literal(scalar, value));
        if self.claim_text(&name, &text) { text } else { String::new() }
    }
}

/// The type of the constants of an enum with this `repr`.
pub(super) fn promoted(repr: Scalar) -> Scalar {
    match (repr.host_size(), repr.is_signed()) {
        (8, _) => repr,
        (_, true) => Scalar::I32,
        (_, false) => Scalar::U32,
    }
}
