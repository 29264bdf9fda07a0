//! The macros of `gpu-layout`. Use them through that crate.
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
mod shader;
mod syntax;
mod types;
mod words;

use proc_macro::TokenStream;

/// Describes a struct or a fieldless enum to every rule set.
///
/// `#[gpu(..)]` says what a thing is, and `#[gpu_assert(..)]` what must hold; see `assert_layout!`.
///
/// | On a field | Meaning |
/// |---|---|
/// | `vector`, `matrix`, `array`, `struct` | What a Rust array or a small struct stands for. |
/// | `pad` | Filler. It pins the next field, or the end, to its Rust offset. |
/// | `skip` | Host only. |
/// | `align = N`, `size = N` | As WGSL's `@align` and `@size`. |
/// | `flatten` | The shader sees a struct's fields, or an array's scalars, in this field's place. |
/// | `rename = ".."`, `atomic` | The name and the type that the shader sees. |
/// | `row_major` | The device stores this matrix by rows. |
/// | `words` | The shader sees the bits as 32-bit words. |
/// | `pod = T`, `via = T`, `flags` | Another crate's type: as the bytes of a `T`, converted to one, or as its bits. |
/// | `constant_id = N` | The id of a specialization constant. |
/// | `annotate(value, ..)` | Your own const values; see `Annotations`. |
/// | `soa` | In a struct with `soa`: splits this nested struct into its own columns. |
/// | `normalized`, `integer`, `location = N` | How a vertex shader sees the field. |
///
/// On a struct: `soa`, `vector`, `matrix`, `row_major`, `align = N`, `size = N`. On an enum: `dispatch`, and
/// `ty = T` on its variants. On both: `annotate(..)`, `rename = ".."`, and `crate = path` for a crate that re-exports this one.
#[proc_macro_derive(GpuLayout, attributes(gpu, gpu_assert))]
pub fn derive_gpu_layout(input: TokenStream) -> TokenStream {
    lengths::with_item(input, layout::derive).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn assert_layout(input: TokenStream) -> TokenStream {
    assert::expand_macro(input.into()).into()
}

/// Makes a const table of a shader's resources from a struct that holds their handles.
///
/// | On a field | Meaning |
/// |---|---|
/// | `set = N` (or `group`), `binding = N` | The slot. The set is 0 unless the field or the struct gives one. |
/// | `uniform(T)`, `storage(T)` | A buffer of `T`, which may be a slice. Options: `dynamic_offset`, `rules = R`, and `readonly` for storage. |
/// | `push_constants(T)` | Push constants, with no slot. Options: `budget = N` (128), `rules = R`. |
/// | `texture(2d, f32)` | A sampled texture: `1d`, `2d`, `2d_array`, `cube`, `cube_array` or `3d`; `f32`, `unfilterable`, `i32`, `u32` or `depth`; `multisampled`; `combined`. |
/// | `storage_texture(2d, rgba8unorm)` | A storage texture. Options: `readonly`, `writeonly`. |
/// | `sampler`, `sampler(non_filtering)`, `sampler(comparison)` | A sampler. |
/// | `acceleration_structure` | A top-level acceleration structure. |
/// | `stages(vertex, ..)`, `count = N` | The stages that use it; the length of a binding array. |
/// | `rename = ".."`, `annotate(..)`, `skip` | As for `GpuLayout`. |
///
/// On the struct: `language = ..`, `workgroup_size(x, y, z)`, defaults for `set` and `stages`,
/// `annotate(..)`, `crate = path`, and `#[gpu_assert(shader("path", ..))]`.
///
/// | `language =` | For | Uniform | Storage | Push constants |
/// |---|---|---|---|---|
/// | `wgsl` (the default) | WGSL | `WgslUniform` | `WgslStorage` | `WgslStorage` |
/// | `glsl` | GLSL | `Std140` | `Std430` | `Std430` |
/// | `hlsl` | Direct3D | `HlslCbuffer` | `HlslStructured` | `HlslCbuffer` |
/// | `hlsl_vulkan` | `dxc -spirv` | `RelaxedStd140` | `RelaxedStd430` | `RelaxedStd430` |
/// | `hlsl_dx_layout` | `dxc -spirv -fvk-use-dx-layout` | `HlslCbuffer` | `HlslStructured` | `HlslStructured` |
/// | `slang` | `slangc -target spirv` | `Std140` | `Std430` | `Std430` |
#[proc_macro_derive(GpuBindings, attributes(gpu, gpu_assert))]
pub fn derive_gpu_bindings(input: TokenStream) -> TokenStream {
    lengths::with_item(input, bindings::derive).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn dispatch(input: TokenStream) -> TokenStream {
    dispatch::expand_macro(input.into()).into()
}
