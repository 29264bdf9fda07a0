//! Stand-ins for a rule set, under which each address lists the types that it leads to.
//!
//! Under `Further<R>` an address lays its pointee out under `R`, so a cycle ends with the nesting.

use super::sets::{HasRules, Packed, Sealed};
use crate::model::RuleSet;
use crate::model::pointee::{MAX_HOPS, Reach};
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

type Four<R> = Further<Further<Further<Further<R>>>>;

/// Follows as many addresses in a row as a check at build time does.
pub type Far<R> = Four<Four<Four<Four<R>>>>;

const _: () = assert!(MAX_HOPS == 4 * 4);
