//! The shapes of type that the derive accepts. Numbers follow the rules in `corpus/README.md`.

use gpu_layout::prelude::*;
use gpu_layout::{Kind, Layout, Scalar};
use std::marker::PhantomData;

type Vec3 = Vector<f32, 3>;
type Vec4 = Vector<f32, 4>;

/// The offsets of the fields, and the size.
fn shape(layout: &Layout) -> (Vec<usize>, usize) {
    (layout.fields().iter().map(|field| field.offset()).collect(), layout.size())
}

#[test]
fn named_and_tuple_structs_keep_their_written_order() {
    #[derive(GpuLayout)]
    struct Named {
        kind: u8,
        color: Vec3,
        index: u16,
    }
    #[derive(GpuLayout)]
    struct Tuple(u8, Vec3, u16);

    assert_eq!(shape(layout::<Named, Std430>()), (vec![0, 16, 28], 32));
    assert_eq!(shape(layout::<Tuple, Std430>()), (vec![0, 16, 28], 32));
    assert_eq!(layout::<Tuple, Std430>().offset_of("2"), Some(28));
}

#[test]
fn generic_structs_are_laid_out_for_each_instance() {
    #[derive(GpuLayout)]
    struct Block<T = f32, const N: usize = 5>
    where
        T: Copy,
    {
        len: u32,
        values: [T; N],
    }

    assert_eq!(shape(layout::<Block, Std430>()), (vec![0, 4], 24));
    assert_eq!(shape(layout::<Block, Std140>()), (vec![0, 16], 96));
    assert_eq!(shape(layout::<Block<f64, 6>, Std430>()), (vec![0, 8], 56));
    assert_eq!(shape(layout::<Block<Vec3, 2>, Std430>()), (vec![0, 16], 48));
}

#[test]
fn only_the_types_of_fields_need_a_layout() {
    trait Precision {
        type Float;
    }
    struct Double;
    impl Precision for Double {
        type Float = f64;
    }
    #[derive(GpuLayout)]
    struct Sample<'a, P: Precision, Tag: ?Sized>(u32, P::Float, PhantomData<&'a Tag>);

    assert_eq!(shape(layout::<Sample<'_, Double, str>, Std430>()), (vec![0, 8], 16));
}

#[test]
fn a_struct_with_only_lifetimes_takes_assertions() {
    #[derive(GpuLayout)]
    #[gpu_assert(under(Std430, size = 4))]
    struct Labelled<'a, 'b: 'a> {
        #[gpu(skip)]
        _label: &'a &'b str,
        value: u32,
    }

    assert_eq!(Std430::to_vec(&Labelled { _label: &"a", value: 7 }), [7, 0, 0, 0]);
}

#[test]
fn packed_structs_move_only_in_rust() {
    #[derive(GpuLayout)]
    #[repr(C, packed)]
    struct Tight(u8, u32);
    #[derive(GpuLayout)]
    #[repr(C, packed(2))]
    struct Pairs(u8, u32);

    assert_eq!(shape(layout::<Tight, Host>()), (vec![0, 1], 5));
    assert_eq!(shape(layout::<Pairs, Host>()), (vec![0, 2], 6));
    assert_eq!(Std430::to_vec(&Tight(1, 2)), [1, 0, 0, 0, 2, 0, 0, 0]);
}

#[test]
fn a_transparent_struct_is_its_field() {
    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct Metres<Frame>(f32, PhantomData<Frame>);
    #[derive(GpuLayout)]
    struct Wrapped(f32);
    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct Rgb(#[gpu(vector)] [f32; 3]);

    assert_eq!(shape(layout::<(Metres<String>, f32), Std140>()), (vec![0, 4], 16));
    assert_eq!(shape(layout::<(Wrapped, f32), Std140>()), (vec![0, 16], 32));
    assert!(matches!(layout::<Rgb, Std140>().kind(), Kind::Vector(Scalar::F32, 3)));
}

#[test]
fn enums_are_the_integer_of_their_repr() {
    macro_rules! check {
        ($($repr:ident $scalar:ident),*) => {$({
            #[derive(GpuLayout, Debug, PartialEq)]
            #[repr($repr)]
            enum Extremes { Least = $repr::MIN, Most = $repr::MAX }

            let Kind::Enum(Scalar::$scalar, [least, most]) = layout::<Extremes, Std430>().kind() else {
                panic!("not an enum of {}", stringify!($repr));
            };
            assert_eq!((least.value, most.value), ($repr::MIN.into(), $repr::MAX.into()));
            assert_eq!(Std430::to_vec(&Extremes::Least), $repr::MIN.to_le_bytes());
            assert_eq!(Std430::read(&$repr::MAX.to_le_bytes()), Ok(Extremes::Most));
        })*};
    }
    check!(u8 U8, i8 I8, u16 U16, i16 I16, u32 U32, i32 I32, u64 U64, i64 I64);
}

#[test]
fn discriminants_may_be_negative_sparse_or_implicit() {
    const BASE: isize = 1000;
    #[derive(GpuLayout)]
    #[repr(C)]
    enum Code {
        Failed = -2,
        Pending,
        Far = BASE * 2,
        Next,
    }

    let Kind::Enum(Scalar::I32, variants) = layout::<Code, WgslStorage>().kind() else {
        panic!("not an enum of i32");
    };
    let values: Vec<_> = variants.iter().map(|variant| (variant.name, variant.value)).collect();
    assert_eq!(values, [("Failed", -2), ("Pending", -1), ("Far", 2000), ("Next", 2001)]);
    assert!(Std430::read::<Code>(&[0; 4]).is_err());
}

#[test]
fn lengths_are_any_const_expression() {
    const LIGHTS: usize = 3;
    const fn twice(count: usize) -> usize {
        2 * count
    }
    #[derive(GpuLayout)]
    struct Plain([u32; LIGHTS * 2 + 1], [u32; twice(LIGHTS)], [u8; size_of::<u64>()]);
    #[derive(GpuLayout)]
    #[gpu_assert(under(Std430, size = 144))]
    struct Branching {
        chosen: [u32; if LIGHTS > 2 { 6 } else { 60 }],
        nested: [[u32; {
            let spare = 2;
            LIGHTS + spare
        }]; match LIGHTS {
            0 => 1,
            count => count * 2,
        }],
    }

    assert_eq!(shape(layout::<Plain, Std430>()), (vec![0, 28, 52], 60));
    assert_eq!(shape(layout::<Branching, Std430>()), (vec![0, 24], 144));
}

/// The example of <https://www.w3.org/TR/WGSL/#structure-member-layout> with explicit attributes.
#[test]
fn align_and_size_act_as_in_wgsl() {
    const REGISTER: usize = 16;
    #[derive(GpuLayout)]
    struct A {
        u: f32,
        v: f32,
        w: Vector<f32, 2>,
        #[gpu(size = 16)]
        x: f32,
    }
    #[derive(GpuLayout)]
    struct B {
        a: Vector<f32, 2>,
        b: Vec3,
        c: f32,
        d: f32,
        #[gpu(align = REGISTER)]
        e: A,
        f: Vec3,
        g: [A; 3],
        h: i32,
    }

    assert_eq!(shape(layout::<A, WgslUniform>()), (vec![0, 4, 8, 16], 32));
    assert_eq!(shape(layout::<B, WgslUniform>()), (vec![0, 16, 28, 32, 48, 80, 96, 192], 208));
}

#[test]
fn align_and_size_on_a_struct_move_nothing_without_a_language() {
    #[derive(GpuLayout)]
    #[gpu(align = 32, size = 64)]
    struct Slot(f32);

    assert_eq!((layout::<Slot, Std430>().size(), layout::<Slot, Std430>().align()), (64, 32));
    assert_eq!((layout::<Slot, Host>().size(), layout::<Slot, Packed>().size()), (4, 4));
}

#[test]
fn attributes_say_what_an_array_stands_for() {
    #[derive(GpuLayout)]
    struct Arrays {
        #[gpu(array)]
        scalars: [f32; 3],
        #[gpu(vector)]
        vector: [f32; 3],
        #[gpu(vector)]
        vectors: [[f32; 2]; 3],
        #[gpu(matrix)]
        columns: [[f32; 3]; 2],
        #[gpu(matrix)]
        flat: [f32; 9],
    }

    let arrays = layout::<Arrays, Std430>();
    let types: Vec<_> =
        arrays.fields().iter().map(|field| field.layout().type_name().to_string()).collect();
    assert_eq!(
        types,
        ["array<f32, 3>", "vec3<f32>", "array<vec2<f32>, 3>", "mat2x3<f32>", "mat3x3<f32>"]
    );
    assert_eq!(shape(arrays), (vec![0, 16, 32, 64, 96], 144));
}

#[test]
fn bare_arrays_are_accepted_where_both_readings_agree() {
    #[derive(GpuLayout)]
    struct Instance {
        model: [[f32; 4]; 4],
        position: [f32; 3],
        scale: f32,
    }
    #[derive(GpuLayout)]
    struct Point([f32; 3]);

    assert_eq!(shape(layout::<Instance, Std430>()), (vec![0, 64, 76], 80));
    assert_eq!(layout::<Instance, Std430>().align(), 16, "the larger of the two readings");
    assert_eq!(shape(layout::<[Instance; 2], Cuda>()).1, 160);
    assert_eq!(shape(layout::<(f32, Point), ScalarBlock>()), (vec![0, 4], 16));
}

#[test]
fn a_written_repr_align_carries_over_to_the_c_languages() {
    #[derive(GpuLayout)]
    #[repr(C, align(32))]
    struct Line(f32);
    #[derive(GpuLayout)]
    #[repr(C)]
    struct Outer(f32, Line);

    for layout in [
        layout::<Outer, Cuda>(),
        layout::<Outer, Hip>(),
        layout::<Outer, Msl>(),
        layout::<Outer, OpenCl>(),
    ] {
        assert_eq!(shape(layout), (vec![0, 32], 64), "{layout:?}");
    }
    assert_eq!(shape(layout::<Outer, Std430>()), (vec![0, 4], 8));
    assert_eq!(shape(layout::<Outer, HlslStructured>()), (vec![0, 4], 8));
}

#[test]
fn rusts_own_alignment_does_not_carry_over() {
    #[derive(GpuLayout)]
    #[repr(align(64))]
    struct CacheLine;
    #[derive(GpuLayout)]
    struct Counter(u32, #[gpu(skip)] CacheLine);

    assert_eq!((layout::<Counter, Host>().align(), layout::<Counter, Cuda>().align()), (64, 4));
}

#[test]
fn web_gl2_has_the_offsets_of_std140() {
    #[derive(GpuLayout)]
    struct Camera(Matrix<f32, 3, 3>, Vec3, f32, [Vec4; 2]);

    assert_eq!(shape(layout::<Camera, WebGl2>()), (vec![0, 48, 60, 64], 96));
    assert_eq!(shape(layout::<Camera, Std140>()), (vec![0, 48, 60, 64], 96));
}

#[test]
fn host_has_the_offsets_of_rust() {
    use std::mem::offset_of;
    #[derive(GpuLayout)]
    struct Free {
        a: u8,
        b: u64,
        c: u16,
    }

    let host = layout::<Free, Host>();
    assert_eq!(
        ["a", "b", "c"].map(|name| host.offset_of(name)),
        [offset_of!(Free, a), offset_of!(Free, b), offset_of!(Free, c)].map(Some)
    );
    assert_eq!((host.size(), host.align()), (size_of::<Free>(), align_of::<Free>()));
}

#[test]
fn packed_has_no_padding() {
    #[derive(GpuLayout)]
    struct Mixed(bool, f64, Matrix<f32, 3, 3>, [Vec3; 2], u16);

    assert_eq!(shape(layout::<Mixed, Packed>()), (vec![0, 1, 9, 45, 69], 71));
}

#[test]
fn bool_takes_the_size_that_the_language_gives_it() {
    let wide =
        [layout::<bool, Std140>(), layout::<bool, WgslStorage>(), layout::<bool, HlslCbuffer>()];
    let narrow = [layout::<bool, Msl>(), layout::<bool, Cuda>(), layout::<bool, OpenCl>()];
    assert_eq!((wide.map(Layout::size), narrow.map(Layout::size)), ([4; 3], [1; 3]));
}

#[test]
fn crate_names_a_path_with_or_without_quotes() {
    mod engine {
        pub use gpu_layout as gpu;
    }
    #[derive(GpuLayout)]
    #[gpu(crate = engine::gpu)]
    struct Bare(u32);
    #[derive(GpuLayout)]
    #[gpu(crate = "engine::gpu")]
    struct Quoted(Bare, u32);

    assert_eq!(shape(layout::<Quoted, Std140>()), (vec![0, 16], 32));
}

/// DXC aligns a vector field as one lane, and its struct as the whole vector.
#[test]
fn attributes_raise_a_relaxed_vector_from_the_alignment_of_its_lane() {
    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct Strict(#[gpu(align = 8)] Vector<f32, 2>);
    #[derive(GpuLayout)]
    struct Plain(f32, Vector<f32, 2>);
    #[derive(GpuLayout)]
    struct Aligned(f32, #[gpu(align = 8)] Vector<f32, 2>);
    #[derive(GpuLayout)]
    struct Sized(f32, #[gpu(size = 16)] Vector<f32, 2>, f32);
    #[derive(GpuLayout)]
    struct Array(Vector<f32, 2>, #[gpu(array)] [f32; 3]);
    assert_eq!(shape(layout::<Plain, RelaxedStd430>()), (vec![0, 4], 16));
    assert_eq!(shape(layout::<Aligned, RelaxedStd430>()), (vec![0, 8], 16));
    assert_eq!(shape(layout::<(f32, Strict), RelaxedStd430>()), (vec![0, 8], 16));
    assert_eq!(shape(layout::<Sized, RelaxedStd430>()), (vec![0, 4, 20], 24));
    assert_eq!(shape(layout::<Array, RelaxedStd430>()), (vec![0, 8], 24));
}
