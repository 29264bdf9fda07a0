//! Kernel variants: from run-time enum values to const and type arguments.

use crate::describe::{GpuLayout, Of};
use crate::layout::{Kind, Layout, Variant};
use crate::place::sets::Host;
use core::fmt;

/// An enum that chooses between kernels. Implement it with `#[gpu(dispatch)]`.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(Clone, Copy, Debug, PartialEq, GpuLayout)] #[repr(u32)] #[gpu(dispatch)]
/// enum Tile { T64 = 64, T128 = 128 }
///
/// assert_eq!(Tile::VARIANTS, [Tile::T64, Tile::T128]);
/// assert_eq!(Tile::from_int(128_u32), Ok(Tile::T128));
/// assert_eq!(Tile::from_int(96).unwrap_err().to_string(), "96 is no value of `Tile`, which has 64, 128");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot choose a kernel",
    label = "not an enum with `#[gpu(dispatch)]`",
    note = "add `#[gpu(dispatch)]` to the enum"
)]
pub trait Dispatch: GpuLayout + Copy + 'static {
    /// The integer type of its `repr`.
    type Repr;
    /// Every variant, in written order.
    const VARIANTS: &'static [Self];

    /// Returns the variant's position in [`VARIANTS`](Self::VARIANTS).
    fn index(self) -> usize;

    /// Returns the variant that has this discriminant.
    fn from_int<I: TryInto<i128>>(value: I) -> Result<Self, NoVariant> {
        let (layout, value) = (Of::<Self, Host>::LAYOUT, value.try_into().unwrap_or(i128::MAX));
        let index = variants(layout).iter().position(|variant| variant.value == value);
        let error = NoVariant { value, name: layout.name, variants: variants(layout) };
        index.map(|index| Self::VARIANTS[index]).ok_or(error)
    }
}

/// The `#[gpu(ty = ..)]` of the `INDEX`th variant.
pub trait VariantType<const INDEX: usize> {
    /// The type.
    type Type;
}

fn variants(layout: &Layout) -> &'static [Variant] {
    match layout.kind {
        Kind::Enum(_, variants) => variants,
        // The derive has refused the type.
        Kind::Scalar(_) | Kind::Pointer(_) | Kind::Vector(..) | Kind::Matrix { .. } => &[],
        Kind::Array { .. } | Kind::Struct | Kind::Opaque => &[],
    }
}

/// An integer that is no discriminant of an enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NoVariant {
    /// The integer.
    pub value: i128,
    /// The enum's name.
    pub name: &'static str,
    /// The values that it has.
    pub variants: &'static [Variant],
}

impl fmt::Display for NoVariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is no value of `{}`, which has", self.value, self.name)?;
        let mut variants = self.variants.iter().enumerate();
        variants.try_for_each(|(index, variant)| {
            write!(f, "{} {}", if index == 0 { "" } else { "," }, variant.value)
        })
    }
}

impl core::error::Error for NoVariant {}

/// One [`Dispatch`] enum, or a tuple of two to four.
pub trait DispatchKey: Copy + 'static {
    #[doc(hidden)]
    fn position(self) -> usize;
    #[doc(hidden)]
    fn describe(self, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

impl<A: Dispatch> DispatchKey for A {
    #[inline]
    fn position(self) -> usize {
        self.index()
    }

    fn describe(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = Of::<A, Host>::LAYOUT;
        write!(f, "{}::{}", layout.name, variants(layout)[self.index()].name)
    }
}

macro_rules! keys {
    ($(($($later:ident $index:tt),+))+) => {$(
        impl<A: Dispatch, $($later: Dispatch),+> DispatchKey for (A, $($later),+) {
            #[inline]
            fn position(self) -> usize {
                let position = self.0.index();
                $(let position = position * $later::VARIANTS.len() + self.$index.index();)+
                position
            }

            fn describe(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.describe(f)?;
                $(f.write_str(", ")?; self.$index.describe(f)?;)+
                Ok(())
            }
        }
    )+};
}

keys!((B 1) (B 1, C 2) (B 1, C 2, D 3));

/// A combination of variants that was excluded. It holds that combination.
#[derive(Clone, Copy)]
pub struct Unsupported<K>(pub K);

impl<K: DispatchKey> PartialEq for Unsupported<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0.position() == other.0.position()
    }
}

impl<K: DispatchKey> Eq for Unsupported<K> {}

impl<K: DispatchKey> fmt::Display for Unsupported<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("there is no variant for ")?;
        self.0.describe(f)
    }
}

impl<K: DispatchKey> fmt::Debug for Unsupported<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Unsupported(")?;
        self.0.describe(f)?;
        f.write_str(")")
    }
}

impl<K: DispatchKey> core::error::Error for Unsupported<K> {}

/// A value for each combination of variants. `dispatch_table!` and `kernel_names!` make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DispatchTable<K: 'static, V: 'static>(&'static [(K, Option<V>)]);

impl<K: DispatchKey, V: Copy> DispatchTable<K, V> {
    #[doc(hidden)]
    pub const fn __new(entries: &'static [(K, Option<V>)]) -> Self {
        Self(entries)
    }

    /// Returns the value for a combination, in constant time.
    #[inline]
    pub fn get(&self, key: K) -> Result<V, Unsupported<K>> {
        self.0[key.position()].1.ok_or(Unsupported(key))
    }

    /// Returns every combination, with `None` for those that are excluded. The last enum varies fastest.
    pub const fn entries(&self) -> &'static [(K, Option<V>)] {
        self.0
    }

    /// Returns each combination that is not excluded, with its value.
    pub fn iter(&self) -> impl Iterator<Item = (K, V)> + use<K, V> {
        self.0.iter().filter_map(|&(key, value)| Some((key, value?)))
    }
}
