//! `derive(GpuBindings)`.

mod attr;
mod kind;

use crate::assert::{call_at, located, pointees};
use crate::ast::plain;
use crate::errors::Errors;
use crate::expand::annotations;
use crate::shader::Wanted;
use crate::types::mentions_unqualified;
use attr::Attrs;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Data, DeriveInput, Member};

pub(crate) fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let attrs = Attrs::parse(&input.attrs, false, &mut errors);
    let krate =
        attrs.krate.as_ref().map_or_else(|| quote!(::gpu_layout), ToTokens::to_token_stream);
    let mut fields = Vec::new();
    match &input.data {
        Data::Struct(data) => fields.extend(data.fields.iter().zip(data.fields.members()).map(
            |(original, member)| {
                let name = if let Member::Named(ident) = &member {
                    plain(ident)
                } else {
                    member.to_token_stream().to_string()
                };
                Field {
                    attrs: Attrs::parse(&original.attrs, true, &mut errors),
                    original,
                    member,
                    name,
                }
            },
        )),
        _ => errors
            .at(&input.ident, "bindings are the fields of a struct; derive `GpuBindings` for one"),
    }

    let table = Table { input, attrs: &attrs, krate: &krate };
    let bound: Vec<_> = fields
        .iter()
        .filter_map(|field| {
            Some((field, kind::validate(field.original, &field.attrs, &mut errors)?))
        })
        .collect();
    let entries: Vec<_> =
        bound.iter().map(|(field, kind)| table.entry(field, kind, &mut errors)).collect();
    let consts = table.consts(&entries, &fields);
    let is_open = mentions_unqualified(&consts, &|word| {
        input.generics.type_params().any(|parameter| parameter.ident == *word)
            || input.generics.const_params().any(|parameter| parameter.ident == *word)
    });
    if let Some(request) = attrs.shaders.first().filter(|_| is_open) {
        errors.add(syn::Error::new(request.path.span, "this table depends on a parameter, so the check might never run; call `Shader::check_bindings` in a test"));
    }

    let handles = table.handles(&bound);
    let mut tokens = match errors.finish() {
        Ok(()) if is_open => table.impls(&consts, true),
        Ok(()) => [table.impls(&consts, false), table.checks(&bound)].into_iter().collect(),
        // The empty table keeps uses of the struct from adding errors.
        Err(error) => [error.into_compile_error(), table.impls(&table.consts(&[], &[]), is_open)]
            .into_iter()
            .collect(),
    };
    tokens.extend(handles);
    tokens
}

struct Field<'a> {
    original: &'a syn::Field,
    member: Member,
    name: String,
    attrs: Attrs,
}

struct Table<'a> {
    input: &'a DeriveInput,
    attrs: &'a Attrs,
    krate: &'a TokenStream,
}

impl Table<'_> {
    fn language(&self) -> String {
        self.attrs.language.as_ref().map_or("wgsl".into(), ToString::to_string)
    }

    /// An item of the trait that each `language` has.
    fn item(&self, language: &str, item: &str) -> TokenStream {
        let (krate, language, item) =
            (self.krate, format_ident!("{language}"), format_ident!("{item}"));
        quote!(<#krate::__private::#language as #krate::__private::TableLanguage>::#item)
    }

    /// The rule set that `language` gives this kind of buffer.
    fn rules_in(&self, language: &str, kind: &Ident) -> TokenStream {
        let item = match kind.to_string().as_str() {
            "uniform" => "Uniform",
            "push_constants" => "PushConstants",
            _ => "Storage",
        };
        self.item(language, item)
    }

    /// The rule set of a buffer.
    fn rules(&self, attrs: &Attrs, kind: &Ident) -> TokenStream {
        let given = attrs.rules.as_ref().map(ToTokens::to_token_stream);
        given.unwrap_or_else(|| self.rules_in(&self.language(), kind))
    }

    fn entry(&self, field: &Field<'_>, kind: &Ident, errors: &mut Errors) -> TokenStream {
        let (krate, attrs) = (self.krate, &field.attrs);
        let module = quote!(#krate::bindings);
        let (layout, language) = self.layouts(attrs, kind);
        let spelled = kind::expand(kind, attrs, &layout, &module, errors);

        let number = |key: &str, default: TokenStream| {
            attrs.number(key).or(self.attrs.number(key)).map_or(default, ToTokens::to_token_stream)
        };
        let (set, budget) = (number("set", quote!(0)), number("budget", quote!(128)));
        let slot = option(attrs.number("binding").map(|binding| quote!((#set, #binding))));
        let (count, dynamic) = (
            option(attrs.number("count").map(ToTokens::to_token_stream)),
            attrs.get("dynamic_offset").is_some(),
        );
        let mut stages = self.stages(attrs, kind).into_iter().map(|stage| {
            let stage = format_ident!("{}", stage.to_uppercase());
            quote!(#module::Stages::#stage)
        });
        let first = stages.next();
        let name = attrs.rename.as_ref().map_or_else(|| field.name.clone(), syn::LitStr::value);
        let doc = crate::attr::doc_of(&field.original.attrs);
        let (span, krate) =
            (Span::call_site().located_at(kind.span()), located(krate, kind.span()));
        quote_spanned!(span=> #krate::__private::binding((#name, #doc), #slot, (#first #(.union(#stages))*, #count, #dynamic), #spelled, #budget, #language))
    }

    /// The layout of a buffer's type, and the facts that say whether a compiler gives it that one.
    fn layouts(&self, attrs: &Attrs, kind: &Ident) -> (TokenStream, TokenStream) {
        let (krate, ty, language) = (self.krate, &attrs.ty, self.language());
        let under = |rules: TokenStream| quote!(#krate::__private::layout_of::<#ty, #rules>());

        let is_open = language == "hlsl" && attrs.rules.is_none() && ty.is_some();
        // Direct3D's rules for push constants are not those of `-fvk-use-dx-layout`.
        let is_contested =
            kind == "push_constants" && (attrs.rules.is_some() || language == "hlsl_dx_layout");
        let hlsl_layouts = option((is_open || is_contested).then(|| {
            let fields = ["hlsl", "hlsl_vulkan", "hlsl_dx_layout", "slang"].map(|language| {
                let (field, layout) =
                    (format_ident!("{language}"), under(self.rules_in(language, kind)));
                quote!(#field: #layout)
            });
            quote!(#krate::__private::HlslLayouts { #(#fields,)* is_open: #is_open })
        }));
        let toolchain = self.item(&language, "TOOLCHAIN");
        (under(self.rules(attrs, kind)), quote!((#toolchain, #hlsl_layouts)))
    }

    fn stages(&self, attrs: &Attrs, kind: &Ident) -> Vec<String> {
        let is_writable =
            kind.to_string().starts_with("storage") && attrs.get("readonly").is_none();
        let default: &[&str] = match (self.attrs.workgroup_size.is_empty(), is_writable) {
            (false, _) => &["compute"],
            // WebGPU forbids a vertex shader to write.
            (true, true) => &["fragment", "compute"],
            (true, false) => &["vertex", "fragment", "compute"],
        };
        let written =
            [&attrs.stages, &self.attrs.stages].into_iter().find(|stages| !stages.is_empty());
        written.map_or_else(
            || default.iter().map(ToString::to_string).collect(),
            |stages| stages.iter().map(ToString::to_string).collect(),
        )
    }

    /// The items of the trait.
    fn consts(&self, entries: &[TokenStream], fields: &[Field<'_>]) -> TokenStream {
        let (krate, ident) = (self.krate, &self.input.ident);
        let at = |span: Span| (Span::call_site().located_at(span), located(krate, span));
        let ((span, here), name) = (at(ident.span()), plain(ident));
        let room = 2 * entries.len() + 1;
        let distinct = quote_spanned!(span=> #here::__private::distinct::<#room>(#name, const { &[#(#entries),*] }));
        let mut tokens = quote!(const BINDINGS: &'static [#krate::bindings::Binding] = #distinct;);
        if let Some(key) = self.attrs.get("workgroup_size") {
            let sizes = (0..3).map(|axis| {
                self.attrs
                    .workgroup_size
                    .get(axis)
                    .map_or_else(|| quote!(1), ToTokens::to_token_stream)
            });
            let (span, here) = at(key.span());
            let size = option(Some(
                quote_spanned!(span=> #here::bindings::WorkgroupSize::new([#(#sizes),*])),
            ));
            tokens.extend(quote!(const WORKGROUP_SIZE: ::core::option::Option<#krate::bindings::WorkgroupSize> = #size;));
        }
        tokens.extend(annotations(
            krate,
            &self.attrs.annotations,
            fields.iter().map(|field| (field.name.clone(), &field.attrs.annotations[..])),
        ));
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

    fn impls(&self, consts: &TokenStream, is_open: bool) -> TokenStream {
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

    /// Evaluates the table under `cargo check`, and compares it with shaders.
    fn checks(&self, bound: &[(&Field<'_>, &Ident)]) -> TokenStream {
        let (krate, holder) = (self.krate, self.holder());
        let table = quote!(<#holder as #krate::GpuBindings>::BINDINGS, <#holder as #krate::GpuBindings>::WORKGROUP_SIZE);
        let mut tokens = quote!(const _: () = { let _ = (#table); };);
        for request in &self.attrs.shaders {
            match request.read(Wanted::Resources(bound.len()), krate) {
                Ok(read) => {
                    let (function, parts, clause) =
                        (Ident::new("shader_bindings", request.span), read.parts, read.clause);
                    let pointees = bound.iter().filter(|_| read.hops > 0).map(|(field, kind)| {
                        let rules = self.rules(&field.attrs, kind);
                        field
                            .attrs
                            .ty
                            .as_ref()
                            .map_or(quote!(&[]), |ty| pointees(krate, ty, rules, read.hops))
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
    fn handles(&self, bound: &[(&Field<'_>, &Ident)]) -> TokenStream {
        let (krate, ident) = (self.krate, &self.input.ident);
        let resources = bound.iter().enumerate().filter(|(_, (_, kind))| *kind != "push_constants");
        let (indices, (members, types)): (Vec<_>, (Vec<_>, Vec<_>)) = resources
            .map(|(index, (field, _))| (index, (&field.member, &field.original.ty)))
            .unzip();
        let pushed = bound
            .iter()
            .filter(|(_, kind)| *kind == "push_constants")
            .map(|(field, _)| &field.member);
        let mut with_api = self.input.generics.clone();
        with_api.params.push(syn::parse_quote!(__A: #krate::bindings::Api));
        let (parameters, arguments) =
            (with_api.split_for_impl().0, self.input.generics.split_for_impl().1);
        let written = self.input.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        quote! {
            #[automatically_derived]
            impl #parameters #krate::bindings::Handles<__A> for #ident #arguments
            where #(#written,)* #(#types: #krate::bindings::Handle<__A>,)*
            {
                fn resource(&self, __index: ::core::primitive::usize) -> ::core::option::Option<__A::Resource<'_>> {
                    match __index {
                        #(#indices => ::core::option::Option::Some(#krate::bindings::Handle::<__A>::resource(&self.#members)),)*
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

fn option(value: Option<TokenStream>) -> TokenStream {
    value.map_or_else(
        || quote!(::core::option::Option::None),
        |value| quote!(::core::option::Option::Some(#value)),
    )
}
