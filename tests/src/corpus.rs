//! The structs of `corpus/`, with the layouts that compilers gave them.
#![allow(missing_docs)]

use crate::leaves;
use crate::movers::{Movers, Transposers};
use gpu_layout::__private::Describe;
use gpu_layout::Layout;
use gpu_layout::prelude::*;
use half::f16;

pub struct Case {
    pub id: &'static str,
    pub under: &'static [Under],
    pub columns: Option<Transposers>,
}

pub struct Under {
    /// Our layout. It may be one that `layout` would refuse at build time.
    pub layout: &'static Layout,
    pub expected: Expected,
}

pub enum Expected {
    Layout(Measured),
    Invalid,
    Unknown,
}

pub struct Measured {
    /// How many records of the corpus have these numbers.
    pub records: usize,
    pub size: usize,
    /// DXC reports none.
    pub align: Option<usize>,
    pub offsets: &'static [usize],
    pub leaves: &'static [usize],
    pub movers: Option<Movers>,
}

/// Returns the build error that `layout` would give, if any.
pub fn refusal(layout: &'static Layout) -> Option<String> {
    let check = || gpu_layout::__private::valid(layout, "");
    std::panic::catch_unwind(check).err().map(|message| *message.downcast().expect("a message"))
}

include!(concat!(env!("OUT_DIR"), "/corpus.rs"));
