//! The item that a derive is applied to.

use crate::attr::{Attrs, Target};
use crate::errors::Errors;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Data, DeriveInput, Member};

pub(crate) struct Item<'a> {
    pub original: &'a DeriveInput,
    pub attrs: Attrs,
    pub body: Body<'a>,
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
                    let name = match &member {
                        Member::Named(ident) => plain(ident),
                        Member::Unnamed(index) => index.index.to_string(),
                    };
                    Field {
                        original,
                        member,
                        name,
                        attrs: Attrs::parse(&original.attrs, Target::Field, errors),
                    }
                };
                Body::Struct(fields.map(field).collect())
            }
            Data::Enum(data) => {
                let variant = |original: &'a syn::Variant| Variant {
                    original,
                    attrs: Attrs::parse(&original.attrs, Target::Variant, errors),
                };
                Body::Enum(data.variants.iter().map(variant).collect())
            }
            Data::Union(_) => Body::Union,
        };
        Self { original, attrs, body }
    }

    pub fn fields(&self) -> &[Field<'a>] {
        if let Body::Struct(fields) = &self.body { fields } else { &[] }
    }

    /// Whether the layout may depend on a parameter. A lifetime cannot change it.
    pub fn is_generic(&self) -> bool {
        let generics = &self.original.generics;
        generics.lifetimes().count() != generics.params.len()
    }

    /// The path of the runtime crate.
    pub fn krate(&self) -> TokenStream {
        self.attrs.krate.as_ref().map_or_else(|| quote!(::gpu_layout), ToTokens::to_token_stream)
    }
}

/// An identifier's text without `r#`.
pub(crate) fn plain(ident: &Ident) -> String {
    let text = ident.to_string();
    text.strip_prefix("r#").map(str::to_owned).unwrap_or(text)
}

impl Attrs {
    /// The name that a shader sees.
    pub fn shader_name(&self, rust_name: &str) -> String {
        self.rename.as_ref().map_or_else(|| rust_name.to_owned(), syn::LitStr::value)
    }
}
