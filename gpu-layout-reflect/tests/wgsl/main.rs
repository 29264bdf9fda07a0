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
mod resources;
mod statements;

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use gpu_layout_reflect::{Error, Member, Query, Reader, Reflection, Shader, Source, Type};

type Answer = Result<Reflection, Error>;

fn memory(text: &str, defines: &[(&str, &str)]) -> Shader {
    Shader {
        base: env!("CARGO_TARGET_TMPDIR").into(),
        source: Source::Memory("main.wgsl".into(), text.into()),
        files: vec![],
        folders: vec![],
        defines: defines.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
        undefined_is_false: false,
    }
}

/// Files in a folder of their own. The first is the shader.
struct Project(Shader);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("wgsl-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let base = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        let project =
            Self(Shader { base, source: Source::File(files[0].0.into()), ..memory("", &[]) });
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.base.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn folder(mut self, folder: &str) -> Self {
        self.0.folders.push(folder.into());
        self
    }

    fn file(mut self, file: &str) -> Self {
        self.0.files.push(file.into());
        self
    }

    fn define(mut self, name: &str, value: &str) -> Self {
        self.0.defines.push((name.into(), value.into()));
        self
    }

    fn resources(&self) -> Answer {
        ask(&self.0, Query::Resources)
    }

    fn named(&self, name: &str) -> Answer {
        ask(&self.0, Query::Named(name.into()))
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0.base);
    }
}

fn ask(shader: &Shader, query: Query) -> Answer {
    Reader::default().read(shader, &query)
}

/// Reads the struct `S`.
fn read(text: &str, defines: &[(&str, &str)]) -> Answer {
    ask(&memory(text, defines), Query::Named("S".into()))
}

#[track_caller]
fn members(reflection: &Reflection) -> &[Member] {
    match &reflection.types[reflection.root.unwrap()] {
        Type::Struct { members, .. } => members,
        other => panic!("{other:?} is not a struct"),
    }
}

#[track_caller]
fn offsets(answer: Answer) -> Vec<u64> {
    members(&answer.unwrap()).iter().map(|member| member.offset).collect()
}

/// Returns the names of the resources, with a space between each two.
#[track_caller]
fn names(answer: Answer) -> String {
    answer.unwrap().resources.iter().map(|one| &*one.name).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_refused(answer: Answer, parts: &[&str]) {
    let message = answer.unwrap_err().to_string();
    for part in parts {
        assert!(message.contains(part), "`{part}` is not in: {message}");
    }
}
