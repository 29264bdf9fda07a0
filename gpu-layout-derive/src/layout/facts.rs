//! Lists the facts about a valid item, as the expression of its layout under the rules `__R`.

use super::ast::{Body, Field, Item, Variant};
use super::attr::{Attrs, Key};
use crate::output::{doc, option};
use crate::syntax::plain;
use crate::types::mentions;
use gpu_layout_model::fingerprint::{self, NO_NAMES};
use gpu_layout_model::names::Keys;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

impl Item<'_> {
    pub fn layout(&self) -> TokenStream {
        match &self.body {
            Body::Enum(variants) => self.enumeration(variants),
            _ => self.structure(self.fields()),
        }
    }

    fn field_layout(&self, field: &Field<'_>, rules: &TokenStream) -> TokenStream {
        let (private, ty) = (&self.private, self.sent_type(field));
        if field.attrs.has(Key::Pad) {
            return quote!(#private::Pad::<#ty, #rules>::LAYOUT);
        }
        if field.attrs.has(Key::Skip) {
            return quote!(const {
                #[allow(unused_imports)]
                use #private::WithoutDefault as _;
                if <#private::Skipped<#ty, #rules>>::IS_PHANTOM {
                    #private::Of::<(), #rules>::LAYOUT
                } else {
                    <#private::Skipped<#ty, #rules>>::LAYOUT
                }
            });
        }
        let view = match (field.attrs.view(), self.attrs.repr.transparent) {
            (0, false) => TokenStream::new(),
            (bits, false) => quote!(, #private::Viewed<#bits>),
            (bits, true) => quote!(, #private::Viewed<#bits, __V>),
        };
        if self.is_opaque(field) {
            quote!(#private::Of::<#ty, #rules #view>::LAYOUT)
        } else {
            quote!(<#ty as #private::Describe<#rules #view>>::LAYOUT)
        }
    }

    fn field(&self, field: &Field<'_>) -> TokenStream {
        let Self { krate, private, .. } = self;
        let Field { name, member, attrs, .. } = field;
        let (ty, offset) = (&field.original.ty, quote!(::core::mem::offset_of!(Self, #member)));
        // Most fields take the first form, which is the quickest to compile.
        let mut tokens =
            if attrs.keys.is_empty() && !self.attrs.repr.transparent && !self.is_opaque(field) {
                quote!(#private::field::<#ty, __R>(#name, #offset))
            } else {
                let layout = self.field_layout(field, &quote!(__R));
                quote!(#krate::Field::new(#name, #layout, #offset))
            };
        if !attrs.docs.is_empty() {
            let doc = doc(&attrs.docs);
            tokens.extend(quote!(.with_doc(#doc)));
        }
        if !attrs.keys.is_empty() {
            tokens.extend(settings(attrs, private));
        }
        tokens
    }

    /// The item's name, its doc comment, and a hash of its members' names.
    fn title(&self, hash: u64) -> TokenStream {
        let name = self.attrs.shader_name(&plain(&self.original.ident));
        let doc = doc(&self.attrs.docs);
        quote!((#name, #doc, #hash))
    }

    fn structure(&self, fields: &[Field<'_>]) -> TokenStream {
        let (private, attrs) = (&self.private, &self.attrs);
        let (mut all_names, mut names) = (NO_NAMES, NO_NAMES);
        for field in fields {
            let keys = Keys::of(&field.attrs.shader_name(&field.name));
            all_names = fingerprint::name(all_names, keys.exact);
            if field.attrs.is_data() {
                names = fingerprint::name(names, keys.alike);
            }
        }
        let (title, repr_c) = (self.title(all_names), attrs.repr.c);
        let mut header = quote!(#private::header::<Self, __R, __V>(#title, #names, #repr_c));
        header.extend(attrs.repr.aligns.iter().map(|align| quote!(.with_repr_align(#align))));
        header.extend(room(attrs));
        header.extend(self.is_generic().then(|| quote!(.with_arguments::<Self>())));
        if let view @ 1.. = attrs.view() {
            header.extend(quote!(.with_view(#view)));
        }

        let facts = fields.iter().map(|field| self.field(field));
        if attrs.repr.transparent {
            quote!(#private::transparent(#header, &[#(#facts),*]))
        } else if fields.iter().any(|field| field.attrs.has(Key::Flatten)) {
            let capacity = self.capacity(fields);
            quote!(#private::finish(&#private::place_flattened::<#capacity>(#header, &[#(#facts),*])))
        } else {
            quote!(#private::finish(&#private::place(#header, [#(#facts),*])))
        }
    }

    /// Room for the fields after flattening. A const argument cannot depend on a parameter.
    fn capacity(&self, fields: &[Field<'_>]) -> TokenStream {
        let Self { krate, private, .. } = self;
        let flattened: Vec<_> =
            fields.iter().filter(|field| field.attrs.has(Key::Flatten)).collect();
        let is_open = |field: &&Field<'_>| {
            let ty = self.sent_type(field);
            self.is_open(&ty)
                || self.has_parameters() && ty.to_string().contains('\'')
                || mentions(ty, &|ident| ident == "Self")
        };
        if flattened.iter().any(is_open) {
            return quote!({ #private::MAX_FIELDS });
        }
        let others = fields.len() - flattened.len();
        let layouts =
            flattened.iter().map(|field| self.field_layout(field, &quote!(#krate::Packed)));
        quote!({ #others #(+ #private::entry_count(#layouts))* + 1 })
    }

    fn enumeration(&self, variants: &[Variant<'_>]) -> TokenStream {
        let Self { krate, private, .. } = self;
        let (mut names, mut facts) = (NO_NAMES, Vec::new());
        for Variant { original, name, attrs } in variants {
            let (ident, name, doc) = (&original.ident, attrs.shader_name(name), doc(&attrs.docs));
            names = fingerprint::name(names, Keys::of(&name).exact);
            facts.push(quote!(#krate::Variant { name: #name, doc: #doc, value: Self::#ident as ::core::primitive::i128 }));
        }
        let scalar = self.attrs.repr.scalar().map(|it| format_ident!("{}", format!("{it:?}")));
        let (title, repr) =
            (self.title(names), option(scalar.map(|it| quote!(#krate::Scalar::#it))));
        quote!(#private::enumeration(__R::RULES, __V::BITS, #title, #repr, #private::Memory::of::<Self>(), &[#(#facts),*]))
    }
}

/// The calls that pass on what a field's keys say.
fn settings(attrs: &Attrs, private: &TokenStream) -> TokenStream {
    let mut tokens = room(attrs);
    if let view @ 1.. = attrs.written_view() {
        tokens.extend(quote!(.with_view(#view)));
    }
    let Attrs { constant_id, rename, location, .. } = attrs;
    for (key, _) in &attrs.keys {
        tokens.extend(match key {
            Key::ConstantId => quote!(.with_constant_id(const { #constant_id })),
            Key::Location => quote!(.with_location(const { #location })),
            Key::Rename => quote!(.with_rename(#rename)),
            Key::Soa => quote!(.with_split()),
            Key::Normalized => quote!(.with_vertex(#private::VertexUse::Normalized)),
            Key::Integer => quote!(.with_vertex(#private::VertexUse::Integer)),
            _ => continue,
        });
    }
    tokens
}

fn room(attrs: &Attrs) -> TokenStream {
    let (align, size) = (attrs.align.iter(), attrs.size.iter());
    quote!(#(.with_align(const { #align }))* #(.with_size(const { #size }))*)
}
