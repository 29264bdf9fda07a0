//! The pieces of output that both derives write.

use crate::types::map_tokens;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Expr, Generics, Path};

/// The path of the runtime crate.
pub(crate) fn crate_path(written: Option<&Path>) -> TokenStream {
    written.map_or_else(|| quote!(::gpu_layout), ToTokens::to_token_stream)
}

/// An item's `where` clause with `bounds` added. It ends in a comma.
pub(crate) fn conditions(generics: &Generics, bounds: &[TokenStream]) -> TokenStream {
    let written = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    quote!(where #(#written,)* #(#bounds,)*)
}

pub(crate) fn option(value: Option<TokenStream>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}

/// A const's error shows the span of its call, which covers the function's path. This moves that.
pub(crate) fn located(krate: &TokenStream, span: Span) -> TokenStream {
    map_tokens(krate.clone(), &|mut token| {
        token.set_span(token.span().located_at(span));
        token
    })
}

/// Joins the lines of a doc comment into an expression of type `&str`.
pub(crate) fn doc(lines: &[Expr]) -> TokenStream {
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
    quote!(::core::concat!(#(#lines, "\n"),*))
}

/// The const `ANNOTATIONS`, if an item or one of its named members has any.
pub(crate) fn annotations<'a>(
    krate: &TokenStream,
    own: &[Expr],
    members: &mut dyn Iterator<Item = (&'a String, &'a Vec<Expr>)>,
) -> Option<TokenStream> {
    let members: Vec<_> = members
        .filter(|(_, values)| !values.is_empty())
        .map(|(name, values)| quote!((#name, &[#(const { &(#values) }),*])))
        .collect();
    (!own.is_empty() || !members.is_empty())
        .then(|| quote!(const ANNOTATIONS: #krate::Annotations = #krate::Annotations::__new(&[#(const { &(#own) }),*], &[#(#members),*]);))
}
