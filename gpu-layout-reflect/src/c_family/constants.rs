//! Evaluates integer constant expressions.

use std::sync::Arc;

use gpu_layout_model::Scalar;

use super::parse::cursor::Parser;
use super::parse::syntax::{Base, Declaration, Span};
use super::parse::words::Sym;
use super::preprocess::precedence;
use super::resolver::{Host, Meaning, Resolver, Scope};
use super::table::Want;
use super::ty::{Argument, Mark, Ty, TyId};
use super::value::{Undefined, Value};
use crate::dialect::Dialect;
use crate::error::Error;

/// An expression that is being read.
struct Reading<'a> {
    parser: Parser<'a>,
    scope: Scope,
    /// False in an operand that a condition skips, where only types count.
    is_live: bool,
}

/// The words that are operators or literals, and no names.
pub(super) fn is_operator(word: &str) -> bool {
    matches!(word, "true" | "false" | "static_cast" | "sizeof") || is_alignof(word)
}

fn is_alignof(word: &str) -> bool {
    matches!(word, "alignof" | "_Alignof" | "__alignof__" | "__alignof")
}

impl<'a> Resolver<'a> {
    pub fn evaluate(&mut self, span: Span, scope: Scope) -> Result<Value, Error> {
        self.whole(span, scope, true)
    }

    fn whole(&mut self, span: Span, scope: Scope, is_live: bool) -> Result<Value, Error> {
        let mut reading = Reading { parser: self.parser(span)?, scope, is_live };
        let value = self.conditional(&mut reading)?;
        if reading.parser.is_done() { Ok(value) } else { Err(self.not_constant(reading.parser.at)) }
    }

    pub fn not_constant(&self, at: usize) -> Error {
        let cause = format!("cannot work out an integer from `{}`", self.stream.text(at));
        self.unsupported(at, cause, "write the number out, or make it from integer constants")
    }

    fn conditional(&mut self, reading: &mut Reading<'a>) -> Result<Value, Error> {
        let condition = self.binary(reading, 0)?;
        if !reading.parser.eat(b'?') {
            return Ok(condition);
        }
        let (holds, is_live, at) = (condition.number != 0, reading.is_live, reading.parser.at);
        reading.is_live = is_live && holds;
        let yes = self.nested(at, |this| this.conditional(reading))?;
        self.parsed(reading.parser.expect(b':'))?;
        reading.is_live = is_live && !holds;
        let (yes, no) = yes.balanced(self.nested(at, |this| this.conditional(reading))?);
        reading.is_live = is_live;
        self.checked(Ok(if holds { yes } else { no }), reading, at)
    }

    /// Takes operands and the operators between them that bind tighter than `floor`.
    fn binary(&mut self, reading: &mut Reading<'a>, floor: u8) -> Result<Value, Error> {
        let mut left = self.nested(reading.parser.at, |this| this.unary(reading))?;
        loop {
            let Reading { ref mut parser, is_live, .. } = *reading;
            let is_shift = parser.is(b'>') && parser.ahead(1) == Sym::Mark(b'>');
            let operator = if is_shift { ">>" } else { parser.text() };
            let Some(level) = precedence(operator).filter(|&level| level > floor) else {
                return Ok(left);
            };
            let at = parser.at;
            parser.at += 1 + usize::from(is_shift);
            reading.is_live &= operator != if left.number == 0 { "&&" } else { "||" };
            let right = self.nested(at, |this| this.binary(reading, level))?;
            reading.is_live = is_live;
            let (a, b) = left.balanced(right);
            self.checked(Ok(a), reading, at)?;
            self.checked(Ok(b), reading, at)?;
            let result = match left.binary(operator, right) {
                Err(_) if !is_live => Ok(Value { number: 0, ..a }),
                result => result,
            };
            left = self.checked(result, reading, at)?;
        }
    }

    /// Refuses what has no value, or another one where a `long` has 32 bits.
    fn checked(
        &self,
        result: Result<Value, Undefined>,
        reading: &Reading<'a>,
        at: usize,
    ) -> Result<Value, Error> {
        let value = result
            .map_err(|why| self.invalid(at, format!("the expression {why}"), "correct it"))?;
        let is_wide = !(0..=i32::MAX.into()).contains(&value.number);
        if value.is_long && is_wide && reading.is_live && self.host != Host::Itanium {
            self.require_itanium(at, "the value of this `long`", "write `LL` or `long long`")?;
        }
        Ok(value)
    }

    fn unary(&mut self, reading: &mut Reading<'a>) -> Result<Value, Error> {
        let at = reading.parser.at;
        match reading.parser.peek() {
            Sym::Mark(operator @ (b'+' | b'-' | b'!' | b'~')) => {
                reading.parser.bump();
                let operand = self.nested(at, |this| this.unary(reading))?;
                self.checked(operand.unary(operator), reading, at)
            }
            Sym::Mark(b'(') => {
                let inner = self.parsed(reading.parser.brackets(b'('))?;
                if !self.is_type(inner, reading.scope)? {
                    return self.whole(inner, reading.scope, reading.is_live);
                }
                let ty = self.type_in(inner, reading.scope)?;
                let scalar = self.integer_type(ty, at)?;
                let operand = match Value::whole_float(reading.parser.text(), scalar) {
                    Some(value) => {
                        reading.parser.bump();
                        value
                    }
                    None => self.nested(at, |this| this.unary(reading))?,
                };
                self.converted(operand, ty, at)
            }
            Sym::Number | Sym::Character => {
                let literal = Value::literal(self.stream.text(reading.parser.bump()));
                literal.ok_or_else(|| self.not_constant(at))
            }
            Sym::Primitive => {
                let ty = self
                    .type_in(Span { start: reading.parser.bump(), end: at + 1 }, reading.scope)?;
                self.cast(reading, ty, at)
            }
            Sym::Name if is_operator(reading.parser.text()) => self.operator(reading),
            Sym::Name | Sym::Separator => self.named(reading),
            _ => Err(self.not_constant(at)),
        }
    }

    fn operator(&mut self, reading: &mut Reading<'a>) -> Result<Value, Error> {
        let (at, scope) = (reading.parser.bump(), reading.scope);
        match self.stream.text(at) {
            word @ ("true" | "false") => Ok(Value::truth(word == "true")),
            "static_cast" => match self.parsed(reading.parser.angles())?[..] {
                [span] => self.type_in(span, scope).and_then(|ty| self.cast(reading, ty, at)),
                _ => Err(self.not_constant(at)),
            },
            word => {
                let operand = self.parsed(reading.parser.brackets(b'('))?;
                let ty = self.operand_type(operand, scope, is_alignof(word))?;
                let room = self.footprint(ty, at)?;
                let bytes = if is_alignof(word) { room.align } else { room.size };
                Ok(Value::new(bytes as i128, Scalar::U64))
            }
        }
    }

    /// Returns the type that `sizeof` measures: a type, a variable or an element of that.
    fn operand_type(&mut self, span: Span, scope: Scope, is_alignof: bool) -> Result<TyId, Error> {
        if self.is_type(span, scope)? {
            return self.type_in(span, scope);
        }
        let mut parser = self.parser(span)?;
        let meaning = self.path(&mut parser, scope, Want::Any);
        let (Ok(Meaning::Object(declaration, index, home)), false) = (meaning, is_alignof) else {
            return Err(self.not_constant(span.start));
        };
        let mut ty = self.declarator_type(&declaration, index, home)?;
        while let (&Ty::Array(element, _), Ok(_)) =
            (self.types.bare(ty), parser.clone().brackets(b'['))
        {
            self.parsed(parser.skip())?;
            ty = element;
        }
        if parser.is_done() { Ok(ty) } else { Err(self.not_constant(parser.at)) }
    }

    /// Takes the `(value)` or `{value}` after a type.
    fn cast(&mut self, reading: &mut Reading<'a>, ty: TyId, at: usize) -> Result<Value, Error> {
        let scalar = self.integer_type(ty, at)?;
        let open = if reading.parser.is(b'{') { b'{' } else { b'(' };
        let inner = reading.parser.brackets(open).map_err(|_| self.not_constant(at))?;
        let float = Value::whole_float(self.parser(inner)?.text(), scalar);
        let operand = match float.filter(|_| inner.end == inner.start + 1) {
            Some(value) => value,
            None => self.whole(inner, reading.scope, reading.is_live)?,
        };
        self.converted(operand, ty, at)
    }

    fn named(&mut self, reading: &mut Reading<'a>) -> Result<Value, Error> {
        let at = reading.parser.at;
        match self.path(&mut reading.parser, reading.scope, Want::Any)? {
            Meaning::Value(value) => Ok(value),
            Meaning::Object(declaration, index, home) if self.has_lane(reading) => {
                let lane = self.lane(reading)?;
                self.lane_value(&declaration, index, home, lane, at)
            }
            Meaning::Library(name)
                if self.stream.text(name) == "gl_WorkGroupSize" && self.has_lane(reading) =>
            {
                let axis = self.lane(reading)?;
                self.workgroup_side(axis, at)
            }
            Meaning::Object(declaration, index, home) => {
                if declaration.declarators[index].parameters().is_none() {
                    return self.constant(&declaration, index, home, at);
                }
                let arguments = self.call_arguments(reading, at)?;
                self.call(&declaration, home, &arguments, reading.is_live, at)
            }
            Meaning::Library(name) if matches!(self.stream.text(name), "min" | "max") => {
                let [a, b] = self.call_arguments(reading, at)?[..] else {
                    return Err(self.not_constant(at));
                };
                let (a, b) = a.balanced(b);
                Ok(if (a.number < b.number) == (self.stream.text(name) == "min") { a } else { b })
            }
            meaning @ (Meaning::Type(_) | Meaning::Library(_)) => {
                let ty = self.type_meant(meaning, at)?;
                self.cast(reading, ty, at)
            }
            _ => Err(self.not_constant(at)),
        }
    }

    fn has_lane(&self, reading: &Reading<'a>) -> bool {
        self.stream.dialect == Dialect::Glsl && reading.parser.is(b'.')
    }

    /// Takes the `.y` after a vector, and returns its index.
    fn lane(&self, reading: &mut Reading<'a>) -> Result<usize, Error> {
        let (dot, name) = (reading.parser.bump(), reading.parser.text());
        let lane = ["x", "y", "z", "w"].iter().position(|&it| it == name);
        lane.filter(|_| reading.parser.name().is_ok()).ok_or_else(|| self.not_constant(dot))
    }

    /// Whether the variables of `declaration` keep the values that they are given.
    pub fn is_constant(&self, declaration: &Declaration, home: Scope) -> bool {
        let has = |words| self.stream.find(&declaration.qualifiers, words).is_some();
        // HLSL's other globals are uniforms, and Slang's linker may replace an `extern` one.
        let needs_static = matches!(home, Scope::Class(_))
            || matches!(self.stream.dialect, Dialect::Hlsl | Dialect::Slang);
        has(&["const", "constexpr", "constant", "__constant"])
            && (has(&["static"]) || !needs_static)
            && !(has(&["extern"]) && needs_static || has(&["uniform"]))
    }

    /// Returns the value of a variable that is used at the token `at`.
    pub fn constant(
        &mut self,
        declaration: &Arc<Declaration>,
        index: usize,
        home: Scope,
        at: usize,
    ) -> Result<Value, Error> {
        let declarator = &declaration.declarators[index];
        let key = (declarator.name.unwrap_or(at), home, Vec::new());
        if let Some(&Meaning::Value(known)) = self.known.get(&key) {
            return Ok(known);
        }
        let is_specialized = self.is_specialized(declaration);
        let is_fixed = is_specialized || self.is_constant(declaration, home);
        let Some(mut span) = declarator.value.filter(|_| is_fixed) else {
            return Err(self.not_constant(at));
        };
        if !is_specialized {
            self.wishes(declaration.attributes.iter().chain(&declarator.attributes), home)?;
        }
        if self.stream.closers[span.start] + 1 == span.end
            && self.stream.syms[span.start] == Sym::Mark(b'{')
        {
            span = Span { start: span.start + 1, end: span.end - 1 };
        }
        let value = self.evaluate(span, home)?;
        let mut value = self.converted_for(value, declaration, index, home)?;
        if is_specialized {
            value = self.specialized(declaration, key.0, value, home)?;
        }
        self.known.insert(key, Meaning::Value(value));
        Ok(value)
    }

    fn call_arguments(
        &mut self,
        reading: &mut Reading<'a>,
        at: usize,
    ) -> Result<Vec<Value>, Error> {
        let inner = reading.parser.brackets(b'(').map_err(|_| self.not_constant(at))?;
        let mut values = Vec::new();
        for span in self.parsed(reading.parser.list(inner))? {
            values.push(self.whole(span, reading.scope, reading.is_live)?);
        }
        Ok(values)
    }

    /// Calls a function whose body is one `return`.
    fn call(
        &mut self,
        function: &Arc<Declaration>,
        home: Scope,
        arguments: &[Value],
        is_live: bool,
        at: usize,
    ) -> Result<Value, Error> {
        let declarator = &function.declarators[0];
        let (Some(list), Some(body), 1) =
            (declarator.parameters(), declarator.value, declarator.steps.len())
        else {
            return Err(self.not_constant(at));
        };
        let (parameters, mut body) = (self.parameters(list)?, self.parser(body)?);
        let result = body.eat_text("return").then(|| body.expression(&[]));
        let is_simple = body.eat(b';') && body.is_done() && parameters.len() == arguments.len();
        let (Some(Ok(result)), true) = (result, is_simple) else {
            return Err(self.not_constant(at));
        };
        let mut names = Vec::new();
        for (parameter, &value) in parameters.iter().zip(arguments) {
            let value = Argument::Value(self.converted_for(value, parameter, 0, home)?);
            names.extend(parameter.declarators[0].name.map(|name| (name, value)));
        }
        let scope = self.bind(home, names);
        let value = if is_live { self.evaluate(result, scope)? } else { Value::truth(false) };
        let ty = self.type_after(function, &[], home)?;
        self.converted(value, ty, at)
    }

    /// Whether the variables of `declaration` have the types of their values.
    pub fn infers_type(&self, declaration: &Declaration) -> bool {
        match declaration.base {
            Base::Name(name) => self.stream.text(name.start) == "auto",
            Base::None => true,
            _ => false,
        }
    }

    /// Converts `value` to the type of a declarator, unless that is inferred.
    pub fn converted_for(
        &mut self,
        value: Value,
        declaration: &Arc<Declaration>,
        index: usize,
        scope: Scope,
    ) -> Result<Value, Error> {
        if self.infers_type(declaration) {
            return Ok(value);
        }
        let ty = self.declarator_type(declaration, index, scope)?;
        self.converted(value, ty, declaration.at)
    }

    pub fn converted(&mut self, value: Value, ty: TyId, at: usize) -> Result<Value, Error> {
        let is_long = self.types.marks(ty).contains(&&Mark::Long);
        let result = Value { is_long, ..Value::new(value.number, self.integer_type(ty, at)?) };
        if is_long && self.host == Host::Unknown && !(0..=i32::MAX.into()).contains(&result.number)
        {
            self.require_itanium(at, "the value of this `long`", "write `long long`")?;
        }
        if *self.types.bare(ty) == Ty::Char && result.number < 0 {
            let cause = "the sign of a plain `char` depends on the host";
            return Err(self.unsupported(at, cause, "write `int8_t` or `uint8_t`"));
        }
        Ok(result)
    }

    /// Returns the integer that a type is, or that an enum is stored as.
    pub fn integer_type(&mut self, ty: TyId, at: usize) -> Result<Scalar, Error> {
        let is_class = self.types.marks(ty).iter().any(|it| matches!(it, Mark::Library(_)));
        match *self.types.bare(ty) {
            Ty::Char => Ok(Scalar::I8),
            Ty::Lanes(scalar, 1) if !scalar.is_float() && !is_class => Ok(scalar),
            Ty::Class(class) if self.classes[class].record().is_enum() => {
                self.nested(at, |this| this.enum_scalar(class))
            }
            Ty::Unread(error) => Err(self.errors[error].clone()),
            _ => Err(self.unsupported(at, "this is not an integer", "use an integer type here")),
        }
    }
}
