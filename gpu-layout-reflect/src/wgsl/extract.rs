//! Copies wanted declarations, and those that they need, into a small shader of plain WGSL.

use std::collections::HashMap;

use gpu_layout_model::limits::MAX_DEPTH;

use super::defines::{Define, clash};
use super::program::{Id, Program};
use super::split::Keyword;
use crate::error::{Error, ErrorKind};
use crate::source::doubt::no_value;
use crate::source::token::{Kind, Suffix, Token, mark_at, path_len};

/// naga recurses once for each operator, so these two bound the stack that it needs.
const MAX_TOKENS: usize = 1024;
const MAX_CHAIN: usize = 200;
/// naga copies constant arrays element by element, and each can hold the one before twice.
const MAX_WEIGHT: usize = 1 << 16;

pub(super) struct Copied {
    pub id: Id,
    /// For a struct, the name of each member that is left in.
    pub members: Vec<Token>,
    /// The tokens that it has with its arrays and structs written out, or 0 if it has none.
    weight: usize,
}

pub(super) struct Extract<'a> {
    pub program: &'a Program,
    /// Each line, with the place that it comes from.
    pub lines: Vec<(String, Token)>,
    /// By their new names, which tell apart the same name in different modules.
    pub copied: HashMap<String, Copied>,
    /// The alias of each generic type of a member, so that naga evaluates its arguments once.
    aliases: HashMap<String, String>,
    pending: Vec<Id>,
}

/// A type or an expression while it is written.
#[derive(Default)]
struct Text {
    /// The module whose names it has.
    module: usize,
    text: String,
    tokens: usize,
    brackets: usize,
    arrays: usize,
    /// Whether it names an array or a struct, directly or not.
    has_composite: bool,
    weight: usize,
}

impl<'a> Extract<'a> {
    pub fn new(program: &'a Program) -> Self {
        let (lines, copied, aliases, pending) = Default::default();
        Self { program, lines, copied, aliases, pending }
    }

    /// Copies a declaration unless that is done, and returns its new name.
    pub fn declaration(&mut self, id: Id) -> Result<String, Error> {
        let (file, start) = self.program.origin(id);
        let name = format!("{}_{file}_{start}", self.program.text_of(id));
        if !self.copied.contains_key(&name) {
            self.check_chain(id)?;
            self.pending.push(id);
            let copied = self.copy(id, &name);
            self.pending.pop();
            self.copied.insert(name.clone(), copied?);
        }
        Ok(name)
    }

    /// Returns a type or an expression of `module` as plain WGSL, and copies what it needs.
    pub fn expression(&mut self, module: usize, tokens: &[Token]) -> Result<String, Error> {
        let mut out = Text { module, ..Text::default() };
        self.write(tokens, &mut out, 0)?;
        Ok(out.text)
    }

    fn check_chain(&self, id: Id) -> Result<(), Error> {
        let program = self.program;
        let (name, place) = (program.text_of(id), program.name_of(id));
        let is_struct = |id: &&Id| program.declaration(**id).keyword == Keyword::Struct;
        if let Some(start) = self.pending.iter().position(|other| *other == id) {
            let cycle: Vec<_> =
                self.pending[start..].iter().map(|&id| program.text_of(id)).collect();
            let cycle = cycle.join(" -> ");
            let message = format!("`{name}` is recursive ({cycle} -> {name}): break the cycle");
            Err(program.sources.error(place, message))
        } else if self.pending.iter().filter(is_struct).count() > MAX_DEPTH {
            Err(too_deep(program, program.name_of(self.pending[0])))
        } else if self.pending.len() == MAX_CHAIN {
            let message =
                format!("`{name}` ends a chain of over {MAX_CHAIN} declarations: shorten it");
            Err(program.sources.error_of(ErrorKind::Limit, place, message))
        } else {
            Ok(())
        }
    }

    fn copy(&mut self, id: Id, name: &str) -> Result<Copied, Error> {
        let program = self.program;
        let (place, body) = (program.name_of(id), program.body_of(id));
        let written = program.sources.text(place);
        let mut out = Text { module: id.module, ..Text::default() };
        let line = match program.declaration(id).keyword {
            Keyword::Struct => return self.copy_struct(id, name),
            keyword @ (Keyword::Alias | Keyword::Const) => {
                self.write(body, &mut out, 0)?;
                let keyword = if keyword == Keyword::Alias { "alias" } else { "const" };
                format!("{keyword} {name} {};", out.text)
            }
            Keyword::Override if program.modules[id.module].defines.get(written).is_some() => {
                self.define(written, place, &mut out, 0)?;
                format!("const {name} = {};", out.text)
            }
            Keyword::Override => {
                let message = format!(
                    "a pipeline can set the override `{written}`, so its value is unknown: give \
                     it one among the defines"
                );
                return Err(program.sources.error_of(ErrorKind::Undecided, place, message));
            }
            Keyword::Var | Keyword::Fn => {
                let message =
                    format!("`{written}` is used as a type or a constant: declare it as one");
                return Err(program.sources.error(place, message));
            }
        };
        let weight = if out.has_composite { out.tokens + out.weight } else { 0 };
        if weight > MAX_WEIGHT {
            return Err(too_complex(program, place));
        }
        self.lines.push((line, *place));
        Ok(Copied { id, members: Vec::new(), weight })
    }

    fn copy_struct(&mut self, id: Id, name: &str) -> Result<Copied, Error> {
        let Program { sources, modules, .. } = self.program;
        let place = *self.program.name_of(id);
        let members = modules[id.module].members(self.program.declaration(id), sources)?;
        let mut lines = vec![(format!("struct {name} {{"), place)];
        let mut aligns = Vec::new();
        for (index, member) in members.iter().enumerate() {
            let mut line = String::new();
            for attribute in &member.attributes {
                let mut argument = || self.expression(id.module, attribute.arguments);
                line += &match sources.text(attribute.name) {
                    "align" => {
                        let (constant, value) = (align_of(name, index), argument()?);
                        aligns.push((format!("const {constant} = u32({value});"), *member.name));
                        format!("@align({value}) ")
                    }
                    // naga's sum of sizes overflows before it refuses them.
                    "size" => format!("@size(min({}, 0x7fffffff)) ", argument()?),
                    _ => continue,
                };
            }
            let ty = self.expression(id.module, member.ty)?;
            let ty = self.share(ty, member.name);
            lines.push((format!("{line}{}: {ty},", sources.text(member.name)), *member.name));
        }
        lines.push(("}".to_owned(), place));
        self.lines.extend(lines.into_iter().chain(aligns));
        Ok(Copied { id, members: members.iter().map(|member| *member.name).collect(), weight: 1 })
    }

    fn share(&mut self, ty: String, place: &Token) -> String {
        if !ty.contains('<') {
            return ty;
        }
        let alias = format!("member_type{}", self.aliases.len());
        let entry = self.aliases.entry(ty).or_insert_with_key(|ty| {
            self.lines.push((format!("alias {alias} = {ty};"), *place));
            alias
        });
        entry.clone()
    }

    fn write(&mut self, tokens: &[Token], out: &mut Text, depth: usize) -> Result<(), Error> {
        let program = self.program;
        program.sources.refuse(tokens.iter().find_map(|token| token.doubt))?;
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let before = tokens[..at].last();
            if before.is_none_or(|before| before.end != token.start) {
                out.text.push(' ');
            }
            out.tokens += 1;
            match token.kind {
                Kind::Mark(b'<') if out.text.trim_end().ends_with("array") => out.arrays += 1,
                Kind::Mark(b'(' | b'[') => out.brackets += 1,
                Kind::Mark(b')' | b']') => out.brackets = out.brackets.saturating_sub(1),
                _ => {}
            }
            // naga would build the zero value of even the largest array in full.
            let zero_value = token.is(b'(') && mark_at(tokens, at + 1, b')');
            let nesting = out.brackets.max(out.arrays).max(depth);
            if zero_value || out.tokens > MAX_TOKENS || nesting > MAX_DEPTH {
                return Err(too_complex(program, token));
            }
            let text = program.sources.text(token);
            let len = path_len(&tokens[at..]).max(1);
            match token.kind {
                Kind::Word | Kind::Quoted if !before.is_some_and(|before| before.is(b'.')) => {
                    self.name(&tokens[at..at + len], out, depth)?;
                }
                Kind::Hash | Kind::Value(None) => self.define(text, token, out, depth)?,
                Kind::Value(Some(suffix)) => {
                    out.text += if suffix == Suffix::Signed { "i32(" } else { "u32(" };
                    self.define(text, token, out, depth)?;
                    out.text.push(')');
                }
                Kind::Mark(b';' | b'{' | b'}' | b'@') | Kind::BlockStart | Kind::BlockEnd => {
                    let message = format!(
                        "`{text}` cannot be part of a type or a constant: check the syntax"
                    );
                    return Err(program.sources.error(token, message));
                }
                _ => out.text += text,
            }
            at += len;
        }
        Ok(())
    }

    fn name(&mut self, path: &[Token], out: &mut Text, depth: usize) -> Result<(), Error> {
        let (program, module) = (self.program, out.module);
        let (place, defines) = (&path[0], &program.modules[module].defines);
        let meanings = program.resolve(module, &program.sources.segments(path), place);
        if let Some(item) = &meanings.item
            && meanings.found.is_empty()
            && defines.get(item).is_some()
        {
            return self.define(item, place, out, depth);
        }
        let written = program.sources.text(place);
        match program.only(&meanings)? {
            Some(id) if place.is_macro && !program.name_of(id).is_macro => {
                return Err(clash(place, &program.sources));
            }
            Some(id) => {
                let name = self.declaration(id)?;
                out.weight += self.copied[&name].weight;
                out.has_composite |= out.weight > 0;
                out.text += &name;
            }
            None if defines.replaces(place, written) => {
                self.define(written, place, out, depth)?;
            }
            // Either built in, or naga will say that it is unknown.
            None => {
                out.has_composite |= written == "array";
                out.text += written;
            }
        }
        Ok(())
    }

    fn define(
        &mut self,
        name: &str,
        place: &Token,
        out: &mut Text,
        depth: usize,
    ) -> Result<(), Error> {
        let Program { sources, modules, .. } = self.program;
        let defines = &modules[out.module].defines;
        sources.refuse(defines.doubt_at(name, place))?;
        match defines.get(name) {
            None | Some(Define::Doubtful(_)) => {
                return Err(sources.error_of(ErrorKind::Undecided, place, no_value(name)));
            }
            Some(Define::Off) => out.text += "false",
            Some(Define::On(value)) if value.is_empty() => out.text += "true",
            Some(Define::On(value)) => self.write(value, out, depth + 1)?,
        }
        Ok(())
    }
}

/// The constant that has the `@align` of a copied struct's member, which naga does not keep.
pub(super) fn align_of(name: &str, member: usize) -> String {
    format!("{name}_align{member}")
}

pub(super) fn too_deep(program: &Program, place: &Token) -> Error {
    let message = format!(
        "structs and arrays nest more than {MAX_DEPTH} levels deep in `{}`: flatten them",
        program.sources.text(place)
    );
    program.sources.error_of(ErrorKind::Limit, place, message)
}

fn too_complex(program: &Program, place: &Token) -> Error {
    let message = format!(
        "this expression is too complex to evaluate: keep it within {MAX_TOKENS} tokens and \
         {MAX_DEPTH} levels of nesting, without large arrays or zero values such as `T()`"
    );
    program.sources.error_of(ErrorKind::Limit, place, message)
}
