//! Checks that a field's options fit its kind of resource, and spells that kind.

use super::attr::{Attrs, Key};
use crate::errors::{Errors, one_of};
use crate::words::words;
use gpu_layout_model::bindings::Dimension;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

words! {
    /// What sampling a texture gives.
    Sample {
        F32 = "f32", Unfilterable = "unfilterable", I32 = "i32", U32 = "u32", Depth = "depth",
    }
}

/// Whether a field of this `kind` may have `option`.
fn takes(kind: Key, option: Key) -> bool {
    use Key::*;
    match option {
        Annotate => true,
        _ if kind == Skip => false,
        Stages | Rename => true,
        Set | Binding | Count => kind != PushConstants,
        Budget => kind == PushConstants,
        Rules => matches!(kind, Uniform | Storage | PushConstants),
        DynamicOffset => matches!(kind, Uniform | Storage),
        Readonly => matches!(kind, Storage | StorageTexture),
        Writeonly => kind == StorageTexture,
        _ => false,
    }
}

/// Returns the field's kind and where it is written, if it has one and is not skipped.
pub(super) fn validate(
    field: &syn::Field,
    attrs: &Attrs,
    errors: &mut Errors,
) -> Option<(Key, Ident)> {
    let first = attrs.keys.iter().find(|(key, _)| Key::KINDS.contains(key) || *key == Key::Skip);
    let Some((kind, word)) = first.cloned() else {
        // A field's own span would start at its doc comment.
        let place: &dyn ToTokens = if field.ident.is_some() { &field.ident } else { &field.ty };
        if attrs.has(Key::Binding) && !attrs.is_broken {
            let kinds = one_of(&Key::texts(Key::KINDS));
            let message = format!("this binding has no kind; add {kinds}, as in `uniform(Type)`");
            errors.at(place, &message);
        } else if !attrs.is_broken {
            errors.at(place, "this field has no binding; add one, such as `#[gpu(set = 0, binding = 0, uniform(Type))]`, or `#[gpu(skip)]`");
        }
        return None;
    };
    for (_, other) in attrs.keys.iter().filter(|(key, _)| *key != kind && !takes(kind, *key)) {
        errors.clash(other, kind.text());
    }
    for (one, other) in [(Key::Readonly, Key::Writeonly), (Key::Count, Key::DynamicOffset)] {
        // An option that the kind does not take is reported above.
        let both_fit = takes(kind, one) && takes(kind, other);
        if let Some(other) = attrs.get(other).filter(|_| both_fit && attrs.has(one)) {
            errors.clash(other, one.text());
        }
    }
    if takes(kind, Key::Binding) && !attrs.has(Key::Binding) && !attrs.is_broken {
        errors.at(&word, "this resource has no slot; add `binding = N`");
    }
    (kind != Key::Skip).then_some((kind, word))
}

/// The words in a kind's parentheses. Each is taken out as it is understood.
struct Words(Vec<TokenTree>);

impl Words {
    /// Takes the first word that is in `known`, and gives its index there.
    fn take(&mut self, known: &[&str]) -> Option<usize> {
        let find = |word: &TokenTree| known.iter().position(|it| *it == word.to_string());
        let index = self.0.iter().position(|word| find(word).is_some())?;
        find(&self.0.remove(index))
    }

    fn dimension(&mut self) -> (Dimension, Ident) {
        let index = self.take(&Dimension::ALL.map(Dimension::name));
        let dimension = index.map_or(Dimension::D2, |index| Dimension::ALL[index]);
        (dimension, format_ident!("{}", format!("{dimension:?}")))
    }
}

/// Spells the `BindingKind`. `layout` is that of a buffer's type, and `module` the runtime crate's.
pub(super) fn expand(
    (kind, key): &(Key, Ident),
    attrs: &Attrs,
    layout: &TokenStream,
    module: &TokenStream,
    errors: &mut Errors,
) -> TokenStream {
    use Dimension::{Cube, CubeArray, D1, D2, D2Array, D3};
    let mut words = Words(attrs.words.clone());
    let (reads, writes) = (!attrs.has(Key::Writeonly), !attrs.has(Key::Readonly));
    let mut usage = String::new();
    let kind = match kind {
        Key::Uniform => quote!(Uniform { layout: #layout }),
        Key::Storage => quote!(Storage { layout: #layout, read_only: !#writes }),
        Key::PushConstants => quote!(PushConstants { layout: #layout }),
        Key::Texture => {
            let samples = Sample::texts(Sample::ALL);
            let dimensions = one_of(&Dimension::ALL.map(Dimension::name));
            usage = format!("{dimensions}; {}; `multisampled`; `combined`", one_of(&samples));
            let (shape, dimension) = words.dimension();
            let sample = words.take(&samples).map_or(Sample::F32, |index| Sample::ALL[index]);
            let multisampled = words.take(&["multisampled"]).is_some();
            let combined = words.take(&["combined"]).is_some();
            if multisampled && shape != D2 || sample == Sample::Depth && matches!(shape, D1 | D3) {
                errors.at(key, "only a `2d` texture can be `multisampled`, and a `1d` or `3d` one cannot be `depth`");
            }
            let sample = match sample {
                Sample::F32 => quote!(Float { filterable: !#multisampled }),
                Sample::Unfilterable => quote!(Float { filterable: false }),
                Sample::I32 => quote!(Sint),
                Sample::U32 => quote!(Uint),
                Sample::Depth => quote!(Depth),
            };
            quote!(Texture { dimension: #module::Dimension::#dimension, sample: #module::SampleType::#sample, multisampled: #multisampled, combined: #combined })
        }
        Key::StorageTexture => {
            usage = one_of(&[D1, D2, D2Array, D3].map(Dimension::name)) + ", and one format";
            let (shape, dimension) = words.dimension();
            let format = words.0.pop().map_or(String::new(), |format| format.to_string());
            if format.is_empty() || matches!(shape, Cube | CubeArray) {
                errors.at(key, "a storage texture has a format and is no cube, as in `storage_texture(2d, rgba8unorm)`");
            }
            quote!(StorageTexture { dimension: #module::Dimension::#dimension, format: #format, reads: #reads, writes: #writes })
        }
        Key::Sampler => {
            let kinds = ["filtering", "non_filtering", "comparison"];
            usage = one_of(&kinds);
            let variants = [quote!(Filtering), quote!(NonFiltering), quote!(Comparison)];
            let kind = &variants[words.take(&kinds).unwrap_or(0)];
            quote!(Sampler(#module::SamplerKind::#kind))
        }
        _ => quote!(AccelerationStructure),
    };
    for word in words.0 {
        errors.at(&word, &format!("`{word}` does not fit here; `{key}` takes {usage}"));
    }
    quote!(#module::BindingKind::#kind)
}
