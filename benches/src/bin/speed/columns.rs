//! Structure of arrays, against soa-rs and soa_derive.

use crate::Options;
use crate::timing::{Table, race, repeated};
use glam::*;
use gpu_layout::prelude::{Cuda, GpuLayout, SoaLayout};
use soa_rs::Soars;
use std::hint::black_box;

macro_rules! shapes {
    ($($label:literal: $module:ident { $first:ident: f32, $($field:ident: $ty:ty),+ })+) => {
        $(mod $module {
            use super::*;

            #[derive(Clone, Copy, Default, GpuLayout)]
            #[gpu(soa)]
            pub struct Ours { $first: f32, $($field: $ty),+ }

            #[derive(Clone, Copy, Default, Soars)]
            pub struct Rs { $first: f32, $($field: $ty),+ }

            #[derive(Clone, Copy, Default, soa_derive::StructOfArray)]
            pub struct Derive { $first: f32, $($field: $ty),+ }

            pub fn measure(size: usize) -> [f64; 7] {
                let count = if size <= 16 { size } else { (size / size_of::<Ours>()) | 1 };
                let rows = (vec![Ours::default(); count], vec![Rs::default(); count], vec![Derive::default(); count]);
                let (mut ours, mut rs, mut derive) = (gpu_layout::Soa::<Ours>::new(), soa_rs::Soa::<Rs>::new(), DeriveVec::new());
                let against_best = |[us, rs, derive]: [f64; 3]| rs.min(derive) / us;

                let to_columns = race([
                    repeated(|| { ours.clear(); black_box(&mut ours).extend_from_slice(black_box(&rows.0)) }),
                    repeated(|| { rs.clear(); black_box(&mut rs).extend(black_box(&rows.1).iter().copied()) }),
                    repeated(|| { derive.clear(); black_box(&mut derive).extend(black_box(&rows.2).iter().copied()) }),
                ]);
                let push = race([
                    repeated(|| { let soa = black_box(&mut ours); soa.clear(); black_box(&rows.0).iter().for_each(|row| soa.push(*row)) }),
                    repeated(|| { let soa = black_box(&mut rs); soa.clear(); black_box(&rows.1).iter().for_each(|row| soa.push(*row)) }),
                ]);
                let mut rows = rows;
                let to_rows = race([
                    repeated(|| black_box(&ours).copy_to_slice(black_box(&mut rows.0))),
                    repeated(|| black_box(&mut rows.1).iter_mut().zip(black_box(&rs).iter()).for_each(|(out, row)| *out = Rs { $first: *row.$first, $($field: *row.$field),+ })),
                    repeated(|| black_box(&mut rows.2).iter_mut().zip(black_box(&derive).iter()).for_each(|(out, row)| *out = Derive { $first: *row.$first, $($field: *row.$field),+ })),
                ]);
                let iterate = race([
                    repeated(|| black_box(&ours).iter().for_each(|row| { black_box(row.$first); $(black_box(row.$field);)+ })),
                    repeated(|| black_box(&rs).iter().for_each(|row| { black_box(*row.$first); $(black_box(*row.$field);)+ })),
                ]);
                let mutate = race([
                    repeated(|| black_box(&mut ours).iter_mut().for_each(|row| *row.$first += 1.0)),
                    repeated(|| black_box(&mut rs).iter_mut().for_each(|row| *row.$first += 1.0)),
                ]);

                let buffer = SoaLayout::<Ours, Cuda>::new(count, 256).unwrap();
                let (mut bytes, mut staged) = (buffer.to_vec(&rows.0).unwrap(), vec![0_u8; buffer.size()]);
                let upload = race([
                    repeated(|| _ = buffer.write(black_box(&rows.0), black_box(&mut bytes)).unwrap()),
                    repeated(|| {
                        rs.clear();
                        rs.extend(black_box(&rows.1).iter().copied());
                        let mut out = &mut black_box(&mut staged)[..];
                        put(rs.$first(), &mut out);
                        $(put(rs.$field(), &mut out);)+
                    }),
                ]);
                let download = race([
                    repeated(|| buffer.read_into_rows(black_box(&bytes), black_box(&mut rows.0)).unwrap()),
                    repeated(|| black_box(&mut rows.1).iter_mut().zip(black_box(&rs).iter()).for_each(|(out, row)| *out = Rs { $first: *row.$first, $($field: *row.$field),+ })),
                ]);
                if std::env::args().any(|argument| argument == "--verbose") {
                    let nanos = [to_columns, to_rows].map(|times| times.map(|time| (time * 1e9).round()));
                    eprintln!("{} x {count}: to columns and back, in ns: {nanos:?}", $label);
                }
                let against_rs = |[us, rs]: [f64; 2]| rs / us;
                [against_best(to_columns), against_best(to_rows), against_rs(push), against_rs(iterate), against_rs(mutate), against_rs(upload), against_rs(download)]
            }
        })+

        const SHAPES: &[(&str, fn(usize) -> [f64; 7])] = &[$(($label, $module::measure)),+];
    };
}

/// Copies a column to the start of `out`, and moves past it.
fn put<T>(column: &[T], out: &mut &mut [u8]) {
    let to = out.split_off_mut(..size_of_val(column)).unwrap();
    // SAFETY: the lengths are equal, and no field type here has padding.
    unsafe { to.as_mut_ptr().copy_from_nonoverlapping(column.as_ptr().cast(), to.len()) };
}

shapes! {
    "3 fields with two vec3, 28 B": particle { mass: f32, position: Vec3, velocity: Vec3 }
    "4 fields with vec4 and vec2, 32 B": sprite { depth: f32, tint: Vec4, corner: Vec2, layer: u32 }
    "8 floats, 32 B": floats { a: f32, b: f32, c: f32, d: f32, e: f32, f: f32, g: f32, h: f32 }
    "7 fields of 1 to 8 bytes, 24 B": mixed { heat: f32, key: u64, id: u32, x: i16, y: i16, kind: u8, alive: bool }
    "11 fields with vectors, 80 B": body { mass: f32, position: Vec3, velocity: Vec3, spin: Vec4, drag: f32, energy: f64, uv: Vec2, id: u32, group: u16, flags: u8, asleep: bool }
    "16 fields of 4 bytes, 64 B": wide { a: f32, b: f32, c: f32, d: f32, e: u32, f: u32, g: u32, h: u32, i: f32, j: f32, k: f32, l: f32, m: i32, n: i32, o: i32, p: i32 }
}

pub fn run(options: &Options) {
    let titles = [
        "Rows to columns, against the best peer",
        "Columns to rows, against the best peer",
        "Push, against soa-rs",
        "Iterate by value, against soa-rs",
        "Iterate by `&mut`, against soa-rs",
        "Rows to a device buffer, against soa-rs and copies",
        "A device buffer to rows, against soa-rs",
    ];
    let mut tables = titles.map(|title| Table::new(title, options.sizes.iter().map(|size| size.0)));
    for (shape, measure) in SHAPES.iter().filter(|shape| options.wants_shape(shape.0)) {
        for (_, size) in &options.sizes {
            tables
                .iter_mut()
                .zip(measure(*size))
                .for_each(|(table, ratio)| table.add(shape, ratio));
        }
    }
    tables.iter().for_each(Table::print);
}
