//! Pins the messages that stop a build. `TRYBUILD=overwrite` rewrites the `.stderr` files.

#[test]
fn messages() {
    let cases = trybuild::TestCases::new();
    // With a passing case present, trybuild builds every case instead of only checking it, and
    // refusals inside generic functions such as `write` show only in a build.
    cases.pass("tests/ui/pass/*.rs");
    cases.compile_fail("tests/ui/*.rs");
}
