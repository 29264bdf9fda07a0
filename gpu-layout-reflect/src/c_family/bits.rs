//! Bit fields. The Itanium ABI gives each the next bits that do not cross a unit of its type. MSVC
//! also starts a new unit whenever the size of the type changes, and keeps all of it.

use gpu_layout_model::Scalar;
use gpu_layout_model::math::round_up;
use gpu_layout_model::rules::Footprint;
use gpu_layout_model::shader::{BitField, Member, Type};

use super::classes::Field;
use super::parse::syntax::Span;
use super::resolver::Resolver;
use super::ty::Ty;
use crate::error::Error;

const STORAGE: [Scalar; 4] = [Scalar::U8, Scalar::U16, Scalar::U32, Scalar::U64];
const FIX: &str = "give neighbouring bit fields one type, and start and end them on a whole one";

/// Neighbouring bit fields.
pub(super) struct Run {
    /// The byte at which it starts.
    start: usize,
    /// The bits from there on that are taken.
    taken: usize,
    /// The byte at which MSVC's current unit ends, and the size of that if it has room left.
    unit: (usize, usize),
    named: Vec<Bits>,
    last: usize,
}

struct Bits {
    at: usize,
    /// Counted from the start of the run.
    first: usize,
    width: usize,
    /// Of its type.
    size: usize,
    is_signed: bool,
}

impl Run {
    pub fn new(start: usize) -> Self {
        Self { start, taken: 0, unit: (start, 0), named: Vec::new(), last: 0 }
    }

    /// Returns the first byte after it.
    pub fn end(&self) -> usize {
        self.start + self.taken.div_ceil(8)
    }

    fn bit_of(&self, byte: usize) -> usize {
        8 * (byte - self.start)
    }
}

impl Resolver<'_> {
    pub fn extend_run(
        &mut self,
        run: &mut Run,
        field: &Field,
        width: Span,
        room: Footprint,
        is_packed: bool,
    ) -> Result<(), Error> {
        let (at, size, width) = (field.at, room.size, self.count(width, field.scope)?);
        let is_signed = self.is_signed_field(field)?;
        if width > 8 * size || width == 0 && (is_packed || !field.name.is_empty()) {
            let cause = format!("a bit field of {width} bits has no fixed place here");
            return Err(self.unsupported(
                at,
                cause,
                "give it from one bit to as many as its type has",
            ));
        }
        let used = (8 * (run.start % size) + run.taken) % (8 * size);
        let first = match used > 0 && !is_packed && (width == 0 || used + width > 8 * size) {
            true => run.taken + 8 * size - used,
            false => run.taken,
        };

        let (unit_end, unit_size) = run.unit;
        let is_shared = width > 0 && unit_size == size && run.taken + width <= run.bit_of(unit_end);
        let fresh =
            if width > 0 || unit_size > 0 { round_up(unit_end, room.align) } else { unit_end };
        if first != if is_shared { run.taken } else { run.bit_of(fresh) } {
            self.require_itanium(at, "the place of this bit field", FIX)?;
        }
        if !is_shared {
            run.unit = if width == 0 { (fresh, 0) } else { (fresh + size, size) };
        }

        (run.taken, run.last) = (first + width, at);
        if !field.name.is_empty() {
            run.named.push(Bits { at, first, width, size, is_signed });
        }
        Ok(())
    }

    fn is_signed_field(&mut self, field: &Field) -> Result<bool, Error> {
        let scalar = self.integer_type(field.ty, field.at)?;
        match *self.types.bare(field.ty) {
            Ty::Char if !field.name.is_empty() => {
                let cause = "the sign of a bit field of plain `char` depends on the host";
                Err(self.unsupported(field.at, cause, "write `int8_t` or `uint8_t`"))
            }
            Ty::Class(class) => match self.underlying(class)? {
                None => Ok(self.enum_range(class)?.0 < 0),
                Some(_) => Ok(scalar.is_signed()),
            },
            _ => Ok(scalar.is_signed()),
        }
    }

    /// Adds a member for each integer of a run. The next member or the struct's end is at `limit`.
    pub fn close_run(
        &mut self,
        run: &Run,
        limit: usize,
        members: &mut Vec<Member>,
    ) -> Result<(), Error> {
        if run.unit.0 > limit {
            self.require_itanium(run.last, "what follows this bit field", FIX)?;
        }
        let (mut rest, mut floor) = (&run.named[..], run.start);
        while let [head, ..] = rest {
            let Some((offset, storage, count)) = word_for(run, rest, floor, limit) else {
                return Err(self.unsupported(
                    head.at,
                    "no integer holds exactly these bit fields",
                    FIX,
                ));
            };
            let fields = rest[..count].iter().map(|it| BitField {
                name: self.stream.text(it.at).into(),
                first: (it.first - run.bit_of(offset)) as u8,
                width: it.width as u8,
                is_signed: it.is_signed,
                location: self.stream.location(it.at),
            });
            self.placed.push(Type::Bits { storage, fields: fields.collect() });
            let (ty, location) = (self.placed.len() - 1, self.stream.location(head.at));
            members.push(Member { name: "".into(), offset: offset as u64, ty, location });
            (rest, floor) = (&rest[count..], offset + storage.host_size());
        }
        Ok(())
    }
}

/// Returns the offset and type of an integer between the bytes `floor` and `limit` that holds the
/// first of `fields` and cuts none, and how many it holds. It has their own size if it can.
fn word_for(
    run: &Run,
    fields: &[Bits],
    floor: usize,
    limit: usize,
) -> Option<(usize, Scalar, usize)> {
    let own = fields[0].size.ilog2() as usize;
    let mut choices = STORAGE[own..].iter().chain(STORAGE[..own].iter().rev());
    choices.find_map(|&storage| {
        let (size, byte) = (storage.host_size(), run.start + fields[0].first / 8);
        let offset = floor.max(byte - byte % size);
        let end = run.bit_of(offset + size);
        let count = fields.iter().take_while(|it| it.first < end).count();
        let last = &fields[count - 1];
        (offset + size <= limit && last.first + last.width <= end)
            .then_some((offset, storage, count))
    })
}
