//! Gathers errors, so that one run reports every mistake.

use crate::syntax::comma;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::{Attribute, Error, Result, Token};

#[derive(Default)]
pub(crate) struct Errors(Vec<Error>);

/// A parser that may add errors and go on. It is `dyn`, so that its callers compile once.
type Step<'a> = &'a mut dyn FnMut(ParseStream<'_>, &mut Errors) -> Result<()>;

impl Errors {
    pub fn at(&mut self, tokens: &dyn ToTokens, message: &str) {
        self.add(Error::new_spanned(tokens, message));
    }

    /// Reports `key`, which cannot be given together with `other`.
    pub fn clash(&mut self, key: &Ident, other: &str) {
        self.at(key, &format!("`{key}` does not go with `{other}`; remove one"));
    }

    pub fn add(&mut self, error: Error) {
        self.0.push(error);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Parses items with commas between them. After a bad one it goes on at the next comma.
    pub fn each(&mut self, input: ParseStream<'_>, item: Step<'_>) {
        while !input.is_empty() {
            if let Err(error) = item(input, self).and_then(|()| comma(input)) {
                self.add(error);
                while !input.is_empty() && input.parse::<Token![,]>().is_err() {
                    _ = input.parse::<TokenTree>();
                }
            }
        }
    }

    /// Parses what is between the parentheses of `attribute`.
    pub fn inside(&mut self, attribute: &Attribute, parse: Step<'_>) {
        if let Err(error) = attribute.parse_args_with(|input: ParseStream<'_>| parse(input, self)) {
            self.add(error);
        }
    }

    /// Parses the items between the parentheses of `attribute`.
    pub fn each_inside(&mut self, attribute: &Attribute, item: Step<'_>) {
        self.inside(attribute, &mut |input, errors| {
            errors.each(input, item);
            Ok(())
        });
    }
}

impl ToTokens for Errors {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        for error in &self.0 {
            tokens.extend(error.to_compile_error());
        }
    }
}

/// Reports a second `key`, whose usual spelling is `text`.
pub(crate) fn twice(key: &Ident, text: &str) -> Error {
    Error::new(key.span(), format!("`{text}` is given twice; remove one"))
}

pub(crate) fn one_of(words: &[&str]) -> String {
    format!("one of `{}`", words.join("`, `"))
}

/// Reports a word that is not among `known`, with the nearest one or else all of them.
pub(crate) fn unknown(word: &Ident, what: &str, known: &[&str]) -> Error {
    let text = word.to_string();
    let nearest = known.iter().map(|known| (distance(&text, known), known)).min();
    let advice = match nearest {
        Some((edits, known)) if edits <= 2 && 2 * edits <= text.len() => {
            format!("did you mean `{known}`?")
        }
        _ => format!("write {}", one_of(known)),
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
