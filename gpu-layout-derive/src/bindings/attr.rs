//! Reads the `#[gpu(..)]` attributes of a struct of bindings and of its fields.

use crate::attr::list;
use crate::errors::{Errors, unknown};
use crate::shader::Request;
use proc_macro2::{Ident, Span, TokenTree};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Error, Expr, LitStr, Path, Result, Token, Type, parenthesized};

pub(super) const KINDS: &[&str] = &[
    "uniform",
    "storage",
    "push_constants",
    "texture",
    "storage_texture",
    "sampler",
    "acceleration_structure",
];
const FIELD_OPTIONS: &[&str] = &[
    "set",
    "group",
    "binding",
    "stages",
    "count",
    "dynamic_offset",
    "readonly",
    "writeonly",
    "budget",
    "rules",
    "rename",
    "annotate",
    "skip",
];
const ON_STRUCTS: &[&str] =
    &["workgroup_size", "language", "set", "group", "stages", "annotate", "crate"];
const LANGUAGES: &[&str] = &["wgsl", "glsl", "hlsl", "hlsl_vulkan", "hlsl_dx_layout", "slang"];
const STAGES: &[&str] = &[
    "vertex",
    "fragment",
    "compute",
    "task",
    "mesh",
    "geometry",
    "tessellation_control",
    "tessellation_evaluation",
    "ray_generation",
    "any_hit",
    "closest_hit",
    "miss",
    "intersection",
    "callable",
];

#[derive(Default)]
pub(super) struct Attrs {
    /// Every key, with its text. `group` is recorded as `set`.
    pub keys: Vec<(String, Ident)>,
    /// The values of the keys that take a number.
    numbers: Vec<(String, Expr)>,
    /// The type in a buffer or in push constants.
    pub ty: Option<Type>,
    /// The words in the parentheses of a texture or sampler.
    pub words: Vec<(String, Span)>,
    pub stages: Vec<Ident>,
    pub workgroup_size: Vec<Expr>,
    pub annotations: Vec<Expr>,
    pub language: Option<Ident>,
    pub rules: Option<Path>,
    pub krate: Option<Path>,
    pub rename: Option<LitStr>,
    pub shaders: Vec<Request>,
    /// Whether an attribute was refused, so that what it would have said is not missed as well.
    pub is_broken: bool,
}

impl Attrs {
    pub fn parse(attributes: &[Attribute], on_field: bool, errors: &mut Errors) -> Self {
        let mut attrs = Self::default();
        for attribute in attributes.iter().filter(|attribute| {
            attribute.path().is_ident("gpu") || attribute.path().is_ident("gpu_assert")
        }) {
            let parsed = attribute.parse_args_with(|input: ParseStream<'_>| {
                errors.each(input, |input, errors| {
                    let parsed = if attribute.path().is_ident("gpu") {
                        attrs.key(input, on_field)
                    } else {
                        attrs.clause(input, on_field, errors)
                    };
                    attrs.is_broken |= parsed.is_err();
                    parsed
                });
                Ok(())
            });
            attrs.is_broken |= parsed.is_err();
            parsed.unwrap_or_else(|error| errors.add(error));
        }
        attrs
    }

    fn clause(
        &mut self,
        input: ParseStream<'_>,
        on_field: bool,
        errors: &mut Errors,
    ) -> Result<()> {
        let keyword: Ident = input.parse()?;
        if on_field || keyword != "shader" {
            return Err(Error::new(
                keyword.span(),
                "bindings have one assertion: `shader(\"path\", ..)`, on the struct",
            ));
        }
        let content;
        parenthesized!(content in input);
        self.shaders.extend(Request::parse(&keyword, &content, errors));
        Ok(())
    }

    fn key(&mut self, input: ParseStream<'_>, on_field: bool) -> Result<()> {
        let key = Ident::parse_any(input)?;
        let (known, place) = if on_field {
            ([KINDS, FIELD_OPTIONS].concat(), "a binding")
        } else {
            (ON_STRUCTS.to_vec(), "a struct of bindings")
        };
        if key == "shader" {
            return Err(crate::assert::misplaced(&key));
        }
        if !known.iter().any(|known| key == known) {
            return Err(unknown(&key, &format!("a `gpu` attribute of {place}"), &known));
        }
        let text = if key == "group" { "set".into() } else { key.to_string() };
        if self.get(&text).is_some() && text != "annotate" {
            return Err(Error::new(key.span(), format!("`{text}` is given twice; remove one")));
        }

        let usage =
            |example: &str| Error::new(key.span(), format!("write this as `{key}{example}`"));
        let value =
            |example: &str| input.parse::<Token![=]>().map(|_| input).map_err(|_| usage(example));
        let arguments = |example: &str| {
            if input.peek(syn::token::Paren) { Ok(input) } else { Err(usage(example)) }
        };
        match text.as_str() {
            "set" | "binding" | "count" | "budget" => {
                self.numbers.push((text.clone(), value(" = 1")?.parse()?))
            }
            "uniform" | "storage" | "push_constants" => {
                let mut types = list(arguments("(Type)")?, |input| input.parse())?;
                self.ty =
                    Some(types.pop().filter(|_| types.is_empty()).ok_or_else(|| usage("(Type)"))?);
            }
            "texture" | "storage_texture" | "sampler" if input.peek(syn::token::Paren) => {
                self.words = list(input, |input| {
                    input.parse::<TokenTree>().map(|word| (word.to_string(), word.span()))
                })?;
            }
            "stages" => {
                self.stages = list(arguments("(vertex, fragment)")?, |input| input.parse())?;
                match self.stages.iter().find(|stage| !STAGES.iter().any(|known| *stage == known)) {
                    Some(stage) => return Err(unknown(stage, "a shader stage", STAGES)),
                    None if self.stages.is_empty() => return Err(usage("(vertex, fragment)")),
                    None => {}
                }
            }
            "workgroup_size" => {
                self.workgroup_size = list(arguments("(8, 8, 1)")?, |input| input.parse())?;
                if !(1..=3).contains(&self.workgroup_size.len()) {
                    return Err(usage("(8, 8, 1)"));
                }
            }
            "annotate" => {
                self.annotations.extend(list(arguments("(value, ..)")?, |input| input.parse())?)
            }
            "language" => match value(" = glsl")?.parse::<Ident>()? {
                language if LANGUAGES.iter().any(|known| language == known) => {
                    self.language = Some(language)
                }
                other => return Err(unknown(&other, "a language with bindings", LANGUAGES)),
            },
            "rules" => self.rules = Some(value(" = ScalarBlock")?.parse()?),
            "crate" => self.krate = Some(value(" = my_engine::gpu_layout")?.parse()?),
            "rename" => self.rename = Some(value(" = \"name\"")?.parse()?),
            _ if input.is_empty() || input.peek(Token![,]) => {}
            _ => return Err(usage("")),
        }
        self.keys.push((text, key));
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&Ident> {
        self.keys.iter().find(|(text, _)| text == key).map(|(_, ident)| ident)
    }

    pub fn number(&self, key: &str) -> Option<&Expr> {
        self.numbers.iter().find(|(text, _)| text == key).map(|(_, value)| value)
    }
}
