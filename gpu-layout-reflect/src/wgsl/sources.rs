//! The texts that tokens point into.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::{self, Disk};
use super::doubt::Cause;
use super::token::{Token, tokenize};
use crate::{Error, List, Location, Str, input};

pub(super) struct File {
    pub name: Arc<str>,
    pub path: Option<PathBuf>,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Sources {
    /// The shader itself comes first.
    files: Vec<File>,
    by_identity: HashMap<PathBuf, u32>,
    pub causes: Vec<Cause>,
    read: usize,
    pub tokenized: usize,
    pub disk: Disk,
}

impl Sources {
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
    pub fn open(&mut self, path: &Path, base: &Path) -> Result<u32, Error> {
        if let Some(&file) = self.by_identity.get(&disk::identity(path)) {
            return Ok(file);
        }
        let path = input::absolute(path);
        let name = path.strip_prefix(base).unwrap_or(&path).display().to_string();
        let bytes = self.disk.read(&path, &name, input::LIMIT.saturating_sub(self.read))?;
        Ok(self.add(&name, Some(path), input::text(&bytes, &name)?))
    }

    pub fn tokenize(&mut self, file: u32) -> Result<Vec<Token>, Error> {
        // One file can be pasted into many modules, which the limit on reading does not see.
        self.tokenized += self.file(file).text.len();
        if self.tokenized > 3 * input::LIMIT {
            return Err(input::too_large(&self.file(file).name));
        }
        Ok(tokenize(&self.file(file).text, file))
    }

    pub fn file(&self, file: u32) -> &File {
        &self.files[file as usize]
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
        Error(format!("{}: {message}", self.place(token)))
    }
}
