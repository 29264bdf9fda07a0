//! Turns the corpus of compiler-made layouts into Rust structs and a table of expectations.

use serde_json::Value;
use std::fmt::Write;
use std::{env, fs, path::Path};

const RULES: [(&str, &str); 13] = [
    ("std140", "Std140"),
    ("std430", "Std430"),
    ("scalar", "ScalarBlock"),
    ("wgsl", "WgslStorage"),
    ("wgsl_uniform", "WgslUniform"),
    ("hlsl_cbuffer", "HlslCbuffer"),
    ("hlsl_structured", "HlslStructured"),
    ("relaxed_std140", "RelaxedStd140"),
    ("relaxed_std430", "RelaxedStd430"),
    ("msl", "Msl"),
    ("cuda", "Cuda"),
    ("hip", "Hip"),
    ("opencl", "OpenCl"),
];

fn main() {
    let dxc = records("corpus/dxc.jsonl");
    let (mut modules, mut cases) = (String::new(), String::new());
    for (index, record) in records("corpus/layouts.jsonl").iter().enumerate() {
        let id = text(&record["id"]);
        let structs = list(&record["structs"]);
        // Rust's own layout must not matter, so it varies.
        let repr = ["C", "Rust", "C, packed", "C"][index % 4];
        let has_columns = index % 5 == 0;
        let attributes = format!(
            "#[repr({repr})] {}",
            if has_columns { "#[derive(Clone, Copy)] #[gpu(soa)]" } else { "" }
        );
        let items: String = structs.iter().map(|item| rust_struct(item, id, &attributes)).collect();
        _ = writeln!(modules, "pub mod {id} {{ use super::*; {items} }}");

        let root = format!("{id}::{}", text(&structs[structs.len() - 1]["name"]));
        let by_dxc = dxc.iter().find(|other| other["id"] == id).unwrap_or(&Value::Null);
        assert!(
            by_dxc.is_null() || by_dxc["structs"] == record["structs"],
            "{id} has two meanings"
        );
        let entries: String =
            (0..RULES.len()).map(|turn| entry([record, by_dxc], &root, index, turn)).collect();
        let rules = ["Std430", "ScalarBlock", "Std140", "Packed"][index / 5 % 4];
        let columns = if has_columns {
            format!("Some(Transposers::of::<{root}, {rules}>())")
        } else {
            "None".into()
        };
        _ = writeln!(cases, "Case {{ id: {id:?}, under: &[{entries}], columns: {columns} }},");
    }
    let out = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("corpus.rs");
    fs::write(out, format!("{modules}\npub static CASES: &[Case] = &[\n{cases}];"))
        .expect("OUT_DIR is writable");
}

fn records(path: &str) -> Vec<Value> {
    println!("cargo::rerun-if-changed={path}");
    let corpus = fs::read_to_string(path).expect("the corpus is in the package");
    corpus.lines().map(|line| serde_json::from_str(line).expect("each line is JSON")).collect()
}

fn entry(records: [&Value; 2], root: &str, index: usize, turn: usize) -> String {
    let (key, rules) = RULES[turn];
    let [first, by_dxc] = records.map(|record| &record["layouts"][key]);
    let measured = if first.is_null() { by_dxc } else { first };
    let compilers = [first, by_dxc].iter().filter(|layout| !layout.is_null()).count();
    for number in ["size", "offsets", "leaves"] {
        assert!(compilers < 2 || first[number] == by_dxc[number], "compilers disagree on {root}");
    }
    let expected = match measured {
        Value::Null => "Expected::Unknown".into(),
        _ if measured.get("invalid").is_some() => "Expected::Invalid".into(),
        _ => {
            // Compiling every writer would take minutes, so each case has those of a few rule sets.
            let has_movers =
                (index + turn).is_multiple_of(RULES.len()) || key == "cuda" && index < 67;
            let is_element = key != "wgsl_uniform"
                || measured["size"].as_u64().is_some_and(|size| size.is_multiple_of(16));
            let movers = if has_movers && is_element {
                format!("Some(Movers::of::<{root}, {rules}>())")
            } else {
                "None".into()
            };
            let [size, offsets, leaves] = ["size", "offsets", "leaves"].map(|key| &measured[key]);
            let align = measured["align"].as_u64();
            format!(
                "Expected::Layout(Measured {{ records: {compilers}, size: {size}, align: {align:?}, offsets: &{offsets}, leaves: &{leaves}, movers: {movers} }})"
            )
        }
    };
    format!("Under {{ layout: <{root} as Describe<{rules}>>::LAYOUT, expected: {expected} }},")
}

fn rust_struct(item: &Value, id: &str, attributes: &str) -> String {
    let (mut fields, mut names) = (String::new(), String::new());
    for field in list(&item["fields"]) {
        let (name, ty) = (text(&field["name"]), text(&field["type"]));
        let attribute = if ty.starts_with("array") { "#[gpu(array)]" } else { "" };
        _ = write!(fields, "{attribute} pub {name}: {},", rust_type(ty));
        _ = write!(names, "{name}: {},", rust_type(ty));
    }
    let name = text(&item["name"]);
    // One shader file declares every case, so their names must differ.
    format!(
        "#[derive(GpuLayout)] #[gpu(rename = \"{name}_{id}\")] {attributes} \
         pub struct {name} {{ {fields} }} leaves!({name} {{ {names} }});"
    )
}

fn rust_type(ty: &str) -> String {
    let Some((head, inner)) = ty.strip_suffix('>').and_then(|ty| ty.split_once('<')) else {
        return ty.into();
    };
    match (head.strip_prefix("vec"), head.strip_prefix("mat"), inner.rsplit_once(',')) {
        (Some(lanes), ..) => format!("Vector<{inner}, {lanes}>"),
        (_, Some(shape), _) => format!("Matrix<{inner}, {}>", shape.replace('x', ", ")),
        (.., Some((element, len))) => format!("[{}; {len}]", rust_type(element)),
        _ => panic!("unknown type {ty}"),
    }
}

fn text(value: &Value) -> &str {
    value.as_str().expect("a string")
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("an array")
}
