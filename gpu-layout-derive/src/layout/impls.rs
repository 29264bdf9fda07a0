//! The impls that every item gets, and the consts that check it.

use super::ast::{Body, Item};
use super::attr::Key;
use crate::assert::Subject;
use crate::output::{annotations, conditions};
use crate::syntax::plain;
use crate::types::replace_self;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// Common attributes that cannot change a struct.
const INERT: &[&str] = &["doc", "repr", "derive", "gpu", "gpu_assert", "allow", "expect"];

impl Item<'_> {
    pub fn impls(
        &self,
        layout: &TokenStream,
        bounds: &[TokenStream],
        same_fields: Option<TokenStream>,
    ) -> TokenStream {
        let Self { krate, private, .. } = self;
        let (ident, generics) = (&self.original.ident, &self.original.generics);
        let (own_parameters, arguments, _) = generics.split_for_impl();
        let mut with_rules = generics.clone();
        let parameters = if generics.params.is_empty() {
            quote!(<__R: #private::HasRules, __V: #private::View>)
        } else {
            with_rules.params.push(syn::parse_quote!(__R: #private::HasRules));
            with_rules.params.push(syn::parse_quote!(__V: #private::View));
            with_rules.split_for_impl().0.into_token_stream()
        };
        let conditions = conditions(generics, bounds);
        let variants = if let Body::Enum(variants) = &self.body { &variants[..] } else { &[] };
        let on_variants = variants.iter().map(|it| (&it.name, &it.attrs.annotations));
        let on_fields = self.fields().iter().map(|it| (&it.name, &it.attrs.annotations));
        let members = &mut on_fields.chain(on_variants);
        let annotations = annotations(krate, &self.attrs.annotations, members);
        let (place, key) = (self.place(), self.key(bounds));
        // The impls are sound because every field is listed with its own description and its real offset.
        quote! {
            #[automatically_derived]
            unsafe impl #own_parameters #krate::GpuLayout for #ident #arguments #conditions {
                type In<__R: #private::HasRules, __V: #private::View> = Self;
                const __PLACE: &'static ::core::primitive::str = #place;
                #key
                #annotations
                #same_fields
            }
            #[automatically_derived]
            unsafe impl #parameters #private::Describe<__R, __V> for #ident #arguments #conditions {
                const LAYOUT: &'static #krate::Layout = &#layout;
            }
        }
    }

    /// A text that no other item has.
    fn place(&self) -> TokenStream {
        let ident = &self.original.ident;
        let span = ident.span().unwrap();
        let place = format!("::{ident}:{}:{}", span.line(), span.column());
        quote!(::core::concat!(::core::module_path!(), #place))
    }

    /// Tells the instances of a generic item apart, by the types that its `bounds` are on.
    fn key(&self, bounds: &[TokenStream]) -> Option<TokenStream> {
        let Self { krate, private, .. } = self;
        let sent = self.bounded().filter(|it| !it.attrs.has(Key::Skip));
        let sent = sent.map(|field| self.sent_type(field));
        (!bounds.is_empty()).then(|| {
            quote! {
                const __KEY: ::core::primitive::u64 = #private::key_of(
                    <Self as #krate::GpuLayout>::__PLACE,
                    &[::core::mem::size_of::<Self>() as ::core::primitive::u64, #(<#sent as #krate::GpuLayout>::__KEY),*],
                );
            }
        })
    }

    /// Refuses a struct whose fields a later attribute macro has added to or given other types.
    pub fn same_fields(&self) -> Option<TokenStream> {
        let Body::Struct(fields) = &self.body else { return None };
        // Such a macro is still among the attributes. Without one, the check would only cost time.
        let is_inert =
            |attribute: &syn::Attribute| INERT.iter().any(|name| attribute.path().is_ident(name));
        if self.original.attrs.iter().all(is_inert) {
            return None;
        }
        let members: Vec<_> = fields.iter().map(|field| &field.member).collect();
        let types = fields.iter().map(|field| &field.original.ty);
        Some(quote! {
            #[inline]
            fn __same_fields(&mut self) {
                let Self { #(#members: _),* } = *self;
                #(let _: *mut #types = &raw mut self.#members;)*
            }
        })
    }

    pub fn assertions(&self) -> TokenStream {
        let Self { krate, private, .. } = self;
        let ident = &self.original.ident;
        let lifetimes = self.original.generics.lifetimes().map(|_| quote!('static));
        let ty =
            if self.has_parameters() { quote!(#ident<#(#lifetimes),*>) } else { quote!(#ident) };
        let name = plain(ident);
        let subject = Subject { krate, ty: &ty, name: &name };

        let mut tokens: TokenStream =
            self.attrs.clauses.iter().map(|clause| subject.check(clause, None)).collect();
        for (index, field) in self.fields().iter().enumerate() {
            for clause in &field.attrs.clauses {
                tokens.extend(subject.check(clause, Some((&field.name, index))));
            }
        }
        let has_attributes = || {
            self.attrs.view() != 0
                || self.attrs.size.is_some()
                || self.fields().iter().any(|field| !field.attrs.keys.is_empty())
        };
        if tokens.is_empty() && !self.is_generic() && has_attributes() {
            // With no assertion to do it, this reports a misplaced attribute before the type is used.
            return quote!(const _: () = #private::well_formed(<#ty as #private::Describe<#krate::Packed>>::LAYOUT, #name););
        }
        let uses_self = self.all_attrs().any(|attrs| attrs.uses_self);
        if uses_self { replace_self(tokens, ident.clone().into()) } else { tokens }
    }
}
