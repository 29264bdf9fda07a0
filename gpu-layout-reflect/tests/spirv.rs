//! Modules from real compilers. Each source in `spirv/` starts with the command that built it.
//!
//! The numbers follow from the std140, std430 and scalar rules, and are those that `spirv-dis` shows.
#![cfg(feature = "spirv")]

#[path = "spirv/support.rs"]
mod support;

use gpu_layout_reflect::{Location, Query, ResourceKind, Type};
use support::{assert_refused, fuzz, layout, named, read, read_with};

const BLOCKS: &[u8] = include_bytes!("spirv/blocks.spv");
const STRIPPED: &[u8] = include_bytes!("spirv/stripped.spv");
const POINTERS: &[u8] = include_bytes!("spirv/pointers.spv");
const RESOURCES: &[u8] = include_bytes!("spirv/resources.spv");
const HLSL_BY_GLSLANG: &[u8] = include_bytes!("spirv/matrices_glslang.spv");
const HLSL_BY_SLANG: &[u8] = include_bytes!("spirv/matrices_slang.spv");
const WRAPPERS: &[u8] = include_bytes!("spirv/wrappers.spv");
const GROUPS: &[u8] = include_bytes!("spirv/groups.spv");

const PARTICLE: &str = "Particle{position@0 F32x3, mass@12 F32, uv@16 F32x2}";

fn strides(module: &[u8], name: &str) -> Vec<u64> {
    read(module, &named(name)).unwrap().strides.iter().map(|(stride, _)| *stride).collect()
}

type Slot = Option<(u32, u32)>;

fn resources(module: &[u8]) -> Vec<(String, Slot, ResourceKind, u32)> {
    let resources = read(module, &Query::Resources).unwrap().resources;
    resources.iter().map(|it| (it.name.to_string(), it.slot, it.kind, it.count)).collect()
}

#[test]
fn block_is_found_by_its_name_its_instance_and_its_binding() {
    let expected = format!(
        "Camera{{view@0 F32 4c3r by columns/16, bones@64 [F32 4c3r by rows/16; 2]/48, \
         twice@160 Twice{{weights@0 [F32; 2]/16, last@32 F32}}, probe@208 {PARTICLE}}}"
    );
    for query in [named("Camera"), named("camera"), Query::Binding(0, 0)] {
        assert_eq!(layout(BLOCKS, &query), expected);
    }
    assert_eq!(layout(BLOCKS, &Query::PushConstants), "Push{index@16 U32, step@20 I32}");
}

#[test]
fn equal_copies_and_copies_without_offsets_are_one_struct() {
    assert_eq!(layout(BLOCKS, &named("Particle")), PARTICLE);
    assert_eq!(strides(BLOCKS, "Particle"), [32]);
    assert_eq!(strides(BLOCKS, "Camera"), []);
}

#[test]
fn struct_with_two_layouts_is_refused_with_its_bindings() {
    let parts =
        ["more than one layout", "`camera` (set 0, binding 0)", "`results` (set 1, binding 0)"];
    assert_refused(BLOCKS, &named("Twice"), &parts);
}

#[test]
fn missing_things_are_refused_with_what_is_there() {
    assert_refused(BLOCKS, &named("Unused"), &["`Unused`", "leave out", "`Particle`, `Particles`"]);
    assert_refused(BLOCKS, &Query::Binding(3, 4), &["set 3, binding 4", "`push` (push constants)"]);
    assert_refused(BLOCKS, &Query::Root, &["no root", "`Camera`"]);
    assert_refused(RESOURCES, &Query::Binding(0, 0), &["no buffer at set 0, binding 0"]);
    assert_refused(RESOURCES, &Query::PushConstants, &["no block of push constants"]);
    assert_refused(STRIPPED, &named("Camera"), &["stripped", "(set 0, binding 1)"]);
    assert_refused(STRIPPED, &named(""), &["named structs: none"]);
}

#[test]
fn specialization_constants_have_their_defaults() {
    assert_eq!(
        layout(BLOCKS, &named("Results")),
        "Results{twice@0 Twice{weights@0 [F32; 2]/4, last@8 F32}, \
         fixed_len@12 [F32; 3]/4, computed@64 [F32; 7]/4}"
    );
}

#[test]
fn stripped_module_is_read_by_binding() {
    assert_eq!(layout(STRIPPED, &Query::Binding(0, 1)), "{@0 [{@0 F32x3, @12 F32, @16 F32x2}]/32}");
}

#[test]
fn buffer_references_hold_small_and_wide_scalars_and_themselves() {
    assert_eq!(layout(POINTERS, &Query::PushConstants), "Push{head@0 *Node}");
    assert_eq!(
        layout(POINTERS, &named("Node")),
        "Node{next@0 *Node, \
         small@8 Small{a@0 U8, b@1 I8x3, c@4 F16, d@6 I16x2, e@10 U16, f@12 BF16, g@16 U32}, \
         wide@32 Wide{a@0 U64, b@8 I64, c@16 F64, d@24 U32}, after@60 F32x3}"
    );
}

#[test]
fn hlsl_matrices_are_as_the_source_says_under_both_compilers() {
    for module in [HLSL_BY_GLSLANG, HLSL_BY_SLANG] {
        assert_eq!(
            layout(module, &named("Frame")),
            "Frame{by_columns@0 F32 4c3r by columns/16, by_rows@64 F32 4c3r by rows/16, \
             several@112 [F32 3c2r by columns/16; 2]/48, weights@208 [F32; 2]/16}"
        );
        assert_eq!(
            layout(module, &named("Bone")),
            "Bone{pose@0 F32 4c3r by rows/16, tint@48 F32x4}"
        );
        assert_eq!(strides(module, "Bone"), [64]);
    }
}

#[test]
fn slang_suffixes_and_wrappers_do_not_show() {
    assert_eq!(
        layout(WRAPPERS, &named("Scene")),
        "Scene{lights@0 [Light{color@0 F32x3, power@12 F32}; 2]/16, \
         grid@32 [[F32; 3]/16; 2]/48, view@128 F32 4c4r by columns/16}"
    );
    assert_eq!(
        layout(WRAPPERS, &named("Node")),
        "Node{next@0 *Node, lights@8 *Light, columns@16 F32 3c2r by columns/8, \
         rows@40 [I32x3; 2]/12}"
    );
    assert_eq!(strides(WRAPPERS, "Light"), [16]);
    assert_eq!(strides(WRAPPERS, "Node"), [], "no pointer to it is indexed");
}

#[test]
fn decoration_groups_apply_and_dxc_prefixes_do_not_show() {
    for query in [named("Params"), named("params"), Query::Binding(2, 3)] {
        assert_eq!(layout(GROUPS, &query), "Params{early@0 F32, late@16 F32}");
    }
}

#[test]
fn locations_come_from_debug_information() {
    let places = |module, query| {
        let reflection = read(module, &query).unwrap();
        let Type::Struct { location, members, .. } = &reflection.types[reflection.root.unwrap()]
        else {
            panic!("the root is not a struct");
        };
        [location.clone(), members[1].location.clone()]
    };
    let at = |file: &str, line| Location { file: file.into(), line };
    let glsl = |line| at("blocks.comp", Some(line));
    assert_eq!(places(BLOCKS, named("Camera")), [glsl(11), glsl(13)]);
    assert_eq!(places(BLOCKS, named("Particle")), [glsl(7), glsl(7)]);
    assert_eq!(places(GROUPS, named("Params"))[0], at("params.hlsl", Some(7)));
    assert_eq!(places(STRIPPED, Query::Binding(0, 0))[0], at("input", None));

    let first = |module| read(module, &Query::Resources).unwrap().resources[0].location.clone();
    assert_eq!(first(BLOCKS), glsl(11));
    assert_eq!(first(GROUPS), at("params.hlsl", None));
}

#[test]
fn buffers_have_their_kind_in_old_and_new_modules() {
    use ResourceKind::{PushConstants, Storage, Uniform};
    let expected = |names: [&str; 4]| {
        [
            (names[0].into(), Some((0, 0)), Uniform, 1),
            (names[1].into(), Some((0, 1)), Storage { read_only: true }, 1),
            (names[2].into(), Some((1, 0)), Storage { read_only: false }, 1),
            (names[3].into(), None, PushConstants, 1),
        ]
    };
    assert_eq!(resources(BLOCKS), expected(["camera", "Particles", "results", "push"]));
    assert_eq!(resources(STRIPPED), expected([""; 4]));
    assert_eq!(resources(HLSL_BY_SLANG), resources(HLSL_BY_GLSLANG));
}

#[test]
fn every_kind_of_resource_is_listed() {
    use ResourceKind::{AccelerationStructure, Other, Sampler, Storage, StorageTexture, Texture};
    let texture = |dimension, sample, multisampled, combined| Texture {
        dimension,
        sample,
        multisampled,
        combined,
    };
    let image =
        |dimension, format, reads, writes| StorageTexture { dimension, format, reads, writes };
    let expected = [
        ("combined", texture("2d", "f32", false, true), 1),
        ("layers", texture("2d_array", "u32", false, false), 4),
        ("open", texture("cube", "f32", false, false), 0),
        ("samples", texture("2d", "i32", true, false), 1),
        ("shadow", texture("cube_array", "depth", false, true), 1),
        ("nearest", Sampler { comparison: None }, 1),
        ("target", image("2d", "rgba8unorm", false, true), 1),
        ("volume", image("3d", "r32uint", true, false), 1),
        ("formatless", image("1d", "", false, true), 1),
        ("scene", AccelerationStructure, 1),
        ("texels", Other("uniform texel buffer"), 1),
        ("previous", Other("input attachment"), 1),
        ("tables", Storage { read_only: false }, 2),
    ];
    let expected = (0..)
        .zip(expected)
        .map(|(binding, (name, kind, count))| (name.to_string(), Some((0, binding)), kind, count));
    assert_eq!(resources(RESOURCES), expected.collect::<Vec<_>>());
    assert_eq!(layout(RESOURCES, &Query::Binding(0, 12)), "Table{a@0 U32, b@4 U32}");
}

#[test]
fn a_specialization_constant_that_sizes_a_type_needs_a_value() {
    let results = Query::Binding(1, 0);
    let lengths = |module, define| {
        let types = read_with(module, &results, &[define]).unwrap().types;
        let len = |ty: &Type| if let Type::Array { len, .. } = ty { *len } else { None };
        types.iter().filter_map(len).collect::<Vec<_>>()
    };
    assert_eq!(lengths(BLOCKS, ("COUNT", "5")), [2, 5, 11]);
    assert_eq!(lengths(BLOCKS, ("0", "4u")), [2, 4, 9]);
    assert_eq!(lengths(STRIPPED, ("0", "1")), [2, 1, 3]);

    let refusal = |module, query: &Query, defines: &[_]| {
        read_with(module, query, defines).unwrap_err().to_string()
    };
    assert!(refusal(BLOCKS, &results, &[]).contains("`define(COUNT = 3)`"));
    assert!(refusal(BLOCKS, &Query::Resources, &[]).contains("`COUNT`"));
    assert!(refusal(STRIPPED, &results, &[]).contains("`define(0 = 3)`"));
    assert!(refusal(BLOCKS, &named("Camera"), &[("CUONT", "3")]).contains("name one of `COUNT`"));
    assert!(refusal(BLOCKS, &results, &[("COUNT", "-1")]).contains("fits its type, `u32`"));
    assert!(refusal(BLOCKS, &results, &[("COUNT", "0")]).contains("no elements"));
    assert!(refusal(BLOCKS, &results, &[("COUNT", "3"), ("0", "3")]).contains("are one"));
    assert!(read_with(BLOCKS, &named("Camera"), &[]).is_ok());
}

#[test]
fn workgroup_size_is_read_in_each_of_its_forms() {
    for (module, size) in
        [(STRIPPED, [64, 2, 1]), (POINTERS, [32, 1, 4]), (HLSL_BY_SLANG, [8, 4, 1])]
    {
        let workgroups = read(module, &Query::Resources).unwrap().workgroups;
        assert!(matches!(&workgroups[..], [(name, found, _)] if *name == "main" && *found == size));
    }
    assert!(read(RESOURCES, &Query::Resources).unwrap().workgroups.is_empty());
}

#[test]
fn byte_order_makes_no_difference() {
    let swapped: Vec<u8> = BLOCKS.chunks(4).flat_map(|word| word.iter().rev().copied()).collect();
    assert_eq!(read(swapped, &Query::Resources).unwrap(), read(BLOCKS, &Query::Resources).unwrap());
}

#[test]
fn module_that_is_cut_short_never_gives_a_partial_answer() {
    for len in 4..STRIPPED.len() {
        assert_refused(&STRIPPED[..len], &Query::Binding(0, 0), &[]);
    }
}

#[test]
fn mutated_modules_cause_no_panic() {
    let queries = [Query::Resources, named("Node"), named("Twice"), Query::Binding(0, 0)];
    for module in [BLOCKS, STRIPPED, POINTERS, RESOURCES, HLSL_BY_SLANG, WRAPPERS, GROUPS] {
        fuzz(module, &queries, 1000, |bytes, below| {
            let [at, from] = [(); 2].map(|()| below(bytes.len() / 4) * 4);
            match below(5) {
                0 => bytes[at + below(4)] ^= 1 << below(8),
                1 => bytes.copy_within(from..from + 4, at),
                2 => bytes[at..at + 4].fill([0, 0xFF][below(2)]),
                _ => bytes[at] = below(100) as u8,
            }
        });
    }
}

/// Modules that no compiler would write.
#[path = "spirv/made_up.rs"]
mod made_up;
