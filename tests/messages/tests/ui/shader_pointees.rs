use gpu_layout::prelude::*;

#[derive(GpuLayout)]
struct Tree {
    left: DevicePtr<Tree>,
    right: DevicePtr<Tree>,
    leaf: DevicePtr<Leaf>,
    items: DevicePtr<[Vector<f32, 4>]>,
}

#[derive(GpuLayout)]
struct Leaf {
    parent: DevicePtr<Tree>,
    weight: f32,
    id: u32,
    color: Vector<f32, 3>,
    spare: u32,
}

#[derive(GpuBindings)]
#[gpu(language = glsl)]
#[gpu_assert(shader("shaders/graph.spv", define(TAPS = 4), ignore(View, Filter)))]
struct Table {
    #[gpu(push_constants(DevicePtr<Tree>))]
    push: (),
}

/// It looks like the shader's cycle for as many links as `T` has.
#[derive(GpuLayout)]
struct Link<T> {
    left: DevicePtr<T>,
    right: u64,
    leaf: u64,
    items: u64,
}

type Four<T> = Link<Link<Link<Link<T>>>>;

const _: () = assert_layout!(Tree, under(Std430, shader("shaders/graph.spv", name = "Tree")));
const _: () = assert_layout!(Link<Link<f32>>, under(Std430, shader("shaders/graph.spv", name = "Tree")));
const _: () = assert_layout!(Four<Four<f32>>, under(Std430, shader("shaders/graph.spv", name = "Tree")));

const _: () = assert_layout!((DevicePtr<f32>,), same_as((DevicePtr<[Vector<f32, 4>]>,)));
const _: () = assert_layout!(Four<f32>, same_as(Four<u32>));

#[derive(GpuLayout)]
struct ByRows(#[gpu(row_major)] Matrix<f32, 2, 2>);

#[derive(GpuLayout)]
struct ByColumns(Matrix<f32, 2, 2>);

const _: () = assert_layout!(ByRows, same_as(ByColumns), under(Std430, same_as(ByColumns)));

fn main() {}
