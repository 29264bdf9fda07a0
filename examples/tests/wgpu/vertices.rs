//! Vertex and instance data, rendered off screen.

use super::*;

#[test]
#[ignore = "needs a Vulkan or OpenGL driver"]
fn vertex_and_instance_attributes_reach_the_pixels() {
    #[derive(GpuLayout)]
    #[repr(C)]
    struct Vertex {
        position: [f32; 3],
        #[gpu(normalized)]
        color: [u8; 4],
        #[gpu(integer)]
        joints: [u16; 2],
        #[gpu(normalized)]
        normal: [i16; 2],
        #[gpu(integer)]
        lean: [i8; 2],
        #[gpu(pad)]
        _pad: [u8; 2],
    }
    // Storage rules leave a gap after `first_row`, which Rust does not.
    #[derive(GpuLayout)]
    struct Instance {
        first_row: u32,
        turn: Matrix<f32, 2, 2>,
        #[gpu(normalized, vector)]
        fade: [u16; 2],
    }
    const VERTEX: VertexLayout = vertex_layout::<Vertex, Packed>();
    const INSTANCE: VertexLayout =
        vertex_layout::<Instance, Std430>().starting_at(VERTEX.next_location());

    let vertices = [0_u8, 1, 2].map(|n| Vertex {
        position: [f32::from(5 * n + 1), 0.0, f32::from(n + 2)],
        color: [n, 100 + n, 200 + n, 255 - n],
        joints: [300, 65_000].map(|joint| joint + u16::from(n)),
        normal: [-32_767, 12_345].map(|lane| lane + i16::from(n)),
        lean: [-128, 90].map(|lane| lane + n as i8),
        _pad: [0; 2],
    });
    let instances = [
        Instance { first_row: 0, turn: [[1.0, 2.0], [3.0, -4.0]].into(), fade: [65_535, 1_000] },
        Instance { first_row: 4, turn: [[-5.0, 6.0], [7.0, 8.0]].into(), fade: [0, 40_000] },
    ];

    let mut expected = Pixels::default();
    for i in &instances {
        for v in &vertices {
            let [x, _, scale] = v.position;
            let rows = [
                v.color.map(i32::from),
                [v.joints[0].into(), v.joints[1].into(), v.lean[0].into(), v.lean[1].into()],
                [v.normal[0].into(), v.normal[1].into(), i.fade[0].into(), i.fade[1].into()],
                array::from_fn(|lane| (i.turn[lane / 2][lane % 2] * scale) as i32),
            ];
            for (row, pixel) in rows.into_iter().enumerate() {
                expected[i.first_row as usize + row][x as usize] = pixel;
            }
        }
    }

    let pixels = render_points(
        (VERTEX, &Packed::to_vec(&vertices[..])),
        (INSTANCE, &Std430::to_vec(&instances[..])),
    );
    assert_eq!(pixels, expected);
}

/// One row is then 256 bytes, which a copy from a texture needs.
const WIDTH: usize = 16;
const HEIGHT: usize = 8;
type Pixels = [[[i32; 4]; WIDTH]; HEIGHT];

/// Draws each `ROW` of `vertex.wgsl` off screen.
fn render_points(vertices: (VertexLayout, &[u8]), instances: (VertexLayout, &[u8])) -> Pixels {
    let gpu = Gpu::get();
    let inputs = [vertices, instances];
    let attributes = inputs.map(|(layout, _)| layout.to_wgpu());
    let buffers = inputs.map(|(_, bytes)| gpu.buffer(BufferUsages::VERTEX, bytes));
    let counts = inputs.map(|(layout, bytes)| (bytes.len() / layout.stride()) as u32);
    let layouts = [0, 1].map(|slot| {
        Some(wgpu::VertexBufferLayout {
            array_stride: inputs[slot].0.stride() as u64,
            step_mode: [wgpu::VertexStepMode::Vertex, wgpu::VertexStepMode::Instance][slot],
            attributes: &attributes[slot],
        })
    });

    let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: WIDTH as u32, height: HEIGHT as u32, ..Default::default() },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Sint,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let module = gpu.shader(include_str!("../shaders/vertex.wgsl"));
    let pipelines = [0.0, 1.0, 2.0, 3.0].map(|row| {
        let constants = &[("ROW", row)];
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &layouts,
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(target.format().into())],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::PointList,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    });

    let pixels = gpu.buffer(BufferUsages::empty(), &[0xFF; size_of::<Pixels>()]);
    gpu.submit(|encoder| {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_vertex_buffer(0, buffers[0].slice(..));
        pass.set_vertex_buffer(1, buffers[1].slice(..));
        for pipeline in &pipelines {
            pass.set_pipeline(pipeline);
            pass.draw(0..counts[0], 0..counts[1]);
        }
        drop(pass);

        let bytes_per_row = Some((size_of::<Pixels>() / HEIGHT) as u32);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &pixels, layout };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
    });
    Packed::read(&gpu.read(&pixels)).expect("the buffer holds every pixel")
}
