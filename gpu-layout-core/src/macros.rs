//! Stand-ins for `for` and `derive`, where Rust's own do not apply.

/// A `for` loop in a const, over a slice or `0..end`. `continue`, `break` and `return` work in it.
///
/// It expands to a `while` with no calls, which are what costs time in the compiler's interpreter.
macro_rules! const_for {
    (for $item:ident in $($rest:tt)+) => { const_for!($item [] $($rest)+) };
    ($index:ident [0..$($end:tt)+] $body:block) => {{
        let (mut next, end) = (0, $($end)+);
        while next < end {
            let $index = next;
            next += 1;
            $body
        }
    }};
    ($item:ident [$($slice:tt)+] $body:block) => {{
        let mut rest = $($slice)+;
        while let [$item, later @ ..] = rest {
            rest = later;
            $body
        }
    }};
    // A block may not follow an `expr`, so the tokens before the body are gathered one by one.
    ($item:ident [$($head:tt)*] $next:tt $($rest:tt)+) => {
        const_for!($item [$($head)* $next] $($rest)+)
    };
}

/// `Copy`, which `derive` would restrict by type parameters of which the type holds no value.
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

/// The same, with `Debug` and `Eq` by the fields that are listed.
macro_rules! plain_data {
    ($name:ident<$($parameter:ident),+> { $($field:ident),+ }) => {
        always_copy!([$($parameter),+] $name<$($parameter),+>);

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
