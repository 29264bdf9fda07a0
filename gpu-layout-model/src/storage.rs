//! Text and lists that a const can hold as well as a reader. `Cow` would need an allocator in both.

#[cfg(feature = "alloc")]
use alloc::{string::String, vec::Vec};
use core::fmt;
use core::ops::Deref;

/// A string.
#[derive(Clone)]
pub enum Str {
    /// In a const.
    Static(&'static str),
    /// From a reader.
    #[cfg(feature = "alloc")]
    Owned(String),
}

/// A slice.
#[derive(Clone)]
pub enum List<T: 'static> {
    /// In a const.
    Static(&'static [T]),
    /// From a reader.
    #[cfg(feature = "alloc")]
    Owned(Vec<T>),
}

impl Str {
    /// Returns the text.
    pub const fn get(&self) -> &str {
        match self {
            Self::Static(text) => text,
            #[cfg(feature = "alloc")]
            Self::Owned(text) => text.as_str(),
        }
    }
}

impl<T> List<T> {
    /// No items.
    pub const EMPTY: Self = Self::Static(&[]);

    /// Returns the items.
    pub const fn get(&self) -> &[T] {
        match self {
            Self::Static(items) => items,
            #[cfg(feature = "alloc")]
            Self::Owned(items) => items.as_slice(),
        }
    }
}

impl Deref for Str {
    type Target = str;

    fn deref(&self) -> &str {
        self.get()
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.get()
    }
}

impl Default for Str {
    fn default() -> Self {
        Self::Static("")
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl PartialEq for Str {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl PartialEq<&str> for Str {
    fn eq(&self, other: &&str) -> bool {
        self.get() == *other
    }
}

impl<T: PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.get(), f)
    }
}

impl<T: fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

#[cfg(feature = "alloc")]
impl From<&str> for Str {
    fn from(text: &str) -> Self {
        Self::Owned(text.into())
    }
}

#[cfg(feature = "alloc")]
impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        Self::Owned(items)
    }
}

#[cfg(feature = "alloc")]
impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Owned(items.into_iter().collect())
    }
}
