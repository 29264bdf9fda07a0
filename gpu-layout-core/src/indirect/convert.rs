//! Fields whose type stands in for another: `#[gpu(pod = T)]`, `#[gpu(via = T)]` and the like.

use crate::bytes::run::one;
use crate::describe::{GpuLayout, Of, describe};
use crate::layout::path::Nesting;
use crate::layout::{Footprint, Hooks, Kind, Layout, Problem, Role, flag};
use crate::place::sets::{HasRules, Host};
use crate::place::view::View;
use crate::place::{Memory, arrays, leaves};
use crate::plan::{Inner, Read, Write};
use bytemuck::Pod;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// The layout of a type whose `hooks` move the data that `inner` describes.
pub(crate) const fn hooked(inner: &Layout, memory: Memory, hooks: &'static Hooks) -> Layout {
    if inner.rules.host {
        let mut layout = leaves::opaque(inner.rules, "indirect", memory);
        layout.flags = inner.flags & (flag::REPORTED | flag::ADDRESS)
            | flag::HOOKS
            | flag::MOVED
            | flag::NO_BYTES;
        layout.label = inner.identity as u64;
        (layout.targets, layout.hooks) = (inner.targets, Some(hooks));
        return if let Some(fault) = inner.fault { layout.refused(fault.problem) } else { layout };
    }
    // The hooks read the inner value, and so make its markers.
    let flags = inner.flags & !flag::MARKER | flag::HOOKS | flag::MOVED;
    let layout = Layout { flags, host_size: memory.size, hooks: Some(hooks), ..*inner };
    if inner.has(flag::TAIL) {
        layout.refused(arrays::NESTED_VEC)
    } else if !matches!(inner.role, Role::Data) {
        Layout { role: Role::Data, ..layout }.refused(Problem::Empty)
    } else {
        layout
    }
}

/// A way to turn a field into a type that has a layout, and back.
pub trait Conversion {
    /// The field's type.
    type Field: Copy;
    /// The type that is sent.
    type Sent: GpuLayout;

    /// Converts before a write.
    fn send(field: Self::Field) -> Self::Sent;
    /// Converts after a read.
    fn receive(sent: Self::Sent) -> Self::Field;
}

/// A field that goes through the conversion `C`.
#[repr(transparent)]
pub struct Converted<C: Conversion>(C::Field);

// SAFETY: the hooks touch the field only as a whole `C::Field`, which is `Copy`.
describe!(unsafe impl [C: Conversion] Converted<C> = &converted::<C, R, V>(), key = [<C::Sent>::__KEY]);

pub(crate) const fn converted<C: Conversion, R: HasRules, V: View>() -> Layout {
    let hooks =
        &Hooks { write: send::<C, R, V>, read: receive::<C, R, V>, update: receive::<C, R, V> };
    let layout = hooked(Of::<C::Sent, R, V>::LAYOUT, Memory::of::<C::Field>(), hooks);
    if layout.has(flag::NO_DEFAULT) {
        return layout.refused(Problem::Misuse(
            "a conversion needs a type that can be read\nfix: give its skipped fields a `Default`",
        ));
    }
    layout
}

#[inline]
unsafe fn send<C: Conversion, R: HasRules, V: View>(host: *const u8, device: *mut u8) {
    // SAFETY: a hook gets a valid field and room for its layout's extent, which is that of `Sent`.
    unsafe {
        let sent = C::send(host.cast::<C::Field>().read_unaligned());
        one::<Inner<C::Sent, R, V>, Write>((&raw const sent).cast(), device);
    }
}

#[inline]
unsafe fn receive<C: Conversion, R: HasRules, V: View>(device: *const u8, host: *mut u8) {
    let mut sent = MaybeUninit::<C::Sent>::uninit();
    // SAFETY: a hook gets checked bytes of its layout, which is that of `Sent`, and room for the
    // field. `converted` has refused a `Sent` that a `Read` would not initialise.
    unsafe {
        one::<Inner<C::Sent, R, V>, Read>(device, sent.as_mut_ptr().cast());
        host.cast::<C::Field>().write_unaligned(C::receive(sent.assume_init()));
    }
}

/// `#[gpu(via = S)]`: converts with `Into`, both ways.
pub struct Via<F, S>(PhantomData<(F, S)>);

impl<F: Copy + Into<S>, S: GpuLayout + Into<F>> Conversion for Via<F, S> {
    type Field = F;
    type Sent = S;

    #[inline]
    fn send(field: F) -> S {
        field.into()
    }

    #[inline]
    fn receive(sent: S) -> F {
        sent.into()
    }
}

/// `#[gpu(pod = S)]`: the memory of an `F`, described as an `S`.
///
/// `Lengths` is `F` as it is written, with `()` in place of all but its arrays.
#[repr(transparent)]
pub struct AsPod<F, S, Lengths>(F, PhantomData<(S, Lengths)>);

// SAFETY: all of an `F` is initialised and may have any value. `as_pod` refuses an `S` of another
// size, or one that would take those bytes for a `bool`, an enum, a pointer or a skipped field.
describe!(unsafe impl [F: Pod, S: GpuLayout, Lengths: GpuLayout] AsPod<F, S, Lengths> = &as_pod(
    Of::<S, R, V>::LAYOUT,
    Of::<S, Host, V>::LAYOUT,
    Of::<Lengths, Host>::LAYOUT,
    Memory::of::<F>(),
), key = [S::__KEY]);

/// Whether each index into `sent` names the same element in a Rust array of these `lengths`.
const fn has_same_indices(sent: &Layout, lengths: &Layout) -> bool {
    match (sent.nesting(), lengths.nesting()) {
        (
            Nesting::Elements { element, len: Some(len), .. },
            Nesting::Elements { element: rest, len: Some(in_rust), .. },
        ) => len == in_rust && has_same_indices(element, rest),
        (Nesting::Elements { .. }, _) => false,
        (Nesting::Fields | Nesting::Leaf, _) => true,
    }
}

const fn as_pod(sent: &Layout, in_rust: &Layout, lengths: &Layout, memory: Memory) -> Layout {
    let mut layout = Layout { role: Role::Data, ..*sent };
    // The field's own type needs no layout, so nothing is known of its names.
    layout.flags |= flag::RELABELLED;
    if !has_same_indices(sent, lengths) {
        layout.flags |= flag::RENUMBERED;
    }
    if sent.rules.host {
        layout.room = Footprint::solid(memory.size, memory.align);
        layout.room_as_array = layout.room;
    }
    let may_be_numbers = match sent.kind {
        Kind::Scalar(_) | Kind::Pointer(_) | Kind::Vector(..) | Kind::Matrix { .. } => true,
        // The flags tell what these hold.
        Kind::Enum(..) | Kind::Array { .. } | Kind::Struct => true,
        Kind::Opaque => false,
    };
    let misuse = if sent.host_size != memory.size {
        "`pod` needs a type of the field's own size\nfix: name one, or convert with `via`"
    } else if !in_rust.is_verbatim(flag::PAD) || !may_be_numbers {
        "`pod` needs a type of numbers alone, with no padding\nfix: name one, or convert with `via`"
    } else {
        return layout;
    };
    leaves::opaque(sent.rules, "pod", memory).refused(Problem::Misuse(misuse))
}
