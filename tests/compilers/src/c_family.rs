//! Metal, OpenCL, CUDA and HIP, whose compilers confirm each part in a `static_assert`.

use crate::source::{self, Member};
use crate::{is_open, parts, tool::Scratch};
use gpu_layout::Layout;
use std::collections::HashMap;

pub fn compile(rules: &str, text: &str) -> Result<(), String> {
    let (file, command) = match rules {
        "Msl" => {
            ("a.metal", "clang-19 -x c++ -std=c++14 --target=spir64 -I. -fsyntax-only -Werror")
        }
        "OpenCl" => ("a.cl", "clang-19 -x cl -cl-std=CL1.2 --target=spir64 -fsyntax-only -Werror"),
        "Cuda" => ("a.cu", "nvcc -ptx"),
        "Hip" => ("a.hip", "hiprtc-compile"),
        _ => panic!("no compiler for {rules}"),
    };
    let scratch = Scratch::with(file, text);
    scratch.write("metal_stdlib", include_str!("../include/metal_stdlib"));
    scratch.run(&format!("{command} {file}")).map(drop)
}

pub fn verify(text: &str, roots: &[&Layout]) -> Result<(), String> {
    let rules = roots[0].rules().name();
    let check = if rules == "OpenCl" { "_Static_assert" } else { "static_assert" };
    let pads_three_lanes = matches!(rules, "Msl" | "OpenCl");
    let (structs, mut probe) = (source::structs(text), text.to_string());
    for root in roots {
        let name = root.type_name().to_string();
        let mut paths = Vec::new();
        list_paths(&structs, &name, &[], String::new(), &mut paths);
        let parts = parts::of_probe(root);
        if paths.len() * if is_open(root) { 1 } else { 2 } != parts.len() {
            return Err(format!("{name} is declared with other parts than it has: {paths:?}"));
        }
        if !is_open(root) {
            probe += &format!("{check}(sizeof({name}) == {}, \"size\");\n", root.size());
        }
        for (path, part) in paths.iter().zip(parts) {
            let (path, offset) = (&path[1..], part.offset);
            let size =
                part.width * if part.lanes == 3 && pads_three_lanes { 4 } else { part.lanes };
            probe += &format!(
                "{check}(__builtin_offsetof({name}, {path}) == {offset} \
                 && sizeof((({name} *)0)->{path}) == {size}, \"part\");\n"
            );
        }
    }
    compile(rules, &probe)
}

/// Adds the way to each part of a value, such as `.lights[1].color`.
fn list_paths(
    structs: &HashMap<&str, Vec<Member<'_>>>,
    ty: &str,
    lengths: &[usize],
    path: String,
    paths: &mut Vec<String>,
) {
    if let [len, inner @ ..] = lengths {
        for index in 0..*len {
            list_paths(structs, ty, inner, format!("{path}[{index}]"), paths);
        }
    } else if let Some(members) = structs.get(ty) {
        for Member { name, ty, lengths } in members {
            list_paths(structs, ty, lengths, format!("{path}.{name}"), paths);
        }
    } else if let [.., columns @ b'2'..=b'4', b'x', b'2'..=b'4'] = ty.as_bytes() {
        paths.extend((0..columns - b'0').map(|index| format!("{path}.columns[{index}]")));
    } else {
        paths.push(path);
    }
}
