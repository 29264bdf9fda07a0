//! The comparison of a Rust type with a shader's.
//!
//! It walks both by offset, one scalar at a time, so nesting may differ. Where both sides repeat,
//! it compares one period and jumps over the rest, so an array's length costs nothing.

use super::data::{At, Declared, Type};
use super::locate::{Leaf, Level, Node, Offset, Repeat, step};
use super::repeats::{END, skip_periods, skip_repeats, unbounded_rest};
use crate::check::clauses::under;
use crate::check::fail;
use crate::check::refusal::require_named_bytes;
use crate::model::text::Arg::{Num, Str};
use crate::model::text::{Text, Trail};
use crate::model::{Field, Kind, Layout, Scalar, flag};

/// The `shader(..)` and `reference(..)` clauses.
#[track_caller]
pub const fn shader(layout: &Layout, name: &str, declared: &Declared<'_>) {
    require_named_bytes(layout, name);
    let mut comparison = Comparison::new(layout, Trail::new(name), declared);
    while !layout.has(flag::REPORTED)
        && let Some(finding) = comparison.next()
    {
        if let Finding::Difference(text) = finding {
            fail(&text);
        }
    }
}

#[expect(clippy::large_enum_variant, reason = "the compiler's interpreter cannot allocate")]
pub(crate) enum Finding {
    Difference(Text),
    /// Both sides hold an address. Only code that runs can follow the Rust one.
    #[cfg_attr(not(feature = "reflect"), expect(dead_code))]
    Pointees(fn() -> &'static Layout, usize),
}

pub(crate) struct Comparison<'a> {
    layout: &'a Layout,
    name: Trail,
    declared: &'a Declared<'a>,
    rust: Leaf<'a>,
    shader: Leaf<'a>,
    /// Everything before this offset is compared.
    from: Offset,
    strides_done: usize,
    /// The members of the last difference, whose other scalars need no report of their own.
    reported: Option<(Offset, Offset)>,
    /// Where the last array starts whose length was reported.
    reported_array: Option<Offset>,
}

impl<'a> Comparison<'a> {
    pub const fn new(layout: &'a Layout, name: Trail, declared: &'a Declared<'a>) -> Self {
        let rust = Leaf::new(Node::Rust(layout), declared.ignored);
        let shader = Leaf::new(Node::Shader(declared, declared.root), declared.ignored);
        Self {
            layout,
            name,
            declared,
            rust,
            shader,
            from: 0,
            strides_done: 0,
            reported: None,
            reported_array: None,
        }
    }

    pub const fn next(&mut self) -> Option<Finding> {
        while self.from != END {
            if let found @ Some(_) = self.step() {
                return found;
            }
        }
        while self.strides_done < self.declared.strides.len() {
            let (stride, at) = self.declared.strides[self.strides_done];
            self.strides_done += 1;
            if stride != self.layout.stride() as u64 && !self.layout.has(flag::TAIL) {
                return Some(Finding::Difference(self.wrong_stride(stride as Offset, at)));
            }
        }
        None
    }

    /// Compares the next scalar, and moves past it.
    const fn step(&mut self) -> Option<Finding> {
        let from = self.from;
        self.rust.seek(from);
        self.shader.seek(from);
        let (in_rust, in_shader) = (self.rust.offset, self.shader.offset);
        if in_rust == END && in_shader == END {
            self.from = END;
            return None;
        }
        if let Some(array) = unbounded_rest(&self.rust, &self.shader) {
            // One Rust struct against a shader's array of them.
            self.from = END;
            let size = self.layout.stride() as Offset;
            let fits = array.start > 0 || size.is_multiple_of(array.stride);
            return if fits {
                None
            } else {
                Some(Finding::Difference(self.wrong_stride(array.stride, self.at())))
            };
        }
        if unbounded_rest(&self.shader, &self.rust).is_some() {
            self.from = END;
            return None;
        }

        let in_word = self.rust.is_sub_word()
            && matches!(self.shader.scalar, Scalar::U32 | Scalar::I32)
            && in_rust / 4 == in_shader / 4;
        let is_paired = in_rust == in_shader || in_word;
        let first = if is_paired || in_shader < in_rust { &self.shader } else { &self.rust };
        let end = first.offset + first.scalar.host_size() as Offset;
        self.from = end;

        let mut problem = if in_rust <= in_shader || is_paired {
            self.moved(&self.rust, &self.shader, from)
        } else {
            None
        };
        if problem.is_none() && (in_shader <= in_rust || is_paired) {
            problem = self.moved(&self.shader, &self.rust, from);
        }
        if problem.is_none() {
            problem = if in_word {
                None
            } else if is_paired {
                self.retyped()
            } else if in_rust < in_shader {
                self.from = skip_repeats(&self.rust, end, in_shader);
                Some(self.only_in_rust())
            } else {
                let pad = pad_at(self.layout, 0, in_shader);
                let limit = if let Some((_, pad_end)) = pad { pad_end } else { in_rust };
                self.from =
                    skip_repeats(&self.shader, end, if limit < in_rust { limit } else { in_rust });
                self.only_in_shader(pad)
            };
        }

        let period_end = skip_periods(&self.rust, &self.shader, end);
        self.from = if period_end > self.from { period_end } else { self.from };

        let Some(text) = problem else { return self.pointees(is_paired) };
        let overrun = match self.overrun(&self.rust, &self.shader) {
            None => self.overrun(&self.shader, &self.rust),
            found => found,
        };
        if let Some((start, text)) = overrun {
            return match self.reported_array.replace(start) {
                Some(last) if last == start => None,
                _ => Some(Finding::Difference(text)),
            };
        }
        // An array that is wrong once is wrong throughout, so its indices do not make a report new.
        let members = (
            if in_rust <= in_shader { first_start(&self.rust) } else { END },
            if in_shader <= in_rust { first_start(&self.shader) } else { END },
        );
        match self.reported.replace(members) {
            Some(last)
                if last.0 == members.0 && members.0 != END
                    || last.1 == members.1 && members.1 != END =>
            {
                None
            }
            _ => Some(Finding::Difference(text)),
        }
    }

    /// Explains a difference by an array that goes on in `longer` after its end in `shorter`.
    /// Also returns where the array starts.
    const fn overrun(&self, longer: &Leaf<'a>, shorter: &Leaf<'a>) -> Option<(Offset, Text)> {
        let mut depth = 0;
        while depth < longer.levels().len() && longer.offset <= shorter.offset {
            if let Level::Repeat(array @ Repeat { is_array: true, len: Some(len), index: 1.., .. }) =
                longer.levels()[depth]
                && let twin = shorter.at(array.start)
                && let Some((twin_depth, twin_len)) = array_like(&twin, &array)
                && twin_len <= array.index
            {
                let sides = ((longer, depth, len), (&twin, twin_depth, twin_len));
                let (rust, shader) = match longer.root {
                    Node::Rust(_) => sides,
                    Node::Shader(..) => (sides.1, sides.0),
                };
                let at = match shader.0.levels().split_at(shader.1).0 {
                    [.., Level::Member(parent, _, index)] => parent.member(*index).at,
                    _ => self.at(),
                };
                let text = Text::of(
                    "`{}` has length {}, but the shader's `{}` has length {} ({})\n\
                     fix: give both arrays the same length",
                    &[
                        rust.0.path(self.root_of(rust.0), rust.1).arg(),
                        Num(rust.2 as usize),
                        shader.0.path(self.root_of(shader.0), shader.1).arg(),
                        Num(shader.2 as usize),
                        at.text().arg(),
                    ],
                );
                return Some((array.start, text));
            }
            depth += 1;
        }
        None
    }

    const fn pointees(&self, is_paired: bool) -> Option<Finding> {
        match (self.rust.owner, self.shader.owner) {
            (
                Node::Rust(&Layout { kind: Kind::Pointer(pointee), .. }),
                Node::Shader(shader, index),
            ) if is_paired => match shader.types[index] {
                Type::Pointer(Some(target)) => Some(Finding::Pointees(pointee, target)),
                _ => None,
            },
            _ => None,
        }
    }

    const fn root_of(&self, side: &Leaf<'_>) -> Trail {
        match side.root {
            Node::Rust(_) => self.name,
            shader => Trail::new(shader.type_name().as_str()),
        }
    }

    const fn path_of(&self, side: &Leaf<'_>) -> Trail {
        side.path(self.root_of(side), side.levels().len())
    }

    /// The place of the shader's member at hand, or else of its struct.
    const fn at(&self) -> At<'a> {
        match (self.shader.member(), self.declared.types[self.declared.root]) {
            (Some(member), _) => member.at,
            (None, Type::Struct { at, .. }) => at,
            (None, _) => self.declared.at,
        }
    }

    /// Reports a member of `own` that starts from `from` on and has a namesake elsewhere in `other`.
    const fn moved(&self, own: &Leaf<'a>, other: &Leaf<'a>, from: Offset) -> Option<Text> {
        let mut depth = 0;
        while depth < own.levels().len() {
            depth += 1;
            let Level::Member(parent, start, index) = own.levels()[depth - 1] else { continue };
            let (part, offset) = (parent.member(index), start + parent.member(index).offset);
            if offset < from || other.passes(part.name, Some(offset)) {
                continue;
            }
            // The structs around the other side's scalar are searched from the inside out.
            let mut scope = other.levels().len();
            loop {
                let (holder, start) = match other.levels().split_at(scope).0 {
                    [.., Level::Member(holder, start, _)] => (*holder, *start),
                    [] if other.offset == END => (other.root, 0),
                    [] => break,
                    _ => {
                        (Node::Rust(crate::describe::Of::<(), crate::rules::sets::Host>::LAYOUT), 0)
                    }
                };
                if let Some(found) = holder.find(part.name) {
                    let namesake = holder.member(found);
                    let elsewhere = start + namesake.offset;
                    // The name may be in use twice, at different depths.
                    if elsewhere == offset || own.at(elsewhere).passes(part.name, Some(elsewhere)) {
                        break;
                    }
                    let here = own.path(self.root_of(own), depth);
                    let there = step(
                        other.path(self.root_of(other), scope.saturating_sub(1)),
                        holder,
                        found,
                    );
                    return Some(match own.root {
                        Node::Rust(_) => {
                            self.both_offsets((&here, offset), (&there, elsewhere), namesake.at)
                        }
                        Node::Shader(..) => {
                            self.both_offsets((&there, elsewhere), (&here, offset), part.at)
                        }
                    });
                }
                let Some(outer) = scope.checked_sub(1) else { break };
                scope = outer;
            }
        }
        None
    }

    const fn both_offsets(
        &self,
        rust: (&Trail, Offset),
        shader: (&Trail, Offset),
        at: At<'_>,
    ) -> Text {
        let mut text = Text::of(
            "`{}` is at byte {} {}, but the shader's `{}` is at byte {} ({})\n",
            &[
                rust.0.arg(),
                Num(rust.1 as usize),
                under(self.layout.rules).arg(),
                shader.0.arg(),
                Num(shader.1 as usize),
                at.text().arg(),
            ],
        );
        if !self.layout.rules.host {
            text.push(
                "a name that both sides have must be at one offset\n\
                 fix: give both sides the same members in the same order",
            );
            return text;
        }
        let rules = match at.0.as_bytes() {
            [.., b'.', b'w', b'g' | b'e', b's', b'l'] => "WgslStorage",
            _ => "RuleSet",
        };
        let may_reorder =
            matches!(self.layout.kind, Kind::Struct) && !self.layout.has(flag::REPR_C);
        text.fill(
            "outside `under(..)`, the clause compares Rust's own memory{}\n\
             fix: if `write` or `to_vec` packs the struct, put this clause in `under({}, ..)`; \
             otherwise {}give both sides the same members in the same order, with a `#[gpu(pad)]` in each gap",
            &[
                Str(if may_reorder { ", where fields may be reordered" } else { "" }),
                Str(rules),
                Str(if may_reorder { "add `#[repr(C)]`, and " } else { "" }),
            ],
        );
        text
    }

    const fn retyped(&self) -> Option<Text> {
        let transposed = match (self.rust.owner, self.shader.owner) {
            (
                Node::Rust(&Layout { kind: Kind::Matrix { columns, rows, row_major, .. }, .. }),
                Node::Shader(shader, index),
            ) => {
                matches!(shader.types[index], Type::Matrix { columns: c, rows: r, row_major: Some(order), .. }
                    if order != row_major && c as usize == columns && r as usize == rows)
            }
            _ => false,
        };
        if !transposed && self.rust.scalar.is(self.shader.scalar) {
            return None;
        }
        let advice = if transposed {
            "one side stores it by rows and the other by columns\n\
             fix: add or remove `#[gpu(row_major)]`, under the shader's rule set"
        } else {
            "each scalar must have one type on both sides\n\
             fix: change one of them; for packed bits, add `#[gpu(words)]` to the field"
        };
        Some(Text::of(
            "`{}` is `{}` {}, but the shader's `{}` is `{}` ({}); both cover byte {}\n{}",
            &[
                self.path_of(&self.rust).arg(),
                self.rust.owner.type_name().arg(),
                under(self.layout.rules).arg(),
                self.path_of(&self.shader).arg(),
                self.shader.owner.type_name().arg(),
                self.at().text().arg(),
                Num(self.rust.offset as usize),
                Str(advice),
            ],
        ))
    }

    /// Reports a member that both sides start alike and that only one continues here.
    const fn reshaped(&self, longer: &Leaf<'a>, shorter: &Leaf<'a>) -> Option<Text> {
        let Some(own) = longer.member() else { return None };
        let other = shorter.at(own.offset);
        let Some(twin) = other.member() else { return None };
        if twin.offset != own.offset || longer.offset == own.offset {
            return None;
        }
        let is_rust = matches!(longer.root, Node::Rust(_));
        let ((rust, in_rust), (shader, in_shader)) =
            if is_rust { ((longer, own), (&other, twin)) } else { ((&other, twin), (longer, own)) };
        Some(Text::of(
            "`{}` is `{}`{} {}, but the shader's `{}` is `{}`{} ({})\n\
             both start at byte {}, and only {} has data at byte {}\n\
             fix: give both the same type, and check under the shader's rule set",
            &[
                self.member_path(rust).arg(),
                in_rust.node.type_name().arg(),
                stride_of(rust).arg(),
                under(self.layout.rules).arg(),
                self.member_path(shader).arg(),
                in_shader.node.type_name().arg(),
                stride_of(shader).arg(),
                in_shader.at.text().arg(),
                Num(own.offset as usize),
                Str(if is_rust { "Rust" } else { "the shader" }),
                Num(longer.offset as usize),
            ],
        ))
    }

    const fn member_path(&self, side: &Leaf<'_>) -> Trail {
        side.path(self.root_of(side), member_depth(side))
    }

    const fn only_in_rust(&self) -> Text {
        if let Some(text) = self.reshaped(&self.rust, &self.shader) {
            return text;
        }
        let mut text = Text::of(
            "`{}` is `{}` at byte {} {}, but the shader ",
            &[
                self.path_of(&self.rust).arg(),
                self.rust.owner.type_name().arg(),
                Num(self.rust.offset as usize),
                under(self.layout.rules).arg(),
            ],
        );
        match self.shader.offset {
            END => text.fill("has no more members in `{}`", &[self.root_of(&self.shader).arg()]),
            next => text.fill(
                "has nothing there, and `{}` at byte {}",
                &[self.path_of(&self.shader).arg(), Num(next as usize)],
            ),
        }
        text.fill(
            " ({})\nfix: add the member to the shader, or mark the field `#[gpu(pad)]` or `#[gpu(skip)]`",
            &[self.at().text().arg()],
        );
        text
    }

    const fn only_in_shader(&self, pad: Option<(&Field, Offset)>) -> Option<Text> {
        if let Some((pad, _)) = pad
            && self.shader.passes(pad.name(), None)
        {
            return None;
        }
        if let found @ Some(_) = self.reshaped(&self.shader, &self.rust) {
            return found;
        }
        let name = if let Some(member) = self.shader.member() { member.name } else { "" };
        let mut text = Text::of(
            "the shader's `{}` is `{}` at byte {} ({}), but `{}` ",
            &[
                self.path_of(&self.shader).arg(),
                self.shader.owner.type_name().arg(),
                Num(self.shader.offset as usize),
                self.at().text().arg(),
                self.name.arg(),
            ],
        );
        let rules = under(self.layout.rules);
        match (pad, self.rust.offset) {
            (Some((pad, _)), _) => {
                text.fill("has the pad `{}` there {}", &[Str(pad.name()), rules.arg()])
            }
            (None, END) => text.fill("has no more fields {}", &[rules.arg()]),
            (None, next) => text.fill(
                "has nothing there {}, and `{}` at byte {}",
                &[rules.arg(), self.path_of(&self.rust).arg(), Num(next as usize)],
            ),
        }
        text.push("\nfix: add the field to the struct");
        if !name.is_empty() {
            text.fill(
                "; if the member is filler, give a `pad` its name or add `ignore({})`",
                &[Str(name)],
            );
        }
        Some(text)
    }

    const fn wrong_stride(&self, stride: Offset, at: At<'_>) -> Text {
        let (ours, rules) = (self.layout.stride(), under(self.layout.rules));
        let mut text = Text::of(
            "the elements of an array of `{}` are {} bytes apart {}, but {} in the shader's ({})\n\
             one value would be read correctly, and every later one would not\nfix: ",
            &[self.name.arg(), Num(ours), rules.arg(), Num(stride as usize), at.text().arg()],
        );
        let side = if stride > ours as Offset { "the Rust struct" } else { "the shader's struct" };
        text.fill(
            "pad the end of {} by {} bytes",
            &[Str(side), Num(stride.abs_diff(ours as Offset) as usize)],
        );
        text
    }
}

/// The depth and the length of the array around `leaf` that has the start and stride of `other`.
const fn array_like(leaf: &Leaf<'_>, other: &Repeat) -> Option<(usize, Offset)> {
    let mut depth = 0;
    while depth < leaf.levels().len() {
        if let Level::Repeat(Repeat { is_array: true, len: Some(len), start, stride, .. }) =
            leaf.levels()[depth]
            && start == other.start
            && stride == other.stride
        {
            return Some((depth, len));
        }
        depth += 1;
    }
    None
}

/// How many levels lead to the innermost member.
const fn member_depth(leaf: &Leaf<'_>) -> usize {
    let mut levels = leaf.levels();
    while let [outer @ .., Level::Repeat(_)] = levels {
        levels = outer;
    }
    levels.len()
}

/// The offset that the innermost member would have with every index at zero.
const fn first_start(leaf: &Leaf<'_>) -> Offset {
    let (mut levels, mut offset) = (leaf.levels(), leaf.offset);
    while let [level, inner @ ..] = levels {
        if let Level::Repeat(repeat) = level {
            offset -= repeat.index * repeat.stride;
        }
        levels = inner;
    }
    offset
}

/// " with stride N", if the innermost member is an array or a matrix.
const fn stride_of(leaf: &Leaf<'_>) -> Text {
    match leaf.levels().split_at(member_depth(leaf)).1 {
        [Level::Repeat(repeat), ..] if repeat.stride > 0 => {
            Text::of(" with stride {}", &[Num(repeat.stride as usize)])
        }
        _ => Text::new(),
    }
}

/// The `pad` field that covers `offset` in a type at `start`, and where that pad ends.
const fn pad_at(
    layout: &Layout,
    start: Offset,
    offset: Offset,
) -> Option<(&'static Field, Offset)> {
    if let Kind::Array { element, len, stride } = layout.kind {
        let index = (offset - start) / stride as Offset;
        let is_inside = !matches!(len, Some(len) if index >= len as Offset);
        return if is_inside {
            pad_at(element, start + index * stride as Offset, offset)
        } else {
            None
        };
    }
    let mut fields = layout.fields();
    while let [earlier @ .., field] = fields {
        let at = start + field.offset as Offset;
        if at <= offset && field.is_pad() && offset < at + field.size as Offset {
            return Some((field, at + field.size as Offset));
        } else if at <= offset && field.is_data() {
            return pad_at(field.layout, at, offset);
        }
        fields = earlier;
    }
    None
}
