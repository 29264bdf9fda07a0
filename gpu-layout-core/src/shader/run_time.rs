//! The shader check at run time, for tests, build scripts and hot reload.

use super::clause::{Clause, SCRATCH, Scratch};
use super::difference::Finding;
use super::error::{Difference, ShaderError};
use crate::bytes::Rules;
use crate::layout::Layout;
use crate::layout::path::Nesting;
use crate::layout::pointee::{self, Pointee};
use gpu_layout_reflect as reflect;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{fmt, vec};

/// A shader, a kernel's source or a reference layout, to compare types with at run time.
///
/// It makes the comparison of the `shader(..)` clause, and lists every difference. It parses a file
/// again only when that has changed.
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
    any_names: bool,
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
    /// The parameters of the CUDA, HIP or OpenCL kernel of this name, one for each field.
    Kernel(&'a str),
    /// The outermost type of a reference layout.
    Root,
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
        let input = reflect::Shader::new(source);
        Self { input, reader: reflect::Reader::default(), ignored: Vec::new(), any_names: false }
    }

    /// Names the language of hand-written source, where the file's extension does not.
    ///
    /// Without it, a header such as `.h` is in the language of the rule set that it is checked under.
    #[must_use]
    pub fn language(mut self, language: reflect::Dialect) -> Self {
        self.input.language = Some(language);
        self
    }

    /// Gives the rule set of source that fixes no layout, such as an HLSL struct.
    ///
    /// Without it, that is the rule set of the layout that is checked. It is an error in each check
    /// where it has no effect.
    ///
    /// ```
    /// # use gpu_layout::{prelude::*, Select, Shader};
    /// #[derive(GpuLayout)]
    /// #[repr(C)]
    /// struct Vertex { weight: f32, uv: Vector<f32, 2> }
    ///
    /// # #[cfg(feature = "c-family")] {
    /// let source = "struct Vertex { float weight; float2 uv; };";
    /// let mut shader = Shader::from_source("mesh.hlsl", source).rules(HlslStructured);
    /// shader.check(layout::<Vertex, Host>(), Select::Name("Vertex")).unwrap();
    /// # }
    /// ```
    #[must_use]
    pub fn rules<R: Rules>(mut self, _rules: R) -> Self {
        self.input.rules = Some(R::RULES);
        self
    }

    /// Adds a file that the shader uses. In the C family it is read first, as by `-include`.
    #[must_use]
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.input.files.push(path.into());
        self
    }

    /// Adds a folder in which imports and includes are looked up.
    #[must_use]
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.input.folders.push(folder.into());
        self
    }

    /// Gives a condition, an override or a specialization constant its value. `false` means "not defined".
    #[must_use]
    pub fn define(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.input.defines.retain(|(defined, _)| defined != name);
        self.input.defines.push((name.into(), value.to_string()));
        self
    }

    /// Makes each condition that [`define`](Self::define) does not list false, or else unknown.
    #[must_use]
    pub fn undefined_is_false(mut self) -> Self {
        self.input.undefined_is_false = true;
        self
    }

    /// Leaves a member out on both sides, by its path from the checked type, such as `fog.spare`.
    ///
    /// For a table, a path is or starts with a resource, or is an entry point. It is an error in
    /// each check where it matches nothing.
    #[must_use]
    pub fn ignore(mut self, path: &str) -> Self {
        self.ignored.push(path.replace("r#", ""));
        self
    }

    /// Drops the demand that a field has the name of the member that it covers, and nothing else.
    #[must_use]
    pub fn any_names(mut self) -> Self {
        self.any_names = true;
        self
    }

    /// Compares `layout` with the selected type.
    pub fn check(&mut self, layout: &Layout, select: Select<'_>) -> Result<(), ShaderError> {
        let query = match select {
            Select::Name(name) => reflect::Query::Named(name.into()),
            Select::Binding(set, binding) => reflect::Query::Binding(set, binding),
            Select::PushConstants => reflect::Query::PushConstants,
            Select::Kernel(name) => reflect::Query::Kernel(name.into()),
            Select::Root => reflect::Query::Root,
        };
        let pointees = pointees(layout);
        self.compare((&query, reflect::Under::Rules(layout.rules)), 0, |clause, scratch, found| {
            clause.compare((layout, "", &pointees), scratch, found);
        })
    }

    /// Reads what `query` asks for, and gives it to `compare` with room for that many `bindings`.
    pub(crate) fn compare(
        &mut self,
        (query, under): (&reflect::Query, reflect::Under),
        bindings: usize,
        compare: impl Fn(&Clause<'_>, &mut [Scratch], &mut [Option<Finding>]),
    ) -> Result<(), ShaderError> {
        let read = self.reader.read_under(&self.input, query, under);
        let shader = &read.map_err(ShaderError::Unreadable)?;
        let ignored: &Vec<_> = &self.ignored.iter().map(String::as_str).collect();
        let clause = Clause { shader, any_names: self.any_names, ignored, fingerprints: &[] };
        let mut found = vec![None; 8];
        loop {
            compare(&clause, &mut vec![SCRATCH; shader.parts(bindings, ignored)], &mut found);
            match found[..] {
                [None, ..] => return Ok(()),
                // A full list has ended the comparison.
                [.., Some(_)] => found = vec![None; 8 * found.len()],
                _ => break,
            }
        }
        Err(ShaderError::Differences(found.iter().flatten().map(Difference::of).collect()))
    }
}

/// Makes the table of the types that the addresses in `root` lead to.
pub(crate) fn pointees(root: &Layout) -> Vec<Option<Pointee>> {
    let (mut found, mut seen, mut pending) = (Vec::new(), BTreeSet::new(), vec![root]);
    // The nearest come first, and so keep the rule set of `root`.
    let mut next = 0;
    while let Some(&layout) = pending.get(next) {
        next += 1;
        if layout.targets == 0 || !seen.insert((layout.targets, layout.identity, layout.rules.name))
        {
            continue;
        }
        if let Some(target) = layout.target {
            let pointee = (target.pointee)();
            found.push(pointee);
            pending.extend(pointee.layouts);
        }
        if let Nesting::Elements { element, .. } = layout.nesting() {
            pending.push(element);
        }
        pending.extend(layout.entries.iter().map(|field| field.layout));
    }
    let mut table = vec![None; 2 * found.len()];
    for pointee in found {
        pointee::insert(&mut table, pointee);
    }
    table
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shader")
            .field("input", &self.input)
            .field("ignored", &self.ignored)
            .field("any_names", &self.any_names)
            .finish()
    }
}
