use gpu_layout::prelude::*;

#[derive(GpuLayout)]
struct Vertex {
    position: Vector<f32, 3>,
    normal: Vector<f32, 3>,
}

#[derive(GpuLayout)]
struct Light {
    power: f32,
    color: Vector<f32, 3>,
}

macro_rules! table {
    ($name:ident, $($binding:tt)+) => {
        #[derive(GpuBindings)]
        #[gpu(language = hlsl)]
        struct $name {
            #[gpu($($binding)+)]
            data: (),
        }
    };
}

table!(Offsets, binding = 0, storage([Vertex]));
table!(Stride, binding = 0, storage([Vector<f32, 3>]));
table!(Pushed, push_constants(Vertex));
table!(OnlySlangDiffers, binding = 0, uniform(Light));

fn main() {
    declare_bindings::<Offsets, HlslStructured>();
    declare_bindings::<Stride, HlslStructured>();
    declare_bindings::<Pushed, HlslStructured>();
    let _ = ShaderFile::<HlslCbuffer>::new().bindings::<OnlySlangDiffers>();
}
