//! Integer and boolean constants.

use std::collections::{BTreeSet, HashMap, HashSet};

use ::spirv::Op;

#[derive(Clone, Copy)]
struct Integer {
    bits: u64,
    /// From 1, for a boolean, to 64.
    width: u32,
}

impl Integer {
    fn signed(self) -> i64 {
        (self.bits << (64 - self.width)) as i64 >> (64 - self.width)
    }
}

/// The constants whose value is known. One that is not is an error only where it is needed.
#[derive(Default)]
pub(super) struct Constants {
    integers: HashMap<u32, Integer>,
    composites: HashMap<u32, Vec<u32>>,
    /// The ids that a constant is made from, if it depends on one that is `open`.
    operands: HashMap<u32, Vec<u32>>,
    /// The specialization constants that were given no value, and so have their default.
    pub open: HashSet<u32>,
}

impl Constants {
    pub fn value(&self, id: u32) -> Option<u64> {
        Some(self.integers.get(&id)?.bits)
    }

    /// The ids that a composite is made of.
    pub fn parts(&self, id: u32) -> Option<&[u32]> {
        Some(self.composites.get(&id)?)
    }

    pub fn define_composite(&mut self, id: u32, parts: &[u32]) {
        self.depend(id, parts);
        self.composites.insert(id, parts.to_vec());
    }

    /// The specialization constants without a value that any of `ids` depends on.
    pub fn open_behind(&self, mut ids: Vec<u32>) -> BTreeSet<u32> {
        let mut seen = BTreeSet::new();
        while let Some(id) = ids.pop() {
            if seen.insert(id) {
                ids.extend(self.operands.get(&id).into_iter().flatten());
            }
        }
        seen.retain(|id| self.open.contains(id));
        seen
    }

    fn depend(&mut self, id: u32, on: &[u32]) {
        if on.iter().any(|id| self.open.contains(id) || self.operands.contains_key(id)) {
            self.operands.insert(id, on.to_vec());
        }
    }

    /// Evaluates an instruction whose result is an integer of 1 to 64 bits.
    pub fn define_integer(&mut self, id: u32, width: u32, op: Op, operands: &[u32]) {
        let bits = match (op, operands) {
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => Some(1),
            (Op::ConstantFalse | Op::SpecConstantFalse | Op::ConstantNull, _) => Some(0),
            (Op::SpecConstantOp, [op, ids @ ..]) => {
                let op = Op::from_u32(*op);
                // The other operands of an extraction are indices.
                let is_extraction = op == Some(Op::CompositeExtract);
                self.depend(id, if is_extraction { &ids[..ids.len().min(1)] } else { ids });
                op.and_then(|op| self.fold(op, ids))
            }
            (_, &[low]) => Some(low.into()),
            (_, &[low, high]) => Some(u64::from(high) << 32 | u64::from(low)),
            _ => None,
        };
        if let Some(bits) = bits {
            self.integers.insert(id, Integer { bits: bits & u64::MAX >> (64 - width), width });
        }
    }

    fn fold(&self, op: Op, operands: &[u32]) -> Option<u64> {
        let integer = |id| self.integers.get(&id).copied();
        match (op, operands) {
            (Op::CompositeExtract, &[composite, ref indices @ ..]) => {
                let step = |id, &index: &u32| self.parts(id)?.get(index as usize).copied();
                self.value(indices.iter().try_fold(composite, step)?)
            }
            (Op::Select, &[condition, yes, no]) => {
                self.value(if self.value(condition)? != 0 { yes } else { no })
            }
            (Op::UConvert, &[id]) => self.value(id),
            (Op::SConvert, &[id]) => Some(integer(id)?.signed() as u64),
            (Op::SNegate, &[id]) => Some(self.value(id)?.wrapping_neg()),
            (Op::Not | Op::LogicalNot, &[id]) => Some(!self.value(id)?),
            (_, &[left, right]) => binary(op, integer(left)?, integer(right)?),
            _ => None,
        }
    }
}

fn binary(op: Op, left: Integer, right: Integer) -> Option<u64> {
    let (a, b) = (left.bits, right.bits);
    let (signed_a, signed_b) = (left.signed(), right.signed());
    let shift = (b < left.width.into()).then_some(b);
    Some(match op {
        Op::IAdd => a.wrapping_add(b),
        Op::ISub => a.wrapping_sub(b),
        Op::IMul => a.wrapping_mul(b),
        Op::UDiv => a.checked_div(b)?,
        Op::UMod => a.checked_rem(b)?,
        Op::SDiv => signed_a.checked_div(signed_b)? as u64,
        Op::SRem => signed_a.checked_rem(signed_b)? as u64,
        Op::SMod => match signed_a.checked_rem(signed_b)? {
            rest if rest != 0 && (rest < 0) != (signed_b < 0) => (rest + signed_b) as u64,
            rest => rest as u64,
        },
        Op::ShiftLeftLogical => a << shift?,
        Op::ShiftRightLogical => a >> shift?,
        Op::ShiftRightArithmetic => (signed_a >> shift?) as u64,
        Op::BitwiseAnd | Op::LogicalAnd => a & b,
        Op::BitwiseOr | Op::LogicalOr => a | b,
        Op::BitwiseXor => a ^ b,
        Op::IEqual | Op::LogicalEqual => (a == b).into(),
        Op::INotEqual | Op::LogicalNotEqual => (a != b).into(),
        Op::ULessThan => (a < b).into(),
        Op::ULessThanEqual => (a <= b).into(),
        Op::UGreaterThan => (a > b).into(),
        Op::UGreaterThanEqual => (a >= b).into(),
        Op::SLessThan => (signed_a < signed_b).into(),
        Op::SLessThanEqual => (signed_a <= signed_b).into(),
        Op::SGreaterThan => (signed_a > signed_b).into(),
        Op::SGreaterThanEqual => (signed_a >= signed_b).into(),
        _ => return None,
    })
}
