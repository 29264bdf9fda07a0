//! Follows `#if`, `#elif`, `#else` and `#endif`.

use super::arithmetic::Value;
use super::lex::branch_end;
use super::macros::Changes;
use super::state::{Branch, Group, MAX_NESTING, Preprocessor, blank};
use crate::error::Error;
use crate::source::token::{Kind, Token};
use crate::source::truth::Chain;

impl Preprocessor {
    pub fn open_group(&mut self, place: &Token, line: &[Token]) -> Result<Option<Token>, Error> {
        if self.groups.len() == MAX_NESTING {
            return Err(self.too_deep("conditions", MAX_NESTING, place));
        }
        let group = Group {
            place: *place,
            chain: Chain::new(),
            has_else: false,
            branch: Branch::Certain,
            outer: (self.doubt, self.is_muted),
            doubt: None,
            ways: Vec::new(),
            plain: None,
            has_error: false,
        };
        self.enter_branch(group, place, line)
    }

    pub fn next_branch(&mut self, place: &Token, line: &[Token]) -> Result<Option<Token>, Error> {
        let group = self.leave_branch(place)?;
        if group.has_else {
            return Err(self
                .sources
                .error(place, "this branch follows `#else`: move it before that"));
        }
        self.enter_branch(group, place, line)
    }

    pub fn close_group(&mut self, place: &Token) -> Result<(), Error> {
        let Group { chain, doubt, mut ways, plain, .. } = self.leave_branch(place)?;
        let Some(doubt) = doubt else { return Ok(()) };
        if !chain.is_over() || ways.is_empty() {
            ways.push(Changes::new());
        }
        self.macros.join(&ways, plain.unwrap_or(ways.len() - 1), doubt, &self.sources);
        Ok(())
    }

    /// Notes an `#error` that is reached whenever the innermost branch of this file is taken.
    pub fn rule_out_branch(&mut self) {
        let outer = self.open.last().map_or(0, |file| file.groups);
        if let Some(group) = self.groups[outer..].last_mut() {
            group.has_error = true;
        }
    }

    pub fn unmatched(&self, place: &Token, partner: &str) -> Error {
        let name = self.sources.text(place);
        self.sources.error(place, format!("`#{name}` has no `{partner}`: add one, or remove this"))
    }

    /// Returns a gap if the branch's tokens are dropped although it may be taken.
    fn enter_branch(
        &mut self,
        mut group: Group,
        place: &Token,
        line: &[Token],
    ) -> Result<Option<Token>, Error> {
        group.has_else = self.sources.text(place) == "else";
        let condition = match self.sources.text(place).trim_start_matches("el") {
            _ if group.has_else || group.chain.is_over() => Value::of(true),
            "if" => self.evaluate(place, line)?,
            "ifdef" => self.is_defined(self.macro_name(place, line)?),
            _ => self.is_defined(self.macro_name(place, line)?).not(),
        };
        group.branch = match group.chain.branch(condition.truth(), &mut self.sources) {
            Ok(true) => Branch::Certain,
            Ok(false) => {
                self.advance(branch_end(self.rest(), &self.sources));
                Branch::Certain
            }
            Err(doubt) => {
                group.doubt = Some(doubt);
                self.doubt = self.sources.either(self.doubt, Some(doubt));
                self.macros.enter_branch();
                match (group.plain, self.call) {
                    (None, _) if condition.guess() => Branch::Plain,
                    (_, None) => Branch::Other(self.out.len()),
                    (_, Some(_)) => Branch::Muted,
                }
            }
        };
        let is_muted = group.branch == Branch::Muted;
        self.is_muted |= is_muted;
        self.groups.push(group);
        Ok(is_muted.then(|| blank(Kind::Gap, place, self.doubt)))
    }

    fn leave_branch(&mut self, place: &Token) -> Result<Group, Error> {
        let is_in_file = self.open.last().is_some_and(|file| file.groups < self.groups.len());
        let Some(mut group) = self.groups.pop_if(|_| is_in_file) else {
            return Err(self.unmatched(place, "#if"));
        };
        let is_way = !std::mem::take(&mut group.has_error);
        match group.branch {
            Branch::Plain if is_way => group.plain = Some(group.ways.len()),
            Branch::Other(start) => self.drop_unless_paired(start, place),
            Branch::Plain | Branch::Certain | Branch::Muted => {}
        }
        if group.branch != Branch::Certain {
            let changes = self.macros.leave_branch();
            self.spend(changes.len(), place)?;
            group.ways.extend(is_way.then_some(changes));
        }
        (self.doubt, self.is_muted) = group.outer;
        Ok(group)
    }

    /// Puts a gap in place of the output from `start`, unless its brackets pair. Pragmas stay.
    fn drop_unless_paired(&mut self, start: usize, place: &Token) {
        if !brackets_pair(&self.out[start..]) {
            let mut tokens = self.out.split_off(start);
            tokens.retain(|token| matches!(token.kind, Kind::Pragma(_) | Kind::Unread));
            self.out.extend(tokens);
            self.out.push(blank(Kind::Gap, place, self.doubt));
        }
    }
}

fn brackets_pair(tokens: &[Token]) -> bool {
    let (mut at, mut braces, mut others) = (0, 0, 0);
    while at < tokens.len() && braces >= 0 && others >= 0 {
        match tokens[at].kind {
            Kind::Mark(b'{') => braces += 1,
            Kind::Mark(b'}') => braces -= 1,
            Kind::Mark(b'(' | b'[') => others += 1,
            Kind::Mark(b')' | b']') => others -= 1,
            _ => {}
        }
        at += 1;
    }
    braces == 0 && others == 0
}
