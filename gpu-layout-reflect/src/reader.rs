//! Chooses the reader for a shader, and keeps what it has parsed.

use std::borrow::Cow;

use gpu_layout_model::shader::{MAX_SIZE, Reflection, Str, Type};

#[cfg(feature = "c-family")]
use crate::c_family;
use crate::dialect::{Dialect, extension};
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
    #[cfg(feature = "c-family")]
    CFamily(Box<c_family::Program>),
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
        let mut entry = match kept.map(|index| self.kept.remove(index)) {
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
            Type::Struct { members, size, .. } | Type::Union { members, size, .. } => members
                .iter()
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
        if is_spirv(bytes) || extension(name) == "spv" {
            shader.refuse_preprocessing(name, "SPIR-V")?;
            return Ok(Self::Spirv(Box::new(spirv::Module::parse(bytes, name, &shader.defines)?)));
        }
        #[cfg(not(feature = "spirv"))]
        if is_spirv(bytes) {
            return Err(feature_is_off(name, "SPIR-V", "spirv"));
        }
        if let Some(dialect) = shader.dialect(name, bytes)? {
            #[cfg(feature = "c-family")]
            return c_family::Program::load(
                shader,
                dialect,
                name,
                &input::lossy_text(bytes, name)?,
            )
            .map(|program| Self::CFamily(Box::new(program)));
            #[cfg(not(feature = "c-family"))]
            return Err(feature_is_off(name, &dialect.to_string(), "c-family"));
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
            #[cfg(feature = "c-family")]
            Self::CFamily(program) => program.is_fresh(),
            _ => true,
        }
    }

    fn query(&mut self, name: &str, query: &Query) -> Result<Reflection, Error> {
        match self {
            Self::Reference(text) => reference::read(text, name, query),
            #[cfg(feature = "c-family")]
            Self::CFamily(program) => program.query(query),
            #[cfg(feature = "spirv")]
            Self::Spirv(module) => module.query(query),
            #[cfg(feature = "wgsl")]
            Self::Wgsl(program) => program.query(query),
        }
    }
}

impl Shader {
    /// Returns the language of the shader called `name`, if it is one of the C family.
    fn dialect(&self, name: &str, bytes: &[u8]) -> Result<Option<Dialect>, Error> {
        if let Some(dialect) = self.language.or_else(|| Dialect::of_file(name)) {
            return Ok(Some(dialect));
        }
        // WGSL is checked under the rules of other languages too, as `a.wgsl.in` or with no path.
        let is_wgsl = |part: &str| matches!(&*part.to_ascii_lowercase(), "wgsl" | "wesl");
        let of_rules = self.rules.and_then(|rules| Dialect::of_language(rules.language));
        match &*extension(name) {
            "h" | "hh" | "hpp" | "hxx" | "c" | "cc" | "cpp" | "cxx" if of_rules.is_none() => {
                let text = format!(
                    "the extension of `{name}` does not say which language reads it\n\
                     fix: give `language`, as in `language = cuda` or `Shader::language`; the others \
                     are glsl, hlsl, slang, metal, hip and opencl"
                );
                Err(Error::new(ErrorKind::Usage, text))
            }
            "" => Ok(None),
            _ if name.rsplit('.').take(2).any(is_wgsl) => Ok(None),
            _ if str::from_utf8(bytes).is_ok_and(reference::is_reference) => Ok(None),
            _ => Ok(of_rules),
        }
    }

    /// Refuses the options that only source code has a use for.
    fn refuse_preprocessing(&self, name: &str, format: &str) -> Result<(), Error> {
        let given = [
            ("files", !self.files.is_empty()),
            ("include", !self.folders.is_empty()),
            ("undefined", self.undefined_is_false),
            ("language", self.language.is_some()),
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

#[cfg(not(all(feature = "c-family", feature = "spirv", feature = "wgsl")))]
fn feature_is_off(name: &str, language: &str, feature: &str) -> Error {
    Error::new(
        ErrorKind::Usage,
        format!("to read `{name}` as {language}, turn on the `{feature}` feature of gpu-layout"),
    )
}
