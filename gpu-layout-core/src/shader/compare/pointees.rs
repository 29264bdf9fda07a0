//! Pointees agree in the same way, under the layout that the shader gives them.
//!
//! A walk only lists the pairs of addresses that it meets. Each pair is followed once, afterwards,
//! so a cycle ends and a chain needs no stack.

use super::state::{Address, Addresses, Buffer, Comparison, Walk};
use crate::check::refusal::refusal_of_bytes;
use crate::language;
use crate::layout::path::Nesting;
use crate::layout::pointee::{self, MAX_POINTEES, Pointee};
use crate::layout::text::{same_text, text};
use crate::layout::{Kind, Layout, RuleSet, flag};
use crate::shader::difference::{At, DifferenceKind};
use crate::shader::marks::Root;
use crate::shader::memo::key;
use crate::shader::natural;
use gpu_layout_model::shader::Type;

impl Walk<'_, '_, '_> {
    pub(super) const fn follow_later(&mut self, key: u64, ty: usize, stride: Option<u64>) {
        let (at, known) = (self.place_of(&self.shader), &mut *self.addresses);
        let mut index = 0;
        while index < known.len {
            if matches!(&known.list[index], Some(it) if it.key == key && it.ty == ty
                && (stride.is_none() || matches!((it.stride, stride), (Some(a), Some(b)) if a == b)))
            {
                return;
            }
            index += 1;
        }
        if known.len == MAX_POINTEES {
            return self.all.too_far(at);
        }
        let name = if let Some(name) = self.shader.part().name { name } else { "" };
        known.list[known.len] = Some(Address { key, rules: self.rules, ty, stride, name, at });
        known.len += 1;
    }
}

impl<'a> Comparison<'a, '_> {
    /// Compares the pointees of the addresses from `next` up to `end`. Each may list more addresses.
    pub(super) const fn follow(
        &mut self,
        holder: &Buffer<'a>,
        addresses: &mut Addresses<'a>,
        (mut next, end): (usize, usize),
    ) {
        while next < addresses.len
            && next < end
            && !self.findings.is_full
            && let Some(address) = addresses.list[next]
        {
            next += 1;
            let Some(pointee) = pointee::find(holder.pointees, address.key) else {
                return self.too_far(address.at);
            };
            let own = under(&pointee, address.rules);
            // `DevicePtr<()>` says nothing about its pointee.
            if matches!(own.kind, Kind::Opaque) && !own.has(flag::NO_BYTES)
                || own.has(flag::REPORTED)
            {
                continue;
            }
            if let Type::Unread(why) = &self.shader.types.get()[address.ty] {
                self.unread(why.get(), address.at);
                continue;
            }
            let Some(given) = self.given(&pointee, own, &address) else {
                self.pointee(holder, own, &address, addresses);
                continue;
            };
            // Rust's own memory is no layout that a shader names, and may fit all the same.
            let is_own = own.rules.no_language()
                && (self.shader.format.is_c_family() && given.has(flag::FAULT)
                    || self.would_agree(holder, own, &address, addresses));
            self.pointee(holder, if is_own { own } else { given }, &address, addresses);
        }
    }

    const fn would_agree(
        &mut self,
        holder: &Buffer<'a>,
        layout: &'static Layout,
        address: &Address<'a>,
        addresses: &mut Addresses<'a>,
    ) -> bool {
        let (failures, listed) = (self.findings.failures, addresses.len);
        let outer = (self.findings.is_trial, self.findings.first_tried);
        self.findings.is_trial = true;
        self.pointee(holder, layout, address, addresses);
        let agrees = self.findings.failures == failures;
        (self.findings.failures, addresses.len) = (failures, listed);
        (self.findings.is_trial, self.findings.first_tried) = outer;
        agrees
    }

    /// The pointee under the rules that the shader's offsets follow, if they do not follow `own`'s.
    /// Rules that also give the address its stride come first.
    const fn given(
        &mut self,
        pointee: &Pointee,
        own: &Layout,
        address: &Address<'a>,
    ) -> Option<&'static Layout> {
        if let Some(rules) = self.shader.format.only_rules() {
            return Some(under(pointee, rules));
        }
        if !own.rules.no_language() && self.follows(address, own.rules) {
            return None;
        }
        let mut others = pointee.layouts.split_at(1).1;
        while let [other, later @ ..] = others {
            if language::row(other.rules).chooses_pointee_rules
                && self.follows(address, other.rules)
            {
                return Some(other);
            }
            others = later;
        }
        match address.stride {
            Some(_) => self.given(pointee, own, &Address { stride: None, ..*address }),
            None => None,
        }
    }

    const fn follows(&mut self, address: &Address<'a>, rules: &'static RuleSet) -> bool {
        let room = natural::room(self.shader.types.get(), address.ty, rules, &mut self.memo);
        match (room, address.stride) {
            (Ok(room), Some(stride)) => room.stride(rules) as u64 == stride,
            (room, _) => room.is_ok(),
        }
    }

    const fn pointee(
        &mut self,
        holder: &Buffer<'a>,
        layout: &'static Layout,
        address: &Address<'a>,
        addresses: &mut Addresses<'a>,
    ) {
        let Address { ty, at, .. } = *address;
        // What is ignored in a type that points to itself is ignored all along the way.
        let is_holder = ty == holder.ty && layout.identity == holder.layout.identity;
        let root = if is_holder { Root::Rust } else { Root::Pointee(address.key) };
        let name = if let Nesting::Fields = layout.nesting() { "" } else { "pointee" };
        let buffer = Buffer { layout, name, ty, at, resource: None, ..*holder };
        let failures = self.findings.failures;
        if let Some(text) = refusal_of_bytes(layout, "") {
            return self.findings.add_text(DifferenceKind::Refused, at, text);
        }
        let mut walk =
            self.walk((holder, &buffer), holder.marks.of_root(holder.seed, root), addresses);
        (walk.is_pointee, walk.pointer) = (true, address.name);
        if walk.all.findings.is_trial {
            // What it finds must not keep a later walk from reporting the same.
            walk.all.steps += 1;
            walk.salt = key(walk.salt, walk.all.steps as u64);
        }
        walk.roots();
        if let Some(stride) = address.stride
            && walk.all.findings.failures == failures
        {
            let element = match layout.nesting() {
                Nesting::Elements { element, len: None, .. } => element,
                Nesting::Elements { .. } | Nesting::Fields | Nesting::Leaf => layout,
            };
            if walk.all.shader.format.only_rules().is_none() {
                walk.require_stride(element, stride, at);
            } else if element.stride() as u64 != stride && !element.has(flag::TAIL) {
                walk.wrong_size(element, stride);
            }
        }
        walk.constants();
    }

    const fn unread(&mut self, why: &str, at: At<'a>) {
        let text = text!(
            "cannot follow the pointer at {}, since its pointee could not be read\n{}\n\
             to leave the pointee unchecked, make the field a `DevicePtr<()>`",
            [at.text(), why],
        );
        self.findings.add_text(DifferenceKind::Refused, at, text);
    }

    const fn too_far(&mut self, at: At<'a>) {
        let text = text!(
            "cannot follow the address at {}: a check follows {} pairs of types from one buffer, and \
             at build time two addresses more than lead to the shader's furthest pointee\n\
             fix: end the chain with `ignore` or a `DevicePtr<()>`, and give that pointee a clause of its own",
            [at.text(), MAX_POINTEES],
        );
        self.findings.add_text(DifferenceKind::Limit, at, text);
    }
}

const fn under(pointee: &Pointee, rules: &RuleSet) -> &'static Layout {
    let mut layouts = pointee.layouts;
    while let [layout, later @ ..] = layouts {
        if same_text(layout.rules.name, rules.name) {
            return layout;
        }
        layouts = later;
    }
    pointee.layouts[0]
}
