//! All that the preprocessor knows at some token.

use std::collections::HashMap;
use std::rc::Rc;

use super::definition::Definition;
use super::macros::{Changes, Macro, Macros, Names, Slot};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::source::files::Sources;
use crate::source::token::{Doubt, Kind, Token};
use crate::source::truth::Chain;

/// The most levels of `#if`, of macro calls in arguments, and of brackets in a condition. C asks
/// for 63. Each level of calls takes about 8 KiB of stack in an unoptimised build.
pub(super) const MAX_NESTING: usize = 64;

/// How many tokens macros and repeated includes may add to those of the files.
const MAX_WORK: usize = 1 << 21;

/// Making a new text or a doubt takes as long as copying so many tokens.
pub(super) const COST_OF_TEXT: usize = 16;

pub(super) struct Preprocessor {
    pub dialect: Dialect,
    pub undefined_is_false: bool,
    pub sources: Sources,
    pub out: Vec<Token>,
    pub pragmas: Vec<Vec<Token>>,

    pub names: Names,
    pub macros: Macros,
    /// The macros that the shader, and each module of Slang, starts with.
    pub predefined: Macros,
    /// The names that the compiler or a header may define. A final `*` stands for any ending.
    pub possible: Vec<&'static str>,
    /// In order, the doubts of the numbers, such as `__CUDA_ARCH__`, that are at least their guess.
    pub minimums: Vec<Doubt>,
    /// What `#pragma push_macro` has saved, and why it is unknown how many there are.
    pub pushed: HashMap<Slot, (Vec<Option<Macro>>, Option<Doubt>)>,
    /// Whether any macro, in any branch, may be a `#pragma pack`.
    pub has_packing_macro: bool,
    /// Whether a word such as `__attribute__` has been defined, in any branch.
    pub has_alignment_word_macro: bool,
    /// The value of `__COUNTER__`, and why it is unknown.
    pub counter: (u32, Option<Doubt>),

    /// The files that are being read, the innermost last.
    pub open: Vec<OpenFile>,
    pub known: HashMap<u32, KnownFile>,
    /// The tables whose names are among `possible`.
    pub tables: Vec<&'static str>,
    /// The first include that was not found.
    pub unread: Option<Doubt>,

    pub groups: Vec<Group>,
    /// Why it is unknown whether the text here is compiled.
    pub doubt: Option<Doubt>,
    /// Whether the text here is dropped, although its directives count.
    pub is_muted: bool,

    /// Tokens that are read before the file goes on, the last frame first.
    pub frames: Vec<Frame>,
    /// While the arguments of a macro are read, the number of open files at its name.
    pub call: Option<usize>,
    /// How many lists of tokens are being expanded on their own, one within another.
    pub depth: usize,
    /// How many more tokens may be made.
    pub room: usize,
}

pub(super) struct OpenFile {
    pub file: u32,
    pub tokens: Rc<Vec<Token>>,
    pub at: usize,
    /// The numbers of open groups and of tokens in the output when it was entered.
    pub groups: usize,
    pub out: usize,
    /// What `#line` has added to `__LINE__`, and made of `__FILE__`.
    pub line_offset: i64,
    pub alias: Option<Token>,
    /// For a module, the macros of the file that imports it.
    pub outer_macros: Option<Macros>,
}

pub(super) struct KnownFile {
    pub tokens: Rc<Vec<Token>>,
    /// The macro of its include guard.
    pub guard: Option<Slot>,
    /// A hidden macro, which `#pragma once` defines.
    pub once: Slot,
    /// Whether it has been imported, with the doubt of that.
    pub imported: Option<Option<Doubt>>,
    /// The text that it gave each time that it was read under a doubt.
    pub doubtful_readings: Vec<(Doubt, String)>,
}

/// An `#if` whose `#endif` is still to come.
pub(super) struct Group {
    pub place: Token,
    pub chain: Chain,
    pub has_else: bool,
    pub branch: Branch,
    /// The `doubt` and `is_muted` of the text around it.
    pub outer: (Option<Doubt>, bool),
    /// Why it is unknown which branch is taken.
    pub doubt: Option<Doubt>,
    /// What each doubtful branch has done to the macros, and which is the plain build's.
    pub ways: Vec<Changes>,
    pub plain: Option<usize>,
    /// Whether this branch has an `#error`, so that no build which succeeds takes it.
    pub has_error: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Branch {
    /// Taken or skipped for certain.
    Certain,
    /// Doubtful, and taken by the plain build.
    Plain,
    /// Doubtful, and not taken by it. Its tokens start at this index of the output.
    Other(usize),
    /// The same, among the arguments of a macro, where its tokens would garble the call.
    Muted,
}

pub(super) struct Frame {
    pub tokens: Vec<Token>,
    pub at: usize,
    /// The macro that they replace. Without one they are expanded on their own, and nothing follows.
    pub owner: Option<Rc<Definition>>,
}

impl Preprocessor {
    pub fn new(dialect: Dialect, undefined_is_false: bool, sources: Sources) -> Self {
        Self {
            dialect,
            undefined_is_false,
            sources,
            out: Vec::new(),
            pragmas: Vec::new(),
            names: Names::new(),
            macros: Macros::default(),
            predefined: Macros::default(),
            possible: Vec::new(),
            minimums: Vec::new(),
            pushed: HashMap::new(),
            has_packing_macro: false,
            has_alignment_word_macro: false,
            counter: (0, None),
            open: Vec::new(),
            known: HashMap::new(),
            tables: Vec::new(),
            unread: None,
            groups: Vec::new(),
            doubt: None,
            is_muted: false,
            frames: Vec::new(),
            call: None,
            depth: 0,
            room: MAX_WORK,
        }
    }

    pub fn macro_named(&self, word: &Token) -> Option<&Macro> {
        self.macros.get(self.names.find(word, &self.sources)?)
    }

    pub fn set_macro(&mut self, word: &Token, new: Macro) {
        let slot = self.names.add(word, &self.sources);
        self.macros.set(slot, Some(new));
    }

    /// Counts `tokens` against the limit.
    pub fn spend(&mut self, tokens: usize, place: &Token) -> Result<(), Error> {
        if tokens > self.room {
            let message = format!(
                "macros and repeated includes expand to over {MAX_WORK} tokens here\n\
                 fix: move the declarations that are checked to a file of their own"
            );
            return Err(self.sources.error_of(ErrorKind::Limit, place, message));
        }
        self.room -= tokens;
        Ok(())
    }

    pub fn too_deep(&self, what: &str, limit: usize, place: &Token) -> Error {
        let message = format!("{what} nest more than {limit} levels deep: flatten them");
        self.sources.error_of(ErrorKind::Limit, place, message)
    }

    /// Returns a token that stands for text that cannot be had, as `message` says.
    pub fn gap(&mut self, place: &Token, message: &str) -> Token {
        let doubt = self.sources.doubt(place, message);
        blank(Kind::Gap, place, self.sources.either(place.doubt, Some(doubt)))
    }
}

/// Returns a token without text.
pub(super) fn blank(kind: Kind, place: &Token, doubt: Option<Doubt>) -> Token {
    Token { kind, end: place.start, hash: 0, doubt, ..*place }
}
