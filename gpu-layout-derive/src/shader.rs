//! The `shader(..)` and `reference(..)` clauses: reads the files, and lists what they declare.

use crate::ast::plain;
use crate::errors::{Errors, unknown};
use crate::path::FilePath;
use proc_macro2::{Ident, Span, TokenStream};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Lit, LitBool, LitInt, LitStr, Result, Token};

const OPTIONS: &[&str] = &[
    "name",
    "set",
    "group",
    "binding",
    "push_constants",
    "files",
    "include",
    "define",
    "undefined",
    "ignore",
    "any_names",
];

/// What a clause says.
pub(crate) struct Request {
    pub span: Span,
    pub path: FilePath,
    pub name: Option<String>,
    pub set: Option<u32>,
    pub binding: Option<u32>,
    pub push_constants: bool,
    pub files: Vec<FilePath>,
    pub folders: Vec<FilePath>,
    pub defines: Vec<(String, String)>,
    pub undefined_is_false: bool,
    pub ignored: Vec<String>,
    pub any_names: bool,
}

impl Request {
    /// Parses what is between the clause's parentheses. After a mistake there is no request.
    pub fn parse(keyword: &Ident, input: ParseStream<'_>, errors: &mut Errors) -> Option<Self> {
        let (mut request, mut is_first, mut is_valid) = (None, true, true);
        errors.each(input, |input, _| {
            let parsed = match &mut request {
                _ if std::mem::take(&mut is_first) => {
                    input.parse().map(|path| request = Some(Self::new(keyword.span(), path)))
                }
                Some(request) => request.option(input),
                // The options after a bad path may have mistakes of their own.
                None => Self::new(keyword.span(), FilePath::empty(keyword.span())).option(input),
            };
            is_valid &= parsed.is_ok();
            parsed
        });
        if is_first {
            errors.at(
                keyword,
                format!("start with the path: `{keyword}(\"path/to/file\", option, ..)`"),
            );
        }
        request.filter(|_| is_valid)
    }

    fn new(span: Span, path: FilePath) -> Self {
        Self {
            span,
            path,
            name: None,
            set: None,
            binding: None,
            push_constants: false,
            files: Vec::new(),
            folders: Vec::new(),
            defines: Vec::new(),
            undefined_is_false: false,
            ignored: Vec::new(),
            any_names: false,
        }
    }

    fn option(&mut self, input: ParseStream<'_>) -> Result<()> {
        let key = Ident::parse_any(input)?;
        let usage =
            |example: &str| Error::new(key.span(), format!("write this as `{key}{example}`"));
        let number = || {
            let literal = input.parse::<Token![=]>().and_then(|_| input.parse::<LitInt>());
            literal.map_err(|_| Error::new(key.span(), format!("write a literal, as in `{key} = 0`; a macro cannot see a constant's value")))?.base10_parse()
        };
        let repeated = match key.to_string().as_str() {
            "name" => self
                .name
                .replace(
                    input
                        .parse::<Token![=]>()
                        .and_then(|_| input.parse::<LitStr>())
                        .map_err(|_| usage(" = \"Struct\""))?
                        .value(),
                )
                .is_some(),
            "set" | "group" => self.set.replace(number()?).is_some(),
            "binding" => self.binding.replace(number()?).is_some(),
            "push_constants" => std::mem::replace(&mut self.push_constants, true),
            "any_names" => std::mem::replace(&mut self.any_names, true),
            "undefined" => match input.parse::<Token![=]>().and_then(|_| input.parse()) {
                Ok(LitBool { value: false, .. }) => {
                    std::mem::replace(&mut self.undefined_is_false, true)
                }
                _ => return Err(usage(" = false")),
            },
            "files" | "include" if !input.peek(syn::token::Paren) => {
                return Err(usage("(\"path\", ..)"));
            }
            "ignore" | "define" if !input.peek(syn::token::Paren) => {
                return Err(usage("(NAME, ..)"));
            }
            "files" => extend(&mut self.files, input, FilePath::parse)?,
            "include" => extend(&mut self.folders, input, FilePath::parse)?,
            "ignore" => extend(&mut self.ignored, input, member_path)?,
            "define" => {
                for (name, value) in crate::attr::list(input, define)? {
                    if self.defines.iter().any(|(earlier, _)| *earlier == name) {
                        return Err(Error::new(
                            key.span(),
                            format!("`{name}` is defined twice; remove one"),
                        ));
                    }
                    self.defines.push((name, value));
                }
                false
            }
            _ => return Err(unknown(&key, "an option of this clause", OPTIONS)),
        };
        if repeated {
            let key = if key == "group" { Ident::new("set", key.span()) } else { key };
            Err(Error::new(key.span(), format!("`{key}` is given twice; remove one")))
        } else {
            Ok(())
        }
    }

    #[cfg(not(feature = "reference"))]
    pub fn read(&self, _: Wanted, _: &TokenStream) -> Result<Read> {
        let feature = match self.path.value.rsplit('.').next() {
            Some("wgsl" | "wesl") => "wgsl",
            Some("layout") => "reference",
            _ => "spirv",
        };
        Err(Error::new(
            self.span,
            format!("this check needs a reader; turn on the feature `{feature}` of gpu-layout"),
        ))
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

/// What was read.
pub(crate) struct Read {
    /// An expression for it and for the options.
    pub clause: TokenStream,
    /// How much memory a comparison with it needs.
    pub parts: usize,
    /// How many of Rust's addresses in a row the comparison may need to follow.
    pub hops: usize,
    /// Items that make cargo rebuild when a file changes.
    pub tracking: TokenStream,
    /// The rule set that a reference layout names.
    pub rules: Option<Ident>,
}

fn extend<T>(
    list: &mut Vec<T>,
    input: ParseStream<'_>,
    item: fn(ParseStream<'_>) -> Result<T>,
) -> Result<bool> {
    list.extend(crate::attr::list(input, item)?);
    Ok(false)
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
