//! Reports each kind of difference, with both sides, the place and a fix.

use super::groups::size;
use super::values::same_order;
use super::{MAX_STEPS, Walk};
use crate::check::clauses::under;
use crate::check::refusal::trail;
use crate::layout::text::{Text, Trail, append, text};
use crate::layout::{Kind, Layout, Scalar, flag};
use crate::shader::cursor::Cursor;
use crate::shader::difference::{At, DifferenceKind, Sighting};
use crate::shader::tree::{Class, Node, Origin, Row, Shape};
use gpu_layout_model::shader::{self, Format, Member};

impl<'a> Walk<'a, '_, '_> {
    /// The place of the shader's head.
    pub(super) const fn at(&self) -> At<'a> {
        self.at_cursor(&self.shader)
    }

    const fn at_cursor(&self, cursor: &Cursor<'a>) -> At<'a> {
        if let Some(location) = cursor.location() { At::of(location) } else { self.at }
    }

    /// What a cursor on either side is at.
    const fn see(&self, cursor: &Cursor<'a>) -> Sighting {
        let root = match (cursor.parts[0].node, self.resource) {
            (Node::Rust(layout), _) => trail(layout, self.name),
            (Node::Shader(shader::Type::Struct { name, .. }, _), _) if !name.get().is_empty() => {
                Trail::new(name.get())
            }
            (_, Some(name)) => Trail::new(name),
            (node, None) => Trail::new(cursor.tree.type_name(node).as_str()),
        };
        let ty = cursor.tree.type_name(cursor.parts[cursor.declared()].node);
        Sighting { path: cursor.path(root).text, ty, offset: Some(cursor.part().first) }
    }

    /// Reports a difference between the heads.
    const fn report(&mut self, kind: DifferenceKind, message: Text) {
        let rust =
            if let DifferenceKind::OnlyInShader = kind { None } else { Some(self.see(&self.rust)) };
        let shader =
            if let DifferenceKind::OnlyInRust = kind { None } else { Some(self.see(&self.shader)) };
        let at = self.at();
        self.all.findings.add(kind, (rust, shader), at, message);
    }

    /// Starts a message with both heads' types, each followed by a remark.
    const fn both_types(&self, remarks: (&Text, &Text)) -> Text {
        let (ours, theirs) = (self.see(&self.rust), self.see(&self.shader));
        text!(
            "`{}` is `{}`{} {}, but the shader's `{}` is `{}`{} ({})",
            [
                ours.path,
                ours.ty,
                remarks.0,
                under(self.rules),
                theirs.path,
                theirs.ty,
                remarks.1,
                self.at().text()
            ],
        )
    }

    pub(super) const fn retyped(&mut self) {
        let (ours, theirs) = (*self.rust.part(), *self.shader.part());
        let mut text = self.both_types((&Text::new(), &Text::new()));
        let scalars = (self.rust.first_scalar(), self.shader.first_scalar());
        if ours.first == theirs.first && !scalars.0.is(scalars.1) {
            append!(text, "; both cover byte {}", [ours.first]);
        }
        text.push(match (ours.shape, theirs.shape) {
            _ if !same_order(ours.node, theirs.node) => {
                "\none side stores it by rows and the other by columns\n\
                 fix: add or remove `#[gpu(row_major)]`, under the shader's rule set"
            }
            _ if !scalars.0.is(scalars.1) && has_words(&self.rust) => {
                "\n`words` sends the bits as 32-bit integers\n\
                 fix: declare the shader's member with `u32`, or give the field the shader's type and remove `words`"
            }
            _ if !scalars.0.is(scalars.1) && scalars.1.is(Scalar::U32) => {
                "\neach scalar must have one type on both sides\n\
                 fix: change one of them; for packed bits, add `#[gpu(words)]` to the field"
            }
            _ if !scalars.0.is(scalars.1) => {
                "\neach scalar must have one type on both sides\nfix: change one of them"
            }
            (Shape::Row(Row { class: Class::Matrix, .. }), Shape::Row(Row { class: Class::Matrix, .. })) => {
                "\na matrix must have one shape on both sides, and `Matrix<T, COLUMNS, ROWS>` is `matCxR`\n\
                 fix: change one of them"
            }
            _ => {
                "\nonly whole fields may stand for a vector, matrix or array, and not under its name\n\
                 fix: give both the same type"
            }
        });
        self.report(DifferenceKind::Type, text);
        self.is_shifted |= size(&ours) != size(&theirs);
    }

    pub(super) const fn restrided(&mut self, ours: &Row<'a>, theirs: &Row<'a>) {
        let mut text = self.both_types((
            &text!(" with stride {}", [ours.stride]),
            &text!(" with stride {}", [theirs.stride]),
        ));
        text.push(
            "\nthe first element would be read correctly, and every later one would not\nfix: ",
        );
        if let (Shape::Struct, Shape::Struct) =
            (self.rust.tree.shape(ours.element), self.rust.tree.shape(theirs.element))
        {
            append!(text, "{}, or ", [pad_the_shorter(ours.stride, theirs.stride)]);
        }
        text.push("check under the shader's rule set");
        self.report(DifferenceKind::Stride, text);
        self.is_shifted = true;
    }

    pub(super) const fn wrong_stride(&mut self, layout: &Layout, stride: u64, at: At<'a>) {
        let (rust, shader) = (self.see(&self.rust.within(0)), self.see(&self.shader.within(0)));
        let message = text!(
            "the elements of an array of `{}` are {} bytes apart {}, but {} in the shader's ({})\n\
             one value would be read correctly, and every later one would not\nfix: {}",
            [
                trail(layout, self.name),
                layout.stride(),
                under(self.rules),
                stride,
                at.text(),
                pad_the_shorter(layout.stride() as u64, stride)
            ],
        );
        let kind = DifferenceKind::Stride;
        self.all.findings.add(kind, (Some(rust), Some(shader)), at, message);
    }

    pub(super) const fn resized(&mut self, ours: Option<u64>, theirs: u64) {
        let len = match ours {
            Some(len) => text!("length {}", [len]),
            None => text!("no fixed length"),
        };
        let text = text!(
            "`{}` has {}, but the shader's `{}` has length {} ({})\nfix: give both arrays the same length",
            [self.see(&self.rust).path, len, self.see(&self.shader).path, theirs, self.at().text()],
        );
        self.report(DifferenceKind::Length, text);
        self.is_shifted = true;
    }

    pub(super) const fn arrays_start_apart(&mut self) {
        let mut text = self.both_types((
            &text!(" from byte {}", [self.rust.part().start as usize]),
            &text!(" from byte {}", [self.shader.part().start as usize]),
        ));
        text.push(
            "\ntwo arrays must start at the same byte\nfix: give both elements the same padding",
        );
        self.report(DifferenceKind::Offset, text);
        self.is_shifted = true;
    }

    /// Reports two namesakes at different bytes.
    pub(super) const fn moved(&mut self, ours: &Cursor<'a>, theirs: &Cursor<'a>) {
        let (rust, shader, at) = (self.see(ours), self.see(theirs), self.at_cursor(theirs));
        let (ours, theirs) = (ours.part(), theirs.part());
        let starts_apart = ours.first != theirs.first;
        let mut text = text!(
            "`{}` {} byte {} {}, but the shader's `{}` {} byte {} ({})\n",
            [
                rust.path,
                if starts_apart { "is at" } else { "ends at" },
                if starts_apart { ours.first } else { ours.end } as usize,
                under(self.rules),
                shader.path,
                if starts_apart { "is at" } else { "ends at" },
                if starts_apart { theirs.first } else { theirs.end } as usize,
                at.text()
            ],
        );
        if !self.rules.host || !starts_apart {
            text.push(
                "a name that both sides have must be at the same bytes\n\
                 fix: give both sides the same members in the same order",
            );
        } else {
            let rules =
                if let Format::Wgsl = self.all.shader.format { "WgslStorage" } else { "RuleSet" };
            let may_reorder = matches!(self.rust.parts[0].node, Node::Rust(root)
                if matches!(root.kind, Kind::Struct) && !root.has(flag::REPR_C));
            append!(
                text,
                "outside `under(..)`, the clause compares Rust's own memory{}\n\
                 fix: if `write` or `to_vec` packs the struct, put this clause in `under({}, ..)`; \
                 otherwise {}give both sides the same members in the same order, with a `#[gpu(pad)]` in each gap",
                [
                    if may_reorder { ", where fields may be reordered" } else { "" },
                    rules,
                    if may_reorder { "add `#[repr(C)]`, and " } else { "" }
                ],
            );
        }
        let kind = DifferenceKind::Offset;
        self.all.findings.add(kind, (Some(rust), Some(shader)), at, text);
    }

    pub(super) const fn renamed(&mut self) {
        let (ours, theirs) = (self.see(&self.rust), self.see(&self.shader));
        let text = text!(
            "`{}` is at byte {} {}, but the shader has `{}` there ({})\n\
             a field that covers one member must have its name\n\
             fix: if both mean the same, add `#[gpu(rename = \"{}\")]` to the field, or `any_names` to the clause",
            [
                ours.path,
                self.rust.part().first as usize,
                under(self.rules),
                theirs.path,
                self.at().text(),
                self.shader.part().origin.name()
            ],
        );
        self.report(DifferenceKind::Name, text);
    }

    pub(super) const fn stripped(&mut self) {
        let text = text!(
            "`{}` has a name, but the shader's members have none ({})\n\
             without names, two swapped fields of one type would pass\n\
             fix: check a module that keeps its names, or add `any_names` to the clause",
            [self.see(&self.rust).path, self.at().text()],
        );
        self.report(DifferenceKind::Name, text);
    }

    pub(super) const fn only_in_rust(&mut self) {
        let (ours, theirs) = (self.see(&self.rust), self.see(&self.shader));
        let mut text = text!(
            "`{}` is `{}` at byte {} {}, but the shader ",
            [ours.path, ours.ty, self.rust.part().first as usize, under(self.rules)],
        );
        if self.shader.is_done {
            append!(text, "has no more members in `{}`", [theirs.path]);
        } else {
            let next = self.shader.part().first as usize;
            append!(
                text,
                "has {}, and `{}` at byte {}",
                [self.lack("no such member"), theirs.path, next],
            );
        }
        append!(
            text,
            " ({})\nfix: add the member to the shader, or mark the field `#[gpu(pad)]` or `#[gpu(skip)]`",
            [self.at().text()],
        );
        self.report(DifferenceKind::OnlyInRust, text);
    }

    pub(super) const fn only_in_shader(&mut self) {
        let (ours, theirs, rules) =
            (self.see(&self.rust), self.see(&self.shader), under(self.rules));
        let mut text = text!(
            "the shader's `{}` is `{}` at byte {} ({}), but `{}` ",
            [
                theirs.path,
                theirs.ty,
                self.shader.part().first as usize,
                self.at().text(),
                self.see(&self.rust.within(self.rust.scope)).path
            ],
        );
        match self.pad() {
            Some((pad, _)) => {
                append!(text, "has the pad `{}` there {}", [pad.name(), rules])
            }
            None if self.rust.is_done => append!(text, "has no more fields {}", [rules]),
            None => append!(
                text,
                "has {} {}, and `{}` at byte {}",
                [self.lack("no such field"), rules, ours.path, self.rust.part().first as usize],
            ),
        }
        text.push("\nfix: add the field to the struct");
        if matches!(self.shader.part().name, Some(name) if !name.is_empty()) {
            text.push("; if the member is filler, give a `pad` its name");
            if !self.is_pointee {
                let resource =
                    text!("{}", [if let Some(name) = self.resource { name } else { "" }]);
                append!(text, " or add `ignore({})`", [self.shader.names(resource)]);
            }
        }
        self.report(DifferenceKind::OnlyInShader, text);
    }

    /// Says that the other side has no bytes at a head, or else only no namesake.
    const fn lack(&self, of_name: &'static str) -> &'static str {
        let is_gap = !self.is_shifted && self.rust.part().first != self.shader.part().first;
        if is_gap { "nothing there" } else { of_name }
    }

    pub(super) const fn too_short(&mut self, layout: &Layout, size: usize, needed: u64) {
        (self.rust.head, self.shader.head) = (0, 0);
        let mut text = text!(
            "`{}` {} {} bytes {}, but a buffer of the shader's `{}` needs {} ({})\n\
             the API refuses a shorter binding, or the shader reads past its end\nfix: ",
            [
                self.see(&self.rust).path,
                if layout.has(flag::TAIL) { "has a `min_binding_size` of" } else { "is" },
                size,
                under(self.rules),
                self.see(&self.shader).path,
                needed,
                self.at().text()
            ],
        );
        match layout.kind {
            Kind::Struct if layout.rules.no_language() => append!(
                text,
                "end the struct with `#[gpu(pad)] _pad: [u8; {}]`",
                [needed as usize - size],
            ),
            Kind::Struct if !layout.has(flag::TAIL) => append!(
                text,
                "add `#[gpu(size = {})]` to `{}`",
                [(needed as usize).next_multiple_of(layout.room.align), layout],
            ),
            _ => text.push("give Rust the shader's type, with the same element in any array"),
        }
        self.report(DifferenceKind::Size, text);
    }

    pub(super) const fn not_multiple_of_16(&mut self, size: u64) {
        (self.rust.head, self.shader.head) = (0, 0);
        let text = text!(
            "the shader's `{}` is {} bytes ({}), but {} needs a multiple of 16\n\
             wgpu refuses such a pipeline on WebGL, however long the buffer is\n\
             fix: end the shader's struct with {} bytes of members whose names start with `_gpu_pad`",
            [
                self.see(&self.shader).path,
                size,
                self.at().text(),
                self.rules.name,
                (size.next_multiple_of(16) - size) as usize
            ],
        );
        self.report(DifferenceKind::Refused, text);
    }

    pub(super) const fn not_std140(&mut self, member: Option<&'a Member>) {
        let (name, at) = match member {
            Some(member) => (text!("{}", [member.name.get()]), At::of(&member.location)),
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
        self.all.findings.is_trial = false;
        self.all.findings.add_text(DifferenceKind::Limit, self.at, text);
        self.all.findings.is_full = true;
    }
}

const fn pad_the_shorter(ours: u64, theirs: u64) -> Text {
    let side = if theirs > ours { "the Rust struct" } else { "the shader's struct" };
    text!("pad the end of {} by {} bytes", [side, theirs.abs_diff(ours) as usize])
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
