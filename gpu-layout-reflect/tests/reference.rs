//! Reference layouts, in the format that `Layout::check_golden` writes.

#[path = "spirv/support.rs"]
mod support;

use gpu_layout_reflect::{Location, Query, Type};
use support::{assert_refused, fuzz, layout, named, read};

const SCENE: &str = "\
# A comment.
gpu-layout reference 1
rules Std140
root Scene

enum Mode: i32
Mode.Off = -1
Mode.On = 1

struct Light: size 32, align 16
Light.power: offset 0, size 4, f32
Light.color: offset 16, size 12, vec3<f32>

struct Scene: size 128, align 16
Scene.mode: offset 0, size 4, Mode
Scene.lights: offset 16, size 64, array<Light, 2> stride 32
Scene.spin: offset 80, size 32, mat2x2<f32> stride 16
Scene.time: offset 112, size 4, f32
";

const LIGHT: &str = "Light{power@0 F32, color@16 F32x3}";

fn with_root(rules: &str, root: &str) -> String {
    format!("gpu-layout reference 1\nrules {rules}\nroot {root}\n")
}

#[test]
fn root_has_its_layout_rules_size_and_lines() {
    assert_eq!(
        layout(SCENE, &Query::Root),
        format!(
            "Scene{{mode@0 I32, lights@16 [{LIGHT}; 2]/32, spin@80 F32 2c2r by columns/16, time@112 F32}}"
        )
    );
    let at = |line| Location { file: "input".into(), line: Some(line) };
    for text in [SCENE, &SCENE.replace('\n', "\r\n"), &SCENE.replace('\n', "\r")] {
        let scene = read(text, &Query::Root).unwrap();
        assert_eq!(scene.rules.as_deref(), Some("Std140"));
        assert_eq!(*scene.strides, [(128, at(14))]);
        let Type::Struct { members, .. } = &scene.types[scene.root.unwrap()] else { panic!() };
        assert_eq!(members[1].location, at(16));
    }
}

#[test]
fn struct_is_found_by_name() {
    assert_eq!(layout(SCENE, &named("Light")), LIGHT);
    assert_eq!(read(SCENE, &named("Light")).unwrap().strides[0].0, 32);
    assert_refused(SCENE, &named("Lamp"), &["`Lamp`", "`Light`, `Scene`"]);
    assert_refused(SCENE, &Query::Resources, &["no bindings"]);
}

#[test]
fn namesakes_must_be_told_apart() {
    let text = format!("{SCENE}struct Light~1: size 1, align 1\nLight~1.on: offset 0, size 1, u8");
    assert_refused(&text, &named("Light"), &["`Light~0`", "`Light~1`"]);
    assert_eq!(layout(&text, &named("Light~0")), LIGHT);
    assert_eq!(layout(&text, &named("Light~1")), "Light{on@0 U8}");
}

#[test]
fn spacing_comments_and_order_make_no_difference() {
    let mut lines: Vec<_> = SCENE.lines().collect();
    lines[2..].reverse();
    for text in [
        format!("\u{FEFF}{SCENE}"),
        SCENE.replace(' ', ""),
        SCENE.replace(' ', " \t "),
        SCENE.replace('\n', " # size 4\n\n"),
        lines.join("\n"),
    ] {
        assert_eq!(layout(text, &Query::Root), layout(SCENE, &Query::Root));
    }
}

#[test]
fn each_spelling_of_a_type_is_read() {
    for (rules, root, expected) in [
        ("Std430", "bool", "U32"),
        ("Cuda", "bool", "U8"),
        ("Msl", "vec3<bool>", "U8x3"),
        ("Std430", "atomic<i32>", "I32"),
        ("Std430", "DevicePtr", "*"),
        ("Std140", "3 x u16", "[U16; 3]/2"),
        ("Std430", "mat4x3<f16> stride 8 row_major", "F16 4c3r by rows/8"),
        ("Std430", "array<array<f64, 3> stride 8> stride 24", "[[F64; 3]/8]/24"),
        ("Std430", "array<mat2x2<f32> stride 8, 5> stride 16", "[F32 2c2r by columns/8; 5]/16"),
    ] {
        assert_eq!(layout(with_root(rules, root), &Query::Root), expected);
    }
    assert_refused(with_root("Future", "bool"), &Query::Root, &["`bool`", "`Future`"]);
}

#[test]
fn opaque_fields_are_left_out_and_flattened_ones_keep_their_own_name() {
    let text = with_root("Host", "structure")
        + "struct structure: size 16, align 4
           structure._gap: offset 0, size 4, pad
           structure.cache: offset 4, size 8, host only
           structure.inner.x: offset 12, size 4, f32";
    assert_eq!(layout(text, &Query::Root), "structure{x@12 F32}");
}

#[test]
fn damaged_file_is_refused_at_its_line() {
    for (old, new, message) in [
        ("reference 1", "reference 2", "input:2: the format is `2`"),
        ("rules Std140", "", "the `rules` line is missing"),
        ("root Scene", "", "the `root` line is missing"),
        ("enum Mode: i32", "", "input:7: the line `enum Mode` is missing"),
        ("struct Light: size 32, align 16", "", "the line `struct Light` is missing"),
        ("Scene.time", "Scene.mode", "input:18: this line states again what line 15 does"),
        ("Mode.On = 1", "root Light", "input:8: this line states again what line 4 does"),
        ("struct Scene", "struct Light", "input:14: this line states again what line 10 does"),
        ("offset 80", "offset -80", "input:17: this is not a line of format 1"),
        ("<Light", "<Lamp", "input:16: `Lamp` is no type"),
        ("vec3", "vec5", "input:12: `vec5<f32>` is no type"),
        ("vec3<f32>", "Scene", "more than 32 levels"),
    ] {
        assert_refused(SCENE.replace(old, new), &Query::Root, &[message]);
    }
}

#[test]
fn nesting_stops_after_32_levels() {
    let nested = |levels| {
        with_root("Std430", &("array<".repeat(levels) + "f32" + &", 1> stride 4".repeat(levels)))
    };
    assert_eq!(read(nested(32), &Query::Root).unwrap().types.len(), 33);
    assert_refused(nested(33), &Query::Root, &["more than 32 levels"]);
    assert_refused(nested(20_000), &Query::Root, &["more than 32 levels"]);
}

#[test]
fn mutated_files_cause_no_panic() {
    let pieces =
        ["é", "\n", "#", "<", ">", ",", ".", ":", "=", "~1", "2 x ", "Scene", "99999999999"];
    fuzz(SCENE.as_bytes(), &[Query::Root, named("Light")], 5000, |bytes, below| {
        let [at, from] = [(); 2].map(|()| below(bytes.len() - 20));
        match below(3) {
            0 => drop(bytes.drain(at..at + below(20))),
            1 => bytes.copy_within(from..from + below(20), at),
            _ => drop(bytes.splice(at..at, pieces[below(pieces.len())].bytes())),
        }
    });
}
