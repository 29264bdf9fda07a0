//! Chooses the specialisation of a template that fits some arguments, or refuses to.

use std::sync::Arc;

use super::parse::cursor::Parser;
use super::parse::syntax::{Declaration, Flaw, Span};
use super::parse::words::Sym;
use super::resolver::{Resolver, Scope};
use super::table::{Declares, Entry};
use super::ty::{Argument, Mark, Ty};
use crate::dialect::Dialect;
use crate::error::Error;

/// One declaration of a template, or of a specialisation of it.
pub(super) struct Version {
    pub declaration: Arc<Declaration>,
    /// The arguments that a specialisation is for.
    pub pattern: Option<Vec<Span>>,
    pub flaw: Option<Flaw>,
}

/// A specialisation that fits, and the scope of its parameters.
pub(super) struct Fit<'a> {
    pub version: &'a Version,
    pub scope: Scope,
    demands: Vec<Demand>,
}

/// What a pattern asks of one argument.
#[derive(Clone, Copy, PartialEq)]
enum Demand {
    /// It is a parameter.
    Nothing,
    /// It depends on parameters.
    Relative,
    Fixed,
}

impl Fit<'_> {
    fn is_firm(&self) -> bool {
        self.version.flaw.is_none() && self.version.declaration.is_definition()
    }

    /// Whether it is more special. Of equals, a definition beats a declaration or a doubtful copy.
    fn beats(&self, other: &Self) -> bool {
        let mut pairs = self.demands.iter().zip(&other.demands);
        let covers = pairs.all(|pair| matches!(pair, (Demand::Fixed, _) | (_, Demand::Nothing)));
        covers && (self.demands != other.demands || self.is_firm() && !other.is_firm())
    }
}

impl Resolver<'_> {
    /// Returns the declarations of the template that is named at the token `name`.
    pub fn versions(&mut self, name: usize, home: Scope) -> Result<Vec<Version>, Error> {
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
                    // Slang's generics have their parameters after the name.
                    let has_patterns = self.stream.dialect != Dialect::Slang;
                    let pattern = after.angles().ok().filter(|_| has_patterns);
                    versions.push(Version { declaration: it.clone(), pattern, flaw });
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

    /// Returns the one of `versions` that fits best. `primaries` have the default arguments.
    pub fn specialization<'b>(
        &mut self,
        versions: &'b [Version],
        primaries: &[&Arc<Declaration>],
        arguments: &[Argument],
        home: Scope,
        at: usize,
    ) -> Result<Option<Fit<'b>>, Error> {
        let mut fits = Vec::new();
        for version in versions {
            let Some(pattern) = &version.pattern else { continue };
            let Some(fit) = self.fit(version, pattern, arguments, home)? else { continue };
            // Arguments that the pattern leaves out are the defaults.
            let given = &arguments[..pattern.len()];
            if given == arguments || self.are_defaults(primaries, given, arguments, home, at)? {
                fits.push(fit);
            }
        }
        self.spend(fits.len() * fits.len(), at)?;
        // The type of such a value counts too, and an enum's is not kept.
        let mut types = primaries[0].generics().iter().flat_map(|it| &it.ty);
        if !fits.is_empty() && types.any(|it| self.stream.text(it.at) == "auto") {
            return Err(self.undecided_choice(at));
        }
        let is_best = |a: &Fit<'_>| fits.iter().all(|b| a.scope == b.scope || a.beats(b));
        match fits.iter().position(is_best) {
            Some(best) => {
                self.stream.refuse(fits[best].version.flaw)?;
                Ok(Some(fits.swap_remove(best)))
            }
            None if fits.is_empty() => Ok(None),
            None => {
                self.stream.refuse(fits.iter().find_map(|fit| fit.version.flaw))?;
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

    /// Matches `arguments` with a `pattern`. A parameter is deduced only where it stands alone.
    fn fit<'b>(
        &mut self,
        version: &'b Version,
        pattern: &[Span],
        arguments: &[Argument],
        home: Scope,
    ) -> Result<Option<Fit<'b>>, Error> {
        let (stream, parameters) = (self.stream, version.declaration.generics());
        let are_equal = |a, b| stream.text(a) == stream.text(b);
        let is_parameter =
            |at| parameters.iter().flat_map(|it| it.name).any(|it| are_equal(it, at));
        let (mut names, mut demands) = (Vec::new(), vec![Demand::Fixed; arguments.len()]);
        for ((&span, &argument), demand) in pattern.iter().zip(arguments).zip(&mut demands) {
            self.spend(parameters.len() * (span.end - span.start), span.start)?;
            let is_new = !names.iter().any(|&(it, _)| are_equal(it, span.start));
            if span.end == span.start + 1 && is_parameter(span.start) && is_new {
                names.push((span.start, argument));
                *demand = Demand::Nothing;
            } else if (span.start..span.end).any(is_parameter) {
                *demand = Demand::Relative;
            }
        }
        // A parameter with a concept looks like a number's, and is given a type.
        let types = names.iter().filter(|(_, it)| matches!(it, Argument::Type(_))).count();
        let is_deduced = names.len() == parameters.len()
            && types == parameters.iter().filter(|it| it.ty.is_none()).count()
            && pattern.len() <= arguments.len();
        let scope = self.bind(home, names);
        let mut failure = (!is_deduced).then(|| self.undecided_choice(version.declaration.at));
        for ((&span, &argument), demand) in pattern.iter().zip(arguments).zip(&demands) {
            let matches = match demand {
                Demand::Nothing => Ok(true),
                Demand::Relative if !is_deduced => Ok(self.might_match(span, argument)),
                _ => self.matches(version, span, argument, scope),
            };
            match matches {
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(error) => failure = Some(error),
            }
        }
        failure.map_or(Ok(Some(Fit { version, scope, demands })), Err)
    }

    /// `T *` fits no other kind of type, whatever `T` is.
    fn might_match(&self, pattern: Span, argument: Argument) -> bool {
        let Argument::Type(ty) = argument else { return true };
        self.stream.syms[pattern.end - 1] != Sym::Mark(b'*')
            || matches!(self.types.bare(ty), Ty::Pointer(_) | Ty::Unread(_))
    }

    /// A specialisation under an unknown condition is no error for arguments that it is not for.
    fn matches(
        &mut self,
        version: &Version,
        pattern: Span,
        argument: Argument,
        scope: Scope,
    ) -> Result<bool, Error> {
        let head = Span { start: version.declaration.at, end: pattern.end + 1 };
        self.spend(head.end - head.start, pattern.start)?;
        let trusted = self.stream.is_conditional(head).then_some(pattern);
        let outer = std::mem::replace(&mut self.trusted, trusted);
        let wanted = self.argument(pattern, scope);
        self.trusted = outer;
        let is_same = self.is_same(wanted?, argument, pattern.start)?;
        // `&` and `&&` are not told apart.
        match argument {
            Argument::Type(ty) if is_same && self.types.marks(ty).contains(&&Mark::Reference) => {
                Err(self.undecided_choice(pattern.start))
            }
            _ => Ok(is_same),
        }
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
}
