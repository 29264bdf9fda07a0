//! Turns a layout into the steps that move one value, at compile time.
//!
//! Take `#[repr(C)] struct Light { on: bool, color: Vector<f32, 3>, power: f32 }`. Rust has its
//! fields at 0, 4 and 16, and std430 at 0, 16 and 28. A write is two [`Step`]s: copy 1 byte from 0
//! to 0 and add 15 zeros, then copy 16 bytes from 4 to 16, since the last two fields are neighbours
//! on both sides. A read has the same copy, and turns the first 4 bytes into a `bool`.
//!
//! A [`Plan`] has no fixed capacity. A [`Part`] of a value is a short list of steps, or two smaller
//! parts, or a loop over one: `[Light; 100]` is a loop over those two steps.

mod job;
mod part;
mod site;
mod steps;
pub(crate) mod weight;

pub(crate) use job::{Check, Job, JobType, Read, Update, Write};
pub(crate) use part::{Loop, Part, Plan};
#[cfg(feature = "alloc")]
pub(crate) use site::Element;
pub(crate) use site::{Inner, Site, TailElement, Whole};
pub(crate) use steps::{Action, Allowed, Step};
