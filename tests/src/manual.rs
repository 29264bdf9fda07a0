//! Runs the code blocks of the manual. The README is with the examples, and the pages that need a
//! GPU library are with its tests.

macro_rules! pages {
    ($($name:ident $path:literal)+) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )+};
}

pages! {
    architecture "docs/architecture.md"
    assertions "docs/assertions.md"
    c_family "docs/c-family.md"
    columns "docs/columns.md"
    declarations "docs/declarations.md"
    dispatch "docs/dispatch.md"
    migrating "docs/migrating.md"
    other_types "docs/other-types.md"
    rule_sets "docs/rule-sets.md"
    shaders "docs/shaders.md"
    types "docs/types.md"
}
