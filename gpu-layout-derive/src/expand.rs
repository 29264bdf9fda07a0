//! Lists the facts about a valid item.

use crate::assert::Subject;
use crate::ast::{Body, Field, Item, Variant, plain};
use crate::attr::Attrs;
use crate::fingerprint;
use crate::types::{map_tokens, mentions, vec_element, wrap_elements};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

/// Common attributes that cannot change a struct.
const INERT: &[&str] = &["doc", "repr", "derive", "gpu", "gpu_assert", "allow", "expect"];

pub(crate) fn expand(item: &Item<'_>) -> TokenStream {
    let expander = Expander::new(item);
    let layout = match &item.body {
        Body::Enum(variants) => expander.enumeration(variants),
        _ => expander.structure(item.fields()),
    };
    let mut tokens = expander.impls(&layout, &expander.bounds(), expander.same_fields());
    tokens.extend(expander.assertions());
    match &item.body {
        Body::Enum(variants) if item.attrs.has("dispatch") => {
            tokens.extend(expander.dispatch(variants))
        }
        _ if item.attrs.has("soa") => tokens.extend(expander.soa(true)),
        _ => {}
    }
    tokens
}

/// The errors, and impls that keep uses of the type from adding more.
pub(crate) fn fallback(item: &Item<'_>, error: syn::Error) -> TokenStream {
    let expander = Expander::new(item);
    let private = &expander.private;
    let mut tokens = error.into_compile_error();
    tokens.extend(expander.impls(&quote!(#private::reported(__R::RULES)), &[], None));
    let is_plain = |variant: &Variant<'_>| matches!(variant.original.fields, syn::Fields::Unit);
    let has_column = |field: &Field<'_>| !field.attrs.has("pad");
    match &item.body {
        Body::Enum(variants) if item.attrs.has("dispatch") && variants.iter().all(is_plain) => {
            tokens.extend(expander.dispatch(variants));
        }
        Body::Struct(fields)
            if item.attrs.has("soa")
                && fields.iter().any(has_column)
                && item.original.generics.params.is_empty() =>
        {
            tokens.extend(expander.soa(false));
        }
        _ => {}
    }
    tokens
}

pub(crate) struct Expander<'a> {
    pub item: &'a Item<'a>,
    pub krate: TokenStream,
    pub private: TokenStream,
}

impl<'a> Expander<'a> {
    fn new(item: &'a Item<'a>) -> Self {
        let krate = item.krate();
        Self { item, private: quote!(#krate::__private), krate }
    }

    fn impls(
        &self,
        layout: &TokenStream,
        bounds: &[TokenStream],
        same_fields: Option<TokenStream>,
    ) -> TokenStream {
        let Self { krate, private, .. } = self;
        let (ident, generics) = (&self.item.original.ident, &self.item.original.generics);
        let (own_parameters, arguments, _) = generics.split_for_impl();
        let mut with_rules = generics.clone();
        let parameters = if generics.params.is_empty() {
            quote!(<__R: #private::HasRules, __V: #private::View>)
        } else {
            with_rules.params.push(syn::parse_quote!(__R: #private::HasRules));
            with_rules.params.push(syn::parse_quote!(__V: #private::View));
            with_rules.split_for_impl().0.into_token_stream()
        };
        let conditions = self.conditions(bounds);
        let variants = if let Body::Enum(variants) = &self.item.body { &variants[..] } else { &[] };
        let on_variants = variants
            .iter()
            .map(|variant| (plain(&variant.original.ident), &variant.attrs.annotations[..]));
        let on_fields = self
            .item
            .fields()
            .iter()
            .map(|field| (field.name.clone(), &field.attrs.annotations[..]));
        let annotations =
            annotations(krate, &self.item.attrs.annotations, on_fields.chain(on_variants));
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
        let ident = &self.item.original.ident;
        let span = ident.span().unwrap();
        let place = format!("::{ident}:{}:{}", span.line(), span.column());
        quote!(::core::concat!(::core::module_path!(), #place))
    }

    /// Tells the instances of a generic item apart, by the types that its `bounds` are on.
    fn key(&self, bounds: &[TokenStream]) -> Option<TokenStream> {
        let Self { krate, private, .. } = self;
        let sent = self
            .bounded()
            .filter(|field| !field.attrs.has("skip"))
            .map(|field| self.sent_type(field));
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
    fn same_fields(&self) -> Option<TokenStream> {
        let Body::Struct(fields) = &self.item.body else { return None };
        // Such a macro is still among the attributes. Without one, the check would only cost time.
        let is_inert =
            |attribute: &syn::Attribute| INERT.iter().any(|name| attribute.path().is_ident(name));
        if self.item.original.attrs.iter().all(is_inert) {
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

    /// The item's `where` clause with `bounds` added. It ends in a comma.
    pub fn conditions(&self, bounds: &[TokenStream]) -> TokenStream {
        let written =
            self.item.original.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        quote!(where #(#written,)* #(#bounds,)*)
    }

    /// Whether the tokens name a type or const parameter of the item.
    pub fn is_generic(&self, tokens: impl ToTokens) -> bool {
        let generics = &self.item.original.generics;
        self.item.is_generic()
            && mentions(tokens, &|ident| {
                ident == "Self"
                    || generics.type_params().any(|parameter| parameter.ident == *ident)
                    || generics.const_params().any(|parameter| parameter.ident == *ident)
            })
    }

    /// Whether the impl may know no more of the field's type than that it is `GpuLayout`.
    fn is_opaque(&self, field: &Field<'_>) -> bool {
        matches!(&field.original.ty, syn::Type::Path(path) if path.qself.is_some())
            || self.item.is_generic() && self.is_generic(self.sent_type(field))
    }

    /// The fields whose types depend on a parameter.
    fn bounded(&self) -> impl Iterator<Item = &Field<'a>> {
        let own_name = &self.item.original.ident;
        let generic =
            self.item.fields().iter().filter(|field| self.is_generic(self.sent_type(field)));
        // A pointer to the struct itself would make the bound circular.
        generic.filter(move |field| {
            !mentions(&field.original.ty, &|ident| ident == own_name || ident == "Self")
        })
    }

    /// Bounds the fields' types, not the parameters, so that a marker parameter needs no layout.
    pub fn bounds(&self) -> Vec<TokenStream> {
        let krate = &self.krate;
        let bound = |field: &Field<'_>| {
            let ty = self.sent_type(field);
            if field.attrs.has("skip") {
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
        if attrs.stand_in.is_none() && !attrs.has("flags") {
            return whole.to_token_stream();
        }
        let in_vec = vec_element(whole);
        let ty = in_vec.unwrap_or(whole);
        let stand_in = match &attrs.stand_in {
            Some(sent) if attrs.has("pod") => {
                let lengths = wrap_elements(ty, &|_| quote!(()));
                quote!(#private::AsPod<#ty, #sent, #lengths>)
            }
            Some(sent) => {
                wrap_elements(ty, &|one| quote!(#private::Converted<#private::Via<#one, #sent>>))
            }
            None => wrap_elements(ty, &|one| quote!(#private::Converted<#private::Bits<#one>>)),
        };
        if in_vec.is_some() { quote!(#private::VecOf<#whole, #stand_in>) } else { stand_in }
    }

    fn field_layout(&self, field: &Field<'_>, rules: &TokenStream) -> TokenStream {
        let (private, ty) = (&self.private, self.sent_type(field));
        if field.attrs.has("pad") {
            return quote!(#private::Pad::<#ty, #rules>::LAYOUT);
        }
        if field.attrs.has("skip") {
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
        let view = match (field.attrs.view(), self.item.attrs.repr.transparent) {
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
            if attrs.keys.is_empty() && !self.item.attrs.repr.transparent && !self.is_opaque(field)
            {
                quote!(#private::field::<#ty, __R>(#name, #offset))
            } else {
                let layout = self.field_layout(field, &quote!(__R));
                quote!(#krate::Field::new(#name, #layout, #offset))
            };
        if !attrs.docs.is_empty() {
            let doc = attrs.doc();
            tokens.extend(quote!(.with_doc(#doc)));
        }
        if !attrs.keys.is_empty() {
            tokens.extend(room(attrs));
            if let view @ 1.. = attrs.written_view() {
                tokens.extend(quote!(.with_view(#view)));
            }
            tokens.extend(
                attrs.constant_id.iter().map(|id| quote!(.with_constant_id(const { #id }))),
            );
            tokens.extend(attrs.get("soa").map(|_| quote!(.with_split())));
            tokens.extend(attrs.rename.iter().map(|name| quote!(.with_rename(#name))));
            tokens.extend(
                attrs.location.iter().map(|location| quote!(.with_location(const { #location }))),
            );
            tokens.extend(
                attrs
                    .get("normalized")
                    .map(|_| quote!(.with_vertex(#private::VertexUse::Normalized))),
            );
            tokens.extend(
                attrs.get("integer").map(|_| quote!(.with_vertex(#private::VertexUse::Integer))),
            );
        }
        tokens
    }

    /// The item's name, its doc comment, and a hash of its members' names.
    fn title(&self, members: impl Iterator<Item = String>) -> TokenStream {
        let attrs = &self.item.attrs;
        let (name, doc) = (attrs.shader_name(&plain(&self.item.original.ident)), attrs.doc());
        let hash = fingerprint::of_names(members);
        quote!((#name, #doc, #hash))
    }

    fn structure(&self, fields: &[Field<'_>]) -> TokenStream {
        let (private, attrs) = (&self.private, &self.item.attrs);
        let title = self.title(fields.iter().map(|field| field.attrs.shader_name(&field.name)));
        let repr_c = attrs.repr.c;
        let data =
            fields.iter().filter(|field| !field.attrs.has("pad") && !field.attrs.has("skip"));
        let names = fingerprint::of_names(
            data.map(|field| fingerprint::canonical(&field.attrs.shader_name(&field.name))),
        );
        let mut header = quote!(#private::header::<Self, __R, __V>(#title, #names, #repr_c));
        header.extend(attrs.repr.aligns.iter().map(|align| quote!(.with_repr_align(#align))));
        header.extend(room(attrs));
        header.extend(self.item.is_generic().then(|| quote!(.with_arguments::<Self>())));
        if let view @ 1.. = attrs.view() {
            header.extend(quote!(.with_view(#view)));
        }

        let facts = fields.iter().map(|field| self.field(field));
        if attrs.repr.transparent {
            quote!(#private::transparent(#header, &[#(#facts),*]))
        } else if fields.iter().any(|field| field.attrs.has("flatten")) {
            let capacity = self.capacity(fields);
            quote!(#private::finish(&#private::place_flattened::<#capacity>(#header, &[#(#facts),*])))
        } else {
            quote!(#private::finish(&#private::place(#header, [#(#facts),*])))
        }
    }

    /// Room for the fields after flattening. A const argument cannot depend on a parameter.
    fn capacity(&self, fields: &[Field<'_>]) -> TokenStream {
        let Self { krate, private, .. } = self;
        let flattened: Vec<_> = fields.iter().filter(|field| field.attrs.has("flatten")).collect();
        let has_parameters = !self.item.original.generics.params.is_empty();
        let is_open = |field: &&Field<'_>| {
            let ty = self.sent_type(field);
            self.is_generic(&ty)
                || has_parameters && ty.to_string().contains('\'')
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
        let name =
            |variant: &Variant<'_>| variant.attrs.shader_name(&plain(&variant.original.ident));
        let title = self.title(variants.iter().map(name));
        let repr = match &self.item.attrs.repr.integer {
            Some(integer) => {
                let scalar = Ident::new(&integer.to_string().to_uppercase(), Span::call_site());
                quote!(::core::option::Option::Some(#krate::Scalar::#scalar))
            }
            None => quote!(::core::option::Option::None),
        };
        let facts = variants.iter().map(|variant| {
            let (ident, name, doc) = (&variant.original.ident, name(variant), variant.attrs.doc());
            quote!(#krate::Variant { name: #name, doc: #doc, value: Self::#ident as ::core::primitive::i128 })
        });
        quote!(#private::enumeration(__R::RULES, __V::BITS, #title, #repr, #private::Memory::of::<Self>(), &[#(#facts),*]))
    }

    fn assertions(&self) -> TokenStream {
        let Self { item, krate, private } = self;
        let ident = &item.original.ident;
        let lifetimes = item.original.generics.lifetimes().map(|_| quote!('static));
        let ty = if item.original.generics.params.is_empty() {
            quote!(#ident)
        } else {
            quote!(#ident<#(#lifetimes),*>)
        };
        let name = plain(ident);
        let subject = Subject { krate, ty: &ty, name: &name };

        let mut tokens: TokenStream =
            item.attrs.clauses.iter().map(|clause| subject.check(clause, None)).collect();
        for (index, field) in item.fields().iter().enumerate() {
            tokens.extend(
                field
                    .attrs
                    .clauses
                    .iter()
                    .map(|clause| subject.check(clause, Some((&field.name, index)))),
            );
        }
        let has_attributes = || {
            item.attrs.view() != 0
                || item.attrs.size.is_some()
                || item.fields().iter().any(|field| !field.attrs.keys.is_empty())
        };
        if tokens.is_empty() && !item.is_generic() && has_attributes() {
            // With no assertion to do it, this reports a misplaced attribute before the type is used.
            return quote!(const _: () = #private::well_formed(<#ty as #private::Describe<#krate::Packed>>::LAYOUT, #name););
        }
        if !item.attrs.uses_self && !item.fields().iter().any(|field| field.attrs.uses_self) {
            return tokens;
        }
        map_tokens(tokens, &|token| match token {
            TokenTree::Ident(word) if word == "Self" => ident.clone().into(),
            token => token,
        })
    }
}

fn room(attrs: &Attrs) -> TokenStream {
    let (align, size) = (attrs.align.iter(), attrs.size.iter());
    quote!(#(.with_align(const { #align }))* #(.with_size(const { #size }))*)
}

/// The const `ANNOTATIONS`, if an item or one of its named members has any.
pub(crate) fn annotations<'a>(
    krate: &TokenStream,
    own: &[syn::Expr],
    members: impl Iterator<Item = (String, &'a [syn::Expr])>,
) -> Option<TokenStream> {
    let members: Vec<_> = members
        .filter(|(_, values)| !values.is_empty())
        .map(|(name, values)| quote!((#name, &[#(const { &(#values) }),*])))
        .collect();
    (!own.is_empty() || !members.is_empty())
        .then(|| quote!(const ANNOTATIONS: #krate::Annotations = #krate::Annotations::__new(&[#(const { &(#own) }),*], &[#(#members),*]);))
}
