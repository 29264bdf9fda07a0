//! Follows the branches of `#if` twice: as C's preprocessor does, and as naga_oil does.
//!
//! Text that only one of them keeps is in doubt, unless the shader shows which one builds it.

use super::condition::Condition;
use super::defines::Defines;
use super::oil;
use crate::source::files::Sources;
use crate::source::token::{Doubt, Token};
use crate::source::truth::{Chain, Truth, and};

/// Which preprocessors may build a shader. What is learnt about it only moves down this list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dialect {
    Either,
    /// It has a directive that C refuses, so each `#define` holds as in naga_oil. A condition that
    /// naga_oil reads only in part stays in doubt.
    Oil,
    /// It has a directive that naga_oil refuses. C's rules hold, with `#else if` for `#elif`.
    C,
}

/// Whether text is kept.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub c: Truth,
    pub oil: Truth,
    /// The two together.
    pub kept: Truth,
}

impl State {
    pub const KEPT: Self = Self { c: Ok(true), oil: Ok(true), kept: Ok(true) };
}

/// An `#if` whose `#endif` is still to come.
pub(super) struct Branches {
    pub place: Token,
    pub outer: State,
    c: Chain,
    oil: Chain,
    /// The first condition on which the two differ, with the reason and a fix.
    quarrel: Option<(Token, &'static str)>,
}

/// The defines as each preprocessor has them at some line, and what is known of the dialect.
pub(super) struct Readings {
    pub c: Defines,
    pub oil: Defines,
    /// What this reading takes for granted.
    pub assumed: Dialect,
    /// What the lines so far have shown.
    pub shown: Dialect,
    /// Whether the result may depend on the dialect.
    pub matters: bool,
}

const C: &str = "C's preprocessor";
const OIL: &str = "naga_oil";

const NO_ELIF: &str = "naga_oil has no `#elif`: write `#else` and a nested `#if`";
const ONE_COMPARISON: &str = "naga_oil reads one name or one comparison with a decimal number, and \
                              drops the rest: nest one `#if` for each";
const HOISTED: &str = "naga_oil applies the last `#define` of a name everywhere, whatever its \
                       branch and the host's value: give the value from the host alone, or in one \
                       `#define` at the top";
const ONE_LITERAL: &str = "naga_oil reads one decimal number or flag from a `#define`: write one";

impl Branches {
    pub fn new(place: Token, outer: State) -> Self {
        Self { place, outer, c: Chain::new(), oil: Chain::new(), quarrel: None }
    }

    /// Whether it is an `#ifndef` that starts the file of `tokens`, and that naga_oil skips because
    /// of a `#define` yet to come.
    pub fn is_guard(&self, tokens: &[Token], sources: &Sources) -> bool {
        self.place.start == tokens[0].start
            && sources.text(&self.place) == "ifndef"
            && self.quarrel.is_some()
    }
}

impl Readings {
    pub fn show(&mut self, dialect: Dialect) {
        self.shown = self.shown.max(dialect);
    }

    /// Enters the branch that the directive at `place` starts. `line` is the rest of its line.
    pub fn enter(
        &mut self,
        branches: &mut Branches,
        place: &Token,
        line: &[Token],
        sources: &mut Sources,
    ) -> State {
        let outer = branches.outer;
        let directive = sources.text(place).to_owned();
        let is_elif = directive.starts_with("elif");
        let (kind, line) = match (&*directive, line) {
            ("else", [kind, rest @ ..]) => (sources.text(kind).to_owned(), rest),
            ("else", []) => (String::new(), line),
            _ => (directive.trim_start_matches("el").to_owned(), line),
        };
        if directive == "else" && kind.starts_with("if") && outer.c == Ok(true) {
            self.show(Dialect::Oil);
        }
        let mut condition = Condition::new(sources, &self.c, place);
        let by_c = match &*kind {
            "" => Ok(true),
            "ifdef" => condition.is_defined(line),
            "ifndef" => condition.is_defined(line).map(|is_defined| !is_defined),
            "if" => condition.holds(line),
            _ => condition.holds(&[]),
        };
        let c = and(outer.c, branches.c.branch(by_c, sources), sources);
        if self.assumed == Dialect::C {
            return State { c, oil: c, kept: c };
        }
        // To naga_oil an `#elif` is text: skipped after a branch that is not taken, or else wrong.
        let by_oil = if is_elif {
            Some(Ok(false))
        } else {
            oil::test(&kind, line, place, &self.oil, sources)
        };
        let by_oil = by_oil.unwrap_or_else(|| {
            self.show(Dialect::C);
            by_c
        });
        let oil = and(outer.oil, branches.oil.branch(by_oil, sources), sources);
        if by_c != by_oil && (by_c.is_ok() || by_oil.is_ok()) {
            let name = line.first().map_or("", |name| sources.text(name));
            let reason = match self.oil.place_of(name) {
                _ if is_elif => NO_ELIF,
                Some(_) if !self.c.agree_on(name, &self.oil, sources) => HOISTED,
                Some(_) if kind == "if" && oil::misread(name, &self.oil, sources).is_some() => {
                    ONE_LITERAL
                }
                _ => ONE_COMPARISON,
            };
            branches.quarrel.get_or_insert((*place, reason));
            self.matters = true;
        }
        let kept = match (c, oil, branches.quarrel) {
            (Err(doubt), ..) | (_, Err(doubt), _) => Err(doubt),
            _ if c == oil => c,
            (.., Some((at, reason))) if outer.kept.is_ok() => {
                let (takes, skips) = if c == Ok(true) { (C, OIL) } else { (OIL, C) };
                let what =
                    format!("{takes} takes the branch at line {} and {skips} skips it", place.line);
                Err(self.quarrel(&at, &what, reason, sources))
            }
            _ => outer.kept,
        };
        State { c, oil, kept }
    }

    /// Returns the doubt that says `what` the two make of the text at `place`.
    pub fn quarrel(&self, place: &Token, what: &str, reason: &str, sources: &mut Sources) -> Doubt {
        let choice = match self.assumed {
            Dialect::Either => "; or, if C's rules are meant, add `#pragma once` to the file",
            _ => "",
        };
        sources.doubt(place, &format!("{what}, because {reason}{choice}"))
    }

    /// Returns the defines after the last line, with a doubt on each that the two differ on.
    pub fn settle(mut self, sources: &mut Sources) -> Defines {
        if self.assumed == Dialect::C {
            return self.c;
        }
        for place in self.oil.places() {
            let name = sources.text(&place).to_owned();
            if let Some(read) = oil::misread(&name, &self.oil, sources) {
                let written = self.oil.describe(&name, sources);
                let what = format!("`{name}` is {written} to {C} and `{read}` to {OIL}");
                let doubt = self.quarrel(&place, &what, ONE_LITERAL, sources);
                self.c.unsteady_after_hash.insert(name.clone(), doubt);
            }
            if self.c.doubt_of(&name).is_none() && !self.c.agree_on(&name, &self.oil, sources) {
                let [c, oil] = [&self.c, &self.oil].map(|defines| defines.describe(&name, sources));
                let what = format!("`{name}` is {c} to {C} and {oil} to {OIL}");
                let doubt = self.quarrel(&place, &what, HOISTED, sources);
                self.c.doubt(&name, doubt);
            }
        }
        self.c
    }
}
