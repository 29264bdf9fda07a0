//! Makes users' names and comments safe to put in shader source.

use crate::language::syntax::Syntax;
use crate::layout::Layout;
use alloc::format;
use alloc::string::String;
use gpu_layout_model::names::is_filler;

/// Returns `name` as an identifier of the language that is not `taken`.
///
/// A reserved word gets `_` after it. Other characters than ASCII become `u` and their number.
pub(crate) fn identifier(name: &str, syntax: &Syntax, taken: impl Fn(&str) -> bool) -> String {
    let mut text = String::new();
    for character in name.chars() {
        match character {
            // Two in a row are reserved in GLSL and C++.
            '_' if text.ends_with('_') => {}
            '_' | 'a'..='z' | 'A'..='Z' | '0'..='9' => text.push(character),
            _ => text += &format!("u{:04X}", u32::from(character)),
        }
    }
    let after_underscore = text
        .strip_prefix('_')
        .map(|rest| rest.chars().next().is_none_or(|next| next.is_ascii_uppercase()));
    if text.is_empty()
        || after_underscore == Some(true)
        || text.starts_with("gl_")
        || text.starts_with("GL_")
        || is_filler(&text)
    {
        text.insert(0, 'x');
    } else if text.starts_with(|first: char| first.is_ascii_digit()) {
        text.insert(0, '_');
    }
    let stem = format!("{}_", text.trim_end_matches('_'));
    let candidates =
        [text, stem.clone()].into_iter().chain((2_u32..).map(|number| format!("{stem}{number}")));
    { candidates }.find(|name| !(syntax.is_reserved)(name) && !taken(name)).unwrap_or(stem)
}

/// Returns `name` as an identifier at file scope, where it must not clash with what is built in.
pub(crate) fn global(name: &str, syntax: &Syntax) -> String {
    identifier(name, syntax, syntax.is_built_in)
}

/// The identifier of a struct or enum.
pub(crate) fn name_of(layout: &Layout, syntax: &Syntax) -> String {
    let arguments = layout.rust_type.map(|name| arguments(name())).unwrap_or_default();
    let is_taken = |name: &str| (syntax.is_built_in)(name) || (syntax.is_qualifier)(name);
    identifier(&format!("{}{arguments}", layout.name), syntax, is_taken)
}

/// Turns a Rust type such as `a::Pair<f32, b::Px>` into `_f32_Px`, to tell its instances apart.
pub(crate) fn arguments(rust_type: &str) -> String {
    let inner = rust_type.find(['<', '(']).map_or("", |start| &rust_type[start..]);
    let paths =
        inner.split(|character: char| !(character.is_alphanumeric() || "_:'".contains(character)));
    let words = paths
        .filter_map(|path| path.rsplit(':').next())
        .filter(|word| !word.is_empty() && !word.starts_with('\''));
    words.map(|word| format!("_{word}")).collect()
}

/// Returns `text` as line comments that nothing in it can end or continue.
pub(crate) fn comment(text: &str, indent: &str) -> String {
    let mut out = String::new();
    let ends_line = |character| {
        matches!(character, '\n' | '\r' | '\x0B' | '\x0C' | '\u{85}' | '\u{2028}' | '\u{2029}')
    };
    for line in text.trim().replace("\r\n", "\n").split_terminator(ends_line) {
        // Controls stop some compilers, and those that set the direction of text mislead readers.
        let is_control = |character: char| {
            character.is_control()
                || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
        };
        let line = line.replace(is_control, " ").replace("*/", "* /").replace("/*", "/ *");
        let line = line.trim_end();
        // A backslash, or its trigraph, would join the next line to this one.
        let stop = if line.ends_with('\\') || line.ends_with("??/") { "." } else { "" };
        let space = if line.is_empty() { "" } else { " " };
        out += &format!("{indent}//{space}{line}{stop}\n");
    }
    out
}
