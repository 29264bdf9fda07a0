//! The companion structs of `#[gpu(soa)]`. They only name fields; `Soa` has the logic.

use super::ast::{Field, Item};
use super::attr::Key;
use crate::output::conditions;
use crate::syntax::plain;
use crate::types::{replace_self, ungrouped};
use crate::words::words;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Generics, Member, Type};

words! {
    /// A struct of references. Its text ends its name, and names its type in `Columnar`.
    View { Columns = "Columns", ColumnsMut = "ColumnsMut", Mut = "Mut", }
}

/// The fields of a companion, each with its type there.
type Members<'a> = Vec<(&'a Field<'a>, TokenStream)>;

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
        attrs if attrs.has(Key::Pad) => Part::Pad,
        attrs if attrs.has(Key::Soa) => Part::Split,
        attrs if attrs.has(Key::Skip) || is_marker => Part::HostOnly,
        _ => Part::Column,
    }
}

impl Item<'_> {
    /// For a struct that is not valid, the addresses have no pointee, which adds no errors.
    pub fn soa(&self, is_valid: bool) -> TokenStream {
        let conditions = conditions(&self.original.generics, &self.soa_bounds());
        let (mut tokens, view_types) = self.views(&conditions);
        let (ptrs, ptrs_items) = self.ptrs(&conditions, is_valid);
        tokens.extend(ptrs);
        tokens.extend(self.columnar(&conditions, quote!(#view_types #ptrs_items)));
        tokens.extend((!self.has_parameters()).then(|| self.checks()));
        tokens
    }

    /// The structs of references, and the items of `Columnar` that name them.
    fn views(&self, conditions: &TokenStream) -> (TokenStream, TokenStream) {
        let (private, ident, generics) =
            (&self.private, &self.original.ident, &self.original.generics);
        let mut borrowing = generics.clone();
        borrowing.params.insert(0, syn::parse_quote!('__a));
        let (borrowing_parameters, borrowing_arguments, _) = borrowing.split_for_impl();

        let split = self.fields().iter().filter(|field| part(field) == Part::Split);
        let outlives = split.map(|field| &field.original.ty).filter(|ty| self.is_open(ty));
        let conditions = quote!(#conditions #(#outlives: '__a,)*);

        let (mut tokens, mut types) = (TokenStream::new(), TokenStream::new());
        for &kind in View::ALL {
            let view = Ident::new(kind.text(), Span::call_site());
            let name = format_ident!("{}{view}", ident);
            let members = self.members(&|field| {
                let ty = &field.original.ty;
                match (part(field), kind) {
                    (Part::Pad, _) => None,
                    (Part::Split, _) => Some(quote!(<#ty as #private::Columnar>::#view<'__a>)),
                    (_, View::Columns) => Some(quote!(&'__a [#ty])),
                    (_, View::ColumnsMut) => Some(quote!(&'__a mut [#ty])),
                    (_, View::Mut) => Some(quote!(&'__a mut #ty)),
                }
            });
            let summary = match kind {
                View::Columns => "A slice for each field of",
                View::ColumnsMut => "A mutable slice for each field of",
                View::Mut => "A mutable reference for each field of one",
            };
            let head = self.companion(&name, summary, &borrowing, None);
            tokens.extend([head, body(&members, &conditions, false)]);
            if kind == View::Columns {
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
        (tokens, types)
    }

    /// The struct of addresses, and the items of `Columnar` that name and make it.
    fn ptrs(&self, conditions: &TokenStream, is_valid: bool) -> (TokenStream, TokenStream) {
        let Self { krate, private, .. } = self;
        let (ptrs, generics) =
            (format_ident!("{}Ptrs", self.original.ident), &self.original.generics);
        let (parameters, arguments, _) = generics.split_for_impl();
        let members = self.members(&|field| match part(field) {
            Part::Column if !is_valid => Some(quote!(#krate::DevicePtr<()>)),
            _ => self.pointer(field),
        });
        let crate_path = self.attrs.krate.iter();
        let derives = quote! {
            #[derive(#krate::GpuLayout)]
            #[repr(C)]
            #(#[gpu(crate = #crate_path)])*
        };
        let summary = "A device address for each column of";
        let mut tokens = self.companion(&ptrs, summary, generics, Some(derives));
        tokens.extend([body(&members, conditions, is_valid), copy(&ptrs, generics, conditions)]);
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
        let items = quote! {
            type Ptrs = #ptrs #arguments;
            fn ptrs(__addresses: &mut dyn ::core::ops::FnMut() -> ::core::primitive::u64) -> Self::Ptrs {
                #ptrs { #(#addresses),* }
            }
        };
        (tokens, items)
    }

    fn columnar(&self, conditions: &TokenStream, items: TokenStream) -> TokenStream {
        let (private, ident) = (&self.private, &self.original.ident);
        let (parameters, arguments, _) = self.original.generics.split_for_impl();
        let (mut pieces, mut loads, mut stores) = (Vec::new(), Vec::new(), Vec::new());
        for field in self.fields() {
            let (member, ty) = (&field.member, &field.original.ty);
            match part(field) {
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
        quote! {
            #[automatically_derived]
            unsafe impl #parameters #private::Columnar for #ident #arguments #conditions {
                #items
                const PARTS: &'static [#private::Piece] = &[#(#pieces),*];
                #[inline(always)]
                unsafe fn load(__cursor: &mut #private::Cursor) -> Self {
                    unsafe { Self { #(#loads),* } }
                }
                #[inline(always)]
                unsafe fn store(&self, __cursor: &mut #private::Cursor) {
                    unsafe { #(#stores;)* }
                }
            }
        }
    }

    /// Refuses `Drop`, and a split field without columns. A generic struct is refused where it is used.
    fn checks(&self) -> TokenStream {
        let private = &self.private;
        let split = self.closed_splits().map(|ty| self.without_self(ty.to_token_stream()));
        let ident = &self.original.ident;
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
        let is_closed = !self.has_parameters();
        let split =
            self.fields().iter().filter(move |field| is_closed && part(field) == Part::Split);
        split.map(|field| &field.original.ty)
    }

    fn soa_bounds(&self) -> Vec<TokenStream> {
        let private = &self.private;
        let generic = self.fields().iter().filter(|field| self.is_open(&field.original.ty));
        let own = generic.map(|field| match (&field.original.ty, part(field)) {
            (ty, Part::Split) => quote!(#ty: #private::Columnar),
            (ty, _) => quote!(#ty: ::core::marker::Copy),
        });
        // With the binder, rustc assumes a bound that is false, so only `checks` reports it.
        let split = self.closed_splits().map(|ty| quote!(for<'__b> #ty: #private::Columnar));
        let all = self.bounds().into_iter().chain(own).chain(split);
        all.map(|bound| self.without_self(bound)).collect()
    }

    /// The type of a field of the struct of addresses.
    fn pointer(&self, field: &Field<'_>) -> Option<TokenStream> {
        let (krate, private, ty) = (&self.krate, &self.private, self.sent_type(field));
        match (part(field), field.attrs.view()) {
            (Part::Split, _) => Some(quote!(<#ty as #private::Columnar>::Ptrs)),
            (Part::Column, 0) => Some(quote!(#krate::DevicePtr<[#ty]>)),
            (Part::Column, view) => Some(quote!(#krate::DevicePtr<[#private::Seen<#ty, #view>]>)),
            // A parameter must be used, even if only such a field has it.
            (Part::HostOnly, _) if self.has_parameters() => {
                let is_open = self.is_open(&ty) || ty.to_string().contains('\'');
                is_open.then(|| quote!(::core::marker::PhantomData<fn() -> #ty>))
            }
            _ => None,
        }
    }

    /// The fields that `ty` gives a type. A tuple struct keeps its indices, with `()` for the others.
    fn members(&self, ty: &dyn Fn(&Field<'_>) -> Option<TokenStream>) -> Members<'_> {
        let members = self.fields().iter().filter_map(|field| {
            let unit = || matches!(field.member, Member::Unnamed(_)).then(|| quote!(()));
            Some((field, self.without_self(ty(field).or_else(unit)?)))
        });
        members.collect()
    }

    /// `Self` in a field's type means the row, not the companion.
    fn without_self(&self, tokens: TokenStream) -> TokenStream {
        let (ident, arguments) = (&self.original.ident, self.original.generics.split_for_impl().1);
        replace_self(tokens, Group::new(Delimiter::None, quote!(#ident #arguments)).into())
    }

    /// A companion's declaration, up to its [`body`].
    fn companion(
        &self,
        name: &Ident,
        summary: &str,
        generics: &Generics,
        attributes: Option<TokenStream>,
    ) -> TokenStream {
        let visibility = &self.original.vis;
        let doc = format!("{summary} [`{}`].", plain(&self.original.ident));
        quote!(#[doc = #doc] #[allow(dead_code, missing_docs)] #attributes #visibility struct #name #generics)
    }
}

fn body(members: &Members<'_>, conditions: &TokenStream, renames: bool) -> TokenStream {
    let fields = members.iter().map(|(field, ty)| {
        let (visibility, docs) = (&field.original.vis, &field.attrs.docs);
        let name = field.original.ident.iter();
        let rename = field.attrs.rename.iter().filter(|_| renames);
        quote!(#(#[doc = #docs])* #(#[gpu(rename = #rename)])* #visibility #(#name:)* #ty)
    });
    match members.first() {
        Some((field, _)) if field.original.ident.is_none() => quote!((#(#fields),*) #conditions;),
        _ => quote!(#conditions { #(#fields),* }),
    }
}

/// The standard derives would ask the same of every parameter.
fn copy(name: &Ident, generics: &Generics, conditions: &TokenStream) -> TokenStream {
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
