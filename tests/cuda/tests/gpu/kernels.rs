use crate::{compile, stream};
use cudarc::driver::LaunchConfig;
use gpu_layout::cuda::{
    Bfloat162, CudaError, DeviceArray, Double4A32, Half2, Launch, Stager, Uchar3, copy_bytes,
};
use gpu_layout::prelude::*;
use gpu_layout::{DispatchTable, Kind, Layout, Scalar};
use gpu_layout_tests::corpus::{CASES, Expected};
use half::{bf16, f16};
use std::fmt::Write;

fn threads(count: usize) -> LaunchConfig {
    LaunchConfig {
        grid_dim: (count.div_ceil(64) as u32, 1, 1),
        block_dim: (64, 1, 1),
        shared_mem_bytes: 0,
    }
}

/// Lists the C++ expression of every scalar in written order, with whether it is a `bool`.
fn scalars(layout: &Layout, path: &str, out: &mut Vec<(String, bool)>) {
    let lanes = |path: &str, count: usize| {
        ["x", "y", "z", "w"][..count]
            .iter()
            .map(|lane| (format!("{path}.{lane}"), false))
            .collect::<Vec<_>>()
    };
    match layout.kind() {
        Kind::Scalar(scalar) => out.push((path.into(), scalar == Scalar::Bool)),
        Kind::Vector(_, count) => out.extend(lanes(path, count)),
        Kind::Matrix { columns, rows, .. } => {
            out.extend((0..columns).flat_map(|column| lanes(&format!("{path}[{column}]"), rows)))
        }
        Kind::Array { element, len, .. } => {
            (0..len.unwrap()).for_each(|index| scalars(element, &format!("{path}[{index}]"), out))
        }
        _ => layout
            .fields()
            .iter()
            .for_each(|field| scalars(field.layout(), &format!("{path}.{}", field.name()), out)),
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn kernels_read_and_rewrite_every_field_of_the_corpus() {
    const COUNT: usize = 70;
    let all = CASES.iter().flat_map(|case| case.under.iter().map(move |under| (case.id, under)));
    let cases: Vec<_> = all
        .filter_map(|(id, under)| match &under.expected {
            Expected::Layout(measured) if under.layout.rules().name() == "Cuda" => {
                Some((id, under.layout, measured.movers?))
            }
            _ => None,
        })
        .collect();
    assert!(cases.len() >= 50);

    // The `n`th scalar, reached by its name, gets `n + 1` added to its first and last byte.
    let mut source = String::from(
        "#include <cuda_fp16.h>\ntemplate <class T> __device__ void bump(T &x, int n) { unsigned char *b = (unsigned char *)&x; b[0] += n; b[sizeof(T) - 1] += n; }\n",
    );
    for (id, layout, _) in &cases {
        let (mut names, declarations) =
            (Vec::new(), ShaderFile::<Cuda>::new().__declare(layout).build().unwrap());
        scalars(layout, "all[i]", &mut names);
        let change = |(n, (name, is_bool)): (usize, &(String, bool))| {
            if *is_bool {
                format!("{name} = !{name};\n")
            } else {
                format!("bump({name}, {});\n", n + 1)
            }
        };
        let (body, root): (String, _) =
            (names.iter().enumerate().map(change).collect(), layout.type_name());
        let declarations = declarations.replace("#include", "// ");
        _ = writeln!(
            source,
            "namespace of_{id} {{\n{declarations}extern \"C\" __global__ void {id}({root} *all) {{ int i = blockIdx.x * 64 + threadIdx.x; if (i >= {COUNT}) return;\n{body}}} }}"
        );
    }
    let (stream, mut random) = (stream(), fastrand::Rng::with_seed(5));
    let kernel = compile(&stream, &source);

    for (id, layout, movers) in cases {
        let (mut words, mut bytes) =
            (vec![0_u64; COUNT * movers.host_size / 8 + 1], vec![0; COUNT * layout.size()]);
        let (mut expected, host) = (Vec::new(), bytemuck::cast_slice_mut::<_, u8>(&mut words));
        let places: Vec<_> = (0..COUNT)
            .flat_map(|index| {
                movers
                    .leaves()
                    .into_iter()
                    .enumerate()
                    .map(move |(n, leaf)| (index * movers.host_size + leaf.offset, n, leaf))
            })
            .collect();
        for &(at, n, leaf) in &places {
            let mut scalar: Vec<_> =
                (0..leaf.size).map(|_| random.u8(..=if leaf.is_bool { 1 } else { 255 })).collect();
            host[at..at + leaf.size].copy_from_slice(&scalar);
            for end in [0, leaf.size - 1] {
                scalar[end] = if leaf.is_bool {
                    host[at] ^ 1
                } else {
                    scalar[end].wrapping_add((n + 1) as u8)
                };
            }
            expected.extend(scalar);
        }

        let mut buffer = stream.alloc_zeros::<u8>(bytes.len()).unwrap();
        // SAFETY: `host` holds `COUNT` valid values, and the kernel stays within as many.
        unsafe {
            (movers.write)(host.as_ptr(), COUNT, &mut bytes).unwrap();
            copy_bytes(&stream, &bytes, &mut buffer).unwrap();
            Launch::new(&stream, &kernel(id)).buffer_mut(&mut buffer).run(threads(COUNT)).unwrap();
            copy_bytes(&stream, &buffer, &mut bytes).unwrap();
            (movers.read_into)(&bytes, host.as_mut_ptr(), COUNT).unwrap();
        }
        let actual: Vec<_> =
            places.iter().flat_map(|&(at, _, leaf)| &host[at..at + leaf.size]).copied().collect();
        assert!(actual == expected, "{id}");
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, GpuLayout)]
struct Params {
    lit: bool,
    wide: Double4A32,
    tint: Uchar3,
    halves: Half2,
    brain: Bfloat162,
    color: Vector<f32, 4>,
    table: DevicePtr<[f32]>,
}

const ECHO: &str = r#"
extern "C" __global__ void echo(unsigned char tag, Params params, Params *out) {
    params.color.w = params.table[tag] + (float)params.wide.w + (float)params.halves.y + (float)params.brain.y + params.tint.z + params.lit;
    *out = params;
}"#;

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_struct_reaches_a_kernel_by_value_and_its_buffers_stay_alive() {
    let (stream, other) = (stream(), stream());
    let echo = compile(
        &stream,
        &(ShaderFile::<Cuda>::new().declare::<Params>().build().unwrap() + ECHO),
    )("echo");
    // The table comes from another stream, and is dropped as soon as the kernel is queued.
    let table = Stager::new(&other).upload(&vec![100.0_f32; 4 << 20]).unwrap();
    let mut out = DeviceArray::<Params>::zeroed(&stream, 1).unwrap();

    let mut launch = Launch::new(&stream, &echo);
    let params = Params {
        lit: true,
        wide: [1.0, 2.0, 3.0, 4000.0].into(),
        tint: [5, 6, 7].into(),
        halves: Half2::new(f16::ONE, f16::from_f32(0.5)),
        brain: Bfloat162::new(bf16::ONE, bf16::from_f32(0.25)),
        color: [9.0; 4].into(),
        table: launch.address(&table),
    };
    // SAFETY: the kernel reads one entry of the table, and writes one value.
    unsafe { launch.value(&200_u8).value(&params).buffer_mut(&mut out).run(threads(1)) }.unwrap();
    drop(table);
    let expected = Params { color: [9.0, 9.0, 9.0, 4108.75].into(), ..params };
    assert_eq!(Stager::new(&other).download(&out).unwrap(), [expected]);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn the_argument_that_differs_is_named() {
    let stream = stream();
    let kernel = compile(
        &stream,
        r#"extern "C" __global__ void scale(float *data, int count, float4 factor) {}"#,
    )("scale");
    let data = stream.alloc_zeros::<f32>(4).unwrap();
    let start = || Launch::new(&stream, &kernel).buffer(&data);
    let factor = Vector::from([1.0_f32; 4]);

    assert_eq!(start().value(&4_i32).value(&factor).check(), Ok(()));
    let error = start().value(&4_u64).value(&factor).check().unwrap_err();
    assert_eq!(
        error.to_string(),
        "argument 1 is `u64`, 8 bytes at offset 8, but the kernel's parameter is 4 bytes at offset 8"
    );
    let loose = start().value(&4_i32).value(&(1.0_f32, 1.0_f32, 1.0_f32, 1.0_f32)).check();
    assert!(
        matches!(
            loose,
            Err(CudaError::Argument { index: 2, expected: (16, 16), given: (12, 16), .. })
        ),
        "{loose:?}"
    );
    assert_eq!(start().check(), Err(CudaError::ArgumentCount { expected: 3, given: 1 }));
    // SAFETY: the kernel does nothing.
    let extra = unsafe { start().value(&4_i32).value(&factor).value(&0_u8).run(threads(1)) };
    assert_eq!(extra, Err(CudaError::ArgumentCount { expected: 3, given: 4 }));
}

#[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
#[gpu(soa)]
struct Particle {
    position: Vector<f32, 3>,
    velocity: Vector<f32, 3>,
    steps: u16,
    asleep: bool,
}

#[derive(Clone, Copy, GpuLayout)]
#[repr(u32)]
#[gpu(dispatch)]
enum Substeps {
    S1 = 1,
    S4 = 4,
}

#[derive(Clone, Copy, GpuLayout)]
#[repr(u32)]
#[gpu(dispatch)]
enum Real {
    #[gpu(ty = f32)]
    F32,
    #[gpu(ty = f64)]
    F64,
}

const STEP: &str = r#"
template <int N, class T> __device__ void step(ParticlePtrs ptrs, unsigned int count, T dt) {
    unsigned int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    Particle p = Particle_load(ptrs, i);
    for (int n = 0; n < N && !p.asleep; n++, p.steps++) {
        p.velocity.y -= dt;
        p.position.x += p.velocity.x * dt;
        p.position.y += p.velocity.y * dt;
    }
    Particle_store(ptrs, i, p);
}
#define STEP(name, N, T) extern "C" __global__ void name(ParticlePtrs ptrs, unsigned int count, T dt) { step<N, T>(ptrs, count, dt); }
STEP(step_s1_f32, 1, float) STEP(step_s1_f64, 1, double) STEP(step_s4_f32, 4, float) STEP(step_s4_f64, 4, double)
"#;

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_particle_step_on_columns_matches_the_cpu_in_every_variant() {
    const KERNELS: DispatchTable<(Substeps, Real), &str> =
        kernel_names!((Substeps, Real) => "step");
    let stream = stream();
    let kernel =
        compile(&stream, &(ShaderFile::<Cuda>::new().soa::<Particle>().build().unwrap() + STEP));
    // Every number here is exact in both types, so the order of the operations does not matter.
    let particle = |n: u16| Particle {
        position: [n.into(), 0.0, 1.0].into(),
        velocity: [2.0, f32::from(n % 9), 3.0].into(),
        steps: n,
        asleep: n.is_multiple_of(7),
    };
    let mut model = Soa::from_iter((0..10_001).map(particle));
    let mut stager = Stager::new(&stream).with_chunk_bytes(50_000);
    let mut columns = stager.upload_columns(&model.to_vec()).unwrap();

    for ((substeps, real), name) in KERNELS.iter() {
        let (function, count) = (kernel(name), model.len());
        let launch =
            Launch::new(&stream, &function).buffer_mut(&mut columns).value(&(count as u32));
        dispatch!((const N: Substeps = substeps, type T: Real = real) => {
            // SAFETY: the kernel touches only the first `count` rows.
            unsafe { launch.value(&T::from(0.25_f32)).run(threads(count)) }.unwrap();
            for row in model.iter_mut().filter(|row| !*row.asleep) {
                for _ in 0..N {
                    row.velocity[1] -= 0.25;
                    row.position[0] += row.velocity[0] * 0.25;
                    row.position[1] += row.velocity[1] * 0.25;
                    *row.steps += 1;
                }
            }
        });
        assert!(stager.download_columns(&columns).unwrap() == model, "{name}");
        stager.upload_columns_into(&model, &mut columns).unwrap();
    }
}
