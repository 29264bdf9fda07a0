//! Reads and writes the random structs, whose offsets `random.rs` has from the compilers.

mod generated;

use gpu_layout::__private::Of;
use gpu_layout::prelude::*;
use gpu_layout::{Kind, Layout, Scalar};
use gpu_layout_compiler_tests::{is_open, is_valid};

/// Puts a random valid value into each scalar, and leaves padding alone.
fn fill(layout: &Layout, bytes: &mut [u8]) {
    let size_of = |scalar| layout.rules().size_of(scalar);
    let mut put = |at: usize, scalar: Scalar, value: i128| {
        let size = if layout.__shares_a_word() { scalar.host_size() } else { size_of(scalar) };
        let value = if scalar == Scalar::Bool { value & 1 } else { value };
        bytes[at..at + size].copy_from_slice(&value.to_le_bytes()[..size]);
    };
    match layout.kind() {
        Kind::Scalar(scalar) => put(0, scalar, fastrand::i128(..)),
        Kind::Enum(repr, variants) => put(0, repr, fastrand::choice(variants).unwrap().value),
        Kind::Pointer(_) => put(0, Scalar::U64, fastrand::i128(..)),
        Kind::Vector(scalar, lanes) => {
            (0..lanes).for_each(|lane| put(lane * size_of(scalar), scalar, fastrand::i128(..)));
        }
        Kind::Matrix { scalar, columns, rows, row_major, stride } => {
            let lanes = if row_major { columns } else { rows };
            for index in 0..columns * rows {
                put(
                    index / lanes * stride + index % lanes * size_of(scalar),
                    scalar,
                    fastrand::i128(..),
                );
            }
        }
        Kind::Array { element, len, stride } => {
            (0..len.unwrap()).for_each(|index| fill(element, &mut bytes[index * stride..]));
        }
        _ => {
            let fields = layout.fields().iter().filter(|field| !field.is_pad());
            fields.for_each(|field| fill(field.layout(), &mut bytes[field.offset()..]));
        }
    }
}

/// Slices go through the vector instructions and single values do not, so each checks the other.
fn round_trip<T: GpuLayout, R: Rules>() {
    let layout = layout::<T, R>();
    let (size, stride, name) = (layout.size(), layout.stride(), layout.type_name());
    let mut bytes = vec![0; 203 * stride];
    bytes.chunks_mut(stride).for_each(|element| fill(layout, element));

    let together: Vec<T> = R::read(&bytes).unwrap();
    let apart: Vec<T> = bytes.chunks(stride).map(|one| R::read(&one[..size]).unwrap()).collect();
    let mut written = vec![0xCD; bytes.len()];
    R::write(&apart, &mut written).unwrap();
    assert!(written == bytes, "{name} as a slice");
    for (value, expected) in together.iter().zip(bytes.chunks(stride)) {
        assert_eq!(R::to_vec(value), expected[..size], "{name}");
    }
}

struct Case<T, R>(T, R);

impl<T: GpuLayout, R: Rules> Case<T, R> {
    const RUN: Option<fn()> = match Of::<T, R>::LAYOUT {
        layout if is_valid(layout) && !is_open(layout) => Some(round_trip::<T, R>),
        _ => None,
    };
}

fn all_round_trip<R: Rules>() {
    macro_rules! cases {
        ($($name:ident)+) => { [$(Case::<generated::$name, R>::RUN),+] };
    }
    fastrand::seed(1);
    let cases = generated::with_names!(cases);
    let done = cases.iter().flatten().map(|run| run()).count();
    assert!(done * 10 >= cases.len(), "only {done} are valid");
}

#[test]
fn every_scalar_comes_back_and_padding_is_zero() {
    all_round_trip::<Std140>();
    all_round_trip::<WgslStorage>();
    all_round_trip::<HlslCbuffer>();
    all_round_trip::<ScalarBlock>();
}
