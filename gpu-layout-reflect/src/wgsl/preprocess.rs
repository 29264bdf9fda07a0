//! Applies the `#` directives of one module and of the files that it pastes.

use std::collections::{HashMap, HashSet};

use gpu_layout_model::limits::MAX_DEPTH;

use super::branches::{Branches, Dialect, Readings, State};
use super::builtin::is_builtin;
use super::defines::{Define, Defines};
use super::import::{self, Import};
use super::lex::line_of;
use super::locate::{self, Locator};
use super::oil;
use crate::error::{Error, ErrorKind};
use crate::source::files::Sources;
use crate::source::token::{Doubt, Kind, Token};

/// What a module starts from, and what the shader hands on to the others.
#[derive(Clone)]
pub(super) struct Settings {
    pub defines: Defines,
    pub dialect: Dialect,
}

#[derive(Default)]
pub(super) struct Preprocessed {
    /// Branches whose condition is unknown are all here, each with a doubt.
    pub tokens: Vec<Token>,
    pub imports: Vec<Import>,
    /// Places where declarations may be missing.
    pub gaps: Vec<Doubt>,
    pub pasted: HashSet<u32>,
}

struct Preprocessor<'a> {
    sources: &'a mut Sources,
    locator: &'a mut Locator,
    out: Preprocessed,
    readings: Readings,
    is_imported: bool,
    pasted_in_doubt: HashSet<u32>,
    guards: Vec<Token>,
    /// The names whose value a directive changed, each with it and the number of tokens before it.
    changes: HashMap<String, (Token, usize)>,
    /// The tokens in the values of all defines, each with the number of tokens before its line.
    in_values: Vec<(usize, Token)>,
    braces: u32,
}

pub(super) fn run(
    file: u32,
    is_imported: bool,
    Settings { defines, mut dialect }: Settings,
    sources: &mut Sources,
    locator: &mut Locator,
) -> Result<(Preprocessed, Settings), Error> {
    let tokens = sources.tokenize(file)?;
    let hoisted = oil::hoist(&tokens, defines.clone(), sources);
    let tokenized = sources.tokenized;
    // The dialect shows only on the way. Where it matters, the module is read again.
    loop {
        sources.tokenized = tokenized;
        let readings = Readings {
            c: if dialect == Dialect::Oil { hoisted.clone() } else { defines.clone() },
            oil: hoisted.clone(),
            assumed: dialect,
            shown: dialect,
            matters: hoisted.has_directives(),
        };
        let mut pass = Preprocessor {
            sources,
            locator,
            out: Preprocessed { pasted: HashSet::from([file]), ..Preprocessed::default() },
            readings,
            is_imported,
            pasted_in_doubt: HashSet::new(),
            guards: Vec::new(),
            changes: HashMap::new(),
            in_values: Vec::new(),
            braces: 0,
        };
        pass.file(&tokens, State::KEPT, 0)?;
        if pass.readings.shown == dialect || !pass.readings.matters {
            return Ok(pass.finish());
        }
        dialect = pass.readings.shown;
    }
}

impl Preprocessor<'_> {
    fn finish(mut self) -> (Preprocessed, Settings) {
        let dialect = self.readings.shown;
        let mut defines = self.readings.settle(self.sources);
        // Other modules start from these defines, and may paste the same files.
        for guard in &self.guards {
            defines.forget(self.sources.text(guard));
        }
        // The last value is right for every use that comes after the last change.
        let uses = self.in_values.iter().map(|(at, token)| (*at, token));
        for (at, token) in uses.chain(self.out.tokens.iter().enumerate()) {
            if self.changes.is_empty() {
                break;
            }
            let name = self.sources.text(token);
            if self.changes.get(name).is_some_and(|(_, before)| at < *before)
                && let Some((name, (place, _))) = self.changes.remove_entry(name)
            {
                let message = format!(
                    "`{name}` changes its value here, after its first use: define it before \
                     that, and give each value a name of its own"
                );
                defines.unsteady.insert(name, self.sources.doubt(&place, &message));
            }
        }
        self.out.pasted.extend(self.pasted_in_doubt);
        (self.out, Settings { defines, dialect })
    }

    fn file(&mut self, tokens: &[Token], mut state: State, depth: usize) -> Result<(), Error> {
        // Each branch starts from the same depth of braces, as each may open the same function.
        let mut open: Vec<(Branches, u32)> = Vec::new();
        let mut at = 0;
        while at < tokens.len() {
            let token = &tokens[at];
            at += 1;
            let directive = if let Kind::Hash = token.kind { self.directive(token)? } else { None };
            let Some(directive) = directive else {
                match state.kept {
                    Ok(false) => {}
                    Ok(true) => self.push(*token, None),
                    Err(doubt) => self.push(*token, Some(doubt)),
                }
                continue;
            };
            let line = line_of(&tokens[at..], directive == "import");
            if state.oil == Ok(true) && !IN_NAGA_OIL.contains(&directive) {
                self.readings.show(Dialect::C);
            }
            match directive {
                "if" | "ifdef" | "ifndef" => {
                    if at == 1 && self.starts_with_guard(tokens) {
                        self.guards.push(line[0]);
                        self.readings.c.set(&line[0], Define::Off, self.sources);
                    }
                    let mut branches = Branches::new(*token, state);
                    state = self.readings.enter(&mut branches, token, line, self.sources);
                    open.push((branches, self.braces));
                }
                "else" | "elif" | "elifdef" | "elifndef" => {
                    let last = open.last_mut().ok_or_else(|| self.unmatched(token, "#if"))?;
                    state = self.readings.enter(&mut last.0, token, line, self.sources);
                    if state.kept != Ok(false) {
                        self.braces = last.1;
                    }
                }
                "endif" => {
                    let (last, _) = open.pop().ok_or_else(|| self.unmatched(token, "#if"))?;
                    // naga_oil would leave nothing of a file with an include guard.
                    if last.is_guard(tokens, self.sources)
                        && at + line.len() == tokens.len()
                        && state.oil == Ok(false)
                    {
                        self.readings.show(Dialect::C);
                    }
                    state = last.outer;
                }
                "define" | "undef" => {
                    // naga_oil allows no `#define` in what is imported, in whichever branch.
                    if directive == "define" && (self.is_imported || depth > 0) {
                        self.readings.show(Dialect::C);
                    }
                    self.define(directive, line, state);
                }
                "include" | "import" if state.kept != Ok(false) => {
                    self.import(token, line, state, depth)?;
                }
                "define_import_path" if state.c == Ok(true) => self.readings.show(Dialect::Oil),
                "error" if state.kept == Ok(true) => {
                    let message =
                        "the shader stops with `#error`: check the defines that are given";
                    return Err(self.sources.error(token, message));
                }
                _ => {}
            }
            at += line.len();
        }
        open.pop().map_or(Ok(()), |(last, _)| Err(self.unmatched(&last.place, "#endif")))
    }

    /// Returns the directive that `#name` is, or `None` for the value of a define.
    fn directive(&self, token: &Token) -> Result<Option<&'static str>, Error> {
        let name = self.sources.text(token);
        let directive = IN_NAGA_OIL.iter().chain(&NOT_IN_NAGA_OIL).find(|known| **known == name);
        let message = match directive {
            // vello imports in the middle of a line.
            Some(_) if !token.starts_line && name != "import" => {
                format!("`#{name}` is not at the start of its line: move it there")
            }
            None if token.starts_line
                && (name.starts_with("else") || name.starts_with("endif")) =>
            {
                format!(
                    "C's preprocessor has no `#{name}`, and naga_oil reads only its start: write \
                     `#else`, `#else if`, `#else ifdef` or `#endif`"
                )
            }
            _ => return Ok(directive.copied()),
        };
        Err(self.sources.error(token, message))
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
            && self.readings.c.get(tested).is_none()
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
                let message = "a `{` before this is not closed: close it";
                self.out.gaps.push(self.sources.doubt(&token, message));
                self.braces = 0;
            }
            _ => {}
        }
        (token.nested, token.doubt) = (self.braces > 0, doubt);
        match token.kind {
            Kind::Mark(b'{') => self.braces += 1,
            Kind::Word if self.readings.matters => self.mark_macro(&mut token),
            _ => {}
        }
        self.out.tokens.push(token);
    }

    fn mark_macro(&mut self, word: &mut Token) {
        let name = self.sources.text(word);
        word.is_macro = self.readings.assumed != Dialect::Oil && self.readings.c.is_macro(name);
        if word.is_macro && self.readings.assumed == Dialect::Either && is_builtin(name) {
            let what = format!("C's preprocessor replaces `{name}` here and naga_oil does not");
            let reason = "naga_oil replaces only `#NAME`: use an `alias` or a `const`";
            word.doubt =
                word.doubt.or(Some(self.readings.quarrel(word, &what, reason, self.sources)));
        }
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

    fn define(&mut self, directive: &str, line: &[Token], state: State) {
        let [name, value @ ..] = line else { return };
        let defines = &mut self.readings.c;
        let text = self.sources.text(name).to_owned();
        let define = match state.c {
            _ if self.readings.assumed == Dialect::Oil => return,
            Ok(false) => return,
            Ok(true) if directive == "undef" => Define::Off,
            Ok(true) => Define::On(value.into()),
            Err(doubt) => {
                let earlier = defines.doubt_of(&text);
                Define::Doubtful(earlier.map_or(doubt, |earlier| self.sources.both(earlier, doubt)))
            }
        };
        // The host may define a name that it did not list.
        let had_value = defines
            .get(&text)
            .map_or(!defines.undefined_is_false, |old| !matches!(old, Define::Off));
        let before = defines.describe(&text, self.sources);
        defines.set(name, define, self.sources);
        if had_value && before != defines.describe(&text, self.sources) {
            self.changes.insert(text, (*name, self.out.tokens.len()));
        }
        self.in_values.extend(value.iter().map(|token| (self.out.tokens.len(), *token)));
        self.readings.matters = true;
    }

    fn import(
        &mut self,
        place: &Token,
        line: &[Token],
        state: State,
        depth: usize,
    ) -> Result<(), Error> {
        let doubt = state.kept.err();
        let line =
            line.split_last().filter(|(last, _)| last.is(b';')).map_or(line, |(_, rest)| rest);
        let Some(name) = self.pasted_name(place, line)? else {
            if state.c == Ok(true) {
                self.readings.show(Dialect::Oil);
            }
            match import::parse(line, doubt, self.sources) {
                Some(imports) => self.out.imports.extend(imports),
                None => self.gap(place, "cannot read this import: check its syntax"),
            }
            return Ok(());
        };
        // naga_oil takes only names and quoted paths.
        if line.len() > 1 && state.oil == Ok(true) {
            self.readings.show(Dialect::C);
        }
        let file = match locate::file(&name, place.file, self.sources)? {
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
        let is_known = !seen.insert(file) || doubt.is_some() && self.out.pasted.contains(&file);
        // Members and statements count each time, but a declaration cannot be meant twice.
        if is_known && self.braces == 0 {
            return Ok(());
        }
        if depth == MAX_DEPTH {
            let message = format!("includes nest more than {MAX_DEPTH} levels deep: flatten them");
            return Err(self.sources.error_of(ErrorKind::Limit, place, message));
        }
        let tokens = self.sources.tokenize(file)?;
        self.file(&tokens, state, depth + 1)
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
        let doubt = self.sources.doubt(place, message);
        self.out.gaps.push(doubt);
        if self.braces > 0 {
            self.push(Token { kind: Kind::Gap, ..*place }, Some(doubt));
        }
    }
}

const IN_NAGA_OIL: [&str; 8] =
    ["if", "ifdef", "ifndef", "else", "endif", "define", "import", "define_import_path"];
const NOT_IN_NAGA_OIL: [&str; 9] =
    ["elif", "elifdef", "elifndef", "undef", "include", "error", "pragma", "line", "enable"];
