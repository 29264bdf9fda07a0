//! Reads the clauses of `#[gpu_assert(..)]` and `assert_layout!`.

use crate::errors::Errors;
use crate::shader::{Request, Wanted};
use crate::syntax::{comma, is_at_end};
use crate::words::words;
use proc_macro2::{Ident, Span, TokenTree};
use syn::parse::ParseStream;
use syn::{Error, Expr, Path, Result, Token, Type, parenthesized};

words! {
    /// The word that a clause starts with.
    Keyword {
        Size = "size", MaxSize = "max_size", Align = "align", LoadWidth = "load_width",
        Offsets = "offsets", NoPadding = "no_padding", Exact = "exact", SameBytes = "same_bytes",
        SameAs = "same_as", Shader = "shader", Reference = "reference", Under = "under",
        Offset = "offset",
    }
}

impl Keyword {
    const ON_FIELDS: &[Self] = &[Self::Offset, Self::Under];
    pub const ON_TYPES: &[Self] = {
        use Keyword::*;
        &[
            Size, MaxSize, Align, LoadWidth, Offsets, NoPadding, Exact, SameBytes, SameAs, Shader,
            Reference, Under,
        ]
    };
}

/// Reports a clause inside `#[gpu(..)]`.
pub(crate) fn misplaced(word: &Ident) -> Error {
    let message = format!("`{word}` is an assertion; move it to `#[gpu_assert(..)]` on the type");
    Error::new(word.span(), message)
}

pub(crate) struct Clause {
    pub keyword: Ident,
    pub span: Span,
    /// The rule set that the clause speaks of; `None` for Rust's own layout.
    pub rules: Option<Path>,
    pub check: Check,
}

pub(crate) enum Check {
    Size(Expr),
    MaxSize(Expr),
    Align(Expr),
    LoadWidth(Expr),
    NoPadding,
    Exact,
    Valid,
    /// A path and its position in the list; `None` for the field that carries the attribute.
    Offset(Option<(String, usize)>, Expr),
    SameBytes(Path),
    SameAs(Type),
    Shader(Wanted, Box<Request>),
}

pub(crate) fn parse_clauses(
    input: ParseStream<'_>,
    on_field: bool,
    errors: &mut Errors,
) -> Vec<Clause> {
    let mut parser = Clauses { list: Vec::new(), on_field };
    if input.is_empty() {
        errors.add(input.error("nothing is asserted; add a clause such as `exact(Std430)`"));
    }
    errors.each(input, &mut |input, errors| parser.clause(input, None, errors).map(drop));
    parser.list
}

struct Clauses {
    list: Vec<Clause>,
    on_field: bool,
}

impl Clauses {
    fn clause(
        &mut self,
        input: ParseStream<'_>,
        rules: Option<&Path>,
        errors: &mut Errors,
    ) -> Result<Keyword> {
        let word: Ident = input.parse()?;
        let keyword = match self.on_field {
            true => Keyword::among(&word, Keyword::ON_FIELDS, "an assertion on a field")?,
            false => Keyword::among(&word, Keyword::ON_TYPES, "an assertion on a type")?,
        };
        let usage = |example: &str| {
            Error::new(word.span(), format!("write this clause as `{word}{example}`"))
        };
        let value =
            || input.parse::<Token![=]>().map_err(|_| usage(" = 16")).and_then(|_| input.parse());
        let group = |example: &str| {
            let content;
            if !input.peek(syn::token::Paren) {
                return Err(usage(example));
            }
            parenthesized!(content in input);
            if content.is_empty() { Err(usage(example)) } else { Ok(content) }
        };
        let clause = |span: Span, rules: Option<&Path>, check: Check| Clause {
            keyword: word.clone(),
            span,
            rules: rules.cloned(),
            check,
        };
        let mut push = |check: Check| self.list.push(clause(word.span(), rules, check));

        match keyword {
            Keyword::Size => push(Check::Size(value()?)),
            Keyword::MaxSize => push(Check::MaxSize(value()?)),
            Keyword::Align => push(Check::Align(value()?)),
            Keyword::LoadWidth => push(Check::LoadWidth(value()?)),
            Keyword::NoPadding => push(Check::NoPadding),
            Keyword::Offset => push(Check::Offset(None, value()?)),
            Keyword::SameAs => push(Check::SameAs(whole(&group("(OtherType)")?, errors)?)),
            Keyword::Shader | Keyword::Reference => {
                let wanted =
                    if keyword == Keyword::Shader { Wanted::Type } else { Wanted::Reference };
                if let Some(request) =
                    Request::parse(&word, &group("(\"path/to/file\", ..)")?, errors)
                {
                    push(Check::Shader(wanted, Box::new(request)));
                }
            }
            Keyword::Offsets => {
                let first = self.list.len();
                errors.each(&group("(field = 0, ..)")?, &mut |input, _| {
                    let (span, listed) =
                        (input.span(), (field_path(input)?, self.list.len() - first));
                    self.list.push(clause(
                        span,
                        rules,
                        Check::Offset(Some(listed), input.parse()?),
                    ));
                    Ok(())
                });
            }
            Keyword::Exact => errors.each(&group("(Std430, ..)")?, &mut |input, _| {
                self.list.push(clause(input.span(), Some(&input.parse()?), Check::Exact));
                Ok(())
            }),
            Keyword::SameBytes => {
                let content = group("(Std140, Std430, ..)")?;
                let first: Path = content.parse()?;
                if content.parse::<Token![,]>().is_err() || content.is_empty() {
                    return Err(usage("(Std140, Std430, ..)"));
                }
                errors.each(&content, &mut |input, _| {
                    let (span, check) = (input.span(), Check::SameBytes(input.parse()?));
                    self.list.push(clause(span, Some(&first), check));
                    Ok(())
                });
            }
            Keyword::Under => {
                let content = group("(Std430, ..)")?;
                let (span, rules) = (content.span(), content.parse::<Path>()?);
                comma(&content)?;
                let mut first = None;
                errors.each(&content, &mut |input, errors| {
                    first.get_or_insert(self.clause(input, Some(&rules), errors)?);
                    Ok(())
                });
                // These name their own rule sets, and would leave this one unchecked.
                if let None | Some(Keyword::Exact | Keyword::SameBytes | Keyword::Under) = first {
                    self.list.push(clause(span, Some(&rules), Check::Valid));
                }
            }
        }
        Ok(keyword)
    }
}

/// Parses all of `input` as a type.
fn whole(input: ParseStream<'_>, errors: &mut Errors) -> Result<Type> {
    let ty = input.parse()?;
    input.parse::<Option<Token![,]>>()?;
    errors.each(input, &mut |input, _| {
        Err(input.error("`same_as` takes one type; repeat the clause for another"))
    });
    Ok(ty)
}

/// Reads a path such as `lights[2].color`, and the `=` after it.
fn field_path(input: ParseStream<'_>) -> Result<String> {
    let mut path = String::new();
    while input.parse::<Token![=]>().is_err() {
        if is_at_end(input) {
            return Err(input.error("each field needs its offset, as in `offsets(mass = 12)`"));
        }
        path += &input.parse::<TokenTree>()?.to_string();
    }
    Ok(path)
}
