//! `#[gpu(dispatch)]`: lists an enum's variants, for its trait and for `dispatch!`.

use super::ast::{Item, Variant};
use crate::syntax::plain;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::sync::atomic::{AtomicUsize, Ordering};
use syn::Visibility;

impl Item<'_> {
    pub fn dispatch(&self, variants: &[Variant<'_>]) -> TokenStream {
        /// Exported macros share the crate's root, where two enums of one name would clash.
        static MACROS: AtomicUsize = AtomicUsize::new(0);

        let Self { krate, private, .. } = self;
        let (ident, visibility) = (&self.original.ident, &self.original.vis);
        let repr = self.attrs.repr.integer.clone().unwrap_or_else(|| format_ident!("i32"));
        let (idents, indices): (Vec<_>, Vec<_>) =
            variants.iter().map(|variant| &variant.original.ident).zip(0_usize..).unzip();
        let labels = variants.iter().map(|it| it.attrs.shader_name(&it.name.to_lowercase()));
        let any_type = variants.iter().find_map(|variant| variant.attrs.ty.as_ref());
        let types = variants.iter().zip(&indices).filter_map(|(variant, index)| {
            // A variant without a type has been reported, and borrows another's to add no errors.
            let ty = variant.attrs.ty.as_ref().or(any_type)?;
            Some(quote!(impl #private::VariantType<#index> for #ident { type Type = #ty; }))
        });
        let has_types = any_type.is_some();
        let is_open =
            self.original.attrs.iter().any(|attribute| attribute.path().is_ident("non_exhaustive"));
        let number = MACROS.fetch_add(1, Ordering::Relaxed);
        let name = format_ident!("__gpu_layout_{}_{number}", plain(ident));
        let export = matches!(visibility, Visibility::Public(_))
            .then(|| quote!(#[macro_export] #[allow(non_local_definitions)]));
        quote! {
            #[automatically_derived]
            impl #krate::Dispatch for #ident {
                type Repr = ::core::primitive::#repr;
                const VARIANTS: &'static [Self] = &[#(Self::#idents),*];
                #[inline]
                fn index(self) -> ::core::primitive::usize {
                    match self { #(Self::#idents => #indices),* }
                }
            }
            #(#types)*
            #[doc(hidden)]
            #export
            macro_rules! #name {
                ($krate:tt $mode:tt [$($known:tt)*] $($input:tt)*) => {
                    $krate::__private::dispatch!($krate $mode [$($known)* (#is_open #has_types #(#idents #labels)*)] $($input)*)
                };
            }
            #[doc(hidden)]
            #[allow(unused_imports)]
            #visibility use #name as #ident;
        }
    }
}
