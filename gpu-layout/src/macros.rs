//! The macros that pass this crate's path on to their expansion.

/// Breaks the build, under `cargo check` too, unless every clause holds for the type.
///
/// It takes the same [clauses](crate::manual::assertions) as `#[gpu_assert(..)]`, and works on any
/// type, generic ones included. `shader(..)` and `reference(..)` have
/// [options](crate::manual::shaders#at-build-time).
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuLayout)]
/// #[repr(C)]
/// struct Pair<T> { first: T, second: T }
///
/// const _: () = assert_layout!(Pair<f32>, size = 8, exact(Std430), under(Std140, size = 16));
/// ```
/// ```compile_fail,E0080
/// # use gpu_layout::prelude::*;
/// const _: () = assert_layout!(Matrix<f32, 3, 3>, exact(Std430)); // columns are 16 bytes apart
/// ```
/// ```compile_fail,E0080
/// # use gpu_layout::prelude::*;
/// const _: () = assert_layout!(u8, under(WgslStorage, under(Msl, size = 1))); // WGSL has no `u8`
/// ```
#[macro_export]
macro_rules! assert_layout {
    ($($tokens:tt)*) => {
        $crate::__private::assert_layout!($crate; $($tokens)*)
    };
}

/// Makes the [`FieldSlot`](crate::FieldSlot) of a field under a rule set. A wrong path fails under `cargo check`.
///
/// The path may go into nested structs and arrays: `field!(Scene, Std140, lights[2].color)`.
#[macro_export]
macro_rules! field {
    ($ty:ty, $rules:ty, $($path:tt)+) => {{
        struct __Path;
        impl $crate::__private::NamedPath for __Path {
            const PATH: &'static ::core::primitive::str = ::core::stringify!($($path)+);
        }
        const __SLOT: $crate::FieldSlot<$ty, $rules> = $crate::FieldSlot::__new::<__Path>();
        __SLOT
    }};
}

/// Runs an expression with const and type arguments that are chosen by enum values at run time.
///
/// Each of the one to four enums needs `#[gpu(dispatch)]`, and is named by a path to the enum
/// itself, not by a type alias. `const N` is the variant's discriminant, and `type T` its
/// `#[gpu(ty = ..)]`. The expansion is a `match` with one arm for each combination.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(Clone, Copy, GpuLayout)] #[repr(u32)] #[gpu(dispatch)]
/// enum Tile { T64 = 64, T128 = 128 }
/// #[derive(Clone, Copy, GpuLayout)] #[repr(u32)] #[gpu(dispatch)]
/// enum Dtype { #[gpu(ty = f32)] F32, #[gpu(ty = f64)] F64 }
///
/// fn bytes<const N: u32, T>() -> usize { N as usize * size_of::<T>() }
/// let (tile, dtype) = (Tile::T128, Dtype::F64);
/// assert_eq!(dispatch!((const N: Tile = tile, type T: Dtype = dtype) => bytes::<N, T>()), 1024);
///
/// // Combinations after `except` are never compiled, and the value becomes a `Result`.
/// let outcome = dispatch!((const N: Tile = tile, type T: Dtype = dtype) except [(T128, F64)] => bytes::<N, T>());
/// assert_eq!(outcome.unwrap_err().to_string(), "there is no variant for Tile::T128, Dtype::F64");
/// ```
///
/// [Kernel variants](crate::manual::dispatch) has the patterns of `except`, and the limits.
#[macro_export]
macro_rules! dispatch {
    ($($tokens:tt)*) => { $crate::__private::dispatch!($crate match [] $($tokens)*) };
}

/// Makes a const [`DispatchTable`](crate::DispatchTable) with the value of an expression for each combination.
///
/// It is written as [`dispatch!`] is, without the run-time values.
///
/// ```
/// # use gpu_layout::{prelude::*, DispatchTable};
/// # #[derive(Clone, Copy, GpuLayout)] #[repr(u32)] #[gpu(dispatch)] enum Tile { T64 = 64, T128 = 128 }
/// fn tiles<const N: u32>(len: u32) -> u32 { len.div_ceil(N) }
/// const TILES: DispatchTable<Tile, fn(u32) -> u32> = dispatch_table!((const N: Tile) => tiles::<N>);
/// assert_eq!(TILES.get(Tile::T64).unwrap()(100), 2);
/// ```
#[macro_export]
macro_rules! dispatch_table {
    ($($tokens:tt)*) => { $crate::__private::dispatch!($crate table [] $($tokens)*) };
}

/// Makes a const [`DispatchTable`](crate::DispatchTable) of kernel names: a prefix, then each variant's name.
///
/// A variant's name is in lower case, unless `#[gpu(rename = "..")]` gives it.
///
/// ```
/// # use gpu_layout::{prelude::*, DispatchTable};
/// # #[derive(Clone, Copy, GpuLayout)] #[repr(u32)] #[gpu(dispatch)] enum Tile { T64 = 64, T128 = 128 }
/// # #[derive(Clone, Copy, GpuLayout)] #[repr(u32)] #[gpu(dispatch)] enum Dtype { F16, F32 }
/// const GEMM: DispatchTable<(Tile, Dtype), &str> = kernel_names!((Tile, Dtype) except [(T64, F16)] => "gemm");
/// assert_eq!(GEMM.get((Tile::T128, Dtype::F16)), Ok("gemm_t128_f16"));
/// assert_eq!(GEMM.iter().count(), 3);
/// ```
#[macro_export]
macro_rules! kernel_names {
    ($($tokens:tt)*) => { $crate::__private::dispatch!($crate names [] $($tokens)*) };
}
