//! The attributes, layout qualifiers and semantics of one name, whatever their spelling.

use crate::c_family::parse::stream::Stream;
use crate::c_family::parse::syntax::{Attribute, Declaration, Keyword, Style};

/// Each has a key: its last word in lower case, with a `:` before that of a semantic.
pub(super) struct Attributes<'a>(pub Vec<(String, &'a Attribute)>);

impl<'a> Attributes<'a> {
    pub fn new(stream: &Stream, attributes: impl Iterator<Item = &'a Attribute>) -> Self {
        let keyed = attributes.map(|attribute| {
            let name = stream.text(attribute.name).to_ascii_lowercase();
            match attribute.style {
                Style::Semantic => (format!(":{name}"), attribute),
                _ => (name.trim_start_matches("vk_").to_owned(), attribute),
            }
        });
        Self(keyed.collect())
    }

    /// Returns those of a whole declaration, and of its declarator `index`.
    pub fn of(stream: &Stream, declaration: &'a Declaration, index: Option<usize>) -> Self {
        let buffer = declaration.record().filter(|record| record.keyword == Keyword::Buffer);
        let of_buffer = buffer.map_or(&[][..], |record| &record.attributes);
        let own = index.map_or(&[][..], |index| &declaration.declarators[index].attributes);
        Self::new(stream, declaration.attributes.iter().chain(of_buffer).chain(own))
    }

    /// Returns the last one with any of these keys, since that overrides the others.
    pub fn find(&self, keys: &[&str]) -> Option<&'a Attribute> {
        self.0.iter().rfind(|(key, _)| keys.contains(&&**key)).map(|&(_, attribute)| attribute)
    }

    /// Returns the last of `words` that is among the keys.
    pub fn choice(&self, words: &[&'static str]) -> Option<&'static str> {
        self.0.iter().rev().find_map(|(key, _)| words.iter().copied().find(|word| word == key))
    }

    pub fn has(&self, keys: &[&str]) -> bool {
        self.find(keys).is_some()
    }
}
