//! The output for a struct of bindings: an entry for each resource, its impls and its checks.

use super::attr::{Attrs, Key, Language};
use super::kind;
use crate::assert::{call_at, pointees};
use crate::errors::Errors;
use crate::output::{annotations, conditions, doc, located, option};
use crate::shader::{Around, OwnRules, Wanted};
use crate::syntax::{self, plain};
use gpu_layout_model::bindings::Stages;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::DeriveInput;

pub(super) type Field<'a> = syntax::Field<'a, Attrs>;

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
        let own = bound.iter().filter_map(|(field, (kind, _))| {
            let set = field.attrs.set.as_ref().or(self.attrs.set.as_ref());
            let slot = field.attrs.binding.as_ref().map(|binding| (set, binding));
            Some(OwnRules {
                rules: field.attrs.rules.as_ref()?,
                is_uniform: *kind == Key::Uniform,
                slot,
            })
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
