//! Declares a table's resources in WGSL, GLSL, HLSL and Slang.

mod glsl;
mod hlsl;
mod parts;
mod wgsl;

use super::grid::WorkgroupSize;
use super::table::{Binding, BindingKind, settled};
use super::traits::GpuBindings;
use crate::bytes::Rules;
use crate::declare::names::{comment, global};
use crate::declare::writer::Writer;
use crate::declare::{DeclareErrorKind, ShaderFile};
use crate::language::syntax::Resources;
use crate::layout::Scalar;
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
            if let Err(kind) = declare(writer, binding) {
                writer.refuse(kind, binding.name);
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

/// Declares one resource and its types. It leaves the writer under the rules of that resource.
fn declare(writer: &mut Writer, binding: &Binding) -> Result<(), DeclareErrorKind> {
    let rules = binding.layout().map_or(writer.rules, |layout| layout.rules);
    let is_ours = |form: &Resources| {
        rules.language == writer.rules.language
            || *form == Resources::Registers && hlsl::is_slang(binding)
    };
    let other_language = DeclareErrorKind::OtherLanguage { own_rules: rules.name };
    let form = writer.syntax.resources.filter(is_ours).ok_or(other_language)?;
    let is_combined = matches!(binding.kind, BindingKind::Texture { combined: true, .. });
    if is_combined && form != Resources::Qualifiers {
        return Err(DeclareErrorKind::CombinedSampler);
    }
    writer.use_rules(rules);
    let name = global(binding.name, writer.syntax);
    let text = match form {
        Resources::Attributes => wgsl::declare(writer, binding, &name),
        Resources::Qualifiers => glsl::declare(writer, binding, &name),
        Resources::Registers => hlsl::declare(writer, binding, &name),
    };
    writer.finish_pointees();
    if writer.claim_text(&name, &text) {
        writer.item(&format!("{}{text}\n", comment(binding.doc, "")));
    }
    Ok(())
}
