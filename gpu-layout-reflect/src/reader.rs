//! Chooses the reader for a shader, and keeps what it has parsed.

use std::borrow::Cow;
use std::path::Path;

use gpu_layout_model::shader::{MAX_SIZE, Reflection, Str, Type};

use crate::error::{Error, ErrorKind};
use crate::input::{self, is_spirv};
use crate::reference;
use crate::request::{Query, Shader, Source};
#[cfg(feature = "spirv")]
use crate::spirv;
#[cfg(feature = "wgsl")]
use crate::wgsl;

/// How many parsed shaders a [`Reader`] keeps, so that a long-lived one does not grow for ever.
const KEPT: usize = 32;

/// Answers queries, and keeps what it has parsed for as long as the files stay the same.
#[derive(Default)]
pub struct Reader {
    /// The most recently used comes last.
    kept: Vec<Entry>,
}

struct Entry {
    shader: Shader,
    /// Contents are compared, because an edit can keep both a file's size and its time stamp.
    bytes: Vec<u8>,
    parsed: Parsed,
}

enum Parsed {
    Reference(String),
    #[cfg(feature = "spirv")]
    Spirv(Box<spirv::Module>),
    #[cfg(feature = "wgsl")]
    Wgsl(Box<wgsl::Program>),
}

impl Reader {
    /// Reads what `query` asks for.
    pub fn read(&mut self, shader: &Shader, query: &Query) -> Result<Reflection, Error> {
        let name = match &shader.source {
            Source::File(file) => file.display().to_string(),
            Source::Memory(name, _) => name.clone(),
        };
        self.answer(shader, &name, query).map_err(|error| error.or_in(&name))
    }

    fn answer(&mut self, shader: &Shader, name: &str, query: &Query) -> Result<Reflection, Error> {
        let path = input::path_of(shader);
        let bytes = match &shader.source {
            Source::Memory(_, bytes) if bytes.len() > input::LIMIT => {
                return Err(input::too_large(name));
            }
            Source::Memory(_, bytes) => Cow::Borrowed(&bytes[..]),
            Source::File(file) => {
                Cow::Owned(input::read(path.as_ref().unwrap_or(file), name, input::LIMIT)?)
            }
        };
        let kept = self.kept.iter().position(|entry| entry.shader == *shader);
        let entry = match kept.map(|index| self.kept.remove(index)) {
            Some(entry) if entry.bytes == *bytes && entry.parsed.is_fresh() => entry,
            _ => Entry {
                parsed: Parsed::new(shader, name, &bytes)?,
                shader: shader.clone(),
                bytes: bytes.into_owned(),
            },
        };
        let answer = entry.parsed.query(name, query);
        if self.kept.len() == KEPT {
            self.kept.remove(0);
        }
        self.kept.push(entry);
        let mut reflection = answer?;
        require_sizes(&reflection.types, name)?;
        let own = path.map(|path| Str::from(&*path.to_string_lossy()));
        reflection.files = own.into_iter().chain(reflection.files.iter().cloned()).collect();
        reflection.file = name.into();
        Ok(reflection)
    }
}

/// Refuses types that no buffer can hold. Parts come before their wholes in `types`.
fn require_sizes(types: &[Type], name: &str) -> Result<(), Error> {
    let mut ends: Vec<u64> = Vec::new();
    for ty in types {
        let end = match ty {
            Type::Array { len: Some(0), .. } | Type::Array { stride: 0, .. } => u64::MAX,
            Type::Array { element, .. } => ty.size().saturating_add(ends[*element]),
            Type::Struct { members, size, .. } => (members.iter())
                .map(|member| member.offset.saturating_add(ends[member.ty]))
                .fold(*size, u64::max),
            _ => ty.size(),
        };
        if end > MAX_SIZE {
            return Err(Error::at(
                ErrorKind::Invalid,
                name,
                None,
                format!(
                    "an array has no elements or no stride, or a type has over {MAX_SIZE} bytes\n\
                 fix: correct the array's length"
                ),
            ));
        }
        ends.push(end);
    }
    Ok(())
}

impl Parsed {
    fn new(shader: &Shader, name: &str, bytes: &[u8]) -> Result<Self, Error> {
        #[cfg(feature = "spirv")]
        if is_spirv(bytes) || has_extension(name, &["spv"]) {
            shader.refuse_preprocessing(name, "SPIR-V")?;
            return Ok(Self::Spirv(Box::new(spirv::Module::parse(bytes, name, &shader.defines)?)));
        }
        #[cfg(not(feature = "spirv"))]
        if is_spirv(bytes) {
            return Err(feature_is_off(name, "SPIR-V", "spirv"));
        }
        if has_extension(name, OTHER_LANGUAGES) {
            return Err(Error::new(
                ErrorKind::Usage,
                format!(
                    "`{name}` is source code in a language other than WGSL: compile it to SPIR-V and \
                 name the `.spv` file, or, where that cannot be done, generate its declarations"
                ),
            ));
        }
        let text = input::text(bytes, name)?;
        if reference::is_reference(text) {
            shader.refuse_preprocessing(name, "a reference layout")?;
            if !shader.defines.is_empty() {
                return Err(no_effect(name, "a reference layout", "define"));
            }
            return Ok(Self::Reference(text.to_owned()));
        }
        #[cfg(feature = "wgsl")]
        return Ok(Self::Wgsl(Box::new(wgsl::Program::load(shader, name, text)?)));
        #[cfg(not(feature = "wgsl"))]
        Err(feature_is_off(name, "WGSL", "wgsl"))
    }

    fn is_fresh(&self) -> bool {
        match self {
            #[cfg(feature = "wgsl")]
            Self::Wgsl(program) => program.is_fresh(),
            _ => true,
        }
    }

    fn query(&self, name: &str, query: &Query) -> Result<Reflection, Error> {
        match self {
            Self::Reference(text) => reference::read(text, name, query),
            #[cfg(feature = "spirv")]
            Self::Spirv(module) => module.query(query),
            #[cfg(feature = "wgsl")]
            Self::Wgsl(program) => program.query(query),
        }
    }
}

impl Shader {
    /// Refuses the options that only source code has a use for.
    fn refuse_preprocessing(&self, name: &str, format: &str) -> Result<(), Error> {
        let given = [
            ("files", !self.files.is_empty()),
            ("include", !self.folders.is_empty()),
            ("undefined", self.undefined_is_false),
        ];
        let first = given.into_iter().find(|(_, is_given)| *is_given);
        first.map_or(Ok(()), |(option, _)| Err(no_effect(name, format, option)))
    }
}

fn no_effect(name: &str, format: &str, option: &str) -> Error {
    Error::new(
        ErrorKind::Usage,
        format!("`{name}` is {format}, on which `{option}` has no effect\nfix: remove it"),
    )
}

const OTHER_LANGUAGES: &[&str] = &[
    "glsl", "vert", "frag", "comp", "geom", "tesc", "tese", "mesh", "task", "rgen", "rint",
    "rahit", "rchit", "rmiss", "rcall", "hlsl", "hlsli", "fx", "slang", "metal", "cu", "cuh",
    "hip", "cl",
];

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let found = Path::new(name).extension().unwrap_or_default();
    extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
}

#[cfg(not(all(feature = "spirv", feature = "wgsl")))]
fn feature_is_off(name: &str, language: &str, feature: &str) -> Error {
    Error::new(
        ErrorKind::Usage,
        format!("to read `{name}` as {language}, turn on the `{feature}` feature of gpu-layout"),
    )
}
