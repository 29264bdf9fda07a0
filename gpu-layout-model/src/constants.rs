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

/// The numbers of a record: the key, the value, the line, and the bounds of the name and the file.
const NUMBERS: usize = 7;
const WIDTH: usize = size_of::<i128>();
const UNKNOWN: i128 = i128::MIN;

impl Constants {
    /// Returns how many there are.
    pub const fn len(&self) -> usize {
        if self.is_empty() { 0 } else { self.number(0) as usize }
    }

    /// Returns whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.0.get().is_empty()
    }

    /// Returns the `index`th.
    pub const fn get(&self, index: usize) -> Constant<'_> {
        let (at, value) = (1 + NUMBERS * index, self.number(2 + NUMBERS * index));
        let value = if value == UNKNOWN { None } else { Some(value) };
        Constant {
            name: self.text(at + 3),
            value,
            file: self.text(at + 5),
            line: self.number(at + 2) as u32,
        }
    }

    /// Returns the first index whose name has this key, and the one after the last.
    pub const fn find(&self, key: u64) -> (usize, usize) {
        let (mut start, mut end) = (0, self.len());
        while start < end {
            let middle = (start + end) / 2;
            if self.number(1 + NUMBERS * middle) < key as i128 {
                start = middle + 1
            } else {
                end = middle
            }
        }
        while end < self.len() && self.number(1 + NUMBERS * end) == key as i128 {
            end += 1;
        }
        (start, end)
    }

    const fn number(&self, at: usize) -> i128 {
        i128::from_le_bytes(self.0.get().as_chunks::<WIDTH>().0[at])
    }

    const fn text(&self, at: usize) -> &str {
        let bytes = self.0.get().split_at(self.number(at + 1) as usize).0;
        match str::from_utf8(bytes.split_at(self.number(at) as usize).1) {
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

        let (mut numbers, mut text) = (Vec::from([all.len() as i128]), Vec::new());
        let (start, mut known) = (WIDTH * (1 + NUMBERS * all.len()), BTreeMap::new());
        for (key, Constant { name, value, file, line }) in all {
            numbers.extend([key.into(), value.unwrap_or(UNKNOWN), line.into()]);
            for string in [name, file] {
                let at = *known.entry(string).or_insert_with(|| {
                    text.extend(string.bytes());
                    start + text.len() - string.len()
                });
                numbers.extend([at as i128, (at + string.len()) as i128]);
            }
        }
        Self(numbers.into_iter().flat_map(i128::to_le_bytes).chain(text).collect())
    }
}
