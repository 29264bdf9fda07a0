//! The values of an enum, and the integer that holds them.

use std::sync::Arc;

use gpu_layout_model::Scalar;
use gpu_layout_model::shader::{Constant, Type};

use super::parse::syntax::{Declaration, Keyword, Span};
use super::resolver::{Resolver, Scope, record_of};
use super::ty::{Ty, TyId};
use super::value::{Value, fits};
use crate::dialect::Dialect;
use crate::error::Error;

/// Returns the first of C's integers that holds a range.
fn holder((least, most): (i128, i128)) -> Scalar {
    let types = [Scalar::I32, Scalar::U32, Scalar::I64];
    types.into_iter().find(|&ty| fits(least, ty) && fits(most, ty)).unwrap_or(Scalar::U64)
}

impl Resolver<'_> {
    /// Returns the `index`th value of an enum whose name was found in `scope`, for the token `at`.
    pub fn enumerator(
        &mut self,
        of: &Arc<Declaration>,
        index: usize,
        scope: Scope,
        at: usize,
    ) -> Result<Value, Error> {
        let class = match scope {
            Scope::Class(class) if Arc::ptr_eq(&self.classes[class].declaration, of) => class,
            _ => self.class_index(of, scope),
        };
        let value = self.value_of(class, index)?;
        let is_cpp = matches!(self.stream.dialect, Dialect::Cuda | Dialect::Hip | Dialect::Metal);
        // In C++ it has the type of its initialiser until the list ends, and then the enum's.
        let is_within = record_of(of).body.is_some_and(|it| (it.start..it.end).contains(&at));
        if is_cpp && is_within || self.underlying(class)?.is_some() {
            return Ok(value);
        }
        let range = if is_cpp { self.enum_range(class).ok() } else { None };
        Ok(Value::new(value.number, holder(range.unwrap_or((value.number, value.number)))))
    }

    fn value_of(&mut self, class: usize, index: usize) -> Result<Value, Error> {
        // In order, so that a long list does not recurse.
        while let next = self.classes[class].values.len()
            && next <= index
        {
            let value = self.next_value(class, next);
            self.classes[class].values.truncate(next);
            self.classes[class].values.push(value);
        }
        self.classes[class].values[index].clone()
    }

    fn next_value(&mut self, class: usize, index: usize) -> Result<Value, Error> {
        let declaration = self.classes[class].declaration.clone();
        let own = &record_of(&declaration).enumerators[index];
        let attributes = declaration.attributes.iter().chain(&record_of(&declaration).attributes);
        let is_flags = self.own_mode().is_none()
            && self.wishes(attributes, self.classes[class].scope)?.is_flags;
        let end = own.value.map_or(own.name + 1, |value| value.end);
        self.parser(Span { start: own.name, end })?;
        let value = match (own.value, index.checked_sub(1)) {
            (Some(span), _) => self.evaluate(span, Scope::Class(class))?,
            (None, Some(previous)) if is_flags => {
                let Value { number, ty, .. } = self.classes[class].values[previous].clone()?;
                let next = (number * 2).max(1);
                if number < 0 || !fits(next, ty) {
                    return Err(self.invalid(own.name, "this flag has no bit", "give it a value"));
                }
                Value::new(next, ty)
            }
            (None, Some(previous)) => {
                let Value { number, ty, .. } = self.classes[class].values[previous].clone()?;
                let next = number + 1;
                Value::new(next, if fits(next, ty) { ty } else { holder((next, next)) })
            }
            (None, None) => Value::new(is_flags.into(), Scalar::I32),
        };
        match self.underlying(class)? {
            Some(ty) => self.converted(value, ty, own.name),
            None => Ok(value),
        }
    }

    /// Returns the type that an enum names, or that it has for being scoped.
    pub fn underlying(&mut self, class: usize) -> Result<Option<TyId>, Error> {
        let (record, scope) = (self.classes[class].record(), self.classes[class].scope);
        match (record.bases.first().copied(), record.keyword) {
            (Some(span), _) => self.type_in(span, scope).map(Some),
            (None, Keyword::ScopedEnum) => Ok(Some(self.types.add(Ty::Lanes(Scalar::I32, 1)))),
            (None, _) => Ok(None),
        }
    }

    /// Returns the least and the greatest of zero and an enum's values.
    pub fn enum_range(&mut self, class: usize) -> Result<(i128, i128), Error> {
        if let Some(known) = &self.classes[class].range {
            return known.clone();
        }
        let range = self.range_anew(class);
        self.classes[class].range.insert(range).clone()
    }

    fn range_anew(&mut self, class: usize) -> Result<(i128, i128), Error> {
        let record = self.classes[class].record();
        let (count, body) = (record.enumerators.len(), record.body);
        self.stream.sources.refuse(body.and_then(|body| self.stream.doubt(body)))?;
        let (mut least, mut most) = (0, 0);
        for index in 0..count {
            let number = self.value_of(class, index)?.number;
            (least, most) = (number.min(least), number.max(most));
        }
        Ok((least, most))
    }

    pub fn enum_scalar(&mut self, class: usize) -> Result<Scalar, Error> {
        let at = self.classes[class].record().at;
        if let Some(ty) = self.underlying(class)? {
            if let Some(mode) = self.own_mode() {
                self.place(ty, mode, at)?;
            }
            return self.integer_type(ty, at);
        }
        let scalar = holder(self.enum_range(class)?);
        if scalar.host_size() > 4 {
            self.require_itanium(
                at,
                "the size of this enum",
                "give it a type, as in `enum E : int64_t`",
            )?;
        }
        Ok(scalar)
    }

    /// Returns an enum as the model has it, and the integer that holds it.
    pub fn enum_type(&mut self, class: usize) -> Result<(Type, Scalar), Error> {
        let (declaration, scope) =
            (self.classes[class].declaration.clone(), self.classes[class].scope);
        let (record, stream) = (record_of(&declaration), self.stream);
        self.require_no_leading(&declaration, scope)?;
        let wishes = self.wishes(&record.attributes, scope)?;
        if let Some(at) = wishes.packed.or(wishes.align.map(|(_, at)| at)) {
            let cause = "compilers differ on the size and alignment of an enum with this attribute";
            return Err(self.unsupported(
                at,
                cause,
                "give the enum a type, as in `enum E : uint8_t`",
            ));
        }
        let scalar = match self.enum_scalar(class)? {
            Scalar::Bool => Scalar::U8,
            scalar => scalar,
        };
        let values = record.enumerators.iter().enumerate().map(|(index, enumerator)| {
            let token = &stream.tokens[enumerator.name];
            Constant {
                name: stream.text(enumerator.name),
                value: self.value_of(class, index).ok().map(|value| value.number),
                file: &stream.sources.file(token.file).name,
                line: token.line,
            }
        });
        Ok(match record.enumerators.is_empty() {
            true => (Type::Lanes(scalar, 1), scalar),
            false => (Type::Enum(scalar, values.collect()), scalar),
        })
    }
}
