//! Packages that a test writes, and builds with a real cargo.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A package of edition 2021. All share one target folder, so dependencies are built once.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new(name: &str, more_manifest: &str) -> Self {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let scratch = Self(Self::root().join(name));
        let manifest = format!(
            "[package]\nname = {name:?}\nedition = '2021'\n\
             [workspace]\n\
             [profile.dev]\ndebug = false\ndebug-assertions = false\nincremental = false\n\
             [dependencies]\ngpu-layout = {{ path = {:?}, features = ['wgsl'] }}\n{more_manifest}",
            workspace.join("gpu-layout"),
        );
        scratch.write("Cargo.toml", &manifest);
        // It pins the versions that are already downloaded.
        fs::copy(workspace.join("Cargo.lock"), scratch.0.join("Cargo.lock")).unwrap();
        scratch
    }

    fn root() -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch")
    }

    pub fn write(&self, file: &str, text: &str) {
        let path = self.0.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Returns the standard output, or the errors if the command fails.
    pub fn try_cargo(&self, arguments: &str) -> Result<String, String> {
        let output = Command::new(env!("CARGO"))
            .args(["--offline", "--quiet", "--color=never"])
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .env("CARGO_TARGET_DIR", Self::root().join("target"))
            // Flags for a sanitizer or for coverage would change the code that is counted.
            .env("CARGO_ENCODED_RUSTFLAGS", "")
            .output()
            .unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
    }

    #[track_caller]
    pub fn cargo(&self, arguments: &str) -> String {
        self.try_cargo(arguments).unwrap_or_else(|errors| panic!("cargo {arguments}:\n{errors}"))
    }
}
