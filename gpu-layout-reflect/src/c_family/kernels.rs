//! Finds a kernel, and lays out its parameters as the members of a struct.

use std::sync::Arc;

use super::classes::Field;
use super::parse::syntax::{Declaration, Flaw, Span};
use super::parse::words::Sym;
use super::records::Draft;
use super::resolver::{Mode, Placed, Resolver, Scope};
use super::table::Declares;
use super::ty::{Argument, Mark, Ty, TyId};
use super::unit::{GLOBAL, Global};
use crate::error::{Error, ErrorKind};
use crate::listing::list;

const KEYWORDS: &[&str] = &["__global__", "__kernel", "kernel"];

/// What a query says of a kernel: `a::step<float>(float *, int)`.
struct Wanted {
    path: String,
    name: usize,
    arguments: Vec<Span>,
    parameters: Option<Span>,
}

/// One declaration of a kernel.
struct Signature<'a> {
    global: &'a Global,
    name: usize,
    fields: Vec<Field>,
}

impl<'a> Resolver<'a> {
    pub fn kernel(&mut self, query: Span, mode: Mode) -> Result<Placed, Error> {
        let mut parser = self.parser(query)?;
        let name = self.parsed(parser.path())?;
        let arguments = parser.within(parser.since(name + 1)).angles().unwrap_or_default();
        let parameters = parser.brackets(b'(').ok();
        self.parsed(parser.finish())?;
        let path = self.stream.spelling(Span { end: name + 1, ..query });
        let Signature { name, mut fields, .. } =
            self.choose(&Wanted { path, name, arguments, parameters }, query)?;
        fields.retain(|field| self.has_bytes(field.ty));
        let mut draft = Draft::new(mode);
        for field in &fields {
            let own = &field.declaration.declarators[0].attributes;
            let wishes =
                self.wishes(field.declaration.attributes.iter().chain(own), field.scope)?;
            if self.is_aligned_alias(field.ty) || wishes.align.is_some() || wishes.packed.is_some()
            {
                let cause = "compilers differ on the alignment of this parameter";
                return Err(self.unsupported(field.at, cause, "put the alignment on a struct"));
            }
            self.add_field(&mut draft, field)?;
        }
        self.finish_draft(draft, self.stream.text(name), None, name)
    }

    /// OpenCL's host gives only a size for a `__local` pointer, and an object of its own for an
    /// image, a sampler or a pipe.
    fn has_bytes(&self, ty: TyId) -> bool {
        match *self.types.bare(ty) {
            Ty::Pointer(pointee) => self.address_space(pointee) != Some("local"),
            Ty::Opaque(..) => false,
            _ => self.types.qualifier(ty, &["pipe"]).is_none(),
        }
    }

    /// Returns the kernels, each with the token of its name.
    pub fn kernels(&self) -> impl Iterator<Item = (&'a Global, usize)> + use<'a> {
        let stream = self.stream;
        self.unit.globals.iter().filter_map(move |global| {
            let Declaration { qualifiers, attributes, declarators, .. } = &*global.declaration;
            let declarator = declarators.first().filter(|it| it.parameters().is_some())?;
            let is_kernel = stream.find(qualifiers, KEYWORDS).is_some()
                || attributes.iter().any(|it| stream.text(it.name) == "global");
            // A macro that nothing defines may be what makes it one.
            (is_kernel || global.flaw.is_some()).then_some((global, declarator.name?))
        })
    }

    /// Macros around a kernel, as for its launch bounds, cannot change its parameters.
    fn flaw_of(&self, global: &Global) -> Option<Flaw> {
        let Declaration { qualifiers, declarators, template: None, .. } = &*global.declaration
        else {
            return global.flaw;
        };
        let keyword = self.stream.find(qualifiers, KEYWORDS);
        let (Some(keyword), Some(name), Some(list)) =
            (keyword, declarators[0].name, declarators[0].parameters())
        else {
            return global.flaw;
        };
        // A gap before the keyword has left its doubt there.
        let word = Span { start: keyword, end: keyword + 1 };
        let is_certain = (self.stream.doubt(word).is_none() || self.stream.has_gap(word))
            && self.stream.doubt(Span { start: name, end: list.end + 1 }).is_none();
        global.flaw.filter(|flaw| !is_certain || matches!(*flaw, Flaw::Stray(at) if at == name))
    }

    fn full_name(&self, global: &Global, name: usize) -> String {
        self.unit.full_name(global.namespace, self.stream.text(name))
    }

    fn choose(&mut self, wanted: &Wanted, query: Span) -> Result<Signature<'a>, Error> {
        let word = self.stream.text(wanted.name);
        let mut found: Vec<_> =
            self.kernels().filter(|it| self.stream.text(it.1) == word).collect();
        let (path, suffix) = (wanted.path.trim_start_matches("::"), format!("::{}", wanted.path));
        let has_exact = found.iter().any(|&(global, name)| self.full_name(global, name) == path);
        found.retain(|&(global, name)| {
            let full = self.full_name(global, name);
            // A specialisation has the parameters of its template.
            let is_specialization = global.declaration.template.as_ref().is_some_and(Vec::is_empty);
            !is_specialization && if has_exact { full == path } else { full.ends_with(&suffix) }
        });
        if found.is_empty() {
            return Err(self.no_kernel(word, query));
        }
        // Arguments select the templates, and a bare name selects the others if there are any.
        let is_fit = |it: &(&Global, usize)| {
            it.0.declaration.template.is_some() != wanted.arguments.is_empty()
        };
        if found.iter().any(is_fit) {
            found.retain(is_fit);
        }
        let mut distinct: Vec<Signature<'a>> = Vec::new();
        for (global, name) in found {
            self.spend(distinct.len(), name)?;
            let new = Signature { global, name, fields: self.signature(global, name, wanted)? };
            if !self.has_parameters(&new.fields, wanted.parameters, global)? {
                continue;
            }
            let is_same = |it: &&mut Signature<'a>| {
                it.global.namespace == global.namespace
                    && self.are_same_parameters(&it.fields, &new.fields)
            };
            // The definition has the names that count.
            let rank = |it: &Global| {
                (self.flaw_of(it).is_none(), it.declaration.declarators[0].value.is_some())
            };
            match distinct.iter_mut().find(is_same) {
                Some(known) if rank(known.global) < rank(global) => *known = new,
                Some(_) => {}
                None => distinct.push(new),
            }
        }
        self.stream.refuse(distinct.iter().find_map(|it| self.flaw_of(it.global)))?;
        if distinct.len() > 1 {
            let places =
                distinct.iter().map(|it| self.stream.sources.place(&self.stream.tokens[it.name]));
            let cause = format!("more than one kernel is called `{word}`: at {}", list(places));
            let fix =
                format!("add its namespace, or its parameters' types as in `{word}(float *, int)`");
            return Err(self.stream.error(ErrorKind::Ambiguous, wanted.name, cause, &fix));
        }
        distinct.pop().ok_or_else(|| self.no_kernel(word, query))
    }

    fn no_kernel(&self, word: &str, query: Span) -> Error {
        let entries =
            self.unit.namespaces.iter().filter_map(|it| it.table.entries.get(word)).flatten();
        let mut unread = entries.filter(|it| matches!(it.declares, Declares::Perhaps));
        if let Some(flaw) = unread.find_map(|it| it.flaw) {
            return self.stream.explain(flaw);
        }
        let certain = self.kernels().filter(|(global, _)| self.flaw_of(global).is_none());
        let names = certain.map(|(global, name)| (global.namespace, self.stream.text(name)));
        self.not_found("kernel", query, names.collect())
    }

    /// Returns the parameters of a function, without the `void` that stands for none.
    pub fn parameters(&mut self, span: Span) -> Result<Vec<Arc<Declaration>>, Error> {
        let parser = self.parser(span)?;
        if parser.text() == "void" && parser.ahead(1) == Sym::End {
            return Ok(Vec::new());
        }
        let spans = self.parsed(parser.list(span))?;
        self.require_few(spans.len(), span.start)?;
        spans
            .into_iter()
            .map(|it| self.parsed(parser.within(it).parameter()).map(Arc::new))
            .collect()
    }

    fn signature(
        &mut self,
        global: &Global,
        name: usize,
        wanted: &Wanted,
    ) -> Result<Vec<Field>, Error> {
        let (declaration, mut scope) = (&global.declaration, Scope::Namespace(global.namespace));
        if declaration.template.is_some() || !wanted.arguments.is_empty() {
            let mut given = Vec::new();
            for &span in &wanted.arguments {
                given.push(self.argument(span, Scope::Namespace(GLOBAL))?);
            }
            let arguments = self.complete(&[declaration], &given, scope, name)?;
            scope = self.bind_all(declaration, &arguments, scope, name)?;
        }
        let list = declaration.declarators[0].parameters();
        self.parameter_fields(list.unwrap_or(Span { start: name, end: name }), scope)
    }

    fn parameter_fields(&mut self, list: Span, scope: Scope) -> Result<Vec<Field>, Error> {
        let mut fields = Vec::new();
        for parameter in self.parameters(list)? {
            let mut field = self.field(&parameter, 0, scope)?;
            field.ty = self.passed(field.ty);
            fields.push(field);
        }
        Ok(fields)
    }

    /// An array is passed as a pointer.
    fn passed(&mut self, ty: TyId) -> TyId {
        let marks: Vec<_> = self.types.marks(ty).into_iter().cloned().collect();
        match *self.types.bare(ty) {
            Ty::Array(element, _) if marks.iter().all(|it| matches!(it, Mark::Qualifier(_))) => {
                let pointee = marks
                    .into_iter()
                    .fold(element, |ty, mark| self.types.add(Ty::Marked(mark, ty)));
                self.types.add(Ty::Pointer(pointee))
            }
            _ => ty,
        }
    }

    /// Returns the types without their outer qualifiers, which are no part of a signature.
    fn shapes(&self, fields: &[Field]) -> Vec<TyId> {
        let shape = |field: &Field| {
            let mut ty = field.ty;
            while let Ty::Marked(Mark::Qualifier(_), inner) = *self.types.get(ty) {
                ty = inner;
            }
            ty
        };
        fields.iter().map(shape).collect()
    }

    /// Whether two declarations have the same parameters. Pointees that cannot be read count as equal.
    fn are_same_parameters(&self, first: &[Field], second: &[Field]) -> bool {
        let is_vague = |ty| match *self.types.get(ty) {
            Ty::Pointer(to) => {
                matches!(self.types.bare(to), Ty::Unread(_) | Ty::Function(_) | Ty::Incomplete(_))
            }
            _ => false,
        };
        let mut pairs = self.shapes(first).into_iter().zip(self.shapes(second));
        first.len() == second.len() && pairs.all(|(a, b)| a == b || is_vague(a) && is_vague(b))
    }

    fn has_parameters(
        &mut self,
        fields: &[Field],
        list: Option<Span>,
        of: &Global,
    ) -> Result<bool, Error> {
        let Some(list) = list else { return Ok(true) };
        let wanted = self.parameter_fields(list, Scope::Namespace(of.namespace))?;
        let mut pairs = self.shapes(&wanted).into_iter().zip(self.shapes(fields));
        pairs.try_fold(wanted.len() == fields.len(), |all, (a, b)| {
            Ok(all && self.is_same(Argument::Type(a), Argument::Type(b), list.start)?)
        })
    }
}
