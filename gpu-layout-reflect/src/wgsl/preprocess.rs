//! Applies the `#` directives of one module and of the files that it pastes.

use std::collections::HashSet;

use super::MAX_NESTING;
use super::condition::{Chain, Condition, Truth};
use super::defines::{Define, Defines};
use super::import::{self, Import};
use super::locate::Locator;
use super::sources::Sources;
use super::token::{Doubt, Kind, Token};
use crate::Error;

pub(super) struct Preprocessed {
    /// Branches whose condition is unknown are all here, each with a doubt.
    pub tokens: Vec<Token>,
    pub imports: Vec<Import>,
    pub defines: Defines,
    /// Places where declarations may be missing.
    pub gaps: Vec<Doubt>,
    pub pasted: HashSet<u32>,
}

#[derive(Clone, Copy)]
enum State {
    Skipped,
    Live(Option<Doubt>),
}

/// An `#if` whose `#endif` is still to come.
struct Open {
    place: Token,
    outer: State,
    chain: Chain,
    /// Each branch starts from the same depth, as each may open the same function.
    braces: u32,
}

struct Preprocessor<'a> {
    sources: &'a mut Sources,
    locator: &'a mut Locator,
    out: Preprocessed,
    pasted_in_doubt: HashSet<u32>,
    guards: Vec<String>,
    braces: u32,
}

pub(super) fn run(
    file: u32,
    defines: Defines,
    sources: &mut Sources,
    locator: &mut Locator,
) -> Result<Preprocessed, Error> {
    let pasted = HashSet::from([file]);
    let out = Preprocessed { tokens: vec![], imports: vec![], defines, gaps: vec![], pasted };
    let pasted_in_doubt = HashSet::new();
    let mut pass =
        Preprocessor { sources, locator, out, pasted_in_doubt, guards: vec![], braces: 0 };
    pass.file(file, None, 0)?;
    // Other modules start from these defines, and may paste the same files.
    for guard in &pass.guards {
        pass.out.defines.forget(guard);
    }
    pass.out.pasted.extend(pass.pasted_in_doubt);
    Ok(pass.out)
}

impl Preprocessor<'_> {
    fn file(&mut self, file: u32, doubt: Option<Doubt>, depth: usize) -> Result<(), Error> {
        let tokens = self.sources.tokenize(file)?;
        let tokens = &tokens[..];
        let guarded = self.starts_with_guard(tokens);
        let mut open: Vec<Open> = Vec::new();
        let mut state = State::Live(doubt);
        let mut at = 0;
        while at < tokens.len() {
            let token = &tokens[at];
            at += 1;
            let directive = match token.kind {
                Kind::Hash => DIRECTIVES.iter().find(|name| **name == self.sources.text(token)),
                _ => None,
            };
            let Some(&directive) = directive else {
                if let State::Live(doubt) = state {
                    self.push(*token, doubt);
                }
                continue;
            };
            let line = line_of(&tokens[at..], directive == "import");
            match (directive, state) {
                ("ifndef", _) if at == 1 && guarded => {
                    self.guards.push(self.sources.text(&line[0]).to_owned());
                    let mut chain = Chain::new();
                    state = self.enter(state, chain.branch(Ok(true)));
                    open.push(Open { place: *token, outer: state, chain, braces: self.braces });
                }
                ("if" | "ifdef" | "ifndef", outer) => {
                    let mut chain = Chain::new();
                    state = self.enter(outer, chain.branch(self.test(directive, token, line)));
                    open.push(Open { place: *token, outer, chain, braces: self.braces });
                }
                ("else" | "elif" | "elifdef" | "elifndef", _) => {
                    let last = open.last_mut().ok_or_else(|| self.unmatched(token, "#if"))?;
                    let holds = match (directive, line) {
                        ("else", []) => Ok(true),
                        ("else", [kind, rest @ ..]) => {
                            self.test(self.sources.text(kind), token, rest)
                        }
                        _ => self.test(&directive["el".len()..], token, line),
                    };
                    state = self.enter(last.outer, last.chain.branch(holds));
                    if let State::Live(_) = state {
                        self.braces = last.braces;
                    }
                }
                ("endif", _) => {
                    state = open.pop().ok_or_else(|| self.unmatched(token, "#if"))?.outer
                }
                (_, State::Skipped) => {}
                ("define" | "undef", State::Live(doubt)) => self.define(directive, line, doubt),
                ("include" | "import", State::Live(doubt)) => {
                    self.import(token, line, doubt, depth)?;
                }
                ("error", State::Live(None)) => {
                    let message =
                        "the shader stops with `#error`: check the defines that are given";
                    return Err(self.sources.error(token, message));
                }
                _ => {}
            }
            at += line.len();
        }
        open.pop().map_or(Ok(()), |last| Err(self.unmatched(&last.place, "#endif")))
    }

    fn unmatched(&self, token: &Token, partner: &str) -> Error {
        let name = self.sources.text(token);
        self.sources.error(token, format!("`#{name}` has no `{partner}`: add one, or remove this"))
    }

    /// Whether the file starts with `#ifndef X` and a bare `#define X`, which no host sets.
    fn starts_with_guard(&self, tokens: &[Token]) -> bool {
        let [start @ .., next] = &tokens[..tokens.len().min(5)] else { return false };
        let ["ifndef", tested, "define", defined] = self.sources.texts(start)[..] else {
            return false;
        };
        tested == defined
            && start.iter().map(|token| token.starts_line).eq([true, false, true, false])
            && next.starts_line
            && self.out.defines.get(tested).is_none()
    }

    fn test(&self, kind: &str, place: &Token, line: &[Token]) -> Truth {
        let condition = Condition::new(self.sources, &self.out.defines, place);
        match kind {
            "ifdef" => condition.is_defined(line),
            "ifndef" => condition.is_defined(line).map(|defined| !defined),
            "if" => condition.holds(line),
            _ => condition.holds(&[]),
        }
    }

    fn enter(&mut self, outer: State, taken: Truth) -> State {
        match (outer, taken) {
            (State::Skipped, _) | (_, Ok(false)) => State::Skipped,
            (State::Live(None), Err(unknown)) => State::Live(Some(self.sources.doubt(unknown))),
            _ => outer,
        }
    }

    fn push(&mut self, mut token: Token, doubt: Option<Doubt>) {
        match token.kind {
            Kind::Mark(b'{') if self.braces == 0 && self.starts_block() => {
                token.kind = Kind::BlockStart
            }
            Kind::Mark(b'}') if self.braces == 0 => token.kind = Kind::BlockEnd,
            Kind::Mark(b'}') => self.braces -= 1,
            // These never stand within braces, so one broken function does not hide the rest.
            Kind::Word
                if self.braces > 0
                    && token.starts_line
                    && matches!(self.sources.text(&token), "fn" | "struct") =>
            {
                let error = self.sources.error(&token, "a `{` before this is not closed: close it");
                self.out.gaps.push(self.sources.doubt(error));
                self.braces = 0;
            }
            _ => {}
        }
        (token.nested, token.doubt) = (self.braces > 0, doubt);
        if let Kind::Mark(b'{') = token.kind {
            self.braces += 1;
        }
        self.out.tokens.push(token);
    }

    /// Whether a `{` outside braces has no struct, function or import to belong to.
    fn starts_block(&self) -> bool {
        let header = self.out.tokens.iter().rev().take_while(|token| {
            !matches!(token.kind, Kind::Mark(b';' | b'}') | Kind::BlockStart | Kind::BlockEnd)
        });
        !header
            .map(|token| self.sources.text(token))
            .any(|word| matches!(word, "struct" | "fn" | "import" | "{"))
    }

    fn define(&mut self, directive: &str, line: &[Token], doubt: Option<Doubt>) {
        let [name, value @ ..] = line else { return };
        let define = match doubt {
            Some(doubt) => Define::Doubtful(doubt),
            None if directive == "undef" || self.sources.texts(value) == ["false"] => Define::Off,
            None => Define::On(value.into()),
        };
        self.out.defines.set(name, define, self.sources);
    }

    fn import(
        &mut self,
        place: &Token,
        line: &[Token],
        doubt: Option<Doubt>,
        depth: usize,
    ) -> Result<(), Error> {
        let line =
            line.split_last().filter(|(last, _)| last.is(b';')).map_or(line, |(_, rest)| rest);
        let Some(name) = self.pasted_name(place, line)? else {
            match import::parse(line, doubt, self.sources) {
                Some(imports) => self.out.imports.extend(imports),
                None => self.gap(place, "cannot read this import: check its syntax"),
            }
            return Ok(());
        };
        let file = match self.locator.file(&name, place.file, self.sources)? {
            Ok(file) => file,
            Err(cause) => {
                self.gap(place, &format!("cannot import `{name}`: {cause}"));
                return Ok(());
            }
        };
        // In naga_oil the same line makes `name::Item` available.
        if line.len() == 1 && line[0].is_word() {
            self.out.imports.extend(import::parse(line, doubt, self.sources).into_iter().flatten());
        }
        let seen = if doubt.is_some() { &mut self.pasted_in_doubt } else { &mut self.out.pasted };
        if !seen.insert(file) || doubt.is_some() && self.out.pasted.contains(&file) {
            return Ok(());
        }
        if depth == MAX_NESTING {
            let message =
                format!("includes nest more than {MAX_NESTING} levels deep: flatten them");
            return Err(self.sources.error(place, message));
        }
        self.file(file, doubt, depth + 1)
    }

    /// Returns the file to paste, or `None` for the import of a module.
    fn pasted_name(&mut self, place: &Token, line: &[Token]) -> Result<Option<String>, Error> {
        let between = |start: u32, end: u32| {
            self.sources.file(place.file).text[start as usize..end as usize].trim().to_owned()
        };
        Ok(match line {
            [open, .., close] if open.is(b'<') && close.is(b'>') => {
                Some(between(open.end, close.start))
            }
            [path] if path.kind == Kind::Quoted => {
                Some(self.sources.text(path).trim_matches('"').to_owned())
            }
            [name] if name.is_word() => {
                let path = self.sources.segments(line);
                self.locator.declaring(&path, self.sources)?.is_none().then(|| path.concat())
            }
            [first, .., last] if line.iter().any(|token| token.is(b'/') || token.is(b'.')) => {
                Some(between(first.start, last.end))
            }
            _ => None,
        })
    }

    fn gap(&mut self, place: &Token, message: &str) {
        let doubt = self.sources.doubt(self.sources.error(place, message));
        self.out.gaps.push(doubt);
        if self.braces > 0 {
            self.push(Token { kind: Kind::Gap, ..*place }, Some(doubt));
        }
    }
}

/// Any other `#NAME` stands for the value of a define.
const DIRECTIVES: [&str; 17] = [
    "if",
    "ifdef",
    "ifndef",
    "else",
    "elif",
    "elifdef",
    "elifndef",
    "endif",
    "define",
    "undef",
    "include",
    "import",
    "error",
    "define_import_path",
    "pragma",
    "line",
    "enable",
];

/// Returns the rest of a directive's line. With `braces`, it goes on until they are closed.
fn line_of(tokens: &[Token], braces: bool) -> &[Token] {
    let mut open = 0;
    let end = tokens.iter().position(|token| {
        let ends = token.starts_line && (open <= 0 || token.kind == Kind::Hash);
        if braces {
            open += i32::from(token.is(b'{')) - i32::from(token.is(b'}'));
        }
        ends
    });
    &tokens[..end.unwrap_or(tokens.len())]
}
