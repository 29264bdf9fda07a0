//! Tells valgrind that a value's padding is undefined, whatever was stored there before.
//!
//! It then reports a test whose result depends on those bytes. Without valgrind this does nothing.

use gpu_layout::__private::layout_of;
use gpu_layout::{Data, Host, Kind, Layout};

/// Poisons the padding of a value or a slice, but none behind a `Box` or a `Vec`.
pub fn padding<V: Data + ?Sized>(value: &V) {
    let (layout, start) = (layout_of::<V, Host>(), (&raw const *value).addr());
    match layout.kind() {
        // Only a reference to a slice is wide.
        Kind::Array { element, len: None, stride } if size_of::<&V>() > size_of::<usize>() => {
            (0..size_of_val(value))
                .step_by(stride.max(1))
                .for_each(|at| within(element, start + at));
        }
        _ => within(layout, start),
    }
}

fn within(layout: &Layout, start: usize) {
    let mut end = 0;
    let mut keep = |offset: usize, size: usize| {
        undefine(start + end, offset.saturating_sub(end));
        end = end.max(offset + size);
    };
    match layout.kind() {
        Kind::Vector(scalar, lanes) => keep(0, lanes * scalar.host_size()),
        Kind::Matrix { scalar, columns, rows, stride, .. } => {
            (0..columns).for_each(|column| keep(column * stride, rows * scalar.host_size()));
        }
        Kind::Array { element, len: Some(len), stride } => {
            return (0..len).for_each(|index| within(element, start + index * stride));
        }
        Kind::Struct => {
            for field in layout.fields() {
                keep(field.offset(), field.size());
                within(field.layout(), start + field.offset());
            }
        }
        _ => return,
    }
    keep(layout.size(), 0);
}

/// `VALGRIND_MAKE_MEM_UNDEFINED`, as `memcheck.h` and `valgrind.h` spell it.
#[cfg(target_arch = "x86_64")]
fn undefine(address: usize, len: usize) {
    const REQUEST: usize = (b'M' as usize) << 24 | (b'C' as usize) << 16 | 1;
    let arguments = [REQUEST, address, len, 0, 0, 0];
    // SAFETY: the rotations add up to two full turns, and the exchange changes nothing. valgrind
    // knows the sequence, reads the six arguments, and answers in `rdx`.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3; rol rdi, 13; rol rdi, 61; rol rdi, 51; xchg rbx, rbx",
            in("rax") arguments.as_ptr(),
            inout("rdx") 0_usize => _,
            options(nostack),
        );
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn undefine(_: usize, _: usize) {}
