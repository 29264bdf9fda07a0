//! Tests of the tokens that the preprocessor gives, which no query shows.

mod clang;
mod doubts;
mod show;
mod standard;
