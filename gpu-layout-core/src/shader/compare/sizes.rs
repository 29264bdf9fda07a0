//! A type that may be an element of an array has the shader's size.
//!
//! In C any pointer may be indexed, and a header does not show how its structs are used. So there
//! the reader gives a stride even where the file has no array. Alignment matters only through
//! offsets.

use super::state::Walk;
use crate::layout::Layout;
use crate::layout::path::Nesting;
use crate::layout::text::{Text, text};
use crate::shader::difference::DifferenceKind;

impl Walk<'_, '_, '_> {
    pub(super) const fn wrong_size(&mut self, layout: &Layout, size: u64) {
        let scene = &self.scene(&self.rust.within(0), &self.shader.within(0));
        let text = text!(
            "`{}` is {} bytes {}, but the shader's `{}` is {} ({})\n\
             in an array or behind a pointer, each value after the first would be misread\nfix: {}",
            [
                scene.ours.path,
                layout.stride(),
                scene.rules,
                scene.theirs.path,
                size,
                scene.at.text(),
                resize(layout, size),
            ],
        );
        self.report(DifferenceKind::Size, scene, text);
    }
}

/// Says how to give a type, whose data agrees with the shader's, the shader's `size`.
pub(super) const fn resize(layout: &Layout, size: u64) -> Text {
    let own = layout.stride() as u64;
    match layout.nesting() {
        Nesting::Elements { .. } | Nesting::Leaf => {
            text!("use a struct of {} bytes that holds the `{}`", [size, layout])
        }
        Nesting::Fields if own > size => text!(
            "remove the padding or alignment that makes `{}` longer, or fill the shader's struct up \
             to {} bytes with a last member whose name starts with `_gpu_pad`",
            [layout, own],
        ),
        Nesting::Fields if layout.rules.no_language() => text!(
            "end `{}` with `#[gpu(pad)] _tail: [u8; {}]`",
            [layout, size - layout.used as u64],
        ),
        Nesting::Fields => text!("add `#[gpu(size = {})]` to `{}`", [size, layout]),
    }
}
