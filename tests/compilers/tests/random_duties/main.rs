//! Converted, boxed, skipped and validated fields in every position of random structs, against a
//! naive packer. `GPU_LAYOUT_SEED` chooses the structs.
#![allow(clippy::redundant_allocation, clippy::vec_box, reason = "a `Box` goes in every position")]

mod fields;
mod naive;

use fields::*;
use gpu_layout::Error;
use gpu_layout::prelude::*;
use gpu_layout_tests::poison;
use naive::{Image, Naive, Value};
use std::any::type_name;
use std::num::Wrapping;

include!(concat!(env!("OUT_DIR"), "/duties.rs"));

/// A writer's and its readers' results, with the type erased so that the checks are compiled once.
struct Trial<'a> {
    name: (&'a str, &'a str),
    value: Value,
    image: Image,
    written: Vec<Vec<u8>>,
    reads: &'a [&'a Read<'a>],
    updates: &'a [&'a Update<'a>],
}

type Read<'a> = dyn Fn(&[u8]) -> Result<Value, Error> + 'a;
/// Reads into a random value, and returns that before and after.
type Update<'a> = dyn Fn(&[u8]) -> (Value, Result<(), Error>, Value) + 'a;

impl Trial<'_> {
    fn run(self) {
        let Self { name, value, image, written, reads, updates } = self;
        for bytes in written {
            assert!(
                bytes == image.bytes,
                "{name:?} is written as {bytes:?}, not {:?}",
                image.bytes
            );
        }

        // A reader takes any other `bool` than zero as true.
        let mut bytes = image.bytes;
        image.bools.iter().for_each(|&at| bytes[at] *= 0x42);
        take_made();
        for read in reads {
            let fresh = Value { notes: vec![DEFAULT_NOTE; value.notes.len()], ..value.clone() };
            assert!(read(&bytes) == Ok(fresh), "{name:?} is read wrongly");
            assert_eq!(take_made(), (value.notes.len(), value.tokens), "defaults of {name:?}");
        }
        for update in updates {
            let (before, outcome, after) = update(&bytes);
            assert_eq!((outcome, take_made()), (Ok(()), (0, 0)), "{name:?}");
            assert!(
                after == Value { notes: before.notes, ..value.clone() },
                "{name:?} is updated wrongly"
            );
        }

        let ends = image.enums.first().into_iter().chain(image.enums.last());
        for &at in ends.chain(fastrand::choice(&image.enums)) {
            let valid = std::mem::replace(&mut bytes[at], INVALID);
            let names_it = |error| matches!(error, Some(Error::InvalidEnum { field, .. }) if field.offset() == at);
            assert!(reads.iter().all(|read| names_it(read(&bytes).err())), "{name:?} at {at}");
            for (before, outcome, after) in updates.iter().map(|update| update(&bytes)) {
                assert!(names_it(outcome.err()) && before == after, "{name:?} at {at}");
            }
            bytes[at] = valid;
        }
    }
}

fn name<T, R>() -> (&'static str, &'static str) {
    (type_name::<T>(), type_name::<R>())
}

fn value_of<T: Model>(rows: &[T]) -> Value {
    Value::array(rows.iter().map(T::value))
}

/// Enough for several blocks of vector instructions, and a rest.
fn random_rows<T: GpuLayout + Model>() -> Vec<T> {
    let rows: Vec<_> = (0..2500 / size_of::<T>() + 35).map(|_| T::random()).collect();
    poison::padding(&rows[..]);
    rows
}

fn alone<T: GpuLayout + Model, R: Naive>() {
    let one = T::random();
    poison::padding(&one);
    Trial {
        name: name::<T, R>(),
        value: one.value(),
        image: one.value().pack::<R>(),
        written: vec![R::to_vec(&one)],
        reads: &[&|bytes| Ok(R::read::<T>(bytes)?.value())],
        updates: &[&|bytes| {
            let mut other = T::random();
            (other.value(), R::read_into(bytes, &mut other), other.value())
        }],
    }
    .run();
}

fn in_a_slice<T: GpuLayout + Model, R: Naive>() {
    let rows = random_rows::<T>();
    Trial {
        name: name::<[T; 0], R>(),
        value: value_of(&rows),
        image: value_of(&rows).pack::<R>(),
        written: vec![R::to_vec(&rows)],
        reads: &[&|bytes| Ok(value_of(&R::read::<Vec<T>>(bytes)?))],
        updates: &[&|bytes| {
            let mut others = random_rows::<T>();
            (value_of(&others), R::read_into(bytes, &mut others), value_of(&others))
        }],
    }
    .run();
}

fn in_columns<T: Columnar + Model, R: Naive>() {
    let rows = random_rows::<T>();
    let buffer = SoaLayout::<T, R>::new(rows.len(), 64).unwrap();
    Trial {
        name: name::<Soa<T>, R>(),
        value: value_of(&rows),
        image: value_of(&rows).pack_columns::<R>(64),
        written: vec![buffer.to_vec(&rows).unwrap(), buffer.to_vec(&Soa::from(&rows[..])).unwrap()],
        reads: &[&|bytes| Ok(value_of(&buffer.read_rows(bytes)?)), &|bytes| {
            Ok(value_of(&buffer.read(bytes)?.to_vec()))
        }],
        updates: &[
            &|bytes| {
                let mut others = random_rows::<T>();
                (value_of(&others), buffer.read_into_rows(bytes, &mut others), value_of(&others))
            },
            &|bytes| {
                let mut soa = Soa::from(random_rows::<T>());
                (
                    value_of(&soa.to_vec()),
                    buffer.read_into(bytes, &mut soa),
                    value_of(&soa.to_vec()),
                )
            },
        ],
    }
    .run();
}

/// More than the 4 MiB from which the feature `rayon` shares the work.
fn at_length<T: GpuLayout + Model, R: Naive>() {
    let (rows, name) = (random_rows::<T>(), name::<T, R>());
    let (value, image) = (value_of(&rows), value_of(&rows).pack::<R>());
    let times = (4 << 20) / (image.bytes.len() + size_of_val(&rows[..])) + 1;
    let mut bytes = image.bytes.repeat(times);
    take_made();
    let all: Vec<T> = R::read(&bytes).unwrap();
    assert_eq!(take_made(), (times * value.notes.len(), times * value.tokens), "{name:?}");
    assert!(R::to_vec(&all) == bytes, "{name:?}");
    if let Some(at) = image.enums.last() {
        bytes[(times - 1) * image.bytes.len() + at] = INVALID;
        assert!(R::read::<Vec<T>>(&bytes).is_err(), "{name:?}");
    }
}

fn run(cases: &[fn()]) {
    fastrand::seed(1);
    take_made();
    assert!(cases.len() >= 30);
    cases.iter().for_each(|case| case());
}

#[test]
fn values_and_slices_keep_every_duty() {
    run(ROWS);
}

#[test]
fn columns_keep_every_duty() {
    run(COLUMNS);
}

#[test]
fn threads_keep_every_duty() {
    run(THREADS);
}
