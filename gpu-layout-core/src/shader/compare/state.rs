//! What a comparison is given, and what it keeps while it runs.

use crate::layout::pointee::{MAX_POINTEES, Pointees};
use crate::layout::{Layout, RuleSet};
use crate::shader::cursor::Cursor;
use crate::shader::difference::{At, Findings};
use crate::shader::marks::Marks;
use crate::shader::memo::Memo;
use gpu_layout_model::shader::{Location, Reflection};

/// A Rust type, and the shader's type to compare it with.
#[derive(Clone, Copy)]
pub(crate) struct Buffer<'a> {
    pub layout: &'a Layout,
    /// What to call the Rust type. If it is empty, the layout says.
    pub name: &'a str,
    pub pointees: &'a Pointees,
    pub ty: usize,
    pub fingerprint: Option<u128>,
    pub at: At<'a>,
    /// In a table, the name of the shader's resource.
    pub resource: Option<&'a str>,
    /// The fewest bytes that the host may bind, if it binds this type and that is known.
    pub least_size: Option<usize>,
    /// The strides of the shader's arrays of `ty`.
    pub strides: &'a [(u64, Location)],
    pub marks: Marks<'a>,
    /// Sets this buffer's marks apart from those of others.
    pub seed: u64,
}

/// The most pairs of heads that one comparison looks at.
pub(super) const MAX_STEPS: usize = 1 << 16;

/// What the walks of one clause share.
pub(crate) struct Comparison<'a, 'm> {
    pub shader: &'a Reflection,
    pub any_names: bool,
    pub findings: Findings<'m>,
    /// What is known of types and of pairs of them. Losing an entry only costs time.
    pub memo: Memo<'m>,
    /// The names of one scope. It has room for all of the shader's.
    pub names: Memo<'m>,
    pub steps: usize,
    /// How many unions have an alternative on trial.
    pub open_unions: usize,
    /// Whether pointees are being followed early, to choose among a union's alternatives.
    pub is_looking_ahead: bool,
}

/// The comparison of two outermost types.
pub(super) struct Walk<'a, 'm, 'w> {
    pub all: &'w mut Comparison<'a, 'm>,
    pub addresses: &'w mut Addresses<'a>,
    /// The buffer that the addresses are followed for.
    pub holder: &'w Buffer<'a>,
    pub rust: Cursor<'a>,
    pub shader: Cursor<'a>,
    pub rules: &'static RuleSet,
    /// What the Rust type is called, if its layout does not say.
    pub name: &'a str,
    /// In a table, the name of the shader's resource.
    pub resource: Option<&'a str>,
    pub at: At<'a>,
    pub is_pointee: bool,
    /// For a pointee: the name of the shader's pointer to it, if that has one.
    pub pointer: &'a str,
    /// Sets this walk's entries in the memo apart from those that do not hold for it.
    pub salt: u64,
    /// A difference has moved what follows it, so offsets have nothing more to say.
    pub is_shifted: bool,
    /// Whether all that has a name in the scope was paired with its exact namesake.
    pub is_exact: bool,
    /// Counts the times that something outside a scope decided a match within it.
    pub borrowed: usize,
    /// The end of the last word that was matched with small fields.
    pub word_end: u64,
    /// The last two names in the scope that only `any_names` paired.
    pub unlike: (&'a str, &'a str),
}

/// The pairs of addresses that one buffer leads to.
pub(super) struct Addresses<'a> {
    pub list: [Option<Address<'a>>; MAX_POINTEES],
    pub len: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Address<'a> {
    /// The key of the Rust pointee, and the rules of the type that holds the address.
    pub key: u64,
    pub rules: &'static RuleSet,
    pub ty: usize,
    pub stride: Option<u64>,
    /// The name of the shader's pointer, if that has one.
    pub name: &'a str,
    pub at: At<'a>,
}
