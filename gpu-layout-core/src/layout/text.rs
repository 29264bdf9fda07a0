//! Text built in a `const fn`, where `format_args!` is not available.

use super::flag;
use super::types::{Field, Kind, Layout};
use core::fmt;
use gpu_layout_model::Scalar;
use gpu_layout_model::math::smaller;
use gpu_layout_model::rules::RuleSet;

const CAPACITY: usize = 2048;

/// A string on the stack. What does not fit is dropped.
#[derive(Clone, Copy)]
pub(crate) struct Text {
    bytes: [u8; CAPACITY],
    len: usize,
}

/// `text!("{} has {} bytes", [layout, size])`. It compiles only with one argument for each `{}`.
///
/// An argument is a string, a number, a `Text`, a `Trail`, or a layout or scalar, which is spelled
/// as a type. `{} bytes` becomes "1 byte" where the number is one.
macro_rules! text {
    ($($message:tt)*) => {
        $crate::layout::text::Text::from($crate::layout::text::message!($($message)*))
    };
}

/// Appends to a `Text`, with the template and arguments of [`text!`].
macro_rules! append {
    ($text:expr, $($message:tt)*) => {
        $text.push_message($crate::layout::text::message!($($message)*))
    };
}

/// Stops the build, with the template and arguments of [`text!`].
macro_rules! fail {
    ($($message:tt)*) => { $crate::layout::text::text!($($message)*).fail() };
}

/// The cast is a type error unless there is one argument for each placeholder.
macro_rules! message {
    ($template:literal $(, [$($arg:expr),* $(,)?])? $(,)?) => {
        ($template, &[$($($crate::layout::text::Given(&$arg).arg()),*)?]
            as &[_; $crate::layout::text::placeholders($template)])
    };
}

pub(crate) use {append, fail, message, text};

/// Counts the `{}` in a template.
pub(crate) const fn placeholders(template: &str) -> usize {
    let (mut rest, mut count) = (template.as_bytes(), 0);
    loop {
        match rest {
            [b'{', b'}', later @ ..] => (rest, count) = (later, count + 1),
            [b'{', ..] => panic!("a template has no placeholder but the empty one"),
            [_, later @ ..] => rest = later,
            [] => return count,
        }
    }
}

/// A value for one `{}` of a template.
#[derive(Clone, Copy)]
pub(crate) enum Arg<'a> {
    Str(&'a str),
    Num(i128),
    Type(&'a Layout),
}

/// An argument as it was written. A `const fn` cannot call a trait's method, so each type that
/// may be an argument has an inherent `arg`.
pub(crate) struct Given<'a, T>(pub &'a T);

macro_rules! arguments {
    ($($ty:ty: |$value:ident| $arg:expr;)*) => {$(
        impl<'a> Given<'a, $ty> {
            pub const fn arg(self) -> Arg<'a> {
                let $value = self.0;
                $arg
            }
        }
    )*};
}

arguments! {
    &str: |text| Arg::Str(text);
    Text: |text| Arg::Str(text.as_str());
    &Text: |text| Arg::Str(text.as_str());
    Trail: |path| Arg::Str(path.as_str());
    &Trail: |path| Arg::Str(path.as_str());
    Scalar: |scalar| Arg::Str(scalar.name());
    &Layout: |layout| Arg::Type(layout);
    usize: |number| Arg::Num(*number as i128);
    u32: |number| Arg::Num(*number as i128);
    u64: |number| Arg::Num(*number as i128);
    i128: |number| Arg::Num(*number);
}

impl Text {
    pub const fn new() -> Self {
        Self { bytes: [0; CAPACITY], len: 0 }
    }

    pub const fn of(string: &str) -> Self {
        let mut text = Self::new();
        text.push(string);
        text
    }

    pub const fn from(message: (&str, &[Arg<'_>])) -> Self {
        let mut text = Self::new();
        text.push_message(message);
        text
    }

    pub const fn as_str(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }

    /// Stops the build with this message.
    #[track_caller]
    pub const fn fail(&self) -> ! {
        panic!("{}", self.as_str())
    }

    /// Cuts a message off before its `fix:` line.
    pub const fn without_fix(mut self) -> Self {
        let mut len = 0;
        while len < self.len
            && !matches!(self.bytes.split_at(len).1, [b'\n', b'f', b'i', b'x', b':', ..])
        {
            len += 1;
        }
        self.len = len;
        self
    }

    /// Cuts a message off after its first line.
    pub const fn first_line(mut self) -> Self {
        let mut len = 0;
        while len < self.len && self.bytes[len] != b'\n' {
            len += 1;
        }
        self.len = len;
        self
    }

    pub const fn push_message(&mut self, (mut template, mut args): (&str, &[Arg<'_>])) {
        let mut at = 0;
        while at < template.len() {
            let (b'{', [arg, later @ ..]) = (template.as_bytes()[at], args) else {
                at += 1;
                continue;
            };
            self.push(template.split_at(at).0);
            match *arg {
                Arg::Str(text) => self.push(text),
                Arg::Num(number) => self.push_number(number),
                Arg::Type(layout) => self.push(type_name(layout).as_str()),
            }
            (template, args, at) = (template.split_at(at + 2).1, later, 0);
            if let (Arg::Num(1), [b' ', b'b', b'y', b't', b'e', b's', ..]) =
                (arg, template.as_bytes())
            {
                self.push(" byte");
                template = template.split_at(" bytes".len()).1;
            }
        }
        self.push(template);
    }

    pub const fn push(&mut self, text: &str) {
        let mut len = smaller(text.len(), CAPACITY - self.len);
        while !text.is_char_boundary(len) {
            len -= 1;
        }
        let free = self.bytes.split_at_mut(self.len).1;
        free.split_at_mut(len).0.copy_from_slice(text.as_bytes().split_at(len).0);
        self.len += len;
    }

    const fn push_number(&mut self, number: i128) {
        if number < 0 {
            self.push("-");
        }
        let magnitude = number.abs();
        if magnitude >= 10 {
            self.push_number(magnitude / 10);
        }
        self.push("0123456789".split_at((magnitude % 10) as usize).1.split_at(1).0);
    }
}

/// The types that Rust, shaders and reference layouts have in common.
pub(crate) enum Form<'a> {
    /// A scalar, or a vector of it.
    Lanes(Scalar, u64),
    /// Columns come first, however it is stored.
    Matrix { scalar: Scalar, columns: u64, rows: u64, row_major: bool },
    /// With the name of its element.
    Array(&'a str, Option<u64>),
    /// Whatever it points to.
    Address,
}

/// Spells a type as WGSL does, for every message, report and reference layout.
pub(crate) const fn spell(form: Form<'_>) -> Text {
    match form {
        Form::Lanes(scalar, 1) => text!("{}", [scalar]),
        Form::Lanes(scalar, lanes) => text!("vec{}<{}>", [lanes, scalar]),
        Form::Matrix { scalar, columns, rows, row_major } => {
            let order = if row_major { "row_major " } else { "" };
            text!("{}mat{}x{}<{}>", [order, columns, rows, scalar])
        }
        Form::Array(element, Some(len)) => text!("array<{}, {}>", [element, len]),
        Form::Array(element, None) => text!("array<{}>", [element]),
        Form::Address => text!("DevicePtr"),
    }
}

/// The name of a layout. A bare array, whose meaning is open, keeps Rust's spelling.
pub(crate) const fn type_name(layout: &Layout) -> Text {
    let bare = layout.flags & flag::IS_BARE != 0;
    match layout.kind {
        Kind::Scalar(scalar) if layout.flags & flag::ATOMIC != 0 => text!("atomic<{}>", [scalar]),
        Kind::Scalar(scalar) => spell(Form::Lanes(scalar, 1)),
        Kind::Pointer(_) => spell(Form::Address),
        Kind::Vector(scalar, lanes) if bare => text!("[{}; {}]", [scalar, lanes]),
        Kind::Vector(scalar, lanes) => spell(Form::Lanes(scalar, lanes as u64)),
        Kind::Matrix { scalar, columns, rows, .. } if bare => match layout.depth {
            1 => text!("[{}; {}]", [scalar, columns * rows]),
            _ => text!("[[{}; {}]; {}]", [scalar, rows, columns]),
        },
        Kind::Matrix { scalar, columns, rows, row_major, .. } => {
            spell(Form::Matrix { scalar, columns: columns as u64, rows: rows as u64, row_major })
        }
        Kind::Array { element, len: Some(len), .. } if layout.flags & flag::LOOSE != 0 => {
            text!("{} x {}", [len, element])
        }
        Kind::Array { element, len, .. } => {
            let len = if let Some(len) = len { Some(len as u64) } else { None };
            spell(Form::Array(type_name(element).as_str(), len))
        }
        Kind::Enum(..) | Kind::Struct | Kind::Opaque => Text::of(layout.name),
    }
}

/// "in Rust" or "under Std140".
pub(crate) const fn under(rules: &RuleSet) -> Text {
    if rules.host { Text::of("in Rust") } else { text!("under {}", [rules.name]) }
}

/// A path into a type, such as `Scene::lights[0].color`.
#[derive(Clone, Copy)]
pub(crate) struct Trail {
    pub text: Text,
    separator: &'static str,
    /// Whether the path goes through a field, on which an attribute could be written.
    pub has_field: bool,
}

impl Trail {
    /// Starts a path at the type `root`, which may be empty.
    pub const fn new(root: &str) -> Self {
        let separator = if root.is_empty() { "" } else { "::" };
        Self { text: Text::of(root), separator, has_field: false }
    }

    /// Starts a path at a type that has no better name than its layout's.
    pub const fn of(root: &Layout) -> Self {
        Self { text: type_name(root), separator: "::", has_field: false }
    }

    /// Starts a path at `name`, or at the layout's name if that is empty.
    pub const fn named(root: &Layout, name: &str) -> Self {
        if name.is_empty() { Self::of(root) } else { Self::new(name) }
    }

    pub const fn as_str(&self) -> &str {
        self.text.as_str()
    }

    pub const fn name(mut self, name: &str) -> Self {
        self.text.push(self.separator);
        self.text.push(name);
        self.separator = ".";
        self
    }

    /// Goes on to a field, through any flattened structs.
    pub const fn field(mut self, mut field: &Field) -> Self {
        self = self.name(field.name);
        self.has_field = true;
        while let Some(origin) = field.origin {
            self = self.name(origin.name);
            field = origin;
        }
        self
    }

    pub const fn index(mut self, index: usize) -> Self {
        append!(self.text, "[{}]", [index]);
        self.separator = ".";
        self
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

pub(crate) const fn same_text(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    loop {
        match (a, b) {
            ([rest_a @ .., x], [rest_b @ .., y]) if *x == *y => (a, b) = (rest_a, rest_b),
            ([], []) => return true,
            _ => return false,
        }
    }
}
