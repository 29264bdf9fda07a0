//! Expansions among hostile names and strict lints. `ui/pass/` has the renamed crate.
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, unused_qualifications, unused_results, unreachable_pub)]
#![deny(rust_2018_idioms, trivial_casts, trivial_numeric_casts, clippy::pedantic, clippy::nursery)]

use gpu_layout::prelude::*;

/// Uses most of what the macros can emit, with no name from its surroundings.
macro_rules! everything {
    () => {
        #[derive(::gpu_layout::GpuLayout)]
        #[repr(i32)]
        enum Mode {
            Off = -1,
        }

        #[derive(::gpu_layout::GpuLayout)]
        #[repr(transparent)]
        struct Newtype<T>(T);

        #[derive(::gpu_layout::GpuLayout)]
        struct Inner<T, const N: ::core::primitive::usize>(#[gpu(array)] [T; N]);

        #[derive(::gpu_layout::GpuLayout)]
        #[repr(C)]
        #[gpu_assert(size = 32, exact(::gpu_layout::Std430), same_as(Self))]
        struct All {
            #[doc = ::core::concat!("Computed", ".")]
            #[gpu(vector, align = 8, size = 8, rename = "uv", location = 1)]
            vector: [::core::primitive::f32; 2],
            #[gpu(flatten)]
            inner: Inner<::core::primitive::u32, 2>,
            #[gpu(skip)]
            host: (),
            #[gpu(pad)]
            pad: [::core::primitive::u8; 4],
            #[gpu_assert(offset = 20)]
            mode: Newtype<Mode>,
            #[gpu(pod = ::core::primitive::u64)]
            bits: ::core::primitive::f64,
        }

        const _: () = ::gpu_layout::assert_layout!(All, offsets(bits = 24));

        #[allow(clippy::redundant_pub_crate)]
        pub(super) const MODE: ::core::ops::Range<::core::primitive::usize> =
            match ::gpu_layout::field!(All, ::gpu_layout::Std430, mode).range(0) {
                ::core::result::Result::Ok(range) => range,
                ::core::result::Result::Err(_) => 0..0,
            };
    };
}

#[no_implicit_prelude]
mod no_prelude {
    everything!();
}

#[allow(dead_code, non_camel_case_types, unused_macros)]
mod shadowed {
    macro_rules! types {
        ($($name:ident)*) => { $(struct $name;)* };
    }
    types!(bool str u8 u16 u32 u64 usize i32 i128 f32 Option Some None Result Ok Err Default Sized);
    types!(Vec Layout Field Host Packed GpuLayout R V);

    mod core {}
    mod gpu_layout {}

    macro_rules! concat {
        () => {};
    }
    macro_rules! stringify {
        () => {};
    }
    macro_rules! offset_of {
        () => {};
    }

    everything!();
}

#[test]
fn macros_need_no_name_from_their_surroundings() {
    assert_eq!((no_prelude::MODE, shadowed::MODE), (20..24, 20..24));
}

#[test]
fn raw_identifiers_lose_their_prefix() {
    #[derive(GpuLayout)]
    #[gpu_assert(under(Std430, offsets(r#type = 0, r#fn = 4)))]
    struct r#Token {
        r#type: u32,
        #[gpu_assert(under(Std430, offset = 4))]
        r#fn: u32,
    }

    let token = layout::<Token, Std430>();
    assert_eq!(
        (token.type_name().to_string().as_str(), token.fields()[0].name()),
        ("Token", "type")
    );
    assert_eq!((token.offset_of("fn"), token.offset_of("r#fn")), (Some(4), Some(4)));
    assert_eq!(field!(Token, Std430, r#fn).range(0), Ok(4..8));
}

#[test]
fn fields_and_parameters_may_have_the_names_of_ours() {
    #[derive(GpuLayout)]
    struct Names<R, V> {
        layout: R,
        offset: V,
        size: u8,
        out: u8,
        größe: u8,
    }
    impl<R, V> Names<R, V> {
        const LAYOUT: u8 = 5;
    }

    let names =
        Names { layout: 1_u8, offset: 2_u8, size: 3, out: 4, größe: Names::<u8, u8>::LAYOUT };
    assert_eq!(Std430::to_vec(&names), [1, 2, 3, 4, 5]);
    assert_eq!(layout::<Names<u8, u8>, Std430>().offset_of("größe"), Some(4));
}

#[test]
fn variants_may_have_the_names_of_our_associated_items() {
    #[derive(GpuLayout)]
    #[repr(u32)]
    #[allow(clippy::upper_case_acronyms)]
    enum Direction {
        In = 1,
        LAYOUT = 2,
    }

    assert_eq!(Std430::to_vec(&[Direction::In, Direction::LAYOUT][..]), [1, 0, 0, 0, 2, 0, 0, 0]);
}

#[test]
fn a_public_struct_may_hold_private_types() {
    mod library {
        #[derive(gpu_layout::GpuLayout)]
        struct Secret(u32);

        #[derive(gpu_layout::GpuLayout)]
        #[allow(unreachable_pub)]
        pub struct Handle(Secret, Secret);
    }

    assert_eq!(layout::<library::Handle, Std140>().size(), 32);
}

#[test]
fn fragments_of_macro_rules_are_accepted_everywhere() {
    macro_rules! block {
        ($name:ident, $field:ident: $ty:ty, $meta:meta, $align:expr, $rules:path, $other:ty, $size:literal) => {
            #[derive(GpuLayout)]
            #[gpu_assert(under($rules, size = $size, offsets($field = $align)), same_bytes($rules, $other))]
            struct $name {
                first: u32,
                #[$meta]
                #[gpu(align = $align)]
                $field: $ty,
            }
            const _: () = assert_layout!($name, under($other, align = $align));
        };
    }
    block!(Block, color: [f32; 3], gpu(vector), 16 + 16, Std430, Std140, 64);

    assert_eq!(layout::<Block, Std430>().offset_of("color"), Some(32));
}
