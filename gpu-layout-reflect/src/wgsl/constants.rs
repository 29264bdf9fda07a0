//! Works out the constants that may stand for the values of an enum, such as `MODE_OFF`.

use std::collections::{HashMap, HashSet};

use gpu_layout_model::shader::{Constant, Constants};
use naga::{Expression, Literal};

use super::extract::Extract;
use super::program::{Id, Program};
use super::split::Keyword;

/// naga's time grows with the square of the number of expressions in one module.
const BATCH: usize = 64;

impl Program {
    pub(super) fn constants(&self) -> &Constants {
        self.constants.get_or_init(|| {
            let mut seen = HashSet::new();
            let is_constant = |id: &Id| self.declaration(*id).keyword == Keyword::Const;
            let ids = self.declarations().filter(is_constant);
            let ids: Vec<_> = ids.filter(|id| seen.insert(self.origin(*id))).collect();
            let values = ids.chunks(BATCH).flat_map(|batch| self.evaluate(batch));
            let constant = |(id, value)| {
                let name = self.name_of(id);
                let file = &self.sources.file(name.file).name;
                Constant { name: self.sources.text(name), value, file, line: name.line }
            };
            values.map(constant).collect()
        })
    }

    /// Returns those of `ids` that are integers, and those whose type and value are unknown.
    fn evaluate(&self, ids: &[Id]) -> Vec<(Id, Option<i128>)> {
        let mut extract = Extract::new(self);
        let mut probes = Vec::new();
        for (index, &id) in ids.iter().enumerate() {
            let copied = extract.declaration(id).ok();
            let copied = copied.filter(|_| self.declaration(id).doubt.is_none());
            // naga keeps no constant of an abstract type, but must give a variable a concrete one.
            let line = copied.map(|name| format!("var<private> probe{index} = {name};"));
            probes.push(line.is_some().then(|| format!("probe{index}")));
            extract.lines.extend(line.map(|line| (line, *self.name_of(id))));
        }
        let module = match (extract.compile(), ids) {
            (Ok(module), _) => module,
            (Err(_), &[id]) => return vec![(id, self.large(id))],
            // naga stops at its first error, which must not hide the other values.
            (Err(_), _) => {
                let halves = ids.chunks(ids.len().div_ceil(2));
                return halves.flat_map(|half| self.evaluate(half)).collect();
            }
        };
        let values = first_values(&module);
        let known = |probe: Option<String>| match probe {
            Some(probe) => values.get(&*probe).map(|&value| Some(value)),
            None => Some(None),
        };
        ids.iter().zip(probes).filter_map(|(&id, probe)| Some((id, known(probe)?))).collect()
    }

    /// The value of an abstract integer that does not fit `i32`.
    fn large(&self, id: Id) -> Option<i128> {
        let mut extract = Extract::new(self);
        let line = format!("var<private> probe: i64 = {};", extract.declaration(id).ok()?);
        extract.lines.push((line, *self.name_of(id)));
        first_values(&extract.compile().ok()?).get("probe").copied()
    }
}

/// The integers that the variables of `module` start with.
fn first_values(module: &naga::Module) -> HashMap<&str, i128> {
    let variables = module.global_variables.iter().map(|(_, variable)| variable);
    variables.filter_map(|it| Some((it.name.as_deref()?, integer(module, it.init?)?))).collect()
}

/// The value of a constant expression, if it is an integer.
pub(super) fn integer(module: &naga::Module, expression: naga::Handle<Expression>) -> Option<i128> {
    match module.global_expressions[expression] {
        Expression::Constant(constant) => integer(module, module.constants[constant].init),
        Expression::Literal(Literal::I16(value)) => Some(value.into()),
        Expression::Literal(Literal::U16(value)) => Some(value.into()),
        Expression::Literal(Literal::I32(value)) => Some(value.into()),
        Expression::Literal(Literal::U32(value)) => Some(value.into()),
        Expression::Literal(Literal::I64(value)) => Some(value.into()),
        Expression::Literal(Literal::U64(value)) => Some(value.into()),
        _ => None,
    }
}
