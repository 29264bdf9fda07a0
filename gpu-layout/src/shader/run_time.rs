//! The shader check at run time, for tests, build scripts and hot reload.

use super::compare::{Comparison, Finding};
use super::data::{At, Declared, Interface, Member, Resource, ResourceKind, Type};
use crate::model::text::Trail;
use crate::model::{Layout, Scalar};
use gpu_layout_reflect as reflect;
use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;
use std::string::{String, ToString};
use std::vec::Vec;

/// A WGSL or SPIR-V shader, or a reference layout, to compare types with at run time.
///
/// It makes the comparison of the `shader(..)` clause, lists every difference, and also follows
/// device addresses to the types behind them. It parses a file again only when that has changed.
///
/// ```
/// # use gpu_layout::{prelude::*, Select, Shader};
/// #[derive(GpuLayout)]
/// struct Light { power: f32, range: f32 }
///
/// # #[cfg(feature = "wgsl")] {
/// let mut shader = Shader::from_source("light.wgsl", "struct Light { range: f32, power: f32 }");
/// let error = shader.check(layout::<Light, WgslStorage>(), Select::Name("Light")).unwrap_err();
/// assert!(error.differences()[0].contains("`Light::power` is at byte 0"));
/// # }
/// ```
pub struct Shader {
    input: reflect::Shader,
    reader: reflect::Reader,
    ignored: Vec<String>,
}

/// Which type of a shader is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Select<'a> {
    /// The struct or block of this name.
    Name(&'a str),
    /// The type of the buffer at this set and binding.
    Binding(u32, u32),
    /// The type of the push constants.
    PushConstants,
    /// The outermost type of a reference layout.
    Root,
}

/// A shader that could not be read, or that differs from Rust. `Debug` prints as `Display` does.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShaderError {
    /// The check could not run. The text says why.
    Unreadable(String),
    /// Each difference, in the order of the offsets.
    Differences(Vec<String>),
}

impl Shader {
    /// Names a file, which each check reads. Relative paths start in the current folder.
    pub fn from_file(path: impl Into<PathBuf>) -> Self {
        Self::new(reflect::Source::File(path.into()))
    }

    /// Takes text or SPIR-V that is in memory. `name` appears in messages.
    pub fn from_source(name: &str, source: impl Into<Vec<u8>>) -> Self {
        Self::new(reflect::Source::Memory(name.into(), source.into()))
    }

    fn new(source: reflect::Source) -> Self {
        let input = reflect::Shader {
            base: PathBuf::new(),
            source,
            files: Vec::new(),
            folders: Vec::new(),
            defines: Vec::new(),
        };
        Self { input, reader: reflect::Reader::default(), ignored: Vec::new() }
    }

    /// Adds a WGSL file that the shader uses.
    #[must_use]
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.input.files.push(path.into());
        self
    }

    /// Adds a folder in which imports are looked up.
    #[must_use]
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.input.folders.push(folder.into());
        self
    }

    /// Gives a condition or an injected constant its value. `false` means "not defined".
    #[must_use]
    pub fn define(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.input.defines.retain(|(defined, _)| defined != name);
        self.input.defines.push((name.into(), value.to_string()));
        self
    }

    /// Leaves the members of this name out of the comparison, on both sides.
    #[must_use]
    pub fn ignore(mut self, member: &str) -> Self {
        self.ignored.push(member.into());
        self
    }

    /// Compares `layout` with the selected type.
    pub fn check(&mut self, layout: &Layout, select: Select<'_>) -> Result<(), ShaderError> {
        let query = match select {
            Select::Name(name) => reflect::Query::Named(name.into()),
            Select::Binding(set, binding) => reflect::Query::Binding(set, binding),
            Select::PushConstants => reflect::Query::PushConstants,
            Select::Root => reflect::Query::Root,
        };
        self.compare(&query, |interface| {
            differences(layout, Trail::of(layout), &interface.declared)
        })
    }

    /// Reads what `query` asks for, and lends it to `find` in the form that comparisons take.
    pub(crate) fn compare(
        &mut self,
        query: &reflect::Query,
        find: impl FnOnce(&Interface<'_>) -> Vec<String>,
    ) -> Result<(), ShaderError> {
        let reflection = self
            .reader
            .read(&self.input, query)
            .map_err(|error| ShaderError::Unreadable(error.0))?;
        let members: Vec<_> = reflection.types.iter().map(members_of).collect();
        let types: Vec<_> = reflection
            .types
            .iter()
            .zip(&members)
            .map(|(ty, members)| borrowed(ty, members))
            .collect();
        let strides: Vec<_> =
            reflection.strides.iter().map(|(stride, location)| (*stride, at(location))).collect();
        let ignored: Vec<_> = self.ignored.iter().map(String::as_str).collect();
        let name = match &self.input.source {
            reflect::Source::File(path) => path.to_string_lossy(),
            reflect::Source::Memory(name, _) => name.into(),
        };
        let root = reflection.root.unwrap_or_default();
        let declared = Declared {
            types: &types,
            root,
            at: At(&name, 0),
            strides: &strides,
            ignored: &ignored,
        };
        let resources: Vec<_> = reflection.resources.iter().map(resource).collect();
        let workgroups: Vec<_> = reflection
            .workgroups
            .iter()
            .map(|(name, size, location)| (&**name, *size, at(location)))
            .collect();
        let found = find(&Interface { declared, resources: &resources, workgroups: &workgroups });
        if found.is_empty() { Ok(()) } else { Err(ShaderError::Differences(found)) }
    }
}

/// Lists every difference, in the type and in those that its addresses lead to.
pub(crate) fn differences(layout: &Layout, name: Trail, declared: &Declared<'_>) -> Vec<String> {
    let (mut found, mut said, mut followed) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    let mut pending = Vec::from([(layout, name, *declared)]);
    while let Some((layout, name, declared)) = pending.pop() {
        if let Some(text) = crate::check::refusal::refusal_of_bytes(layout, name.text.as_str()) {
            found.push(text.to_string());
            continue;
        }
        let mut comparison = Comparison::new(layout, name, &declared);
        while let Some(finding) = comparison.next() {
            match finding {
                Finding::Difference(text) => {
                    found.extend(said.insert(text.to_string()).then(|| text.to_string()))
                }
                Finding::Pointees(pointee, root) => {
                    let pointee = pointee();
                    // `DevicePtr<()>` says nothing about its pointee.
                    if !matches!(pointee.kind, crate::Kind::Opaque)
                        && followed.insert((pointee.identity, root))
                    {
                        pending.push((
                            pointee,
                            Trail::of(pointee),
                            Declared { root, strides: &[], ..declared },
                        ));
                    }
                }
            }
        }
    }
    found
}

fn resource(resource: &reflect::Resource) -> Resource<'_> {
    use reflect::ResourceKind as Read;
    let kind = match resource.kind {
        Read::Uniform => ResourceKind::Uniform,
        Read::Storage { read_only } => ResourceKind::Storage { read_only },
        Read::PushConstants => ResourceKind::PushConstants,
        Read::Texture { dimension, sample, multisampled, combined } => {
            ResourceKind::Texture { dimension, sample, multisampled, combined }
        }
        Read::StorageTexture { dimension, format, reads, writes } => {
            ResourceKind::StorageTexture { dimension, format, reads, writes }
        }
        Read::Sampler { comparison } => ResourceKind::Sampler { comparison },
        Read::AccelerationStructure => ResourceKind::AccelerationStructure,
        Read::Other(name) => ResourceKind::Other(name),
    };
    let reflect::Resource { ref name, slot, count, ty, ref location, .. } = *resource;
    Resource { name, slot, kind, count, ty, at: at(location) }
}

fn at(location: &reflect::Location) -> At<'_> {
    At(&location.file, location.line.unwrap_or(0))
}

fn members_of(ty: &reflect::Type) -> Vec<Member<'_>> {
    let reflect::Type::Struct { members, .. } = ty else { return Vec::new() };
    members
        .iter()
        .map(|member| Member(&member.name, member.offset, member.ty, at(&member.location)))
        .collect()
}

fn borrowed<'a>(ty: &'a reflect::Type, members: &'a [Member<'a>]) -> Type<'a> {
    // Both crates list the scalars in the same order.
    let same = |scalar: reflect::Scalar| Scalar::ALL[scalar as usize];
    match *ty {
        reflect::Type::Lanes(scalar, lanes) => Type::Lanes(same(scalar), lanes),
        reflect::Type::Matrix { scalar, columns, rows, row_major, stride } => {
            Type::Matrix { scalar: same(scalar), columns, rows, row_major, stride }
        }
        reflect::Type::Array { element, len, stride } => Type::Array { element, len, stride },
        reflect::Type::Struct { ref name, ref location, .. } => {
            Type::Struct { name, members, at: at(location) }
        }
        reflect::Type::Pointer(pointee) => Type::Pointer(pointee),
    }
}

impl ShaderError {
    /// Returns the differences; none if the check could not run.
    pub fn differences(&self) -> &[String] {
        match self {
            Self::Unreadable(_) => &[],
            Self::Differences(differences) => differences,
        }
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(reason) => f.write_str(reason),
            Self::Differences(differences) => f.write_str(&differences.join("\n\n")),
        }
    }
}

impl fmt::Debug for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ShaderError {}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shader")
            .field("input", &self.input)
            .field("ignored", &self.ignored)
            .finish()
    }
}
