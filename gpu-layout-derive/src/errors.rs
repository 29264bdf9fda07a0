//! Gathers errors, so that one run reports every mistake.

use proc_macro2::Ident;
use quote::ToTokens;
use std::fmt::Display;
use syn::parse::ParseStream;
use syn::{Error, Result, Token};

#[derive(Default)]
pub(crate) struct Errors(Option<Error>);

impl Errors {
    pub fn at(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.add(Error::new_spanned(tokens, message));
    }

    pub fn add(&mut self, error: Error) {
        match &mut self.0 {
            Some(first) => first.combine(error),
            None => self.0 = Some(error),
        }
    }

    pub fn finish(self) -> Result<()> {
        self.0.map_or(Ok(()), Err)
    }

    /// Parses items with commas between them. After a bad one it goes on at the next comma.
    pub fn each(
        &mut self,
        input: ParseStream<'_>,
        mut item: impl FnMut(ParseStream<'_>, &mut Self) -> Result<()>,
    ) {
        while !input.is_empty() {
            let parsed = item(input, self).and_then(|()| match input.is_empty() {
                true => Ok(()),
                false => input.parse::<Token![,]>().map(drop),
            });
            if let Err(error) = parsed {
                self.add(error);
                while !input.is_empty() && input.parse::<Token![,]>().is_err() {
                    _ = input.parse::<proc_macro2::TokenTree>();
                }
            }
        }
    }
}

/// Reports a word that is not among `known`, with the nearest one or else all of them.
pub(crate) fn unknown(word: &Ident, what: &str, known: &[&str]) -> Error {
    let text = word.to_string();
    let nearest = known.iter().map(|known| (distance(&text, known), known)).min();
    let advice = match nearest {
        Some((edits, known)) if edits <= 2 && 2 * edits <= text.len() => {
            format!("did you mean `{known}`?")
        }
        _ => format!("write one of `{}`", known.join("`, `")),
    };
    Error::new(word.span(), format!("`{text}` is not {what}; {advice}"))
}

/// The Levenshtein distance.
fn distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for x in a.bytes() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (j, y) in b.bytes().enumerate() {
            let best = (diagonal + usize::from(x != y)).min(row[j].min(row[j + 1]) + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    row[b.len()]
}
