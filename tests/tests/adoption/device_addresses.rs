//! Vulkan renderers with scalar layout, buffer references and a math crate of their own.

use crate::image::assert_bytes;
use bytemuck::{Pod, Zeroable};
use gpu_layout::Kind;
use gpu_layout::prelude::*;

#[test]
fn an_unknown_crates_matrix_is_described_by_an_attribute() {
    #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    struct Rotation([f32; 9]);
    #[derive(GpuLayout, Debug, PartialEq)]
    #[repr(C)]
    #[gpu_assert(exact(ScalarBlock), size = 36)]
    struct Pose(#[gpu(pod = Matrix<f32, 3, 3>)] Rotation);
    let pose = Pose(Rotation([1.0; 9]));
    assert_bytes(ScalarBlock, &pose, &image![36; 0 => [1.0_f32; 9]]);
    assert_bytes(Std430, &pose, &image![16; 0 => [1.0_f32; 3]].repeat(3));
}

#[test]
fn pointers_may_form_cycles() {
    #[derive(GpuLayout, Debug, PartialEq)]
    struct Node<T>(T, DevicePtr<Node<T>>, DevicePtr<Tree>);
    #[derive(GpuLayout)]
    struct Tree(DevicePtr<Self>, DevicePtr<[Node<f32>]>);

    let node = Node(1_u16, DevicePtr::new(1 << 40), DevicePtr::NULL);
    assert_bytes(ScalarBlock, &node, &image![24; 0 => 1_u16, 8 => 1_u64 << 40]);
    let Kind::Pointer(pointee) = layout::<Tree, ScalarBlock>().fields()[1].layout().kind() else {
        panic!("not a pointer")
    };
    assert!(matches!(pointee().kind(), Kind::Array { len: None, stride: 24, .. }));
}

#[test]
fn mixed_widths_end_in_a_four_byte_bool() {
    #[derive(GpuLayout, Debug, PartialEq)]
    struct Frame(u8, u16, Vector<f32, 3>, #[gpu(words)] DevicePtr<[u32]>, bool);
    let frame = Frame(1, 2, Vector([3.0; 3]), DevicePtr::new(4), true);
    let bytes = image![28; 0 => 1_u8, 2 => 2_u16, 4 => [3.0_f32; 3], 16 => 4_u64, 24 => 1_u32];
    assert_bytes(ScalarBlock, &frame, &bytes);
}
