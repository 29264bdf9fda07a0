//! A WGSL engine with glam types, flags, and variants for WebGL.

use crate::image::assert_bytes;
use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec3, Vec4};
use gpu_layout::prelude::*;

#[test]
fn a_view_is_no_memory_image() {
    #[derive(GpuLayout, Debug, PartialEq)]
    struct Grading(Mat3, f32);
    #[derive(GpuLayout, Debug, PartialEq)]
    struct View {
        projection: Mat4,
        eye: Vec3,
        exposure: f32,
        grading: Grading,
        hdr: bool,
    }
    let grading = Grading(Mat3::IDENTITY, 5.0);
    let view = View { projection: Mat4::ZERO, eye: Vec3::ONE, exposure: 2.0, grading, hdr: true };
    let bytes = image![160; 64 => [1.0_f32, 1.0, 1.0, 2.0], 80 => 1.0_f32, 100 => 1.0_f32, 120 => 1.0_f32, 128 => 5.0_f32, 144 => 1_u32];
    assert_bytes(WgslUniform, &view, &bytes);
}

#[test]
fn an_array_of_vectors_is_a_matrix() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu_assert(exact(WgslStorage, WebGl2))]
    struct Mesh(#[gpu(matrix)] [Vec4; 3], #[gpu(matrix)] [Vec4; 2]);
    let mesh = Mesh([Vec4::X, Vec4::Y, Vec4::Z], [Vec4::W; 2]);
    let bytes = image![80; 0 => [Vec4::X, Vec4::Y, Vec4::Z, Vec4::W, Vec4::W]];
    assert_bytes(WgslStorage, &mesh, &bytes);
    let world = layout::<Mesh, WgslStorage>().fields()[0].layout();
    assert_eq!(world.type_name().to_string(), "mat3x4<f32>");
}

#[test]
fn fields_and_lengths_follow_cfg() {
    const CASCADES: usize = if cfg!(test) { 4 } else { 1 };
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu_assert(exact(WebGl2))]
    struct Shadows {
        splits: [Vec4; CASCADES / 2],
        #[cfg(not(test))]
        absent: f64,
        bias: f32,
        #[cfg(test)]
        #[cfg_attr(test, gpu(pad))]
        webgl: [u32; 3],
    }
    let shadows = Shadows { splits: [Vec4::ONE; 2], bias: 2.0, webgl: [0; 3] };
    assert_bytes(WebGl2, &shadows, &image![48; 0 => [1.0_f32; 8], 32 => 2.0_f32]);
}

#[test]
fn runs_of_small_integers_are_words() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu_assert(exact(WgslStorage))]
    struct Cluster {
        #[gpu(words)]
        triangles: u8,
        #[gpu(words)]
        bits: u8,
        #[gpu(words)]
        vertices: u16,
        #[gpu(words, array)]
        children: [u8; 8],
    }
    let cluster =
        Cluster { triangles: 1, bits: 2, vertices: 0x0403, children: [5, 6, 7, 8, 9, 10, 11, 12] };
    assert_bytes(WgslStorage, &cluster, &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
}

#[test]
fn padding_to_256_bytes_is_no_uniform_array() {
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu_assert(exact(WgslUniform, WebGl2))]
    struct Batch(u32, u32, u32, #[gpu(pad)] [u32; 61]);
    assert_bytes(WgslUniform, &Batch(1, 2, 3, [0; 61]), &image![256; 0 => [1_u32, 2, 3]]);
}

#[test]
fn one_binding_is_a_boxed_array_or_a_vec() {
    #[derive(GpuLayout, Debug, PartialEq)]
    struct Lights<List>(u32, List);
    let bytes = [image![16; 0 => 9_u32], image![16; 0 => Vec3::ONE].repeat(64)].concat();
    assert_bytes(WebGl2, &Lights(9, Box::new([Vec3::ONE; 64])), &bytes);
    assert_bytes(WgslStorage, &Lights(9, vec![Vec3::ONE; 64]), &bytes);
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(transparent)]
    struct Features: u32 {
        const SHADOWS = 1;
        const FOG = 1 << 31;
    }
}

#[test]
fn flags_keep_bits_that_have_no_name() {
    #[derive(GpuLayout, Debug, PartialEq)]
    struct Material {
        #[gpu(flags)]
        base: Features,
        #[gpu(flags, array)]
        layers: [Features; 2],
        #[gpu(flags)]
        instances: Vec<Features>,
    }
    let material = Material {
        base: Features::FOG,
        layers: [Features::SHADOWS, Features::from_bits_retain(6)],
        instances: vec![Features::all(); 2],
    };
    let words = [1 << 31, 1, 6, 0x8000_0001, 0x8000_0001_u32];
    assert_bytes(WgslStorage, &material, bytemuck::cast_slice(&words));
    assert_bytes(Std140, &material, &words.map(|word| image![16; 0 => word]).concat());
}

#[test]
fn pod_flags_and_newtype_indices_are_uploaded_in_place() {
    #[derive(GpuLayout)]
    #[repr(transparent)]
    struct Slot(u32);
    #[derive(GpuLayout)]
    #[repr(C)]
    struct Draw(#[gpu(pod = u32)] Features, Slot, i32);
    let draw = Draw(Features::SHADOWS, Slot(2), -3);
    assert_eq!(WgslUniform::as_bytes(&draw), image![12; 0 => [1_i32, 2, -3]]);
}

#[test]
fn the_derive_works_through_a_re_export() {
    mod engine {
        pub use gpu_layout as render;
    }
    #[derive(engine::render::GpuLayout, Debug, PartialEq)]
    #[gpu(crate = engine::render)]
    struct Time(f32, #[gpu(skip)] String);
    assert_bytes(WgslUniform, &Time(1.0, String::new()), &1.0_f32.to_le_bytes());
}
