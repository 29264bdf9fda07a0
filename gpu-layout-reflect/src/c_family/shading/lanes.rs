//! The lanes of GLSL's constant vectors, as in `TILE.x`.

use std::sync::Arc;

use crate::c_family::parse::syntax::{Declaration, Span};
use crate::c_family::resolver::{Resolver, Scope};
use crate::c_family::ty::Ty;
use crate::c_family::value::Value;
use crate::error::Error;

impl Resolver<'_> {
    /// Returns a lane of a constant whose constructor has one integer for each lane, or for all.
    pub fn lane_value(
        &mut self,
        declaration: &Arc<Declaration>,
        index: usize,
        home: Scope,
        lane: usize,
        at: usize,
    ) -> Result<Value, Error> {
        let value = declaration.declarators[index].value;
        let is_fixed = self.is_constant(declaration, home) && declaration.attributes.is_empty();
        let mut parser =
            self.parser(value.filter(|_| is_fixed).ok_or_else(|| self.not_constant(at))?)?;
        let (Ok(name), Ok(inner), true) = (parser.name(), parser.brackets(b'('), parser.is_done())
        else {
            return Err(self.not_constant(at));
        };
        let declared = self.declarator_type(declaration, index, home)?;
        let made = self.type_in(Span { start: name, end: name + 1 }, home)?;
        let (scalar, count) = match (self.types.bare(declared), self.types.bare(made)) {
            (one @ &Ty::Lanes(scalar, count), two) if one == two && !scalar.is_float() => {
                (scalar, usize::from(count))
            }
            _ => return Err(self.not_constant(at)),
        };
        // Each must be a scalar, or the lanes would not be those of the arguments.
        let mut lanes = Vec::new();
        for span in self.parsed(parser.list(inner))? {
            self.spend(span.end - span.start, at)?;
            lanes.push(self.evaluate(span, home)?.number);
        }
        match lanes[..] {
            [all] if lane < count => Ok(Value::new(all, scalar)),
            _ if lane < count && lanes.len() == count => Ok(Value::new(lanes[lane], scalar)),
            _ => Err(self.not_constant(at)),
        }
    }
}
