//! The impls of a struct of bindings, and the consts that check it.

use super::attr::Key;
use super::table::{Bound, Table};
use crate::assert::{call_at, pointees};
use crate::output::conditions;
use crate::shader::{Around, OwnRules, Wanted};
use crate::syntax::plain;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::DeriveInput;

impl Table<'_> {
    /// The type that has the table and no parameters.
    fn holder(&self) -> Ident {
        let ident = &self.input.ident;
        if self.input.generics.params.is_empty() {
            ident.clone()
        } else {
            format_ident!("{}Bindings", ident)
        }
    }

    pub fn impls(&self, consts: &TokenStream, is_open: bool) -> TokenStream {
        let (krate, holder) = (self.krate, self.holder());
        let DeriveInput { ident, vis, generics, .. } = self.input;
        let (parameters, arguments, conditions) = generics.split_for_impl();
        if is_open || generics.params.is_empty() {
            return quote!(#[automatically_derived] impl #parameters #krate::GpuBindings for #ident #arguments #conditions { #consts });
        }
        let doc = format!("The table of [`{}`], without its parameters.", plain(ident));
        quote! {
            #[doc = #doc]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
            #vis struct #holder;
            #[automatically_derived]
            impl #krate::GpuBindings for #holder { #consts }
            #[automatically_derived]
            impl #parameters #krate::GpuBindings for #ident #arguments #conditions {
                const BINDINGS: &'static [#krate::bindings::Binding] = <#holder as #krate::GpuBindings>::BINDINGS;
                const WORKGROUP_SIZE: ::core::option::Option<#krate::bindings::WorkgroupSize> = <#holder as #krate::GpuBindings>::WORKGROUP_SIZE;
                const ANNOTATIONS: #krate::Annotations = <#holder as #krate::GpuBindings>::ANNOTATIONS;
            }
        }
    }

    /// What the table says of the layouts of the shader's buffers.
    fn around<'a>(&'a self, bound: &[Bound<'a>]) -> Around<'a> {
        let own = bound.iter().filter_map(|(field, _)| {
            let set = field.attrs.set.as_ref().or(self.attrs.set.as_ref());
            let slot = field.attrs.binding.as_ref().map(|binding| (set, binding));
            Some(OwnRules { rules: field.attrs.rules.as_ref()?, slot })
        });
        Around::Table(self.language().text(), own.collect())
    }

    /// Evaluates the table under `cargo check`, and compares it with shaders.
    pub fn checks(&self, bound: &[Bound<'_>]) -> TokenStream {
        let (krate, holder) = (self.krate, self.holder());
        let table = quote!(<#holder as #krate::GpuBindings>::BINDINGS, <#holder as #krate::GpuBindings>::WORKGROUP_SIZE);
        let mut tokens = quote!(const _: () = { let _ = (#table); };);
        for request in &self.attrs.shaders {
            match request.read(Wanted::Resources(bound.len()), &self.around(bound), krate) {
                Ok(read) => {
                    let (function, parts, clause) =
                        (Ident::new("shader_bindings", request.span), read.parts, read.clause);
                    let pointees = bound.iter().filter(|_| read.hops > 0).map(|(field, kind)| {
                        let (ty, rules) =
                            (field.attrs.ty.as_ref(), self.rules(&field.attrs, kind.0));
                        ty.map_or(quote!(&[]), |ty| pointees(krate, ty, rules, read.hops))
                    });
                    let arguments = quote!(#table, #clause, &[#(#pointees),*]);
                    tokens.extend([
                        read.tracking,
                        call_at(request.span, krate, &quote!(#function::<#parts>), &arguments),
                    ]);
                }
                Err(error) => tokens.extend(error.into_compile_error()),
            }
        }
        tokens
    }

    /// Gives each field's resource, in any API for which all of them are handles.
    pub fn handles(&self, bound: &[Bound<'_>]) -> TokenStream {
        let (krate, ident) = (self.krate, &self.input.ident);
        let (mut arms, mut bounds, mut pushed) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (field, (kind, _))) in bound.iter().enumerate() {
            let (member, ty) = (&field.member, &field.original.ty);
            if *kind == Key::PushConstants {
                pushed.push(member);
            } else {
                arms.push(quote!(#index => ::core::option::Option::Some(#krate::bindings::Handle::<__A>::resource(&self.#member))));
                bounds.push(quote!(#ty: #krate::bindings::Handle<__A>));
            }
        }
        let mut with_api = self.input.generics.clone();
        with_api.params.push(syn::parse_quote!(__A: #krate::bindings::Api));
        let (parameters, arguments) =
            (with_api.split_for_impl().0, self.input.generics.split_for_impl().1);
        let conditions = conditions(&self.input.generics, &bounds);
        quote! {
            #[automatically_derived]
            impl #parameters #krate::bindings::Handles<__A> for #ident #arguments #conditions {
                fn resource(&self, __index: ::core::primitive::usize) -> ::core::option::Option<__A::Resource<'_>> {
                    match __index {
                        #(#arms,)*
                        _ => {
                            // A field of push constants would count as never read.
                            #(let _ = &self.#pushed;)*
                            ::core::option::Option::None
                        }
                    }
                }
            }
        }
    }
}
