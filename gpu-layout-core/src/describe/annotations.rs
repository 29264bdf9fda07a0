//! Users' own const values on a type and its fields.

use core::any::Any;

/// The values of `#[gpu(annotate(..))]`, read back by their type.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(Debug, PartialEq)] struct Numa(u8);
/// #[derive(Debug, PartialEq)] struct Unit(&'static str);
///
/// #[derive(GpuLayout)]
/// #[gpu(annotate(Numa(1)))]
/// struct Particle { #[gpu(annotate(Unit("kg")))] mass: f32 }
///
/// assert_eq!(Particle::ANNOTATIONS.get(), Some(&Numa(1)));
/// assert_eq!(Particle::ANNOTATIONS.get::<Unit>(), None);
/// assert_eq!(Particle::ANNOTATIONS.field("mass").get(), Some(&Unit("kg")));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Annotations {
    own: Values,
    fields: &'static [(&'static str, Values)],
}

type Values = &'static [&'static (dyn Any + Send + Sync)];

impl Annotations {
    /// No values.
    pub const NONE: Self = Self::__new(&[], &[]);

    #[doc(hidden)]
    pub const fn __new(own: Values, fields: &'static [(&'static str, Values)]) -> Self {
        Self { own, fields }
    }

    /// Returns the first value of the type `A`.
    pub fn get<A: Any>(&self) -> Option<&'static A> {
        self.all().next()
    }

    /// Returns every value of the type `A`, in written order.
    pub fn all<A: Any>(&self) -> impl Iterator<Item = &'static A> + use<A> {
        self.own.iter().filter_map(|&value| (value as &dyn Any).downcast_ref())
    }

    /// Returns the values on the field or variant of this Rust name. There may be none.
    pub fn field(&self, name: &str) -> Self {
        self.fields().find(|(field, _)| *field == name).map_or(Self::NONE, |(_, values)| values)
    }

    /// Returns each field or variant that has values, with those.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, Self)> + use<> {
        self.fields.iter().map(|&(name, own)| (name, Self::__new(own, &[])))
    }
}
