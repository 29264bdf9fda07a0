//! The clauses of `#[gpu_assert(..)]` and `assert_layout!`.
//!
//! Each becomes a const of its own, so that all failures show, each at its own tokens.

use crate::errors::{Errors, unknown};
use crate::shader::{Request, Wanted};
use crate::types::map_tokens;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{Error, Expr, Path, Result, Token, Type, parenthesized};

const ON_TYPES: &[&str] = &[
    "size",
    "max_size",
    "align",
    "load_width",
    "offsets",
    "no_padding",
    "exact",
    "same_bytes",
    "same_as",
    "shader",
    "reference",
    "under",
];
const ON_FIELDS: &[&str] = &["offset", "under"];

/// How many addresses in a row `same_as` follows.
const SAME_AS_HOPS: usize = 8;

pub(crate) fn is_clause(word: &Ident) -> bool {
    ON_TYPES.iter().any(|clause| word == clause)
}

/// Reports a clause inside `#[gpu(..)]`.
pub(crate) fn misplaced(word: &Ident) -> syn::Error {
    let message = format!("`{word}` is an assertion; move it to `#[gpu_assert(..)]` on the type");
    syn::Error::new(word.span(), message)
}

pub(crate) struct Clause {
    pub keyword: Ident,
    span: Span,
    /// The rule set that the clause speaks of; `None` for Rust's own layout.
    rules: Option<Path>,
    check: Check,
}

enum Check {
    /// Calls the function that has the keyword's name, with any value.
    Named(Option<Expr>),
    Valid,
    /// A path and its position in the list; `None` for the field that carries the attribute.
    Offset(Option<(String, usize)>, Expr),
    SameBytes(Path),
    SameAs(Type),
    Shader(Box<Request>),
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
    errors.each(input, |input, errors| parser.clause(input, None, errors));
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
    ) -> Result<()> {
        let keyword: Ident = input.parse()?;
        let text = keyword.to_string();
        match (self.on_field, ON_FIELDS.contains(&text.as_str()), ON_TYPES.contains(&text.as_str()))
        {
            (true, false, _) => {
                return Err(unknown(&keyword, "an assertion on a field", ON_FIELDS));
            }
            (false, _, false) => return Err(unknown(&keyword, "an assertion on a type", ON_TYPES)),
            _ => {}
        }
        let usage = |example: &str| {
            Error::new(keyword.span(), format!("write this clause as `{text}{example}`"))
        };
        let value = || {
            input
                .parse::<Token![=]>()
                .map_err(|_| usage(" = 16"))
                .and_then(|_| input.parse::<Expr>())
        };
        let group = |example: &str| {
            let content;
            if !input.peek(syn::token::Paren) {
                return Err(usage(example));
            }
            parenthesized!(content in input);
            if content.is_empty() { Err(usage(example)) } else { Ok(content) }
        };
        let list = &mut self.list;
        let mut push = |span: Span, rules: Option<&Path>, check| {
            list.push(Clause { keyword: keyword.clone(), span, rules: rules.cloned(), check });
        };

        match text.as_str() {
            "no_padding" => push(keyword.span(), rules, Check::Named(None)),
            "offset" => push(keyword.span(), rules, Check::Offset(None, value()?)),
            "same_as" => {
                push(keyword.span(), rules, Check::SameAs(whole(&group("(OtherType)")?, errors)?))
            }
            "shader" | "reference" => {
                let content = group("(\"path/to/file\", ..)")?;
                if let Some(request) = Request::parse(&keyword, &content, errors) {
                    push(keyword.span(), rules, Check::Shader(Box::new(request)));
                }
            }
            "offsets" => {
                let mut position = 0;
                errors.each(&group("(field = 0, ..)")?, |input, _| {
                    let (span, path) = (input.span(), field_path(input)?);
                    push(span, rules, Check::Offset(Some((path, position)), input.parse()?));
                    position += 1;
                    Ok(())
                });
            }
            "exact" => errors.each(&group("(Std430, ..)")?, |input, _| {
                push(input.span(), Some(&input.parse()?), Check::Named(None));
                Ok(())
            }),
            "same_bytes" => {
                let content = group("(Std140, Std430, ..)")?;
                let first: Path = content.parse()?;
                if content.parse::<Token![,]>().is_err() || content.is_empty() {
                    return Err(usage("(Std140, Std430, ..)"));
                }
                errors.each(&content, |input, _| {
                    push(input.span(), Some(&first), Check::SameBytes(input.parse()?));
                    Ok(())
                });
            }
            "under" => {
                let content = group("(Std430, ..)")?;
                let (span, rules) = (content.span(), content.parse::<Path>()?);
                if !content.is_empty() {
                    content.parse::<Token![,]>()?;
                }
                let before = self.list.len();
                errors.each(&content, |input, errors| self.clause(input, Some(&rules), errors));
                // `exact` and `same_bytes` name their own rule sets, and would leave this one unchecked.
                let checks_these = |clause: &Clause| {
                    clause.keyword != "exact"
                        && clause.keyword != "same_bytes"
                        && clause.keyword != "under"
                };
                if !self.list[before..].first().is_some_and(checks_these) {
                    self.list.push(Clause {
                        keyword,
                        span,
                        rules: Some(rules),
                        check: Check::Valid,
                    });
                }
            }
            _ => push(keyword.span(), rules, Check::Named(Some(value()?))),
        }
        Ok(())
    }
}

/// Parses all of `input` as a type.
fn whole(input: ParseStream<'_>, errors: &mut Errors) -> Result<Type> {
    let ty = input.parse()?;
    input.parse::<Option<Token![,]>>()?;
    errors.each(input, |input, _| {
        Err(input.error("`same_as` takes one type; repeat the clause for another"))
    });
    Ok(ty)
}

/// Reads a path such as `lights[2].color`, and the `=` after it.
fn field_path(input: ParseStream<'_>) -> Result<String> {
    let mut path = String::new();
    while input.parse::<Token![=]>().is_err() {
        if input.is_empty() || input.peek(Token![,]) {
            return Err(input.error("each field needs its offset, as in `offsets(mass = 12)`"));
        }
        path += &input.parse::<TokenTree>()?.to_string();
    }
    Ok(path)
}

/// The type that clauses speak of.
pub(crate) struct Subject<'a> {
    pub krate: &'a TokenStream,
    pub ty: &'a TokenStream,
    pub name: &'a str,
}

impl Subject<'_> {
    /// Expands `clause`. `field` is the name and index of the field that carries it, if one does.
    pub fn check(&self, clause: &Clause, field: Option<(&str, usize)>) -> TokenStream {
        let (span, name) = (clause.span, self.name);
        let layout = |ty: &dyn ToTokens, rules: Option<&Path>| {
            let krate = self.krate;
            match rules {
                Some(rules) => quote!(<#ty as #krate::__private::Describe<#rules>>::LAYOUT),
                None => quote!(<#ty as #krate::__private::Describe<#krate::Host>>::LAYOUT),
            }
        };
        let pointees = |ty: &dyn ToTokens, rules: Option<&Path>, hops: usize| {
            let krate = self.krate;
            let rules = rules.map_or_else(|| quote!(#krate::Host), ToTokens::to_token_stream);
            pointees(krate, ty, rules, hops)
        };
        let named = |function: &str| Ident::new(function, span).into_token_stream();
        let (mut rules, mut tracking) = (clause.rules.clone(), TokenStream::new());
        let (function, arguments) = match &clause.check {
            Check::Shader(request) => {
                let wanted =
                    if clause.keyword == "shader" { Wanted::Type } else { Wanted::Reference };
                let read = match request.read(wanted, self.krate) {
                    Ok(read) => read,
                    Err(error) => return error.into_compile_error(),
                };
                let krate = self.krate;
                rules = rules
                    .or_else(|| syn::parse2(read.rules.map(|name| quote!(#krate::#name))?).ok());
                tracking = read.tracking;
                let (function, parts, clause) = (named("shader"), read.parts, read.clause);
                let pointees = pointees(self.ty, rules.as_ref(), read.hops);
                (quote!(#function::<#parts>), quote!(#clause, #pointees))
            }
            Check::Named(value) => (named(&clause.keyword.to_string()), value.to_token_stream()),
            Check::Valid => (named("valid"), TokenStream::new()),
            Check::Offset(listed, value) => {
                let listed = listed.as_ref().map(|(path, position)| (path.as_str(), *position));
                let (path, hint) = listed.or(field).unwrap_or_default();
                (named("offset"), quote!(#path, #hint, #value))
            }
            Check::SameBytes(other) => (named("same_bytes"), layout(self.ty, Some(other))),
            Check::SameAs(other) => {
                let tables = [self.ty as &dyn ToTokens, other]
                    .map(|ty| pointees(ty, rules.as_ref(), SAME_AS_HOPS));
                let (other, other_name) = (layout(other, rules.as_ref()), type_name(other));
                (named("same_as"), quote!(#other, #other_name, (#(#tables),*)))
            }
        };
        let layout = layout(self.ty, rules.as_ref());
        tracking.extend(call_at(span, self.krate, &function, &quote!(#layout, #name, #arguments)));
        tracking
    }
}

/// The table of the types that lie up to `hops` addresses from `ty`.
pub(crate) fn pointees(
    krate: &TokenStream,
    ty: &dyn ToTokens,
    rules: TokenStream,
    hops: usize,
) -> TokenStream {
    let rules = (0..hops).fold(rules, |rules, _| quote!(#krate::__private::Further<#rules>));
    if hops == 0 { quote!(&[]) } else { quote!(#krate::__private::Reached::<#ty, #rules>::TABLE) }
}

/// A const that calls a check of the runtime crate, and shows a failure at `span`.
pub(crate) fn call_at(
    span: Span,
    krate: &TokenStream,
    function: &TokenStream,
    arguments: &TokenStream,
) -> TokenStream {
    let (krate, function) = (located(krate, span), located(function, span));
    let call = quote_spanned!(Span::call_site().located_at(span)=> #krate::__private::#function(#arguments));
    // Each check has limits of its own, and some are past the one that the lint has.
    quote!(#[allow(long_running_const_eval)] const _: () = #call;)
}

/// A const's error shows the span of its call, which covers the function's path. This moves that.
pub(crate) fn located(krate: &TokenStream, span: Span) -> TokenStream {
    map_tokens(krate.clone(), &|mut token| {
        token.set_span(token.span().located_at(span));
        token
    })
}

fn type_name(ty: &Type) -> String {
    ty.to_token_stream().to_string().replace(' ', "").replace(',', ", ").replace(';', "; ")
}

/// Expands `assert_layout!(path_of_the_crate; Type, clauses..)`.
pub(crate) fn expand_macro(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let parse = |input: ParseStream<'_>| {
        let krate = input.parse::<TokenTree>()?.into_token_stream();
        input.parse::<Token![;]>()?;
        let ty: Type = input.parse()?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        let subject = Subject { krate: &krate, ty: &ty.to_token_stream(), name: &type_name(&ty) };
        let clauses = parse_clauses(input, false, &mut errors);
        Ok(clauses.iter().map(|clause| subject.check(clause, None)).collect())
    };
    let checks: TokenStream = parse.parse2(input).unwrap_or_else(Error::into_compile_error);
    let errors = errors.finish().err().map(Error::into_compile_error);
    quote!({ #errors #checks })
}
