//! Finds the variables that the host binds, and the blocks that it writes behind an address.

use std::sync::Arc;

use gpu_layout_model::Scalar;
use gpu_layout_model::rules::RuleSet;
use gpu_layout_model::shader::ResourceKind;

use super::attributes::Attributes;
use super::opaque::{self, COUNTED, Holds};
use super::settings::storage;
use crate::c_family::classes::Field;
use crate::c_family::parse::syntax::{Base, Declaration, Flaw, Keyword, Step};
use crate::c_family::resolver::{Resolver, Scope};
use crate::c_family::ty::{Argument, Ty, TyId};
use crate::c_family::unit::Global;
use crate::dialect::Dialect;
use crate::error::Error;

const SHADER_RECORD: &[&str] = &[
    "shaderrecordext",
    "shaderrecordnv",
    "shader_record",
    "shader_record_ext",
    "shader_record_nv",
];

pub(super) struct Variable {
    pub declaration: Arc<Declaration>,
    /// The token of its name, or of its block's if it has none.
    pub name: usize,
    pub flaw: Option<Flaw>,
    /// It has none if no descriptor leads to it, as with a buffer reference or a shader record.
    pub kind: Option<ResourceKind>,
    /// Push constants have none.
    pub slot: Result<Option<(u32, u32)>, Error>,
    pub count: Result<u32, Error>,
    pub contents: Option<Contents>,
    /// Those that a layout argument fixes.
    pub rules: Option<&'static RuleSet>,
}

pub(super) enum Contents {
    One(TyId),
    /// An array of this whose length is known only at run time.
    Many(TyId),
    /// The uniform parameters of an entry point.
    Parameters(Vec<Field>),
}

impl Variable {
    /// Returns whether some compiler of HLSL, with some flags, gives such a buffer the `rules`.
    pub fn may_have(&self, rules: &RuleSet) -> bool {
        match (self.kind, &self.contents) {
            (Some(ResourceKind::Uniform), _) => !matches!(rules.name, "Std430" | "RelaxedStd430"),
            (_, Some(Contents::Many(_))) => rules.aggregate_align == 1,
            (Some(_), _) => !matches!(rules.name, "Std140" | "RelaxedStd140"),
            (None, _) => true,
        }
    }

    /// Returns whether this is a `tbuffer` or a `TextureBuffer`, unless it is a block of GLSL.
    pub fn is_texture_buffer(&self) -> bool {
        self.kind == Some(ResourceKind::Storage { read_only: true })
            && matches!(self.contents, Some(Contents::One(_)))
    }
}

/// The variables in the order of the source, and the first reason why there may be more.
#[derive(Default)]
pub(super) struct Variables {
    pub list: Vec<Variable>,
    pub failure: Option<Error>,
}

impl Resolver<'_> {
    pub(super) fn variables(&mut self) -> Variables {
        let flaw = self.unit.unread.or(self.unit.unparsed);
        let mut all =
            Variables { list: Vec::new(), failure: flaw.map(|flaw| self.stream.explain(flaw)) };
        for global in &self.unit.globals {
            if let Err(error) = self.add_variables(global, &mut all.list) {
                all.failure.get_or_insert(error);
            }
        }
        all
    }

    fn add_variables(&mut self, global: &Global, list: &mut Vec<Variable>) -> Result<(), Error> {
        let (declaration, scope) = (&global.declaration, Scope::Namespace(global.namespace));
        let has = |words| self.stream.find(&declaration.qualifiers, words).is_some();
        let is_block = declaration
            .record()
            .is_some_and(|it| matches!(it.keyword, Keyword::Block | Keyword::Buffer));
        let is_variable =
            declaration.declarators.first().is_some_and(|it| it.parameters().is_none());
        let is_bound = match self.stream.dialect {
            Dialect::Glsl => has(&["uniform", "buffer"]),
            _ => !declaration.is_typedef && !has(&["static", "groupshared", "in", "out"]),
        };
        match (&declaration.base, &declaration.declarators[..]) {
            (Base::Name(name), []) if declaration.qualifiers.is_empty() => {
                return Err(self.stream.explain(Flaw::Stray(name.start)));
            }
            _ if !is_bound => {
                // Another build may give it other qualifiers.
                let doubt = |at: usize| self.stream.tokens[at].doubt;
                let own = declaration.declarators.first().and_then(|it| doubt(it.name?));
                let qualifiers = declaration.qualifiers.iter().filter(|_| is_variable);
                self.stream
                    .sources
                    .refuse(qualifiers.filter_map(|&at| doubt(at)).find(|&it| Some(it) != own))?;
            }
            _ if is_block => list.push(self.block_variable(global)?),
            (_, declarators) => {
                for (index, declarator) in declarators.iter().enumerate() {
                    if let Some(parameters) = declarator.parameters() {
                        let name = declarator.name.unwrap_or(declaration.at);
                        self.add_parameters(global, name, parameters, list)?;
                    } else if !declarator.is_qualified && !self.is_specialized(declaration) {
                        self.stream.refuse(global.flaw)?;
                        let field = self.field(declaration, index, scope)?;
                        list.push(self.variable(&field)?);
                    }
                }
            }
        }
        Ok(())
    }

    fn block_variable(&mut self, global: &Global) -> Result<Variable, Error> {
        let (declaration, scope) = (&global.declaration, Scope::Namespace(global.namespace));
        let (class, stream) = (self.class_index(declaration, scope), self.stream);
        let (record, instance) = (self.classes[class].record(), declaration.declarators.first());
        let name = instance.and_then(|it| it.name).or(record.name).unwrap_or(record.at);
        let is_read_only = |it: &Declaration| stream.find(&it.qualifiers, &["readonly"]).is_some();
        let kind = match (stream.text(record.at), storage(stream, &declaration.qualifiers)) {
            (_, Some("buffer")) => ResourceKind::Storage {
                read_only: is_read_only(declaration)
                    || self.body(class)?.data.iter().all(|it| is_read_only(it)),
            },
            ("tbuffer", _) => ResourceKind::Storage { read_only: true },
            _ => ResourceKind::Uniform,
        };
        let mut variable =
            self.bound(declaration, &Attributes::of(stream, declaration, None), name, kind, scope);
        let ty = self.types.add(Ty::Class(class));
        if instance.is_some_and(|it| it.steps.iter().any(|step| matches!(step, Step::Array(_)))) {
            variable.count = self
                .declarator_type(declaration, 0, scope)
                .and_then(|ty| Ok(self.binding_array(ty, name)?.1));
        }
        Ok(Variable { flaw: global.flaw, contents: Some(Contents::One(ty)), ..variable })
    }

    /// Reads a uniform that is no block.
    pub(super) fn variable(&mut self, field: &Field) -> Result<Variable, Error> {
        let (declaration, at) = (&field.declaration, field.at);
        let attributes = Attributes::of(self.stream, declaration, field.index);
        let (element, count) = self.binding_array(field.ty, at)?;
        let (kind, contents, rules) = match self.types.bare(element).clone() {
            Ty::Opaque(name, arguments) => {
                self.resource(&name, &arguments, declaration, &attributes, at)?
            }
            _ if attributes.has(&["push_constant"]) || attributes.has(SHADER_RECORD) => {
                (ResourceKind::Uniform, Some(Contents::One(element)), None)
            }
            Ty::Unread(error) => return Err(self.errors[error].clone()),
            _ => {
                let cause = format!("`{}` is a uniform outside of any buffer", field.name);
                let fix = "move it into a block or `cbuffer` with a binding; if it is a constant, make it `static const`";
                return Err(self.unsupported(at, cause, fix));
            }
        };
        let mut variable = self.bound(declaration, &attributes, at, kind, field.scope);
        if matches!(self.types.bare(element), Ty::Opaque(name, _) if name == "ParameterBlock") {
            let cause = "Slang chooses the slots of a `ParameterBlock`";
            variable.slot = Err(self.unsupported(
                at,
                cause,
                "check the compiled module, or use a `ConstantBuffer`",
            ));
        }
        if matches!(kind, ResourceKind::Sampler { .. }) && attributes.has(&["combinedimagesampler"])
        {
            variable.kind = None;
        }
        Ok(Variable { count: Ok(count), contents, rules, ..variable })
    }

    /// Returns a single variable without contents, whose attributes may make it another `kind`.
    fn bound(
        &mut self,
        declaration: &Arc<Declaration>,
        attributes: &Attributes<'_>,
        name: usize,
        kind: ResourceKind,
        scope: Scope,
    ) -> Variable {
        let (kind, slot) = match () {
            _ if attributes.has(&["push_constant"]) => {
                (Some(ResourceKind::PushConstants), Ok(None))
            }
            _ if attributes.has(SHADER_RECORD)
                || attributes.has(&["buffer_reference", "descriptor_heap"]) =>
            {
                (None, Ok(None))
            }
            _ => (Some(kind), self.slot(attributes, name, scope).map(Some)),
        };
        Variable {
            declaration: declaration.clone(),
            name,
            flaw: None,
            kind,
            slot,
            count: Ok(1),
            contents: None,
            rules: None,
        }
    }

    /// A `vk::binding` wins over a `register`, whose space is the set, and whose letter is ignored.
    fn slot(
        &mut self,
        attributes: &Attributes<'_>,
        name: usize,
        scope: Scope,
    ) -> Result<(u32, u32), Error> {
        let slot = if let Some(binding) = attributes.find(&["binding"]) {
            let set = match attributes.find(&["set"]) {
                Some(set) => self.number_in(set, 0, scope)?,
                None if binding.arguments.len() > 1 => self.number_in(binding, 1, scope)?,
                None => 0,
            };
            u32::try_from(set).ok().zip(u32::try_from(self.number_in(binding, 0, scope)?).ok())
        } else {
            let arguments = attributes.find(&[":register"]).map_or(&[][..], |it| &it.arguments);
            let words: Vec<_> =
                arguments.iter().map(|&it| self.stream.spelling(it).to_lowercase()).collect();
            let register = |word: &str| word.strip_prefix(['b', 't', 'u', 's'])?.parse().ok();
            match &words[..] {
                [word] => Some(0).zip(register(word)),
                [word, space] => {
                    space.strip_prefix("space").and_then(|it| it.parse().ok()).zip(register(word))
                }
                _ => None,
            }
        };
        slot.ok_or_else(|| {
            let spelling = match self.stream.dialect {
                Dialect::Glsl => "`layout(set = 0, binding = 1)`",
                _ => "`[[vk::binding(1, 0)]]` or `: register(t1, space0)`",
            };
            let cause = format!("the source fixes no slot for `{}`", self.stream.text(name));
            self.undecided(
                name,
                cause,
                &format!("give it one, as by {spelling}, or check the compiled module"),
            )
        })
    }

    /// Returns what is inside any arrays of `ty`, and how many there are. An open array has 0.
    pub(super) fn binding_array(&self, mut ty: TyId, at: usize) -> Result<(TyId, u32), Error> {
        let mut count = 1_u32;
        while let Ty::Array(element, len) = *self.types.bare(ty) {
            let len = u32::try_from(len.unwrap_or(0)).ok();
            (ty, count) = (
                element,
                len.and_then(|len| count.checked_mul(len)).ok_or_else(|| self.too_large(at))?,
            );
        }
        Ok((ty, count))
    }

    fn resource(
        &mut self,
        name: &str,
        arguments: &[Argument],
        declaration: &Declaration,
        attributes: &Attributes<'_>,
        at: usize,
    ) -> Result<(ResourceKind, Option<Contents>, Option<&'static RuleSet>), Error> {
        let type_at = |index| match arguments.get(index) {
            Some(&Argument::Type(ty)) => Some(ty),
            _ => None,
        };
        let read = if let Some((kind, holds)) = opaque::buffer(name) {
            let rules = match type_at(1).map(|ty| self.types.bare(ty)) {
                Some(Ty::Opaque(layout, _)) if arguments.len() == 2 => opaque::data_layout(layout),
                _ => (arguments.len() < 2).then_some(None),
            };
            let contents = match holds {
                Holds::One => type_at(0).map(Contents::One),
                Holds::Many => type_at(0).map(Contents::Many),
                Holds::Words => Some(Contents::Many(self.types.add(Ty::Lanes(Scalar::U32, 1)))),
            };
            let kind = if attributes.has(&["counter_binding"]) { COUNTED } else { kind };
            contents.zip(rules).map(|(contents, rules)| (kind, Some(contents), rules))
        } else {
            let texels = self.texels(type_at(0), declaration, attributes);
            let kind =
                if self.stream.dialect == Dialect::Glsl { opaque::glsl } else { opaque::hlsl };
            kind(name, texels).map(|kind| (kind, None, None))
        };
        read.ok_or_else(|| {
            self.invalid(at, format!("cannot read this `{name}`"), "correct its template arguments")
        })
    }
}
