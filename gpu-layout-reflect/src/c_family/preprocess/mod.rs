//! C's preprocessor, for a build whose `-D` options may be unknown.
//!
//! `lex` turns a file into tokens. `directive` hands them out one by one and obeys the directives
//! between them, and `expand` replaces the macros among them, by `substitute`.
//!
//! A condition on a name that nothing defines is a doubt. Every branch that may be taken is then
//! read (`branches`), and its tokens carry that doubt. Each branch starts from the same macros, and
//! at `#endif` a macro on which they disagree becomes doubtful itself (`macros`).
//!
//! The parser needs brackets that pair, even around tokens that it never looks at. So each doubtful
//! value also has a *guess*: what it is in the *plain build*, which defines nothing more. Doubtful
//! macros expand as in that build, and a branch that it skips is kept only if its brackets pair. A
//! guess only ever shapes tokens that carry a doubt, so no layout rests on one.

mod arithmetic;
mod branches;
mod condition;
mod definition;
mod directive;
mod expand;
mod files;
mod headers;
mod include;
mod lex;
mod macros;
mod pragma;
mod predefined;
mod run;
mod state;
mod substitute;
#[cfg(test)]
mod tests;

pub(super) use arithmetic::precedence;
pub(super) use lex::made;
pub(super) use run::{Preprocessed, run};
