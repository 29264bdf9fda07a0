//! The macros of `gpu-layout`. Use them through that crate, which documents them.
//!
//! A macro parses, validates, and then lists facts. All reasoning is in the runtime crate.

mod assert;
mod bindings;
mod clause;
mod dispatch;
#[cfg(feature = "reference")]
mod emit;
mod errors;
#[cfg(feature = "reference")]
mod fingerprint;
mod layout;
mod lengths;
mod output;
mod path;
#[cfg(feature = "reference")]
mod reflect;
#[cfg(feature = "reference")]
mod rule_names;
mod shader;
mod syntax;
mod types;
mod words;

use proc_macro::TokenStream;

/// Implements the trait `GpuLayout`.
#[proc_macro_derive(GpuLayout, attributes(gpu, gpu_assert))]
pub fn derive_gpu_layout(input: TokenStream) -> TokenStream {
    lengths::with_item(input, layout::derive).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn assert_layout(input: TokenStream) -> TokenStream {
    assert::expand_macro(input.into()).into()
}

/// Implements the trait `GpuBindings`.
#[proc_macro_derive(GpuBindings, attributes(gpu, gpu_assert))]
pub fn derive_gpu_bindings(input: TokenStream) -> TokenStream {
    lengths::with_item(input, bindings::derive).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn dispatch(input: TokenStream) -> TokenStream {
    dispatch::expand_macro(input.into()).into()
}
