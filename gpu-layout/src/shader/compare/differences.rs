//! Tells what kind of difference a comparison has met, and words it.

use super::{Comparison, member_depth};
use crate::check::clauses::under;
use crate::model::text::Arg::{Num, Str};
use crate::model::text::{Text, Trail};
use crate::model::{Field, Kind, Layout, flag};
use crate::shader::data::{At, Type};
use crate::shader::locate::{Leaf, Level, Node, Offset, step};
use crate::shader::repeats::END;

impl<'a> Comparison<'a> {
    pub(super) const fn root_of(&self, side: &Leaf<'_>) -> Trail {
        match side.root {
            Node::Rust(_) => self.name,
            shader => Trail::new(shader.type_name().as_str()),
        }
    }

    pub(super) const fn path_of(&self, side: &Leaf<'_>) -> Trail {
        side.path(self.root_of(side), side.levels().len())
    }

    /// The place of the shader's member at hand, or else of its struct.
    pub(super) const fn at(&self) -> At<'a> {
        match (self.shader.member(), self.declared.types[self.declared.root]) {
            (Some(member), _) => member.at,
            (None, Type::Struct { at, .. }) => at,
            (None, _) => self.declared.at,
        }
    }

    /// Reports a member of `own` that starts from `from` on and has a namesake elsewhere in `other`.
    pub(super) const fn moved(
        &self,
        own: &Leaf<'a>,
        other: &Leaf<'a>,
        from: Offset,
    ) -> Option<Text> {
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

    pub(super) const fn both_offsets(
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

    pub(super) const fn retyped(&self) -> Option<Text> {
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
    pub(super) const fn reshaped(&self, longer: &Leaf<'a>, shorter: &Leaf<'a>) -> Option<Text> {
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

    pub(super) const fn member_path(&self, side: &Leaf<'_>) -> Trail {
        side.path(self.root_of(side), member_depth(side))
    }

    pub(super) const fn only_in_rust(&self) -> Text {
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

    pub(super) const fn only_in_shader(&self, pad: Option<(&Field, Offset)>) -> Option<Text> {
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

    pub(super) const fn wrong_stride(&self, stride: Offset, at: At<'_>) -> Text {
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

/// The offset that the innermost member would have with every index at zero.
pub(super) const fn first_start(leaf: &Leaf<'_>) -> Offset {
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
