//! The manual. Start with [`types`], [`rule_sets`] and [`assertions`].
//!
//! # The repository
//!
//! The examples, tests and benchmarks that these pages name are in the project's repository, and
//! not in this package. So are the shaders that their code reads.

// A page defines each of its links for a git host. `links.md` defines them again for rustdoc, and
// the first definition wins.
macro_rules! pages {
    ($($module:ident $file:literal)+) => {$(
        #[doc = include_str!("links.md")]
        #[doc = include_str!(concat!("../docs/", $file))]
        pub mod $module {}
    )+};
}

pages! {
    assertions "assertions.md"
    bindings "bindings.md"
    bytes "bytes.md"
    c_family "c-family.md"
    columns "columns.md"
    cuda "cuda.md"
    declarations "declarations.md"
    dispatch "dispatch.md"
    migrating "migrating.md"
    other_types "other-types.md"
    performance "performance.md"
    rule_sets "rule-sets.md"
    shaders "shaders.md"
    types "types.md"
    wgsl "wgsl.md"
}
