//! Every clause where it holds. The compiler checks most of this file; `ui/` has the failures.

use gpu_layout::prelude::*;

#[derive(GpuLayout)]
#[repr(C)]
#[gpu_assert(size = 32, max_size = 32, align = 4, no_padding)]
#[gpu_assert(exact(Std140, Std430, WgslStorage, WgslUniform, WebGl2, ScalarBlock))]
#[gpu_assert(exact(HlslCbuffer, HlslStructured, Cuda, Hip, Host, Packed))]
#[gpu_assert(size = size_of::<Self>(), under(Msl, size = 48, align = 16))]
struct Particle {
    position: Vector<f32, 3>,
    #[gpu_assert(offset = 12, under(Msl, offset = 16))]
    mass: f32,
    #[gpu(vector)]
    color: [f32; 4],
}

#[derive(GpuLayout)]
#[repr(C)]
struct Scene {
    time: f32,
    particles: [Particle; 3],
    pair: Pair<u32>,
}

#[derive(GpuLayout)]
#[repr(C)]
struct Pair<T>(T, T);

const MASS: usize = 12;

// Offsets, in any order and through nested structs and arrays.
const _: () = assert_layout!(Particle, offsets(color = MASS + 4, position = 0, mass = MASS,),);
const _: () = assert_layout!(Scene, offsets(particles[2].mass = 80, pair.1 = 104));
const _: () = assert_layout!(Scene, under(Std430, offsets(particles[2].mass = 92, pair.1 = 116)));

// Types that have no derive of their own, or are generic.
const _: () = assert_layout!(Pair<Pair<f32>>, size = 16, offsets(1.0 = 8), exact(Std430));
const _: () =
    assert_layout!([f32; 8], under(Std140, size = 128), under(gpu_layout::Cuda, size = 32));
const _: () = assert_layout!(Matrix<f32, 3, 3>, under(Std430, size = 48), exact(ScalarBlock));

// Rule sets that agree, whether or not Rust does.
const _: () = assert_layout!(Scene, same_bytes(Std430, WgslStorage, Std140));
const _: () = assert_layout!(Scene, same_bytes(Host, ScalarBlock), same_bytes(ScalarBlock, Host));

// Padding that both sides have is no obstacle to `exact`.
const _: () = assert_layout!(Gap, exact(Std430, Cuda), under(Packed, no_padding));

#[derive(GpuLayout)]
#[repr(C)]
struct Gap(u8, u32);

// `max_size` counts one element of a trailing `Vec`.
#[derive(GpuLayout)]
#[gpu_assert(under(Std430, size = 4, max_size = 8))]
struct Samples(u32, Vec<f32>);

mod device {
    use gpu_layout::prelude::*;

    #[derive(GpuLayout)]
    #[repr(C)]
    pub struct Body {
        position: Vector<f32, 3>,
        #[gpu(rename = "mass")]
        weight: f32,
        color: Vector<f32, 4>,
    }

    #[derive(GpuLayout)]
    pub struct Unordered {
        time: f32,
        particles: [Body; 3],
        pair: super::Pair<u32>,
    }
}

// The types' own names are free, and under a rule set so is their `repr`.
const _: () = assert_layout!(Particle, same_as(device::Body));
const _: () = assert_layout!(Scene, under(Std430, same_as(device::Unordered)));

#[test]
fn an_assertion_is_also_a_statement() {
    #[derive(GpuLayout)]
    struct Local(u32);

    assert_layout!(Local, size = 4);
    const { assert_layout!(Local, under(Std140, size = 16)) };
}

#[test]
fn layouts_are_const_data() {
    const STRIDE: usize = layout::<Particle, Msl>().size();
    const OFFSET: Option<usize> = layout::<Scene, Msl>().offset_of("particles[1].mass");

    assert_eq!((STRIDE, OFFSET), (48, Some(80)));
}

#[test]
fn a_path_to_nothing_has_no_offset() {
    for path in ["", "tim", "time.x", "particles[3]", "particles[-1]", "particles.mass", "pair.2"] {
        assert_eq!(layout::<Scene, Std430>().offset_of(path), None, "{path}");
    }
}

/// `same_as` and the shader check skip a pair of types whose hashes are equal, as `==` does.
#[test]
fn types_with_the_same_names_and_the_same_places_may_differ() {
    macro_rules! differ {
        ($rules:ty: $a:tt, $b:tt) => {{
            #[derive(GpuLayout)] struct A $a
            #[derive(GpuLayout)] #[repr(C)] struct B $b
            assert_ne!(layout::<A, $rules>(), layout::<B, $rules>());
            assert_ne!(layout::<[A; 2], $rules>(), layout::<[B; 2], $rules>());
        }};
    }
    #[derive(GpuLayout)]
    struct One {
        p: u32,
    }
    #[derive(GpuLayout)]
    struct Nothing {}

    differ!(Host: { a: u32, b: f64, c: u32 }, { a: f64, b: u32, c: u32 });
    differ!(Std430: { #[gpu(skip)] a: u32, b: u32 }, { a: u32, #[gpu(skip)] b: u32 });
    differ!(Std430: { a: (), b: u32 }, { a: u32, b: () });
    differ!(Std430: { #[gpu(flatten)] a: One, b: u32 }, { a: u32, #[gpu(flatten)] b: One });
    differ!(Std430: { #[gpu(flatten)] a: Nothing, b: u32 }, { a: u32, #[gpu(flatten)] b: Nothing });
}
