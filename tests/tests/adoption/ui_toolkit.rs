//! A toolkit with generic geometry, which sends one struct to Metal, HLSL and WGSL.

use crate::image::assert_bytes;
use gpu_layout::prelude::*;
use std::marker::PhantomData;

#[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
struct Pixels(f32);

#[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[gpu(vector)]
struct Point<T>(T, T);

#[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
struct Corners<T>(T, T, T, T);

#[derive(GpuLayout, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
enum Border {
    Solid,
    Dashed,
}

#[test]
fn one_assertion_covers_three_languages() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu_assert(exact(Msl, HlslStructured, WgslStorage))]
    struct Quad {
        border: Border,
        #[gpu(pad)]
        gap: u32,
        origin: Point<Pixels>,
        radii: Corners<f32>,
    }
    let origin = Point(Pixels(2.0), Pixels(3.0));
    let quad = Quad { border: Border::Dashed, gap: 0, origin, radii: Corners(4.0, 5.0, 6.0, 7.0) };
    assert_bytes(Msl, &quad, &image![32; 0 => 1_u32, 8 => [2.0_f32, 3.0, 4.0, 5.0, 6.0, 7.0]]);
}

#[test]
fn a_field_overrides_what_its_type_stands_for() {
    #[derive(GpuLayout)]
    struct ByType(f32, Corners<f32>, Point<f32>);
    #[derive(GpuLayout)]
    struct ByField(f32, #[gpu(struct)] Point<f32>, #[gpu(vector)] Corners<Pixels>);
    assert!(layout::<ByType, WgslStorage>().fields().iter().map(|f| f.offset()).eq([0, 4, 24]));
    assert!(layout::<ByField, WgslStorage>().fields().iter().map(|f| f.offset()).eq([0, 4, 16]));
}

#[test]
fn a_unit_parameter_needs_no_layout() {
    #[derive(Debug, PartialEq)]
    enum Screen {}
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu(vector)]
    struct Size<Unit>(u32, u32, PhantomData<Unit>);
    let value = (Border::Solid, Size::<Screen>(1, 2, PhantomData));
    assert_bytes(WgslStorage, &value, &image![16; 8 => [1_u32, 2]]);
}
