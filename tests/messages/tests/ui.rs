//! Pins the messages that stop a build. `TRYBUILD=overwrite` rewrites the `.stderr` files.

#[path = "../../tests/fixtures/mod.rs"]
mod fixtures;

use std::path::Path;

#[test]
fn messages() {
    // Shader paths start at the manifest, and trybuild writes its own in the target folder.
    let project = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .with_file_name("tests/trybuild")
        .join(env!("CARGO_PKG_NAME"));
    fixtures::copy_shaders(Path::new("../tests/shaders"), &project.join("shaders"));

    let cases = trybuild::TestCases::new();
    // With a passing case present, trybuild builds every case instead of only checking it, and
    // refusals inside generic functions such as `write` show only in a build.
    cases.pass("tests/ui/pass/*.rs");
    cases.compile_fail("tests/ui/*.rs");
}
