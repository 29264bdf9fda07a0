//! `dispatch!`, `dispatch_table!` and `kernel_names!`.
//!
//! A macro cannot look an enum up. So the derive gives each enum a macro of the same name, which
//! adds its variants to the input and calls back. After the last enum, the input is expanded.

use crate::errors::{Errors, unknown};
use crate::syntax::{is_at_end, list, separated};
use crate::words::words;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Error, LitBool, LitStr, Path, Result, Token, bracketed, parenthesized};

const MAX_ENUMS: usize = 4;
const MAX_COMBINATIONS: usize = 4096;

words! {
    /// Which of the three macros was called.
    Mode { Match = "match", Table = "table", Names = "names", }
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
    mode: Mode,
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
        let krate = input.parse()?;
        let mode = Mode::among(&Ident::parse_any(input)?, Mode::ALL, "a mode")?;
        let (listed, axes);
        bracketed!(listed in input);
        let mut known = Vec::new();
        while !listed.is_empty() {
            known.push(Known::parse(&listed)?);
        }
        let parentheses = parenthesized!(axes in input);
        let axes = match mode {
            Mode::Match => separated(&axes, Axis::with_value)?,
            Mode::Table => separated(&axes, Axis::bound)?,
            Mode::Names => separated(&axes, Axis::plain)?,
        };
        if !(1..=MAX_ENUMS).contains(&axes.len()) {
            let message = format!("list 1 to {MAX_ENUMS} enums here");
            return Err(Error::new(parentheses.span.join(), message));
        }

        let mut except = None;
        if !input.peek(Token![=>]) {
            let keyword = input.parse::<Ident>();
            if !keyword.as_ref().is_ok_and(|keyword| keyword == "except") {
                let span = keyword.map_or_else(|error| error.span(), |keyword| keyword.span());
                return Err(Error::new(span, "write `=>` here, or `except [(Variant, _), ..] =>`"));
            }
            let patterns;
            bracketed!(patterns in input);
            except = Some(separated(&patterns, pattern)?);
        }
        input.parse::<Token![=>]>()?;
        let mut body: Vec<TokenTree> = input.parse::<TokenStream>()?.into_iter().collect();
        body.pop_if(|last| matches!(last, TokenTree::Punct(comma) if comma.as_char() == ','));
        Ok(Self { krate, mode, axes, known, except, body: body.into_iter().collect() })
    }

    fn expand(&self) -> Result<TokenStream> {
        let mut errors = Errors::default();
        self.validate(&mut errors);
        if errors.count() > 0 {
            return Ok(errors.into_token_stream());
        }
        let count = self.known.iter().fold(1, |count, it| it.variants.len().saturating_mul(count));
        if count > MAX_COMBINATIONS {
            let cause = format!("these enums have more than {MAX_COMBINATIONS} combinations");
            return Err(Error::new(Span::call_site(), cause + "; dispatch over fewer"));
        }
        let (krate, body) = (&self.krate, &self.body);
        let mut prefix = String::new();
        if self.mode == Mode::Names {
            let advice = "write the names' prefix as a string literal, such as `\"gemm\"`";
            let literal = syn::parse2::<LitStr>(body.clone());
            prefix = literal.map_err(|error| Error::new(error.span(), advice))?.value();
        }

        let entries = (0..count).map(|combination| {
            let indices = self.indices(combination);
            let (mut variants, mut name) = (Vec::new(), prefix.clone());
            let (mut key, mut items) = (Vec::new(), TokenStream::new());
            for ((axis, known), index) in self.axes.iter().zip(&self.known).zip(indices) {
                let (path, (variant, label)) = (&axis.path, &known.variants[index]);
                variants.push(variant);
                name += &format!("_{label}");
                key.push(quote!(#path::#variant));
                items.extend(axis.item(krate, variant, index));
            }
            let key = quote!((#(#key),*));
            let value = (!self.is_excluded(variants)).then(|| match self.mode {
                Mode::Names => quote!(#name),
                Mode::Match | Mode::Table => quote!({ #items #body }),
            });
            match (self.mode == Mode::Match, value, &self.except) {
                (true, Some(value), None) => quote!(#key => #value),
                (true, Some(value), Some(_)) => quote!(#key => ::core::result::Result::Ok(#value)),
                (true, None, _) => {
                    quote!(#key => ::core::result::Result::Err(#krate::Unsupported(#key)))
                }
                (false, Some(value), _) => quote!((#key, ::core::option::Option::Some(#value))),
                (false, None, _) => quote!((#key, ::core::option::Option::None)),
            }
        });
        if self.mode != Mode::Match {
            return Ok(quote!(const { #krate::DispatchTable::__new(&[#(#entries),*]) }));
        }
        let values = self.axes.iter().map(|axis| &axis.value);
        let is_open = self.known.iter().any(|known| known.is_open);
        let others =
            is_open.then(|| quote!(#[allow(unreachable_patterns)] _ => ::core::unreachable!()));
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

    fn validate(&self, errors: &mut Errors) {
        for (Axis { binds, path, .. }, known) in self.axes.iter().zip(&self.known) {
            if matches!(binds, Some((true, _))) && !known.has_types {
                errors.at(path, "the variants of this enum stand for no types; add `#[gpu(ty = ..)]` to each, or write `const` in place of `type`");
            }
        }
        for pattern in self.except.iter().flatten() {
            if pattern.len() != self.axes.len() {
                let span =
                    pattern.iter().flatten().next().map_or_else(Span::call_site, Ident::span);
                let (wanted, found) = (self.axes.len(), pattern.len());
                let cause = format!("a pattern needs one part for each enum, which is {wanted}");
                let message = format!("{cause}, but this has {found}; write `_` for any variant");
                errors.add(Error::new(span, message));
                continue;
            }
            for (names, known) in pattern.iter().zip(&self.known) {
                let all: Vec<_> = known.variants.iter().map(|it| it.0.to_string()).collect();
                let all: Vec<_> = all.iter().map(String::as_str).collect();
                for name in names.iter().filter(|name| !all.contains(&&*name.to_string())) {
                    errors.add(unknown(name, "a variant of this enum", &all));
                }
            }
        }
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
        if input.parse::<Token![=]>().is_err() || is_at_end(input) {
            let advice = "add the run-time value after the enum, as in `const N: Tile = tile`";
            return Err(Error::new_spanned(&axis.path, advice));
        }
        let is_done = || {
            let ahead = input.fork();
            input.is_empty()
                || ahead.parse::<Token![,]>().is_ok()
                    && (ahead.is_empty() || ahead.peek(Token![const]) || ahead.peek(Token![type]))
        };
        while !is_done() {
            axis.value.extend([input.parse::<TokenTree>()?]);
        }
        Ok(axis)
    }

    /// The item that binds the name to one variant.
    fn item(&self, krate: &TokenTree, variant: &Ident, index: usize) -> Option<TokenStream> {
        let ((is_type, name), path) = (self.binds.as_ref()?, &self.path);
        let item = match is_type {
            true => quote!(type #name = <#path as #krate::__private::VariantType<#index>>::Type),
            false => quote!(const #name: <#path as #krate::Dispatch>::Repr = #path::#variant as _),
        };
        Some(quote!(#[allow(dead_code)] #item;))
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
        let mut variants = Vec::new();
        loop {
            variants.extend(input.parse::<Path>()?.segments.pop().map(|last| last.ident));
            if input.parse::<Option<Token![|]>>()?.is_none() {
                return Ok(variants);
            }
        }
    }
    if input.peek(syn::token::Paren) { list(input, part) } else { Ok(vec![part(input)?]) }
}
