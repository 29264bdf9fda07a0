use gpu_layout::prelude::*;

const _: () = assert_layout!(u32, shader("shaders/none.wgsl", name = "Params"));
const _: () = assert_layout!(u32, reference("shaders/none.layout"));
const _: () = assert_layout!(u32, shader("shaders/draw.comp", kernel = "main"));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", name = "Params", include("shaders/none")));

const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", name = "Parameters", include("shaders/lib")));
const _: () = assert_layout!(u32, shader("shaders/draw.spv", name = "Drawing"));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", set = 0, binding = 9, include("shaders/lib")));

const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", name = "Params", define(STEPS = 3, WEBGL)));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", name = "Params", include("shaders/lib"), define(STEPS = 3)));
const _: () = assert_layout!(u32, shader("shaders/sim.wgsl", name = "Params", include("shaders/lib"), define(WEBGL)));

fn main() {}
