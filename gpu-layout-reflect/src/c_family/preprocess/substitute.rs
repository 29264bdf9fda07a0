//! Puts arguments into the body of a macro, and applies `#`, `##` and `__VA_OPT__`.

use std::ops::Range;

use super::definition::{Definition, Role};
use super::lex::{self, MAX_WORD, TOO_LONG};
use super::state::{COST_OF_TEXT, Preprocessor, blank};
use crate::error::{Error, ErrorKind};
use crate::source::token::{Kind, Token};

/// One use of a macro.
pub(super) struct Call<'a> {
    /// Its doubt is that of the whole call.
    pub name: Token,
    pub definition: &'a Definition,
    pub arguments: Vec<Vec<Token>>,
    /// Whether the argument for `...` is left out with its comma, and not just empty.
    pub lacks_rest: bool,
    /// Each argument with its macros replaced, once that is needed.
    expanded: Vec<Option<Vec<Token>>>,
}

impl<'a> Call<'a> {
    pub fn new(name: &Token, definition: &'a Definition) -> Self {
        Self {
            name: *name,
            definition,
            arguments: Vec::new(),
            lacks_rest: false,
            expanded: Vec::new(),
        }
    }

    /// Whether GNU's `, ## __VA_ARGS__` drops its comma.
    fn drops_comma(&self) -> bool {
        self.lacks_rest || matches!(&self.arguments[..], [only] if only.is_empty())
    }
}

/// Whether `token` stands for an empty argument, so that `##` has an operand.
fn is_placemarker(token: &Token) -> bool {
    matches!(token, Token { kind: Kind::Gap, doubt: None, .. })
}

impl Preprocessor {
    pub fn substitute(&mut self, call: &mut Call<'_>) -> Result<Vec<Token>, Error> {
        call.expanded = vec![None; call.arguments.len()];
        let mut out = Vec::with_capacity(call.definition.body.len());
        self.fill(call, 0..call.definition.body.len(), &mut out)?;
        remove_placemarkers(&mut out);
        Ok(out)
    }

    /// Appends what a `part` of the body becomes.
    fn fill(
        &mut self,
        call: &mut Call<'_>,
        part: Range<usize>,
        out: &mut Vec<Token>,
    ) -> Result<(), Error> {
        let (body, roles) = (&call.definition.body[..], &call.definition.roles[..]);
        let (mut at, mut pastes) = (part.start, false);
        while at < part.end {
            let first = at;
            at += 1;
            match roles[first] {
                Role::Text if !pastes => out.push(body[first]),
                Role::Paste => pastes = true,
                _ => {
                    let start = out.len();
                    at = self.operand(call, first, pastes, out)?;
                    out[start].is_spaced = body[first].is_spaced;
                    let is_rest = call.definition.is_variadic
                        && roles[first] == Role::Parameter(call.arguments.len() - 1);
                    if pastes && !(is_rest && out[start - 1].is(b',')) {
                        self.paste(out, start, &call.name)?;
                    } else if pastes && call.drops_comma() {
                        out.remove(start - 1);
                    }
                    pastes = false;
                }
            }
        }
        Ok(())
    }

    /// Appends at least one token for the operand at `at` in the body, and returns its end.
    fn operand(
        &mut self,
        call: &mut Call<'_>,
        mut at: usize,
        is_pasted: bool,
        out: &mut Vec<Token>,
    ) -> Result<usize, Error> {
        let (Definition { body, roles, .. }, start) = (call.definition, out.len());
        let stringifies = matches!(roles[at], Role::Stringify);
        at += usize::from(stringifies);
        let mut end = at + 1;
        match roles[at] {
            Role::Parameter(index) => {
                let is_raw =
                    stringifies || is_pasted || matches!(roles.get(end), Some(Role::Paste));
                let name = call.name;
                let tokens =
                    if is_raw { &call.arguments[index] } else { self.argument(call, index)? };
                self.spend(tokens.len(), &name)?;
                out.extend_from_slice(tokens);
            }
            Role::Optional(close) if close == at + 2 => end = close + 1,
            Role::Optional(close) => {
                end = close + 1;
                let rest = self.argument(call, call.arguments.len() - 1)?;
                let (is_empty, doubt) =
                    (rest.is_empty(), rest.iter().find_map(|token| token.doubt));
                call.name.doubt = call.name.doubt.or(doubt);
                if !is_empty {
                    self.fill(call, at + 2..close, out)?;
                }
            }
            _ => out.push(body[at]),
        }
        if stringifies {
            let string = self.stringify(out.split_off(start), &call.name)?;
            out.push(string);
        } else if out.len() == start {
            out.push(blank(Kind::Gap, &call.name, None));
        }
        Ok(end)
    }

    fn argument<'a>(
        &mut self,
        call: &'a mut Call<'_>,
        index: usize,
    ) -> Result<&'a Vec<Token>, Error> {
        match &mut call.expanded[index] {
            Some(tokens) => Ok(tokens),
            empty => {
                Ok(empty.insert(self.expand_alone(call.arguments[index].clone(), &call.name)?))
            }
        }
    }

    fn stringify(&mut self, mut tokens: Vec<Token>, place: &Token) -> Result<Token, Error> {
        remove_placemarkers(&mut tokens);
        self.spend(COST_OF_TEXT, place)?;
        let mut text = String::from('"');
        for (index, token) in tokens.iter().enumerate() {
            self.spend((token.end - token.start) as usize / 4, place)?;
            if index > 0 && token.is_spaced {
                text.push(' ');
            }
            match token.kind {
                Kind::Quoted | Kind::Character => text += &quoted(self.sources.text(token)),
                _ => text += self.sources.text(token),
            }
        }
        text.push('"');
        let end = text.len() as u32;
        let home = self.sources.add_made(text);
        Ok(Token { home, start: 0, end, ..blank(Kind::Quoted, place, None) })
    }

    /// Joins the token at `at` to the one before it.
    fn paste(&mut self, out: &mut Vec<Token>, at: usize, place: &Token) -> Result<(), Error> {
        let (left, right) = (out[at - 1], out[at]);
        let text = [self.sources.text(&left), self.sources.text(&right)].concat();
        let len = text.len();
        if len > MAX_WORD && matches!(left.kind, Kind::Word | Kind::Number) {
            return Err(self.sources.error_of(ErrorKind::Limit, place, TOO_LONG));
        }
        self.spend(COST_OF_TEXT + len / 4, place)?;
        let joined = if is_placemarker(&left) || is_placemarker(&right) {
            if is_placemarker(&left) { right } else { left }
        } else if let Some(&[one]) = lex::made(text, place, &mut self.sources).as_deref()
            && (one.end - one.start) as usize == len
        {
            one
        } else {
            // Some compilers refuse this, and others leave the two as they are.
            out[at].doubt = self.gap(place, "a `##` in this macro gives no token: remove it").doubt;
            return Ok(());
        };
        out[at - 1] = Token { is_spaced: left.is_spaced, ..joined };
        out.remove(at);
        Ok(())
    }
}

fn remove_placemarkers(tokens: &mut Vec<Token>) {
    let mut is_spaced = false;
    tokens.retain_mut(|token| {
        token.is_spaced |= is_spaced;
        let stays = !is_placemarker(token);
        is_spaced = token.is_spaced && !stays;
        stays
    });
}

/// Escapes `text` for a string literal.
pub(super) fn quoted(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}
