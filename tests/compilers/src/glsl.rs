//! GLSL, from the decorations that glslang writes.

use crate::parts::{OPEN_LEN, Part};
use crate::{is_open, source::is_filler, tool::Scratch};
use gpu_layout::Layout;
use std::collections::HashMap;

/// Returns the disassembly of a module that `spirv-val` accepts.
pub fn compile(text: &str) -> Result<String, String> {
    let scratch = Scratch::with("a.comp", &format!("#version 460\n{text}\nvoid main() {{}}\n"));
    let scalar = if text.contains("scalar_block_layout") { "--scalar-block-layout" } else { "" };
    scratch.run("glslangValidator -V --target-env vulkan1.2 a.comp -o a.spv")?;
    scratch.run(&format!("spirv-val --target-env vulkan1.2 {scalar} a.spv"))?;
    scratch.run("spirv-dis --raw-id a.spv")
}

pub fn measure(text: &str, roots: &[&Layout], rules: &str) -> Result<Vec<Vec<Part>>, String> {
    let mut text = text.to_string();
    for (index, root) in roots.iter().enumerate() {
        let name = root.type_name();
        let members =
            if is_open(root) { format!("{name}_members") } else { format!("{name} two[2];") };
        text += &format!(
            "layout({rules}, binding = {index}) buffer Probe{index} {{ {members} }} probe{index};\n"
        );
    }
    let disassembly = compile(&text)?;
    let module = Module::parse(&disassembly);
    let probes = (0..roots.len()).map(|index| {
        let mut parts = Vec::new();
        module.list(module.ids[&*format!("Probe{index}")], 0, 0, &mut parts);
        parts
    });
    Ok(probes.collect())
}

#[derive(Default)]
struct Module<'a> {
    ids: HashMap<&'a str, &'a str>,
    /// The opcode and operands that define each id.
    definitions: HashMap<&'a str, Vec<&'a str>>,
    /// The value of a decoration or `"name"`, by id and member.
    facts: HashMap<(&'a str, Option<usize>, &'a str), &'a str>,
}

impl<'a> Module<'a> {
    fn parse(disassembly: &'a str) -> Self {
        let mut module = Self::default();
        for line in disassembly.lines() {
            let words: Vec<_> =
                line.split_whitespace().map(|word| word.trim_matches('"')).collect();
            let mut note = |id, member: &str, key, value| {
                module.facts.insert((id, member.parse().ok(), key), value);
            };
            match words[..] {
                ["OpMemberName", id, member, name] => note(id, member, "name", name),
                ["OpMemberDecorate", id, member, key, value] => note(id, member, key, value),
                ["OpDecorate", id, key, value] => note(id, "", key, value),
                ["OpName", id, name] => _ = module.ids.insert(name, id),
                [id, "=", ref rest @ ..] => _ = module.definitions.insert(id, rest.to_vec()),
                _ => {}
            }
        }
        module
    }

    fn list(&self, id: &str, offset: usize, matrix_stride: usize, parts: &mut Vec<Part>) {
        let number = |text: &str| text.parse::<usize>().unwrap();
        let fact = |member, key| self.facts.get(&(id, member, key)).copied();
        let mut repeat = |element, count, stride| {
            for index in 0..count {
                self.list(element, offset + index * stride, matrix_stride, parts);
            }
        };
        let stride = || number(fact(None, "ArrayStride").unwrap());
        match self.definitions[id][..] {
            ["OpTypeInt" | "OpTypeFloat", bits, ..] => {
                parts.push(Part { offset, width: number(bits) / 8, lanes: 1 });
            }
            ["OpTypePointer", ..] => parts.push(Part { offset, width: 8, lanes: 1 }),
            ["OpTypeVector", lane, lanes] => {
                let width = number(self.definitions[lane][1]) / 8;
                parts.push(Part { offset, width, lanes: number(lanes) });
            }
            ["OpTypeMatrix", column, count] => repeat(column, number(count), matrix_stride),
            ["OpTypeArray", element, len] => {
                repeat(element, number(self.definitions[len][2]), stride())
            }
            ["OpTypeRuntimeArray", element] => repeat(element, OPEN_LEN, stride()),
            ["OpTypeStruct", ref members @ ..] => {
                for (index, member) in members.iter().enumerate() {
                    let fact = |key| fact(Some(index), key);
                    if !is_filler(fact("name").unwrap()) {
                        let offset = offset + number(fact("Offset").unwrap());
                        self.list(member, offset, fact("MatrixStride").map_or(0, number), parts);
                    }
                }
            }
            ref other => panic!("unexpected {other:?}"),
        }
    }
}
