//! A type that may be an element of an array has the shader's size.
//!
//! In C any pointer may be indexed, and a header does not show how its structs are used. So there
//! the size must agree even where the file has no array. Alignment only matters through offsets.

use super::state::{Buffer, Comparison, Walk};
use crate::layout::path::Nesting;
use crate::layout::text::{Text, text};
use crate::layout::{Layout, flag};
use crate::shader::difference::DifferenceKind;
use crate::shader::marks::Marks;
use crate::shader::natural;
use crate::shader::tree::{OPEN, Part, Tree};
use gpu_layout_model::rules::sets;

impl<'a> Comparison<'a, '_> {
    /// The stride that an array of the selected struct would have, if the Rust type has another.
    pub(super) const fn other_size(&mut self, buffer: &Buffer<'a>) -> Option<u64> {
        let shader = self.shader;
        if !shader.format.is_c_family() || buffer.layout.has(flag::TAIL) {
            return None;
        }
        let size = match (buffer.strides, &shader.rules) {
            ([(size, _)], _) if shader.format.only_rules().is_some() => *size,
            ([], Some(name)) if shader.needs_rules => match self.open_stride(buffer, name.get()) {
                Some(stride) => stride,
                None => return None,
            },
            _ => return None,
        };
        if size == buffer.layout.stride() as u64 { None } else { Some(size) }
    }

    /// The stride of a selected struct whose layout the source leaves to the rule set `name`.
    const fn open_stride(&mut self, buffer: &Buffer<'a>, name: &str) -> Option<u64> {
        let (shader, tree) = (self.shader, Tree::of(self.shader, Marks(None)));
        let Some(rules) = sets::named(name) else { return None };
        // Rules that round every struct up to 16 are those of uniforms, which hold one value.
        if rules.aggregate_align > 1
            || shader.is_buffer
            || shader.is_kernel
            || buffer.resource.is_some()
            || matches!(tree.part(tree.node(buffer.ty), 0, None), Some(Part { end: OPEN, .. }))
        {
            return None;
        }
        Some(match natural::room(tree.types, buffer.ty, rules, &mut self.memo) {
            Ok(room) => room.stride(rules) as u64,
            Err(_) => tree.types[buffer.ty].size(),
        })
    }
}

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
