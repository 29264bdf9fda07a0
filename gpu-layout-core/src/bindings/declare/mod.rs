//! Declares a table's resources in WGSL, GLSL, HLSL and Slang.

mod glsl;
mod hlsl;
mod wgsl;

use super::language::settled;
use super::{Binding, Dimension, GpuBindings, SampleType, WorkgroupSize};
use crate::bytes::Rules;
use crate::declare::ShaderFile;
use crate::declare::names::{comment, global};
use crate::declare::syntax::Syntax;
use crate::declare::writer::Writer;
use crate::layout::{Language, Scalar};
use alloc::format;
use alloc::string::{String, ToString};

/// Declares the resources of `B`, and their types, in the language of `R`.
///
/// ```
/// # use gpu_layout::prelude::*;
/// #[derive(GpuBindings)]
/// struct Resources {
///     #[gpu(set = 0, binding = 1, storage([f32]), readonly)]
///     masses: (),
/// }
/// assert_eq!(
///     declare_bindings::<Resources, WgslStorage>(),
///     "@group(0) @binding(1) var<storage, read> masses: array<f32>;\n",
/// );
/// ```
///
/// # Panics
/// On what [`ShaderFile::build`] returns as an error.
#[track_caller]
pub fn declare_bindings<B: GpuBindings, R: Rules>() -> String {
    ShaderFile::<R>::new()
        .with_table(const { settled(B::BINDINGS) }, B::WORKGROUP_SIZE)
        .writer
        .into_text()
}

impl<R: Rules> ShaderFile<R> {
    /// Declares the resources of `B` and their types, each buffer under the rules of its use.
    ///
    /// The workgroup size becomes the constants `WORKGROUP_SIZE_X`, `_Y` and `_Z`.
    ///
    /// A table of `language = slang` becomes Slang in a file under any of HLSL's rule sets. One of
    /// `language = hlsl` is a build error if its bytes depend on the compiler or its flags.
    pub fn bindings<B: GpuBindings>(self) -> Self {
        self.with_table(const { settled(B::BINDINGS) }, B::WORKGROUP_SIZE)
    }

    fn with_table(mut self, table: &[Binding], size: Option<WorkgroupSize>) -> Self {
        let writer = &mut self.writer;
        for binding in table {
            let rules = binding.layout().map_or(R::RULES, |layout| layout.rules);
            let is_slang = hlsl::is_slang(binding) && writer.language == Language::Hlsl;
            if rules.language != writer.language && !is_slang || writer.language.is_c() {
                let (name, own, file) = (binding.name, rules.name, R::RULES.name);
                writer.refuse(format!(
                    "`{name}` is under {own}, and cannot be declared in a file under {file}\n\
                     fix: use WGSL, GLSL or HLSL, and give the struct that `#[gpu(language = ..)]`"
                ));
                return self;
            }
            writer.use_rules(rules);
            let name = global(binding.name, writer.language);
            let text = match writer.language {
                Language::Wgsl => wgsl::declare(writer, binding, &name),
                Language::Glsl => glsl::declare(writer, binding, &name),
                _ => hlsl::declare(writer, binding, &name),
            };
            writer.finish_pointees();
            if writer.claim_text(&name, &text) {
                writer.item(&format!("{}{text}\n", comment(binding.doc, "")));
            }
            writer.use_rules(R::RULES);
        }

        let sizes = size.iter().flat_map(|size| ["X", "Y", "Z"].into_iter().zip(size.get()));
        let constants: String = sizes
            .map(|(axis, size)| {
                writer.constant(&format!("WORKGROUP_SIZE_{axis}"), Scalar::U32, &size.to_string())
            })
            .collect();
        if !constants.is_empty() {
            writer.item(&constants);
        }
        self
    }
}

fn lacks(writer: &mut Writer, binding: &Binding, what: &str) -> String {
    let (name, rules) = (binding.name, writer.rules.name);
    writer.refuse(format!("`{name}` is {what}, which cannot be declared under {rules}\nfix: change the binding, or declare it by hand"));
    String::new()
}

/// The part of a texture type's name in GLSL and HLSL.
fn shape(dimension: Dimension, multisampled: bool) -> &'static str {
    match (dimension, multisampled) {
        (Dimension::D2, true) => "2DMS",
        _ => ["1D", "2D", "2DArray", "Cube", "CubeArray", "3D"][dimension as usize],
    }
}

fn format_scalar(format: &str) -> Scalar {
    match format {
        _ if format.ends_with("uint") => Scalar::U32,
        _ if format.ends_with("sint") => Scalar::I32,
        _ => Scalar::F32,
    }
}

fn sample_scalar(sample: SampleType) -> Scalar {
    match sample {
        SampleType::Uint => Scalar::U32,
        SampleType::Sint => Scalar::I32,
        _ => Scalar::F32,
    }
}

fn length(binding: &Binding) -> String {
    binding.count.map(|count| format!("[{count}]")).unwrap_or_default()
}
