//! The item that a derive is applied to, and the bounds that its impls need on its fields.

use super::attr::{Attrs, Key, Target};
use crate::errors::Errors;
use crate::output::crate_path;
use crate::syntax::{self, plain};
use crate::types::{is_parameter, mentions, vec_element, wrap_elements};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Data, DeriveInput, Token};

pub(crate) struct Item<'a> {
    pub original: &'a DeriveInput,
    pub attrs: Attrs,
    pub body: Body<'a>,
    /// The paths of the runtime crate, and of its items for macros.
    pub krate: TokenStream,
    pub private: TokenStream,
}

pub(crate) enum Body<'a> {
    Struct(Vec<Field<'a>>),
    Enum(Vec<Variant<'a>>),
    Union(&'a Token![union]),
}

pub(crate) type Field<'a> = syntax::Field<'a, Attrs>;

pub(crate) struct Variant<'a> {
    pub original: &'a syn::Variant,
    /// The name without `r#`.
    pub name: String,
    pub attrs: Attrs,
}

impl<'a> Item<'a> {
    pub fn parse(original: &'a DeriveInput, errors: &mut Errors) -> Self {
        let target = if let Data::Enum(_) = original.data { Target::Enum } else { Target::Struct };
        let attrs = Attrs::parse(&original.attrs, target, errors);
        let body = match &original.data {
            Data::Struct(data) => {
                let parse = |attrs: &_| Attrs::parse(attrs, Target::Field, errors);
                Body::Struct(syntax::fields(&data.fields, parse))
            }
            Data::Enum(data) => {
                let variant = |original: &'a syn::Variant| {
                    let attrs = Attrs::parse(&original.attrs, Target::Variant, errors);
                    Variant { original, name: plain(&original.ident), attrs }
                };
                Body::Enum(data.variants.iter().map(variant).collect())
            }
            Data::Union(data) => Body::Union(&data.union_token),
        };
        let krate = crate_path(attrs.krate.as_ref());
        Self { original, attrs, body, private: quote!(#krate::__private), krate }
    }

    pub fn fields(&self) -> &[Field<'a>] {
        if let Body::Struct(fields) = &self.body { fields } else { &[] }
    }

    /// The item's own attributes, and then those of each field.
    pub fn all_attrs(&self) -> impl Iterator<Item = &Attrs> {
        [&self.attrs].into_iter().chain(self.fields().iter().map(|field| &field.attrs))
    }

    /// Whether the layout may depend on a parameter. A lifetime cannot change it.
    pub fn is_generic(&self) -> bool {
        let generics = &self.original.generics;
        generics.lifetimes().count() != generics.params.len()
    }

    /// Whether it has any parameter, lifetimes included.
    pub fn has_parameters(&self) -> bool {
        !self.original.generics.params.is_empty()
    }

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
