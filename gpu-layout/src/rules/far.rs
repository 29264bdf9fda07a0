//! Stand-ins for a rule set, under which each address lists the types that it leads to.
//!
//! Under `Further<R>` an address lays its pointee out under `R`, so a cycle ends with the nesting.
//! In a cycle each level costs a layout of each type, so a macro nests no deeper than it needs.

use super::sets::{HasRules, Packed, Sealed};
use crate::model::RuleSet;
use crate::model::pointee::Reach;
use core::marker::PhantomData;

/// Follows one address more than `R` does.
pub struct Further<R>(PhantomData<R>);

impl<R> Sealed for Further<R> {}

impl<R: HasRules> HasRules for Further<R> {
    // Every type has fields under these.
    const RULES: &'static RuleSet = Packed::RULES;
    type Base = R::Base;
    type Nearer = R;
    type Follow<T: Reach> = T;
}
