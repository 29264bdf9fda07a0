//! `derive(GpuLayout)`: parses the item, validates it, and writes its impls.

mod ast;
mod attr;
mod facts;
mod impls;
mod soa;
mod valid;
mod variants;

use crate::errors::Errors;
use ast::{Body, Item};
use attr::Key;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{DeriveInput, Fields};

pub(crate) fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let item = Item::parse(input, &mut errors);
    valid::validate(&item, &mut errors);
    let is_valid = errors.count() == 0;

    // After an error there are still impls, which keep uses of the type from adding more.
    let mut tokens = errors.into_token_stream();
    if is_valid {
        tokens.extend(item.impls(&item.layout(), &item.bounds(), item.same_fields()));
        tokens.extend(item.assertions());
    } else {
        let private = &item.private;
        tokens.extend(item.impls(&quote!(#private::reported(__R::RULES)), &[], None));
    }
    match &item.body {
        Body::Enum(variants)
            if item.attrs.has(Key::Dispatch)
                && variants.iter().all(|it| matches!(it.original.fields, Fields::Unit)) =>
        {
            tokens.extend(item.dispatch(variants));
        }
        Body::Struct(fields)
            if item.attrs.has(Key::Soa)
                && fields.iter().any(|field| !field.attrs.has(Key::Pad))
                && (is_valid || !item.has_parameters()) =>
        {
            tokens.extend(item.soa(is_valid));
        }
        _ => {}
    }
    tokens
}
