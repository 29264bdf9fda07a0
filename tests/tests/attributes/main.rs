//! Every attribute, and every pair, on every kind of field and type: each has the effect that the
//! manual gives it, or is a build error.
//!
//! There is one generic struct for each set of attributes. A first build shows which of them the
//! derive refuses. A second lays the others out for each kind, and `effects.rs` judges them.
#![cfg(not(miri))]

#[expect(dead_code, reason = "it runs in the second build, and is here to be linted")]
mod effects;
#[path = "../scratch/mod.rs"]
mod scratch;

use scratch::Scratch;
use std::collections::HashSet;

/// The values are those that `effects.rs` looks for.
const ON_A_FIELD: [&str; 22] = [
    "vector",
    "matrix",
    "array",
    "struct",
    "flatten",
    "row_major",
    "words",
    "atomic",
    "align = 64",
    "size = 256",
    "rename = \"renamed\"",
    "location = 9",
    "constant_id = 7",
    "normalized",
    "integer",
    "annotate(5_u8)",
    "pad",
    "skip",
    "pod = T",
    "via = T",
    "flags",
    "soa",
];

const ON_A_TYPE: [&str; 10] = [
    "vector",
    "matrix",
    "row_major",
    "align = 64",
    "size = 256",
    "rename = \"renamed\"",
    "annotate(5_u8)",
    "soa",
    "dispatch",
    "ty = f32",
];

const KINDS: [&str; 20] = [
    "u32",
    "f32",
    "u8",
    "u64",
    "bool",
    "Mode",
    "DevicePtr<f32>",
    "Vector<f32, 2>",
    "Matrix<f32, 2, 2>",
    "[u8; 4]",
    "[u32; 8]",
    "[[f32; 2]; 2]",
    "[Pair; 2]",
    "Pair",
    "Aligned",
    "Newtype",
    "PhantomData<u8>",
    "Box<Pair>",
    "Vec<u32>",
    "Vec<Pair>",
];

/// The two fields of a struct that has attributes of its own.
const BODIES: [&str; 6] = [
    "f32, f32",
    "Vector<f32, 2>, Vector<f32, 2>",
    "f32, u32",
    "f32, Box<f32>",
    "f32, Vec<f32>",
    "f32, PhantomData<u8>",
];

/// One item with its attributes, and its instances.
struct Item {
    holder: &'static str,
    attributes: Vec<&'static str>,
    /// The name is `$`.
    source: String,
    /// Each kind, with the arguments that make it.
    instances: Vec<(String, String)>,
}

fn singles_and_pairs(all: &'static [&'static str]) -> impl Iterator<Item = Vec<&'static str>> {
    (0..all.len()).flat_map(move |last| {
        (0..last).map(move |first| vec![all[first], all[last]]).chain([vec![all[last]]])
    })
}

/// The kinds whose traits allow these attributes. rustc itself refuses the others.
fn kinds(attributes: &[&str]) -> Vec<(String, String)> {
    let has = |attribute| attributes.contains(&attribute);
    let allowed = |kind: &&&str| {
        let is_copy = !kind.starts_with("Box") && !kind.starts_with("Vec<");
        (is_copy || !has("via = T") && !has("soa")) && (**kind == "Pair" || !has("soa"))
    };
    let instance = |kind: &&str| match () {
        () if has("pod = T") => (kind.to_string(), format!("<{kind}, [u8; size_of::<{kind}>()]>")),
        () => (kind.to_string(), format!("<{kind}, {kind}>")),
    };
    match has("flags") {
        true => ["u8", "u32", "u64"]
            .map(|bits| (bits.into(), format!("<{bits}, Flags<{bits}>>")))
            .into(),
        false => KINDS.iter().filter(allowed).map(instance).collect(),
    }
}

fn items() -> Vec<Item> {
    let mut items = Vec::new();
    for attributes in singles_and_pairs(&ON_A_FIELD) {
        let has = |attribute| attributes.contains(&attribute);
        let field = format!("#[gpu({})] it: F, ", attributes.join(", "));
        let marker = "#[gpu(skip)] marker: PhantomData<T>";
        let soa = if has("soa") { "#[gpu(soa)]" } else { "" };
        let bounds = match () {
            () if has("via = T") => "<T: GpuLayout + Into<F>, F: Copy + Into<T>>",
            () if has("flags") => "<T, F: Copy + bitflags::Flags<Bits: GpuLayout>>",
            () => "<T, F>",
        };
        let mut holders = vec![
            (
                "struct",
                format!("#[repr(C)] {soa} struct ${bounds} {{ before: u32, {marker}, {field} }}"),
            ),
            ("newtype", format!("#[repr(transparent)] struct ${bounds} {{ {marker}, {field} }}")),
        ];
        if attributes.len() == 1 {
            let lanes = format!(
                "#[repr(C)] #[gpu(vector)] struct ${bounds} {{ {field} other: T, {marker} }}"
            );
            holders.push(("lane", lanes));
        }
        for (holder, source) in holders {
            items.push(Item {
                holder,
                attributes: attributes.clone(),
                source,
                instances: kinds(&attributes),
            });
        }
    }
    for attributes in singles_and_pairs(&ON_A_TYPE) {
        let gpu = format!("#[gpu({})]", attributes.join(", "));
        let has_traits = |body: &&&str| {
            !attributes.contains(&"soa") || !body.contains("Box") && !body.contains("Vec<")
        };
        let bodies =
            BODIES.iter().filter(has_traits).map(|body| (body.to_string(), format!("<{body}>")));
        let alone = || vec![(String::new(), String::new())];
        for (holder, source, instances) in [
            ("type", format!("#[repr(C)] {gpu} struct $<A, B>(A, B);"), bodies.collect()),
            ("type", format!("#[repr(transparent)] {gpu} struct $(f32);"), alone()),
            ("enum", format!("#[derive(Clone, Copy)] #[repr(u32)] {gpu} enum $ {{ It }}"), alone()),
            (
                "variant",
                format!("#[derive(Clone, Copy)] #[repr(u32)] enum $ {{ {gpu} It }}"),
                alone(),
            ),
        ] {
            items.push(Item { holder, attributes: attributes.clone(), source, instances });
        }
    }
    items
}

#[test]
fn each_has_its_effect_or_is_a_build_error() {
    let scratch =
        Scratch::new("attributes", "bitflags = '2'\n[features]\ndefault = ['gpu-layout/bitflags']");
    scratch.write("src/effects.rs", include_str!("effects.rs"));
    let items = items();
    let declaration = |(index, item): (usize, &Item)| {
        format!("#[derive(GpuLayout)] {}\n", item.source.replace('$', &format!("S{index}")))
    };
    let program = |declarations: String, cases: String| {
        let uses =
            "mod effects; use {effects::*, gpu_layout::prelude::*, std::marker::PhantomData};";
        format!("{declarations}{uses}\nfn main() {{ judge(&[\n{cases}]) }}")
    };

    scratch.write(
        "src/main.rs",
        &program(items.iter().enumerate().map(declaration).collect(), String::new()),
    );
    let errors = scratch.try_cargo("check --message-format=short").unwrap_err();
    // An error with a code is rustc's, and so may be a mistake in this test.
    let refused: HashSet<usize> = (errors.lines().filter(|line| line.contains(": error: ")))
        .filter_map(|line| line.strip_prefix("src/main.rs:")?.split(':').next()?.parse().ok())
        .collect();

    let (mut declarations, mut cases) = (String::new(), String::new());
    for (index, item) in
        items.iter().enumerate().filter(|(index, _)| !refused.contains(&(index + 1)))
    {
        declarations += &declaration((index, item));
        let Item { holder, attributes, .. } = item;
        for (kind, arguments) in &item.instances {
            let ty = format!("S{index}{arguments}");
            let mut case = format!("Case::of::<{ty}>({holder:?}, &{attributes:?}, {kind:?})");
            for attribute in attributes {
                case += &match *attribute {
                    "via = T" | "flags" | "row_major" => format!(".on_host::<{ty}>()"),
                    "soa" => format!(".with_columns::<{ty}>()"),
                    "dispatch" => format!(".with_variants::<{ty}>()"),
                    _ => continue,
                };
            }
            cases += &format!("const {{ {case} }},\n");
        }
    }
    scratch.write("src/main.rs", &program(declarations, cases));
    print!("{}", scratch.cargo("run"));
}
