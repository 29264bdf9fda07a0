//! HLSL, from Slang's reflection.

use crate::parts::Part;
use crate::source::{self, Member};
use crate::tool::Scratch;
use gpu_layout::Layout;
use serde_json::Value;
use std::collections::HashMap;

pub fn compile(text: &str) -> Result<Value, String> {
    let scratch = Scratch::with("a.hlsl", text);
    scratch.run("slangc a.hlsl -target hlsl -no-codegen -reflection-json a.json")?;
    Ok(serde_json::from_str(&scratch.read("a.json")).unwrap())
}

/// Returns the reflection of a struct that holds two of each root, in this kind of `buffer`.
pub fn reflect(
    text: &str,
    roots: &[&Layout],
    buffer: &str,
) -> Result<(String, Vec<Value>), String> {
    let mut text = text.to_string();
    for (index, root) in roots.iter().enumerate() {
        let name = root.type_name();
        text += &format!(
            "struct Probe{index} {{\n{name} two[2];\n}};\n{buffer}<Probe{index}> probe{index};\n"
        );
    }
    let mut reflection = compile(&text)?;
    let key = if buffer == "ConstantBuffer" { "elementType" } else { "resultType" };
    let probes = reflection["parameters"].as_array_mut().unwrap().iter_mut();
    Ok((text, probes.map(|probe| probe["type"][key].take()).collect()))
}

pub fn measure(text: &str, roots: &[&Layout], buffer: &str) -> Result<Vec<Vec<Part>>, String> {
    let (text, probes) = reflect(text, roots, buffer)?;
    let structs = source::structs(&text);
    let probes = probes.iter().map(|probe| {
        let mut parts = Vec::new();
        list(&structs, probe, Place::default(), &mut parts);
        parts
    });
    Ok(probes.collect())
}

pub fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// The size of a scalar type.
pub fn width(scalar: &Value) -> usize {
    let bits = scalar["scalarType"].as_str().unwrap().trim_start_matches(char::is_alphabetic);
    bits.parse().unwrap_or(32) / 8
}

/// The reflection has no stride or order for a matrix, so they come from its size and the text.
#[derive(Clone, Copy, Default)]
struct Place {
    offset: usize,
    size: usize,
    row_major: bool,
}

fn list(structs: &HashMap<&str, Vec<Member<'_>>>, ty: &Value, place: Place, parts: &mut Vec<Part>) {
    let part = |scalar: &Value, lanes| Part { offset: place.offset, width: width(scalar), lanes };
    let element = &ty["elementType"];
    match ty["kind"].as_str().unwrap() {
        "scalar" => parts.push(part(ty, 1)),
        "vector" => parts.push(part(element, number(&ty["elementCount"]))),
        "matrix" => {
            let (rows, columns) = (number(&ty["rowCount"]), number(&ty["columnCount"]));
            let (lines, lanes) = if place.row_major { (rows, columns) } else { (columns, rows) };
            let line = part(element, lanes);
            parts.extend(line.repeated(lines, (place.size - lanes * line.width) / (lines - 1)));
        }
        "array" => {
            let (len, stride) = (number(&ty["elementCount"]), number(&ty["uniformStride"]));
            let size = place.size - (len - 1) * stride;
            for index in 0..len {
                let offset = place.offset + index * stride;
                list(structs, element, Place { offset, size, ..place }, parts);
            }
        }
        "struct" => {
            let fields = ty["fields"].as_array().unwrap().iter();
            let fields = fields.filter(|field| !source::is_filler(field["name"].as_str().unwrap()));
            for (field, member) in fields.zip(&structs[ty["name"].as_str().unwrap()]) {
                assert_eq!(field["name"], member.name);
                let place = Place {
                    offset: place.offset + number(&field["binding"]["offset"]),
                    size: number(&field["binding"]["size"]),
                    row_major: member.ty.starts_with("row_major"),
                };
                list(structs, &field["type"], place, parts);
            }
        }
        other => panic!("unexpected {other}"),
    }
}
