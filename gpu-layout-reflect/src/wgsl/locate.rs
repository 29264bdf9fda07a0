//! Finds the file that an include or a module path means.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::source::disk;
use crate::source::files::Sources;
use crate::source::token::{Kind, path_len};

/// A file, or why there is not exactly one.
pub(super) type Found = Result<u32, String>;

const NOT_FOUND: &str = "no file matches it; add its file or its folder to those that are given";

#[derive(Default)]
pub(super) struct Locator {
    /// The files for each `#define_import_path`. Folders are searched when it is first needed.
    declared: Option<HashMap<Vec<String>, Vec<u32>>>,
}

/// Finds a path, or a name without its extension: beside `from`, then in what was given.
pub(super) fn file(name: &str, from: u32, sources: &mut Sources) -> Result<Found, Error> {
    let spellings = [name.into(), format!("{name}.wgsl").into(), format!("{name}.wesl").into()];
    let tiers = [
        within(&[sources.folder_of(from)], &spellings),
        [within(&sources.folders, &spellings), given_as(&spellings, sources)].concat(),
        within(std::slice::from_ref(&sources.base), &spellings),
    ];
    first_of(&tiers, false, sources)
}

impl Locator {
    pub fn module(
        &mut self,
        path: &[String],
        from: u32,
        sources: &mut Sources,
    ) -> Result<Found, Error> {
        let here = sources.folder_of(from);
        let tiers = match path {
            [] => vec![],
            [quoted] if quoted.starts_with('"') => {
                return file(quoted.trim_matches('"'), from, sources);
            }
            [head, ..] if head == "super" => {
                let ups = path.iter().take_while(|segment| *segment == "super").count();
                let folder = (1..ups).fold(here, |folder, _| folder.join(".."));
                let mut files = within(std::slice::from_ref(&folder), &spellings(&path[ups..]));
                // The module of a folder is a file beside it, or in it if the package starts there.
                if ups == path.len() {
                    files.extend(beside(&folder));
                }
                vec![files]
            }
            [head, rest @ ..] if head == "package" => {
                let files = spellings(rest);
                let (own, other): (Vec<_>, Vec<_>) =
                    sources.folders.iter().cloned().partition(|folder| here.starts_with(folder));
                let start = sources.folder_of(0);
                let above =
                    start.ancestors().skip(1).take_while(|up| up.starts_with(&sources.base));
                let roots: Vec<_> = above.chain([&*start]).map(Path::to_owned).collect();
                let mut tiers = [own, roots, other].map(|tier| within(&tier, &files)).to_vec();
                tiers.push(given_as(&files, sources));
                tiers
            }
            [head, rest @ ..] => {
                if let Some(found) = self.declaring(path, sources)? {
                    return Ok(found);
                }
                let is_package = |folder: &&PathBuf| is_package(folder, head);
                let packages: Vec<_> = sources.folders.iter().filter(is_package).cloned().collect();
                let files = spellings(path);
                let given = [
                    within(&packages, &spellings(rest)),
                    within(&sources.folders, &files),
                    given_as(&files, sources),
                ];
                vec![given.concat(), within(&[here], &files)]
            }
        };
        first_of(&tiers, true, sources)
    }

    /// Finds the file that has `#define_import_path` with this path, if any has.
    pub fn declaring(
        &mut self,
        path: &[String],
        sources: &mut Sources,
    ) -> Result<Option<Found>, Error> {
        if self.declared.is_none() {
            let mut files = [&[0], &sources.given[..]].concat();
            for folder in &sources.folders.clone() {
                for file in sources.disk.shaders_in(folder) {
                    files.push(sources.open(&file)?);
                }
            }
            files.sort_unstable();
            files.dedup();
            let declared = self.declared.insert(HashMap::new());
            for file in files {
                if let Some(path) = declared_path(file, sources)? {
                    declared.entry(path).or_default().push(file);
                }
            }
            // A file that is given settles which of those in a folder is meant.
            let given: HashSet<_> = sources.given.iter().collect();
            for files in declared.values_mut() {
                if files.iter().any(|file| given.contains(file)) {
                    files.retain(|file| given.contains(file));
                }
            }
        }
        let files = self.declared.as_ref().and_then(|declared| declared.get(path));
        Ok(files.map(|files| only(files, sources)))
    }
}

fn given_as(spellings: &[PathBuf], sources: &Sources) -> Vec<PathBuf> {
    let paths = sources.given.iter().filter_map(|&file| sources.file(file).path.as_ref());
    paths.filter(|path| spellings.iter().any(|end| path.ends_with(end))).cloned().collect()
}

fn first_of(
    tiers: &[Vec<PathBuf>],
    prefers_wesl: bool,
    sources: &mut Sources,
) -> Result<Found, Error> {
    for tier in tiers {
        let mut paths: Vec<_> = tier.iter().filter(|path| sources.disk.is_file(path)).collect();
        if prefers_wesl && paths.len() > 1 {
            let all = paths.clone();
            paths.retain(|path| {
                let preferred = path.with_extension("wesl");
                **path == preferred || !all.contains(&&preferred)
            });
        }
        paths.sort_by_cached_key(|path| disk::identity(path));
        let files = paths.iter().map(|path| sources.open(path));
        let mut files = files.collect::<Result<Vec<_>, _>>()?;
        files.dedup();
        if !files.is_empty() {
            return Ok(only(&files, sources));
        }
    }
    Ok(Err(NOT_FOUND.to_owned()))
}

pub(super) fn declared_path(
    file: u32,
    sources: &mut Sources,
) -> Result<Option<Vec<String>>, Error> {
    const DIRECTIVE: &str = "define_import_path";
    if !sources.file(file).text.contains(DIRECTIVE) {
        return Ok(None);
    }
    let tokens = sources.tokenize(file)?;
    let found = tokens
        .iter()
        .position(|token| matches!(token.kind, Kind::Hash) && sources.text(token) == DIRECTIVE);
    Ok(found.map(|at| &tokens[at + 1..]).map(|rest| sources.segments(&rest[..path_len(rest)])))
}

/// Whether `folder` or its parent has the package's name, as in `bevy-pbr-0.20.1/src`.
fn is_package(folder: &Path, package: &str) -> bool {
    folder.iter().rev().take(2).any(|name| {
        let name = name.to_string_lossy().replace('-', "_");
        let rest = name.strip_prefix(package).map(str::as_bytes);
        matches!(rest, Some([] | [b'_', b'0'..=b'9', b'.', ..]))
    })
}

fn only(files: &[u32], sources: &Sources) -> Found {
    match *files {
        [first, second, ..] => Err(format!(
            "it matches both `{}` and `{}`; give only the file or the folder that is meant",
            sources.file(first).name,
            sources.file(second).name
        )),
        _ => Ok(files[0]),
    }
}

fn spellings(path: &[String]) -> Vec<PathBuf> {
    let stem: PathBuf = if path.is_empty() { "package".into() } else { path.iter().collect() };
    vec![stem.with_extension("wesl"), stem.with_extension("wgsl")]
}

/// Returns the files that have the name of `folder`, and its parent.
fn beside(folder: &Path) -> [PathBuf; 2] {
    let named =
        if folder.file_name().is_some() { folder.to_owned() } else { disk::identity(folder) };
    ["wesl", "wgsl"].map(|extension| named.components().as_path().with_added_extension(extension))
}

fn within(folders: &[PathBuf], files: &[PathBuf]) -> Vec<PathBuf> {
    folders.iter().flat_map(|folder| files.iter().map(|file| folder.join(file))).collect()
}
