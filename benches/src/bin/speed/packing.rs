//! Writing and reading, against encase, crevice and `memcpy`.

use crate::Options;
use crate::timing::{Table, race, repeated};
use bytemuck::Pod;
use encase::internal::{CreateFrom, ReadFrom, WriteInto};
use encase::{ShaderSize, StorageBuffer};
use gpu_layout::prelude::*;
use std::cell::UnsafeCell;
use std::hint::black_box;

/// One shape in the three libraries.
pub trait Libraries {
    type Rules: Rules;
    type Ours: GpuLayout;
    type Encase: ShaderSize + WriteInto + ReadFrom + CreateFrom;
    type Crevice;
    /// crevice's padded copy of the struct.
    type Twin: Pod;

    fn to_twin(value: &Self::Crevice) -> Self::Twin;
    fn from_twin(twin: Self::Twin) -> Self::Crevice;
}

pub struct Tables<'a> {
    options: &'a Options,
    all: [Table; 6],
}

impl<'a> Tables<'a> {
    pub fn new(options: &'a Options) -> Self {
        let titles = [
            "Write, against the best peer",
            "Write to an odd address, against the best peer",
            "Write, against memcpy",
            "Read, against encase",
            "Read, against the best peer",
            "Write, against encase",
        ];
        Self {
            options,
            all: titles.map(|title| Table::new(title, options.sizes.iter().map(|size| size.0))),
        }
    }

    pub fn print(&self) {
        self.all.iter().for_each(Table::print);
    }
}

/// A buffer that the contenders take turns to write, so that they meet the same addresses.
pub struct Shared(UnsafeCell<Vec<u8>>);

impl Shared {
    pub fn new(len: usize) -> Self {
        Self(UnsafeCell::new(vec![0xCD; len]))
    }

    /// Calls to this must not nest.
    #[inline(always)]
    pub fn with<T>(&self, start: usize, work: impl FnOnce(&mut [u8]) -> T) -> T {
        // SAFETY: one thread uses the buffer, and calls do not nest.
        work(black_box(&mut unsafe { &mut *self.0.get() }[start..]))
    }
}

pub fn measure<L: Libraries>(shape: &'static str, tables: &mut Tables<'_>) {
    let options = tables.options;
    let stride = layout::<L::Ours, L::Rules>().size();
    for &(size_name, size) in options.sizes.iter().filter(|_| options.wants_shape(shape)) {
        let count = if size <= 16 { size } else { size / stride };
        // Every word is 0 or 1, which suits each type, and a round trip zeroes the padding.
        let words: Vec<u8> =
            (0..count * stride).map(|at| u8::from(at % 4 == 0 && at % 7 < 4)).collect();
        let mut ours: Vec<L::Ours> = L::Rules::read(&words).unwrap();
        let bytes = L::Rules::to_vec(&ours);
        let mut encased: Vec<L::Encase> = StorageBuffer::new(&bytes).create().unwrap();
        let mut creviced: Vec<_> =
            bytemuck::cast_slice(&bytes).iter().map(|twin| L::from_twin(*twin)).collect();
        let out = Shared::new(bytes.len() + 1);

        let write = |start| match count {
            1 => write_one::<L>((&ours[0], &encased[0], &creviced[0]), &bytes, &out, start),
            _ => write_all::<L>((&ours, &encased, &creviced), &bytes, &out, start),
        };
        let ([us, encase, crevice, memcpy], odd) = (write(0), write(1));
        let read = match count {
            1 => read_one::<L>((&mut ours[0], &mut encased[0], &mut creviced[0]), &bytes),
            _ => read_all::<L>((&mut ours, &mut encased, &mut creviced), &bytes),
        };
        if options.verbose {
            let nanos = |times: &[f64]| {
                times.iter().map(|time| format!("{:11.1}", time * 1e9)).collect::<String>()
            };
            eprintln!(
                "{shape:40} {size_name:7} write{} read{}",
                nanos(&[us, encase, crevice, memcpy]),
                nanos(&read)
            );
        }
        let ratios = [
            encase.min(crevice) / us,
            odd[1].min(odd[2]) / odd[0],
            memcpy / us,
            read[1] / read[0],
            read[1].min(read[2]) / read[0],
            encase / us,
        ];
        tables.all.iter_mut().zip(ratios).for_each(|(table, ratio)| table.add(shape, ratio));
    }
}

fn write_one<L: Libraries>(
    values: (&L::Ours, &L::Encase, &L::Crevice),
    bytes: &[u8],
    out: &Shared,
    start: usize,
) -> [f64; 4] {
    let len = size_of::<L::Twin>();
    race([
        repeated(move || {
            out.with(start, |out| _ = L::Rules::write(black_box(values.0), out).unwrap())
        }),
        repeated(move || {
            out.with(start, |out| StorageBuffer::new(out).write(black_box(values.1)).unwrap())
        }),
        repeated(move || {
            out.with(start, |out| put::<L>(black_box(values.2), &mut out[..size_of::<L::Twin>()]))
        }),
        repeated(move || {
            out.with(start, |out| out[..len].copy_from_slice(black_box(&bytes[..len])))
        }),
    ])
}

#[inline(always)]
fn put<L: Libraries>(value: &L::Crevice, out: &mut [u8]) {
    out.copy_from_slice(bytemuck::bytes_of(&L::to_twin(value)));
}

/// The same values in the types of gpu-layout, encase and crevice.
type Sources<'a, L> =
    (&'a [<L as Libraries>::Ours], &'a [<L as Libraries>::Encase], &'a [<L as Libraries>::Crevice]);
type Targets<'a, L> = (
    &'a mut [<L as Libraries>::Ours],
    &'a mut Vec<<L as Libraries>::Encase>,
    &'a mut [<L as Libraries>::Crevice],
);

fn write_all<L: Libraries>(
    values: Sources<L>,
    bytes: &[u8],
    out: &Shared,
    start: usize,
) -> [f64; 4] {
    let len = bytes.len();
    let mut contenders = [
        repeated(move || {
            out.with(start, |out| _ = L::Rules::write(black_box(values.0), out).unwrap())
        }),
        repeated(move || {
            out.with(start, |out| StorageBuffer::new(out).write(black_box(values.1)).unwrap())
        }),
        repeated(move || {
            out.with(start, |out| match bytemuck::try_cast_slice_mut(&mut out[..len]) {
                Ok(twins) => twins
                    .iter_mut()
                    .zip(black_box(values.2))
                    .for_each(|(twin, value)| *twin = L::to_twin(value)),
                Err(_) => out
                    .chunks_exact_mut(size_of::<L::Twin>())
                    .zip(black_box(values.2))
                    .for_each(|(out, value)| put::<L>(value, out)),
            });
        }),
        repeated(move || out.with(start, |out| out[..len].copy_from_slice(black_box(bytes)))),
    ];
    for contender in contenders.iter_mut().filter(|_| len < 1 << 20) {
        out.with(0, |out| out.fill(0));
        contender(1);
        out.with(start, |out| {
            assert!(out[..len] == *bytes, "the contenders write different bytes")
        });
    }
    race(contenders)
}

fn read_one<L: Libraries>(
    values: (&mut L::Ours, &mut L::Encase, &mut L::Crevice),
    bytes: &[u8],
) -> [f64; 3] {
    race([
        repeated(move || L::Rules::read_into(black_box(bytes), black_box(&mut *values.0)).unwrap()),
        repeated(move || {
            StorageBuffer::new(black_box(bytes)).read(black_box(&mut *values.1)).unwrap()
        }),
        repeated(move || {
            let twin = bytemuck::pod_read_unaligned(&black_box(bytes)[..size_of::<L::Twin>()]);
            *black_box(&mut *values.2) = L::from_twin(twin);
        }),
    ])
}

fn read_all<L: Libraries>(values: Targets<L>, bytes: &[u8]) -> [f64; 3] {
    race([
        repeated(move || L::Rules::read_into(black_box(bytes), black_box(&mut *values.0)).unwrap()),
        repeated(move || {
            StorageBuffer::new(black_box(bytes)).read(black_box(&mut *values.1)).unwrap()
        }),
        repeated(move || {
            let twins = bytemuck::cast_slice(black_box(bytes));
            black_box(&mut *values.2)
                .iter_mut()
                .zip(twins)
                .for_each(|(value, twin)| *value = L::from_twin(*twin));
        }),
    ])
}
