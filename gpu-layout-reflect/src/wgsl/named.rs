//! Answers the query for a struct by its name, and finds the arrays of it, whose stride counts.

use std::collections::{BTreeSet, HashMap};

use gpu_layout_model::shader::Reflection;

use super::convert::Converter;
use super::extract::Extract;
use super::missing;
use super::program::{Id, Program};
use super::scope::Meanings;
use super::split::Keyword;
use crate::error::Error;
use crate::listing::list;
use crate::source::token::{Token, mark_at, path_len};

pub(super) fn read(program: &Program, name: &str) -> Result<Reflection, Error> {
    let path: Vec<_> = name.split("::").map(str::to_owned).collect();
    let mut meanings = program.resolve(0, &path, &Token::START);
    let is_in_scope = !meanings.found.is_empty();
    meanings.found.retain(|(id, _)| program.is_type(*id));
    describe(program, name, &meanings).map_err(|error| {
        let mut roots: Vec<_> = meanings.found.iter().map(|(id, _)| *id).collect();
        let mut doubts = meanings.doubts;
        if !is_in_scope {
            roots = program.types_named(name);
            doubts.extend(roots.iter().filter_map(|id| program.doubt_of_loading(id.module)));
        }
        missing::add(program, error, roots, doubts)
    })
}

/// Takes what the name means in the shader itself, or else any struct of that name that it loads.
fn describe(program: &Program, name: &str, meanings: &Meanings) -> Result<Reflection, Error> {
    let id = program.only(meanings)?.map_or_else(|| find_anywhere(program, name), Ok)?;
    let place = program.name_of(id);
    let mut extract = Extract::new(program);
    let line = format!("var<private> root: {};", extract.declaration(id)?);
    extract.lines.push((line, *place));
    let module = extract.compile()?;
    let root = module.global_variables.iter().next_back();
    let (_, root) = root.ok_or_else(|| absent(program, name))?;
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

fn find_anywhere(program: &Program, name: &str) -> Result<Id, Error> {
    let found = program.types_named(name).into_iter().map(|id| (id, program.declaration(id).doubt));
    let anywhere = Meanings { found: found.collect(), ..Meanings::default() };
    let id = program.only(&anywhere)?.ok_or_else(|| absent(program, name))?;
    program.sources.refuse(program.doubt_of_loading(id.module))?;
    Ok(id)
}

fn absent(program: &Program, name: &str) -> Error {
    let structs =
        program.declarations().filter(|id| program.declaration(*id).keyword == Keyword::Struct);
    let names: BTreeSet<_> = structs.map(|id| program.text_of(id)).collect();
    let choices = match names.is_empty() {
        true => "it has no structs; check the path and the defines".to_owned(),
        false => format!("name one of {}", list(names.iter().map(|name| format!("`{name}`")))),
    };
    program.absent(format!("`{}` has no struct `{name}`: {choices}", program.name()))
}

impl Program {
    /// Finds an array of the struct outside functions. One under an unknown condition counts.
    fn array_of(&self, element: Id) -> Option<&Token> {
        self.arrays.get_or_init(|| self.find_arrays()).get(&self.origin(element))
    }

    /// Returns the first array of each type, by the type's origin.
    fn find_arrays(&self) -> HashMap<(u32, u32), Token> {
        let mut found = HashMap::new();
        for id in self.declarations().filter(|id| self.declaration(*id).keyword != Keyword::Fn) {
            let body = self.body_of(id);
            for (at, token) in body.iter().enumerate() {
                if !mark_at(body, at + 1, b'<') || self.sources.text(token) != "array" {
                    continue;
                }
                let mut elements = self.first_named(id.module, &body[at + 2..]);
                while let Some(element) = elements.pop() {
                    if found.contains_key(&self.origin(element)) {
                        continue;
                    }
                    found.insert(self.origin(element), *token);
                    if let (Keyword::Alias, [_, target @ ..]) =
                        (self.declaration(element).keyword, self.body_of(element))
                    {
                        elements.extend(self.first_named(element.module, target));
                    }
                }
            }
        }
        found
    }

    /// What the name that `tokens` start with may mean.
    fn first_named(&self, module: usize, tokens: &[Token]) -> Vec<Id> {
        let path = &tokens[..path_len(tokens)];
        let Some(place) = path.first() else { return Vec::new() };
        let meanings = self.resolve(module, &self.sources.segments(path), place);
        meanings.found.into_iter().map(|(id, _)| id).collect()
    }
}
