//! Expands the clauses of `#[gpu_assert(..)]` and `assert_layout!`.
//!
//! Each becomes a const of its own, so that all failures show, each at its own tokens.

use crate::clause::{Check, Clause, parse_clauses};
use crate::errors::Errors;
use crate::output::located;
use crate::shader::Around;
use crate::syntax::comma;
use gpu_layout_model::limits::MAX_SAME_AS_HOPS;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{Error, Token, Type};

/// The type that clauses speak of.
pub(crate) struct Subject<'a> {
    pub krate: &'a TokenStream,
    pub ty: &'a TokenStream,
    pub name: &'a str,
}

impl Subject<'_> {
    /// Expands `clause`. `field` is the name and index of the field that carries it, if one does.
    pub fn check(&self, clause: &Clause, field: Option<(&str, usize)>) -> TokenStream {
        let Self { krate, ty, name } = *self;
        let mut rules =
            clause.rules.as_ref().map_or_else(|| quote!(#krate::Host), ToTokens::to_token_stream);
        let layout = |ty: &dyn ToTokens, rules: &dyn ToTokens| quote!(<#ty as #krate::__private::Describe<#rules>>::LAYOUT);
        let named = |function: &str| Ident::new(function, clause.span).into_token_stream();
        let mut tokens = TokenStream::new();
        let (function, arguments) = match &clause.check {
            Check::Size(value) => (named("size"), quote!(#value)),
            Check::MaxSize(value) => (named("max_size"), quote!(#value)),
            Check::Align(value) => (named("align"), quote!(#value)),
            Check::LoadWidth(value) => (named("load_width"), quote!(#value)),
            Check::NoPadding => (named("no_padding"), quote!()),
            Check::Exact => (named("exact"), quote!()),
            Check::Valid => (named("valid"), quote!()),
            Check::Offset(listed, value) => {
                let listed = listed.as_ref().map(|(path, position)| (path.as_str(), *position));
                let (path, hint) = listed.or(field).unwrap_or_default();
                (named("offset"), quote!(#path, #hint, #value))
            }
            Check::SameBytes(other) => (named("same_bytes"), layout(ty, other)),
            Check::SameAs(other) => {
                let tables = [ty as &dyn ToTokens, other]
                    .map(|ty| pointees(krate, ty, rules.clone(), MAX_SAME_AS_HOPS));
                let (other, other_name) = (layout(other, &rules), type_name(other));
                (named("same_as"), quote!(#other, #other_name, (#(#tables),*)))
            }
            Check::Shader(wanted, request) => {
                let read = match request.read(*wanted, &Around::Under(clause.rules.as_ref()), krate)
                {
                    Ok(read) => read,
                    Err(error) => return error.into_compile_error(),
                };
                if let (None, Some(in_file)) = (&clause.rules, read.rules) {
                    rules = quote!(#krate::#in_file);
                }
                tokens = read.tracking;
                let (function, parts, clause) = (named("shader"), read.parts, read.clause);
                let pointees = pointees(krate, ty, rules.clone(), read.hops);
                (quote!(#function::<#parts>), quote!(#clause, #pointees))
            }
        };
        let layout = layout(ty, &rules);
        tokens.extend(call_at(clause.span, krate, &function, &quote!(#layout, #name, #arguments)));
        tokens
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
        comma(input)?;
        let subject = Subject { krate: &krate, ty: &ty.to_token_stream(), name: &type_name(&ty) };
        let clauses = parse_clauses(input, false, &mut errors);
        Ok(clauses.iter().map(|clause| subject.check(clause, None)).collect())
    };
    let checks: TokenStream = parse.parse2(input).unwrap_or_else(Error::into_compile_error);
    quote!({ #errors #checks })
}
