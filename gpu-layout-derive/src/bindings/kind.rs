//! Checks that a field's options fit its kind of resource, and spells that kind.

use super::attr::{Attrs, KINDS};
use crate::errors::Errors;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Error;

const DIMENSIONS: [(&str, &str); 6] = [
    ("1d", "D1"),
    ("2d", "D2"),
    ("2d_array", "D2Array"),
    ("cube", "Cube"),
    ("cube_array", "CubeArray"),
    ("3d", "D3"),
];

/// The options that each kind takes, beside `stages`, `rename` and `annotate`.
fn options(kind: &str) -> &'static [&'static str] {
    match kind {
        "uniform" => &["set", "binding", "count", "dynamic_offset", "rules"],
        "storage" => &["set", "binding", "count", "dynamic_offset", "rules", "readonly"],
        "push_constants" => &["budget", "rules"],
        "storage_texture" => &["set", "binding", "count", "readonly", "writeonly"],
        _ => &["set", "binding", "count"],
    }
}

/// Returns the key of the field's kind, if it has one and is not skipped.
pub(super) fn validate<'a>(
    field: &syn::Field,
    attrs: &'a Attrs,
    errors: &mut Errors,
) -> Option<&'a Ident> {
    let first =
        attrs.keys.iter().find(|(text, _)| KINDS.contains(&text.as_str()) || text == "skip");
    let Some((kind, key)) = first else {
        // A field's own span would start at its doc comment.
        let place = field
            .ident
            .as_ref()
            .map_or_else(|| field.ty.to_token_stream(), ToTokens::to_token_stream);
        if attrs.get("binding").is_some() && !attrs.is_broken {
            errors.at(
                place,
                format!(
                    "this binding has no kind; add one of `{}`, as in `uniform(Type)`",
                    KINDS.join("`, `")
                ),
            );
        } else if !attrs.is_broken {
            errors.at(place, "this field has no binding; add one, such as `#[gpu(set = 0, binding = 0, uniform(Type))]`, or `#[gpu(skip)]`");
        }
        return None;
    };
    for (text, other) in attrs.keys.iter().filter(|(text, _)| text != kind && text != "annotate") {
        if kind == "skip"
            || !options(kind).contains(&text.as_str()) && text != "stages" && text != "rename"
        {
            errors.at(other, format!("`{other}` does not go with `{kind}`; remove one"));
        }
    }
    for (one, other) in [("readonly", "writeonly"), ("count", "dynamic_offset")] {
        // An option that the kind does not take is reported above.
        let both_fit = kind != "skip" && [one, other].iter().all(|key| options(kind).contains(key));
        if let (true, Some(_), Some(key)) = (both_fit, attrs.get(one), attrs.get(other)) {
            errors.at(key, format!("`{other}` does not go with `{one}`; remove one"));
        }
    }
    if !matches!(kind.as_str(), "skip" | "push_constants")
        && attrs.get("binding").is_none()
        && !attrs.is_broken
    {
        errors.at(key, "this resource has no slot; add `binding = N`");
    }
    (kind != "skip").then_some(key)
}

/// The words in a kind's parentheses. Each is taken out as it is understood.
struct Words<'a> {
    left: Vec<&'a (String, proc_macro2::Span)>,
}

impl Words<'_> {
    fn take<'w>(&mut self, any_of: &[&'w str]) -> Option<&'w str> {
        let index = self.left.iter().position(|(word, _)| any_of.contains(&word.as_str()))?;
        let (word, _) = self.left.remove(index);
        any_of.iter().copied().find(|known| known == word)
    }

    fn dimension(&mut self) -> (&'static str, Ident) {
        let name = self.take(&DIMENSIONS.map(|(name, _)| name)).unwrap_or("2d");
        let variant = DIMENSIONS
            .iter()
            .find(|(known, _)| *known == name)
            .map_or("D2", |(_, variant)| variant);
        (name, format_ident!("{variant}"))
    }
}

/// Spells the `BindingKind`. `layout` is that of a buffer's type, and `module` the runtime crate's.
pub(super) fn expand(
    key: &Ident,
    attrs: &Attrs,
    layout: &TokenStream,
    module: &TokenStream,
    errors: &mut Errors,
) -> TokenStream {
    let mut words = Words { left: attrs.words.iter().collect() };
    let (reads, writes) = (attrs.get("writeonly").is_none(), attrs.get("readonly").is_none());
    let (kind, usage) = match key.to_string().as_str() {
        "uniform" => (quote!(Uniform { layout: #layout }), ""),
        "storage" => (quote!(Storage { layout: #layout, read_only: !#writes }), ""),
        "push_constants" => (quote!(PushConstants { layout: #layout }), ""),
        "texture" => {
            let ((name, dimension), sample) =
                (words.dimension(), words.take(&["f32", "unfilterable", "i32", "u32", "depth"]));
            let (multisampled, combined) =
                (words.take(&["multisampled"]).is_some(), words.take(&["combined"]).is_some());
            if multisampled && name != "2d"
                || sample == Some("depth") && matches!(name, "1d" | "3d")
            {
                errors.at(key, "only a `2d` texture can be `multisampled`, and a `1d` or `3d` one cannot be `depth`");
            }
            let sample = match sample {
                Some("i32") => quote!(Sint),
                Some("u32") => quote!(Uint),
                Some("depth") => quote!(Depth),
                Some("unfilterable") => quote!(Float { filterable: false }),
                _ => quote!(Float { filterable: !#multisampled }),
            };
            (
                quote!(Texture { dimension: #module::Dimension::#dimension, sample: #module::SampleType::#sample, multisampled: #multisampled, combined: #combined }),
                "one of `1d`, `2d`, `2d_array`, `cube`, `cube_array`, `3d`; one of `f32`, `unfilterable`, `i32`, `u32`, `depth`; `multisampled`; `combined`",
            )
        }
        "storage_texture" => {
            let ((name, dimension), format) =
                (words.dimension(), words.left.pop().map_or("", |(format, _)| format));
            if format.is_empty() || name.starts_with("cube") {
                errors.at(key, "a storage texture has a format and is no cube, as in `storage_texture(2d, rgba8unorm)`");
            }
            (
                quote!(StorageTexture { dimension: #module::Dimension::#dimension, format: #format, reads: #reads, writes: #writes }),
                "one of `1d`, `2d`, `2d_array`, `3d`, and one format",
            )
        }
        "sampler" => {
            let kind = match words.take(&["filtering", "non_filtering", "comparison"]) {
                Some("non_filtering") => quote!(NonFiltering),
                Some("comparison") => quote!(Comparison),
                _ => quote!(Filtering),
            };
            (
                quote!(Sampler(#module::SamplerKind::#kind)),
                "one of `filtering`, `non_filtering`, `comparison`",
            )
        }
        _ => (quote!(AccelerationStructure), ""),
    };
    for (word, span) in words.left {
        errors.add(Error::new(*span, format!("`{word}` does not fit here; `{key}` takes {usage}")));
    }
    quote!(#module::BindingKind::#kind)
}
