//! The little that the macros need to know about the syntax of types.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::{GenericParam, Generics, Type};

pub(crate) fn regroup(like: &Group, stream: TokenStream) -> TokenTree {
    let mut group = Group::new(like.delimiter(), stream);
    group.set_span(like.span());
    group.into()
}

/// Replaces each token by what `change` makes of it, inside groups too.
pub(crate) fn map_tokens(
    tokens: TokenStream,
    change: &dyn Fn(TokenTree) -> TokenTree,
) -> TokenStream {
    let changed = tokens.into_iter().map(|token| match token {
        TokenTree::Group(group) => change(regroup(&group, map_tokens(group.stream(), change))),
        token => change(token),
    });
    changed.collect()
}

pub(crate) fn replace_self(tokens: TokenStream, ty: TokenTree) -> TokenStream {
    map_tokens(tokens, &|token| match token {
        TokenTree::Ident(word) if word == "Self" => ty.clone(),
        token => token,
    })
}

/// Whether `word` is a type or const parameter.
pub(crate) fn is_parameter(generics: &Generics, word: &Ident) -> bool {
    generics.params.iter().any(|parameter| match parameter {
        GenericParam::Type(parameter) => parameter.ident == *word,
        GenericParam::Const(parameter) => parameter.ident == *word,
        GenericParam::Lifetime(_) => false,
    })
}

/// Whether any identifier among the tokens passes `test`.
pub(crate) fn mentions(tokens: TokenStream, test: &dyn Fn(&Ident) -> bool) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => test(&ident),
        TokenTree::Group(group) => mentions(group.stream(), test),
        _ => false,
    })
}

/// As [`mentions`], without the names after `::`, which cannot be generic parameters.
pub(crate) fn mentions_unqualified(tokens: TokenStream, test: &dyn Fn(&Ident) -> bool) -> bool {
    let mut colons = 0;
    tokens.into_iter().any(|token| {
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
pub(crate) fn wrap_elements(ty: &Type, wrap: &dyn Fn(&Type) -> TokenStream) -> TokenStream {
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
