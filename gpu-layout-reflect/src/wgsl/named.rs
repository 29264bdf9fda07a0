//! Answers the query for a struct by its name.

use std::collections::BTreeSet;

use super::convert::Converter;
use super::extract::Extract;
use super::program::{Id, Program};
use super::scope::Meanings;
use super::split::Keyword;
use super::token::Token;
use crate::{Error, Reflection};

const MAX_LISTED: usize = 40;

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
    let is_type = |id| matches!(program.declaration(id).keyword, Keyword::Struct | Keyword::Alias);
    let path: Vec<_> = name.split("::").map(str::to_owned).collect();
    let mut meanings = program.resolve(0, &path, &Token::START);
    meanings.found.retain(|(id, _)| is_type(*id));
    if let Some(id) = program.only(&meanings)? {
        return Ok(id);
    }
    let mut anywhere = Meanings::default();
    for (module, loaded) in program.modules.iter().enumerate() {
        let ids = loaded.names.get(name).into_iter().flatten().map(|&index| Id { module, index });
        let types = ids.filter(|id| is_type(*id));
        anywhere.found.extend(types.map(|id| (id, program.declaration(id).doubt)));
    }
    let id = program.only(&anywhere)?.ok_or_else(|| missing(program, name))?;
    program.sources.refuse(program.doubt_of_loading(id.module))?;
    Ok(id)
}

fn missing(program: &Program, name: &str) -> Error {
    let structs =
        program.declarations().filter(|id| program.declaration(*id).keyword == Keyword::Struct);
    let names: BTreeSet<_> = structs.map(|id| program.sources.text(program.name_of(id))).collect();
    let listed: Vec<_> = names.iter().take(MAX_LISTED).map(|name| format!("`{name}`")).collect();
    let choices = match names.len() {
        0 => "it has no structs; check the path and the defines".to_owned(),
        1..=MAX_LISTED => format!("name one of {}", listed.join(", ")),
        all => format!("name one of {} and {} more", listed.join(", "), all - MAX_LISTED),
    };
    program.with_gap(format!("`{}` has no struct `{name}`: {choices}", program.name()))
}
