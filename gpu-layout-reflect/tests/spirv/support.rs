//! Helpers for the tests of the SPIR-V and reference layout readers.

use gpu_layout_reflect::{Error, Query, Reader, Reflection, Shader, Source, Type};

/// Gives the specialization constant of `blocks.comp` its default.
pub fn read(bytes: impl AsRef<[u8]>, query: &Query) -> Result<Reflection, Error> {
    match read_with(&bytes, query, &[]) {
        Err(error) if error.message().contains("can specialize") => {
            read_with(bytes, query, &[("0", "3")])
        }
        answer => answer,
    }
}

pub fn read_with(
    bytes: impl AsRef<[u8]>,
    query: &Query,
    defines: &[(&str, &str)],
) -> Result<Reflection, Error> {
    let shader = Shader {
        base: ".".into(),
        source: Source::Memory("input".into(), bytes.as_ref().into()),
        files: Vec::new(),
        folders: Vec::new(),
        defines: defines.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
        undefined_is_false: false,
        language: None,
        rules: None,
        table: None,
    };
    Reader::default().read(&shader, query)
}

pub fn named(name: &str) -> Query {
    Query::Named(name.into())
}

/// Spells the type that `query` selects, with `@` before offsets and `/` before strides.
pub fn layout(bytes: impl AsRef<[u8]>, query: &Query) -> String {
    let reflection = read(bytes, query).unwrap();
    spell(&reflection.types, reflection.root.unwrap())
}

fn spell(types: &[Type], index: usize) -> String {
    match &types[index] {
        Type::Lanes(scalar, 1) | Type::Enum(scalar, _) => format!("{scalar:?}"),
        Type::Lanes(scalar, lanes) => format!("{scalar:?}x{lanes}"),
        Type::Matrix { scalar, columns, rows, row_major, stride } => {
            let order = if row_major.unwrap() { "rows" } else { "columns" };
            format!("{scalar:?} {columns}c{rows}r by {order}/{stride}")
        }
        Type::Array { element, len, stride } => {
            let len = len.map(|len| format!("; {len}")).unwrap_or_default();
            format!("[{}{len}]/{stride}", spell(types, *element))
        }
        Type::Struct { name, members, .. } => {
            let members = members
                .iter()
                .map(|it| format!("{}@{} {}", it.name, it.offset, spell(types, it.ty)));
            format!("{name}{{{}}}", members.collect::<Vec<_>>().join(", "))
        }
        Type::Pointer { pointee, .. } => match pointee.map(|pointee| &types[pointee]) {
            Some(Type::Struct { name, .. }) => format!("*{name}"),
            _ => "*".into(),
        },
        other => panic!("SPIR-V has no {other:?}"),
    }
}

#[track_caller]
pub fn assert_refused(bytes: impl AsRef<[u8]>, query: &Query, parts: &[&str]) {
    let message = read(bytes, query).unwrap_err().to_string();
    for part in parts.iter().chain(&["input", "\nfix: "]) {
        assert!(message.contains(part), "`{part}` is not in: {message}");
    }
}

/// Reads `rounds` copies of `original`, each changed a few times by `mutate` with seeded numbers.
pub fn fuzz(
    original: &[u8],
    queries: &[Query],
    rounds: usize,
    mutate: impl Fn(&mut Vec<u8>, &mut dyn FnMut(usize) -> usize),
) {
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let mut below = |bound: usize| {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        (state >> 16) as usize % bound
    };
    let mut accepted = 0;
    for round in 0..rounds {
        let mut bytes = original.to_vec();
        for _ in 0..=below(3) {
            mutate(&mut bytes, &mut below);
        }
        if let Ok(reflection) = read(bytes, &queries[round % queries.len()]) {
            // Spelling follows the indices, so it fails on a bad one or on a cycle.
            (0..reflection.types.len()).for_each(|index| drop(spell(&reflection.types, index)));
            accepted += 1;
        }
    }
    assert!(0 < accepted && accepted < rounds, "{accepted} of {rounds} mutants were accepted");
}
