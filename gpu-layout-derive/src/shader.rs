//! The path and the options of a `shader(..)` or `reference(..)` clause.

use crate::errors::{Errors, twice};
use crate::path::FilePath;
use crate::syntax::{After, plain};
use crate::words::words;
use proc_macro2::{Ident, Span, TokenStream};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, Lit, LitBool, LitInt, LitStr, Path, Result, Token};

words! {
    /// An option of the clause.
    Key {
        Name = "name", Set = "set", Group = "group", Binding = "binding",
        PushConstants = "push_constants", Files = "files", Include = "include", Define = "define",
        Undefined = "undefined", Ignore = "ignore", AnyNames = "any_names", Kernel = "kernel",
        Language = "language", Rules = "rules",
    }
}

words! {
    /// A `language` of hand-written source.
    Language {
        Glsl = "glsl", Hlsl = "hlsl", Slang = "slang", Metal = "metal", Cuda = "cuda", Hip = "hip",
        OpenCl = "opencl",
    }
}

/// What a clause says.
pub(crate) struct Request {
    pub span: Span,
    pub path: FilePath,
    pub options: Options,
}

#[derive(Default)]
pub(crate) struct Options {
    pub name: Option<String>,
    pub kernel: Option<String>,
    pub set: Option<u32>,
    pub binding: Option<u32>,
    pub push_constants: bool,
    pub files: Vec<FilePath>,
    pub folders: Vec<FilePath>,
    pub defines: Vec<(String, String)>,
    pub undefined_is_false: bool,
    pub ignored: Vec<String>,
    pub any_names: bool,
    pub language: Option<Language>,
    pub rules: Option<Path>,
}

impl Request {
    /// Parses what is between the clause's parentheses. After a mistake there is no request.
    pub fn parse(keyword: &Ident, input: ParseStream<'_>, errors: &mut Errors) -> Option<Self> {
        if input.is_empty() {
            let example = format!("{keyword}(\"path/to/file\", option, ..)");
            errors.at(keyword, &format!("start with the path: `{example}`"));
        }
        let (mut path, mut options) = (None, Options::default());
        let (mut is_first, before) = (true, errors.count());
        errors.each(input, &mut |input, _| match std::mem::take(&mut is_first) {
            true => input.parse().map(|parsed| path = Some(parsed)),
            false => options.add(input),
        });
        (errors.count() == before).then_some(Self { span: keyword.span(), path: path?, options })
    }

    #[cfg(not(feature = "reference"))]
    pub fn read(&self, _: Wanted, _: &Around<'_>, _: &TokenStream) -> Result<Read> {
        let extension = self.path.value.rsplit_once('.').map(|(_, it)| it.to_ascii_lowercase());
        let feature = match extension.as_deref() {
            _ if self.options.language.is_some() => "c-family",
            Some("wgsl" | "wesl") => "wgsl",
            Some("layout") => "reference",
            Some("spv" | "spirv" | "bin") | None => "spirv",
            Some(_) => "c-family",
        };
        Err(Error::new(
            self.span,
            format!("this check needs a reader; turn on the feature `{feature}` of gpu-layout"),
        ))
    }
}

impl Options {
    fn add(&mut self, input: ParseStream<'_>) -> Result<()> {
        use std::mem::replace;
        let word = Ident::parse_any(input)?;
        let key = Key::among(&word, Key::ALL, "an option of this clause")?;
        let after = After(&word, input);
        let number = || {
            let literal = input.parse::<Token![=]>().and_then(|_| input.parse::<LitInt>());
            literal.map_err(|_| Error::new(word.span(), format!("write a literal, as in `{word} = 0`; a macro cannot see a constant's value")))?.base10_parse()
        };
        let mut is_repeated = false;
        match key {
            Key::Name => match after.value("").and_then(<LitStr as Parse>::parse) {
                Ok(name) => is_repeated = self.name.replace(name.value()).is_some(),
                Err(_) => return Err(after.usage(" = \"Struct\"")),
            },
            Key::Kernel => match after.value("").and_then(<LitStr as Parse>::parse) {
                Ok(name) => is_repeated = self.kernel.replace(name.value()).is_some(),
                Err(_) => return Err(after.usage(" = \"function\"")),
            },
            Key::Language => {
                let name = after.value(" = cuda")?.parse().map_err(|_| after.usage(" = cuda"))?;
                let what = "a language of the C family";
                let language = Language::among(&name, Language::ALL, what)?;
                is_repeated = self.language.replace(language).is_some();
            }
            Key::Rules => match after.value("").and_then(Path::parse_mod_style) {
                Ok(rules) => is_repeated = self.rules.replace(rules).is_some(),
                Err(_) => return Err(after.usage(" = Std430")),
            },
            Key::Set | Key::Group => is_repeated = self.set.replace(number()?).is_some(),
            Key::Binding => is_repeated = self.binding.replace(number()?).is_some(),
            Key::PushConstants => is_repeated = replace(&mut self.push_constants, true),
            Key::AnyNames => is_repeated = replace(&mut self.any_names, true),
            Key::Undefined => match after.value("").and_then(LitBool::parse) {
                Ok(it) if !it.value => is_repeated = replace(&mut self.undefined_is_false, true),
                _ => return Err(after.usage(" = false")),
            },
            Key::Files => self.files.extend(after.list("(\"path\", ..)", FilePath::parse)?),
            Key::Include => self.folders.extend(after.list("(\"path\", ..)", FilePath::parse)?),
            Key::Ignore => self.ignored.extend(after.list("(NAME, ..)", member_path)?),
            Key::Define => {
                for (name, value) in after.list("(NAME, ..)", define)? {
                    if self.defines.iter().any(|(earlier, _)| *earlier == name) {
                        let message = format!("`{name}` is defined twice; remove one");
                        return Err(Error::new(word.span(), message));
                    }
                    self.defines.push((name, value));
                }
            }
        }
        let key = if key == Key::Group { Key::Set } else { key };
        if is_repeated { Err(twice(&word, key.text())) } else { Ok(()) }
    }
}

/// What a clause is about.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Type,
    Reference,
    /// A table of so many bindings.
    Resources(usize),
}

/// What is written around a clause, and lays out source that fixes no layout.
#[cfg_attr(not(feature = "reference"), expect(dead_code))]
pub(crate) enum Around<'a> {
    /// The rule set of the enclosing `under(..)`.
    Under(Option<&'a Path>),
    /// A table's `language`, and its bindings that have `rules`.
    Table(&'static str, Vec<OwnRules<'a>>),
}

/// The `rules` of one binding.
#[cfg_attr(not(feature = "reference"), expect(dead_code))]
pub(crate) struct OwnRules<'a> {
    pub rules: &'a Path,
    pub is_uniform: bool,
    /// Its set, unless that is 0 by default, and its binding. Push constants have none.
    pub slot: Option<(Option<&'a Expr>, &'a Expr)>,
}

/// What was read.
pub(crate) struct Read {
    /// An expression for it and for the options.
    pub clause: TokenStream,
    /// How much memory a comparison with it needs.
    pub parts: usize,
    /// How many of Rust's addresses in a row the comparison may need to follow.
    pub hops: usize,
    /// Items that make cargo rebuild when a file changes, and that confirm the rule sets' names.
    pub tracking: TokenStream,
    /// The rule set that a reference layout names.
    pub rules: Option<Ident>,
}

/// Words with dots between them.
fn member_path(input: ParseStream<'_>) -> Result<String> {
    let mut path = word(input)?;
    while input.parse::<Option<Token![.]>>()?.is_some() {
        path = format!("{path}.{}", word(input)?);
    }
    Ok(path)
}

/// A name, a number or a string.
fn word(input: ParseStream<'_>) -> Result<String> {
    if input.peek(LitStr) {
        Ok(input.parse::<LitStr>()?.value())
    } else if input.peek(LitInt) {
        Ok(input.parse::<LitInt>()?.base10_digits().into())
    } else {
        Ok(plain(&Ident::parse_any(input)?))
    }
}

/// `NAME`, which is true, or `NAME = literal`.
fn define(input: ParseStream<'_>) -> Result<(String, String)> {
    let name = word(input)?;
    if input.parse::<Option<Token![=]>>()?.is_none() {
        return Ok((name, "true".into()));
    }
    let advice = "a macro cannot see a constant's value; write a literal here, or check at run time with `Shader::define`";
    let value = match input.parse::<Lit>().map_err(|error| Error::new(error.span(), advice))? {
        Lit::Bool(value) => value.value.to_string(),
        Lit::Str(value) => value.value(),
        Lit::Int(value) if value.suffix().len() == 1 => value.to_string(),
        Lit::Int(value) => value.base10_digits().into(),
        Lit::Float(value) => value.base10_digits().into(),
        other => {
            return Err(Error::new(other.span(), "write `true`, `false`, a number or a string"));
        }
    };
    Ok((name, value))
}
