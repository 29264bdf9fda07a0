//! The one function that decides where a struct's next field goes.

use crate::model::{Field, Footprint, Kind, MAX_SIZE, Problem, RuleSet, flag, larger, round_up};

/// The largest alignment that an attribute may ask for, as for `repr(align)`.
const MAX_ALIGN: usize = 1 << 29;

/// The state after some of a struct's fields are placed.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    rules: &'static RuleSet,
    /// The first byte that the next field may use.
    pub end: usize,
    pub align: usize,
    /// Whether an attribute has made the alignment more than a language would give it.
    pub raised: bool,
    /// The flags of the last field's type.
    pub last_flags: u32,
    /// The least offset that WGSL's uniform rules allow after a struct.
    uniform_floor: usize,
    /// What is wrong with the place just given, if anything.
    pub problem: Option<Problem>,
}

/// Applies `align` and `size` attributes to a type's natural room.
pub(crate) const fn widen(
    mut room: Footprint,
    align: Option<usize>,
    size: Option<usize>,
    rules: &RuleSet,
) -> Result<Footprint, Problem> {
    if let Some(asked) = align {
        if !asked.is_power_of_two() || asked > MAX_ALIGN {
            return Err(Problem::Misuse(
                "`align` must be a power of two, at most 2^29\nfix: write `align = 16`, for example",
            ));
        }
        if !rules.no_language() {
            if asked < room.field_align() {
                return Err(Problem::AlignTooSmall { asked, natural: room.field_align() });
            }
            room.relaxed_align = if asked < room.align { asked } else { 0 };
            room.align = larger(room.align, asked);
        }
    }
    match size {
        Some(_) if rules.no_language() => Ok(room),
        Some(asked) if asked > MAX_SIZE => Err(Problem::TooLarge),
        Some(asked) if asked < room.extent => {
            Err(Problem::SizeTooSmall { asked, natural: room.extent })
        }
        Some(asked) => Ok(Footprint { size: asked, extent: asked, ..room }),
        None => Ok(room),
    }
}

impl Cursor {
    pub const fn new(rules: &'static RuleSet) -> Self {
        let align = rules.aggregate_align;
        Self { rules, end: 0, align, raised: false, last_flags: 0, uniform_floor: 0, problem: None }
    }

    /// Places `field`, whose type takes `room`, and returns its offset.
    ///
    /// A `pinned` field goes to its Rust offset.
    pub const fn place(&mut self, field: &Field, mut room: Footprint, pinned: bool) -> usize {
        let rules = self.rules;
        let flags = field.layout.flags;
        if let (Some(_), _) | (_, Some(_)) = (field.asked_align, field.asked_size) {
            match widen(room, field.asked_align, field.asked_size, rules) {
                Ok(wider) => {
                    self.raised |= wider.align > larger(room.align, rules.aggregate_align);
                    room = wider;
                }
                Err(problem) => self.problem = Some(problem),
            }
        }
        if (flags ^ self.last_flags) & flag::SUB_WORD != 0 && !rules.no_language() {
            self.end = round_up(self.end, 4);
            self.align = larger(self.align, 4);
        }

        let from = if pinned { larger(self.end, field.host_offset) } else { self.end };
        let offset = room.next_offset(from);
        // Slang and clang give such a matrix's last column 2 bytes a lane, and DXC gives it 4.
        if self.last_flags & flag::ENDS_IN_HALF_MATRIX != 0 && offset < round_up(self.end, 16) {
            self.problem = Some(Problem::SharesHalfMatrixRegister(offset));
        } else if rules.strict_uniform {
            self.check_uniform(field, offset);
        }
        if pinned && offset != field.host_offset {
            self.problem = Some(Problem::Pinned { offset: field.host_offset, nearest: offset });
        }

        self.end = offset + room.extent;
        self.last_flags = flags;
        if room.align > self.align {
            self.align = room.align;
            self.raised |= flags & flag::RAISED != 0;
        }
        if self.end > MAX_SIZE {
            self.problem = Some(Problem::TooLarge);
            self.end = MAX_SIZE;
        }
        offset
    }

    /// <https://www.w3.org/TR/WGSL/#address-space-layout-constraints>
    const fn check_uniform(&mut self, field: &Field, offset: usize) {
        let layout = field.layout;
        if offset < self.uniform_floor {
            self.problem = Some(Problem::UniformAfterStruct { offset, least: self.uniform_floor });
        }
        if let Kind::Struct | Kind::Array { .. } = layout.kind
            && !offset.is_multiple_of(16)
            && !layout.has(flag::LOOSE)
        {
            self.problem = Some(Problem::UniformOffset(offset));
        }
        if let Kind::Struct = layout.kind {
            self.uniform_floor = offset + round_up(layout.room.size, 16);
        }
    }

    /// The room of a struct that ends here and is aligned to at least `align`.
    pub const fn finish(&self, align: usize) -> Footprint {
        let align = larger(self.align, align);
        let in_word = self.last_flags & flag::SUB_WORD != 0 && !self.rules.no_language();
        let end = if in_word { round_up(self.end, 4) } else { self.end };
        let size = round_up(end, align);
        // A declaration needs fillers to reach such a size, and no field can lie among those.
        let extent = if self.rules.reuses_tails && !self.raised { end } else { size };
        Footprint { size, extent, align, relaxed_align: 0, unbroken: 0 }
    }
}
