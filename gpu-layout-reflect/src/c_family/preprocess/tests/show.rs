//! Preprocesses a text, and writes the result as one.

use crate::c_family::preprocess::run::{Preprocessed, run};
use crate::dialect::Dialect;
use crate::request::{Shader, Source};
use crate::source::token::Kind;

pub(super) fn shader() -> Shader {
    Shader::new(Source::Memory(String::new(), Vec::new()))
}

/// Returns the tokens with a space between each two, and `?` after each that has a doubt.
#[track_caller]
pub(super) fn show_as(shader: &Shader, dialect: Dialect, text: &str) -> String {
    let Preprocessed { sources, tokens, pragmas, .. } = run(shader, dialect, "a", text).unwrap();
    let shown = tokens.iter().map(|token| {
        let text = match token.kind {
            Kind::Pragma(index) => {
                format!("<{}>", sources.texts(&pragmas[index as usize]).join(" "))
            }
            Kind::Unread => "<unread>".to_owned(),
            _ => sources.text(token).to_owned(),
        };
        if token.doubt.is_some() { text + "?" } else { text }
    });
    shown.collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub(super) fn show(text: &str) -> String {
    show_as(&shader(), Dialect::Hip, text)
}
