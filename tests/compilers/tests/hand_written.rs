//! Compiles `ShaderFile::assertions` after structs that are written by hand, and after edits of them.
#![allow(dead_code)]

use gpu_layout::prelude::*;
use gpu_layout_compiler_tests::{Scratch, compile, under};

#[derive(GpuLayout)]
#[repr(u32)]
enum Phase {
    Solid,
    DenseGas = 5,
}

#[derive(GpuLayout)]
struct Range {
    low: f32,
    high: f32,
    steps: u16,
}

#[derive(GpuLayout)]
struct Cell {
    heat: f32,
    owner: u32,
    next: DevicePtr<Cell>,
}

#[derive(GpuLayout)]
struct Body {
    mass: f32,
    id: i32,
    position: Vector<f32, 4>,
    range: Range,
    phase: Phase,
    limits: [Range; 2],
    grid: [[u32; 5]; 6],
    basis: Matrix<f32, 2, 2>,
    cells: DevicePtr<[Cell]>,
    weights: DevicePtr<[f32]>,
    scratch: DevicePtr<()>,
    ticks: u64,
    bias: i8,
    charge: f32,
}

/// `GLOBAL` stands for the address space.
const SOURCE: &str = "
typedef enum { Phase_Solid, Phase_DenseGas = 5 } Phase;
typedef struct { float low; float high; unsigned short steps; } Interval;
typedef struct Node { float heat; unsigned int owner; GLOBAL struct Node *next; } Node;
typedef struct Body {
    float mass; int id;
    float4 position;
    Interval range;
    Phase phase;
    Interval limits[2];
    unsigned int grid[6][5];
    float2 basis[2];
    GLOBAL Node *cells;
    GLOBAL float *weights;
    GLOBAL void *scratch;
    unsigned long ticks;
    signed char bias;
    float charge;
} Body;
";

fn is_opencl<R: Rules>() -> bool {
    R::RULES.name() == "OpenCl"
}

fn is_metal<R: Rules>() -> bool {
    R::RULES.name() == "Msl"
}

/// Compiles `source`, and then `file`.
fn judge<R: Rules>(source: &str, file: &ShaderFile<R>) -> Result<(), String> {
    let space = match R::RULES.name() {
        "Msl" => "device",
        "OpenCl" => "__global",
        _ => "",
    };
    let (prelude, source) =
        (ShaderFile::<R>::new().build().unwrap(), source.replace("GLOBAL", space));
    compile::<R>(&format!("{prelude}{source}\n{}", file.build().unwrap()))
}

fn edited(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.into(), |source: String, (old, new)| {
        assert!(source.contains(old), "there is no `{old}`");
        source.replacen(old, new, 1)
    })
}

#[track_caller]
fn assert_refused<R: Rules>(file: &ShaderFile<R>, source: &str, edits: &[(&str, &str, &str)]) {
    judge(source, file).unwrap_or_else(|error| panic!("{error}"));
    for &(old, new, complaint) in edits {
        match judge(&edited(source, &[(old, new)]), file) {
            Ok(()) => panic!("`{old}` turned `{new}` passes"),
            Err(error) => {
                assert!(error.contains(complaint), "`{new}` lacks `{complaint}`: {error}")
            }
        }
    }
}

fn every_edit_is_refused<R: Rules>() {
    let mut edits = vec![
        ("float mass", "unsigned int mass", "type of Body.mass must be float"),
        ("int id", "unsigned int id", "type of Body.id must be int"),
        ("int id", "short id", "size of Body.id must be 4"),
        ("float mass; int id;", "int id; float mass;", "offset of Body.mass must be 0"),
        ("float mass", "float weight", "mass"),
        ("float4 position", "int4 position", "type of Body.position must be float4"),
        ("float4 position", "float3 position", "Body.position"),
        ("float low", "int low", "type of Body.range.low must be float"),
        ("float low; float high;", "float high; float low;", "offset of Body.range.low must be 0"),
        ("unsigned short steps", "short steps", "type of Body.range.steps must be"),
        (
            "Interval limits[2]",
            "struct { float low; int high; unsigned short steps; } limits[2]",
            "type of Body.limits[0].high",
        ),
        ("Phase phase", "float phase", "type of Body.phase must be"),
        ("grid[6][5]", "grid[5][6]", "type of Body.grid must be"),
        ("unsigned int grid", "float grid", "type of Body.grid must be"),
        ("float2 basis", "uint2 basis", "type of Body.basis must be"),
        ("float heat", "int heat", "type of Body.cells[0].heat must be float"),
        ("*next;", "*next; float more;", "size of Body.cells[0] must be 16"),
        (
            "struct Node *next",
            "Interval *next",
            "type of Body.cells[0].next[0] must be that of Body.cells[0]",
        ),
        ("float *weights", "int *weights", "type of Body.weights[0] must be float"),
        ("float *weights", "float2 *weights", "size of Body.weights[0] must be 4"),
        ("GLOBAL float *weights", "float weights[2]", "type of Body.weights must be a pointer"),
        ("GLOBAL void *scratch", "float2 scratch", "type of Body.scratch must be a pointer or"),
        ("unsigned long ticks", "long ticks", "type of Body.ticks must be"),
        ("signed char bias", "unsigned char bias", "type of Body.bias must be"),
        ("int id;", "int id; int age;", "Body must have no more than 14 members"),
        ("float charge;", "float charge; float spin;", "Body must have no more than 14 members"),
        ("steps;", "steps; char kind;", "Body.range must have no more than 3 members"),
        ("float charge;", "float charge; float4 more;", "size of Body must be 256"),
    ];
    if !is_opencl::<R>() {
        edits.extend([
            ("= 5", "= 4", "enum of Body.phase must have the value 5"),
            (
                "Phase_Solid,",
                "Phase_Liquid, Phase_Solid,",
                "enum of Body.phase must have the value 0",
            ),
            ("Phase_DenseGas", "Phase_Plasma", "as DenseGas or Phase_DenseGas"),
        ]);
    }
    assert_refused(&ShaderFile::<R>::new().assertions::<Body>(), SOURCE, &edits);
}
under!(every_edit_is_refused: c_family);

fn other_spellings_pass<R: Rules>() {
    let file = ShaderFile::<R>::new().assertions::<Body>();
    let assert_passes = |edits: &[(&str, &str)]| {
        judge(&edited(SOURCE, edits), &file).unwrap_or_else(|error| panic!("{error}"));
    };
    assert_passes(&[
        ("typedef enum", "#define N 1024\n#define T float\ntypedef enum"),
        ("float mass", "const float mass"),
        ("int id", "volatile int id"),
        ("float4 position", "float position[4] __attribute__((aligned(16)))"),
        ("Phase phase", "unsigned int phase"),
        ("grid[6][5]", "grid[30]"),
        ("float2 basis[2]", "float basis[2][2]"),
        ("float *weights", "const float *__restrict weights"),
        ("GLOBAL void *scratch", "unsigned long scratch"),
        ("unsigned long ticks", "size_t ticks"),
    ]);
    assert_passes(&[
        ("Phase_Solid, Phase_DenseGas", "PHASE_SOLID, PHASE_DENSE_GAS"),
        ("float2 basis[2]", "float basis[4]"),
        ("void *scratch", "Node *scratch"),
        ("Node *cells", "const Node *const cells"),
    ]);
    if !is_opencl::<R>() {
        assert_passes(&[
            (
                "typedef enum { Phase_Solid, Phase_DenseGas = 5 } Phase",
                "#define SOLID 9\nenum class Phase : unsigned { Solid, DenseGas = 5, Count }",
            ),
            ("float4 position", "struct alignas(16) Own { float x, y, z, w; } position"),
            ("float charge;", "float charge = 1; float twice() const { return 2 * charge; }"),
        ]);
    }
}
under!(other_spellings_pass: c_family);

fn a_vector_of_ones_own_is_judged_by_its_lanes<R: Rules>() {
    #[derive(GpuLayout)]
    struct Ray {
        #[gpu(array)]
        origin: [f32; 3],
    }
    let own = "struct { float x, y, z; }";
    let usual = if is_metal::<R>() { "packed_float3" } else { "float3" };
    let (source, file) =
        (format!("struct Ray {{ {own} origin; }};"), ShaderFile::<R>::new().assertions::<Ray>());
    let complaint = "type of Ray.origin must be float[3]";
    assert_refused(&file, &source, &[("y, z", "y; int z", complaint), ("y, z", "z, y", complaint)]);
    judge(&edited(&source, &[(own, usual)]), &file).unwrap();
}
under!(a_vector_of_ones_own_is_judged_by_its_lanes: cpp);

fn padding_that_rust_declares_may_be_members<R: Rules>() {
    #[derive(GpuLayout)]
    #[repr(C)]
    struct Full {
        first: f32,
        #[gpu(pad)]
        _pad: [u32; 3],
        second: Vector<f32, 4>,
    }
    #[derive(GpuLayout)]
    struct Spaced {
        #[gpu(size = 8)]
        first: f32,
        second: f32,
        flag: u8,
    }
    let source = "typedef struct { float first; int a, b, c; float4 second; } Full;
                  typedef struct { float first; int gap; float second; unsigned char flag; } Spaced;";
    let file = ShaderFile::<R>::new().assertions::<Full>().assertions::<Spaced>();
    assert_refused(
        &file,
        source,
        &[("flag;", "flag, more;", "Spaced must have no more than 3 members")],
    );
}
under!(padding_that_rust_declares_may_be_members: c_family);

fn the_elements_of_a_trailing_array_are_judged<R: Rules>() {
    #[derive(GpuLayout)]
    struct Samples {
        count: u32,
        items: Vec<Range>,
    }
    let source = "typedef struct { float low, high; unsigned short steps; } Range;
                  typedef struct { unsigned int count; Range items[]; } Samples;";
    let edits = [
        ("float low", "int low", "type of Samples.items[0].low must be float"),
        ("steps;", "steps; float more;", "size of Samples.items[0] must be 12"),
    ];
    assert_refused(&ShaderFile::<R>::new().assertions::<Samples>(), source, &edits);
}
under!(the_elements_of_a_trailing_array_are_judged: c_family);

fn the_constants_of_an_enum_are_judged<R: Rules>() {
    let source = "enum { Phase_Solid };\n#define Phase_DenseGas 5";
    let edits = [
        ("Gas 5", "Gas 6", "Phase_DenseGas must be 5"),
        ("Solid", "Solid = 1", "Phase_Solid must be 0"),
    ];
    assert_refused(&ShaderFile::<R>::new().assertions::<Phase>(), source, &edits);
}
under!(the_constants_of_an_enum_are_judged: c_family);

fn enums_in_an_array_are_judged_whatever_their_sign<R: Rules>() {
    #[derive(GpuLayout)]
    struct Board {
        #[gpu(array)]
        cells: [[Phase; 2]; 3],
    }
    let source = "enum Phase : int { Solid, DenseGas = 5 }; struct Board { Phase cells[6]; };";
    let edits = [
        ("= 5", "= 6", "enum of Board.cells must have the value 5"),
        ("Phase cells", "int cells", "type of Board.cells must be"),
    ];
    assert_refused(&ShaderFile::<R>::new().assertions::<Board>(), source, &edits);
}
under!(enums_in_an_array_are_judged_whatever_their_sign: cpp);

/// The other tests compile only for the device.
#[test]
#[ignore = "needs nvcc"]
fn assertions_compile_for_the_host_too() {
    let file = ShaderFile::<Cuda>::new().assertions::<Body>().build().unwrap();
    let scratch = Scratch::with("a.cu", &(SOURCE.replace("GLOBAL", "") + &file));
    for standard in ["c++11", "c++20"] {
        let command =
            format!("nvcc -c -std={standard} -Werror all-warnings -Xcompiler -Wall,-Werror a.cu");
        scratch.run(&command).unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
#[ignore = "needs nvrtc-compile"]
fn nvrtc_judges_as_nvcc_does() {
    let file = ShaderFile::<Cuda>::new().assertions::<Body>().build().unwrap();
    let with = |old, new| {
        let source = edited(SOURCE, &[(old, new)]).replace("GLOBAL", "");
        Scratch::with("a.cu", &(source + &file)).run("nvrtc-compile a.cu")
    };
    with("float4 position", "struct alignas(16) Own { float x, y, z, w; } position").unwrap();
    for (old, new, complaint) in [
        ("float heat", "int heat", "type of Body.cells[0].heat must be float"),
        ("= 5", "= 4", "enum of Body.phase must have the value 5"),
        ("charge;", "charge, spin;", "Body must have no more than 14 members"),
        ("charge;", "charge, spin; __device__ Body() {}", "binds_14"),
    ] {
        let error = with(old, new).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}

fn a_struct_with_a_constructor_is_counted<R: Rules>() {
    let source = "struct Range { float low, high; unsigned short steps; __device__ Range() {} };";
    assert_refused(
        &ShaderFile::<R>::new().assertions::<Range>(),
        source,
        &[("steps;", "steps, more;", "binds_3")],
    );
}
under!(a_struct_with_a_constructor_is_counted: cuda_and_hip);

fn two_files_can_be_included_together<R: Rules>() {
    let file = ShaderFile::<R>::new().assertions::<Body>();
    judge(&format!("{SOURCE}{}", file.build().unwrap()), &file).unwrap();
}
under!(two_files_can_be_included_together: c_family);

fn a_pointee_that_is_met_again_is_the_same_struct<R: Rules>() {
    #[derive(GpuLayout)]
    struct Point {
        x: f32,
        y: f32,
        z: f32,
        mass: f32,
    }
    #[derive(GpuLayout)]
    struct Link {
        x: f32,
        y: f32,
        next: DevicePtr<Link>,
        from: DevicePtr<[Point]>,
        to: DevicePtr<[Point]>,
    }
    let source = "typedef struct { float x, y, z, mass; } Point;
        typedef struct { float x, y, z; int id; } Other;
        typedef struct Link {
            float x, y; GLOBAL struct Link *next; GLOBAL const Point *from; GLOBAL Point *to;
        } Link;";
    let edits = [
        ("Point *to", "float3 *to", "must be that of Link.from[0]"),
        ("Point *to", "Other *to", "must be that of Link.from[0]"),
        ("struct Link *next", "float2 *next", "must be that of Link"),
    ];
    assert_refused(&ShaderFile::<R>::new().assertions::<Link>(), source, &edits);
}
under!(a_pointee_that_is_met_again_is_the_same_struct: c_family);

fn a_pointer_to_an_array_that_leads_back_may_be_an_integer<R: Rules>() {
    #[derive(GpuLayout)]
    struct Tree {
        children: DevicePtr<[Tree; 2]>,
        forests: DevicePtr<[[[Tree; 2]; 3]]>,
        buds: DevicePtr<[Bud; 2]>,
        first: Bud,
    }
    #[derive(GpuLayout)]
    struct Bud {
        trees: DevicePtr<[Tree; 2]>,
    }
    judge("", &ShaderFile::<R>::new().declare::<Tree>().assertions::<Tree>()).unwrap();

    let source = "typedef struct { unsigned long trees; } Bud;
        typedef struct Tree {
            GLOBAL struct Tree *children; unsigned long forests; GLOBAL Bud (*buds)[2]; Bud first;
        } Tree;";
    let edits = [
        ("unsigned long forests", "float2 forests", "Tree.forests must be a pointer or"),
        ("(*buds)[2]", "(*buds)[3]", "size of Tree.buds[0]"),
    ];
    assert_refused(&ShaderFile::<R>::new().assertions::<Tree>(), source, &edits);
}
under!(a_pointer_to_an_array_that_leads_back_may_be_an_integer: c_family);

#[derive(GpuLayout)]
struct Lamp {
    p: Vector<f32, 3>,
    q: Vector<f32, 4>,
}

#[test]
#[ignore = "needs clang-19"]
fn nothing_hides_in_the_fourth_lane() {
    let source = "struct alignas(16) Own { float x, y, z; }; struct Lamp { Own p; float4 q; };";
    let edits = [
        "float x, y, z; uint id;",
        "float x, y, z, mass;",
        "float mass, y, z, x;",
        "float x, y; uint id;",
        "struct { float x, y, z; uint id; };",
        "float x, y, z; struct Id { Id(int); int value; } id;",
        "float x, y, z; uint id; Own(float, float, float);",
    ];
    let edits = edits.map(|new| ("float x, y, z;", new, "type of Lamp.p must be float3"));
    assert_refused(&ShaderFile::<Msl>::new().assertions::<Lamp>(), source, &edits);
}

#[test]
#[ignore = "needs clang-19"]
fn an_opencl_pointer_is_to_device_memory() {
    let file = ShaderFile::<OpenCl>::new().assertions::<Body>();
    let edits = [
        ("GLOBAL Node", "__local Node", "Body.cells must point to __global"),
        ("GLOBAL float", "__private float", "Body.weights must point to __global"),
        ("GLOBAL float", "float", "Body.weights must point to __global"),
        ("GLOBAL void", "__local void", "Body.scratch must point to __global"),
        ("GLOBAL struct", "__local struct", "Body.cells[0].next must point to __global"),
    ];
    assert_refused(&file, SOURCE, &edits);
    judge(&edited(SOURCE, &[("GLOBAL float", "__constant float")]), &file).unwrap();

    let generic = edited(SOURCE, &[("GLOBAL float", "float")]).replace("GLOBAL", "__global");
    let scratch = Scratch::with("a.cl", &(generic + &file.build().unwrap()));
    scratch.run("clang-19 -x cl -cl-std=CL2.0 --target=spir64 -fsyntax-only -Werror a.cl").unwrap();
}

/// Has a gap after `a` in every language.
#[derive(GpuLayout)]
struct Pair {
    a: f32,
    q: Vector<f32, 4>,
}

fn nothing_hides_in_a_base_or_an_anonymous_struct<R: Rules>() {
    let file = ShaderFile::<R>::new().assertions::<Pair>();
    let assert_hides = |source: &str| {
        let error = judge(source, &file).expect_err(source);
        assert!(error.contains("#[gpu(pad)]") || error.contains("binds_2"), "{source}: {error}");
    };
    let assert_passes =
        |source: &str| judge(source, &file).unwrap_or_else(|error| panic!("{source}: {error}"));
    assert_hides("typedef struct { struct { float a; int id; }; float4 q; } Pair;");
    assert_hides("typedef struct { union { struct { float a, b; }; long c; }; float4 q; } Pair;");
    assert_passes("typedef struct { float a; union { float raw[4]; float4 q; }; } Pair;");
    if is_opencl::<R>() {
        return;
    }
    assert_hides("struct Id { int v; Id(int); }; struct Pair { float a; Id id; float4 q; };");
    assert_hides(
        "struct Id { int v; explicit Id() = default; }; struct Pair { float a; Id id; float4 q; };",
    );
    if is_metal::<R>() {
        return;
    }
    assert_hides("struct Base { float a; int id; }; struct Pair : Base { float4 q; };");
    assert_hides("struct Base { float a; int id; float4 q; }; struct Pair : Base {};");
    assert_passes("struct Base {}; struct Pair : Base { float a; float4 q; };");
    assert_passes(
        "struct alignas(16) Own { float x, y, z, w; __device__ Own(float); };
         struct Pair { float a; Own q; };",
    );
}
under!(nothing_hides_in_a_base_or_an_anonymous_struct: c_family);

fn a_pad_allows_members_only_in_its_own_gap<R: Rules>() {
    #[derive(GpuLayout)]
    #[repr(C)]
    struct Padded {
        a: f32,
        #[gpu(pad)]
        _pad: [u32; 3],
        v: Vector<f32, 4>,
        b: f32,
    }
    let file = ShaderFile::<R>::new().assertions::<Padded>();
    let complaint = "Padded must have no more than 3 members";
    for pad in ["", "float p0, p1, p2;", "float p[3];", "char p0; short p1;"] {
        let source = format!("typedef struct {{ float a; {pad} float4 v; float b; }} Padded;");
        assert_refused(&file, &source, &[("float b;", "float b, extra;", complaint)]);
    }
}
under!(a_pad_allows_members_only_in_its_own_gap: c_family);

fn gaps_beside_unusual_members_are_judged<R: Rules>() {
    #[derive(GpuLayout)]
    struct Queue {
        flag: u8,
        #[gpu(atomic)]
        count: u32,
        #[gpu(array)]
        table: [u32; 100_001],
        items: Vec<Vector<f32, 4>>,
    }
    let count = if is_metal::<R>() { "atomic_uint" } else { "unsigned int" };
    let source = format!(
        "struct Queue {{ unsigned char flag; {count} count; unsigned int table[100001]; float4 items[]; }};"
    );
    let complaint = "Queue must have no more than 4 members";
    let edits = [("flag;", "flag, more;", complaint), ("001];", "001], more;", complaint)];
    assert_refused(&ShaderFile::<R>::new().assertions::<Queue>(), &source, &edits);
}
under!(gaps_beside_unusual_members_are_judged: cpp);

fn a_matrix_may_be_a_struct_of_its_vectors<R: Rules>() {
    #[derive(GpuLayout)]
    struct Camera {
        view: Matrix<f32, 4, 4>,
        #[gpu(array)]
        bones: [Matrix<f32, 4, 4>; 2],
    }
    let source = "struct Own { float4 c[4]; }; struct Camera { Own view; Own bones[2]; };";
    let edits = [
        "int4 c[4];",
        "float4 c[3]; int4 id;",
        "float2 c[8];",
        "float4 c[4]; Own(float4, float4, float4, float4);",
    ];
    let edits = edits.map(|new| ("float4 c[4];", new, "type of Camera.view must be"));
    assert_refused(&ShaderFile::<R>::new().assertions::<Camera>(), source, &edits);
}
under!(a_matrix_may_be_a_struct_of_its_vectors: cpp);

fn a_struct_may_have_many_pads<R: Rules>() {
    macro_rules! spaced {
        ($($name:ident)*) => {{
            #[derive(GpuLayout)]
            struct Spaced { $(#[gpu(size = 16)] $name: f32,)* last: f32, flag: u8 }
            let members = [$(stringify!($name)),*]
                .map(|name| format!("float {name}, {name}_0, {name}_1, {name}_2;"));
            (ShaderFile::<R>::new().assertions::<Spaced>(), members.concat())
        }};
    }
    let (file, members) = spaced!(
        a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9
        c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 d0 d1 d2 d3 d4 d5 d6 d7 d8 d9
    );
    let source = format!("typedef struct {{ {members} float last; unsigned char flag; }} Spaced;");
    assert_refused(&file, &source, &[("flag;", "flag, more;", "no more than 42 members")]);
}
under!(a_struct_may_have_many_pads: c_family);
