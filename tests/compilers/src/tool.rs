//! Runs a compiler on a temporary file.

use std::path::PathBuf;
use std::process::{self, Command};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, mem};

/// A folder with one source file. It is removed unless a failure names it.
pub struct Scratch {
    folder: PathBuf,
    pub(crate) file: &'static str,
}

impl Scratch {
    /// Makes a folder in which `file` holds `text`.
    pub fn with(file: &'static str, text: &str) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let folder = env::temp_dir().join(format!("gpu-layout-{}-{number}", process::id()));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(file), text).unwrap();
        Self { folder, file }
    }

    fn output(&self, command: &str) -> process::Output {
        let (program, arguments) = command.split_once(' ').unwrap();
        Command::new(program)
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .output()
            .unwrap_or_else(|error| panic!("cannot run `{program}` from PATH: {error}"))
    }

    /// Runs the words of `command` in the folder, and returns its standard error.
    pub fn log(&self, command: &str) -> String {
        String::from_utf8_lossy(&self.output(command).stderr).into()
    }

    /// Runs the words of `command` in the folder. A program that is missing is a panic.
    pub fn run(&self, command: &str) -> Result<String, String> {
        let output = self.output(command);
        let [out, errors] =
            [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        if output.status.success() {
            return Ok(out.into());
        }
        let source = self.read(self.file);
        let start: Vec<_> = errors.lines().chain(out.lines()).take(60).collect();
        let kept = Self::with(self.file, &source).keep();
        Err(format!("`{command}` failed on {}:\n{}", kept.display(), start.join("\n")))
    }

    /// Adds a file.
    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.folder.join(file), text).unwrap();
    }

    /// Returns a file's text.
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    /// Returns the path of a file in the folder.
    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    /// Leaves the source on disk, and returns its path.
    pub fn keep(self) -> PathBuf {
        let path = self.folder.join(self.file);
        mem::forget(self);
        path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.folder);
    }
}
