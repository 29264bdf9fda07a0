//! Reads any bytes as a language of the C family.
#![no_main]

use gpu_layout_model::rules::sets;
use gpu_layout_reflect::Dialect::{Cuda, Glsl, Hip, Hlsl, Metal, OpenCl, Slang};
use gpu_layout_reflect::{Dialect, Query, Reader, Reflection, Shader, Source, Type};

/// The digits `0` to `6` choose these, so that a seed can be text.
const DIALECTS: [Dialect; 7] = [Cuda, Hip, Metal, OpenCl, Glsl, Hlsl, Slang];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [language, options, text @ ..] = bytes else { return };
    if String::from_utf8_lossy(text).lines().any(leaves_the_seeds) {
        return;
    }
    let options = usize::from(options.wrapping_sub(b'0'));
    let shader = |text: &[u8]| Shader {
        base: concat!(env!("CARGO_MANIFEST_DIR"), "/seeds").into(),
        language: Some(DIALECTS[usize::from(language.wrapping_sub(b'0')) % DIALECTS.len()]),
        undefined_is_false: options % 2 == 1,
        rules: (options / 2).checked_sub(1).map(|index| sets::ALL[index % sets::ALL.len()]),
        ..Shader::new(Source::Memory("a".into(), text.into()))
    };
    let found = read(&shader(text));
    found.iter().flatten().for_each(assert_well_formed);
    if !text.contains(&b'\r') && found.iter().any(Option::is_some) {
        let lines: Vec<_> = text.split(|byte| *byte == b'\n').collect();
        assert_eq!(found, read(&shader(&lines.join(&b"\r\n"[..]))));
    }
});

/// Whether a line may name a file in another folder, on which a result must not depend.
fn leaves_the_seeds(line: &str) -> bool {
    (line.contains("include") || line.contains("import")) && line.contains(['/', '\\'])
}

fn read(shader: &Shader) -> [Option<Reflection>; 6] {
    let mut reader = Reader::default();
    [
        Query::Named("S".into()),
        Query::Named("n::T<float, 3>".into()),
        Query::Kernel("k".into()),
        Query::Binding(0, 0),
        Query::PushConstants,
        Query::Resources,
    ]
    .map(|query| reader.read(shader, &query).ok())
}

/// Parts come before their wholes, and members start within theirs.
fn assert_well_formed(found: &Reflection) {
    assert!(found.root.is_none_or(|root| root < found.types.len()));
    for (index, ty) in found.types.iter().enumerate() {
        match ty {
            Type::Struct { members, size, .. } | Type::Union { members, size, .. } => {
                assert!(members.iter().all(|member| member.ty < index && member.offset <= *size));
            }
            Type::Array { element, .. } => assert!(*element < index),
            Type::Pointer { pointee, .. } => {
                assert!(pointee.is_none_or(|it| it < found.types.len()))
            }
            _ => {}
        }
    }
}
