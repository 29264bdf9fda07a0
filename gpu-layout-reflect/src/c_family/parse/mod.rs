//! Cuts the tokens of all seven languages into declarations, without knowing what any name means.
//!
//! Expressions, template arguments and the bodies of structs stay spans of tokens, which are read
//! only if a query needs them. Text that does not parse is skipped, and remembered as a flaw.

mod attributes;
pub(super) mod cursor;
mod declarators;
mod items;
mod slang;
mod specifiers;
pub(super) mod stream;
pub(super) mod syntax;
pub(super) mod words;
