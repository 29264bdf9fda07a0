//! Turns the specifiers and a declarator into a type.

use std::sync::Arc;

use gpu_layout_model::Scalar;
use gpu_layout_model::limits::MAX_SIZE;

use super::parse::syntax::{Base, Declaration, Span, Step};
use super::resolver::{Meaning, Resolver, Scope};
use super::table::{Sought, Want};
use super::ty::{Mark, Ty, TyId};
use crate::dialect::Dialect;
use crate::error::Error;

/// The qualifiers that are part of a type. Some may have `__` around them.
#[rustfmt::skip]
const OF_TYPES: &[&str] = &[
    "const", "volatile", "restrict", "device", "constant", "thread", "threadgroup", "threadgroup_imageblock",
    "ray_data", "object_data", "global", "local", "private", "generic", "pipe", "row_major",
    "column_major", "unorm", "snorm",
];

impl Resolver<'_> {
    /// Returns the type that `span` spells, such as `const float *`.
    pub fn type_in(&mut self, span: Span, scope: Scope) -> Result<TyId, Error> {
        let declaration = self.parser(span)?.parameter();
        let declaration = Arc::new(self.parsed(declaration)?);
        let declarator = &declaration.declarators[0];
        let attribute = declaration.attributes.first().or(declarator.attributes.first());
        if let Some(at) = declarator.name.or(attribute.map(|it| it.name)) {
            let cause = format!("`{}` has no place in this type", self.stream.text(at));
            return Err(self.invalid(at, cause, "remove it, or give the type a name"));
        }
        self.declarator_type(&declaration, 0, scope)
    }

    /// Returns what a typedef, variable or function stands for.
    pub fn declared(
        &mut self,
        declaration: &Arc<Declaration>,
        index: usize,
        scope: Scope,
    ) -> Result<Meaning, Error> {
        if !declaration.is_typedef {
            return Ok(Meaning::Object(declaration.clone(), index, scope));
        }
        let key =
            (declaration.declarators[index].name.unwrap_or(declaration.at), scope, Vec::new());
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let ty = self.declarator_type(declaration, index, scope)?;
        let meaning = Meaning::Type(self.with_typedef_attributes(ty, declaration, index, scope)?);
        self.known.insert(key, meaning.clone());
        Ok(meaning)
    }

    pub fn declarator_type(
        &mut self,
        declaration: &Arc<Declaration>,
        index: usize,
        scope: Scope,
    ) -> Result<TyId, Error> {
        self.type_after(declaration, &declaration.declarators[index].steps, scope)
    }

    /// Applies `steps` to the base of `declaration`.
    pub fn type_after(
        &mut self,
        declaration: &Arc<Declaration>,
        steps: &[Step],
        scope: Scope,
    ) -> Result<TyId, Error> {
        let mut ty = self.base_type(declaration, scope);
        for &word in &declaration.qualifiers {
            ty = self.step(ty, Step::Qualifier(word), scope);
        }
        for &step in steps {
            ty = self.step(ty, step, scope);
        }
        ty.and_then(|ty| self.require_kept_order(declaration, ty).map(|()| ty))
    }

    /// A pointer has its 8 bytes even if its pointee cannot be read.
    fn step(&mut self, ty: Result<TyId, Error>, step: Step, scope: Scope) -> Result<TyId, Error> {
        Ok(match step {
            Step::Pointer => {
                let pointee = self.deferred(ty);
                self.types.add(Ty::Pointer(pointee))
            }
            Step::Reference => {
                let pointee = self.deferred(ty);
                self.types.marked(Mark::Reference, Ty::Pointer(pointee))
            }
            Step::Qualifier(at) => {
                let word = self.stream.text(at).trim_matches('_');
                let is_access = word == "private" && self.own_mode().is_none();
                let ty = self.deferred(ty);
                if !OF_TYPES.contains(&word)
                    || is_access
                    || self.types.qualifier(ty, &[word]).is_some()
                {
                    return Ok(ty);
                }
                self.types.add(Ty::Marked(Mark::Qualifier(word.to_owned()), ty))
            }
            Step::Array(length) => {
                let element = ty?;
                let length = self.length(length, scope)?;
                self.types.add(Ty::Array(element, length))
            }
            Step::Function(parameters) => self.types.add(Ty::Function(parameters.start)),
        })
    }

    /// A written `[0]` is an old spelling of `[]`. A length that comes out as 0 does not mean that.
    fn length(&mut self, span: Span, scope: Scope) -> Result<Option<usize>, Error> {
        if span.is_empty() {
            return Ok(None);
        }
        match self.count(span, scope)? {
            0 if self.stream.spelling(span) == "0" && !self.stream.tokens[span.start].is_macro => {
                Ok(None)
            }
            0 => {
                let cause = "this array has no elements, which not every compiler allows";
                Err(self.unsupported(span.start, cause, "make its length at least 1, or remove it"))
            }
            count => Ok(Some(count)),
        }
    }

    /// Evaluates a length, a width or an alignment.
    pub fn count(&mut self, span: Span, scope: Scope) -> Result<usize, Error> {
        let number = self.evaluate(span, scope)?.number;
        usize::try_from(number).ok().filter(|&count| count <= MAX_SIZE).ok_or_else(|| {
            let cause = format!("`{}` is {number}", self.stream.spelling(span));
            self.invalid(
                span.start,
                cause,
                "make it a number that is neither negative nor so large",
            )
        })
    }

    fn base_type(&mut self, declaration: &Arc<Declaration>, scope: Scope) -> Result<TyId, Error> {
        match &declaration.base {
            Base::None => Ok(self.types.add(Ty::Void)),
            Base::Primitive(words) => self.primitive(words),
            Base::Name(path) => {
                let meaning = self.meaning(*path, scope, Want::Type)?;
                self.type_meant(meaning, path.start)
            }
            Base::Tag(path) => self.tag_type(*path, scope),
            Base::Record(_) => {
                let scope = self.scope_around(declaration, scope)?;
                Ok(self.class(declaration, scope))
            }
            Base::Decltype(operand) => match self.meaning(*operand, scope, Want::Any) {
                Ok(Meaning::Object(declaration, index, scope)) => {
                    self.nested(operand.start, |it| it.declarator_type(&declaration, index, scope))
                }
                _ => {
                    let cause = "cannot work out the type of this expression";
                    Err(self.unsupported(operand.start, cause, "write the type out"))
                }
            },
        }
    }

    /// `struct S` declares `S` in the nearest namespace if nothing has, so it may be defined later.
    fn tag_type(&mut self, path: Span, mut scope: Scope) -> Result<TyId, Error> {
        let meaning = self.meaning(path, scope, Want::Tag)?;
        let Meaning::Library(name) = meaning else { return self.type_meant(meaning, path.start) };
        while !matches!(scope, Scope::Namespace(_)) {
            scope = self.parent(scope);
        }
        let (Scope::Namespace(namespace), unit) = (scope, self.unit) else { unreachable!() };
        let sought = Sought { name, at: usize::MAX, want: Want::Tag };
        match self.in_table(&unit.namespaces[namespace].table, scope, sought)? {
            Some(later) => self.type_meant(later, name),
            None => self.library_type(name, &[]).or_else(|_| self.undefined(name, None)),
        }
    }

    pub fn type_meant(&mut self, meaning: Meaning, at: usize) -> Result<TyId, Error> {
        let word = self.stream.text(at);
        match meaning {
            Meaning::Type(ty) => Ok(ty),
            Meaning::Library(name) => self.library_type(name, &[]),
            Meaning::Template(..) => {
                let cause = format!("`{word}` is a template");
                Err(self.invalid(at, cause, &format!("give it its arguments, as in `{word}<..>`")))
            }
            _ => Err(self.invalid(at, format!("`{word}` is not a type"), "name a type")),
        }
    }

    pub fn primitive(&mut self, tokens: &[usize]) -> Result<TyId, Error> {
        let mut words: Vec<_> = tokens.iter().map(|&at| self.stream.text(at)).collect();
        let sign = words.iter().position(|word| word.contains("signed")).map(|at| words.remove(at));
        let pick = |signed, unsigned| {
            Ty::Lanes(if sign == Some("unsigned") { unsigned } else { signed }, 1)
        };
        let follows_host = matches!(self.stream.dialect, Dialect::Cuda | Dialect::Hip);
        words.sort_unstable();
        let ty = match (&words[..], sign) {
            (["void"], None) => Ty::Void,
            (["bool" | "_Bool"], None) => Ty::Lanes(Scalar::Bool, 1),
            (["float"], None) => Ty::Lanes(Scalar::F32, 1),
            (["double"], None) => Ty::Lanes(Scalar::F64, 1),
            (["char"], None) if follows_host => Ty::Char,
            (["char"], _) => pick(Scalar::I8, Scalar::U8),
            (["short"] | ["int", "short"], _) => pick(Scalar::I16, Scalar::U16),
            ([] | ["int"], _) => pick(Scalar::I32, Scalar::U32),
            (["long"] | ["int", "long"], _) if follows_host => {
                return Ok(self.long(sign != Some("unsigned"), 1));
            }
            (["long"] | ["int", "long"], _) => pick(Scalar::I64, Scalar::U64),
            (["long", "long"] | ["int", "long", "long"], _) if follows_host => {
                return Ok(self.types.marked(Mark::LongLong, pick(Scalar::I64, Scalar::U64)));
            }
            _ => {
                let span = Span { start: tokens[0], end: tokens[tokens.len() - 1] + 1 };
                let cause = format!("`{}` has no fixed layout here", self.stream.spelling(span));
                let fix = "use a number of at most 64 bits, such as `float` or `int64_t`";
                return Err(self.unsupported(tokens[0], cause, fix));
            }
        };
        Ok(self.types.add(ty))
    }
}
