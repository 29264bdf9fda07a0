//! Reads `#[gpu(..)]`, `#[gpu_assert(..)]`, `#[repr(..)]` and doc comments.

use crate::assert::{self, Clause};
use crate::errors::{Errors, unknown};
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Error, Expr, LitInt, LitStr, Meta, Path, Result, Token, Type, parenthesized};

/// What an attribute is written on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Struct,
    Enum,
    Field,
    Variant,
}

impl Target {
    fn describe(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Struct => (
                "a struct",
                &[
                    "vector",
                    "matrix",
                    "row_major",
                    "align",
                    "size",
                    "rename",
                    "crate",
                    "soa",
                    "annotate",
                ],
            ),
            Self::Enum => ("an enum", &["rename", "crate", "dispatch", "annotate"]),
            Self::Variant => ("a variant", &["rename", "ty", "annotate"]),
            Self::Field => (
                "a field",
                &[
                    "vector",
                    "matrix",
                    "array",
                    "struct",
                    "pad",
                    "skip",
                    "align",
                    "size",
                    "flatten",
                    "rename",
                    "atomic",
                    "row_major",
                    "words",
                    "pod",
                    "via",
                    "flags",
                    "normalized",
                    "integer",
                    "location",
                    "constant_id",
                    "soa",
                    "annotate",
                ],
            ),
        }
    }
}

/// The attributes that change what a type stands for, in the order of the runtime crate's bits.
const VIEWS: [&str; 8] =
    ["vector", "matrix", "array", "struct", "flatten", "row_major", "words", "atomic"];

#[derive(Default)]
pub(crate) struct Attrs {
    /// Every key of `#[gpu(..)]`, with its text.
    pub keys: Vec<(String, Ident)>,
    pub align: Option<Expr>,
    pub size: Option<Expr>,
    pub location: Option<Expr>,
    pub constant_id: Option<Expr>,
    pub rename: Option<LitStr>,
    /// The type after `pod`, `via` or `ty`.
    pub stand_in: Option<Type>,
    pub krate: Option<Path>,
    pub annotations: Vec<Expr>,
    pub repr: Repr,
    /// One expression for each line.
    pub docs: Vec<Expr>,
    pub clauses: Vec<Clause>,
    /// Whether a clause says `Self`, which means nothing outside an impl.
    pub uses_self: bool,
}

#[derive(Default)]
pub(crate) struct Repr {
    pub c: bool,
    pub transparent: bool,
    pub aligns: Vec<LitInt>,
    pub integer: Option<Ident>,
}

impl Attrs {
    pub fn parse(attributes: &[Attribute], target: Target, errors: &mut Errors) -> Self {
        let mut attrs = Self::default();
        for attribute in attributes {
            let Some(name) = attribute.path().get_ident() else { continue };
            let parsed = match (name.to_string().as_str(), &attribute.meta) {
                ("doc", Meta::NameValue(doc)) => {
                    attrs.docs.push(doc.value.clone());
                    Ok(())
                }
                ("gpu", _) => attribute.parse_args_with(|input: ParseStream<'_>| {
                    errors.each(input, |input, _| attrs.key(input, target));
                    Ok(())
                }),
                ("gpu_assert", _) if target == Target::Variant => Err(Error::new_spanned(
                    attribute,
                    "a variant has no layout; move `gpu_assert` to the enum",
                )),
                ("gpu_assert", _) => attribute.parse_args_with(|input: ParseStream<'_>| {
                    attrs.uses_self |=
                        crate::types::mentions(input.cursor().token_stream(), &|word| {
                            word == "Self"
                        });
                    attrs.clauses.extend(assert::parse_clauses(
                        input,
                        target == Target::Field,
                        errors,
                    ));
                    Ok(())
                }),
                ("repr", _) => attribute.parse_args_with(|input: ParseStream<'_>| {
                    errors.each(input, |input, _| attrs.repr.hint(input));
                    Ok(())
                }),
                _ => Ok(()),
            };
            if let Err(error) = parsed {
                errors.add(error);
            }
        }
        attrs
    }

    fn key(&mut self, input: ParseStream<'_>, target: Target) -> Result<()> {
        let key = Ident::parse_any(input)?;
        let text = key.to_string();
        let (place, known) = target.describe();
        if !known.contains(&text.as_str()) {
            // What is misplaced on an enum most likely belongs on a struct.
            let likeliest = if target == Target::Enum { Target::Struct } else { Target::Field };
            let mut others =
                [likeliest, Target::Field, Target::Struct, Target::Enum, Target::Variant]
                    .into_iter()
                    .map(Target::describe);
            return Err(match others.find(|(_, known)| known.contains(&text.as_str())) {
                Some((right, _)) => {
                    Error::new(key.span(), format!("`{text}` belongs on {right}, not on {place}"))
                }
                None if assert::is_clause(&key) => assert::misplaced(&key),
                None => unknown(&key, &format!("a `gpu` attribute of {place}"), known),
            });
        }
        if text == "annotate" {
            self.annotations.extend(list(input, |input| input.parse())?);
            return Ok(());
        }
        if self.has(&text) {
            return Err(Error::new(key.span(), format!("`{text}` is given twice; remove one")));
        }

        let value = |example: &str| match input.parse::<Token![=]>() {
            Ok(_) => Ok(input),
            Err(_) => Err(Error::new(
                key.span(),
                format!("`{text}` needs a value, as in `{text} = {example}`"),
            )),
        };
        match text.as_str() {
            "align" => self.align = Some(value("16")?.parse()?),
            "size" => self.size = Some(value("16")?.parse()?),
            "location" => self.location = Some(value("0")?.parse()?),
            "constant_id" => self.constant_id = Some(value("0")?.parse()?),
            "rename" => self.rename = Some(value("\"name\"")?.parse()?),
            "ty" => self.stand_in = Some(value("f32")?.parse()?),
            "pod" | "via" => self.stand_in = Some(value("Vector<f32, 3>")?.parse()?),
            "crate" if value("my_engine::gpu_layout")?.peek(LitStr) => {
                self.krate = Some(input.parse::<LitStr>()?.parse()?);
            }
            "crate" => self.krate = Some(input.parse()?),
            _ if input.is_empty() || input.peek(Token![,]) => {}
            _ => {
                return Err(Error::new(
                    key.span(),
                    format!("`{text}` takes no value; write `#[gpu({text})]`"),
                ));
            }
        }
        self.keys.push((text, key));
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&Ident> {
        self.keys.iter().find(|(text, _)| text == key).map(|(_, ident)| ident)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The runtime crate's bits for the attributes that change what the type stands for.
    pub fn written_view(&self) -> u16 {
        if self.keys.is_empty() {
            return 0;
        }
        VIEWS.iter().enumerate().map(|(bit, view)| u16::from(self.has(view)) << bit).sum()
    }

    /// Those that the type is told of. An array of atomics cannot be a vector, so it needs no `array`.
    pub fn view(&self) -> u16 {
        const ARRAY: u16 = 1 << 2;
        self.written_view() & !if self.has("atomic") { ARRAY } else { 0 }
    }

    pub fn doc(&self) -> TokenStream {
        doc(&self.docs)
    }
}

/// The doc comment among `attributes`.
pub(crate) fn doc_of(attributes: &[Attribute]) -> TokenStream {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(line) if line.path.is_ident("doc") => Some(line.value.clone()),
        _ => None,
    });
    doc(&lines.collect::<Vec<_>>())
}

/// Joins the lines of a doc comment into an expression of type `&str`.
fn doc(lines: &[Expr]) -> TokenStream {
    let literal = |line: &Expr| match line {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => {
            let text = text.value();
            Some(text.strip_prefix(' ').unwrap_or(&text).to_owned())
        }
        _ => None,
    };
    if let Some(lines) = lines.iter().map(literal).collect::<Option<Vec<_>>>() {
        return lines.join("\n").trim().to_token_stream();
    }
    let lines = lines.iter().map(|line| {
        literal(line).map_or_else(|| line.to_token_stream(), |text| text.to_token_stream())
    });
    quote::quote!(::core::concat!(#(#lines, "\n"),*))
}

/// Parses `(item, ..)`.
pub(crate) fn list<T>(
    input: ParseStream<'_>,
    item: fn(ParseStream<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let content;
    parenthesized!(content in input);
    let items = content.parse_terminated(item, Token![,]);
    // syn would report what is left after a mistake as a second one.
    content.parse::<TokenStream>()?;
    Ok(items?.into_iter().collect())
}

impl Repr {
    fn hint(&mut self, input: ParseStream<'_>) -> Result<()> {
        let hint: Ident = input.parse()?;
        let mut number = None;
        if input.peek(syn::token::Paren) {
            let content;
            parenthesized!(content in input);
            number = Some(content.parse()?);
        }
        match hint.to_string().as_str() {
            "C" => self.c = true,
            "transparent" => self.transparent = true,
            "align" => self.aligns.extend(number),
            "packed" | "Rust" => {}
            _ => self.integer = Some(hint),
        }
        Ok(())
    }
}
