//! The outermost types: a value against an array of it, and the length of a buffer.

use super::state::{Addresses, Buffer, Comparison, Walk};
use crate::check::refusal::refusal_of_bytes;
use crate::layout::pointee::MAX_POINTEES;
use crate::layout::{Layout, flag};
use crate::place::sets::{HasRules, Std140};
use crate::shader::cursor::Cursor;
use crate::shader::difference::{At, DifferenceKind};
use crate::shader::marks::{Mark, Root};
use crate::shader::parts::{Class, Node, OPEN, Origin, Part, Row, Shape};
use crate::shader::tree::Tree;
use crate::shader::{fingerprint, natural};
use gpu_layout_model::names::{Keys, same_name};
use gpu_layout_model::shader::{Format, Location};

impl<'a> Buffer<'a> {
    /// An array of the shader's type whose stride is not that of the Rust type.
    const fn other_stride(&self) -> Option<&'a (u64, Location)> {
        let mut strides = self.strides;
        while let [first, later @ ..] = strides {
            if first.0 != self.layout.stride() as u64 && !self.layout.has(flag::TAIL) {
                return Some(first);
            }
            strides = later;
        }
        None
    }
}

impl<'a, 'm> Comparison<'a, 'm> {
    pub const fn buffer(&mut self, buffer: &Buffer<'a>) {
        let (layout, shader, failures) = (buffer.layout, self.shader, self.findings.failures);
        if layout.has(flag::REPORTED) {
            return;
        }
        let (stride, needed) = (buffer.other_stride(), self.shader.types.get()[buffer.ty].size());
        let is_short = matches!(buffer.least_size, Some(size) if (size as u64) < needed);
        if let Some(text) = refusal_of_bytes(layout, buffer.name) {
            return self.findings.add_text(DifferenceKind::Refused, buffer.at, text);
        }
        if matches!(
            (stride, is_short, layout.rules.mirrors_std140, buffer.marks.0),
            (None, false, false, None)
        ) && !self.shader.is_kernel
            && matches!(buffer.fingerprint, Some(theirs) if fingerprint::is_of(theirs, layout))
        {
            return;
        }

        let mut addresses = Addresses { list: [None; MAX_POINTEES], len: 0 };
        let mark = buffer.marks.of_root(buffer.seed, Root::Rust);
        let mut walk = self.walk((buffer, buffer), mark, &mut addresses);
        let is_element = walk.roots();
        match (stride, buffer.least_size) {
            _ if walk.all.findings.failures != failures => {}
            _ if shader.is_kernel => walk.parameters(layout),
            (Some((size, _)), _) if shader.format.only_rules().is_some() || shader.needs_rules => {
                walk.wrong_size(layout, *size);
            }
            (Some((stride, location)), _) => walk.wrong_stride(layout, *stride, At::of(location)),
            // The type of an element says nothing of how many are bound, unless a table binds one.
            (_, Some(size)) if is_short && (!is_element || buffer.resource.is_some()) => {
                walk.too_short(layout, size, needed);
            }
            _ if layout.rules.mirrors_std140 => walk.require_std140(buffer.ty),
            _ => {}
        }
        walk.constants();
        self.follow(buffer, &mut addresses, (0, MAX_POINTEES));
    }

    /// Starts to compare the types of `buffer`, which are those of `holder` or lie behind them.
    pub(super) const fn walk<'w>(
        &'w mut self,
        (holder, buffer): (&'w Buffer<'a>, &Buffer<'a>),
        mark: Mark,
        addresses: &'w mut Addresses<'a>,
    ) -> Walk<'a, 'm, 'w> {
        let Buffer { layout, name, at, resource, marks, .. } = *buffer;
        let tree = Tree::of(self.shader, marks);
        let theirs = marks.of_root(buffer.seed, Root::Shader(buffer.ty));
        Walk {
            rust: Cursor::new(tree, root(&tree, Node::Rust(layout), mark)),
            shader: Cursor::new(tree, root(&tree, tree.node(buffer.ty), theirs)),
            rules: layout.rules,
            salt: Keys::of(layout.rules.name).exact,
            all: self,
            addresses,
            holder,
            name,
            resource,
            at,
            is_pointee: false,
            pointer: "",
            is_shifted: false,
            is_exact: true,
            borrowed: 0,
            word_end: 0,
            unlike: ("", ""),
        }
    }
}

/// An outermost type is a part even if it holds no data.
const fn root<'a>(tree: &Tree<'a>, node: Node<'a>, mark: Mark) -> Part<'a> {
    match tree.part(node, 0, mark) {
        Some(part) => part,
        None => {
            let (shape, origin) = (Shape::Struct, Origin::Other);
            Part { node, shape, origin, index: 0, name: None, start: 0, first: 0, end: 0, mark }
        }
    }
}

impl<'a> Walk<'a, '_, '_> {
    /// Compares the outermost types. Returns whether Rust's stands for an element of the shader's.
    ///
    /// A slice behind an address also stands for the element that the shader's address points to.
    pub(super) const fn roots(&mut self) -> bool {
        let ours = *self.rust.part();
        let (Node::Rust(layout), failures) = (ours.node, self.all.findings.failures) else {
            return false;
        };
        if self.is_pointee
            && matches!(ours.shape, Shape::Row(Row { len: None, .. }))
            && self.shader.part().end != OPEN
        {
            self.rust.open();
        } else if !layout.has(flag::TAIL)
            && !matches!(ours.shape, Shape::Row(Row { class: Class::Array, .. }))
            && let Some(array) = self.open_array(layout.stride() as u64)
        {
            if ours.end == layout.stride() as u64 && self.stands_for(&array, &ours) {
                self.unique_names();
            } else {
                let at = self.place_of(&self.shader);
                self.shader.open();
                self.pair();
                if self.all.findings.failures == failures {
                    self.require_stride(layout, array.stride, at);
                }
            }
            return true;
        }
        self.pair();
        false
    }

    /// Goes to the array without a length that the shader's type consists of, if it does and the
    /// Rust type, whose `stride` this is, does not wrap that whole array.
    const fn open_array(&mut self, stride: u64) -> Option<Row<'a>> {
        if self.shader.part().end != OPEN {
            return None;
        }
        let mut theirs = self.shader;
        while theirs.tree.wrapped(theirs.part()).is_some() {
            theirs.open();
        }
        let Part { shape: Shape::Row(array @ Row { len: None, .. }), start: 0, name, .. } =
            *theirs.part()
        else {
            return None;
        };
        let mut ours = *self.rust.part();
        while let Some(inner) = self.rust.tree.wrapped(&ours) {
            ours = inner;
        }
        if let Shape::Row(row) = ours.shape {
            let own = ours.origin.name();
            let is_in_element = theirs.search(theirs.head, own, 0).0 > 0;
            if matches!(name, Some(name) if same_name(own, name))
                || row.is_array() && stride != array.stride && !is_in_element
            {
                return None;
            }
        }
        self.shader = theirs;
        Some(array)
    }

    pub(super) const fn require_stride(&mut self, layout: &Layout, stride: u64, at: At<'a>) {
        if stride != layout.stride() as u64 && !layout.has(flag::TAIL) {
            self.wrong_stride(layout, stride, at);
        }
    }

    /// WebGL lays the shader's type out anew, with no attributes.
    const fn require_std140(&mut self, ty: usize) {
        let types = self.all.shader.types.get();
        if let Format::Reference = self.all.shader.format {
            return;
        }
        if let Err(member) = natural::room(types, ty, Std140::RULES, &mut self.all.memo) {
            self.not_std140(member);
        } else if !types[ty].size().is_multiple_of(16) {
            self.not_multiple_of_16(types[ty].size());
        }
    }
}
