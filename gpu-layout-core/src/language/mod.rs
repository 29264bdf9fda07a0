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
}

/// Returns the row of the language that reads `rules`.
pub(crate) const fn row(rules: &RuleSet) -> Row {
    macro_rules! row {
        ($syntax:expr, widest_load: $widest_load:expr, has_immediates: $has_immediates:expr) => {
            Row {
                #[cfg(feature = "alloc")]
                syntax: $syntax,
                widest_load: $widest_load,
                has_immediates: $has_immediates,
            }
        };
    }
    match rules.language {
        Language::None => row!(None, widest_load: None, has_immediates: false),
        Language::Wgsl => row!(Some(&rows::WGSL), widest_load: None, has_immediates: true),
        Language::Glsl => row!(Some(&rows::GLSL), widest_load: None, has_immediates: false),
        Language::Hlsl => row!(Some(&rows::HLSL), widest_load: None, has_immediates: false),
        Language::Msl => row!(Some(&rows::MSL), widest_load: None, has_immediates: false),
        Language::Cuda => row!(Some(&rows::CUDA), widest_load: Some(16), has_immediates: false),
        Language::Hip => row!(Some(&rows::HIP), widest_load: Some(16), has_immediates: false),
        Language::OpenCl => row!(Some(&rows::OPENCL), widest_load: None, has_immediates: false),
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
