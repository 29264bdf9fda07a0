//! Reads the `#[gpu(..)]` attributes of a struct of bindings and of its fields.

use crate::clause::{Keyword, misplaced};
use crate::errors::{Errors, twice, unknown};
use crate::shader::Request;
use crate::syntax::{After, is_at_end, list};
use crate::words::words;
use gpu_layout_model::bindings::Stages;
use proc_macro2::{Ident, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Error, Expr, LitStr, Meta, Path, Result, Type, parenthesized};

words! {
    /// A key of `#[gpu(..)]`.
    Key {
        Uniform = "uniform", Storage = "storage", PushConstants = "push_constants",
        Texture = "texture", StorageTexture = "storage_texture", Sampler = "sampler",
        AccelerationStructure = "acceleration_structure", Set = "set", Group = "group",
        Binding = "binding", Stages = "stages", Count = "count", DynamicOffset = "dynamic_offset",
        Readonly = "readonly", Writeonly = "writeonly", Budget = "budget", Rules = "rules",
        Rename = "rename", Annotate = "annotate", Skip = "skip", WorkgroupSize = "workgroup_size",
        Language = "language", Crate = "crate",
    }
}

words! {
    /// A `language`. The runtime crate has a type of each name, with its rule sets.
    Language {
        Wgsl = "wgsl", Glsl = "glsl", Hlsl = "hlsl", HlslVulkan = "hlsl_vulkan",
        HlslDxLayout = "hlsl_dx_layout", Slang = "slang",
    }
}

impl Key {
    pub const KINDS: &[Self] = {
        use Key::*;
        &[Uniform, Storage, PushConstants, Texture, StorageTexture, Sampler, AccelerationStructure]
    };

    fn on(word: &Ident, is_field: bool) -> Result<Self> {
        use Key::*;
        if !is_field {
            let known = [WorkgroupSize, Language, Set, Group, Stages, Annotate, Crate];
            return Self::among(word, &known, "a `gpu` attribute of a struct of bindings");
        }
        let mut known = Self::ALL.to_vec();
        known.retain(|key| !matches!(key, WorkgroupSize | Language | Crate));
        Self::among(word, &known, "a `gpu` attribute of a binding")
    }
}

#[derive(Default)]
pub(super) struct Attrs {
    /// Every key, in written order, with `Set` for `group`. The fields below have their values.
    pub keys: Vec<(Key, Ident)>,
    pub set: Option<Expr>,
    pub binding: Option<Expr>,
    pub count: Option<Expr>,
    pub budget: Option<Expr>,
    /// The type in a buffer or in push constants.
    pub ty: Option<Type>,
    /// What is in the parentheses of a texture or sampler.
    pub words: Vec<TokenTree>,
    pub stages: Option<Stages>,
    pub workgroup_size: Vec<Expr>,
    pub annotations: Vec<Expr>,
    pub language: Option<Language>,
    pub rules: Option<Path>,
    pub krate: Option<Path>,
    pub rename: Option<LitStr>,
    pub docs: Vec<Expr>,
    pub shaders: Vec<Request>,
    /// Whether an attribute was refused, so that what it would have said is not missed as well.
    pub is_broken: bool,
}

impl Attrs {
    pub fn parse(attributes: &[Attribute], on_field: bool, errors: &mut Errors) -> Self {
        let (mut attrs, before) = (Self::default(), errors.count());
        for attribute in attributes {
            let Some(name) = attribute.path().get_ident() else { continue };
            match (name.to_string().as_str(), &attribute.meta) {
                ("doc", Meta::NameValue(doc)) => attrs.docs.push(doc.value.clone()),
                ("gpu", _) => errors.each_inside(attribute, &mut |it, _| attrs.add(it, on_field)),
                ("gpu_assert", _) => errors.each_inside(attribute, &mut |input, errors| {
                    attrs.shaders.extend(clause(input, on_field, errors)?);
                    Ok(())
                }),
                _ => {}
            }
        }
        Self { is_broken: errors.count() > before, ..attrs }
    }

    fn add(&mut self, input: ParseStream<'_>, on_field: bool) -> Result<()> {
        let word = Ident::parse_any(input)?;
        if word == Keyword::Shader.text() {
            return Err(misplaced(&word));
        }
        let key = match Key::on(&word, on_field)? {
            Key::Group => Key::Set,
            key => key,
        };
        if key != Key::Annotate && self.has(key) {
            return Err(twice(&word, key.text()));
        }
        let after = After(&word, input);
        match key {
            Key::Set => self.set = Some(after.value(" = 1")?.parse()?),
            Key::Binding => self.binding = Some(after.value(" = 1")?.parse()?),
            Key::Count => self.count = Some(after.value(" = 1")?.parse()?),
            Key::Budget => self.budget = Some(after.value(" = 1")?.parse()?),
            Key::Uniform | Key::Storage | Key::PushConstants => {
                let mut types = after.list("(Type)", Type::parse)?;
                let only = types.pop().filter(|_| types.is_empty());
                self.ty = Some(only.ok_or_else(|| after.usage("(Type)"))?);
            }
            Key::Texture | Key::StorageTexture | Key::Sampler if input.peek(syn::token::Paren) => {
                self.words = list(input, TokenTree::parse)?;
            }
            Key::Stages => {
                let all =
                    after.list("(vertex, fragment)", stage)?.into_iter().reduce(Stages::union);
                self.stages = Some(all.ok_or_else(|| after.usage("(vertex, fragment)"))?);
            }
            Key::WorkgroupSize => {
                self.workgroup_size = after.list("(8, 8, 1)", Expr::parse)?;
                if !(1..=3).contains(&self.workgroup_size.len()) {
                    return Err(after.usage("(8, 8, 1)"));
                }
            }
            Key::Annotate => self.annotations.extend(after.list("(value, ..)", Expr::parse)?),
            Key::Language => {
                let (name, what) = (after.value(" = glsl")?.parse()?, "a language with bindings");
                self.language = Some(Language::among(&name, Language::ALL, what)?);
            }
            Key::Rules => self.rules = Some(after.value(" = ScalarBlock")?.parse()?),
            Key::Crate => self.krate = Some(after.value(" = my_engine::gpu_layout")?.parse()?),
            Key::Rename => self.rename = Some(after.value(" = \"name\"")?.parse()?),
            _ if is_at_end(input) => {}
            _ => return Err(after.usage("")),
        }
        self.keys.push((key, word));
        Ok(())
    }

    /// Where `key` is written.
    pub fn get(&self, key: Key) -> Option<&Ident> {
        self.keys.iter().find(|(given, _)| *given == key).map(|(_, word)| word)
    }

    pub fn has(&self, key: Key) -> bool {
        self.get(key).is_some()
    }
}

fn clause(input: ParseStream<'_>, on_field: bool, errors: &mut Errors) -> Result<Option<Request>> {
    let word: Ident = input.parse()?;
    if on_field || word != Keyword::Shader.text() {
        let message = "bindings have one assertion: `shader(\"path\", ..)`, on the struct";
        return Err(Error::new(word.span(), message));
    }
    let content;
    parenthesized!(content in input);
    Ok(Request::parse(&word, &content, errors))
}

fn stage(input: ParseStream<'_>) -> Result<Stages> {
    let word: Ident = input.parse()?;
    let found = Stages::NAMED.iter().find(|(name, _)| word == name).map(|(_, stage)| *stage);
    found.ok_or_else(|| unknown(&word, "a shader stage", &Stages::NAMED.map(|(name, _)| name)))
}
