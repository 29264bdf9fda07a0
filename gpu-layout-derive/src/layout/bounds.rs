//! The types of an item's fields, and the bounds that its impls need on them.

use super::ast::{Field, Item};
use super::attr::Key;
use crate::types::{is_parameter, mentions, vec_element, wrap_elements};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

impl<'a> Item<'a> {
    /// Whether the tokens name a type or const parameter of the item.
    pub fn is_open(&self, tokens: &dyn ToTokens) -> bool {
        let is_open = |word: &_| is_parameter(&self.original.generics, word) || word == "Self";
        self.is_generic() && mentions(tokens.to_token_stream(), &is_open)
    }

    /// Whether the impl may know no more of the field's type than that it is `GpuLayout`.
    pub fn is_opaque(&self, field: &Field<'_>) -> bool {
        matches!(&field.original.ty, syn::Type::Path(path) if path.qself.is_some())
            || self.is_generic() && self.is_open(&self.sent_type(field))
    }

    /// The fields whose types depend on a parameter.
    pub fn bounded(&self) -> impl Iterator<Item = &Field<'a>> {
        let own_name = &self.original.ident;
        let generic = self.fields().iter().filter(|field| self.is_open(&self.sent_type(field)));
        // A pointer to the struct itself would make the bound circular.
        generic.filter(move |field| {
            !mentions(field.original.ty.to_token_stream(), &|it| it == own_name || it == "Self")
        })
    }

    /// Bounds the fields' types, not the parameters, so that a marker parameter needs no layout.
    pub fn bounds(&self) -> Vec<TokenStream> {
        let krate = &self.krate;
        let bound = |field: &Field<'_>| {
            let ty = self.sent_type(field);
            if field.attrs.has(Key::Skip) {
                quote!(#ty: ::core::default::Default)
            } else {
                quote!(#ty: #krate::GpuLayout)
            }
        };
        self.bounded().map(bound).collect()
    }

    /// The type that describes the field's memory: its own, or a transparent wrapper of it.
    pub fn sent_type(&self, field: &Field<'_>) -> TokenStream {
        let (private, attrs, whole) = (&self.private, &field.attrs, &field.original.ty);
        if attrs.pod.is_none() && attrs.via.is_none() && !attrs.has(Key::Flags) {
            return whole.to_token_stream();
        }
        let in_vec = vec_element(whole);
        let ty = in_vec.unwrap_or(whole);
        let stand_in = match (&attrs.pod, &attrs.via) {
            (Some(sent), _) => {
                let lengths = wrap_elements(ty, &|_| quote!(()));
                quote!(#private::AsPod<#ty, #sent, #lengths>)
            }
            (_, Some(sent)) => {
                wrap_elements(ty, &|one| quote!(#private::Converted<#private::Via<#one, #sent>>))
            }
            _ => wrap_elements(ty, &|one| quote!(#private::Converted<#private::Bits<#one>>)),
        };
        if in_vec.is_some() { quote!(#private::VecOf<#whole, #stand_in>) } else { stand_in }
    }
}
