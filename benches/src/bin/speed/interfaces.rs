//! Every other way in, against what a program would do with encase or with a `Vec`.

use crate::Options;
use crate::timing::{Table, race, repeated};
use encase::{DynamicStorageBuffer, ShaderType, StorageBuffer};
use glam::{Mat3, Vec2, Vec3};
use gpu_layout::DynamicBuffer;
use gpu_layout::prelude::*;
use std::hint::black_box;

/// It is not among the shapes that were tuned on.
#[derive(Clone, Copy, Default, GpuLayout, ShaderType)]
#[gpu(soa)]
struct Emitter {
    rate: f32,
    origin: Vec3,
    spread: Vec2,
    frame: Mat3,
    seed: u32,
}

#[derive(GpuLayout, ShaderType)]
struct Scene {
    wind: Vec3,
    #[shader(size(runtime))]
    emitters: Vec<Emitter>,
}

const STRIDE: usize = layout::<Emitter, WgslStorage>().size();

fn emitters(count: usize) -> Vec<Emitter> {
    (0..count as u32)
        .map(|n| Emitter { seed: n.wrapping_mul(0x9E37_79B9), ..Emitter::default() })
        .collect()
}

fn ratio(ours: impl FnMut(), theirs: impl FnMut()) -> f64 {
    let [us, them] = race([repeated(ours), repeated(theirs)]);
    them / us
}

type Case = (&'static str, fn(Vec<Emitter>, [Vec<u8>; 2]) -> f64);

const BYTES: &[Case] = &[
    ("`to_vec`", |all, _| {
        ratio(
            || drop(black_box(WgslStorage::to_vec(black_box(&all)))),
            || StorageBuffer::new(black_box(&mut Vec::<u8>::new())).write(black_box(&all)).unwrap(),
        )
    }),
    ("`append` to a cleared `Vec`", |all, [mut a, mut b]| {
        ratio(
            || _ = (a.clear(), WgslStorage::append(black_box(&all), black_box(&mut a))),
            || _ = (b.clear(), StorageBuffer::new(black_box(&mut b)).write(black_box(&all))),
        )
    }),
    ("`write_uninit`", |all, [mut a, mut b]| {
        a.clear();
        b.clear();
        ratio(
            || {
                _ = WgslStorage::write_uninit(black_box(&all), black_box(a.spare_capacity_mut()))
                    .unwrap()
            },
            || {
                StorageBuffer::new(black_box(b.spare_capacity_mut()))
                    .write(black_box(&all))
                    .unwrap()
            },
        )
    }),
    ("`write_iter`, against a slice", |all, [mut a, mut b]| {
        ratio(
            || {
                _ = WgslStorage::write_iter(black_box(&all).iter().copied(), black_box(&mut a))
                    .unwrap()
            },
            || StorageBuffer::new(black_box(&mut b[..])).write(black_box(&all)).unwrap(),
        )
    }),
    ("`append_iter`, against a slice", |all, [mut a, mut b]| {
        ratio(
            || {
                _ = (
                    a.clear(),
                    WgslStorage::append_iter(black_box(&all).iter().copied(), black_box(&mut a)),
                )
            },
            || _ = (b.clear(), StorageBuffer::new(black_box(&mut b)).write(black_box(&all))),
        )
    }),
    ("a struct that ends in a `Vec`", |emitters, [mut a, mut b]| {
        let scene = Scene { wind: Vec3::X, emitters };
        ratio(
            || _ = WgslStorage::write(black_box(&scene), black_box(&mut a)).unwrap(),
            || StorageBuffer::new(black_box(&mut b[..])).write(black_box(&scene)).unwrap(),
        )
    }),
    ("dynamic offsets of 128 bytes", |all, [_, mut b]| {
        let mut ours = DynamicBuffer::<WgslStorage>::new(128).unwrap();
        ratio(
            || {
                ours.clear();
                black_box(&all).iter().for_each(|one| _ = black_box(ours.push(one).unwrap()));
            },
            || {
                b.clear();
                let mut theirs = DynamicStorageBuffer::new_with_alignment(black_box(&mut b), 128);
                black_box(&all).iter().for_each(|one| _ = black_box(theirs.write(one).unwrap()));
            },
        )
    }),
    ("`field!` updates of a matrix", |all, [mut a, mut b]| {
        ratio(
            || {
                black_box(&all).iter().enumerate().for_each(|(index, one)| {
                    _ = field!(Emitter, WgslStorage, frame).update(one, index, &mut a).unwrap()
                })
            },
            || {
                black_box(&all).iter().enumerate().for_each(|(index, one)| {
                    StorageBuffer::new(&mut b[index * STRIDE + 48..]).write(&one.frame).unwrap()
                })
            },
        )
    }),
    ("`push_constants`", |all, _| {
        ratio(
            || all.iter().for_each(|one| _ = black_box(&WgslStorage::push_constants(one)[..])),
            || {
                all.iter().for_each(|one| {
                    let mut bytes = [0_u8; STRIDE];
                    StorageBuffer::new(&mut bytes).write(one).unwrap();
                    black_box(&bytes[..]);
                });
            },
        )
    }),
    ("`read` into a new `Vec`", |all, _| {
        let bytes = WgslStorage::to_vec(&all);
        ratio(
            || drop(black_box(WgslStorage::read::<Vec<Emitter>>(black_box(&bytes)).unwrap())),
            || {
                drop(black_box(
                    StorageBuffer::new(black_box(&bytes)).create::<Vec<Emitter>>().unwrap(),
                ))
            },
        )
    }),
];

/// Times the same calls on a `Soa` and on a `Vec`.
macro_rules! both {
    ($label:literal, |$list:ident| $work:expr) => {
        ($label, |mut all, _| {
            let mut soa = Soa::from(&all[..]);
            ratio(
                || {
                    let $list = black_box(&mut soa);
                    _ = black_box($work);
                },
                || {
                    let $list = black_box(&mut all);
                    _ = black_box($work);
                },
            )
        })
    };
}

const LISTS: &[Case] = &[
    both!("`clone`", |list| list.clone()),
    both!("`insert` and `remove` in the middle", |list| (
        list.insert(list.len() / 2, Emitter::default()),
        list.remove(list.len() / 2)
    )),
    both!("`swap_remove` and `push`", |list| (list.swap_remove(0), list.push(Emitter::default()))),
    both!("`retain` of all but one", |list| {
        list.insert(0, Emitter { rate: 1.0, ..Emitter::default() });
        list.retain(|one| one.rate == 0.0)
    }),
    both!("`sort_by_key`, by two keys in turn", |list| (
        list.sort_by_key(|one| one.seed),
        list.sort_by_key(|one| one.seed.swap_bytes())
    )),
    both!("`resize`", |list| {
        let len = list.len();
        (list.clear(), list.resize(len, Emitter::default()))
    }),
];

pub fn run(options: &Options) {
    for (title, cases) in [("Against encase", BYTES), ("`Soa`, against a `Vec` of structs", LISTS)]
    {
        let mut table = Table::new(title, options.sizes.iter().map(|size| size.0));
        for (name, case) in cases.iter().filter(|case| options.wants_shape(case.0)) {
            for &(_, size) in &options.sizes {
                let count = if size <= 16 { size } else { size / STRIDE };
                table.add(
                    name,
                    case(emitters(count), [(); 2].map(|()| vec![1; (count + 1) * STRIDE])),
                );
            }
        }
        table.print();
    }
}
