//! The one function that decides where a struct's next field goes.

use super::footprint::{Asked, Class, Footprint};
use super::problem::Problem;
use super::rule_set::RuleSet;
use crate::limits::MAX_SIZE;
use crate::math::{larger, round_up};

/// The state after some of a struct's fields are placed.
#[derive(Clone, Copy)]
pub struct Cursor {
    rules: &'static RuleSet,
    /// The first byte that the next field may use.
    pub end: usize,
    /// The alignment of the struct so far.
    pub align: usize,
    /// What is wrong with the place just given, if anything.
    pub problem: Option<Problem>,
    /// Whether an attribute has made the alignment more than a language would give it.
    is_raised: bool,
    holds_raised: bool,
    in_word: bool,
    after_half_matrix: bool,
    /// The least offset that WGSL's uniform rules allow after a struct.
    uniform_floor: usize,
}

impl Cursor {
    /// Starts a struct.
    pub const fn new(rules: &'static RuleSet) -> Self {
        Self {
            rules,
            end: 0,
            align: rules.aggregate_align,
            problem: None,
            is_raised: false,
            holds_raised: false,
            in_word: false,
            after_half_matrix: false,
            uniform_floor: 0,
        }
    }

    /// Places a field whose type takes `natural`, and returns its offset.
    ///
    /// It is a problem if a field that is `pinned` to an offset cannot lie there.
    pub const fn place(
        &mut self,
        natural: Footprint,
        asked: Asked,
        pinned: Option<usize>,
    ) -> usize {
        let (rules, mut room) = (self.rules, natural);
        if let Asked { align: Some(_), .. } | Asked { size: Some(_), .. } = asked {
            match natural.widened(asked, rules) {
                Ok(wider) => room = wider,
                Err(problem) => self.problem = Some(problem),
            }
            self.is_raised |= room.align > natural.array_align(rules);
        }
        if matches!(room.class, Class::SubWord) != self.in_word && !rules.no_language() {
            (self.end, self.align) = (round_up(self.end, 4), larger(self.align, 4));
            self.in_word = !self.in_word;
        }

        let from = if let Some(pin) = pinned { larger(self.end, pin) } else { self.end };
        let offset = room.next_offset(from);
        // Slang and clang give such a matrix's last column 2 bytes a lane, and DXC gives it 4.
        if self.after_half_matrix && offset < round_up(self.end, 16) {
            self.problem = Some(Problem::SharesHalfMatrixRegister(offset));
        } else if rules.strict_uniform {
            self.check_uniform(&natural, offset);
        }
        if let Some(pin) = pinned
            && offset != pin
        {
            self.problem = Some(Problem::Pinned { offset: pin, nearest: offset });
        }

        self.end = offset + room.extent;
        self.after_half_matrix = room.ends_in_half_matrix;
        self.holds_raised |= room.is_raised;
        if room.align > self.align {
            self.align = room.align;
            self.is_raised |= room.is_raised;
        }
        if self.end > MAX_SIZE {
            self.problem = Some(Problem::TooLarge);
            self.end = MAX_SIZE;
        }
        offset
    }

    /// <https://www.w3.org/TR/WGSL/#address-space-layout-constraints>
    const fn check_uniform(&mut self, room: &Footprint, offset: usize) {
        if offset < self.uniform_floor {
            self.problem = Some(Problem::UniformAfterStruct { offset, least: self.uniform_floor });
        }
        if let Class::Struct | Class::Array = room.class
            && !offset.is_multiple_of(16)
        {
            self.problem = Some(Problem::UniformOffset(offset));
        }
        if let Class::Struct = room.class {
            self.uniform_floor = offset + round_up(room.size, 16);
        }
    }

    /// Returns the room of a struct that ends here and is aligned to at least `align`.
    pub const fn finish(&self, align: usize) -> Footprint {
        let align = larger(self.align, align);
        let end = if self.in_word { round_up(self.end, 4) } else { self.end };
        let size = round_up(end, align);
        // A declaration needs fillers to reach such a size, and no field can lie among those.
        let extent = if self.rules.reuses_tails && !self.is_raised { end } else { size };
        Footprint {
            size,
            extent,
            align,
            relaxed_align: 0,
            unbroken: 0,
            class: Class::Struct,
            is_raised: self.is_raised || self.holds_raised,
            ends_in_half_matrix: self.after_half_matrix && extent % 16 != 0,
        }
    }
}
