//! Enums for the words that the macros know, so that a misspelt one does not compile.

/// Declares an enum with a text for each variant.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum $name { $($variant),+ }

        #[allow(dead_code, reason = "few enums need all of it")]
        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn find(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$variant),)+
                    _ => None,
                }
            }

            pub fn text(self) -> &'static str {
                match self { $(Self::$variant => $text),+ }
            }

            pub fn texts(list: &[Self]) -> Vec<&'static str> {
                list.iter().map(|word| word.text()).collect()
            }

            /// Finds `word` among `known`, or reports that it is not `what`.
            pub fn among(word: &proc_macro2::Ident, known: &[Self], what: &str) -> syn::Result<Self> {
                match Self::find(&word.to_string()) {
                    Some(found) if known.contains(&found) => Ok(found),
                    _ => Err($crate::errors::unknown(word, what, &Self::texts(known))),
                }
            }
        }
    };
}

pub(crate) use words;
