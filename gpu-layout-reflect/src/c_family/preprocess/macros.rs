//! What each name is defined as, and what becomes of that after a doubtful `#if`.

use std::collections::HashMap;
use std::rc::Rc;

use super::definition::Definition;
use crate::source::files::Sources;
use crate::source::token::{Doubt, Token};

/// What the source or the host says of a name.
#[derive(Clone, Default)]
pub(super) struct Macro {
    /// `None` if it is not defined. Under a doubt, this is the guess.
    pub definition: Option<Rc<Definition>>,
    /// Set if it is unknown whether the name is defined.
    pub existence: Option<Doubt>,
    /// Set if it is unknown what replaces the name.
    pub meaning: Option<Doubt>,
    /// Set if it is unknown only whose spelling of an alignment replaces the name.
    pub spelling: Option<Doubt>,
}

impl Macro {
    pub fn new(definition: Definition) -> Self {
        Self { definition: Some(Rc::new(definition)), ..Self::default() }
    }

    pub fn doubtful(doubt: Doubt) -> Self {
        Self { existence: Some(doubt), meaning: Some(doubt), ..Self::default() }
    }
}

/// The number of a name that has been a macro.
pub(super) type Slot = usize;

/// The low bits of a hash that choose its bucket.
pub(super) const BUCKET: u32 = 0xffff;

/// Gives names their slots. Every word is looked up, for which `HashMap` is too slow unoptimised.
pub(super) struct Names {
    /// For each bucket its latest slot. Slot 0 is no name's.
    pub buckets: Vec<Slot>,
    /// Each name, with the slot before it in its bucket.
    names: Vec<(Token, Slot)>,
}

impl Names {
    pub fn new() -> Self {
        Self { buckets: vec![0; BUCKET as usize + 1], names: vec![(Token::START, 0)] }
    }

    pub fn find(&self, word: &Token, sources: &Sources) -> Option<Slot> {
        let mut slot = self.buckets[(word.hash & BUCKET) as usize];
        while slot != 0 {
            let (name, before) = &self.names[slot];
            if name.hash == word.hash && sources.text(name) == sources.text(word) {
                return Some(slot);
            }
            slot = *before;
        }
        None
    }

    pub fn add(&mut self, word: &Token, sources: &Sources) -> Slot {
        self.find(word, sources).unwrap_or_else(|| {
            let slot = self.names.len();
            let bucket = &mut self.buckets[(word.hash & BUCKET) as usize];
            self.names.push((*word, std::mem::replace(bucket, slot)));
            slot
        })
    }

    /// Returns a slot that no word leads to.
    pub fn add_hidden(&mut self) -> Slot {
        self.names.push((Token::START, 0));
        self.names.len() - 1
    }
}

/// What some names are. `None` stands for one that nothing is known of.
pub(super) type Changes = HashMap<Slot, Option<Macro>>;

#[derive(Clone, Default)]
pub(super) struct Macros {
    by_slot: Vec<Option<Macro>>,
    /// For each open doubtful branch, what the names that it has changed were before it.
    earlier: Vec<Changes>,
}

impl Macros {
    pub fn get(&self, slot: Slot) -> Option<&Macro> {
        self.by_slot.get(slot)?.as_ref()
    }

    pub fn set(&mut self, slot: Slot, new: Option<Macro>) {
        while self.by_slot.len() <= slot {
            self.by_slot.push(None);
        }
        let old = std::mem::replace(&mut self.by_slot[slot], new);
        if let Some(earlier) = self.earlier.last_mut() {
            earlier.entry(slot).or_insert(old);
        }
    }

    pub fn enter_branch(&mut self) {
        self.earlier.push(Changes::new());
    }

    /// Undoes what the branch has changed, and returns that.
    pub fn leave_branch(&mut self) -> Changes {
        let mut changes = self.earlier.pop().unwrap_or_default();
        for (slot, state) in &mut changes {
            std::mem::swap(&mut self.by_slot[*slot], state);
        }
        changes
    }

    /// Applies one of several `ways` through an `#if`. Which one is in `doubt`, and `plain` is the guess.
    pub fn join(&mut self, ways: &[Changes], plain: usize, doubt: Doubt, sources: &Sources) {
        let mut outcomes = HashMap::<Slot, Vec<Option<&Macro>>>::new();
        for (slot, state) in ways.iter().flatten() {
            outcomes.entry(*slot).or_default().push(state.as_ref());
        }
        for (slot, mut outcomes) in outcomes {
            let before = self.get(slot).cloned();
            if outcomes.len() < ways.len() {
                outcomes.push(before.as_ref());
            }
            let guess = ways[plain].get(&slot).unwrap_or(&before).as_ref();
            self.set(slot, Some(one_of(&outcomes, guess, doubt, sources)));
        }
    }
}

/// Returns a macro that may be any of `outcomes`.
fn one_of(
    outcomes: &[Option<&Macro>],
    guess: Option<&Macro>,
    doubt: Doubt,
    sources: &Sources,
) -> Macro {
    // Of two spellings MSVC's is kept, since the reader refuses it wherever the two differ.
    let definition = guess.and_then(|guess| guess.definition.as_ref()).map(|guess| {
        let mut all = outcomes.iter().flatten().flat_map(|outcome| &outcome.definition);
        Rc::clone(all.find(|other| other.respells(guess, sources)).unwrap_or(guess))
    });
    let mut joined = Macro { definition, ..Macro::default() };
    for outcome in outcomes {
        let own = outcome.and_then(|outcome| outcome.definition.as_deref());
        if outcome.is_none() || own.is_some() != joined.definition.is_some() {
            joined.existence = Some(doubt);
        }
        let agrees = match (own, joined.definition.as_deref()) {
            (Some(own), Some(guess)) if guess.respells(own, sources) => {
                joined.spelling = Some(doubt);
                true
            }
            (Some(own), Some(guess)) => {
                own.is_same(guess, sources) || own.is_neutral(sources) && guess.is_neutral(sources)
            }
            (own, guess) => own.is_none() && guess.is_none(),
        };
        if !agrees {
            joined.meaning = Some(doubt);
        }
        if let Some(outcome) = outcome {
            joined.existence = joined.existence.or(outcome.existence);
            joined.meaning = joined.meaning.or(outcome.meaning);
            joined.spelling = joined.spelling.or(outcome.spelling);
        }
    }
    joined
}
