//! Expansions among hostile names and strict lints. `ui/pass/` has the renamed crate, and `cargo.rs`
//! runs this file in edition 2021.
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

        #[derive(::core::clone::Clone, ::core::marker::Copy, ::gpu_layout::GpuLayout)]
        #[gpu(soa, annotate(1_u8))]
        #[gpu_assert(shader("tests/shaders/sim.wgsl", name = "Counters", ignore(filler)))]
        #[repr(C)]
        struct Counters {
            #[gpu(annotate("threads", 2_u8))]
            alive: ::core::primitive::u32,
            dead: ::core::primitive::u32,
        }

        #[derive(::gpu_layout::GpuLayout)]
        #[repr(C)]
        #[gpu(soa)]
        struct Row<T> {
            #[gpu(soa)]
            counters: Counters,
            #[gpu(pad)]
            pad: ::core::primitive::u32,
            #[gpu(vector, rename = "uv")]
            vector: [T; 2],
            #[gpu(skip)]
            host: ::core::primitive::usize,
        }

        #[derive(::core::clone::Clone, ::core::marker::Copy, ::gpu_layout::GpuLayout)]
        #[repr(u32)]
        #[gpu(dispatch)]
        enum Width {
            #[gpu(ty = ::core::primitive::u8, annotate(3_u8))]
            Narrow = 1,
            #[gpu(ty = Counters)]
            Wide = 8,
        }

        #[derive(::gpu_layout::GpuBindings)]
        #[gpu(workgroup_size(64), annotate(4_u8))]
        #[gpu_assert(shader("tests/shaders/count.wgsl", ignore(image, draw)))]
        struct Resources<B> {
            #[gpu(binding = 0, storage([::core::primitive::u32]), annotate(5_u8))]
            counts: B,
            #[gpu(binding = 1, texture(2d, depth), count = 2, stages(vertex, fragment))]
            image: B,
            #[gpu(push_constants(RowPtrs<::core::primitive::f32>), rules = ::gpu_layout::Std430)]
            draw: (),
        }

        #[allow(clippy::redundant_pub_crate)]
        pub(super) fn facts() -> impl ::core::fmt::Debug {
            let counters = Counters { alive: 1, dead: 2 };
            let mut rows = ::gpu_layout::Soa::new();
            rows.push(Row { counters, pad: 0, vector: [3_u8, 4], host: 5 });
            let resources = Resources { counts: (), image: (), draw: () };
            let Resources { counts: (), image: (), draw: () } = resources;
            (
                (rows.columns().counters.dead[0], rows.columns().vector[0], rows.columns().host[0]),
                ::gpu_layout::dispatch!((const N: Width = Width::Narrow, type T: Width = Width::Wide) except [(Wide, _)] => (N, ::core::alloc::Layout::new::<T>().size())),
                ::gpu_layout::dispatch_table!((const N: Width) except [Narrow] => N).get(Width::Wide),
                ::gpu_layout::kernel_names!((Width) => "sum").get(Width::Wide),
                <ResourcesBindings as ::gpu_layout::GpuBindings>::BINDINGS[2].min_binding_size(),
                <Counters as ::gpu_layout::GpuLayout>::ANNOTATIONS.field("alive").get::<::core::primitive::u8>(),
            )
        }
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
    types!(Copy Clone Debug Soa Columnar Cursor Dispatch Binding Type Scalar At Member Declared);

    mod core {}
    mod gpu_layout {}

    macro_rules! concat {
        () => {};
    }
    macro_rules! stringify {
        () => {};
    }
    macro_rules! include_bytes {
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
    let expected = r#"((2, [3, 4], 5), Ok((1, 8)), Ok(8), Ok("sum_wide"), Some(24), Some(2))"#;
    assert_eq!(format!("{:?}", no_prelude::facts()), expected);
    assert_eq!(format!("{:?}", shadowed::facts()), expected);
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

#[test]
fn columns_may_have_raw_names_and_the_names_of_ours() {
    #[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
    #[gpu(soa)]
    struct r#Row {
        r#type: u8,
        len: u8,
        cursor: u8,
        __cursor: u8,
        __addresses: u8,
    }
    impl Row {
        const fn load(value: u8) -> Self {
            Self { r#type: value, len: 2, cursor: 3, __cursor: 4, __addresses: 5 }
        }
    }

    let rows = Soa::from(&[Row::load(1)][..]);
    let columns: RowColumns<'_> = rows.columns();
    assert_eq!((columns.r#type, columns.len, rows.len()), (&[1][..], &[2][..], 1));
    assert_eq!(rows.get(0), Some(Row::load(1)));
    let buffer = SoaLayout::<Row, Cuda>::new(1, 16).unwrap();
    assert_eq!(buffer.range(gpu_layout::soa::Column::named("type")), 0..1);
    assert_eq!(buffer.ptrs(256).unwrap().len.address(), 272);
}

#[test]
fn kernels_and_resources_may_have_raw_names_and_the_names_of_ours() {
    #[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
    #[repr(u8)]
    #[gpu(dispatch)]
    #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
    enum r#Op {
        #[gpu(ty = u8, annotate(1_u8))]
        r#move = 1,
        #[gpu(ty = u16)]
        Repr,
        #[gpu(ty = u32)]
        Type,
        #[gpu(ty = u64)]
        VARIANTS,
    }

    #[derive(GpuBindings)]
    struct r#Pass<A> {
        #[gpu(binding = 0, uniform(f32), annotate(2_u8))]
        r#in: A,
        #[gpu(binding = 1, sampler)]
        resource: A,
    }

    let run = |op| dispatch!((type T: r#Op = op) except [r#move] => size_of::<T>()).ok();
    let sizes: Vec<_> = <Op as Dispatch>::VARIANTS.iter().copied().map(run).collect();
    assert_eq!(sizes, [None, Some(2), Some(4), Some(8)]);
    assert_eq!(kernel_names!((Op) => "op").get(Op::r#move), Ok("op_move"));
    assert_eq!(Op::ANNOTATIONS.field("move").get(), Some(&1_u8));

    let pass = Pass { r#in: 0, resource: 1 };
    let name = |index: usize| PassBindings::BINDINGS[index].name;
    assert_eq!((name(pass.r#in), name(pass.resource)), ("in", "resource"));
    assert_eq!(PassBindings::ANNOTATIONS.field("in").get(), Some(&2_u8));
}

/// Public items, so that `missing_docs` and the lints on private types apply to what is generated.
pub mod exported {
    use gpu_layout::prelude::*;

    #[derive(Clone, Copy, Default, GpuLayout)]
    #[gpu(soa)]
    struct Secret {
        bits: u32,
    }

    /// A row.
    #[derive(Clone, Copy, Default, GpuLayout)]
    #[gpu(soa, annotate(Secret { bits: 1 }))]
    pub struct Row {
        /// A column.
        pub open: u32,
        whole: Secret,
        #[gpu(soa)]
        split: Secret,
    }

    /// A choice.
    #[derive(Clone, Copy, GpuLayout)]
    #[repr(u32)]
    #[gpu(dispatch)]
    pub enum Choice {
        /// The only one.
        Only = 3,
    }

    /// A table.
    #[derive(GpuBindings)]
    pub struct Resources<B> {
        /// A buffer.
        #[gpu(binding = 0, storage([Secret]))]
        pub buffer: B,
        #[gpu(binding = 1, sampler)]
        _sampler: Secret,
    }
}

#[test]
fn public_columns_and_tables_may_hold_private_types() {
    let rows = Soa::from(&[exported::Row::default()][..]);
    assert_eq!((rows.columns().open, size_of::<exported::RowPtrs>()), (&[0][..], 24));
    assert_eq!(exported::ResourcesBindings::BINDINGS[0].min_binding_size(), Some(4));
    assert_eq!(dispatch!((const N: exported::Choice = exported::Choice::Only) => N), 3);
}

#[test]
fn fragments_of_macro_rules_reach_columns_kernels_and_resources() {
    macro_rules! items {
        ($vis:vis $row:ident, $field:ident: $ty:ty, $choice:ident, $slot:expr, $file:literal, $stage:ident) => {
            #[derive(Clone, Copy, GpuLayout)]
            #[gpu(soa, annotate($slot))]
            $vis struct $row {
                $vis $field: $ty,
            }

            #[derive(Clone, Copy, GpuLayout)]
            #[repr(u32)]
            #[gpu(dispatch)]
            $vis enum $choice {
                #[gpu(ty = $ty)]
                One,
            }

            #[derive(GpuBindings)]
            #[gpu(workgroup_size($slot + 64), stages($stage))]
            #[gpu_assert(shader($file))]
            struct Table {
                #[gpu(binding = $slot, storage([$ty]))]
                _counts: (),
            }
        };
    }
    macro_rules! size {
        ($choice:path, $value:expr, $name:ident => $body:expr) => {
            dispatch!((type $name: $choice = $value) => $body)
        };
    }
    items!(Row, count: u32, Choice, 0, "tests/shaders/count.wgsl", compute);

    let columns: RowColumns<'_> = RowColumns { count: &[7] };
    assert_eq!(Soa::from(&[Row { count: 7 }][..]).columns().count, columns.count);
    assert_eq!(size!(Choice, Choice::One, T => size_of::<T>()), 4);
    assert_eq!(Table::grid(65), Ok([2, 1, 1]));
}

#[test]
fn other_derives_and_cfg_are_respected() {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, GpuLayout, PartialOrd, Ord)]
    #[repr(u32)]
    #[cfg_attr(test, gpu(dispatch))]
    enum Tile {
        #[cfg(not(test))]
        Absent = 1,
        #[default]
        Present = 2,
    }

    #[derive(Clone, GpuLayout, Copy, Debug, Default, PartialEq)]
    #[repr(C)]
    #[gpu(soa)]
    #[gpu_assert(size = 8)]
    struct Row(#[cfg(not(test))] String, u32, #[cfg(test)] Tile);

    #[derive(Debug, Default, GpuBindings)]
    struct Resources {
        #[cfg(not(test))]
        #[gpu(binding = 0, uniform(Absent))]
        _absent: Absent,
        #[cfg_attr(test, gpu(binding = 0, storage([Row])))]
        _rows: (),
    }

    assert_eq!(Tile::VARIANTS, [Tile::Present]);
    assert_eq!(dispatch!((const N: Tile = Tile::default()) => N), 2);
    assert_eq!(Soa::from(&[Row::default()][..]).columns().1, [Tile::Present]);
    assert_eq!(Resources::BINDINGS.len(), 1);
}

#[test]
fn a_parameter_may_have_the_name_of_a_kind_of_resource() {
    #[derive(GpuBindings)]
    struct Resources<Uniform, Texture, Sampler> {
        #[gpu(binding = 0, uniform(f32))]
        _time: Uniform,
        #[gpu(binding = 1, texture(2d, f32))]
        _image: Texture,
        #[gpu(binding = 2, sampler)]
        _filter: Sampler,
    }

    assert_eq!(ResourcesBindings::BINDINGS.len(), <Resources<(), (), ()>>::BINDINGS.len());
}
