//! Why a shader could not be read.

use std::fmt::{self, Display};
use std::io;
use std::sync::Arc;

/// What sort of problem an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or a folder cannot be read.
    Io,
    /// The input breaks the rules of its language or format.
    Invalid,
    /// The input may be valid, but its bytes cannot be described.
    Unsupported,
    /// The shader lacks what is asked for, or something that this needs.
    NotFound,
    /// More than one thing matches.
    Ambiguous,
    /// The answer depends on something that was not given, such as the value of a define.
    Undecided,
    /// The input is too large, or nests too deeply.
    Limit,
    /// The query, an option or the crate's features do not fit the shader.
    Usage,
}

/// Why a shader could not be read. Its text names the place, the cause and a fix.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    file: Option<String>,
    line: Option<u32>,
    text: String,
    cause: Option<Arc<io::Error>>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, text: String) -> Self {
        Self { kind, file: None, line: None, text, cause: None }
    }

    /// Starts the text with the place.
    pub(crate) fn at(kind: ErrorKind, file: &str, line: Option<u32>, text: impl Display) -> Self {
        let number = line.map(|line| format!(":{line}")).unwrap_or_default();
        Self { line, ..Self::new(kind, format!("{file}{number}: {text}")).or_in(file) }
    }

    pub(crate) fn io(text: String, cause: io::Error) -> Self {
        Self { cause: Some(cause.into()), ..Self::new(ErrorKind::Io, text) }
    }

    /// Blames `file`, unless the error has a place.
    pub(crate) fn or_in(self, file: &str) -> Self {
        Self { file: self.file.or_else(|| Some(file.to_owned())), ..self }
    }

    /// Returns what sort of problem this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Returns the file that has the problem, as the message names it.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// Returns the line of that file, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    /// Returns the text that `Display` writes.
    pub fn message(&self) -> &str {
        &self.text
    }

    /// Adds a line to the text.
    #[cfg(feature = "wgsl")]
    pub(crate) fn with_note(self, note: impl Display) -> Self {
        Self { text: format!("{}\n{note}", self.text), ..self }
    }
}

/// An `io::Error` cannot be compared, but the text includes its own.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.file, self.line, &self.text)
            == (other.kind, &other.file, other.line, &other.text)
    }
}

impl Eq for Error {}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.cause.as_deref()?)
    }
}
