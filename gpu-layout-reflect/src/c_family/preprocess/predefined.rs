//! The macros that come from the compiler, its headers and the host.
//!
//! A table of them has one word for each:
//!
//! | Word | The macro |
//! |---|---|
//! | `A=1` | has this value |
//! | `A>=1` | is a number that depends on a version or an option, and is at least this |
//! | `A` | is defined, but the parser knows it as a keyword |
//! | `!A` | is not defined |
//! | `A?`, `A*?` | may be defined, as may any name that starts so, even under `undefined = false` |

use super::definition::{Builtin, Definition};
use super::lex;
use super::macros::Macro;
use super::state::{COST_OF_TEXT, Preprocessor};
use crate::error::{Error, ErrorKind};
use crate::source::token::{Doubt, Token};

/// The names by which code tells compilers and languages apart. Only a compiler defines them, so
/// each is undefined unless the language's own table has it.
const RESERVED: &str = "__cplusplus __STDC* __OBJC* __swift__ __CUDA_ARCH* __CUDACC* __CUDA__ \
    __CUDABE__ __NVCC__ __HIP__ __HIPCC* __HIP_DEVICE_COMPILE__ __HIP_PLATFORM_AMD__ \
    __HIP_PLATFORM_HCC__ __HCC__ __AMDGCN* __AMDGPU__ __gfx* __GFX* __MUSA* __SYCL_DEVICE_ONLY__ \
    SYCL_LANGUAGE_VERSION __METAL__ __METAL_* __OPENCL_VERSION__ __OPENCL_C_VERSION__ \
    __OPENCL_CPP_VERSION__ __HLSL_VERSION __hlsl_* __spirv__ __SLANG__ __SLANG_COMPILER__ \
    __VERSION__ GL_ES GL_core_profile GL_compatibility_profile GL_es_profile GL_SPIRV __GNUC__ \
    __clang__ _MSC_VER __INTEL_COMPILER __INTELLISENSE__ __CDT_PARSER__ __JETBRAINS_IDE__ \
    __DOXYGEN__ __host__ __device__";

/// What follows from a define that names the host.
const HOSTS: [(&str, &str); 2] = [
    ("__linux__", "!_WIN32 !_WIN64 !_MSC_VER !_MSVC_LANG !__APPLE__"),
    ("_WIN32", "!__linux__ !__linux !__unix__ !__unix !__APPLE__"),
];

const BUILTINS: [(&str, Builtin); 5] = [
    ("__LINE__", Builtin::Line),
    ("__FILE__", Builtin::File),
    ("__COUNTER__", Builtin::Counter),
    ("_Pragma", Builtin::Pragma),
    ("__pragma", Builtin::Pragma),
];

/// Whether `name` is `pattern`, in which a final `*` stands for any ending.
pub(super) fn fits(name: &str, pattern: &str) -> bool {
    match pattern.as_bytes() {
        [start @ .., b'*'] => name.as_bytes().starts_with(start),
        _ => name == pattern,
    }
}

impl Preprocessor {
    pub fn predefine(&mut self, given: &[(String, String)]) -> Result<(), Error> {
        for (name, builtin) in BUILTINS {
            let is_variadic = builtin == Builtin::Pragma;
            let (parameters, builtin) = (is_variadic.then_some(1), Some(builtin));
            let definition =
                Definition { parameters, is_variadic, builtin, ..Definition::default() };
            let name = self.tokens_of(name, "", &Token::START)?[0];
            self.set_macro(&name, Macro::new(definition));
        }
        if self.dialect.traits().has_modules {
            // With a slot, these words are not copied as plain text.
            for word in self.tokens_of("import", "__import __include __exported", &Token::START)? {
                self.names.add(&word, &self.sources);
            }
        }
        for table in self.dialect.traits().macros {
            self.add_table(table, &Token::START)?;
        }
        for (host, table) in HOSTS {
            if given.iter().any(|(name, value)| name == host && value != "false") {
                self.define_table(table, &Token::START)?;
            }
        }
        for (name, value) in given {
            match value.trim() {
                "false" => self.undefine(name, &Token::START)?,
                "true" => self.define_as(name, "1", &Token::START)?,
                value => self.define_as(name, value, &Token::START)?,
            }
        }
        self.predefined = self.macros.clone();
        Ok(())
    }

    /// Applies a table that may have possible names.
    pub fn add_table(&mut self, table: &'static str, place: &Token) -> Result<(), Error> {
        if !self.tables.contains(&table) {
            self.tables.push(table);
            self.possible.extend(table.split(' ').filter_map(|word| word.strip_suffix('?')));
        }
        self.define_table(table, place)
    }

    pub fn define_table(&mut self, table: &str, place: &Token) -> Result<(), Error> {
        for word in table.split(' ').filter(|word| !word.is_empty() && !word.ends_with('?')) {
            self.spend(COST_OF_TEXT, place)?;
            if let Some((name, least)) = word.split_once(">=") {
                let line = self.tokens_of(name, least, place)?;
                let definition = Definition {
                    body: line[1..].to_vec(),
                    builtin: Some(Builtin::Minimum),
                    ..Definition::default()
                };
                self.set_macro(&line[0], Macro::new(definition));
            } else if let Some(name) = word.strip_prefix('!') {
                self.undefine(name, place)?;
            } else {
                let (name, value) = word.split_once('=').unwrap_or((word, word));
                self.define_as(name, value, place)?;
            }
        }
        Ok(())
    }

    fn define_as(&mut self, name: &str, value: &str, place: &Token) -> Result<(), Error> {
        let line = self.tokens_of(name, value, place)?;
        self.define(place, &line)
    }

    fn undefine(&mut self, name: &str, place: &Token) -> Result<(), Error> {
        let name = self.tokens_of(name, "", place)?[0];
        self.set_macro(&name, Macro::default());
        Ok(())
    }

    /// Returns the tokens of a `#define`, the first of which is a word.
    fn tokens_of(&mut self, name: &str, value: &str, place: &Token) -> Result<Vec<Token>, Error> {
        let text = format!("{name} {}", value.replace(['\n', '\r'], " "));
        let tokens = lex::made(text, &Token { doubt: None, ..*place }, &mut self.sources);
        let is_named = |tokens: &Vec<Token>| {
            let word = name.split_once('(').map_or(name, |(word, _)| word);
            tokens.first().is_some_and(|first| first.is_word() && self.sources.text(first) == word)
        };
        tokens.filter(is_named).ok_or_else(|| {
            let text =
                format!("`{name:.80}` cannot be defined as `{value:.80}`: correct the define");
            Error::new(ErrorKind::Usage, text)
        })
    }

    /// Returns why a name that nothing is known of may be defined, unless it is not.
    pub fn doubt_of_unknown(&mut self, place: &Token) -> Option<Doubt> {
        const FIX: &str = "give it among the defines, where `false` means not defined";
        let name = self.sources.text(place);
        let is_possible = self.possible.iter().any(|pattern| fits(name, pattern));
        let message = match (self.unread, self.undefined_is_false) {
            _ if is_possible => format!(
                "whether `{name}` is defined depends on the compiler and its target\nfix: {FIX}"
            ),
            _ if is_reserved(name) => return None,
            (_, false) => format!(
                "the condition depends on `{name}`, which has no value\n\
                 fix: {FIX}, or say `undefined = false` for all that are not given"
            ),
            (Some(unread), true) => format!(
                "the condition depends on `{name}`, which a missing file may define: {FIX}, or \
                 see {}",
                self.sources.explain(unread)
            ),
            (None, true) => return None,
        };
        Some(self.sources.doubt(place, &message))
    }
}

fn is_reserved(name: &str) -> bool {
    name.starts_with(['_', 'G', 'S']) && RESERVED.split(' ').any(|pattern| fits(name, pattern))
}
