//! Impls that `derive` would restrict by type parameters, of which the type holds no value.

macro_rules! always_copy {
    ([$($generics:tt)*] $ty:ty) => {
        impl<$($generics)*> Clone for $ty {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$($generics)*> Copy for $ty {}
    };
}

/// `Copy`, with `Debug` and `Eq` by the fields that are listed.
macro_rules! plain_data {
    ($name:ident<$($parameter:ident),+> { $($field:ident),+ }) => {
        $crate::unbounded::always_copy!([$($parameter),+] $name<$($parameter),+>);

        impl<$($parameter),+> core::fmt::Debug for $name<$($parameter),+> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name))$(.field(stringify!($field), &self.$field))+.finish()
            }
        }

        impl<$($parameter),+> PartialEq for $name<$($parameter),+> {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&+
            }
        }

        impl<$($parameter),+> Eq for $name<$($parameter),+> {}
    };
}

pub(crate) use {always_copy, plain_data};
