//! The inspector: fields, reports, comparisons and reference layouts.

use gpu_layout::prelude::*;
use gpu_layout::{GoldenError, Layout};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// A point light.
///
/// Reports leave this paragraph out.
#[derive(GpuLayout)]
struct Light {
    /// In watts.
    power: f32,
    color: Vector<f32, 3>,
}

#[derive(GpuLayout)]
#[repr(i32)]
enum Mode {
    Off = -1,
    On = 1,
}

#[derive(GpuLayout)]
struct Scene {
    mode: Mode,
    lights: [Light; 2],
    spin: Matrix<f32, 2, 2>,
    time: f32,
}

const SCENE: &Layout = layout::<Scene, Std140>();
const FORMAT_1: &str = include_str!("reference/format_1.layout");

fn names(layout: &Layout) -> Vec<&'static str> {
    layout.fields().iter().map(|field| field.name()).collect()
}

#[test]
fn fields_have_a_name_type_place_and_doc_comment() {
    let facts = layout::<Light, Std430>().fields().iter().map(|field| {
        let ty = field.layout().type_name().to_string();
        (field.name(), ty, field.offset(), field.size(), field.align(), field.doc())
    });
    assert_eq!(
        facts.collect::<Vec<_>>(),
        [
            ("power", "f32".into(), 0, 4, 4, "In watts."),
            ("color", "vec3<f32>".into(), 16, 12, 16, "")
        ]
    );
}

#[test]
fn layouts_are_equal_if_their_rules_fields_and_places_are() {
    macro_rules! variants {
        ($($name:ident { $($fields:tt)* })*) => { $(#[derive(GpuLayout)] struct $name { $($fields)* })* };
}
    variants! {
        Lamp { power: f32, color: Vector<f32, 3> }
        Renamed { #[gpu(rename = "watts")] power: f32, color: Vector<f32, 3> }
        Retyped { power: u32, color: Vector<f32, 3> }
        Moved { power: f32, #[gpu(align = 32)] color: Vector<f32, 3> }
    }
    let light = layout::<Light, Std430>();
    assert_eq!(light, layout::<Lamp, Std430>());
    assert_eq!(light.fields(), layout::<Lamp, Std430>().fields());
    for other in [
        layout::<Renamed, Std430>(),
        layout::<Retyped, Std430>(),
        layout::<Moved, Std430>(),
        layout::<Light, Std140>(),
    ] {
        assert_ne!(light, other);
        assert_ne!(light.fields(), other.fields());
    }
}

#[test]
fn layouts_that_lead_back_to_themselves_can_be_compared() {
    #[derive(GpuLayout)]
    struct List {
        next: DevicePtr<List>,
    }
    #[derive(GpuLayout)]
    struct Head {
        next: DevicePtr<Light>,
    }
    let (list, head) = (layout::<List, Cuda>(), layout::<Head, Cuda>());
    let next = |holder: &Layout| holder.fields()[0].layout().kind();
    assert_ne!(list, head);
    assert_eq!(next(list), layout::<DevicePtr<List>, Cuda>().kind());
    assert_ne!(next(list), next(head));
}

#[test]
fn kinds_fields_and_scalars_compare_and_print() {
    use gpu_layout::{Kind, Scalar};
    let color = &layout::<Light, Std430>().fields()[1];
    assert_eq!(color.layout().kind(), Kind::Vector(Scalar::F32, 3));
    assert_ne!(color.layout().kind(), Kind::Vector(Scalar::F32, 4));
    assert_ne!(layout::<[f32; 5], Std430>().kind(), layout::<[f32; 6], Std430>().kind());
    assert_ne!(
        layout::<Matrix<f32, 2, 2>, Std430>().kind(),
        layout::<Matrix<f32, 2, 2>, Std140>().kind()
    );
    assert_eq!(color.to_string(), "color: vec3<f32> at byte 16");
    assert_eq!(format!("{} of {:>4}", color.layout().kind(), Scalar::F32), "vector of  f32");
}

#[test]
fn fields_come_in_offset_order() {
    use std::mem::offset_of;
    #[derive(GpuLayout)]
    struct Free {
        a: u8,
        #[gpu(skip)]
        b: u16,
        c: u64,
    }

    let mut in_rust =
        [(offset_of!(Free, a), "a"), (offset_of!(Free, b), "b"), (offset_of!(Free, c), "c")];
    in_rust.sort_unstable();
    assert_eq!(names(layout::<Free, Host>()), in_rust.map(|(_, name)| name));
    assert_eq!(names(layout::<Free, Std430>()), ["a", "c"]);
}

#[test]
fn a_report_shows_padding_and_a_better_order() {
    assert_eq!(
        layout::<Light, Std430>().to_string(),
        "\
Light under Std430: size 32, align 16
// A point light.
offset  size  align  field           type
     0     4      4  power           f32        // In watts.
     4    12         (padding)
    16    12     16  color           vec3<f32>
    28     4         (tail padding)
16 of 32 bytes wasted on padding
this order takes 16 bytes: color, power"
    );
}

#[test]
fn a_report_opens_nested_structs() {
    assert_eq!(
        SCENE.to_string(),
        "\
Scene under Std140: size 128, align 16
offset  size  align  field             type
     0     4      4  mode              Mode
     4    12         (padding)
    16    64     16  lights            array<Light, 2>, stride 32
    16     4      4    power           f32                         // In watts.
    20    12           (padding)
    32    12     16    color           vec3<f32>
    44     4           (tail padding)
    80    32     16  spin              mat2x2<f32>, stride 16      (16 bytes of padding inside)
   112     4      4  time              f32
   116    12         (tail padding)
72 of 128 bytes wasted on padding
this order takes 112 bytes: lights, spin, mode, time"
    );
}

#[test]
fn no_order_is_offered_where_none_is_smaller() {
    let full = layout::<(Vector<f32, 3>, f32), Std430>().to_string();
    assert!(full.ends_with("\nno bytes wasted"), "{full}");
    let padded = layout::<(u8, u32), Std430>().to_string();
    assert!(padded.ends_with("\n3 of 8 bytes wasted on padding"), "{padded}");
}

#[test]
fn the_better_order_puts_a_scalar_after_each_vec3() {
    type Vec3 = Vector<f32, 3>;
    let report = layout::<(Vec3, Vec3, f32, f32), Std430>().to_string();
    assert!(report.ends_with("this order takes 32 bytes: 0, 2, 1, 3"), "{report}");
}

#[test]
fn a_report_gives_the_stride_of_a_trailing_vec() {
    let report = layout::<(u32, Vec<Light>), Std430>().to_string();
    assert!(report.contains("size 16 + n x 32, align 16"), "{report}");
}

#[test]
fn side_by_side_marks_the_rows_that_differ() {
    assert_eq!(
        layout::<Light, Std140>().side_by_side(layout::<Light, HlslCbuffer>()).to_string(),
        "   field    offset  size  Light under Std140  |  offset  size  Light under HlslCbuffer
   power         0     4  f32                 |       0     4  f32
!  color        16    12  vec3<f32>           |       4    12  vec3<f32>
!  (size)             32                      |            16
   (align)            16                      |            16
2 rows differ"
    );
    assert!(SCENE.side_by_side(SCENE).to_string().ends_with("\nno differences"));
}

#[test]
fn side_by_side_lists_fields_that_only_one_type_has() {
    #[derive(GpuLayout)]
    struct Lamp {
        power: f32,
        tint: Vector<f32, 3>,
    }

    let view = layout::<Light, Std430>().side_by_side(layout::<Lamp, Std430>()).to_string();
    let marked = view.lines().filter(|line| line.starts_with('!'));
    let marked: Vec<_> =
        marked.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(marked, ["! color 16 12 vec3<f32> | - - -", "! tint - - - | 16 12 vec3<f32>"]);
}

/// An empty folder for one test.
fn folder(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("reference").join(test);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Checks `SCENE` against a copy of `text`, so that the update switch cannot reach the original.
fn check(test: &str, text: &str) -> Result<(), GoldenError> {
    let path = folder(test).join("scene.layout");
    fs::write(&path, text).unwrap();
    SCENE.check_golden(path)
}

#[test]
fn a_reference_layout_of_format_1_opens() {
    check("format_1", FORMAT_1).unwrap();
}

#[test]
fn the_method_has_a_second_name() {
    let path = folder("second_name").join("scene.layout");
    fs::write(&path, FORMAT_1).unwrap();
    SCENE.check_golden(&path).unwrap();
    assert!(layout::<Scene, Std430>().check_golden(&path).is_err());
}

#[test]
fn a_reference_layout_survives_editors() {
    check("bom", &format!("\u{FEFF}{FORMAT_1}")).unwrap();
    check("crlf", &FORMAT_1.replace('\n', "\r\n")).unwrap();
    check("comments", &FORMAT_1.replace('\n', " # reviewed\n# twice\n\n")).unwrap();
    check("spacing", &FORMAT_1.replace(", ", ",").replace(' ', " \t ")).unwrap();
    check("last_line", FORMAT_1.trim_end()).unwrap();
}

#[test]
fn a_changed_layout_gives_a_diff() {
    let old = FORMAT_1.replace("time: offset 112", "time: offset 116").replace("Mode.On = 1", "");
    let error = check("changed", &old).unwrap_err();
    let GoldenError::Changed(_, diff) = &error else { panic!("{error}") };
    assert_eq!(
        diff,
        "\n- Scene.time: offset 116, size 4, f32\n+ Mode.On = 1\n+ Scene.time: offset 112, size 4, f32"
    );
    assert!(format!("{error:?}").contains(diff), "`unwrap` must show the diff");
}

#[test]
fn another_format_or_an_empty_file_is_an_error() {
    for text in [&FORMAT_1.replace("reference 1", "reference 2"), ""] {
        assert!(matches!(check("format", text), Err(GoldenError::Format(..))), "{text}");
    }
}

#[test]
fn a_missing_reference_layout_is_an_error_that_names_the_switch() {
    let path = folder("missing").join("scene.layout");
    let error = SCENE.check_golden(&path).unwrap_err();
    let cause: &std::io::Error = std::error::Error::source(&error).unwrap().downcast_ref().unwrap();
    assert_eq!(cause.kind(), std::io::ErrorKind::NotFound);
    let message = error.to_string();
    assert!(
        message.contains("scene.layout") && message.contains("GPU_LAYOUT_UPDATE=1"),
        "{message}"
    );
    assert!(!path.exists());
}

#[test]
fn the_update_switch_writes_the_file() {
    // The switch is read from the environment, so the test runs itself as a child to set it.
    if let Some(path) = env::var_os("REFERENCE_OF_CHILD") {
        return SCENE.check_golden(path).unwrap();
    }
    let path = folder("update").join("new/scene.layout");
    let passes = |switch: &str| {
        let mut child = Command::new(env::current_exe().unwrap());
        child.args(["--exact", "the_update_switch_writes_the_file"]);
        child.env("REFERENCE_OF_CHILD", &path).env("GPU_LAYOUT_UPDATE", switch);
        child.output().unwrap().status.success()
    };
    let without_comment = FORMAT_1.split_once('\n').unwrap().1;

    assert!(!passes("0") && !path.exists());
    assert!(passes("1"));
    assert_eq!(fs::read_to_string(&path).unwrap(), without_comment);

    fs::write(&path, FORMAT_1.replace("offset 112", "offset 116")).unwrap();
    assert!(passes("1"));
    assert_eq!(fs::read_to_string(&path).unwrap(), without_comment);

    fs::write(&path, FORMAT_1).unwrap();
    assert!(passes("1"));
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        FORMAT_1,
        "a file that holds keeps its comments"
    );
}
