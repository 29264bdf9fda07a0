//! A shader of the C family as far as it is read before any query, and the answers to queries.

use std::collections::HashMap;
use std::sync::OnceLock;

use gpu_layout_model::shader::{Constants, Format, Reflection, Type};

use super::packing::Packing;
use super::parse::cursor::Parser;
use super::parse::stream::Stream;
use super::parse::syntax::Span;
use super::preprocess::{self, Preprocessed};
use super::resolver::{Host, Mode, Resolver};
use super::shading::settings::Settings;
use super::unit::Unit;
use super::vendor;
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::request::{Query, Shader};
use crate::source::token::Token;

pub(crate) struct Program {
    stream: Stream,
    unit: Unit,
    packing: Packing,
    settings: Settings,
    host: Host,
    /// Whether only the shader's `rules` said which language it is.
    needs_rules: bool,
    /// The tokens of the names that queries have given.
    names: HashMap<String, Span>,
    constants: OnceLock<Constants>,
}

impl Program {
    pub(crate) fn load(
        shader: &Shader,
        dialect: Dialect,
        name: &str,
        text: &str,
    ) -> Result<Self, Error> {
        // A table says which compiler reads HLSL.
        let by_slang = shader.table.as_ref().is_some_and(|table| table.toolchain.name == "slang");
        let dialect = if by_slang && dialect == Dialect::Hlsl { Dialect::Slang } else { dialect };
        let (mut settings, Preprocessed { sources, tokens, pragmas }) =
            Settings::preprocess(shader, dialect, name, text)?;
        let mut stream = Stream::new(sources, dialect, &tokens);
        let text = if let Dialect::Cuda | Dialect::Hip = dialect { vendor::STRUCTS } else { "" };
        let place = Token { file: stream.sources.add("<vendor>", None, ""), ..Token::START };
        let vendor = preprocess::made(text.to_owned(), &place, &mut stream.sources);
        let vendor = stream.append(&vendor.unwrap_or_default());
        let unit = Unit::new(&stream, vendor)?;
        settings.read_defaults(&stream, &unit, &pragmas);
        Ok(Self {
            settings,
            packing: Packing::new(&stream, &pragmas, &unit.strays),
            host: host(shader, dialect),
            needs_rules: shader.language.or(Dialect::of_file(name)).is_none(),
            names: HashMap::new(),
            constants: OnceLock::new(),
            stream,
            unit,
        })
    }

    pub(crate) fn is_fresh(&self) -> bool {
        self.stream.sources.disk.is_unchanged()
    }

    /// Answers `query`. Its `files` lack the shader itself, which the caller has read.
    pub(crate) fn query(&mut self, query: &Query) -> Result<Reflection, Error> {
        let name = match query {
            Query::Named(name) | Query::Kernel(name) => self.tokens_of(name)?,
            _ => Span { start: 0, end: 0 },
        };
        let mut resolver = self.resolver();
        let mut reflection = match resolver.own_mode() {
            Some(mode) => answer(&mut resolver, query, name, mode)?,
            None => resolver.shading_answer(query, name)?,
        };
        // Work that ran out of steps behind a pointer must not pass for an answer.
        resolver.spend(0, name.start)?;
        let is_integer = |ty: &Type| matches!(ty, Type::Lanes(scalar, _) if !scalar.is_float());
        if reflection.types.iter().any(is_integer) {
            let constants = self.constants.get_or_init(|| self.resolver().named_integers());
            reflection.constants = constants.clone();
        }
        reflection.format = format(self.stream.dialect);
        reflection.needs_rules |= self.needs_rules;
        reflection.files = self.stream.sources.imported_paths();
        Ok(reflection)
    }

    fn resolver(&self) -> Resolver<'_> {
        Resolver::new(&self.stream, &self.unit, &self.packing, &self.settings, self.host)
    }

    fn tokens_of(&mut self, name: &str) -> Result<Span, Error> {
        if let Some(&known) = self.names.get(name) {
            return Ok(known);
        }
        let tokens = preprocess::made(name.to_owned(), &Token::START, &mut self.stream.sources);
        let span = self.stream.append(&tokens.unwrap_or_default());
        if Parser::new(&self.stream, span).path().is_err() {
            let text =
                format!("`{name}` is not a name\nfix: write it as in `S`, `a::S` or `S<float, 4>`");
            return Err(Error::new(ErrorKind::Usage, text));
        }
        Ok(*self.names.entry(name.to_owned()).or_insert(span))
    }
}

/// Answers a query of a language that has one layout.
fn answer(
    resolver: &mut Resolver<'_>,
    query: &Query,
    name: Span,
    mode: Mode,
) -> Result<Reflection, Error> {
    let stream = resolver.stream;
    let placed = match query {
        Query::Named(_) => {
            let ty = resolver.named_type(name)?;
            resolver.place(ty, mode, name.start)?
        }
        Query::Kernel(_) if stream.dialect != Dialect::Metal => resolver.kernel(name, mode)?,
        Query::Kernel(_) => {
            return Err(usage(
                stream,
                "binds each argument of a kernel by itself",
                "name a struct",
            ));
        }
        _ => return Err(usage(stream, "has no slots that this reader knows", "name a struct")),
    };
    let mut root = [placed.index];
    // Any pointer may be indexed, so the file need not show an array.
    let stride = (matches!(query, Query::Named(_)) && !placed.is_open)
        .then(|| (placed.room.stride(mode.rules) as u64, stream.location(name.start)));
    Ok(Reflection {
        types: resolver.extract(&mut root),
        strides: stride.into_iter().collect(),
        root: Some(root[0]),
        is_kernel: matches!(query, Query::Kernel(_)),
        rules: Some(mode.rules.name.into()),
        ..Reflection::default()
    })
}

fn usage(stream: &Stream, cause: &str, fix: &str) -> Error {
    let (name, dialect) = (&stream.sources.file(0).name, stream.dialect);
    Error::new(ErrorKind::Usage, format!("`{name}` is {dialect}, which {cause}\nfix: {fix}"))
}

/// The macros that a host's compiler defines tell which ABI CUDA and HIP follow.
fn host(shader: &Shader, dialect: Dialect) -> Host {
    let has = |names: &[&str]| {
        shader.defines.iter().any(|(name, value)| names.contains(&&**name) && value != "false")
    };
    match (dialect, has(&["__linux__"]), has(&["_WIN32", "_WIN64", "_MSC_VER"])) {
        (Dialect::Cuda | Dialect::Hip, false, true) => Host::Windows,
        (Dialect::Cuda | Dialect::Hip, false, false)
        | (Dialect::Cuda | Dialect::Hip, true, true) => Host::Unknown,
        _ => Host::Itanium,
    }
}

fn format(dialect: Dialect) -> Format {
    match dialect {
        Dialect::Glsl => Format::Glsl,
        Dialect::Hlsl => Format::Hlsl,
        Dialect::Slang => Format::Slang,
        Dialect::Metal => Format::Metal,
        Dialect::Cuda => Format::Cuda,
        Dialect::Hip => Format::Hip,
        Dialect::OpenCl => Format::OpenCl,
    }
}
