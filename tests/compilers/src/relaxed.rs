//! DXC's default layout for SPIR-V. No package has DXC, so Slang reads the text, and this file
//! places its types by the rule in DXC's documentation. The corpus test holds both to DXC's records.

use crate::hlsl::{number, reflect, width};
use crate::parts::Part;
use crate::source::{self, Member};
use gpu_layout::Layout;
use serde_json::Value;
use std::collections::HashMap;

/// Arrays, matrices and structs align to at least `least_align`.
pub fn measure(
    text: &str,
    roots: &[&Layout],
    least_align: usize,
) -> Result<Vec<Vec<Part>>, String> {
    let (text, probes) = reflect(text, roots, "StructuredBuffer")?;
    let rules = Rules { structs: source::structs(&text), least_align };
    Ok(probes.iter().map(|probe| rules.place(probe, false).parts).collect())
}

struct Rules<'a> {
    structs: HashMap<&'a str, Vec<Member<'a>>>,
    least_align: usize,
}

struct Placed {
    size: usize,
    align: usize,
    parts: Vec<Part>,
}

impl Placed {
    fn vector(width: usize, lanes: usize) -> Self {
        let parts = vec![Part { offset: 0, width, lanes }];
        Self { size: width * lanes, align: width * lanes.next_power_of_two(), parts }
    }

    fn at(&self, start: usize) -> impl Iterator<Item = Part> {
        self.parts.iter().map(move |&part| Part { offset: start + part.offset, ..part })
    }
}

impl Rules<'_> {
    fn place(&self, ty: &Value, row_major: bool) -> Placed {
        let element = &ty["elementType"];
        match ty["kind"].as_str().unwrap() {
            "scalar" => Placed::vector(width(ty), 1),
            "vector" => Placed::vector(width(element), number(&ty["elementCount"])),
            "matrix" => {
                let (rows, columns) = (number(&ty["rowCount"]), number(&ty["columnCount"]));
                let (lines, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
                self.array(&Placed::vector(width(element), lanes), lines)
            }
            "array" => self.array(&self.place(element, row_major), number(&ty["elementCount"])),
            _ => self.structure(ty),
        }
    }

    fn array(&self, element: &Placed, len: usize) -> Placed {
        let align = element.align.max(self.least_align);
        let stride = element.size.next_multiple_of(align);
        let parts = (0..len).flat_map(|index| element.at(index * stride)).collect();
        Placed { size: stride * len, align, parts }
    }

    fn structure(&self, ty: &Value) -> Placed {
        let mut all = Placed { size: 0, align: self.least_align, parts: Vec::new() };
        for field in ty["fields"].as_array().unwrap() {
            let mut members = self.structs[ty["name"].as_str().unwrap()].iter();
            // A filler is not among them.
            let member = members.find(|member| field["name"] == member.name);
            let row_major = member.is_some_and(|member| member.ty.starts_with("row_major"));
            let placed = self.place(&field["type"], row_major);

            let mut offset = all.size.next_multiple_of(placed.align);
            if field["type"]["kind"] == "vector" && placed.parts[0].width <= 4 {
                offset = all.size.next_multiple_of(placed.parts[0].width);
                if offset / 16 != (offset + placed.size - 1) / 16 {
                    offset = offset.next_multiple_of(16);
                }
            }
            all.parts.extend(placed.at(offset).filter(|_| member.is_some()));
            (all.size, all.align) = (offset + placed.size, all.align.max(placed.align));
        }
        Placed { size: all.size.next_multiple_of(all.align), ..all }
    }
}
