//! Moves rows to columns and back, and columns to columns.
//!
//! `table` finds the columns, and `moves` runs the plan of each. Where the CPU allows, `shuffled`
//! first moves whole blocks of rows, by a `network`.

mod moves;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod network;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod shuffled;
mod table;

pub(crate) use moves::{column, strided, transpose};
pub(crate) use table::{
    At, Places, Table, Visitor, count_leaves, has_leaves, is_split, stride_of, visit_all,
};
