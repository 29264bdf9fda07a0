//! Answers the queries for bindings, push constants and workgroup sizes.

use std::collections::{BTreeSet, HashSet};

use gpu_layout_model::shader::{Reflection, Resource, ResourceKind};

use super::attribute::{Attribute, attributes};
use super::convert::{Converter, element, resource_kind};
use super::extract::Extract;
use super::missing;
use super::named::reflect;
use super::program::{Id, Program};
use super::split::Keyword;
use crate::error::{Error, ErrorKind};
use crate::source::token::{Doubt, Token};

/// A variable that the host binds.
struct Variable<'a> {
    id: Id,
    doubt: Option<Doubt>,
    /// The tokens between `var` and the name.
    space: &'a [Token],
    is_push: bool,
}

pub(super) fn all(program: &Program) -> Result<Reflection, Error> {
    let (variables, entry_points) = (variables(program), entry_points(program));
    list(program, &variables, &entry_points).map_err(|error| {
        let reach = program.reach();
        let mut roots: Vec<_> = variables.iter().map(|variable| variable.id).collect();
        let ends = reach.dead_ends.iter().map(|(id, _)| *id);
        let mut doubts = reach.doubts_before(program, ends.chain(roots.iter().copied()).collect());
        doubts.extend(reach.dead_ends.iter().flat_map(|(_, doubts)| doubts));
        roots.extend(entry_points);
        missing::add(program, error, roots, doubts)
    })
}

/// Returns the compute entry points.
fn entry_points(program: &Program) -> Vec<Id> {
    let own = program.joined.iter().flat_map(|&module| program.declarations_of(module));
    let has = |id, name| named(program, id, name).next().is_some();
    let mut seen = HashSet::new();
    own.filter(|&id| {
        has(id, "workgroup_size") && has(id, "compute") && seen.insert(program.origin(id))
    })
    .collect()
}

fn list(
    program: &Program,
    variables: &[Variable<'_>],
    computes: &[Id],
) -> Result<Reflection, Error> {
    let sources = &program.sources;
    if let Some(cause) = &program.reach().hidden {
        let message = format!("cannot list all resources of `{}`: {cause}", program.name());
        return Err(Error::new(cause.kind(), message));
    }
    let mut extract = copy_all(program, variables)?;
    for (index, &id) in computes.iter().enumerate() {
        sources.refuse(program.declaration(id).doubt)?;
        let size = extract.expression(id.module, required(program, id, "workgroup_size")?)?;
        let line = format!("@compute @workgroup_size({size}) fn entry{index}() {{}}");
        extract.lines.push((line, *program.name_of(id)));
    }
    let module = extract.compile()?;
    let mut converter = Converter::new(&extract, &module);
    let mut resources = Vec::new();
    for (variable, (_, global)) in variables.iter().zip(module.global_variables.iter()) {
        let name = program.name_of(variable.id);
        let (ty, count) = element(&module, global.ty);
        let kind = resource_kind(global.space, &module.types[ty].inner);
        resources.push(Resource {
            name: sources.text(name).into(),
            slot: global.binding.as_ref().map(|slot| (slot.group, slot.binding)),
            ty: is_buffer(&kind).then(|| converter.add(ty, name)).transpose()?,
            kind,
            count,
            location: sources.location(name),
        });
    }
    let workgroups = computes.iter().zip(&module.entry_points).map(|(&id, entry)| {
        (program.text_of(id).into(), entry.workgroup_size, sources.location(program.name_of(id)))
    });
    Ok(Reflection {
        resources: resources.into(),
        workgroups: workgroups.collect(),
        ..converter.finish()
    })
}

pub(super) fn push_constants(program: &Program) -> Result<Reflection, Error> {
    let mut variables = variables(program);
    variables.retain(|variable| variable.is_push);
    buffer(program, &variables, "push constants")?.ok_or_else(|| {
        let name = program.name();
        program.absent(format!("`{name}` has no push constants: declare a `var<immediate>`"))
    })
}

pub(super) fn binding(program: &Program, group: u32, binding: u32) -> Result<Reflection, Error> {
    let mut variables = variables(program);
    variables.retain(|variable| !variable.is_push);
    // Each half of a slot is evaluated alone, because either can rule a variable out.
    let [groups, bindings] = ["group", "binding"].map(|half| evaluate(program, &variables, half));
    let mut slots = BTreeSet::new();
    let mut matching = Vec::new();
    for (index, variable) in variables.into_iter().enumerate() {
        let (its_group, its_binding) = (groups[index], bindings[index]);
        slots.extend(its_group.zip(its_binding));
        if its_group.is_none_or(|it| it == group) && its_binding.is_none_or(|it| it == binding) {
            matching.push(variable);
        }
    }
    let what = format!("group {group}, binding {binding}");
    buffer(program, &matching, &what)?.ok_or_else(|| {
        let slots: Vec<_> = slots.iter().map(|slot| format!("{slot:?}")).collect();
        let choices = match &slots[..] {
            [] => "it has no bindings; check the path and the defines".to_owned(),
            _ => format!("choose one of {}", slots.join(", ")),
        };
        program.absent(format!("`{}` has nothing at {what}: {choices}", program.name()))
    })
}

/// Returns the value of the attribute `half` of each variable, where it has one that is known.
fn evaluate(program: &Program, variables: &[Variable<'_>], half: &str) -> Vec<Option<u32>> {
    let mut extract = Extract::new(program);
    let mut copied = Vec::new();
    for (index, variable) in variables.iter().enumerate() {
        let value = variable.slot(half, &mut extract);
        if let Ok(value) = &value {
            let line = format!("@group({value}) @binding(0) var slot{index}: sampler;");
            extract.lines.push((line, *program.name_of(variable.id)));
        }
        copied.push(value.is_ok());
    }
    match extract.compile() {
        Ok(module) => {
            let mut slots = module.global_variables.iter().filter_map(|(_, global)| global.binding);
            copied.iter().map(|copied| Some(copied.then(|| slots.next())??.group)).collect()
        }
        Err(_) if variables.len() < 2 => vec![None; variables.len()],
        // naga stops at its first error, which must not hide the other values.
        Err(_) => {
            let parts = variables.chunks(variables.len().div_ceil(2));
            parts.flat_map(|part| evaluate(program, part, half)).collect()
        }
    }
}

/// Describes the type that `variables` have. Entry points may each have their own for one slot.
fn buffer(
    program: &Program,
    variables: &[Variable<'_>],
    what: &str,
) -> Result<Option<Reflection>, Error> {
    shared_type(program, variables, what).map_err(|error| {
        let roots: Vec<_> = variables.iter().map(|variable| variable.id).collect();
        missing::add(program, error, roots.clone(), program.reach().doubts_before(program, roots))
    })
}

fn shared_type(
    program: &Program,
    variables: &[Variable<'_>],
    what: &str,
) -> Result<Option<Reflection>, Error> {
    let sources = &program.sources;
    let extract = copy_all(program, variables)?;
    let module = extract.compile()?;
    let mut converter = Converter::new(&extract, &module);
    let mut first = None;
    for (variable, (_, global)) in variables.iter().zip(module.global_variables.iter()) {
        let name = program.name_of(variable.id);
        let (ty, _) = element(&module, global.ty);
        if !is_buffer(&resource_kind(global.space, &module.types[ty].inner)) {
            let message =
                format!("`{}` at {what} is not a buffer: choose one that is", sources.text(name));
            return Err(sources.error_of(ErrorKind::Usage, name, message));
        }
        let index = converter.add(ty, name)?;
        let (other, _, other_index) = *first.get_or_insert((name, ty, index));
        if index != other_index {
            let [one, other] =
                [other, name].map(|it| format!("`{}` at {}", sources.text(it), sources.place(it)));
            let cause =
                format!("both {one} and {other} are declared as {what}, with different types");
            return Err(Error::new(
                ErrorKind::Ambiguous,
                cause + ": select the struct by its name",
            ));
        }
    }
    first.map(|(name, ty, _)| reflect(&extract, &module, ty, name)).transpose()
}

fn is_buffer(kind: &ResourceKind) -> bool {
    use ResourceKind::{PushConstants, Storage, Uniform};
    matches!(kind, Uniform | Storage { .. } | PushConstants)
}

/// Returns the attributes called `name` that a declaration may have.
fn named<'a>(program: &'a Program, id: Id, name: &str) -> impl Iterator<Item = Attribute<'a>> {
    let tokens = &program.modules[id.module].tokens[program.declaration(id).attributes.clone()];
    let (all, _) = attributes(tokens, &program.sources);
    all.into_iter().filter(move |found| program.sources.text(found.name) == name)
}

/// Returns the arguments of the one attribute called `name`.
fn required<'a>(program: &'a Program, id: Id, name: &str) -> Result<&'a [Token], Error> {
    let (sources, mut all) = (&program.sources, named(program, id, name));
    let Some(first) = all.next() else {
        let message = format!("this resource has no `@{name}`: add one");
        return Err(sources.error(program.name_of(id), message));
    };
    let Some(second) = all.next() else { return Ok(first.arguments) };
    sources.refuse(first.name.doubt.or(second.name.doubt))?;
    Err(sources.error(second.name, format!("`@{name}` is repeated: remove one")))
}

fn copy_all<'a>(program: &'a Program, variables: &[Variable<'_>]) -> Result<Extract<'a>, Error> {
    let mut extract = Extract::new(program);
    variables.iter().enumerate().try_for_each(|(index, it)| it.copy(index, &mut extract))?;
    Ok(extract)
}

impl Variable<'_> {
    fn slot(&self, half: &str, extract: &mut Extract<'_>) -> Result<String, Error> {
        let program = extract.program;
        let tokens = required(program, self.id, half)?;
        // A condition on the whole variable does not make its slot unknown.
        let own = program.name_of(self.id).doubt;
        let lift =
            |token: &Token| Token { doubt: token.doubt.filter(|_| token.doubt != own), ..*token };
        extract.expression(self.id.module, &tokens.iter().map(lift).collect::<Vec<_>>())
    }

    fn copy(&self, index: usize, extract: &mut Extract<'_>) -> Result<(), Error> {
        let program = extract.program;
        program.sources.refuse(self.doubt.or(self.space.iter().find_map(|token| token.doubt)))?;
        let head = if self.is_push {
            "var<immediate>".to_owned()
        } else {
            let (group, binding) = (self.slot("group", extract)?, self.slot("binding", extract)?);
            let is_plain =
                |token: &Token| token.is_word() || b"<,>".iter().any(|mark| token.is(*mark));
            let space = if self.space.len() <= 6 && self.space.iter().all(is_plain) {
                program.sources.texts(self.space).join(" ")
            } else {
                extract.expression(self.id.module, self.space)?
            };
            format!("@group({group}) @binding({binding}) var{space}")
        };
        let ty = extract.expression(self.id.module, program.body_of(self.id))?;
        extract.lines.push((format!("{head} resource{index} {ty};"), *program.name_of(self.id)));
        Ok(())
    }
}

/// Returns the shader's own resources and the imported ones that it names, directly or through
/// functions.
fn variables(program: &Program) -> Vec<Variable<'_>> {
    let mut reached = program.reach().reached.clone();
    reached.retain(|(id, _)| program.declaration(*id).keyword == Keyword::Var);
    let certain = reached.iter().filter(|(_, doubt)| doubt.is_none());
    let certain: HashSet<_> = certain.map(|(id, _)| program.origin(*id)).collect();
    let mut seen = HashSet::new();
    let variables = reached.into_iter().filter_map(|(id, doubt)| {
        let (declaration, origin) = (program.declaration(id), program.origin(id));
        if doubt.is_some() && certain.contains(&origin) || !seen.insert(origin) {
            return None;
        }
        let space =
            &program.modules[id.module].tokens[declaration.attributes.end + 1..declaration.name];
        let word = space.get(1).map(|token| program.sources.text(token));
        let is_push = matches!(word, Some("immediate" | "push_constant"));
        let is_bound = matches!(word, None | Some("uniform" | "storage"))
            || named(program, id, "binding").next().is_some();
        (is_push || is_bound).then_some(Variable { id, doubt, space, is_push })
    });
    variables.collect()
}
