//! Answers the query for a struct by its name.

use std::collections::BTreeSet;

use gpu_layout_model::shader::Reflection;

use super::convert::Converter;
use super::extract::Extract;
use super::program::{Id, Program};
use super::scope::Meanings;
use super::split::Keyword;
use crate::error::Error;
use crate::listing::list;
use crate::source::token::Token;

pub(super) fn read(program: &Program, name: &str) -> Result<Reflection, Error> {
    let id = find(program, name)?;
    let place = program.name_of(id);
    let mut extract = Extract::new(program);
    let line = format!("var<private> root: {};", extract.declaration(id)?);
    extract.lines.push((line, *place));
    let module = extract.compile()?;
    let root = module.global_variables.iter().next_back();
    let (_, root) = root.ok_or_else(|| missing(program, name))?;
    reflect(&extract, &module, root.ty, place)
}

/// Describes `ty` as the root, which the declaration at `place` gave.
pub(super) fn reflect(
    extract: &Extract<'_>,
    module: &naga::Module,
    ty: naga::Handle<naga::Type>,
    place: &Token,
) -> Result<Reflection, Error> {
    let mut converter = Converter::new(extract, module);
    let root = converter.add(ty, place)?;
    let mut strides = Vec::new();
    // WGSL has one stride for each element type, which for a struct is its size.
    if let naga::Type { name: Some(name), inner: naga::TypeInner::Struct { span, .. } } =
        &module.types[ty]
        && let Some(copied) = extract.copied.get(name)
        && let Some(array) = extract.program.array_of(copied.id)
    {
        converter.require_stride(root, *span, array)?;
        strides.push((u64::from(*span), extract.program.sources.location(array)));
    }
    Ok(Reflection { root: Some(root), strides: strides.into(), ..converter.finish() })
}

/// Takes what the name means in the shader itself, or else any struct of that name that it loads.
fn find(program: &Program, name: &str) -> Result<Id, Error> {
    let path: Vec<_> = name.split("::").map(str::to_owned).collect();
    let mut meanings = program.resolve(0, &path, &Token::START);
    meanings.found.retain(|(id, _)| program.is_type(*id));
    if let Some(id) = program.only(&meanings)? {
        return Ok(id);
    }
    let found = program.types_named(name).into_iter().map(|id| (id, program.declaration(id).doubt));
    let anywhere = Meanings { found: found.collect(), ..Meanings::default() };
    let id = program.only(&anywhere)?.ok_or_else(|| missing(program, name))?;
    program.sources.refuse(program.doubt_of_loading(id.module))?;
    Ok(id)
}

fn missing(program: &Program, name: &str) -> Error {
    let structs =
        program.declarations().filter(|id| program.declaration(*id).keyword == Keyword::Struct);
    let names: BTreeSet<_> = structs.map(|id| program.sources.text(program.name_of(id))).collect();
    let choices = match names.is_empty() {
        true => "it has no structs; check the path and the defines".to_owned(),
        false => format!("name one of {}", list(names.iter().map(|name| format!("`{name}`")))),
    };
    program.absent(format!("`{}` has no struct `{name}`: {choices}", program.name()))
}
