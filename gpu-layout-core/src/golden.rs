//! Golden tests: each compares a reference layout or generated source with its file, or updates that.

use crate::bytes::Rules;
use crate::declare::{DeclareError, ShaderFile};
use crate::layout::Layout;
use crate::report::reference::{FORMAT, reference};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{env, fmt, format, fs, io};

const UPDATE: &str = "GPU_LAYOUT_UPDATE";

/// A reference layout or a file of generated source that is missing, unreadable or out of date.
///
/// `Debug` prints the same text as `Display`, so `unwrap` and `?` show the diff in a test.
#[non_exhaustive]
pub enum GoldenError {
    /// The file could not be read or written.
    Io(PathBuf, io::Error),
    /// The file does not start with a format line that this release reads.
    Format(PathBuf, String),
    /// The file is stale. The diff has `-` before the file's lines and `+` before today's.
    Changed(PathBuf, String),
    /// The shader source to compare with cannot be generated.
    Declare(DeclareError),
}

impl Layout {
    /// Compares this layout with the reference layout at `path`, for use in a test.
    ///
    /// With the environment variable `GPU_LAYOUT_UPDATE=1` it writes the file instead.
    ///
    /// ```no_run
    /// # use gpu_layout::prelude::*;
    /// # #[derive(GpuLayout)] struct Camera { near: f32 }
    /// layout::<Camera, Std140>().check_golden("tests/camera.layout").unwrap();
    /// ```
    pub fn check_golden(&self, path: impl AsRef<Path>) -> Result<(), GoldenError> {
        let (path, text) = (path.as_ref(), reference(self));
        check_file(path, &text, |stored| {
            let (old, new) = (facts(stored), facts(&text));
            match old.first().copied().unwrap_or_default() {
                first if bare(first) == bare(FORMAT) => Ok(diff(&old, &new)),
                first => Err(GoldenError::Format(path.into(), first.into())),
            }
        })
    }
}

impl<R: Rules> ShaderFile<R> {
    /// Compares the text with the checked-in file at `path`, for use in a test.
    ///
    /// With the environment variable `GPU_LAYOUT_UPDATE=1` it writes the file instead.
    pub fn check_golden(&self, path: impl AsRef<Path>) -> Result<(), GoldenError> {
        let text = self.build().map_err(GoldenError::Declare)?;
        check_file(path.as_ref(), &text, |stored| Ok(source_diff(stored, &text)))
    }
}

/// The diff of two shader sources, whose spacing and line ends may differ.
#[inline]
fn source_diff(stored: &str, text: &str) -> String {
    let [old, new] = [stored, text]
        .map(|text| lines(text).filter(|line| !line.trim().is_empty()).collect::<Vec<_>>());
    let is_same = |(a, b): &(&&str, &&str)| bare(a) == bare(b);
    let start = old.iter().zip(&new).take_while(is_same).count();
    let (old, new) = (&old[start..], &new[start..]);
    let end = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
    let (old, new) = (&old[..old.len() - end], &new[..new.len() - end]);
    // Order matters here, so if the same lines are on both sides, all of them are shown.
    let changes = diff(old, new);
    if changes.is_empty() { diff(old, &[]) + &diff(&[], new) } else { changes }
}

/// Fails if `compare` returns a diff of the file, unless the file is to be updated with `text`.
fn check_file(
    path: &Path,
    text: &str,
    compare: impl FnOnce(&str) -> Result<String, GoldenError>,
) -> Result<(), GoldenError> {
    let failed = |error| GoldenError::Io(path.into(), error);
    match fs::read_to_string(path).map_err(failed).and_then(|stored| compare(&stored)) {
        Ok(diff) if diff.is_empty() => Ok(()),
        _ if env::var_os(UPDATE).is_some_and(|value| value == "1") => path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(path, text))
            .map_err(failed),
        diff => Err(GoldenError::Changed(path.into(), diff?)),
    }
}

/// The lines that only `old` has, after `-`, and those that only `new` has, after `+`.
#[inline]
fn diff(old: &[&str], new: &[&str]) -> String {
    let missing = |lines: &[&str], from: &[&str], sign: char| -> String {
        let present: BTreeSet<_> = from.iter().map(|line| bare(line)).collect();
        lines
            .iter()
            .filter(|line| !present.contains(&bare(line)))
            .map(|line| format!("\n{sign} {line}"))
            .collect()
    };
    missing(old, new, '-') + &missing(new, old, '+')
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{FEFF}').split(['\n', '\r'])
}

/// Returns the lines that are left without comments. Each states one fact, so order is free.
#[inline]
fn facts(text: &str) -> Vec<&str> {
    let lines = lines(text).map(|line| line.split_once('#').map_or(line, |(fact, _)| fact).trim());
    lines.filter(|line| !line.is_empty()).collect()
}

fn bare(line: &str) -> String {
    line.split_whitespace().collect()
}

impl fmt::Display for GoldenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Declare(error) => return error.fmt(f),
            Self::Io(path, error) => write!(f, "cannot use {}: {error}", path.display())?,
            Self::Format(path, line) => {
                write!(f, "{} starts with `{line}`, not `{FORMAT}`", path.display())?
            }
            Self::Changed(path, diff) => {
                write!(f, "the layout differs from {}:{diff}", path.display())?
            }
        }
        write!(f, "\nto write today's layout there, run the test with {UPDATE}=1")
    }
}

impl fmt::Debug for GoldenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for GoldenError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Io(_, error) => Some(error),
            Self::Declare(error) => Some(error),
            Self::Format(..) | Self::Changed(..) => None,
        }
    }
}
