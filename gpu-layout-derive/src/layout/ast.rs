//! The item that a derive is applied to.

use super::attr::{Attrs, Target};
use crate::errors::Errors;
use crate::output::crate_path;
use crate::syntax::{member_name, plain};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Member};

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
    Union,
}

pub(crate) struct Field<'a> {
    pub original: &'a syn::Field,
    pub member: Member,
    /// The name without `r#`, or the index.
    pub name: String,
    pub attrs: Attrs,
}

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
                let fields = data.fields.iter().zip(data.fields.members());
                let field = |(original, member): (&'a syn::Field, Member)| {
                    let attrs = Attrs::parse(&original.attrs, Target::Field, errors);
                    Field { original, name: member_name(&member), member, attrs }
                };
                Body::Struct(fields.map(field).collect())
            }
            Data::Enum(data) => {
                let variant = |original: &'a syn::Variant| {
                    let attrs = Attrs::parse(&original.attrs, Target::Variant, errors);
                    Variant { original, name: plain(&original.ident), attrs }
                };
                Body::Enum(data.variants.iter().map(variant).collect())
            }
            Data::Union(_) => Body::Union,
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
}
