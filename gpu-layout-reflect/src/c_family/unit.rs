//! A shader's namespaces and what is declared in them. This much is worked out once for all queries.

use std::collections::HashMap;
use std::sync::Arc;

use gpu_layout_model::limits::MAX_DEPTH;

use super::parse::cursor::Parser;
use super::parse::stream::Stream;
use super::parse::syntax::{Declaration, Flaw, Item, Parsed, Span};
use super::parse::words::Sym;
use super::table::{Declares, Entry, Table};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};

/// The index of the outermost namespace.
pub(super) const GLOBAL: usize = 0;

#[derive(Default)]
pub(super) struct Namespace {
    pub parent: usize,
    pub depth: usize,
    /// It is empty for an anonymous one.
    name: String,
    pub table: Table,
    /// The namespaces whose names it makes visible.
    pub directives: Vec<Directive>,
    /// Whether it holds the language's own types.
    pub is_library: bool,
    children: HashMap<String, usize>,
}

pub(super) struct Directive {
    pub from: usize,
    pub flaw: Option<Flaw>,
    pub target: Target,
}

pub(super) enum Target {
    /// An inline or anonymous namespace.
    Child(usize),
    /// `using namespace path;`
    Path(Span),
}

/// A declaration in a namespace.
pub(super) struct Global {
    pub namespace: usize,
    pub declaration: Arc<Declaration>,
    pub flaw: Option<Flaw>,
}

#[derive(Default)]
pub(super) struct Unit {
    pub namespaces: Vec<Namespace>,
    /// In the order of the source.
    pub globals: Vec<Global>,
    /// For a name: its token and the global, wherever it is defined or specialised outside of its
    /// scope.
    elsewhere: HashMap<String, Vec<(usize, usize)>>,
    /// The structs of the vendors' headers.
    pub vendor: Table,
    /// The first `#include` that was not found.
    pub unread: Option<Flaw>,
    /// The first text between declarations that could not be read.
    pub unparsed: Option<Flaw>,
    /// Unknown macros that stand where they could change the packing, each with its first token.
    pub strays: Vec<(usize, Flaw)>,
}

impl Unit {
    /// `vendor` has the tokens of the vendors' structs.
    pub fn new(stream: &Stream, vendor: Span) -> Result<Self, Error> {
        let (mut unit, mut parser) = (Self::default(), Parser::new(stream, vendor));
        while !parser.is_done() {
            unit.vendor.add(stream, &parser.item(), false);
        }
        unit.namespaces.push(Namespace { is_library: true, ..Namespace::default() });
        let libraries: &[&[&str]] = match stream.dialect {
            Dialect::Cuda | Dialect::Hip => &[&["std"], &["cuda", "std"], &["hip", "std"]],
            Dialect::Metal => &[&["metal"], &["simd"]],
            Dialect::Hlsl | Dialect::Slang => &[&["vk"]],
            Dialect::Glsl | Dialect::OpenCl => &[],
        };
        for path in libraries {
            path.iter().fold(GLOBAL, |parent, name| {
                let (child, _) = unit.child(parent, name);
                unit.namespaces[child].is_library = true;
                child
            });
        }
        unit.read(stream, Span { start: 0, end: stream.end }, GLOBAL, 0)?;
        Ok(unit)
    }

    /// Returns `name` with the namespaces around it, as in `a::b::name`.
    pub fn full_name(&self, namespace: usize, name: &str) -> String {
        match &self.namespaces[namespace] {
            _ if namespace == GLOBAL => name.to_owned(),
            own if own.name.is_empty() => self.full_name(own.parent, name),
            own => self.full_name(own.parent, &format!("{}::{name}", own.name)),
        }
    }

    /// Returns what defines or specialises `name` outside of its scope, with the name's token.
    pub fn elsewhere(&self, name: &str) -> impl Iterator<Item = (usize, &Global)> {
        let all = self.elsewhere.get(name).into_iter().flatten();
        all.map(|&(name, index)| (name, &self.globals[index]))
    }

    /// Returns the namespace of the language's own that is called `name` in `parent`.
    pub fn library(&self, parent: usize, name: &str) -> Option<usize> {
        let child = *self.namespaces[parent].children.get(name)?;
        self.namespaces[child].is_library.then_some(child)
    }

    /// Returns the namespace `name` in `parent`, and whether it is new.
    fn child(&mut self, parent: usize, name: &str) -> (usize, bool) {
        let new = self.namespaces.len();
        let outer = &mut self.namespaces[parent];
        let child = *outer.children.entry(name.to_owned()).or_insert(new);
        if child == new {
            let (name, depth) = (name.to_owned(), outer.depth + 1);
            self.namespaces.push(Namespace { parent, depth, name, ..Namespace::default() });
        }
        (child, child == new)
    }

    fn read(&mut self, stream: &Stream, span: Span, own: usize, depth: usize) -> Result<(), Error> {
        if depth > MAX_DEPTH {
            let cause = format!("namespaces nest over {MAX_DEPTH} levels deep");
            return Err(stream.error(ErrorKind::Limit, span.start, cause, "nest them less"));
        }
        let mut parser = Parser::new(stream, span);
        while !parser.is_done() {
            let parsed = parser.item();
            self.namespaces[own].table.add(stream, &parsed, false);
            self.note_strays(stream, &parsed);
            let Parsed { item, flaw, span, .. } = parsed;
            match item {
                Item::Declaration(declaration) => {
                    if let Some(name) = self.foreign_name(stream, &declaration, own) {
                        let known = self.elsewhere.entry(stream.text(name).to_owned()).or_default();
                        known.push((name, self.globals.len()));
                    }
                    self.globals.push(Global { namespace: own, declaration, flaw });
                }
                Item::Namespace { names, body } => {
                    let mut inner = own;
                    if names.is_empty() {
                        inner = self.open(stream, own, None, true, span.start, flaw);
                    }
                    for &(name, is_inline) in names.iter().take(MAX_DEPTH + 1) {
                        inner = self.open(stream, inner, Some(name), is_inline, name, flaw);
                    }
                    self.read(stream, body, inner, depth + names.len().max(1))?;
                }
                Item::Linkage(body) => self.read(stream, body, own, depth + 1)?,
                Item::UsingNamespace(path) => {
                    let directive = Directive { from: span.end, flaw, target: Target::Path(path) };
                    self.namespaces[own].directives.push(directive);
                }
                Item::Unread => {
                    self.unread = self.unread.or(flaw);
                    self.leave_open(own, span.start, flaw);
                }
                Item::Unparsed
                    if stream.syms[span.start..].starts_with(&[Sym::Using, Sym::Enum]) =>
                {
                    self.leave_open(own, span.start, flaw);
                }
                _ => {}
            }
        }
        if stream.has_gap(Span { start: span.end, end: span.end + 1 }) {
            self.unparsed = self.unparsed.or(stream.tokens[span.end].doubt.map(Flaw::Doubt));
        }
        Ok(())
    }

    /// Notes text that may declare any name. Only in a namespace can that hide one that is known.
    fn leave_open(&mut self, namespace: usize, from: usize, flaw: Option<Flaw>) {
        if let (Some(flaw), true) = (flaw, namespace != GLOBAL) {
            self.namespaces[namespace].table.open.get_or_insert((from, flaw));
        }
    }

    /// Returns the name that a declaration in `namespace` defines or specialises in another scope.
    fn foreign_name(&self, stream: &Stream, of: &Declaration, namespace: usize) -> Option<usize> {
        let Some(record) = of.record() else {
            let is_specialization = of.template.as_ref().is_some_and(Vec::is_empty);
            return of.declarators.first().filter(|it| it.is_qualified && is_specialization)?.name;
        };
        record.name.filter(|&name| {
            record.home.is_some()
                || record.arguments.is_some() && !self.has_primary(stream, namespace, name)
        })
    }

    /// Whether the template that is specialised at the token `name` is of this very namespace.
    fn has_primary(&self, stream: &Stream, namespace: usize, name: usize) -> bool {
        let entries = self.namespaces[namespace].table.entries.get(stream.text(name));
        entries.and_then(|it| it.first()).is_some_and(|first| {
            first.name != name && !matches!(first.declares, Declares::Alias(_))
        })
    }

    fn open(
        &mut self,
        stream: &Stream,
        parent: usize,
        name: Option<usize>,
        is_inline: bool,
        from: usize,
        flaw: Option<Flaw>,
    ) -> usize {
        let (child, is_new) = self.child(parent, name.map_or("", |name| stream.text(name)));
        let outer = &mut self.namespaces[parent];
        if is_new && is_inline {
            // What is declared in it has its own doubts.
            outer.directives.push(Directive { from, flaw: None, target: Target::Child(child) });
        }
        if let Some(name) = name {
            let known = outer.table.entries.get(stream.text(name)).and_then(|known| known.last());
            if !matches!(known, Some(Entry { flaw: None, declares: Declares::Namespace(_), .. })) {
                let declares = Declares::Namespace(child);
                outer.table.insert(stream, Entry { name, from, flaw, declares });
            }
        }
        child
    }

    /// An unknown macro before a function or variable is taken for a part of that. Elsewhere it
    /// may be one such as `PACK_BEGIN`.
    fn note_strays(&mut self, stream: &Stream, parsed: &Parsed) {
        let start = parsed.span.start;
        let has_stray = !parsed.strays.is_empty() || stream.has_gap(Span { start, end: start + 1 });
        if has_stray || matches!(parsed.item, Item::Unparsed) {
            self.unparsed = self.unparsed.or(parsed.flaw);
        }
        if let (true, Some(flaw)) = (has_stray, parsed.flaw)
            && !matches!(&parsed.item, Item::Declaration(it) if it.record().is_none() && !it.is_typedef)
        {
            self.strays.push((start, flaw));
        }
    }
}
