//! Compares the reader's buffers with those in the SPIR-V that a compiler makes of the same text.

use gpu_layout_compiler_tests::Scratch;
use gpu_layout_model::rules::RuleSet;
use gpu_layout_reflect::{Query, Reader, Reflection, Scalar, Type};

use crate::tally::{Tally, shader};

/// A compiler with its flags.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub command: &'a str,
    /// What it gives to uniform and to storage buffers, if the source does not say.
    pub rules: Option<[&'static RuleSet; 2]>,
    /// The macros by which the reader knows it.
    pub macros: &'static [&'static str],
}

/// `uniforms` says of each binding in `text` whether it is a uniform buffer.
pub fn check(
    file: &'static str,
    target: Target<'_>,
    (text, uniforms): (String, Vec<bool>),
    tally: &mut Tally,
) {
    let (Target { command, rules, macros }, scratch) = (target, Scratch::with(file, &text));
    scratch.run(&format!("{command} {file} -o a.spv")).unwrap_or_else(|error| panic!("{error}"));
    let module = shader("a.spv", std::fs::read(scratch.path("a.spv")).unwrap());
    let (mut source, mut reader) = (shader(file, &text), Reader::default());
    source.defines = macros.iter().map(|&name| (name.into(), "true".into())).collect();
    for (binding, is_uniform) in (0..).zip(uniforms) {
        source.rules = rules.map(|[uniform, storage]| if is_uniform { uniform } else { storage });
        let query = Query::Binding(0, binding);
        let Some(ours) = tally.count(reader.read(&source, &query)) else { continue };
        let [ours, theirs] = [ours, reader.read(&module, &query).unwrap()].map(|it| parts(&it));
        if let Some(at) =
            (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at))
        {
            let (ours, theirs, file) = (ours.get(at), theirs.get(at), scratch.keep());
            panic!(
                "binding {binding} of {}: we have {ours:?}, the compiler {theirs:?}",
                file.display()
            );
        }
    }
}

/// Describes each array and value in a buffer, and in what its addresses lead to.
fn parts(reflection: &Reflection) -> Vec<String> {
    let mut parts = Vec::new();
    list(&reflection.types, reflection.root.unwrap(), ("", 0), true, &mut parts);
    parts
}

fn list(
    types: &[Type],
    ty: usize,
    (name, offset): (&str, u64),
    follow: bool,
    parts: &mut Vec<String>,
) {
    // Only generated names count: Slang makes up its own for bit fields and a buffer's elements.
    let name = if name.starts_with("m_") { name } else { "" };
    let what = match types[ty] {
        Type::Struct { ref members, .. } => {
            for member in members.iter() {
                list(types, member.ty, (&member.name, offset + member.offset), follow, parts);
            }
            return;
        }
        Type::Array { element, len, stride } => {
            list(types, element, (name, offset), follow, parts);
            format!("{len:?} elements, {stride} apart")
        }
        Type::Pointer { pointee, .. } => {
            if follow {
                list(types, pointee.unwrap(), ("", 0), false, parts);
            }
            "an address".into()
        }
        Type::Enum(scalar, _) | Type::Bits { storage: scalar, .. } => lanes(scalar, 1),
        Type::Lanes(scalar, count) => lanes(scalar, count),
        ref other => format!("{other:?}"),
    };
    parts.push(format!("`{name}` at {offset}: {what}"));
}

/// Slang stores a `bool` as an `i32`, and other compilers as a `u32`.
fn lanes(scalar: Scalar, count: u8) -> String {
    format!("{count} of {}", if scalar == Scalar::I32 { "u32" } else { scalar.name() })
}
