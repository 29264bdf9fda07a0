//! What a struct is made of: its bases, and its data among all else in its body.

use std::rc::Rc;
use std::sync::Arc;

use gpu_layout_model::limits::MAX_FIELDS;

use super::parse::cursor::Parser;
use super::parse::syntax::{Declaration, Declarator, Flaw, Item, Keyword, Parsed, Span};
use super::parse::words::Sym;
use super::resolver::{Body, Class, Resolver, Scope, record_of};
use super::table::{Declares, Want};
use super::ty::{Ty, TyId};
use crate::error::{Error, ErrorKind};

/// A member that holds data.
pub(super) struct Field {
    pub declaration: Arc<Declaration>,
    /// The index of its declarator. An anonymous struct or union has none.
    pub index: Option<usize>,
    /// The token of its name, or else one near it.
    pub at: usize,
    pub name: String,
    pub ty: TyId,
    pub scope: Scope,
}

impl Field {
    pub fn declarator(&self) -> Option<&Declarator> {
        Some(&self.declaration.declarators[self.index?])
    }
}

impl Resolver<'_> {
    /// Returns the type that the record in `declaration` defines.
    pub fn class(&mut self, declaration: &Arc<Declaration>, scope: Scope) -> TyId {
        let class = self.class_index(declaration, scope);
        self.types.add(Ty::Class(class))
    }

    pub fn class_index(&mut self, declaration: &Arc<Declaration>, scope: Scope) -> usize {
        let record = record_of(declaration);
        let index = *self.class_indices.entry((record.at, scope)).or_insert(self.classes.len());
        if index < self.classes.len() {
            return index;
        }
        let mut aliases = declaration.declarators.iter().filter(|_| declaration.is_typedef);
        let alias = aliases.find(|it| it.steps.is_empty()).and_then(|it| it.name);
        self.classes.push(Class {
            declaration: declaration.clone(),
            scope,
            name: alias.or(record.name).map_or("", |name| self.stream.text(name)).to_owned(),
            body: None,
            bases: None,
            values: Vec::new(),
            range: None,
        });
        index
    }

    /// Refuses a struct to which another of its declarations gives an attribute that matters.
    pub fn require_plain_declarations(&mut self, class: usize) -> Result<(), Error> {
        let (Class { declaration, scope, .. }, unit) = (&self.classes[class], self.unit);
        let (name, mut home, body) = (record_of(declaration).name, *scope, Rc::default());
        while let Scope::Bindings(_) = home {
            home = self.parent(home);
        }
        let body: Rc<Body> = if let Scope::Class(outer) = home { self.body(outer)? } else { body };
        let table =
            if let Scope::Namespace(it) = home { &unit.namespaces[it].table } else { &body.table };
        for entry in
            name.and_then(|it| table.entries.get(self.stream.text(it))).into_iter().flatten()
        {
            if let Declares::Tag(other) = &entry.declares
                && record_of(other).body.is_none()
            {
                self.require_no_wishes(&record_of(other).attributes, home)?;
            }
        }
        Ok(())
    }

    /// Returns the type of a struct of which no definition is certain. `flaw` may hide one.
    pub fn undefined(&mut self, name: usize, flaw: Option<Flaw>) -> Result<TyId, Error> {
        self.stream.refuse(flaw)?;
        self.require_in_place(name)?;
        match self.unit.unread {
            Some(_) => Err(self.incomplete(name)),
            None => Ok(self.types.add(Ty::Incomplete(name))),
        }
    }

    pub fn incomplete(&self, name: usize) -> Error {
        let cause = format!("`{}` is declared, but not defined", self.stream.text(name));
        let fix = "include its definition, or name the file that has it among `files`";
        self.with_unread(self.stream.error(ErrorKind::NotFound, name, cause, fix))
    }

    pub fn body(&mut self, class: usize) -> Result<Rc<Body>, Error> {
        if let Some(body) = &self.classes[class].body {
            return Ok(body.clone());
        }
        let declaration = self.classes[class].declaration.clone();
        let record = record_of(&declaration);
        let mut body = Body::default();
        if let Some(span) = record.body {
            self.spend(span.end - span.start, record.at)?;
            if record.is_enum() {
                body.table.add_enumerators(self.stream, &declaration, None);
            } else {
                let mut parser = Parser::new(self.stream, span);
                parser.class = record.name;
                let mut is_hidden = record.keyword == Keyword::Class;
                while !parser.is_done() {
                    self.add_member(&mut body, parser.item(), &mut is_hidden);
                }
            }
        }
        Ok(self.classes[class].body.insert(Rc::new(body)).clone())
    }

    fn add_member(&self, body: &mut Body, parsed: Parsed, is_hidden: &mut bool) {
        body.table.add(self.stream, &parsed, true);
        let mut flaw = parsed.flaw;
        let mut is_data = false;
        match &parsed.item {
            Item::Declaration(declaration) => {
                let find = |words| self.stream.find(&declaration.qualifiers, words);
                body.first_virtual = body.first_virtual.or(find(&["virtual"]));
                let is_own = !declaration.is_typedef && find(&["static", "friend"]).is_none();
                is_data = is_own && declaration.template.is_none() && holds_data(declaration);
                body.is_fancy |= is_data && *is_hidden || is_own && self.is_fancy(declaration);
                if is_data {
                    body.data.push(declaration.clone());
                }
            }
            Item::Hidden => *is_hidden = true,
            Item::Nothing if flaw.is_none() && self.stream.text(parsed.span.start) == "public" => {
                *is_hidden = false;
            }
            Item::Nothing | Item::Using(_) => {}
            _ => {
                is_data = true;
                flaw = flaw.or(Some(Flaw::Unparsed(parsed.span.start)));
            }
        }
        let Some(flaw) = flaw else { return };
        let is_known = matches!(flaw, Flaw::Doubt(_))
            && !matches!(parsed.item, Item::Unparsed | Item::Unread)
            && self.stream.is_conditional(parsed.span);
        if is_data || !is_known {
            body.flaw.get_or_insert(flaw);
        }
        if !is_known {
            body.table.open.get_or_insert((parsed.span.start, flaw));
        }
    }

    /// Whether a member is a constructor, a destructor or an assignment, or has an initialiser.
    fn is_fancy(&self, declaration: &Declaration) -> bool {
        declaration.declarators.iter().any(|it| match (it.parameters(), it.name) {
            (Some(parameters), None) => {
                let head = &self.stream.syms[declaration.at..parameters.start];
                !head.contains(&Sym::Operator) || head.contains(&Sym::Mark(b'='))
            }
            (Some(_), Some(_)) => false,
            (None, _) => it.value.is_some(),
        })
    }

    /// Returns the base classes. One that cannot be read is [`Ty::Unread`], and an interface is
    /// [`Ty::Void`].
    pub fn bases(&mut self, class: usize) -> Result<Rc<[TyId]>, Error> {
        if let Some(bases) = &self.classes[class].bases {
            return Ok(bases.clone());
        }
        let Class { declaration, scope, .. } = &self.classes[class];
        let (declaration, scope) = (declaration.clone(), *scope);
        let record = record_of(&declaration);
        let mut bases = Vec::new();
        for &span in record.bases.iter().filter(|_| !record.is_enum()) {
            let base = self.base_class(span, scope);
            let base = self.deferred(base);
            bases.push(if self.is_interface(base, span) { self.types.add(Ty::Void) } else { base });
        }
        Ok(self.classes[class].bases.insert(bases.into()).clone())
    }

    fn base_class(&mut self, span: Span, scope: Scope) -> Result<TyId, Error> {
        let mut parser = self.parser(span)?;
        while let word @ ("public" | "protected" | "private" | "virtual") = parser.text() {
            if word == "virtual" {
                let cause = "a virtual base class has no layout that compilers share";
                return Err(self.unsupported(parser.at, cause, "make it a member"));
            }
            parser.bump();
        }
        let meaning = self.meaning(parser.rest(), scope, Want::Type)?;
        self.type_meant(meaning, parser.at)
    }

    /// Returns the data of a struct, union or block, without that of its bases.
    pub fn fields(&mut self, class: usize) -> Result<Vec<Field>, Error> {
        let (body, scope) = (self.body(class)?, Scope::Class(class));
        self.stream.refuse(body.flaw)?;
        if let Some(at) = body.first_virtual {
            let cause =
                "a virtual method gives the struct a hidden pointer, which no host can fill in";
            return Err(self.unsupported(at, cause, "move the data to a struct without one"));
        }
        let mut fields = Vec::new();
        for declaration in &body.data {
            if declaration.declarators.is_empty() {
                let (at, ty) = (declaration.at, self.anonymous(declaration, scope)?);
                let (declaration, name) = (declaration.clone(), String::new());
                fields.push(Field { declaration, index: None, at, name, ty, scope });
            }
            for (index, declarator) in declaration.declarators.iter().enumerate() {
                if declarator.parameters().is_none() {
                    fields.push(self.field(declaration, index, scope)?);
                }
            }
            self.require_few(fields.len(), declaration.at)?;
        }
        Ok(fields)
    }

    pub fn require_few(&self, members: usize, at: usize) -> Result<(), Error> {
        if members <= MAX_FIELDS {
            return Ok(());
        }
        let cause = format!("there are over {MAX_FIELDS} members or parameters");
        Err(self.stream.error(ErrorKind::Limit, at, cause, "group them in arrays or structs"))
    }

    pub fn field(
        &mut self,
        of: &Arc<Declaration>,
        index: usize,
        scope: Scope,
    ) -> Result<Field, Error> {
        let name = of.declarators[index].name;
        Ok(Field {
            declaration: of.clone(),
            index: Some(index),
            at: name.unwrap_or(of.at),
            name: name.map_or("", |name| self.stream.text(name)).to_owned(),
            ty: self.declarator_type(of, index, scope)?,
            scope,
        })
    }

    fn anonymous(&mut self, declaration: &Arc<Declaration>, scope: Scope) -> Result<TyId, Error> {
        if declaration.record().is_some() {
            return Ok(self.class(declaration, scope));
        }
        // It is a macro that nothing defines, or a member as only MSVC allows it.
        Err(self.stream.explain(match self.stream.syms[declaration.at] {
            Sym::Name => Flaw::Stray(declaration.at),
            _ => Flaw::Unparsed(declaration.at),
        }))
    }
}

fn holds_data(declaration: &Declaration) -> bool {
    match (&declaration.declarators[..], declaration.record()) {
        ([], Some(record)) => record.name.is_none() && !record.is_enum(),
        ([], None) => true,
        (declarators, _) => declarators.iter().any(|it| it.parameters().is_none()),
    }
}
