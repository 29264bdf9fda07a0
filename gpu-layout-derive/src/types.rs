//! The little that the macros need to know about the syntax of types.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{DeriveInput, Type};

/// Parses the item and runs `expand` on it.
///
/// syn reads an `if` or a block only with its slow `full` feature. Where that stops it, the arrays'
/// lengths are hidden in macro calls while `expand` runs.
pub(crate) fn with_item(
    input: proc_macro::TokenStream,
    expand: fn(&DeriveInput) -> TokenStream,
) -> TokenStream {
    match syn::parse(input.clone()) {
        Ok(item) => expand(&item),
        Err(_) => match syn::parse2(hide_lengths(input.into(), false)) {
            Ok(item) => show_lengths(expand(&item)),
            Err(error) => error.into_compile_error(),
        },
    }
}

fn hide_lengths(tokens: TokenStream, in_brackets: bool) -> TokenStream {
    let mut out = TokenStream::new();
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) => {
                let inner = hide_lengths(group.stream(), group.delimiter() == Delimiter::Bracket);
                out.extend([regroup(&group, inner)]);
            }
            TokenTree::Punct(semicolon) if in_brackets && semicolon.as_char() == ';' => {
                let length: TokenStream = tokens.by_ref().collect();
                out.extend(quote!(#semicolon __gpu_layout_length!(#length)));
            }
            token => out.extend([token]),
        }
    }
    out
}

/// Undoes `hide_lengths` in the macro's output.
fn show_lengths(tokens: TokenStream) -> TokenStream {
    let mut out = TokenStream::new();
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) => out.extend([regroup(&group, show_lengths(group.stream()))]),
            TokenTree::Ident(ident) if ident == "__gpu_layout_length" => {
                if let Some(TokenTree::Group(length)) = tokens.nth(1) {
                    out.extend(length.stream());
                }
            }
            token => out.extend([token]),
        }
    }
    out
}

fn regroup(like: &Group, stream: TokenStream) -> TokenTree {
    let mut group = Group::new(like.delimiter(), stream);
    group.set_span(like.span());
    group.into()
}

/// Replaces each token by what `change` makes of it, inside groups too.
pub(crate) fn map_tokens(
    tokens: TokenStream,
    change: &impl Fn(TokenTree) -> TokenTree,
) -> TokenStream {
    let changed = tokens.into_iter().map(|token| match token {
        TokenTree::Group(group) => change(regroup(&group, map_tokens(group.stream(), change))),
        token => change(token),
    });
    changed.collect()
}

/// Whether any identifier among the tokens passes `test`.
pub(crate) fn mentions(tokens: impl ToTokens, test: &impl Fn(&Ident) -> bool) -> bool {
    tokens.into_token_stream().into_iter().any(|token| match token {
        TokenTree::Ident(ident) => test(&ident),
        TokenTree::Group(group) => mentions(group.stream(), test),
        _ => false,
    })
}

/// As [`mentions`], without the names after `::`, which cannot be generic parameters.
pub(crate) fn mentions_unqualified(tokens: impl ToTokens, test: &impl Fn(&Ident) -> bool) -> bool {
    let mut colons = 0;
    tokens.into_token_stream().into_iter().any(|token| {
        let is_qualified = colons >= 2;
        let is_colon = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ':');
        colons = if is_colon { colons + 1 } else { 0 };
        match token {
            TokenTree::Ident(ident) => !is_qualified && test(&ident),
            TokenTree::Group(group) => mentions_unqualified(group.stream(), test),
            _ => false,
        }
    })
}

/// Looks through parentheses and the invisible groups of `macro_rules!`.
pub(crate) fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        Type::Paren(paren) => ungrouped(&paren.elem),
        _ => ty,
    }
}

/// Applies `wrap` to the innermost elements of an array type, or else to the type itself.
pub(crate) fn wrap_elements(ty: &Type, wrap: &impl Fn(&Type) -> TokenStream) -> TokenStream {
    match ungrouped(ty) {
        Type::Array(array) => {
            let (element, len) = (wrap_elements(&array.elem, wrap), &array.len);
            quote!([#element; #len])
        }
        ty => wrap(ty),
    }
}

/// The `T` of a type that is written `Vec<T>`. If it is some other `Vec`, the expansion is refused.
pub(crate) fn vec_element(ty: &Type) -> Option<&Type> {
    let Type::Path(path) = ungrouped(ty) else { return None };
    match &path.path.segments.last().filter(|segment| segment.ident == "Vec")?.arguments {
        syn::PathArguments::AngleBracketed(list) => match list.args.first()? {
            syn::GenericArgument::Type(element) => Some(element),
            _ => None,
        },
        _ => None,
    }
}
