//! `#[gpu(flags)]`, for the types of the `bitflags!` macro.

use crate::describe::GpuLayout;
use crate::indirect::convert::Conversion;
use bitflags::Flags;
use core::marker::PhantomData;

/// Sends flags as their bits. Reading keeps bits that have no name.
pub struct Bits<F>(PhantomData<F>);

impl<F: Flags<Bits: GpuLayout> + Copy> Conversion for Bits<F> {
    type Field = F;
    type Sent = F::Bits;

    #[inline]
    fn send(flags: F) -> F::Bits {
        flags.bits()
    }

    #[inline]
    fn receive(bits: F::Bits) -> F {
        F::from_bits_retain(bits)
    }
}
