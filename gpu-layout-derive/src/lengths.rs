//! Parses an item whatever its arrays' lengths are.
//!
//! syn reads an `if` or a block only with its slow `full` feature. Where that stops it, the lengths
//! are hidden in macro calls while the derive runs.

use crate::types::regroup;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use syn::DeriveInput;

/// Parses the item and runs `expand` on it.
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
