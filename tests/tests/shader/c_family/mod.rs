//! Rust types against hand-written source of the C family.

mod kernels;
mod options;
mod random_unions;
mod shading;
mod sizes;
mod support;
mod unions;
mod values;
