//! `#[gpu(dispatch)]`, and the macros that use it.
//!
//! A macro cannot look an enum up. So the derive gives each enum a macro of the same name, which
//! adds its variants to the input and calls back. After the last enum, the input is expanded.

use crate::ast::{Variant, plain};
use crate::expand::Expander;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use std::sync::atomic::{AtomicUsize, Ordering};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Error, LitBool, LitStr, Path, Result, Token, Visibility, bracketed, parenthesized};

const MAX_ENUMS: usize = 4;
const MAX_COMBINATIONS: usize = 4096;

impl Expander<'_> {
    pub fn dispatch(&self, variants: &[Variant<'_>]) -> TokenStream {
        /// Exported macros share the crate's root, where two enums of one name would clash.
        static MACROS: AtomicUsize = AtomicUsize::new(0);

        let Self { item, krate, private } = self;
        let (ident, visibility) = (&item.original.ident, &item.original.vis);
        let repr = item.attrs.repr.integer.clone().unwrap_or_else(|| format_ident!("i32"));
        let (idents, indices): (Vec<_>, Vec<_>) =
            variants.iter().map(|variant| &variant.original.ident).zip(0_usize..).unzip();
        let labels = variants.iter().map(|variant| {
            variant.attrs.shader_name(&plain(&variant.original.ident).to_lowercase())
        });
        let types = variants.iter().zip(&indices).filter_map(|(variant, index)| {
            // A variant without a type has been reported, and borrows another's to add no errors.
            let ty = std::iter::once(variant)
                .chain(variants)
                .find_map(|variant| variant.attrs.stand_in.as_ref())?;
            Some(quote!(impl #private::VariantType<#index> for #ident { type Type = #ty; }))
        });
        let has_types = variants.iter().any(|variant| variant.attrs.has("ty"));
        let is_open =
            item.original.attrs.iter().any(|attribute| attribute.path().is_ident("non_exhaustive"));
        let name = format_ident!(
            "__gpu_layout_{}_{}",
            plain(ident),
            MACROS.fetch_add(1, Ordering::Relaxed)
        );
        let export = matches!(visibility, Visibility::Public(_))
            .then(|| quote!(#[macro_export] #[allow(non_local_definitions)]));
        quote! {
            #[automatically_derived]
            impl #krate::Dispatch for #ident {
                type Repr = ::core::primitive::#repr;
                const VARIANTS: &'static [Self] = &[#(Self::#idents),*];
                #[inline]
                fn index(self) -> ::core::primitive::usize {
                    match self { #(Self::#idents => #indices),* }
                }
            }
            #(#types)*
            #[doc(hidden)]
            #export
            macro_rules! #name {
                ($krate:tt $mode:tt [$($known:tt)*] $($input:tt)*) => {
                    $krate::__private::dispatch!($krate $mode [$($known)* (#is_open #has_types #(#idents #labels)*)] $($input)*)
                };
            }
            #[doc(hidden)]
            #[allow(unused_imports)]
            #visibility use #name as #ident;
        }
    }
}

/// One enum of a call.
struct Axis {
    /// `const` or `type`, and the name that it binds.
    binds: Option<(bool, Ident)>,
    path: Path,
    value: TokenStream,
}

/// The variants of an enum, each with its part of a kernel name.
struct Known {
    is_open: bool,
    has_types: bool,
    variants: Vec<(Ident, String)>,
}

struct Call {
    krate: TokenTree,
    mode: Ident,
    axes: Vec<Axis>,
    known: Vec<Known>,
    /// For each excluded pattern and each enum, the variants that it matches; none for `_`.
    except: Option<Vec<Vec<Vec<Ident>>>>,
    body: TokenStream,
}

pub(crate) fn expand_macro(input: TokenStream) -> TokenStream {
    let expanded =
        Call::parse.parse2(input.clone()).and_then(|call| match call.axes.get(call.known.len()) {
            Some(Axis { path, .. }) => {
                // Without `#[gpu(dispatch)]` rustc only misses a macro. This adds the reason.
                let krate = &call.krate;
                Ok(quote!({ let _ = <#path as #krate::Dispatch>::VARIANTS; #path!(#input) }))
            }
            None => call.expand(),
        });
    expanded.unwrap_or_else(Error::into_compile_error)
}

impl Call {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (krate, mode) = (input.parse()?, Ident::parse_any(input)?);
        let (listed, axes);
        bracketed!(listed in input);
        let mut known = Vec::new();
        while !listed.is_empty() {
            known.push(Known::parse(&listed)?);
        }
        let parentheses = parenthesized!(axes in input);
        let parse_axis = if mode == "match" {
            Axis::with_value
        } else if mode == "table" {
            Axis::bound
        } else {
            Axis::plain
        };
        let axes: Vec<_> = Punctuated::<_, Token![,]>::parse_terminated_with(&axes, parse_axis)?
            .into_iter()
            .collect();
        if !(1..=MAX_ENUMS).contains(&axes.len()) {
            return Err(Error::new(
                parentheses.span.join(),
                format!("list 1 to {MAX_ENUMS} enums here"),
            ));
        }

        let mut except = None;
        if !input.peek(Token![=>]) {
            let keyword = input.parse::<Ident>();
            if !keyword.as_ref().is_ok_and(|keyword| keyword == "except") {
                let span = keyword.map_or_else(|error| error.span(), |keyword| keyword.span());
                return Err(Error::new(span, "write `=>` here, or `except [(Variant, _), ..] =>`"));
            }
            let list;
            bracketed!(list in input);
            except = Some(
                Punctuated::<_, Token![,]>::parse_terminated_with(&list, pattern)?
                    .into_iter()
                    .collect(),
            );
        }
        input.parse::<Token![=>]>()?;
        let mut body: Vec<TokenTree> = input.parse::<TokenStream>()?.into_iter().collect();
        body.pop_if(|last| matches!(last, TokenTree::Punct(comma) if comma.as_char() == ','));
        Ok(Self { krate, mode, axes, known, except, body: body.into_iter().collect() })
    }

    fn expand(&self) -> Result<TokenStream> {
        self.validate()?;
        let count = self
            .known
            .iter()
            .try_fold(1_usize, |count, known| count.checked_mul(known.variants.len()));
        let Some(count) = count.filter(|count| *count <= MAX_COMBINATIONS) else {
            return Err(Error::new(
                Span::call_site(),
                format!(
                    "these enums have more than {MAX_COMBINATIONS} combinations; dispatch over fewer"
                ),
            ));
        };
        let (krate, body) = (&self.krate, &self.body);
        let prefix = if self.mode == "names" {
            let advice = "write the names' prefix as a string literal, such as `\"gemm\"`";
            syn::parse2::<LitStr>(body.clone())
                .map_err(|error| Error::new(error.span(), advice))?
                .value()
        } else {
            String::new()
        };

        let entries = (0..count).map(|combination| {
            let indices = self.indices(combination);
            let chosen =
                || self.known.iter().zip(&indices).map(|(known, &index)| &known.variants[index]);
            let key = self
                .axes
                .iter()
                .zip(chosen())
                .map(|(Axis { path, .. }, (variant, _))| quote!(#path::#variant));
            let key = quote!((#(#key),*));
            let items = self
                .axes
                .iter()
                .zip(chosen())
                .zip(&indices)
                .map(|((axis, (variant, _)), index)| axis.item(krate, variant, *index));
            let value = match self.is_excluded(chosen().map(|(variant, _)| variant).collect()) {
                true => None,
                false if self.mode == "names" => Some(
                    chosen()
                        .fold(prefix.clone(), |name, (_, label)| format!("{name}_{label}"))
                        .to_token_stream(),
                ),
                false => Some(quote!({ #(#items)* #body })),
            };
            match (self.mode == "match", value, &self.except) {
                (true, Some(value), None) => quote!(#key => #value),
                (true, Some(value), Some(_)) => quote!(#key => ::core::result::Result::Ok(#value)),
                (true, None, _) => {
                    quote!(#key => ::core::result::Result::Err(#krate::Unsupported(#key)))
                }
                (false, Some(value), _) => quote!((#key, ::core::option::Option::Some(#value))),
                (false, None, _) => quote!((#key, ::core::option::Option::None)),
            }
        });
        if self.mode != "match" {
            return Ok(quote!(const { #krate::DispatchTable::__new(&[#(#entries),*]) }));
        }
        let values = self.axes.iter().map(|axis| &axis.value);
        let others = self
            .known
            .iter()
            .any(|known| known.is_open)
            .then(|| quote!(#[allow(unreachable_patterns)] _ => ::core::unreachable!()));
        Ok(quote!(match (#(#values),*) { #(#entries,)* #others }))
    }

    /// The variant of each enum in a combination. The last varies fastest.
    fn indices(&self, mut combination: usize) -> Vec<usize> {
        let mut indices = vec![0; self.known.len()];
        for (index, known) in indices.iter_mut().zip(&self.known).rev() {
            (*index, combination) =
                (combination % known.variants.len(), combination / known.variants.len());
        }
        indices
    }

    fn is_excluded(&self, variants: Vec<&Ident>) -> bool {
        let matches = |(allowed, variant): (&Vec<Ident>, &&Ident)| {
            allowed.is_empty() || allowed.contains(variant)
        };
        self.except.iter().flatten().any(|pattern| pattern.iter().zip(&variants).all(matches))
    }

    fn validate(&self) -> Result<()> {
        let mut errors = crate::errors::Errors::default();
        for (Axis { binds, path, .. }, known) in self.axes.iter().zip(&self.known) {
            if matches!(binds, Some((true, _))) && !known.has_types {
                errors.at(path, "the variants of this enum stand for no types; add `#[gpu(ty = ..)]` to each, or write `const` in place of `type`");
            }
        }
        for pattern in self.except.iter().flatten() {
            if pattern.len() != self.axes.len() {
                let span =
                    pattern.iter().flatten().next().map_or_else(Span::call_site, Ident::span);
                errors.add(Error::new(
                    span,
                    format!(
                        "a pattern needs one part for each enum, which is {}, but this has {}; write `_` for any variant",
                        self.axes.len(),
                        pattern.len()
                    ),
                ));
                continue;
            }
            for (names, known) in pattern.iter().zip(&self.known) {
                let all: Vec<_> =
                    known.variants.iter().map(|(variant, _)| variant.to_string()).collect();
                for name in names.iter().filter(|name| !all.contains(&name.to_string())) {
                    errors.add(crate::errors::unknown(
                        name,
                        "a variant of this enum",
                        &all.iter().map(String::as_str).collect::<Vec<_>>(),
                    ));
                }
            }
        }
        errors.finish()
    }
}

impl Axis {
    /// `Enum`.
    fn plain(input: ParseStream<'_>) -> Result<Self> {
        Ok(Self { binds: None, path: input.parse()?, value: TokenStream::new() })
    }

    /// `const N: Enum` or `type T: Enum`.
    fn bound(input: ParseStream<'_>) -> Result<Self> {
        let is_type = input.parse::<Option<Token![type]>>()?.is_some();
        if !is_type && input.parse::<Token![const]>().is_err() {
            return Err(input.error("write `const NAME: Enum` or `type Name: Enum`"));
        }
        let name = input.parse()?;
        input.parse::<Token![:]>()?;
        Ok(Self { binds: Some((is_type, name)), ..Self::plain(input)? })
    }

    /// The same, then `= value`. The value ends at a comma that the next axis, or nothing, follows.
    fn with_value(input: ParseStream<'_>) -> Result<Self> {
        let mut axis = Self::bound(input)?;
        if input.parse::<Token![=]>().is_err() || input.is_empty() || input.peek(Token![,]) {
            return Err(Error::new_spanned(
                &axis.path,
                "add the run-time value after the enum, as in `const N: Tile = tile`",
            ));
        }
        let is_at_end = || {
            let ahead = input.fork();
            input.is_empty()
                || ahead.parse::<Token![,]>().is_ok()
                    && (ahead.is_empty() || ahead.peek(Token![const]) || ahead.peek(Token![type]))
        };
        while !is_at_end() {
            axis.value.extend([input.parse::<TokenTree>()?]);
        }
        Ok(axis)
    }

    /// The item that binds the name to one variant.
    fn item(&self, krate: &TokenTree, variant: &Ident, index: usize) -> Option<TokenStream> {
        let ((is_type, name), path) = (self.binds.as_ref()?, &self.path);
        Some(match is_type {
            true => {
                quote!(#[allow(dead_code)] type #name = <#path as #krate::__private::VariantType<#index>>::Type;)
            }
            false => {
                quote!(#[allow(dead_code)] const #name: <#path as #krate::Dispatch>::Repr = #path::#variant as _;)
            }
        })
    }
}

impl Known {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let content;
        parenthesized!(content in input);
        let (is_open, has_types) =
            (content.parse::<LitBool>()?.value, content.parse::<LitBool>()?.value);
        let mut known = Self { is_open, has_types, variants: Vec::new() };
        while !content.is_empty() {
            known.variants.push((content.parse()?, content.parse::<LitStr>()?.value()));
        }
        Ok(known)
    }
}

/// `(A | B, _)`, or for one enum just `A | B`. A variant may be written with its enum before it.
fn pattern(input: ParseStream<'_>) -> Result<Vec<Vec<Ident>>> {
    fn part(input: ParseStream<'_>) -> Result<Vec<Ident>> {
        if input.parse::<Option<Token![_]>>()?.is_some() {
            return Ok(Vec::new());
        }
        let paths = Punctuated::<Path, Token![|]>::parse_separated_nonempty(input)?;
        Ok(paths.iter().filter_map(|path| Some(path.segments.last()?.ident.clone())).collect())
    }
    if !input.peek(syn::token::Paren) {
        return Ok(vec![part(input)?]);
    }
    let content;
    parenthesized!(content in input);
    Ok(Punctuated::<_, Token![,]>::parse_terminated_with(&content, part)?.into_iter().collect())
}
