use gpu_layout::prelude::*;

const _: () = assert_layout!(u32, shader(PATH, name = "Params"));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl"));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", name = "Params", push_constants));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", nmae = "Params"));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", name = Params));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", set = 0, group = 0, binding = 0));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", set = MATERIAL, binding = 0));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", name = "Params", include = "shaders/lib"));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", name = "Params", define(STEPS = STEPS)));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", name = "Params", define(WEBGL, WEBGL = false)));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", name = "Params", undefined = true));
const _: () = assert_layout!(u32, shader(concat!(env!("GPU_LAYOUT_UNSET"), "/sim.wgsl"), name = "Params"));

fn main() {}
