//! The texts that tokens point into.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gpu_layout_model::shader::{List, Location, Str};

use super::disk::{self, Disk};
use super::token::{Doubt, Token};
use crate::error::{Error, ErrorKind};
use crate::input;
use crate::request::Shader;

pub(crate) struct File {
    pub name: Arc<str>,
    pub path: Option<PathBuf>,
    pub text: String,
}

/// The reason for a doubt.
pub(crate) enum Cause {
    Message(Error),
    /// The name in a condition that has no value.
    Missing(Token),
    /// Two doubts, and the first simple cause within them.
    Both([Doubt; 2], Doubt),
}

#[derive(Default)]
pub(crate) struct Sources {
    /// The shader itself comes first.
    files: Vec<File>,
    by_identity: HashMap<PathBuf, u32>,
    pub causes: Vec<Cause>,
    read: usize,
    pub tokenized: usize,
    pub disk: Disk,
    /// The folders of the [`Shader`], as absolute paths.
    pub base: PathBuf,
    pub folders: Vec<PathBuf>,
    /// Its further files.
    pub given: Vec<u32>,
}

impl Sources {
    /// Starts with the shader's own `text`, and reads the further files that it is given.
    pub fn new(shader: &Shader, name: &str, text: &str) -> Result<Self, Error> {
        let base = input::absolute(&Path::new(".").join(&shader.base));
        let folders: Vec<_> = shader.folders.iter().map(|folder| base.join(folder)).collect();
        if let Some(missing) = folders.iter().find(|folder| !folder.is_dir()) {
            let text = format!("there is no import folder {}; check the path", missing.display());
            return Err(Error::new(ErrorKind::Io, text));
        }
        let mut sources = Self { base, folders, ..Self::default() };
        sources.add(name, input::path_of(shader), text);
        for file in &shader.files {
            let file = sources.open(&sources.base.join(file))?;
            sources.given.push(file);
        }
        Ok(sources)
    }

    pub fn add(&mut self, name: &str, path: Option<PathBuf>, text: &str) -> u32 {
        let file = self.files.len() as u32;
        if let Some(path) = &path {
            self.by_identity.insert(disk::identity(path), file);
        }
        self.read += text.len();
        self.files.push(File { name: name.into(), path, text: text.to_owned() });
        file
    }

    /// Reads the file at `path`, unless it has been read under any spelling.
    pub fn open(&mut self, path: &Path) -> Result<u32, Error> {
        if let Some(&file) = self.by_identity.get(&disk::identity(path)) {
            return Ok(file);
        }
        let path = input::absolute(path);
        let name = path.strip_prefix(&self.base).unwrap_or(&path).display().to_string();
        let bytes = self.disk.read(&path, &name, input::LIMIT.saturating_sub(self.read))?;
        Ok(self.add(&name, Some(path), input::text(&bytes, &name)?))
    }

    /// Takes note that `file` is gone through once more.
    pub fn count_pass(&mut self, file: u32) -> Result<(), Error> {
        // One file can be pasted into many modules, which the limit on reading does not see.
        self.tokenized += self.file(file).text.len();
        if self.tokenized > 3 * input::LIMIT {
            return Err(input::too_large(&self.file(file).name));
        }
        Ok(())
    }

    pub fn file(&self, file: u32) -> &File {
        &self.files[file as usize]
    }

    pub fn folder_of(&self, file: u32) -> PathBuf {
        self.file(file).path.as_deref().and_then(Path::parent).unwrap_or(&self.base).to_owned()
    }

    pub fn imported_paths(&self) -> List<Str> {
        let paths = self.files[1..].iter().filter_map(|file| file.path.as_ref());
        paths.map(|path| (*path.to_string_lossy()).into()).collect()
    }

    pub fn text(&self, token: &Token) -> &str {
        &self.file(token.file).text[token.start as usize..token.end as usize]
    }

    pub fn texts(&self, tokens: &[Token]) -> Vec<&str> {
        tokens.iter().map(|token| self.text(token)).collect()
    }

    /// Returns the text of `tokens`, with one space wherever anything stands between two.
    pub fn spelling(&self, tokens: &[Token]) -> String {
        let mut text = String::new();
        for (index, token) in tokens.iter().enumerate() {
            if index > 0 && tokens[index - 1].end != token.start {
                text.push(' ');
            }
            text += self.text(token);
        }
        text
    }

    /// Returns the segments of a name that [`path_len`](super::token::path_len) has measured.
    pub fn segments(&self, path: &[Token]) -> Vec<String> {
        path.iter().step_by(2).map(|token| self.text(token).to_owned()).collect()
    }

    pub fn location(&self, token: &Token) -> Location {
        Location { file: (*self.file(token.file).name).into(), line: Some(token.line) }
    }

    pub fn place(&self, token: &Token) -> String {
        format!("{}:{}", self.file(token.file).name, token.line)
    }

    pub fn error(&self, token: &Token, message: impl Display) -> Error {
        self.error_of(ErrorKind::Invalid, token, message)
    }

    pub fn error_of(&self, kind: ErrorKind, token: &Token, message: impl Display) -> Error {
        Error::at(kind, &self.file(token.file).name, Some(token.line), message)
    }
}
