//! Has naga read an extract, and puts its errors in terms of the real shader.

use std::{panic, thread};

use naga::front::wgsl::{ParseError, parse_str};

use super::extract::Extract;
use super::lex::tokenize;
use crate::error::{Error, ErrorKind};
use crate::source::token::{Kind, Token};

const ENABLE: &str = "enable f16, wgpu_f64, wgpu_int16, wgpu_binding_array, wgpu_ray_query, \
                      wgpu_ray_query_vertex_return;";

/// Ample for the longest expression of an extract in an unoptimised build. Only the pages that are
/// touched take memory.
const STACK: usize = 64 << 20;

/// So few fit any stack, and a thread would take as long as parsing them.
const FEW_TERMS: usize = 20;

/// naga's time grows with the square of the number of expressions.
const MAX_TERMS: usize = 1 << 14;

impl Extract<'_> {
    pub fn compile(&self) -> Result<naga::Module, Error> {
        let name = self.program.name();
        let mut text = ENABLE.to_owned();
        for (line, _) in &self.lines {
            text.extend([line, "\n"]);
        }
        let is_term = |token: &&Token| match token.kind {
            Kind::Mark(mark) => b"([<.+-*/%&|^~!".contains(&mark),
            kind => matches!(kind, Kind::Number | Kind::Pair),
        };
        let terms = tokenize(&text, 0).iter().filter(is_term).count();
        if terms > MAX_TERMS {
            let message = format!(
                "the checked declarations of `{name}` have over {MAX_TERMS} numbers and operators: \
                 check smaller parts of them"
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let parse = || parse_str(&text);
        let outcome = thread::scope(|scope| {
            let builder = thread::Builder::new().stack_size(STACK);
            match (terms > FEW_TERMS).then(|| builder.spawn_scoped(scope, parse)) {
                Some(Ok(thread)) => thread.join(),
                // Some targets have no threads.
                _ => panic::catch_unwind(parse),
            }
        });
        let parsed = outcome.map_err(|_| {
            let cause = format!("naga failed on the declarations of `{name}`");
            Error::new(ErrorKind::Invalid, cause + ": check that the shader compiles")
        })?;
        parsed.map_err(|error| self.explain(&error, &text))
    }

    fn explain(&self, error: &ParseError, text: &str) -> Error {
        let span = error.labels().find_map(|(span, _)| span.to_range()).unwrap_or(0..0);
        let line = text.bytes().take(span.start).filter(|byte| *byte == b'\n').count();
        let place = self.lines.get(line).or(self.lines.last());
        let at = |kind, message: String| match place {
            Some((_, place)) => self.program.sources.error_of(kind, place, message),
            None => Error::at(kind, self.program.name(), None, message),
        };
        if error.message().starts_with("no definition in scope") {
            let name = text.get(span).unwrap_or_default();
            let fix = "give the file that declares it, or give it a value among the defines";
            let error = at(ErrorKind::NotFound, format!("`{name}` is not declared: {fix}"));
            return self.program.with_gap(error);
        }
        let mut message = error.message().to_owned();
        if let Some((_, label)) = error.labels().find(|(_, label)| !message.contains(label)) {
            message = format!("{message} ({label})");
        }
        let words =
            message.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let message: String = words.map(|word| self.restore(word)).collect();
        at(ErrorKind::Invalid, format!("this is not valid WGSL: {message}; correct it"))
    }

    /// Puts the real name back in a word that may end in one mark.
    fn restore(&self, word: &str) -> String {
        let name = word.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        let real = self.copied.get(name).map_or(name, |copied| self.program.text_of(copied.id));
        real.to_owned() + &word[name.len()..]
    }
}
