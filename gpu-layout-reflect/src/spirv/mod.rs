//! Reads layouts and resources from the decorations of a SPIR-V module.
//!
//! Only the instructions that declare something are decoded. The rest are skipped by their length,
//! so a module may use extensions that are newer than this crate.

#[cfg(feature = "spirv")]
mod constants;
#[cfg(feature = "spirv")]
mod decorations;
#[cfg(feature = "spirv")]
mod lines;
#[cfg(feature = "spirv")]
mod module;
#[cfg(feature = "spirv")]
mod names;
#[cfg(feature = "spirv")]
mod query;
#[cfg(feature = "spirv")]
mod resources;
#[cfg(feature = "spirv")]
mod types;
#[cfg(feature = "spirv")]
mod words;

#[cfg(feature = "spirv")]
pub(crate) use module::Module;

const MAGIC: u32 = 0x0723_0203;

/// Returns whether `bytes` start as a SPIR-V module does, in either byte order.
pub(crate) fn is_spirv(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC.to_le_bytes()) || bytes.starts_with(&MAGIC.to_be_bytes())
}
