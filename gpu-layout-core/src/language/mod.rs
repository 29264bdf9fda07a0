//! The table of all that differs between languages. No other code branches on a `Language`.
//!
//! A new language is a variant of `Language`, a line in [`row`], its syntax in `rows.rs`, and its
//! words in `reserved.rs` and `built_ins.rs`.

#[cfg(feature = "alloc")]
mod built_ins;
#[cfg(feature = "alloc")]
mod reserved;
#[cfg(feature = "alloc")]
mod rows;
pub(crate) mod scalars;
#[cfg(feature = "alloc")]
pub(crate) mod syntax;

use gpu_layout_model::rules::{Language, RuleSet};

/// One language.
pub(crate) struct Row {
    /// How its source is written. Rules that no language reads have none.
    #[cfg(feature = "alloc")]
    pub syntax: Option<&'static syntax::Syntax>,
    /// The most bytes that a kernel loads at a time, where the language says.
    pub widest_load: Option<usize>,
    /// Whether push constants are WGSL's immediates, which are small and hold no arrays.
    pub has_immediates: bool,
    /// Whether a shader may give a pointee other rules than those of the struct with its address.
    pub chooses_pointee_rules: bool,
}

/// Returns the row of the language that reads `rules`.
pub(crate) const fn row(rules: &RuleSet) -> Row {
    const BASE: Row = Row {
        #[cfg(feature = "alloc")]
        syntax: None,
        widest_load: None,
        has_immediates: false,
        chooses_pointee_rules: false,
    };
    macro_rules! row {
        ($syntax:ident $(, $key:ident: $value:expr)*) => {
            Row {
                #[cfg(feature = "alloc")]
                syntax: Some(&rows::$syntax),
                $($key: $value,)*
                ..BASE
            }
        };
    }
    match rules.language {
        Language::None => BASE,
        Language::Wgsl => row!(WGSL, has_immediates: true),
        Language::Glsl => row!(GLSL, chooses_pointee_rules: true),
        Language::Hlsl => row!(HLSL, chooses_pointee_rules: true),
        Language::Msl => row!(MSL),
        Language::Cuda => row!(CUDA, widest_load: Some(16)),
        Language::Hip => row!(HIP, widest_load: Some(16)),
        Language::OpenCl => row!(OPENCL),
    }
}

/// GLSL's qualifier for one of its rule sets.
pub(crate) const fn block_layout(rules: &RuleSet) -> &'static str {
    match rules.name.as_bytes() {
        b"Std140" => "std140",
        b"Std430" => "std430",
        b"ScalarBlock" => "scalar",
        _ => panic!("each rule set of GLSL needs its qualifier here"),
    }
}

const _: () = const_for!(for rules in gpu_layout_model::rules::sets::ALL {
    if let Language::Glsl = rules.language {
        block_layout(rules);
    }
});
