//! Helpers for the tests of the readers of source code.
#![allow(dead_code, reason = "each test binary uses a part")]

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use gpu_layout_reflect::{Error, Member, Query, Reader, Reflection, Shader, Source, Type};

pub type Answer = Result<Reflection, Error>;

/// Files in a folder of their own. The first is the shader.
pub struct Project(pub Shader);

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name =
            format!("project-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let base = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        let project = Self(Shader { base, ..Shader::new(Source::File(files[0].0.into())) });
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.base.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn folder(mut self, folder: &str) -> Self {
        self.0.folders.push(folder.into());
        self
    }

    pub fn file(mut self, file: &str) -> Self {
        self.0.files.push(file.into());
        self
    }

    pub fn define(mut self, name: &str, value: &str) -> Self {
        self.0.defines.push((name.into(), value.into()));
        self
    }

    pub fn resources(&self) -> Answer {
        ask(&self.0, Query::Resources)
    }

    pub fn named(&self, name: &str) -> Answer {
        ask(&self.0, Query::Named(name.into()))
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0.base);
    }
}

pub fn ask(shader: &Shader, query: Query) -> Answer {
    Reader::default().read(shader, &query)
}

#[track_caller]
pub fn members(reflection: &Reflection) -> &[Member] {
    match &reflection.types[reflection.root.unwrap()] {
        Type::Struct { members, .. } => members,
        other => panic!("{other:?} is not a struct"),
    }
}

#[track_caller]
pub fn offsets(answer: Answer) -> Vec<u64> {
    members(&answer.unwrap()).iter().map(|member| member.offset).collect()
}

#[track_caller]
pub fn assert_refused(answer: Answer, parts: &[&str]) {
    let message = answer.unwrap_err().to_string();
    for part in parts {
        assert!(message.contains(part), "`{part}` is not in: {message}");
    }
}
