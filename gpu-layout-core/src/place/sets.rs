//! The rule sets as types, and stand-ins under which each address lists the types that it leads to.
//!
//! Under `Further<R>` an address lays its pointee out under `R`, so a cycle ends with the nesting.
//! In a cycle each level costs a layout of each type, so a macro nests no deeper than it needs.

use crate::layout::RuleSet;
use crate::layout::pointee::Reach;
use core::marker::PhantomData;
use gpu_layout_model::rules::sets::Row;
pub use gpu_layout_model::rules::sets::markers::*;

/// A rule set's marker type, or a stand-in for one.
pub trait HasRules: Sealed + Sized + Send + Sync + 'static {
    /// The row.
    const RULES: &'static RuleSet;
    /// The rule set that this stands in for, the one that it gives pointees, and whether it lists
    /// them. They are itself, itself and no, except in `Further`.
    #[doc(hidden)]
    type Base: HasRules;
    #[doc(hidden)]
    type Nearer: HasRules;
    #[doc(hidden)]
    type Follow<T: Reach>: Reach;
}

pub trait Sealed {}

impl<R: Row> Sealed for R {}

#[diagnostic::do_not_recommend]
impl<R: Row> HasRules for R {
    const RULES: &'static RuleSet = <R as Row>::RULES;
    type Base = Self;
    type Nearer = Self;
    type Follow<T: Reach> = ();
}

/// Follows one address more than `R` does.
pub struct Further<R>(PhantomData<R>);

impl<R> Sealed for Further<R> {}

#[diagnostic::do_not_recommend]
impl<R: HasRules> HasRules for Further<R> {
    // Every type has fields under these.
    const RULES: &'static RuleSet = <Packed as Row>::RULES;
    type Base = R::Base;
    type Nearer = R;
    type Follow<T: Reach> = T;
}
