//! The `static_assert`s of a struct's size, alignment and offsets, in the C family.

use super::structs::Members;
use super::writer::Writer;
use crate::layout::{Footprint, Language};
use alloc::format;
use alloc::string::String;

const OFFSETOF: &str = "\
#ifdef __CUDACC_RTC__
#define gpu_layout_offsetof(T, m) __INTADDR__(&((T *)0)->m)
#else
#define gpu_layout_offsetof(T, m) __builtin_offsetof(T, m)
#endif
";

/// A type that is asserted on.
#[derive(Clone)]
pub(super) struct Subject {
    /// How the compiler finds it.
    pub ty: String,
    /// How a message names it, such as `Scene.lights[0]`.
    pub path: String,
}

impl Subject {
    pub fn named(name: &str) -> Self {
        Self { ty: name.into(), path: name.into() }
    }
}

impl Writer {
    /// Defines what [`places`] needs in CUDA, where NVRTC has no `offsetof`.
    pub(super) fn define_offsetof(&mut self) {
        if self.language == Language::Cuda && self.claim_text("gpu_layout_offsetof", OFFSETOF) {
            self.item(OFFSETOF);
        }
    }
}

pub(super) fn offset_of(language: Language) -> &'static str {
    if language == Language::Cuda { "gpu_layout_offsetof" } else { "__builtin_offsetof" }
}

pub(super) fn assertion(language: Language, condition: &str, message: &str) -> String {
    let keyword = if language == Language::OpenCl { "_Static_assert" } else { "static_assert" };
    format!("{keyword}({condition}, \"{message}\");\n")
}

/// Asserts that `expression`, which a message calls `what`, has `value`.
pub(super) fn equal(language: Language, expression: &str, what: &str, value: usize) -> String {
    assertion(language, &format!("{expression} == {value}"), &format!("{what} must be {value}"))
}

pub(super) fn size(language: Language, Subject { ty, path }: &Subject, size: usize) -> String {
    equal(language, &format!("sizeof({ty})"), &format!("the size of {path}"), size)
}

/// Asserts a struct's size, its alignment and the offset of each member.
pub(super) fn places(
    language: Language,
    subject: &Subject,
    members: &Members,
    room: Footprint,
) -> String {
    let Subject { ty, path } = subject;
    let mut text = String::new();
    if members.iter().all(|(_, spelled)| spelled.is_sized()) {
        text += &size(language, subject, room.size);
    }
    let align_of = if language == Language::OpenCl { "_Alignof" } else { "alignof" };
    text += &equal(
        language,
        &format!("{align_of}({ty})"),
        &format!("the alignment of {path}"),
        room.align,
    );
    for (member, _) in members {
        text += &equal(
            language,
            &format!("{}({ty}, {})", offset_of(language), member.name),
            &format!("the offset of {path}.{}", member.name),
            member.offset,
        );
    }
    text
}
