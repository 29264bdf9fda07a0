//! The companion structs of `#[gpu(soa)]`. They only name fields; `Soa` has the logic.

use crate::ast::{Field, plain};
use crate::expand::Expander;
use crate::types::{map_tokens, ungrouped};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Member, Type};

/// What a field is to the columns.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Pad,
    /// A column on the host alone.
    HostOnly,
    Column,
    Split,
}

fn part(field: &Field<'_>) -> Part {
    let is_marker = matches!(ungrouped(&field.original.ty), Type::Path(path)
        if path.path.segments.last().is_some_and(|segment| segment.ident == "PhantomData"));
    match &field.attrs {
        attrs if attrs.has("pad") => Part::Pad,
        attrs if attrs.has("soa") => Part::Split,
        attrs if attrs.has("skip") || is_marker => Part::HostOnly,
        _ => Part::Column,
    }
}

impl Expander<'_> {
    /// For a struct that is not valid, the addresses have no pointee, which adds no errors.
    pub fn soa(&self, is_valid: bool) -> TokenStream {
        let Self { item, krate, private } = self;
        let (ident, generics) = (&item.original.ident, &item.original.generics);
        let (parameters, arguments, _) = generics.split_for_impl();
        let fields: Vec<_> = item.fields().iter().map(|field| (field, part(field))).collect();
        let conditions = self.conditions(&self.soa_bounds(&fields));
        let mut borrowing = generics.clone();
        borrowing.params.insert(0, syn::parse_quote!('__a));
        let (borrowing_parameters, borrowing_arguments, _) = borrowing.split_for_impl();

        let mut tokens = TokenStream::new();
        let mut types = TokenStream::new();
        let views = [
            ("Columns", "A slice for each field of"),
            ("ColumnsMut", "A mutable slice for each field of"),
            ("Mut", "A mutable reference for each field of one"),
        ];
        for (suffix, summary) in views {
            let (name, view) = (format_ident!("{}{suffix}", ident), format_ident!("{suffix}"));
            let members = self.members(&fields, |field, part| {
                let ty = &field.original.ty;
                match (part, suffix) {
                    (Part::Pad, _) => None,
                    (Part::Split, _) => Some(quote!(<#ty as #private::Columnar>::#view<'__a>)),
                    (_, "Columns") => Some(quote!(&'__a [#ty])),
                    (_, "ColumnsMut") => Some(quote!(&'__a mut [#ty])),
                    _ => Some(quote!(&'__a mut #ty)),
                }
            });
            let outlives = fields.iter().filter(|(field, part)| {
                *part == Part::Split && self.is_generic(&field.original.ty)
            });
            let outlives = outlives.map(|(field, _)| &field.original.ty);
            let conditions = quote!(#conditions #(#outlives: '__a,)*);
            tokens.extend(self.companion(
                &name,
                summary,
                (&TokenStream::new(), false),
                &borrowing,
                &conditions,
                &members,
            ));
            if suffix == "Columns" {
                tokens.extend(copy(&name, &borrowing, &conditions));
            }
            let names = members.iter().map(|member| &member.0.member);
            tokens.extend(quote! {
                #[automatically_derived]
                impl #borrowing_parameters #private::Take for #name #borrowing_arguments #conditions {
                    #[inline(always)]
                    unsafe fn take(__cursor: &mut #private::Cursor) -> Self {
                        unsafe { Self { #(#names: #private::Take::take(__cursor)),* } }
                    }
                }
            });
            types.extend(quote!(type #view<'__a> = #name #borrowing_arguments where Self: '__a;));
        }

        let ptrs = format_ident!("{}Ptrs", ident);
        let members = self.members(&fields, |field, part| match part {
            Part::Column if !is_valid => Some(quote!(#krate::DevicePtr<()>)),
            _ => self.pointer(field, part),
        });
        let crate_path = item.attrs.krate.iter();
        let derives = quote! {
            #[derive(#krate::GpuLayout)]
            #[repr(C)]
            #(#[gpu(crate = #crate_path)])*
        };
        tokens.extend(self.companion(
            &ptrs,
            "A device address for each column of",
            (&derives, is_valid),
            generics,
            &conditions,
            &members,
        ));
        tokens.extend(copy(&ptrs, generics, &conditions));
        let (title, names) = (ptrs.to_string(), members.iter().map(|(field, _)| &field.name));
        let values = members.iter().map(|(field, _)| &field.member);
        tokens.extend(quote! {
            #[automatically_derived]
            impl #parameters ::core::fmt::Debug for #ptrs #arguments #conditions {
                fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    #private::debug_fields(__f, #title, &[#((#names, &self.#values)),*])
                }
            }
        });
        let addresses = members.iter().map(|(field, _)| {
            let (member, ty) = (&field.member, &field.original.ty);
            match part(field) {
                Part::Column => quote!(#member: #private::next_ptr(__addresses)),
                Part::Split => quote!(#member: <#ty as #private::Columnar>::ptrs(__addresses)),
                _ => quote!(#member: ::core::default::Default::default()),
            }
        });

        let (mut pieces, mut loads, mut stores) = (Vec::new(), Vec::new(), Vec::new());
        for (Field { member, original, .. }, part) in &fields {
            let ty = &original.ty;
            match part {
                Part::Pad => loads.push(quote!(#member: #private::zeroed_pad())),
                Part::Split => {
                    pieces.push(quote!(#private::Piece::Split(<#ty as #private::Columnar>::PARTS)));
                    loads.push(quote!(#member: #private::Columnar::load(__cursor)));
                    // The field may be unaligned, and its copy has no `Drop`.
                    stores.push(quote!(#private::Columnar::store(&::core::ptr::read_unaligned(&raw const self.#member), __cursor)));
                }
                _ => {
                    pieces.push(quote!(#private::Piece::of::<#ty>()));
                    loads.push(quote!(#member: __cursor.read::<#ty>()));
                    stores.push(quote!(__cursor.write::<#ty>(self.#member)));
                }
            }
        }
        // Sound because every item lists the same fields in the same order, each with its own type.
        tokens.extend(quote! {
            #[automatically_derived]
            unsafe impl #parameters #private::Columnar for #ident #arguments #conditions {
                #types
                type Ptrs = #ptrs #arguments;
                const PARTS: &'static [#private::Piece] = &[#(#pieces),*];
                #[inline(always)]
                unsafe fn load(__cursor: &mut #private::Cursor) -> Self {
                    unsafe { Self { #(#loads),* } }
                }
                #[inline(always)]
                unsafe fn store(&self, __cursor: &mut #private::Cursor) {
                    unsafe { #(#stores;)* }
                }
                fn ptrs(__addresses: &mut dyn ::core::ops::FnMut() -> ::core::primitive::u64) -> Self::Ptrs {
                    #ptrs { #(#addresses),* }
                }
            }
        });
        tokens.extend(generics.params.is_empty().then(|| self.checks()));
        tokens
    }

    /// Refuses `Drop`, and a split field without columns. A generic struct is refused where it is used.
    fn checks(&self) -> TokenStream {
        let private = &self.private;
        let split = self.closed_splits().map(|ty| self.without_self(ty.to_token_stream()));
        let ident = &self.item.original.ident;
        let message = format!(
            "`{}` needs to be dropped, but rows in columns are plain copies\n\
             fix: remove its `impl Drop` and any field that is not `Copy`, or remove `soa`",
            plain(ident)
        );
        let span = Span::call_site().located_at(ident.span());
        let no_drop =
            quote_spanned!(span=> ::core::assert!(!::core::mem::needs_drop::<#ident>(), #message));
        quote!(const _: () = { #(let _ = <#split as #private::Columnar>::PARTS;)* #no_drop };)
    }

    /// The types of the split fields, if the struct has no parameters.
    fn closed_splits(&self) -> impl Iterator<Item = &Type> {
        let is_closed = self.item.original.generics.params.is_empty();
        let split =
            self.item.fields().iter().filter(move |field| is_closed && part(field) == Part::Split);
        split.map(|field| &field.original.ty)
    }

    fn soa_bounds(&self, fields: &[(&Field<'_>, Part)]) -> Vec<TokenStream> {
        let private = &self.private;
        let generic = fields.iter().filter(|(field, _)| self.is_generic(&field.original.ty));
        let own = generic.map(|(field, part)| match (&field.original.ty, part) {
            (ty, Part::Split) => quote!(#ty: #private::Columnar),
            (ty, _) => quote!(#ty: ::core::marker::Copy),
        });
        // With the binder, rustc assumes a bound that is false, so only `checks` reports it.
        let split = self.closed_splits().map(|ty| quote!(for<'__b> #ty: #private::Columnar));
        self.bounds()
            .into_iter()
            .chain(own)
            .chain(split)
            .map(|bound| self.without_self(bound))
            .collect()
    }

    /// The type of a field of the struct of addresses.
    fn pointer(&self, field: &Field<'_>, part: Part) -> Option<TokenStream> {
        let (krate, private, ty) = (&self.krate, &self.private, self.sent_type(field));
        match (part, field.attrs.view()) {
            (Part::Split, _) => Some(quote!(<#ty as #private::Columnar>::Ptrs)),
            (Part::Column, 0) => Some(quote!(#krate::DevicePtr<[#ty]>)),
            (Part::Column, view) => Some(quote!(#krate::DevicePtr<[#private::Seen<#ty, #view>]>)),
            // A parameter must be used, even if only such a field has it.
            (Part::HostOnly, _) if !self.item.original.generics.params.is_empty() => {
                let is_open = self.is_generic(&ty) || ty.to_string().contains('\'');
                is_open.then(|| quote!(::core::marker::PhantomData<fn() -> #ty>))
            }
            _ => None,
        }
    }

    /// The fields that `ty` gives a type. A tuple struct keeps its indices, with `()` for the others.
    fn members<'f>(
        &self,
        fields: &[(&'f Field<'f>, Part)],
        ty: impl Fn(&Field<'_>, Part) -> Option<TokenStream>,
    ) -> Vec<(&'f Field<'f>, TokenStream)> {
        let member = |&(field, part): &(&'f Field<'f>, Part)| {
            let ty = ty(field, part)
                .or_else(|| matches!(field.member, Member::Unnamed(_)).then(|| quote!(())))?;
            Some((field, self.without_self(ty)))
        };
        fields.iter().filter_map(member).collect()
    }

    /// `Self` in a field's type means the row, not the companion.
    fn without_self(&self, tokens: TokenStream) -> TokenStream {
        let (ident, arguments) =
            (&self.item.original.ident, self.item.original.generics.split_for_impl().1);
        map_tokens(tokens, &|token| match token {
            TokenTree::Ident(word) if word == "Self" => {
                proc_macro2::Group::new(proc_macro2::Delimiter::None, quote!(#ident #arguments))
                    .into()
            }
            token => token,
        })
    }

    fn companion(
        &self,
        name: &Ident,
        summary: &str,
        (attributes, renames): (&TokenStream, bool),
        generics: &syn::Generics,
        conditions: &TokenStream,
        members: &[(&Field<'_>, TokenStream)],
    ) -> TokenStream {
        let visibility = &self.item.original.vis;
        let doc = format!("{summary} [`{}`].", plain(&self.item.original.ident));
        let fields = members.iter().map(|(field, ty)| {
            let (visibility, docs) = (&field.original.vis, &field.attrs.docs);
            let name = field.original.ident.iter();
            let rename = field.attrs.rename.iter().filter(|_| renames);
            quote!(#(#[doc = #docs])* #(#[gpu(rename = #rename)])* #visibility #(#name:)* #ty)
        });
        let body = match members.first() {
            Some((field, _)) if field.original.ident.is_none() => {
                quote!((#(#fields),*) #conditions;)
            }
            _ => quote!(#conditions { #(#fields),* }),
        };
        let parameters = generics.to_token_stream();
        quote!(#[doc = #doc] #[allow(dead_code, missing_docs)] #attributes #visibility struct #name #parameters #body)
    }
}

/// The standard derives would ask the same of every parameter.
fn copy(name: &Ident, generics: &syn::Generics, conditions: &TokenStream) -> TokenStream {
    let (parameters, arguments, _) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #parameters ::core::clone::Clone for #name #arguments #conditions {
            fn clone(&self) -> Self { *self }
        }
        #[automatically_derived]
        impl #parameters ::core::marker::Copy for #name #arguments #conditions {}
    }
}
