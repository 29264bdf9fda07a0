//! A hash table in memory that the caller lends, since a const cannot allocate.

use gpu_layout_model::hash::mix;

/// One entry.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    key: u64,
    /// A slot of another round than its table's is free.
    round: u64,
    values: [u64; 4],
}

impl Slot {
    pub const FREE: Self = Self { key: 0, round: 0, values: [0; 4] };
}

pub(crate) struct Memo<'m> {
    slots: &'m mut [Slot],
    round: u64,
    /// How many more keys it takes.
    room: usize,
}

/// Sets apart keys that are made of the same number.
#[derive(Clone, Copy)]
pub(crate) enum Tag {
    ShaderType,
    Lanes,
    RustRoot,
    PointeeRoot,
    ShaderRoot,
    /// The room that a rule set gives a shader's struct.
    Room,
    /// What is noted in a table of bindings.
    Note,
}

impl Tag {
    /// Makes a key of any number.
    pub const fn key(self, value: u64) -> u64 {
        mix(mix(self as u128, (value as u128 & 7) << 32), value as u128 >> 3) as u64
    }
}

/// Makes a key of `first` and `second`, one of which is a key or a hash already.
pub(crate) const fn key(first: u64, second: u64) -> u64 {
    mix(first as u128 >> 3, mix(first as u128 & 7, second as u128 >> 3) + (second as u128 & 7))
        as u64
}

impl<'m> Memo<'m> {
    /// It takes three keys for every four `slots`.
    pub const fn new(slots: &'m mut [Slot]) -> Self {
        Self { room: slots.len() / 4 * 3, slots, round: 1 }
    }

    pub const fn clear(&mut self) {
        (self.round, self.room) = (self.round + 1, self.slots.len() / 4 * 3);
    }

    const fn position(&self, key: u64) -> usize {
        let len = self.slots.len();
        let mut at = key as usize % len;
        while self.slots[at].round == self.round && self.slots[at].key != key {
            at = (at + 1) % len;
        }
        at
    }

    pub const fn get(&self, key: u64) -> Option<[u64; 4]> {
        let slot = &self.slots[self.position(key)];
        if slot.round == self.round { Some(slot.values) } else { None }
    }

    /// Sets the values of `key`, unless it is new and the table is full.
    pub const fn set(&mut self, key: u64, values: [u64; 4]) {
        let slot = &mut self.slots[self.position(key)];
        if slot.round != self.round {
            if self.room == 0 {
                return;
            }
            self.room -= 1;
        }
        *slot = Slot { key, round: self.round, values };
    }
}
