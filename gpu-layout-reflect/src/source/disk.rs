//! Remembers each answer of the file system, to tell later whether a parse is still valid.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::input;

#[derive(Default)]
pub(crate) struct Disk {
    contents: Vec<(PathBuf, Vec<u8>)>,
    probes: HashMap<PathBuf, bool>,
    listings: Vec<(PathBuf, Vec<PathBuf>)>,
}

impl Disk {
    pub fn read(&mut self, path: &Path, name: &str, room: usize) -> Result<Vec<u8>, Error> {
        let bytes = input::read(path, name, room)?;
        self.contents.push((path.to_owned(), bytes.clone()));
        Ok(bytes)
    }

    pub fn is_file(&mut self, path: &Path) -> bool {
        *self.probes.entry(path.to_owned()).or_insert_with(|| path.is_file())
    }

    /// Lists the WGSL and WESL files in `folder` and below it.
    pub fn shaders_in(&mut self, folder: &Path) -> Vec<PathBuf> {
        let found = list(folder);
        self.listings.push((folder.to_owned(), found.clone()));
        found
    }

    pub fn is_unchanged(&self) -> bool {
        let same = |path, old: &Vec<u8>| input::read(path, "", old.len()).as_ref() == Ok(old);
        self.contents.iter().all(|(path, old)| same(path, old))
            && self.probes.iter().all(|(path, old)| path.is_file() == *old)
            && self.listings.iter().all(|(folder, old)| list(folder) == *old)
    }
}

/// Returns a path that is the same for all spellings of one file.
pub(crate) fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn list(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut pending = vec![folder.to_owned()];
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            // `file_type` does not follow links, which could form a loop.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                // Cargo marks its build folder with this file.
                if !path.join("CACHEDIR.TAG").exists() {
                    pending.push(path);
                }
            } else if path.extension().is_some_and(|end| end == "wgsl" || end == "wesl")
                && path.is_file()
            {
                found.push(path);
            }
        }
    }
    found.sort();
    found
}
