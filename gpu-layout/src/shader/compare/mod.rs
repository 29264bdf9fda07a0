//! The comparison of a Rust type with a shader's.
//!
//! It walks both by offset, one scalar at a time, so nesting may differ. Where both sides repeat,
//! it compares one period and jumps over the rest, so an array's length costs nothing.

mod differences;

use self::differences::first_start;
use super::data::{Declared, Type};
use super::locate::{Leaf, Level, Node, Offset, Repeat};
use super::repeats::{END, skip_periods, skip_repeats, unbounded_rest};
use crate::check::fail;
use crate::check::refusal::require_named_bytes;
use crate::model::text::Arg::Num;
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
