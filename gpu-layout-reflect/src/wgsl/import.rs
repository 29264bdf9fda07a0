//! Flattens the import trees of WESL and naga_oil, such as `a::b::{C, d as E}`.

use gpu_layout_model::limits::MAX_DEPTH;

use crate::source::files::Sources;
use crate::source::token::{Doubt, Kind, Token, mark_at, path_len};

/// The name of an import of everything in a module.
pub(super) const GLOB: &str = "*";

/// One module or item that is brought into scope.
pub(super) struct Import {
    pub name: String,
    pub path: Vec<String>,
    pub place: Token,
    pub doubt: Option<Doubt>,
}

/// Returns `None` if the tokens are no import tree.
pub(super) fn parse(
    mut tokens: &[Token],
    doubt: Option<Doubt>,
    sources: &Sources,
) -> Option<Vec<Import>> {
    let mut imports = Vec::new();
    // The prefix of each open brace.
    let mut open: Vec<Vec<String>> = Vec::new();
    while let Some(&place) = tokens.first() {
        if place.is(b',') || place.is(b';') || place.is(b'}') {
            if place.is(b'}') {
                open.pop()?;
            }
            tokens = &tokens[1..];
            continue;
        }
        let written = tokens.split_off(..path_len(tokens))?;
        let mut path = open.last().cloned().unwrap_or_default();
        path.extend(sources.segments(written));
        if path.len().max(open.len()) > MAX_DEPTH {
            return None;
        }
        let name = match tokens {
            [first, ..] if written.is_empty() || first.kind == Kind::Separator => {
                tokens = &tokens[usize::from(!written.is_empty())..];
                if mark_at(tokens, 0, b'{') {
                    tokens = &tokens[1..];
                    open.push(path);
                    continue;
                }
                tokens.split_off_first().filter(|token| token.is(b'*'))?;
                GLOB.to_owned()
            }
            [keyword, alias, rest @ ..] if sources.text(keyword) == "as" => {
                tokens = rest;
                sources.text(alias).to_owned()
            }
            // Older naga_oil lists items after a space: `#import a::b C, D`.
            [item, ..] if item.is_word() && open.is_empty() => {
                open.push(path);
                continue;
            }
            _ => path.last()?.clone(),
        };
        if path.is_empty() {
            return None;
        }
        imports.push(Import { name, path, place, doubt: doubt.or(place.doubt) });
    }
    Some(imports)
}
