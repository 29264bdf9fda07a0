//! Gives a template its arguments.

use std::sync::Arc;

use gpu_layout_model::limits::MAX_DEPTH;

use super::constants::is_operator;
use super::parse::syntax::{Declaration, Span};
use super::parse::words::Sym;
use super::resolver::{Meaning, Resolver, Scope};
use super::table::Want;
use super::ty::{Argument, Ty, TyId};
use crate::error::{Error, ErrorKind};

/// The most types that templates make in one query. A pointee can lead to ever more.
const MAX_INSTANCES: usize = 1024;
/// The longest name that an instance is given in full.
const MAX_NAME: usize = 200;

impl Resolver<'_> {
    /// Reads `span` as a type if it starts like one, and else as a constant.
    pub fn argument(&mut self, span: Span, scope: Scope) -> Result<Argument, Error> {
        // It is read twice, so nested arguments would otherwise take exponential time.
        if let Some(&known) = self.arguments.get(&(span.start, scope)) {
            return Ok(known);
        }
        let argument = if self.is_type(span, scope)? {
            let ty = self.nested(span.start, |this| this.type_in(span, scope));
            Argument::Type(self.deferred(ty))
        } else {
            Argument::Value(self.evaluate(span, scope)?)
        };
        self.arguments.insert((span.start, scope), argument);
        Ok(argument)
    }

    pub fn is_type(&mut self, span: Span, scope: Scope) -> Result<bool, Error> {
        let mut parser = self.parser(span)?;
        let starts_as_type = match parser.peek() {
            Sym::Name if is_operator(parser.text()) => false,
            Sym::Name | Sym::Separator => match self.path(&mut parser, scope, Want::Any)? {
                // An unknown name is taken for what gives the better message.
                Meaning::Library(name) => {
                    self.library_type(name, &[]).is_ok() || parser.ahead(1) == Sym::End
                }
                meaning => matches!(meaning, Meaning::Type(_)),
            },
            Sym::Primitive if parser.text() == "void" => return Ok(true),
            Sym::Primitive => parser.skip().is_ok(),
            Sym::Qualifier | Sym::Record | Sym::Enum | Sym::Typename | Sym::Decltype => {
                return Ok(true);
            }
            _ => false,
        };
        // `int(3)` is a number, and `int(*)()` a type.
        let is_cast = parser.is(b'{')
            || parser.is(b'(') && !matches!(parser.ahead(1), Sym::Mark(b'*' | b'&'));
        Ok(starts_as_type && !is_cast)
    }

    /// Returns `template<spans>`, which is written at the token `at` in the scope `user`.
    pub fn instantiate(
        &mut self,
        template: &Meaning,
        at: usize,
        spans: &[Span],
        user: Scope,
    ) -> Result<Meaning, Error> {
        let mut given = Vec::new();
        let are_read = !matches!(template, Meaning::Library(_)) || self.reads_arguments(at);
        for &span in spans.iter().filter(|_| are_read) {
            given.push(self.argument(span, user)?);
        }
        let Meaning::Template(_, name, home) = *template else {
            return self.library_type(at, &given).map(Meaning::Type);
        };
        let versions = self.versions(name, home)?;
        let primaries: Vec<_> = versions.iter().filter(|it| it.pattern.is_none()).collect();
        let certain = primaries.iter().filter(|it| it.flaw.is_none());
        let mut certain: Vec<_> = certain.map(|it| &it.declaration).collect();
        certain.sort_by_key(|it| !it.is_definition());
        if certain.is_empty() {
            self.stream.refuse(primaries.first().and_then(|it| it.flaw))?;
            return Err(self.unknown(at));
        }
        if certain.get(1).is_some_and(|second| second.is_definition()) {
            return Err(self.ambiguous(name, "twice"));
        }
        let arguments = self.complete(&certain, &given, home, at)?;
        let key = (name, home, arguments);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let (declaration, scope) =
            match self.specialization(&versions, &certain, &key.2, home, at)? {
                Some(fit) => (&fit.version.declaration, fit.scope),
                None => (certain[0], self.bind_all(certain[0], &key.2, home, at)?),
            };
        let meaning = match declaration.record() {
            None => self.declared(declaration, 0, scope)?,
            Some(_) if declaration.is_definition() => {
                Meaning::Type(self.named_instance(declaration, scope, &key.2))
            }
            Some(_) => Meaning::Type(self.undefined(name, versions.iter().find_map(|it| it.flaw))?),
        };
        self.known.insert(key, meaning.clone());
        Ok(meaning)
    }

    /// Converts the `given` arguments to their parameters' types, and adds the defaults, which any
    /// of the `declarations` may have.
    pub fn complete(
        &mut self,
        declarations: &[&Arc<Declaration>],
        given: &[Argument],
        home: Scope,
        at: usize,
    ) -> Result<Vec<Argument>, Error> {
        let parameters = declarations[0].generics();
        if parameters.iter().any(|it| it.is_exotic) {
            let cause = "templates over packs or over other templates are not read";
            return Err(self.unsupported(at, cause, "write the struct out for these arguments"));
        }
        let mut arguments = Vec::new();
        for index in 0..parameters.len().max(given.len()) {
            let default = |it: &&Arc<Declaration>| it.generics().get(index)?.default;
            let owner = declarations.iter().find(|it| default(it).is_some());
            let argument = match (given.get(index), owner.and_then(|it| Some((it, default(it)?)))) {
                (Some(&argument), _) => argument,
                (None, Some((owner, default))) => {
                    let scope = self.bind_all(owner, &arguments, home, at)?;
                    self.argument(default, scope)?
                }
                (None, None) => {
                    let (word, number) = (self.stream.text(at), index + 1);
                    let cause = format!("the template `{word}` lacks its argument {number}");
                    let fix = format!("give all of its arguments, as in `{word}<float, 4>`");
                    return Err(self.invalid(at, cause, &fix));
                }
            };
            arguments.push(match (argument, parameters.get(index).map(|it| &it.ty)) {
                (Argument::Type(ty), Some(None)) if !self.is_aligned_alias(ty) => {
                    Argument::Type(ty)
                }
                (Argument::Value(value), Some(Some(ty))) => {
                    let scope = self.bind_all(declarations[0], &arguments, home, at)?;
                    Argument::Value(self.converted_for(value, ty, 0, scope)?)
                }
                (Argument::Type(ty), _) if matches!(self.types.get(ty), Ty::Unread(_)) => {
                    return Err(self.footprint(ty, at).err().unwrap_or_else(|| self.unknown(at)));
                }
                _ => {
                    let (word, number) = (self.stream.text(at), index + 1);
                    let cause = format!("argument {number} of `{word}` does not fit");
                    let fix =
                        "give each parameter a number, or a type whose typedef has no alignment";
                    return Err(self.invalid(at, cause, fix));
                }
            });
        }
        Ok(arguments)
    }

    /// Some compilers drop the alignment of a typedef that is a template's argument.
    pub fn is_aligned_alias(&self, mut ty: TyId) -> bool {
        while let Ty::Marked(_, inner) | Ty::Array(inner, _) = *self.types.get(ty) {
            ty = inner;
        }
        matches!(self.types.get(ty), Ty::Aligned(..))
    }

    /// Returns a scope in which the first parameters of `template` are `arguments`.
    pub fn bind_all(
        &mut self,
        template: &Declaration,
        arguments: &[Argument],
        home: Scope,
        at: usize,
    ) -> Result<Scope, Error> {
        self.spend(arguments.len(), at)?;
        if self.classes.len() > MAX_INSTANCES + self.stream.end / 4 {
            let cause = format!("templates make over {MAX_INSTANCES} types here");
            return Err(self.stream.error(ErrorKind::Limit, at, cause, "end their recursion"));
        }
        let pairs = template.generics().iter().zip(arguments);
        let names = pairs.filter_map(|(it, &argument)| Some((it.name?, argument))).collect();
        Ok(self.bind(home, names))
    }

    fn named_instance(
        &mut self,
        of: &Arc<Declaration>,
        scope: Scope,
        arguments: &[Argument],
    ) -> TyId {
        let ty = self.class(of, scope);
        let texts: Vec<_> = (arguments.iter())
            .map(|argument| match *argument {
                Argument::Type(ty) => self.describe(ty, MAX_DEPTH),
                Argument::Value(value) => value.number.to_string(),
            })
            .collect();
        let list = Some(texts.join(", ")).filter(|list| list.len() <= MAX_NAME);
        if let Ty::Class(class) = *self.types.get(ty) {
            self.classes[class].name += &format!("<{}>", list.as_deref().unwrap_or(".."));
        }
        ty
    }

    fn describe(&self, ty: TyId, levels: usize) -> String {
        match *self.types.bare(ty) {
            Ty::Char => "char".to_owned(),
            Ty::Lanes(scalar, 1) => scalar.name().to_owned(),
            Ty::Lanes(scalar, lanes) | Ty::Vector { scalar, lanes, .. } => {
                format!("{}x{lanes}", scalar.name())
            }
            Ty::Class(class) => self.classes[class].name.clone(),
            Ty::Pointer(pointee) if levels > 0 => self.describe(pointee, levels - 1) + "*",
            _ => "..".to_owned(),
        }
    }
}
