//! Answers the queries of GLSL, HLSL and Slang.

use gpu_layout_model::rules::RuleSet;
use gpu_layout_model::rules::sets::{HlslCbuffer, Row};
use gpu_layout_model::shader::{Reflection, Resource, ResourceKind};

use super::attributes::Attributes;
use super::settings::{ORDERS, PACKINGS};
use super::variables::{Contents, Variable, Variables};
use crate::c_family::parse::syntax::Span;
use crate::c_family::resolver::{Mode, Resolver, Specializing};
use crate::c_family::ty::Ty;
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::listing::list;
use crate::request::Query;

/// A buffer's contents with their layout.
struct Laid {
    index: usize,
    rules: &'static RuleSet,
    /// Whether the caller chose those.
    is_given: bool,
}

impl Resolver<'_> {
    /// Answers `query`, whose name has the tokens `name`.
    pub fn shading_answer(&mut self, query: &Query, name: Span) -> Result<Reflection, Error> {
        let answer = self.specialized_answer(query, name)?;
        if !self.settings.constants.is_empty() {
            let mut fresh =
                Self::new(self.stream, self.unit, self.packing, self.settings, self.host);
            fresh.specializing = Specializing::Never;
            self.require_unmoved(&answer, &fresh.specialized_answer(query, name)?)?;
        }
        Ok(answer)
    }

    fn specialized_answer(&mut self, query: &Query, name: Span) -> Result<Reflection, Error> {
        let variables = self.variables();
        match *query {
            Query::Named(_) => self.by_name(name, &variables),
            Query::Binding(set, binding) => {
                let what = format!("buffer at set {set}, binding {binding}");
                self.by_slot(&what, &variables, |it| it.slot == Ok(Some((set, binding))))
            }
            Query::PushConstants => {
                let wanted = |it: &Variable| it.kind == Some(ResourceKind::PushConstants);
                self.by_slot("block of push constants", &variables, wanted)
            }
            Query::Resources => self.resources(variables),
            _ => {
                let cause = format!("{} has no kernels and no root type", self.stream.dialect);
                Err(self.whole_error(
                    ErrorKind::Usage,
                    &cause,
                    "select a struct by name, or a buffer by its binding",
                ))
            }
        }
    }

    /// A struct wins over a buffer of its name, as in `cbuffer Scene { Scene scene; }`.
    fn by_name(&mut self, name: Span, variables: &Variables) -> Result<Reflection, Error> {
        let (stream, text) = (self.stream, self.stream.spelling(name));
        let is_called = |it: &Variable| {
            let block = it.declaration.record().and_then(|record| record.name);
            stream.text(it.name) == text || block.is_some_and(|block| stream.text(block) == text)
        };
        let ty = self.named_type(name);
        if let Ok(ty) = ty {
            let at = match *self.types.bare(ty) {
                Ty::Class(class) => self.classes[class].record().name.unwrap_or(name.start),
                _ => name.start,
            };
            // The name of a buffer reference stands for its address.
            if stream.dialect != Dialect::Glsl || !matches!(self.types.bare(ty), Ty::Pointer(_)) {
                return self.held_struct(ty, &variables.list, at);
            }
        }
        let is_declared =
            self.unit.namespaces.iter().any(|it| it.table.entries.contains_key(&text));
        match ty {
            Err(error)
                if !variables.list.iter().any(|it| it.contents.is_some() && is_called(it)) =>
            {
                Err(match (error.kind(), &variables.failure) {
                    // It is a variable that could not be read.
                    (ErrorKind::NotFound, Some(failure)) if is_declared => {
                        error.with_note(format!("note: {failure}"))
                    }
                    (ErrorKind::NotFound, _) if !is_declared => {
                        error.with_note(self.buffer_list(variables))
                    }
                    _ => error,
                })
            }
            _ => self.by_slot(&format!("buffer called `{text}`"), variables, is_called),
        }
    }

    /// Returns the type of the buffers that are `wanted`. A certain one wins over those in doubt.
    fn by_slot(
        &mut self,
        what: &str,
        variables: &Variables,
        wanted: impl Fn(&Variable) -> bool,
    ) -> Result<Reflection, Error> {
        let buffers = || variables.list.iter().filter(|it| it.contents.is_some());
        let found: Vec<_> = buffers().filter(|it| it.flaw.is_none() && wanted(it)).collect();
        if found.is_empty() {
            self.stream.refuse(buffers().filter(|it| wanted(it)).find_map(|it| it.flaw))?;
            let unknown = variables
                .failure
                .clone()
                .or_else(|| buffers().find_map(|it| it.slot.clone().err()));
            return Err(match unknown {
                Some(error) => error.with_note(format!("note: no other {what} was found")),
                None => self
                    .whole_error(
                        ErrorKind::NotFound,
                        &format!("there is no {what}"),
                        "select another",
                    )
                    .with_note(self.buffer_list(variables)),
            });
        }
        // The registers `b0` and `t0` are one slot, and one rule set is not for both.
        let is_uniform = |it: &Variable| it.kind == Some(ResourceKind::Uniform);
        let are_one_kind = self.stream.dialect == Dialect::Glsl
            || found.iter().all(|it| is_uniform(it) == is_uniform(found[0]));
        let laid = match are_one_kind {
            true => found.iter().map(|it| self.lay_out(it)).collect::<Result<Vec<_>, _>>()?,
            false => Vec::new(),
        };
        if !are_one_kind || !self.are_alike(&laid.iter().map(|it| it.index).collect::<Vec<_>>()) {
            let names = list(found.iter().map(|it| self.described(it)));
            let cause = format!("there is more than one {what}, and they differ: {names}");
            return Err(self.stream.error(
                ErrorKind::Ambiguous,
                found[1].name,
                cause,
                "select one by its own name",
            ));
        }
        let needs_rules = laid.iter().any(|it| it.is_given);
        Ok(Reflection { is_buffer: true, needs_rules, ..self.rooted(laid[0].index, laid[0].rules) })
    }

    fn resources(&mut self, variables: Variables) -> Result<Reflection, Error> {
        variables.failure.map_or(Ok(()), Err)?;
        let (mut resources, mut roots, mut needs_rules) = (Vec::new(), Vec::new(), false);
        for variable in &variables.list {
            let Some(kind) = variable.kind else { continue };
            self.stream.refuse(variable.flaw)?;
            let (slot, count) = (variable.slot.clone()?, variable.count.clone()?);
            let is_open = variable.contents.is_some()
                && variable.rules.is_none()
                && self.stream.dialect != Dialect::Glsl;
            if is_open && self.settings.table.is_none() && self.settings.rules.is_none() {
                let fix = "give the table a `#[gpu(language = ..)]`: `hlsl`, `hlsl_vulkan`, `hlsl_dx_layout` or `slang`";
                return Err(self.undecided(
                    variable.name,
                    "the compiler and its target decide this layout",
                    fix,
                ));
            }
            let laid = variable.contents.as_ref().map(|_| self.lay_out(variable)).transpose()?;
            needs_rules |=
                laid.as_ref().is_some_and(|it| it.is_given) && self.settings.table.is_none();
            let ty = laid.as_ref().map(|_| roots.len());
            roots.extend(laid.map(|it| it.index));
            let (name, location) =
                (self.stream.text(variable.name).into(), self.stream.location(variable.name));
            resources.push(Resource { name, slot, kind, count, ty, location });
        }
        let types = self.extract(&mut roots);
        resources
            .iter_mut()
            .for_each(|resource| resource.ty = resource.ty.map(|index| roots[index]));
        resources.sort_by_key(|resource| (resource.slot.is_none(), resource.slot));
        let (resources, workgroups) = (resources.into(), self.workgroups()?.into());
        Ok(Reflection { types, resources, workgroups, needs_rules, ..Reflection::default() })
    }

    fn lay_out(&mut self, variable: &Variable) -> Result<Laid, Error> {
        let (at, is_glsl) = (variable.name, self.stream.dialect == Dialect::Glsl);
        let own =
            if is_glsl { Some(self.block_rules(&variable.declaration)?) } else { variable.rules };
        let rules = own.map_or_else(|| self.buffer_rules(variable), Ok)?;
        let attributes = Attributes::of(self.stream, &variable.declaration, None);
        if let Some(qualifier) =
            attributes.find(PACKINGS).or(attributes.find(ORDERS)).filter(|_| !is_glsl)
        {
            let cause = "cannot tell what this qualifier of GLSL does here";
            return Err(self.unsupported(
                qualifier.name,
                cause,
                "use a layout argument, such as `Std430DataLayout`",
            ));
        }
        let mode = Mode { rules, row_major: false };
        let placed = match variable.contents.as_ref().expect("only buffers are laid out") {
            &Contents::One(ty) => {
                let row_major = self.hlsl_order(ty, false, at)?;
                self.place(ty, Mode { row_major, ..mode }, at)?
            }
            &Contents::Many(element) => self.place_elements(element, rules, at)?,
            Contents::Parameters(fields) => {
                self.place_parameters(&variable.declaration, fields, mode, at)?
            }
        };
        let is_uniform =
            matches!(variable.kind, Some(ResourceKind::Uniform | ResourceKind::PushConstants));
        if placed.is_open && (is_uniform || !rules.runtime_arrays) {
            let cause = format!(
                "`{}` ends in an array without a length, which it cannot have under {rules}",
                self.stream.text(at)
            );
            return Err(self.unsupported(
                at,
                cause,
                "make it a storage buffer, under the rules of one",
            ));
        }
        Ok(Laid { index: placed.index, rules, is_given: own.is_none() })
    }

    /// Returns the rules that the caller gives to a buffer whose source fixes none.
    fn buffer_rules(&self, variable: &Variable) -> Result<&'static RuleSet, Error> {
        let rules = match (&self.settings.table, variable.kind, &variable.slot) {
            // Direct3D packs it as a constant buffer, though it is bound like storage.
            (Some(table), ..)
                if variable.is_texture_buffer()
                    && table.toolchain.rules[0] == HlslCbuffer::RULES =>
            {
                HlslCbuffer::RULES
            }
            (Some(table), Some(kind), &Ok(slot)) => table.rules_of(slot, &kind),
            _ => self.given_rules(variable.name)?,
        };
        if variable.may_have(rules) {
            return Ok(rules);
        }
        let cause = format!(
            "no compiler lays out a buffer of the kind of `{}` by {rules}",
            self.stream.text(variable.name)
        );
        let fix = match variable.kind {
            Some(ResourceKind::Uniform) => {
                "use `HlslCbuffer` for Direct3D, `RelaxedStd140` for DXC's SPIR-V, or `Std140` for Slang's"
            }
            _ if matches!(variable.contents, Some(Contents::Many(_))) => {
                "use `HlslStructured` for Direct3D, `RelaxedStd430` for DXC's SPIR-V, or `Std430` for Slang's"
            }
            _ => {
                "use `HlslCbuffer` for Direct3D, `RelaxedStd430` for DXC's SPIR-V, or `Std430` for Slang's"
            }
        };
        Err(self.stream.error(ErrorKind::Usage, variable.name, cause, fix))
    }

    pub(super) fn rooted(&mut self, index: usize, rules: &RuleSet) -> Reflection {
        let mut root = [index];
        let types = self.extract(&mut root);
        Reflection {
            types,
            root: Some(root[0]),
            rules: Some(rules.name.into()),
            ..Reflection::default()
        }
    }

    fn described(&self, variable: &Variable) -> String {
        let name = self.stream.text(variable.name);
        match (&variable.slot, variable.kind) {
            (Ok(Some((set, binding))), _) => format!("`{name}` (set {set}, binding {binding})"),
            (_, Some(ResourceKind::PushConstants)) => format!("`{name}` (push constants)"),
            _ => format!("`{name}`"),
        }
    }

    fn buffer_list(&self, variables: &Variables) -> String {
        let buffers = variables.list.iter().filter(|it| it.contents.is_some());
        match list(buffers.map(|it| self.described(it))) {
            buffers if buffers.is_empty() => "note: there are no buffers".to_owned(),
            buffers => format!("note: the buffers are {buffers}"),
        }
    }

    /// Blames the shader as a whole.
    pub(super) fn whole_error(&self, kind: ErrorKind, cause: &str, fix: &str) -> Error {
        Error::at(kind, &self.stream.sources.file(0).name, None, format!("{cause}\nfix: {fix}"))
    }
}
