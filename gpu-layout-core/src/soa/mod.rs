//! Structure of arrays: one column for each field, on the host and on the device.
//!
//! `#[gpu(soa)]` on a struct `Particle` adds four thin structs with the same fields:
//! `ParticleColumns` (slices), `ParticleColumnsMut`, `ParticleMut` (one row's `&mut`s) and
//! `ParticlePtrs` (device addresses). On a field, it splits a nested struct into its own columns.

mod declare;
mod device;
mod leaves;
mod methods;
pub(crate) mod raw;
mod slice;
mod vec;

pub use device::{Rows, SoaLayout};
pub use leaves::Column;
pub use raw::Columnar;
pub use slice::{Chunks, ChunksMut, IntoIter, Iter, IterMut, SoaSlice, SoaSliceMut};
pub use vec::Soa;
