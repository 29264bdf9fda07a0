//! Declarations as they are written. A `usize` is the index of a token in the stream.

use std::sync::Arc;

use crate::source::token::Doubt;

/// The tokens from `start` up to `end`, which is not among them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// Why some text cannot be relied on.
#[derive(Clone, Copy)]
pub(crate) enum Flaw {
    Doubt(Doubt),
    /// A word that has no place in the grammar, and so is a macro that nothing here defines.
    Stray(usize),
    /// Where parsing failed.
    Unparsed(usize),
}

/// What stands in a namespace or in the body of a struct.
pub(crate) enum Item {
    Declaration(Arc<Declaration>),
    /// `namespace a::b { .. }` has two names, each with whether it is inline. An anonymous
    /// namespace has none.
    Namespace {
        names: Vec<(usize, bool)>,
        body: Span,
    },
    /// The body of `extern "C" { .. }`.
    Linkage(Span),
    /// `namespace name = path;`
    NamespaceAlias(usize, Span),
    /// `using namespace path;`
    UsingNamespace(Span),
    /// `using path;`
    Using(Span),
    /// `private:` or `protected:`
    Hidden,
    /// An `#include` that was not found.
    Unread,
    /// `;`, `public:`, an assertion or an explicit instantiation.
    Nothing,
    Unparsed,
}

/// An item, with all its tokens.
pub(crate) struct Parsed {
    pub item: Item,
    pub span: Span,
    /// The first one outside of bodies and initialisers.
    pub flaw: Option<Flaw>,
    /// The words before it that are no part of it.
    pub strays: Span,
}

/// Specifiers, and the names that they are given to.
#[derive(Default)]
pub(crate) struct Declaration {
    /// Its first token.
    pub at: usize,
    /// Its template parameters. A full specialisation has an empty list.
    pub template: Option<Vec<Parameter>>,
    /// `using A = B;` is one too.
    pub is_typedef: bool,
    pub qualifiers: Vec<usize>,
    pub attributes: Vec<Attribute>,
    pub base: Base,
    pub declarators: Vec<Declarator>,
}

/// The type that a declaration starts from.
#[derive(Default)]
pub(crate) enum Base {
    /// Of a constructor, say, or of `layout(std430) buffer;`.
    #[default]
    None,
    /// The words of one of C's own types.
    Primitive(Vec<usize>),
    /// A name, with its scopes and template arguments.
    Name(Span),
    /// Such a name after `struct`, `union` or `enum`.
    Tag(Span),
    /// The operand of `decltype`.
    Decltype(Span),
    /// A definition, or `struct S;`.
    Record(Box<Record>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keyword {
    Struct,
    /// Its members start out private.
    Class,
    Union,
    Enum,
    /// `enum class`
    ScopedEnum,
    Interface,
    /// A block of GLSL, such as `uniform Name { .. }`.
    Block,
    /// `cbuffer` or `tbuffer`
    Buffer,
}

/// A struct, union, enum or block.
pub(crate) struct Record {
    pub keyword: Keyword,
    /// The token of the keyword, or of a block's name.
    pub at: usize,
    pub name: Option<usize>,
    /// The `a` of `struct a::S { .. }`, which is defined outside of its scope.
    pub home: Option<Span>,
    /// The template arguments that it is a specialisation for.
    pub arguments: Option<Vec<Span>>,
    /// Those after the keyword or after the body, and the `register` of a `cbuffer`.
    pub attributes: Vec<Attribute>,
    /// Each base class with its `public` or `virtual`, or an enum's underlying type.
    pub bases: Vec<Span>,
    /// What is between the braces.
    pub body: Option<Span>,
    pub enumerators: Vec<Enumerator>,
}

impl Record {
    pub fn is_enum(&self) -> bool {
        matches!(self.keyword, Keyword::Enum | Keyword::ScopedEnum)
    }
}

pub(crate) struct Enumerator {
    pub name: usize,
    pub value: Option<Span>,
}

#[derive(Default)]
pub(crate) struct Declarator {
    /// Constructors, operators and unnamed parameters have none.
    pub name: Option<usize>,
    /// Whether the name belongs to another scope, as in `int S::count`.
    pub is_qualified: bool,
    /// What makes its type out of the base, in that order.
    pub steps: Vec<Step>,
    pub attributes: Vec<Attribute>,
    /// The width of a bit field.
    pub width: Option<Span>,
    /// The initialiser without its `=`, or a function's body without its braces.
    pub value: Option<Span>,
    /// The token from which on the name is known.
    pub end: usize,
}

impl Declarator {
    /// Returns what is between a function's parentheses.
    pub fn parameters(&self) -> Option<Span> {
        if let [.., Step::Function(parameters)] = self.steps[..] { Some(parameters) } else { None }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Pointer,
    Reference,
    /// The `const` of `int *const`.
    Qualifier(usize),
    /// Its length, which may be empty.
    Array(Span),
    Function(Span),
}

/// A parameter of a template.
pub(crate) struct Parameter {
    pub name: Option<usize>,
    /// The type of a value. A parameter that is itself a type has none.
    pub ty: Option<Arc<Declaration>>,
    pub default: Option<Span>,
    /// Whether it is a pack or a template.
    pub is_exotic: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// `__attribute__((name(..)))`, `__declspec(name(..))` or `__align__(..)`
    Vendor,
    /// `[[a::name(..)]]`, `[name(..)]` or `alignas(..)`
    Standard,
    /// `layout(name = ..)`
    Layout,
    /// `: name(..)` after a declarator of HLSL
    Semantic,
}

pub(crate) struct Attribute {
    pub style: Style,
    /// The `vk` of `vk::offset`.
    pub namespace: Option<usize>,
    pub name: usize,
    pub arguments: Vec<Span>,
    /// Whether it stands where compilers differ on what it applies to.
    pub is_misplaced: bool,
}

impl Declaration {
    /// Returns the parameters of a template.
    pub fn generics(&self) -> &[Parameter] {
        self.template.as_deref().unwrap_or_default()
    }

    pub fn is_definition(&self) -> bool {
        match (self.record(), self.declarators.first()) {
            (Some(record), _) => record.body.is_some(),
            (None, first) => self.is_typedef || first.is_some_and(|it| it.value.is_some()),
        }
    }

    pub fn record(&self) -> Option<&Record> {
        if let Base::Record(record) = &self.base { Some(record) } else { None }
    }
}
