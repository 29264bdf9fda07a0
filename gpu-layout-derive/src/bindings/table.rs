//! The consts of `GpuBindings`: an entry for each resource, and the workgroup size.

use super::attr::{Attrs, Key, Language};
use super::kind;
use crate::errors::Errors;
use crate::output::{annotations, doc, located, option};
use crate::syntax::plain;
use gpu_layout_model::bindings::Stages;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{DeriveInput, Member};

pub(super) struct Field<'a> {
    pub original: &'a syn::Field,
    pub member: Member,
    pub name: String,
    pub attrs: Attrs,
}

/// A field that is a resource, with its kind and where that is written.
pub(super) type Bound<'a> = (&'a Field<'a>, (Key, Ident));

pub(super) struct Table<'a> {
    pub input: &'a DeriveInput,
    pub attrs: &'a Attrs,
    pub krate: &'a TokenStream,
}

impl Table<'_> {
    pub fn language(&self) -> Language {
        self.attrs.language.unwrap_or(Language::Wgsl)
    }

    /// An item of the trait that each `language` has.
    fn item(&self, language: Language, item: TokenStream) -> TokenStream {
        let (krate, language) = (self.krate, format_ident!("{}", language.text()));
        quote!(<#krate::__private::#language as #krate::__private::TableLanguage>::#item)
    }

    /// The rule set that `language` gives this kind of buffer.
    fn rules_in(&self, language: Language, kind: Key) -> TokenStream {
        match kind {
            Key::Uniform => self.item(language, quote!(Uniform)),
            Key::PushConstants => self.item(language, quote!(PushConstants)),
            _ => self.item(language, quote!(Storage)),
        }
    }

    /// The rule set of a buffer.
    pub fn rules(&self, attrs: &Attrs, kind: Key) -> TokenStream {
        let given = attrs.rules.as_ref().map(ToTokens::to_token_stream);
        given.unwrap_or_else(|| self.rules_in(self.language(), kind))
    }

    pub fn entry(
        &self,
        (field, written @ (kind, word)): &Bound<'_>,
        errors: &mut Errors,
    ) -> TokenStream {
        let (krate, attrs) = (self.krate, &field.attrs);
        let module = quote!(#krate::bindings);
        let (layout, language) = self.layouts(attrs, *kind);
        let spelled = kind::expand(written, attrs, &layout, &module, errors);

        let number = |value: &Option<syn::Expr>| value.as_ref().map(ToTokens::to_token_stream);
        let set = number(&attrs.set).or(number(&self.attrs.set)).unwrap_or(quote!(0));
        let budget = number(&attrs.budget).unwrap_or(quote!(128));
        let slot = option(number(&attrs.binding).map(|binding| quote!((#set, #binding))));
        let (count, dynamic) = (option(number(&attrs.count)), attrs.has(Key::DynamicOffset));
        let stages = self.stages(attrs, *kind).bits();
        let stages = quote!(#module::Stages::__from_bits(#stages));
        let name = attrs.rename.as_ref().map_or_else(|| field.name.clone(), syn::LitStr::value);
        let doc = doc(&attrs.docs);
        let (span, krate) =
            (Span::call_site().located_at(word.span()), located(krate, word.span()));
        quote_spanned!(span=> #krate::__private::binding((#name, #doc), #slot, (#stages, #count, #dynamic), #spelled, #budget, #language))
    }

    /// The layout of a buffer's type, and the facts that say whether a compiler gives it that one.
    fn layouts(&self, attrs: &Attrs, kind: Key) -> (TokenStream, TokenStream) {
        use Language::{Hlsl, HlslDxLayout, HlslVulkan, Slang};
        let (krate, ty, language) = (self.krate, &attrs.ty, self.language());
        let under = |rules: TokenStream| quote!(#krate::__private::layout_of::<#ty, #rules>());

        let is_open = language == Hlsl && attrs.rules.is_none() && ty.is_some();
        // Direct3D's rules for push constants are not those of `-fvk-use-dx-layout`.
        let is_contested =
            kind == Key::PushConstants && (attrs.rules.is_some() || language == HlslDxLayout);
        let hlsl_layouts = option((is_open || is_contested).then(|| {
            let languages = [Hlsl, HlslVulkan, HlslDxLayout, Slang];
            let fields = languages.iter().map(|it| format_ident!("{}", it.text()));
            let layouts = languages.iter().map(|it| under(self.rules_in(*it, kind)));
            quote!(#krate::__private::HlslLayouts { #(#fields: #layouts,)* is_open: #is_open })
        }));
        let toolchain = self.item(language, quote!(TOOLCHAIN));
        (under(self.rules(attrs, kind)), quote!((#toolchain, #hlsl_layouts)))
    }

    fn stages(&self, attrs: &Attrs, kind: Key) -> Stages {
        let is_writable =
            matches!(kind, Key::Storage | Key::StorageTexture) && !attrs.has(Key::Readonly);
        match attrs.stages.or(self.attrs.stages) {
            Some(written) => written,
            None if self.attrs.has(Key::WorkgroupSize) => Stages::COMPUTE,
            // WebGPU forbids a vertex shader to write.
            None if is_writable => Stages::FRAGMENT | Stages::COMPUTE,
            None => Stages::VERTEX | Stages::FRAGMENT | Stages::COMPUTE,
        }
    }

    /// The items of the trait.
    pub fn consts(&self, entries: &[TokenStream], fields: &[Field<'_>]) -> TokenStream {
        let (krate, ident) = (self.krate, &self.input.ident);
        let at = |span: Span| (Span::call_site().located_at(span), located(krate, span));
        let ((span, here), name) = (at(ident.span()), plain(ident));
        let room = 2 * entries.len() + 1;
        let distinct = quote_spanned!(span=> #here::__private::distinct::<#room>(#name, const { &[#(#entries),*] }));
        let mut tokens = quote!(const BINDINGS: &'static [#krate::bindings::Binding] = #distinct;);
        if let Some(key) = self.attrs.get(Key::WorkgroupSize) {
            let written = &self.attrs.workgroup_size;
            let (ones, (span, here)) = (vec![quote!(1); 3 - written.len()], at(key.span()));
            let size = quote_spanned!(span=> #here::bindings::WorkgroupSize::new([#(#written,)* #(#ones),*]));
            let size = option(Some(size));
            tokens.extend(quote!(const WORKGROUP_SIZE: ::core::option::Option<#krate::bindings::WorkgroupSize> = #size;));
        }
        let members = &mut fields.iter().map(|field| (&field.name, &field.attrs.annotations));
        tokens.extend(annotations(krate, &self.attrs.annotations, members));
        tokens
    }
}
