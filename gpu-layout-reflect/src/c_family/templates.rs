//! Gives a template its arguments, and chooses among its specialisations.

use std::sync::Arc;

use gpu_layout_model::limits::MAX_DEPTH;

use super::constants::is_operator;
use super::lookup::Want;
use super::parse::cursor::Parser;
use super::parse::syntax::{Declaration, Flaw, Parameter, Span};
use super::parse::words::Sym;
use super::resolver::{Meaning, Resolver, Scope};
use super::table::{Declares, Entry};
use super::ty::{Argument, Mark, Ty, TyId};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};

/// The most types that templates make in one query. A pointee can lead to ever more.
const MAX_INSTANCES: usize = 1024;
/// The longest name that an instance is given in full.
const MAX_NAME: usize = 200;

/// One declaration of a template, or of a specialisation of it.
struct Version {
    declaration: Arc<Declaration>,
    /// The arguments that a specialisation is for.
    pattern: Option<Vec<Span>>,
    flaw: Option<Flaw>,
}

/// A specialisation that fits.
struct Fit {
    version: usize,
    scope: Scope,
    fixed: Fixed,
}

/// For each argument, whether a pattern fixes it. It is `None` where that depends on the others.
type Fixed = Vec<Option<bool>>;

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
        certain.sort_by_key(|it| !is_definition(it));
        if certain.is_empty() {
            self.stream.refuse(primaries.first().and_then(|it| it.flaw))?;
            return Err(self.unknown(at));
        }
        if certain.get(1).is_some_and(|second| is_definition(second)) {
            return Err(self.ambiguous(name, "twice"));
        }
        let arguments = self.complete(&certain, &given, home, at)?;
        let key = (name, home, arguments);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let (declaration, scope) =
            match self.specialization(&versions, &certain, &key.2, home, at)? {
                Some(fit) => (&versions[fit.version].declaration, fit.scope),
                None => (certain[0], self.bind_all(certain[0], &key.2, home, at)?),
            };
        let meaning = match declaration.record() {
            None => self.declared(declaration, 0, scope)?,
            Some(_) if is_definition(declaration) => {
                Meaning::Type(self.named_instance(declaration, scope, &key.2))
            }
            Some(_) => Meaning::Type(self.undefined(name, versions.iter().find_map(|it| it.flaw))?),
        };
        self.known.insert(key, meaning.clone());
        Ok(meaning)
    }

    fn versions(&mut self, name: usize, home: Scope) -> Result<Vec<Version>, Error> {
        self.require_in_place(name)?;
        let body;
        let table = match home {
            Scope::Namespace(namespace) => &self.unit.namespaces[namespace].table,
            Scope::Class(class) => {
                body = self.body(class)?;
                &body.table
            }
            Scope::Bindings(_) => return Err(self.unknown(name)),
        };
        let entries = table.entries.get(self.stream.text(name)).map_or(&[][..], Vec::as_slice);
        self.spend(entries.len(), name)?;
        let mut versions = Vec::new();
        for &Entry { name, flaw, ref declares, .. } in entries {
            let mut after =
                Parser::new(self.stream, Span { start: name + 1, end: self.stream.end });
            match declares {
                Declares::Tag(it) | Declares::Declarator(it, _) if it.template.is_some() => {
                    versions.push(Version {
                        declaration: it.clone(),
                        pattern: after
                            .angles()
                            .ok()
                            .filter(|_| self.stream.dialect != Dialect::Slang),
                        flaw,
                    });
                }
                // Text that could not be read may be a specialisation.
                Declares::Perhaps
                    if after.angles().is_ok()
                        && matches!(after.peek(), Sym::Mark(b'{' | b':' | b'=')) =>
                {
                    self.stream.refuse(flaw)?;
                }
                _ => {}
            }
        }
        Ok(versions)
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
        let parameters = parameters_of(declarations[0]);
        if parameters.iter().any(|it| it.is_exotic) {
            let cause = "templates over packs or over other templates are not read";
            return Err(self.unsupported(at, cause, "write the struct out for these arguments"));
        }
        let mut arguments = Vec::new();
        for index in 0..parameters.len().max(given.len()) {
            let default = |it: &&Arc<Declaration>| parameters_of(it).get(index)?.default;
            let owner = declarations.iter().find(|it| default(it).is_some());
            let argument = match (given.get(index), owner.and_then(|it| Some((it, default(it)?)))) {
                (Some(&argument), _) => Some(argument),
                (None, Some((owner, default))) => {
                    let scope = self.bind_all(owner, &arguments, home, at)?;
                    Some(self.argument(default, scope)?)
                }
                (None, None) => None,
            };
            arguments.push(match (argument, parameters.get(index).map(|it| &it.ty)) {
                (Some(Argument::Type(ty)), Some(None)) if !self.is_aligned_alias(ty) => {
                    Argument::Type(ty)
                }
                (Some(Argument::Value(value)), Some(Some(ty))) => {
                    let scope = self.bind_all(declarations[0], &arguments, home, at)?;
                    Argument::Value(self.converted_for(value, ty, 0, scope)?)
                }
                (Some(Argument::Type(ty)), _) if matches!(self.types.get(ty), Ty::Unread(_)) => {
                    return Err(self.footprint(ty, at).err().unwrap_or_else(|| self.unknown(at)));
                }
                _ => {
                    let (word, number) = (self.stream.text(at), index + 1);
                    let cause = format!("argument {number} of `{word}` is missing or does not fit");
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
        let pairs = parameters_of(template).iter().zip(arguments);
        Ok(self
            .bind(home, pairs.filter_map(|(it, &argument)| Some((it.name?, argument))).collect()))
    }

    fn specialization(
        &mut self,
        versions: &[Version],
        primaries: &[&Arc<Declaration>],
        arguments: &[Argument],
        home: Scope,
        at: usize,
    ) -> Result<Option<Fit>, Error> {
        let mut fits = Vec::new();
        for (index, version) in versions.iter().enumerate() {
            let Some(pattern) = &version.pattern else { continue };
            // Arguments that the pattern leaves out are the defaults.
            let given = &arguments[..pattern.len().min(arguments.len())];
            if let Some((scope, fixed)) =
                self.fit(&version.declaration, pattern, arguments, home)?
                && (given.len() == arguments.len()
                    || self.are_defaults(primaries, given, arguments, home, at)?)
            {
                fits.push(Fit { version: index, scope, fixed });
            }
        }
        // A declaration or a doubtful copy gives way to the definition of the same specialisation.
        let is_firm = |fit: &Fit| {
            versions[fit.version].flaw.is_none()
                && is_definition(&versions[fit.version].declaration)
        };
        let beats = |a: &Fit, b: &Fit| {
            let covers = a
                .fixed
                .iter()
                .zip(&b.fixed)
                .all(|pair| matches!(pair, (Some(true), _) | (_, Some(false))));
            a.version == b.version || covers && (a.fixed != b.fixed || is_firm(a) && !is_firm(b))
        };
        self.spend(fits.len() * fits.len(), at)?;
        match fits.iter().position(|a| fits.iter().all(|b| beats(a, b))) {
            Some(best) => {
                self.stream.refuse(versions[fits[best].version].flaw)?;
                Ok(Some(fits.swap_remove(best)))
            }
            None if fits.is_empty() => Ok(None),
            None => {
                self.stream.refuse(fits.iter().find_map(|fit| versions[fit.version].flaw))?;
                Err(self.undecided_choice(at))
            }
        }
    }

    fn are_defaults(
        &mut self,
        primaries: &[&Arc<Declaration>],
        given: &[Argument],
        arguments: &[Argument],
        home: Scope,
        at: usize,
    ) -> Result<bool, Error> {
        let defaults = self.complete(primaries, given, home, at)?;
        defaults
            .iter()
            .zip(arguments)
            .try_fold(true, |all, (&a, &b)| Ok(all && self.is_same(a, b, at)?))
    }

    /// Matches `arguments` with the `pattern` of a specialisation. A parameter is deduced only
    /// where it stands alone.
    fn fit(
        &mut self,
        version: &Declaration,
        pattern: &[Span],
        arguments: &[Argument],
        home: Scope,
    ) -> Result<Option<(Scope, Fixed)>, Error> {
        let (stream, parameters) = (self.stream, parameters_of(version));
        let is_parameter = |at| {
            parameters.iter().any(|it| it.name.is_some_and(|it| stream.text(it) == stream.text(at)))
        };
        let (mut names, mut fixed) = (Vec::new(), vec![Some(true); arguments.len()]);
        let mut checks = Vec::new();
        for (index, (&span, &argument)) in pattern.iter().zip(arguments).enumerate() {
            self.spend(parameters.len() * (span.end - span.start), span.start)?;
            let is_new = names.iter().all(|&(it, _)| stream.text(it) != stream.text(span.start));
            if span.end == span.start + 1 && is_parameter(span.start) && is_new {
                names.push((span.start, argument));
                fixed[index] = Some(false);
            } else {
                fixed[index] = (!(span.start..span.end).any(is_parameter)).then_some(true);
                checks.push((span, argument, fixed[index].is_none()));
            }
        }
        // A parameter with a concept looks like a number's, and is given a type.
        let types = names.iter().filter(|(_, it)| matches!(it, Argument::Type(_))).count();
        let is_deduced = names.len() == parameters.len()
            && types == parameters.iter().filter(|it| it.ty.is_none()).count()
            && pattern.len() <= arguments.len();
        let scope = self.bind(home, names);
        let mut failure = (!is_deduced).then(|| self.undecided_choice(version.at));
        for (span, argument, is_dependent) in checks {
            if is_dependent && !is_deduced {
                // `T *` fits no other kind of type, whatever `T` is.
                let is_other = matches!(argument, Argument::Type(ty) if !matches!(self.types.bare(ty), Ty::Pointer(_) | Ty::Unread(_)));
                if is_other && stream.syms[span.end - 1] == Sym::Mark(b'*') {
                    return Ok(None);
                }
                continue;
            }
            match self.argument(span, scope).and_then(|it| self.is_same(it, argument, span.start)) {
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(error) => failure = Some(error),
            }
        }
        failure.map_or(Ok(Some((scope, fixed))), Err)
    }

    fn undecided_choice(&self, at: usize) -> Error {
        let cause = "cannot tell which specialisation of the template applies";
        self.unsupported(at, cause, "specialise it for exactly these arguments, spelled alike")
    }

    /// Says whether two arguments are the same, unless that depends on what is not known, such as
    /// whether `int64_t` is `long long`.
    pub fn is_same(&self, a: Argument, b: Argument, at: usize) -> Result<bool, Error> {
        let (mut a, mut b) = match (a, b) {
            (Argument::Type(a), Argument::Type(b)) => (a, b),
            (Argument::Value(a), Argument::Value(b)) => return Ok(a.number == b.number),
            _ => return Ok(false),
        };
        if a == b {
            return Ok(true);
        }
        loop {
            let (mut ours, mut theirs) = (self.types.marks(a), self.types.marks(b));
            for marks in [&mut ours, &mut theirs] {
                marks.retain(|it| !matches!(it, Mark::Long | Mark::LongLong));
            }
            let are_marked_alike =
                ours.len() == theirs.len() && ours.iter().all(|it| theirs.contains(it));
            (a, b) = match (self.types.bare(a), self.types.bare(b)) {
                (&Ty::Unread(error), _) | (_, &Ty::Unread(error)) => {
                    return Err(self.errors[error].clone());
                }
                // The qualifiers of an array are those of its elements.
                (&Ty::Array(a, m), &Ty::Array(b, n)) if m == n && are_marked_alike => (a, b),
                (Ty::Array(_, m), Ty::Array(_, n)) if m == n => break,
                _ if !are_marked_alike => return Ok(false),
                (&Ty::Pointer(a), &Ty::Pointer(b)) => (a, b),
                (Ty::Incomplete(_), Ty::Incomplete(_)) | (Ty::Function(_), Ty::Function(_)) => {
                    break;
                }
                (a, b) if a == b => break,
                _ => return Ok(false),
            };
        }
        Err(self.undecided_choice(at))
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

fn parameters_of(declaration: &Declaration) -> &[Parameter] {
    declaration.template.as_deref().unwrap_or_default()
}

fn is_definition(declaration: &Declaration) -> bool {
    match (declaration.record(), declaration.declarators.first()) {
        (Some(record), _) => record.body.is_some(),
        (None, first) => declaration.is_typedef || first.is_some_and(|it| it.value.is_some()),
    }
}
