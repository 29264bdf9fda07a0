//! The names that one scope declares.

use std::collections::HashMap;
use std::sync::Arc;

use gpu_layout_model::limits::MAX_DEPTH;

use super::parse::cursor::Parser;
use super::parse::stream::Stream;
use super::parse::syntax::{Declaration, Flaw, Item, Keyword, Parsed, Record, Span};
use super::parse::words::Sym;
use crate::dialect::Dialect;

#[derive(Default)]
pub(super) struct Table {
    /// Those of each name are in the order of the source.
    pub entries: HashMap<String, Vec<Entry>>,
    /// Text that may declare any name, and its first token.
    pub open: Option<(usize, Flaw)>,
}

pub(super) struct Entry {
    /// The token of the name.
    pub name: usize,
    /// The token from which on it is known.
    pub from: usize,
    pub flaw: Option<Flaw>,
    pub declares: Declares,
}

pub(super) enum Declares {
    Namespace(usize),
    /// Another name for what a path means: `using a::b;` or `namespace b = a;`.
    Alias(Span),
    /// A struct, union or enum, or a specialisation.
    Tag(Arc<Declaration>),
    /// A typedef, variable or function, by the index of its declarator.
    Declarator(Arc<Declaration>, usize),
    Enumerator(Arc<Declaration>, usize),
    /// The name occurs in text that could not be read. It always has a flaw.
    Perhaps,
}

/// Which declarations a look-up sees.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Want {
    /// What may follow `struct`.
    Tag,
    /// Types and namespaces. Where one is due, valid code has no variable in the way.
    Type,
    Any,
}

/// A name, and from where it is looked at.
#[derive(Clone, Copy)]
pub(super) struct Sought {
    pub name: usize,
    /// Later declarations are not seen.
    pub at: usize,
    pub want: Want,
}

impl Table {
    pub fn insert(&mut self, stream: &Stream, entry: Entry) {
        self.entries.entry(stream.text(entry.name).to_owned()).or_default().push(entry);
    }

    /// Adds the names of an item that is not a namespace.
    pub fn add(&mut self, stream: &Stream, parsed: &Parsed, is_class: bool) {
        let (flaw, from) = (parsed.flaw, parsed.span.end);
        self.add_words(stream, parsed.strays, flaw);
        match parsed.item {
            Item::Declaration(ref declaration) => {
                self.add_types(stream, declaration, flaw, 0);
                self.add_declarators(stream, declaration, flaw);
            }
            Item::NamespaceAlias(name, path) => {
                self.insert(stream, Entry { name, from, flaw, declares: Declares::Alias(path) });
            }
            // `using Base::Base;` inherits constructors.
            Item::Using(path)
                if is_class
                    && (path.start..path.end - 1)
                        .any(|at| stream.text(at) == stream.text(path.end - 1)) => {}
            Item::Using(path) => {
                let name = path.end - 1;
                self.insert(stream, Entry { name, from, flaw, declares: Declares::Alias(path) });
            }
            Item::Unparsed => self.add_words(stream, parsed.span, flaw),
            _ => {}
        }
    }

    fn add_declarators(&mut self, stream: &Stream, owner: &Arc<Declaration>, flaw: Option<Flaw>) {
        for (index, declarator) in owner.declarators.iter().enumerate() {
            if let (Some(name), false) = (declarator.name, declarator.is_qualified) {
                let declares = Declares::Declarator(owner.clone(), index);
                self.insert(stream, Entry { name, from: declarator.end, flaw, declares });
            }
        }
    }

    fn add_types(
        &mut self,
        stream: &Stream,
        declaration: &Arc<Declaration>,
        flaw: Option<Flaw>,
        depth: usize,
    ) {
        let Some(record) = declaration.record() else { return };
        if stream.find(&declaration.qualifiers, &["friend"]).is_some() {
            return;
        }
        let has = |word| {
            declaration.attributes.iter().any(|it| stream.text(it.name).eq_ignore_ascii_case(word))
        };
        // Of blocks only a buffer reference is a type, which valid code declares before any use.
        let is_reference = record.keyword == Keyword::Block && has("buffer_reference");
        let is_type = is_reference || !matches!(record.keyword, Keyword::Block | Keyword::Buffer);
        if let (Some(name), true) = (record.name, is_type && record.home.is_none()) {
            let (from, declares) =
                (if is_reference { 0 } else { name }, Declares::Tag(declaration.clone()));
            self.insert(stream, Entry { name, from, flaw, declares });
        }
        match record.keyword {
            Keyword::Enum
                if stream.dialect == Dialect::Slang
                    && record.name.is_some()
                    && !has("UnscopedEnum") => {}
            Keyword::Enum => self.add_enumerators(stream, declaration, flaw),
            Keyword::ScopedEnum => {}
            _ if depth < MAX_DEPTH => self.add_nested(stream, record, flaw, depth),
            _ => {}
        }
    }

    pub fn add_enumerators(&mut self, stream: &Stream, of: &Arc<Declaration>, flaw: Option<Flaw>) {
        let enumerators = of.record().map_or(&[][..], |record| &record.enumerators);
        for (index, enumerator) in enumerators.iter().enumerate() {
            let (name, declares) = (enumerator.name, Declares::Enumerator(of.clone(), index));
            let from = enumerator.value.map_or(name, |value| value.end);
            self.insert(stream, Entry { name, from, flaw, declares });
        }
    }

    /// A struct of C and a `cbuffer` are no scopes: the types within them belong to the outer one.
    fn add_nested(&mut self, stream: &Stream, record: &Record, flaw: Option<Flaw>, depth: usize) {
        let is_buffer = record.keyword == Keyword::Buffer;
        let Some(body) = record.body.filter(|_| is_buffer || stream.dialect == Dialect::OpenCl)
        else {
            return;
        };
        let matters = |sym: &Sym| matches!(sym, Sym::Record | Sym::Enum | Sym::Typedef);
        let has_constant =
            is_buffer && (body.start..body.end).any(|at| stream.text(at) == "static");
        if !has_constant && !stream.syms[body.start..body.end].iter().any(matters) {
            return;
        }
        let mut parser = Parser::new(stream, body);
        while !parser.is_done() {
            let parsed = parser.item();
            if let Item::Declaration(inner) = &parsed.item {
                self.add_types(stream, inner, flaw.or(parsed.flaw), depth + 1);
                if inner.is_typedef || stream.find(&inner.qualifiers, &["static"]).is_some() {
                    self.add_declarators(stream, inner, flaw.or(parsed.flaw));
                }
            }
        }
    }

    /// Adds every name that `span` might declare, which leaves out the bodies of functions.
    fn add_words(&mut self, stream: &Stream, span: Span, flaw: Option<Flaw>) {
        let (mut at, mut has_body_of_names) = (span.start, false);
        while at < span.end {
            match stream.syms[at] {
                Sym::Name => {
                    self.insert(
                        stream,
                        Entry { name: at, from: at, flaw, declares: Declares::Perhaps },
                    );
                }
                Sym::Enum | Sym::Namespace | Sym::Quoted | Sym::Buffer => has_body_of_names = true,
                // A template declares one name, and that is not among the parameters.
                Sym::Mark(b'(') if stream.syms[span.start] == Sym::Template => {
                    at = at.max(stream.closers[at])
                }
                Sym::Mark(b'{') if !has_body_of_names => at = at.max(stream.closers[at]),
                _ => {}
            }
            at += 1;
        }
    }
}
