//! Reads the pieces that all attributes and macros are made of.

use proc_macro2::{Ident, TokenStream};
use syn::parse::ParseStream;
use syn::{Attribute, Error, Fields, Member, Result, Token, parenthesized};

/// An identifier's text without `r#`.
pub(crate) fn plain(ident: &Ident) -> String {
    let text = ident.to_string();
    text.strip_prefix("r#").map(str::to_owned).unwrap_or(text)
}

/// A field of a struct, with what one of the derives reads from its attributes.
pub(crate) struct Field<'a, Attrs> {
    pub original: &'a syn::Field,
    pub member: Member,
    /// The name without `r#`, or the index.
    pub name: String,
    pub attrs: Attrs,
}

pub(crate) fn fields<Attrs>(
    fields: &Fields,
    mut parse: impl FnMut(&[Attribute]) -> Attrs,
) -> Vec<Field<'_, Attrs>> {
    let all = fields.iter().zip(fields.members()).enumerate().map(|(index, (original, member))| {
        let name = original.ident.as_ref().map_or_else(|| index.to_string(), plain);
        Field { original, member, name, attrs: parse(&original.attrs) }
    });
    all.collect()
}

/// Parses the comma after an item, unless that was the last.
pub(crate) fn comma(input: ParseStream<'_>) -> Result<()> {
    if input.is_empty() { Ok(()) } else { input.parse::<Token![,]>().map(drop) }
}

/// Whether an item of a list ends here.
pub(crate) fn is_at_end(input: ParseStream<'_>) -> bool {
    input.is_empty() || input.peek(Token![,])
}

type Parser<T> = fn(ParseStream<'_>) -> Result<T>;

/// Parses `item, ..`. syn's `Punctuated` would take far longer to compile, for each `T`.
pub(crate) fn separated<T>(input: ParseStream<'_>, item: Parser<T>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(item(input)?);
        comma(input)?;
    }
    Ok(items)
}

/// Parses `(item, ..)`.
pub(crate) fn list<T>(input: ParseStream<'_>, item: Parser<T>) -> Result<Vec<T>> {
    let content;
    parenthesized!(content in input);
    let items = separated(&content, item);
    // syn would report what is left after a mistake as a second one.
    content.parse::<TokenStream>()?;
    items
}

/// What follows a key. Each `example` shows the right way to go on, for an error.
pub(crate) struct After<'a>(pub &'a Ident, pub ParseStream<'a>);

impl<'a> After<'a> {
    pub fn usage(&self, example: &str) -> Error {
        Error::new(self.0.span(), format!("write this as `{}{example}`", self.0))
    }

    /// The input after `=`.
    pub fn value(&self, example: &str) -> Result<ParseStream<'a>> {
        self.1.parse::<Token![=]>().map(|_| self.1).map_err(|_| self.usage(example))
    }

    pub fn list<T>(&self, example: &str, item: Parser<T>) -> Result<Vec<T>> {
        if self.1.peek(syn::token::Paren) { list(self.1, item) } else { Err(self.usage(example)) }
    }
}
