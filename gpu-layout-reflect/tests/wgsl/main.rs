//! Tests of the WGSL reader. Expected offsets follow the layout rules of the WGSL specification.
#![cfg(feature = "wgsl")]

mod conditions;
mod dialects;
mod files;
mod fuzz;
mod imports;
mod layout;
mod limits;
mod missing;
#[path = "../project/mod.rs"]
mod project;
mod resources;
mod statements;

use std::fs;

use gpu_layout_reflect::{Error, Query, Reader, Shader, Source, Type};
use project::{Answer, Project, ask, assert_refused, members, offsets};

fn memory(text: &str, defines: &[(&str, &str)]) -> Shader {
    Shader {
        base: env!("CARGO_TARGET_TMPDIR").into(),
        source: Source::Memory("main.wgsl".into(), text.into()),
        files: vec![],
        folders: vec![],
        defines: defines.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
        undefined_is_false: false,
        language: None,
        rules: None,
        table: None,
    }
}

/// Reads the struct `S`.
fn read(text: &str, defines: &[(&str, &str)]) -> Answer {
    ask(&memory(text, defines), Query::Named("S".into()))
}

/// Returns the names of the resources, with a space between each two.
#[track_caller]
fn names(answer: Answer) -> String {
    answer.unwrap().resources.iter().map(|one| &*one.name).collect::<Vec<_>>().join(" ")
}
