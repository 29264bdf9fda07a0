//! What device addresses point to. `ui/shader_pointees.rs` has the failures at build time.

use crate::support::*;
use gpu_layout::DifferenceKind::*;
use gpu_layout::prelude::*;
use gpu_layout::{DifferenceKind, Layout, Select, Shader};
use std::marker::PhantomData;

#[derive(GpuLayout)]
#[repr(C)]
struct Tree<Id: GpuLayout, Item: GpuLayout> {
    left: DevicePtr<Self>,
    right: DevicePtr<Self>,
    leaf: DevicePtr<Leaf<Id, Item>>,
    items: DevicePtr<[Item]>,
}

#[derive(GpuLayout)]
#[repr(C)]
struct Leaf<Id: GpuLayout, Item: GpuLayout> {
    parent: DevicePtr<()>,
    id: Id,
    weight: f32,
    color: V3,
    spare: u32,
    item: PhantomData<Item>,
}

/// A cycle of two types.
#[derive(GpuLayout)]
#[repr(C)]
struct Even {
    left: DevicePtr<Odd>,
    right: DevicePtr<Even>,
    leaf: u64,
    items: DevicePtr<V4>,
}

#[derive(GpuLayout)]
#[repr(C)]
struct Odd {
    left: DevicePtr<Even>,
    right: DevicePtr<Odd>,
    leaf: DevicePtr<Bare>,
    items: DevicePtr<()>,
}

structs! { Bare { parent: DevicePtr<Odd>, id: u32, weight: f32, color: V3 } }

const _: () = assert_layout!(
    (DevicePtr<Tree<u32, V4>>,),
    shader("tests/shaders/graph.spv", push_constants),
    under(Std430, shader("tests/shaders/graph.spv", push_constants)),
    under(Std140, shader("tests/shaders/graph.spv", name = "Push")),
);
const _: () =
    assert_layout!(Odd, shader("tests/shaders/graph.spv", name = "Tree", ignore(leaf.spare)));
const _: () =
    assert_layout!(DevicePtr<Tree<u32, V4>>, same_as(DevicePtr<Tree<u32, std::num::Wrapping<V4>>>));

fn check(layout: &Layout) -> Vec<DifferenceKind> {
    kinds(Shader::from_file("tests/shaders/graph.spv").check(layout, Select::Name("Tree")))
}

#[test]
fn pointees_agree_through_cycles() {
    assert_eq!(check(layout::<Tree<u32, V4>, Std430>()), []);
    assert_eq!(check(layout::<Tree<u32, f32>, Host>()), []);
    assert_eq!(check(layout::<Tree<i32, V4>, Std430>()), [Type]);
    assert_eq!(check(layout::<Tree<i32, V4>, Host>()), [Type]);
    assert_eq!(check(layout::<Tree<u32, V2>, Std430>()), [Type]);
    assert_eq!(check(layout::<Even, Std430>()), [OnlyInShader]);
}
