//! Reports each kind of difference, with both sides, the place and a fix.

use super::scene::Scene;
use super::state::{MAX_STEPS, Walk};
use crate::layout::path::Nesting;
use crate::layout::text::{Text, Trail, append, text};
use crate::layout::{Layout, Scalar, flag};
use crate::shader::cursor::Cursor;
use crate::shader::difference::{At, DifferenceKind};
use crate::shader::parts::{Class, Node, Origin, Row, Shape};
use gpu_layout_model::shader::{Format, Member, Type};

impl<'a> Walk<'a, '_, '_> {
    pub(super) const fn retyped(&mut self) {
        if self.all.findings.fails_quietly() {
            return;
        }
        let (ours, theirs) = (*self.rust.part(), *self.shader.part());
        let scene = &self.heads();
        let mut text = scene.both_types((Text::new(), Text::new()));
        let scalars = (self.rust.first_scalar(), self.shader.first_scalar());
        if ours.first == theirs.first && !scalars.0.is(scalars.1) {
            append!(text, "; both cover byte {}", [ours.first]);
        }
        // These languages have small integers, and need none packed.
        let has_use_for_words = self.all.shader.format.only_rules().is_none();
        text.push(match (ours.shape, theirs.shape) {
            (Shape::Row(ours), Shape::Row(theirs)) if !ours.has_order_of(&theirs) => {
                "\none side stores it by rows and the other by columns\n\
                 fix: add or remove `#[gpu(row_major)]`, under the shader's rule set"
            }
            _ if matches!(theirs.node, Node::Shader(Type::Bits { .. }, _)) => {
                "\nbit fields agree with one integer of their whole word\n\
                 fix: give the field that integer's type, and pack the bits into it"
            }
            _ if !scalars.0.is(scalars.1) && has_words(&self.rust) => {
                "\n`words` sends the bits as 32-bit integers\n\
                 fix: declare the shader's member with `u32`, or give the field the shader's type and remove `words`"
            }
            _ if !scalars.0.is(scalars.1) && scalars.1.is(Scalar::U32) && has_use_for_words => {
                "\neach scalar must have one type on both sides\n\
                 fix: change one of them; for packed bits, add `#[gpu(words)]` to the field"
            }
            _ if !scalars.0.is(scalars.1) => {
                "\neach scalar must have one type on both sides\nfix: change one of them"
            }
            (Shape::Row(Row { class: Class::Matrix, .. }), Shape::Row(Row { class: Class::Matrix, .. })) => {
                match self.all.shader.format {
                    Format::Hlsl | Format::Slang => {
                        "\na matrix must have one shape on both sides, and `Matrix<T, COLUMNS, ROWS>` is `matCxR`, \
                         which the shader writes with its rows first, as `floatRxC`\nfix: change one of them"
                    }
                    _ => {
                        "\na matrix must have one shape on both sides, and `Matrix<T, COLUMNS, ROWS>` is `matCxR`\n\
                         fix: change one of them"
                    }
                }
            }
            _ if self.is_pointee && self.rust.head == 0 => {
                "\nan address must lead to one type on both sides\n\
                 fix: point to the shader's type, as `DevicePtr<T>` or for many as `DevicePtr<[T]>`"
            }
            _ => {
                "\nonly whole fields may stand for a vector, matrix or array, and not under its name\n\
                 fix: give both the same type"
            }
        });
        self.report(DifferenceKind::Type, scene, text);
        self.is_shifted |= ours.size() != theirs.size();
    }

    pub(super) const fn restrided(&mut self, ours: &Row<'a>, theirs: &Row<'a>) {
        let (scene, mut fix) = (&self.heads(), Text::new());

        if let (Shape::Struct, Shape::Struct) =
            (self.rust.tree.shape(ours.element), self.rust.tree.shape(theirs.element))
        {
            fix = text!("{}, or ", [pad_the_shorter(ours.stride, theirs.stride)]);
        }
        let strides =
            (text!(" with stride {}", [ours.stride]), text!(" with stride {}", [theirs.stride]));
        let text = text!(
            "{}\nthe first element would be read correctly, and every later one would not\n\
             fix: {}check under the shader's rule set",
            [scene.both_types(strides), fix],
        );
        self.report(DifferenceKind::Stride, scene, text);
        self.is_shifted = true;
    }

    pub(super) const fn wrong_stride(&mut self, layout: &Layout, stride: u64, at: At<'a>) {
        let scene = Scene { at, ..self.scene(&self.rust.within(0), &self.shader.within(0)) };
        let (name, fix) =
            (Trail::named(layout, self.name), pad_the_shorter(layout.stride() as u64, stride));
        let text = text!(
            "the elements of an array of `{}` are {} bytes apart {}, but {} in the shader's ({})\n\
             one value would be read correctly, and every later one would not\nfix: {}",
            [name, layout.stride(), scene.rules, stride, at.text(), fix],
        );
        self.report(DifferenceKind::Stride, &scene, text);
    }

    pub(super) const fn resized(&mut self, ours: Option<u64>, theirs: u64) {
        let scene = &self.heads();
        let len = match ours {
            Some(len) => text!("length {}", [len]),
            None => text!("no fixed length"),
        };
        let text = text!(
            "`{}` has {}, but the shader's `{}` has length {} ({})\nfix: give both arrays the same length",
            [scene.ours.path, len, scene.theirs.path, theirs, scene.at.text()],
        );
        self.report(DifferenceKind::Length, scene, text);
        self.is_shifted = true;
    }

    pub(super) const fn arrays_start_apart(&mut self) {
        let (scene, ours, theirs) =
            (&self.heads(), self.rust.part().start, self.shader.part().start);
        let text = text!(
            "{}\ntwo arrays must start at the same byte\nfix: give both elements the same padding",
            [scene.both_types((text!(" from byte {}", [ours]), text!(" from byte {}", [theirs])))],
        );
        self.report(DifferenceKind::Offset, scene, text);
        self.is_shifted = true;
    }

    /// Reports two namesakes at different bytes.
    pub(super) const fn moved(&mut self, ours: &Cursor<'a>, theirs: &Cursor<'a>) {
        let (scene, ours, theirs) = (&self.scene(ours, theirs), ours.part(), theirs.part());
        let starts_apart = ours.first != theirs.first;
        let (verb, x, y) = if starts_apart {
            ("is at", ours.first, theirs.first)
        } else {
            ("ends at", ours.end, theirs.end)
        };
        let mut text = text!(
            "`{}` {} byte {} {}, but the shader's `{}` {} byte {} ({})\n",
            [scene.ours.path, verb, x, scene.rules, scene.theirs.path, verb, y, scene.at.text()],
        );
        if !self.rules.host || !starts_apart {
            text.push(
                "a name that both sides have must be at the same bytes\n\
                 fix: give both sides the same members in the same order",
            );
        } else {
            let rules = match (self.all.shader.format, &self.all.shader.rules) {
                (Format::Wgsl, _) => "WgslStorage",
                (format, Some(rules)) if format.is_c_family() => rules.get(),
                _ => "RuleSet",
            };
            let may_reorder = matches!(self.rust.parts[0].node, Node::Rust(root)
                if matches!(root.nesting(), Nesting::Fields) && !root.has(flag::REPR_C));
            let (why, repr) = if may_reorder {
                (", where fields may be reordered", "add `#[repr(C)]`, and ")
            } else {
                ("", "")
            };
            append!(
                text,
                "outside `under(..)`, the clause compares Rust's own memory{}\n\
                 fix: if `write` or `to_vec` packs the struct, put this clause in `under({}, ..)`; \
                 otherwise {}give both sides the same members in the same order, with a `#[gpu(pad)]` in each gap",
                [why, rules, repr],
            );
        }
        if starts_apart {
            text.push(alignment_advice(self.all.shader.format, self.rules.host, x > y));
        }
        self.report(DifferenceKind::Offset, scene, text);
    }

    pub(super) const fn renamed(&mut self) {
        let scene @ Scene { ours, theirs, rules, at } = &self.heads();
        let name = self.shader.part().origin.name();
        let text = text!(
            "`{}` is at byte {} {}, but the shader has `{}` there ({})\n\
             a field that covers one member must have its name\n\
             fix: if both mean the same, add `#[gpu(rename = \"{}\")]` to the field, or `any_names` to the clause",
            [ours.path, self.rust.part().first, rules, theirs.path, at.text(), name],
        );
        self.report(DifferenceKind::Name, scene, text);
    }

    pub(super) const fn stripped(&mut self) {
        let scene = &self.heads();
        let text = text!(
            "`{}` has a name, but the shader's members have none ({})\n\
             without names, two swapped fields of one type would pass\n\
             fix: check a module that keeps its names, or add `any_names` to the clause",
            [scene.ours.path, scene.at.text()],
        );
        self.report(DifferenceKind::Name, scene, text);
    }

    pub(super) const fn only_in_rust(&mut self) {
        let scene @ Scene { ours, theirs, rules, at } = &self.heads();
        let instead = if self.shader.is_done {
            text!("no more members in `{}`", [theirs.path])
        } else {
            let next = self.shader.part().first;
            text!("{}, and `{}` at byte {}", [self.lack("no such member"), theirs.path, next])
        };
        let text = text!(
            "`{}` is `{}` at byte {} {}, but the shader has {} ({})\n\
             fix: add the member to the shader, or mark the field `#[gpu(pad)]` or `#[gpu(skip)]`",
            [ours.path, ours.ty, self.rust.part().first, rules, instead, at.text()],
        );
        self.report(DifferenceKind::OnlyInRust, scene, text);
    }

    pub(super) const fn only_in_shader(&mut self) {
        let scene @ Scene { ours, theirs, rules, at } = &self.heads();
        let (lack, next) = (self.lack("no such field"), self.rust.part().first);
        let instead = match self.pad() {
            Some((pad, _)) => text!("the pad `{}` there {}", [pad.name(), rules]),
            None if self.rust.is_done => text!("no more fields {}", [rules]),
            None => text!("{} {}, and `{}` at byte {}", [lack, rules, ours.path, next]),
        };
        let holder = self.see(&self.rust.within(self.rust.scope)).path;
        let mut text = text!(
            "the shader's `{}` is `{}` at byte {} ({}), but `{}` has {}\nfix: add the field to the struct",
            [theirs.path, theirs.ty, self.shader.part().first, at.text(), holder, instead],
        );
        // A launch needs an argument even for a parameter that nothing reads.
        let is_parameter = self.all.shader.is_kernel && !self.is_pointee && self.shader.head == 1;
        if !is_parameter && matches!(self.shader.part().name, Some(name) if !name.is_empty()) {
            text.push("; if the member is filler, give a `pad` its name");
            if !self.is_pointee {
                let resource = Text::of(if let Some(name) = self.resource { name } else { "" });
                append!(text, " or add `ignore({})`", [self.shader.names(resource)]);
            }
        }
        self.report(DifferenceKind::OnlyInShader, scene, text);
    }

    /// Says that the other side has no bytes at a head, or else only no namesake.
    const fn lack(&self, of_name: &'static str) -> &'static str {
        let is_gap = !self.is_shifted && self.rust.part().first != self.shader.part().first;
        if is_gap { "nothing there" } else { of_name }
    }

    pub(super) const fn too_short(&mut self, layout: &Layout, size: usize, needed: u64) {
        (self.rust.head, self.shader.head) = (0, 0);
        let scene @ Scene { ours, theirs, rules, at } = &self.heads();
        let verb = if layout.has(flag::TAIL) { "has a `min_binding_size` of" } else { "is" };
        let fix = match layout.nesting() {
            Nesting::Fields if layout.rules.no_language() => {
                text!("end the struct with `#[gpu(pad)] _pad: [u8; {}]`", [needed - size as u64])
            }
            Nesting::Fields if !layout.has(flag::TAIL) => {
                let size = needed.next_multiple_of(layout.room.align as u64);
                text!("add `#[gpu(size = {})]` to `{}`", [size, layout])
            }
            Nesting::Fields | Nesting::Elements { .. } | Nesting::Leaf => {
                text!("give Rust the shader's type, with the same element in any array")
            }
        };
        let text = text!(
            "`{}` {} {} bytes {}, but a buffer of the shader's `{}` needs {} ({})\n\
             the API refuses a shorter binding, or the shader reads past its end\nfix: {}",
            [ours.path, verb, size, rules, theirs.path, needed, at.text(), fix],
        );
        self.report(DifferenceKind::Size, scene, text);
    }

    pub(super) const fn not_multiple_of_16(&mut self, size: u64) {
        (self.rust.head, self.shader.head) = (0, 0);
        let (scene, missing) = (&self.heads(), size.next_multiple_of(16) - size);
        let text = text!(
            "the shader's `{}` is {} bytes ({}), but {} needs a multiple of 16\n\
             wgpu refuses such a pipeline on WebGL, however long the buffer is\n\
             fix: end the shader's struct with {} bytes of members whose names start with `_gpu_pad`",
            [scene.theirs.path, size, scene.at.text(), self.rules.name, missing],
        );
        self.report(DifferenceKind::Refused, scene, text);
    }

    pub(super) const fn not_std140(&mut self, member: Option<&'a Member>) {
        let (name, at) = match member {
            Some(member) => (Text::of(member.name.get()), At::of(&member.location)),
            None => (self.see(&self.shader.within(0)).path, self.at),
        };
        let text = text!(
            "the shader's `{}` relies on `@align` or `@size` for its bytes ({}), which {} forbids\n\
             wgpu's GL back end drops both attributes\n\
             fix: fill the gaps with members whose names start with `_gpu_pad`, as `declare` does",
            [name, at.text(), self.rules.name],
        );
        self.all.findings.add_text(DifferenceKind::Refused, at, text);
    }

    pub(super) const fn too_many_steps(&mut self) {
        let text = text!(
            "`{}` and the shader's type ({}) have over {} pairs of parts to compare, which is the limit\n\
             fix: group the members alike on both sides",
            [self.see(&self.rust.within(0)).path, self.at.text(), MAX_STEPS],
        );
        self.all.findings.stop(self.at, text);
    }
}

/// Ends a fix for a member that has moved, in a language where the same lanes align in several ways.
const fn alignment_advice(format: Format, is_host: bool, is_later_in_rust: bool) -> &'static str {
    match (format, is_host, is_later_in_rust) {
        _ if format.only_rules().is_none() => "",
        (Format::Metal, true, false) => {
            "; or write `packed_float3` in the shader for a `float3`, which takes 16 bytes"
        }
        (_, true, _) => "",
        (_, false, true) => {
            "; for an array, a struct of lanes or a packed vector, which align as one lane does, \
             write `#[gpu(array)] [T; N]` and no `Vector`"
        }
        (_, false, false) => {
            "; for a built-in vector write a `Vector`, and for `alignas(N)` add `#[gpu(align = N)]`"
        }
    }
}

const fn pad_the_shorter(ours: u64, theirs: u64) -> Text {
    let side = if theirs > ours { "the Rust struct" } else { "the shader's struct" };
    text!("pad the end of {} by {} bytes", [side, theirs.abs_diff(ours)])
}

/// Whether the field at the head has `words`.
const fn has_words(cursor: &Cursor<'_>) -> bool {
    let mut depth = cursor.head;
    while depth > 0
        && !cursor.parts[depth].node.has(flag::WORDS)
        && matches!(cursor.parts[depth].origin, Origin::Other)
    {
        depth -= 1;
    }
    cursor.parts[depth].node.has(flag::WORDS)
}
