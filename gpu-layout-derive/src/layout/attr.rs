//! Reads `#[gpu(..)]`, `#[gpu_assert(..)]`, `#[repr(..)]` and doc comments.

use crate::clause::{Clause, Keyword, misplaced, parse_clauses};
use crate::errors::{Errors, twice};
use crate::syntax::{is_at_end, list};
use crate::types::mentions;
use crate::words::words;
use gpu_layout_model::{Scalar, view};
use proc_macro2::Ident;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Error, Expr, LitInt, LitStr, Meta, Path, Result, Token, Type, parenthesized};

words! {
    /// A key of `#[gpu(..)]`.
    Key {
        Vector = "vector", Matrix = "matrix", Array = "array", Struct = "struct", Pad = "pad",
        Skip = "skip", Align = "align", Size = "size", Flatten = "flatten", Rename = "rename",
        Atomic = "atomic", RowMajor = "row_major", Words = "words", Pod = "pod", Via = "via",
        Flags = "flags", Normalized = "normalized", Integer = "integer", Location = "location",
        ConstantId = "constant_id", Soa = "soa", Annotate = "annotate", Crate = "crate",
        Dispatch = "dispatch", Ty = "ty",
    }
}

impl Key {
    /// Its bit, if it changes what a type stands for.
    fn view(self) -> u16 {
        match self {
            Self::Vector => view::VECTOR,
            Self::Matrix => view::MATRIX,
            Self::Array => view::ARRAY,
            Self::Struct => view::STRUCT,
            Self::Flatten => view::FLATTEN,
            Self::RowMajor => view::ROW_MAJOR,
            Self::Words => view::WORDS,
            Self::Atomic => view::ATOMIC,
            _ => 0,
        }
    }
}

words! {
    /// What an attribute is written on, as a message calls it.
    Target { Struct = "a struct", Enum = "an enum", Field = "a field", Variant = "a variant", }
}

impl Target {
    fn keys(self) -> &'static [Key] {
        use Key::*;
        match self {
            Self::Struct => &[Vector, Matrix, RowMajor, Align, Size, Rename, Crate, Soa, Annotate],
            Self::Enum => &[Rename, Crate, Dispatch, Annotate],
            Self::Variant => &[Rename, Ty, Annotate],
            Self::Field => &[
                Vector, Matrix, Array, Struct, Pad, Skip, Align, Size, Flatten, Rename, Atomic,
                RowMajor, Words, Pod, Via, Flags, Normalized, Integer, Location, ConstantId, Soa,
                Annotate,
            ],
        }
    }

    /// Finds a key of this target, or says where `word` belongs.
    fn key(self, word: &Ident) -> Result<Key> {
        let (text, place) = (word.to_string(), self.text());
        let Some(key) = Key::find(&text) else {
            if Keyword::find(&text).is_some_and(|clause| Keyword::ON_TYPES.contains(&clause)) {
                return Err(misplaced(word));
            }
            return Key::among(word, self.keys(), &format!("a `gpu` attribute of {place}"));
        };
        // What is misplaced on an enum most likely belongs on a struct.
        let likeliest = if self == Self::Enum { Self::Struct } else { Self::Field };
        let targets = [self, likeliest, Self::Field, Self::Struct, Self::Enum, Self::Variant];
        match targets.iter().find(|target| target.keys().contains(&key)) {
            Some(right) if *right != self => {
                let message = format!("`{text}` belongs on {}, not on {place}", right.text());
                Err(Error::new(word.span(), message))
            }
            _ => Ok(key),
        }
    }
}

#[derive(Default)]
pub(crate) struct Attrs {
    /// Every key but `annotate`, in written order. The fields below have their values.
    pub keys: Vec<(Key, Ident)>,
    pub align: Option<Expr>,
    pub size: Option<Expr>,
    pub location: Option<Expr>,
    pub constant_id: Option<Expr>,
    pub rename: Option<LitStr>,
    pub pod: Option<Type>,
    pub via: Option<Type>,
    pub ty: Option<Type>,
    pub krate: Option<Path>,
    pub annotations: Vec<Expr>,
    pub repr: Repr,
    /// One expression for each line.
    pub docs: Vec<Expr>,
    pub clauses: Vec<Clause>,
    /// Whether a clause says `Self`, which means nothing outside an impl.
    pub uses_self: bool,
}

#[derive(Default)]
pub(crate) struct Repr {
    pub c: bool,
    pub transparent: bool,
    pub aligns: Vec<LitInt>,
    pub integer: Option<Ident>,
}

impl Attrs {
    pub fn parse(attributes: &[Attribute], target: Target, errors: &mut Errors) -> Self {
        let mut attrs = Self::default();
        for attribute in attributes {
            let Some(name) = attribute.path().get_ident() else { continue };
            match (name.to_string().as_str(), &attribute.meta) {
                ("doc", Meta::NameValue(doc)) => attrs.docs.push(doc.value.clone()),
                ("gpu", _) => {
                    errors.each_inside(attribute, &mut |input, _| attrs.add(input, target))
                }
                ("repr", _) => errors.each_inside(attribute, &mut |input, _| attrs.repr.add(input)),
                ("gpu_assert", _) if target == Target::Variant => {
                    errors.at(attribute, "a variant has no layout; move `gpu_assert` to the enum");
                }
                ("gpu_assert", _) => errors.inside(attribute, &mut |input, errors| {
                    let tokens = input.cursor().token_stream();
                    attrs.uses_self |= mentions(tokens, &|word| word == "Self");
                    attrs.clauses.extend(parse_clauses(input, target == Target::Field, errors));
                    Ok(())
                }),
                _ => {}
            }
        }
        attrs
    }

    fn add(&mut self, input: ParseStream<'_>, target: Target) -> Result<()> {
        let word = Ident::parse_any(input)?;
        let key = target.key(&word)?;
        if self.has(key) {
            return Err(twice(&word, key.text()));
        }
        let refuse = |advice: String| Error::new(word.span(), format!("`{word}` {advice}"));
        let value = |example: &str| match input.parse::<Token![=]>() {
            Ok(_) => Ok(input),
            Err(_) => Err(refuse(format!("needs a value, as in `{word} = {example}`"))),
        };
        match key {
            Key::Annotate => return list(input, Expr::parse).map(|it| self.annotations.extend(it)),
            Key::Align => self.align = Some(value("16")?.parse()?),
            Key::Size => self.size = Some(value("16")?.parse()?),
            Key::Location => self.location = Some(value("0")?.parse()?),
            Key::ConstantId => self.constant_id = Some(value("0")?.parse()?),
            Key::Rename => self.rename = Some(value("\"name\"")?.parse()?),
            Key::Ty => self.ty = Some(value("f32")?.parse()?),
            Key::Pod => self.pod = Some(value("Vector<f32, 3>")?.parse()?),
            Key::Via => self.via = Some(value("Vector<f32, 3>")?.parse()?),
            Key::Crate if value("my_engine::gpu_layout")?.peek(LitStr) => {
                self.krate = Some(input.parse::<LitStr>()?.parse()?);
            }
            Key::Crate => self.krate = Some(input.parse()?),
            _ if is_at_end(input) => {}
            _ => return Err(refuse(format!("takes no value; write `#[gpu({word})]`"))),
        }
        self.keys.push((key, word));
        Ok(())
    }

    /// Where `key` is written.
    pub fn get(&self, key: Key) -> Option<&Ident> {
        self.keys.iter().find(|(given, _)| *given == key).map(|(_, word)| word)
    }

    pub fn has(&self, key: Key) -> bool {
        self.get(key).is_some()
    }

    /// Whether the device gets the field's value.
    pub fn is_data(&self) -> bool {
        !self.has(Key::Pad) && !self.has(Key::Skip)
    }

    /// The bits of the attributes that change what the type stands for.
    pub fn written_view(&self) -> u16 {
        self.keys.iter().fold(0, |bits, (key, _)| bits | key.view())
    }

    /// Those that the type is told of. An array of atomics cannot be a vector, so it needs no `array`.
    pub fn view(&self) -> u16 {
        let bits = self.written_view();
        if bits & view::ATOMIC == 0 { bits } else { bits & !view::ARRAY }
    }

    /// The name that a shader sees.
    pub fn shader_name(&self, rust_name: &str) -> String {
        self.rename.as_ref().map_or_else(|| rust_name.to_owned(), LitStr::value)
    }
}

impl Repr {
    /// The integer, if one is written and a GPU has it.
    pub fn scalar(&self) -> Option<Scalar> {
        let name = self.integer.as_ref()?.to_string();
        Scalar::ALL.iter().find(|scalar| scalar.name() == name).copied()
    }

    fn add(&mut self, input: ParseStream<'_>) -> Result<()> {
        let hint: Ident = input.parse()?;
        let mut number = None;
        if input.peek(syn::token::Paren) {
            let content;
            parenthesized!(content in input);
            number = Some(content.parse()?);
        }
        match hint.to_string().as_str() {
            "C" => self.c = true,
            "transparent" => self.transparent = true,
            "align" => self.aligns.extend(number),
            "packed" | "Rust" => {}
            _ => self.integer = Some(hint),
        }
        Ok(())
    }
}
