//! Named integers, packed in bytes.
//!
//! A shader may have hundreds, of which a check needs few or none. As one literal they cost the
//! compiler nothing until they are looked up.

use crate::storage::List;

/// A named integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constant<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its value, unless that could not be worked out.
    pub value: Option<i128>,
    /// The file in which it is declared.
    pub file: &'a str,
    /// The line there, from 1.
    pub line: u32,
}

/// A list of [`Constant`]s, sorted by [`Keys::alike`](crate::names::Keys::alike) of their names.
///
/// The bytes are a count, a record for each, and the text that the records refer to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constants(pub List<u8>);

/// The bytes of the count, and of each small number in a record.
const WORD: usize = size_of::<u32>();
const RECORD: usize = 11 * WORD;
/// Where a record has its value and its line, and the two bounds of its name and of its file. Its
/// key comes first.
const VALUE: usize = 2 * WORD;
const LINE: usize = 6 * WORD;
const NAME: usize = 7 * WORD;
const FILE: usize = 9 * WORD;
const UNKNOWN: i128 = i128::MIN;

impl Constants {
    /// Returns how many there are.
    pub const fn len(&self) -> usize {
        if self.is_empty() { 0 } else { self.word(0) as usize }
    }

    /// Returns whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.0.get().is_empty()
    }

    /// Returns the `index`th.
    pub const fn get(&self, index: usize) -> Constant<'_> {
        let at = WORD + RECORD * index;
        let value = i128::from_le_bytes(self.bytes(at + VALUE));
        Constant {
            name: self.text(at + NAME),
            value: if value == UNKNOWN { None } else { Some(value) },
            file: self.text(at + FILE),
            line: self.word(at + LINE),
        }
    }

    /// Returns the first index whose name has this key, and the one after the last.
    pub const fn find(&self, key: u64) -> (usize, usize) {
        let (mut start, mut end) = (0, self.len());
        while start < end {
            let middle = (start + end) / 2;
            if self.key(middle) < key { start = middle + 1 } else { end = middle }
        }
        while end < self.len() && self.key(end) == key {
            end += 1;
        }
        (start, end)
    }

    const fn bytes<const N: usize>(&self, at: usize) -> [u8; N] {
        self.0.get().split_at(at).1.as_chunks().0[0]
    }

    const fn key(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.bytes(WORD + RECORD * index))
    }

    const fn word(&self, at: usize) -> u32 {
        u32::from_le_bytes(self.bytes(at))
    }

    const fn text(&self, at: usize) -> &str {
        let bytes = self.0.get().split_at(self.word(at + WORD) as usize).0;
        match str::from_utf8(bytes.split_at(self.word(at) as usize).1) {
            Ok(text) => text,
            Err(_) => "",
        }
    }
}

#[cfg(feature = "alloc")]
impl<'a> FromIterator<Constant<'a>> for Constants {
    fn from_iter<I: IntoIterator<Item = Constant<'a>>>(constants: I) -> Self {
        use alloc::{collections::BTreeMap, vec::Vec};
        let keyed = constants.into_iter().map(|it| (crate::names::Keys::of(it.name).alike, it));
        let mut all: Vec<_> = keyed.collect();
        if all.is_empty() {
            return Self::default();
        }
        all.sort_by_key(|(key, _)| *key);

        let mut bytes = Vec::from((all.len() as u32).to_le_bytes());
        let (start, mut text, mut files) = (WORD + RECORD * all.len(), Vec::new(), BTreeMap::new());
        let mut add = |string: &str| {
            let at = start + text.len();
            text.extend_from_slice(string.as_bytes());
            (at as u32, (at + string.len()) as u32)
        };
        for (key, Constant { name, value, file, line }) in all {
            let (name, file) = (add(name), *files.entry(file).or_insert_with(|| add(file)));
            bytes.extend_from_slice(&key.to_le_bytes());
            bytes.extend_from_slice(&value.unwrap_or(UNKNOWN).to_le_bytes());
            for word in [line, name.0, name.1, file.0, file.1] {
                bytes.extend_from_slice(&word.to_le_bytes());
            }
        }
        bytes.append(&mut text);
        Self(bytes.into())
    }
}
