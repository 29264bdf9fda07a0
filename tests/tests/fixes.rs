//! The structs of `ui/`, each with the fix that its message suggests and the same assertion.
//!
//! A module has the name of its case. Most of the checking happens while this file compiles.
#![allow(dead_code)]
#![allow(clippy::duplicated_attributes, reason = "it takes equal clauses in two `under`s for one")]

use gpu_layout::prelude::*;

/// Derives `GpuLayout` for each item.
macro_rules! derived {
    ($($item:item)*) => { $(#[derive(GpuLayout)] $item)* };
}

derived! {
    /// The most common fix: a pad before `color`.
    #[derive(Default)]
    #[repr(C)]
    struct PaddedLight { power: f32, #[gpu(pad)] _pad4: [u8; 12], color: Vector<f32, 3> }

    /// That fix, and the one that the next message then suggests.
    #[derive(Default)]
    #[repr(C)]
    struct Light { power: f32, #[gpu(pad)] _pad4: [u8; 12], color: Vector<f32, 3>, #[gpu(pad)] _pad28: [u8; 4] }

    #[repr(C)]
    struct Scene { lights: [Light; 4] }
}

mod derive_types {
    use super::*;

    derived! {
        #[gpu_assert(under(Cuda, size = 56))]
        struct HostTypes<'a> {
            count: u32,
            steps: [i32; 8],
            #[gpu(skip)]
            borrowed: &'a f32,
            pointer: DevicePtr<f32>,
            #[gpu(skip)]
            callback: fn(),
            len: u64,
        }

        #[repr(u32)]
        #[gpu_assert(exact(WgslStorage))]
        enum Kind { Point, Circle }

        #[gpu_assert(under(Std430, size = 32))]
        struct Shape { radius: f32, #[gpu(align = 16)] kind: Kind }

        struct Generic<T, const N: usize> { values: [T; N] }
    }

    const _: () = assert_layout!(Generic<f32, 8>, size = 32);
}

mod misplaced_attributes {
    use super::*;

    derived! {
        #[gpu_assert(exact(Std430))]
        struct LongVector(#[gpu(array)] [f32; 5]);

        #[gpu_assert(exact(Std430))]
        struct FloatMatrix(#[gpu(matrix)] [[f32; 2]; 2]);

        #[repr(C)]
        #[gpu_assert(exact(Std430))]
        struct BytePad(u8, #[gpu(pad)] [u8; 1]);

        #[gpu_assert(under(Std430, size = 8))]
        struct WholePod(#[gpu(pod = [u32; 2], array)] u64);
    }
}

mod missing_types {
    use super::*;

    derived! {
        struct Clock { #[gpu(words)] seconds: f64 }

        #[gpu_assert(under(Msl), under(WgslStorage))]
        struct Frame { clocks: [Clock; 2] }

        #[gpu_assert(under(WgslStorage))]
        struct Integers(#[gpu(words)] u64, #[gpu(words)] Vector<u8, 4>, #[gpu(words)] [u16; 3]);

        #[repr(u32)]
        #[gpu_assert(under(WgslStorage))]
        enum Small { A }

        #[gpu_assert(under(Cuda))]
        struct Flags(#[gpu(array)] [bool; 2]);

        struct Nothing {}

        #[gpu_assert(under(Std430))]
        struct SkipsNothing(u32, #[gpu(skip)] Nothing);

        #[gpu_assert(under(WgslUniform))]
        struct Samples { values: [Vector<f32, 4>; 8] }
    }
}

mod ambiguous_arrays {
    use super::*;

    derived! {
        #[gpu_assert(under(Std430, offsets(color = 16)))]
        struct VectorLight { power: f32, #[gpu(vector)] color: [f32; 3] }

        #[gpu_assert(under(Std430, offsets(color = 4)))]
        struct ArrayLight { power: f32, #[gpu(array)] color: [f32; 3] }

        #[gpu_assert(under(Std430, size = 16), under(Std140, size = 16))]
        struct VectorPoint { #[gpu(vector)] position: [f32; 3] }

        #[gpu_assert(under(Std430, size = 12), under(Std140, size = 48))]
        struct ArrayPoint { #[gpu(array)] position: [f32; 3] }

        #[gpu_assert(under(Std430, size = 48))]
        struct MatrixBasis { #[gpu(matrix)] axes: [[f32; 3]; 3] }

        #[gpu_assert(under(Std430, size = 36))]
        struct ArrayBasis { #[gpu(array)] axes: [[f32; 3]; 3] }
    }

    const _: () = assert_layout!([VectorPoint; 8], under(Std430, size = 128));
    const _: () = assert_layout!([ArrayPoint; 8], under(Std430, size = 96));
}

mod align_and_size {
    use super::*;

    derived! {
        #[gpu_assert(under(Std430))]
        struct LowAlign { #[gpu(align = 16)] color: Vector<f32, 4> }

        #[gpu_assert(under(Std430))]
        struct LowSize { #[gpu(size = 16)] color: Vector<f32, 4> }

        #[gpu(size = 32)]
        #[gpu_assert(under(Std430))]
        struct OddSize { color: Vector<f32, 4> }

        #[repr(C)]
        #[gpu_assert(under(Std430))]
        struct ShortPad { power: f32, #[gpu(pad)] _pad: [u8; 4 + 8], color: Vector<f32, 4> }

        #[repr(C)]
        #[gpu_assert(under(Std140))]
        struct ShortLastPad { power: f32, #[gpu(pad)] _pad: [u8; 4 + 8] }
    }
}

mod uniforms {
    use super::*;

    derived! {
        struct Fog { density: f32 }

        #[gpu(size = 16)]
        #[gpu_assert(under(WebGl2))]
        struct WideFog { density: f32 }

        #[gpu_assert(under(WgslUniform))]
        struct Weights { values: [Vector<f32, 4>; 8] }

        #[gpu_assert(under(WgslUniform))]
        struct Layers { fogs: [WideFog; 8] }

        #[gpu_assert(under(WgslUniform))]
        struct StructSecond { time: f32, #[gpu(align = 16)] fog: Fog }

        #[gpu_assert(under(WgslUniform))]
        struct StructFirst { fog: Fog, #[gpu(align = 16)] time: f32 }

        #[gpu_assert(under(WebGl2))]
        struct Spin { rotation: Matrix<f32, 2, 3> }

        #[gpu_assert(under(HlslCbuffer, offsets(scale = 32)))]
        struct HalfSpin { rotation: Matrix<half::f16, 2, 2>, #[gpu(align = 16)] scale: half::f16 }
    }
}

mod size_and_align {
    use super::*;

    derived! {
        #[repr(C)]
        #[gpu_assert(size = 32)]
        struct Longer { power: f32, color: Vector<f32, 3>, #[gpu(pad)] _pad16: [u8; 16] }

        #[gpu(size = 48)]
        #[gpu_assert(under(Std430, size = 48))]
        struct LongerOnDevice { power: f32, color: Vector<f32, 3> }

        #[repr(C, align(16))]
        #[gpu_assert(align = 16)]
        struct Aligned { power: f32, color: Vector<f32, 3> }

        #[gpu(align = 32)]
        #[gpu_assert(under(Std430, align = 32))]
        struct AlignedOnDevice { power: f32, color: Vector<f32, 3> }
    }
}

mod offsets {
    use super::*;

    derived! {
        #[gpu_assert(offsets(weights[1] = 4))]
        struct Weights { #[gpu(array)] weights: [f32; 4] }

        #[repr(C)]
        struct MovedUp { color: Vector<f32, 3>, power: f32 }
    }

    const _: () = assert_layout!(PaddedLight, offsets(color = 16));
    const _: () = assert_layout!([MovedUp; 4], under(Std430, offsets([2].color = 32)));
}

mod no_padding {
    use super::*;

    derived! {
        #[repr(C)]
        #[gpu_assert(no_padding)]
        struct Between { kind: u8, #[gpu(pad)] _pad1: [u8; 1], index: u16 }

        #[repr(C)]
        #[gpu_assert(no_padding)]
        struct AtTheEnd(u32, u8, #[gpu(pad)] [u8; 3]);

        #[gpu_assert(under(Std430, no_padding))]
        struct Inside { basis: Matrix<f32, 3, 4> }
    }

    const _: () = assert_layout!(Scene, under(Std430, no_padding));
}

mod exact {
    use super::*;

    derived! {
        // The second pad answers the message that follows the first.
        #[repr(C)]
        #[gpu_assert(exact(Std430, Msl))]
        struct Sphere {
            center: Vector<f32, 3>,
            #[gpu(pad)]
            _pad12: [u8; 4],
            radius: f32,
            #[gpu(pad)]
            _pad20: [u8; 12],
        }

        #[repr(C)]
        #[gpu_assert(exact(HlslCbuffer))]
        struct Crossing {
            uv: Vector<f32, 2>,
            #[gpu(pad)]
            _pad8: [u8; 8],
            normal: Vector<f32, 3>,
            #[gpu(pad)]
            _pad28: [u8; 4],
        }

        #[repr(C)]
        #[gpu_assert(exact(Std140))]
        struct Short { time: f32, #[gpu(pad)] _pad4: [u8; 12] }

        #[repr(C)]
        #[gpu_assert(exact(Std430))]
        struct Unordered { kind: u8, index: u32 }

        #[gpu_assert(exact(Std430))]
        struct Switch { on: u32 }

        #[gpu_assert(exact(Std430))]
        struct Transposed { model: Matrix<f32, 4, 4> }
    }

    const _: () = assert_layout!(Scene, exact(Std430));
    const _: () = assert_layout!([Vector<f32, 4>; 8], exact(Std140));
    const _: () = assert_layout!(Matrix<f32, 3, 4>, exact(Std430));
}

mod same_bytes {
    use super::*;

    derived! {
        struct AlignedLight { power: f32, #[gpu(align = 16)] color: Vector<f32, 3> }

        #[gpu(size = 16)]
        #[gpu_assert(same_bytes(Std140, Std430))]
        struct Clock { time: f32 }
    }

    const _: () = assert_layout!([AlignedLight; 4], same_bytes(Std140, HlslCbuffer));
    const _: () = assert_layout!(Light, same_bytes(Std430, Packed));
}

mod same_as {
    use super::*;

    derived! {
        #[repr(C)]
        struct Renamed { kind: u8, len: u32 }

        #[repr(C)]
        #[gpu_assert(same_as(Renamed))]
        struct Launch { kind: u8, #[gpu(rename = "len")] count: u32 }
    }
}

#[test]
fn as_bytes_builds_once_the_pads_are_added() {
    #[derive(GpuLayout, Default)]
    #[repr(C)]
    struct Gap {
        kind: u8,
        #[gpu(pad)]
        _pad1: [u8; 3],
        index: u32,
    }

    assert_eq!(Std430::as_bytes(&Light::default()), [0; 32]);
    assert_eq!(Std430::as_bytes(&Gap::default()), [0; 8]);
}

#[test]
fn writers_and_readers_build_once_fixed() {
    struct Handle(u32);
    derived! {
        struct Mesh { count: u32, #[gpu(skip)] handle: Handle }
        struct Samples { values: Vec<u8> }
    }

    let mut mesh = Mesh { count: 0, handle: Handle(9) };
    Std430::read_into(&[3, 0, 0, 0], &mut mesh).unwrap();
    assert_eq!((mesh.count, mesh.handle.0), (3, 9));
    assert_eq!(Packed::to_vec(&Samples { values: vec![1, 2] }), [1, 2]);
    assert_eq!(Std430::to_vec(&[Vector::from([0.0_f32; 3]); 8][..]).len(), 128);
}

#[test]
fn push_constants_build_with_the_larger_budget() {
    let bones = [Matrix::<f32, 4, 4>::default(); 3];
    assert_eq!(gpu_layout::PushConstants::<192>::new(Std430, &bones).len(), 192);
}

#[test]
fn vertex_layouts_build_once_fixed() {
    derived! {
        struct Decided { #[gpu(normalized)] color: [u8; 4] }

        #[repr(C)]
        struct WideFirst(f32, #[gpu(integer)] u16, #[gpu(pad)] [u8; 2]);
    }

    assert_eq!(vertex_layout::<Decided, Host>().stride(), 4);
    assert_eq!(vertex_layout::<WideFirst, Packed>().stride(), 8);
}

#[test]
fn wgsl_limits_accept_what_their_messages_ask_for() {
    #[derive(GpuLayout, Default)]
    struct Blur {
        #[gpu(flatten)]
        weights: [f32; 5],
    }
    assert_eq!(WgslStorage::push_constants(&Blur::default()).len(), 20);
    const _: () = assert_layout!([Vector<f32, 4>; 1024], under(WebGl2, size = 16_384));
    const _: () = assert_layout!([Vector<f32, 4>; 1280], under(WgslUniform));
}
