//! What WGSL's `immediate` address space refuses.

use crate::layout::path::Nesting;
use crate::layout::text::{Text, Trail, fail, text};
use crate::layout::{Layout, flag};

/// The most bytes that wgpu allows, on any device.
pub(crate) const LARGEST_IMMEDIATE: usize = 256;

/// Stops the build if `layout` is under a rule set of WGSL, and cannot be immediates there.
#[track_caller]
pub(crate) const fn require_immediate(layout: &Layout) {
    if !crate::language::row(layout.rules).has_immediates {
        return;
    }
    let size = layout.room.size;
    if size > LARGEST_IMMEDIATE {
        fail!(
            "`{}` is {} bytes under {}, but wgpu allows at most {} bytes of immediates\n\
             fix: remove {} bytes, or use a uniform",
            [layout, size, layout.rules.name, LARGEST_IMMEDIATE, size - LARGEST_IMMEDIATE],
        );
    }
    if let Some(text) = forbidden_part(layout, &Trail::of(layout)) {
        text.fail();
    }
}

/// <https://www.w3.org/TR/WGSL/#immediate-data>
const fn forbidden_part(layout: &Layout, path: &Trail) -> Option<Text> {
    let (what, fix) = match layout.nesting() {
        Nesting::Elements { element, .. } if layout.has(flag::LOOSE) => {
            return forbidden_part(element, &path.index(0));
        }
        Nesting::Elements { element, .. } if path.has_field && element.plain_scalar().is_some() => {
            (
                "an array",
                "add `#[gpu(flatten)]` to the field, and give the shader a member for each element",
            )
        }
        Nesting::Elements { .. } => {
            ("an array", "use a struct with a field for each element, or a uniform")
        }
        Nesting::Leaf if layout.flags & flag::ATOMIC == 0 => return None,
        Nesting::Leaf => ("atomic", "remove `atomic` from the field"),
        Nesting::Fields => {
            const_for!(for field in layout.fields() {
                if let found @ Some(_) = forbidden_part(field.layout, &path.field(field)) {
                    return found;
                }
            });
            return None;
        }
    };
    Some(text!(
        "`{}` is {}, which WGSL does not allow in immediates\nfix: {}; for another language, use its rule set",
        [path, what, fix],
    ))
}
