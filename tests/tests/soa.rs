//! `Soa` against a `Vec` as its model, and columns on the device.

use gpu_layout::Error;
use gpu_layout::prelude::*;
use gpu_layout::soa::Column;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Copy, Debug, Default, PartialEq, GpuLayout)]
#[repr(u32)]
enum Kind {
    #[default]
    Dust,
    Spark = 7,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, GpuLayout)]
#[gpu(soa)]
struct Motion {
    velocity: Vector<f32, 3>,
    asleep: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, GpuLayout)]
#[repr(C)]
#[gpu(soa)]
struct Particle {
    #[gpu(vector)]
    position: [f32; 3],
    #[gpu(pad)]
    filler: u32,
    #[gpu(soa)]
    motion: Motion,
    len: u32,
    kind: Kind,
    #[gpu(skip)]
    note: Option<&'static str>,
    corner: glam::Vec3A,
}

fn particle(n: u32) -> Particle {
    let x = n as f32;
    Particle {
        position: [x, x + 0.25, x + 0.5],
        filler: 0,
        motion: Motion { velocity: [-x, 1.0, 2.0].into(), asleep: n.is_multiple_of(3) },
        len: n,
        kind: if n.is_multiple_of(2) { Kind::Dust } else { Kind::Spark },
        note: n.is_multiple_of(5).then_some("five"),
        corner: glam::Vec3A::new(x, 3.0, 4.0),
    }
}

fn particles(count: u32) -> Vec<Particle> {
    (0..count).map(particle).collect()
}

#[test]
fn every_operation_agrees_with_a_vec() {
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut soa, mut model) = (Soa::new(), Vec::new());
        for _ in 0..300 {
            let (row, len) = (particle(random.u32(..1000)), model.len());
            let (at, other) = (random.usize(..=len), random.usize(..=len));
            let range = at.min(other)..at.max(other);
            macro_rules! both {
                ($($call:tt)+) => { assert_eq!(soa.$($call)+, model.$($call)+) };
            }
            match random.u32(..17) {
                0 | 1 => both!(push(row)),
                2 => both!(pop()),
                3 => both!(insert(at, row)),
                4 if at < len => both!(remove(at)),
                5 if at < len => both!(swap_remove(at)),
                6 if range.end < len => both!(swap(at, other)),
                7 => both!(truncate(at + len / 2)),
                8 => both!(resize(at + 20, row)),
                9 => both!(retain(|row| row.len % 7 != 0)),
                10 => both!(sort_by_key(|row| row.len / 100)),
                11 => both!(extend_from_slice(&particles(row.len % 70))),
                12 => both!(extend((0..5).map(particle).filter(|row| row.len != 2))),
                13 => both!(shrink_to_fit()),
                14 if at < len => {
                    soa.set(at, row);
                    model[at] = row;
                }
                15 => {
                    soa.slice_mut(range.clone()).iter_mut().for_each(|row| *row.len += 1);
                    model[range.clone()].iter_mut().for_each(|row| row.len += 1);
                }
                _ => soa = soa.clone(),
            }
            assert_eq!(soa.to_vec(), model);
            assert_eq!(soa.get(at), model.get(at).copied());
            assert!(soa.iter().rev().eq(model.iter().rev().copied()));
            assert!(
                soa.capacity() >= soa.len() && soa.columns().motion.asleep.len() == model.len()
            );
        }
    }
}

#[test]
fn columns_are_aligned_slices_of_the_fields() {
    let soa = Soa::from(particles(37));
    let columns: ParticleColumns<'_> = soa.columns();
    assert!(columns.len.iter().copied().eq(0..37));
    assert_eq!(columns.motion.velocity[5], [-5.0, 1.0, 2.0].into());
    assert_eq!(columns.note[5], Some("five"));
    for address in [
        columns.position.as_ptr().addr(),
        columns.motion.asleep.as_ptr().addr(),
        columns.corner.as_ptr().addr(),
    ] {
        assert_eq!(address % 64, 0);
    }
    assert!(Soa::<Particle>::new().columns().corner.is_empty());
}

#[test]
fn slices_chunks_and_iterators_cover_each_row_once() {
    let (mut soa, model) = (Soa::from_iter(particles(50)), particles(50));
    assert_eq!(soa.slice(10..=30).slice(5..).to_vec(), model[15..31]);
    assert!(soa.chunks(8).map(|chunk| chunk.to_vec()).eq(model.chunks(8)));
    assert!(soa.chunks(8).rev().map(|chunk| chunk.to_vec()).eq(model.chunks(8).rev()));
    assert_eq!(
        (soa.chunks(8).len(), soa.iter().nth(49), soa.iter().nth(50)),
        (7, Some(model[49]), None)
    );
    assert_eq!(format!("{soa:?}"), format!("{model:?}"));

    std::thread::scope(|scope| {
        for mut chunk in soa.chunks_mut(7) {
            scope.spawn(move || chunk.columns_mut().len.iter_mut().for_each(|len| *len *= 2));
        }
    });
    assert_ne!(soa, Soa::from(model));
    assert!(soa.into_iter().map(|row| row.len).eq((0..100).step_by(2)));
}

#[test]
fn a_panic_in_a_closure_loses_no_row() {
    let mut soa = Soa::from(particles(10));
    let keep = |row: &Particle| if row.len == 5 { panic!() } else { row.len.is_multiple_of(2) };
    assert!(catch_unwind(AssertUnwindSafe(|| soa.retain(keep))).is_err());
    assert_eq!(soa.columns().len, [0, 2, 4, 5, 6, 7, 8, 9]);

    let key = |row: &Particle| if row.len == 8 { panic!() } else { !row.len };
    assert!(catch_unwind(AssertUnwindSafe(|| soa.sort_by_key(key))).is_err());
    let rows = (20..30).map(|n| if n == 22 { panic!() } else { particle(n) });
    assert!(catch_unwind(AssertUnwindSafe(|| soa.extend(rows))).is_err());
    assert_eq!(soa.to_vec(), [0, 2, 4, 5, 6, 7, 8, 9, 20, 21].map(particle));
}

#[test]
fn an_index_past_the_end_panics_and_changes_nothing() {
    let mut soa = Soa::from(particles(3));
    let attempts: [fn(&mut Soa<Particle>); 7] = [
        |soa| soa.set(3, particle(0)),
        |soa| soa.swap(0, 3),
        |soa| soa.insert(4, particle(0)),
        |soa| _ = soa.remove(3),
        |soa| _ = soa.swap_remove(3),
        |soa| _ = soa.slice(2..=usize::MAX),
        |soa| soa.copy_from_slice(&particles(4)),
    ];
    for attempt in attempts {
        assert!(catch_unwind(AssertUnwindSafe(|| attempt(&mut soa))).is_err());
    }
    assert_eq!(soa.try_reserve(usize::MAX), Err(Error::Overflow));
    assert_eq!(soa.try_reserve(usize::MAX / 64), Err(Error::Overflow));
    #[cfg(target_pointer_width = "64")]
    {
        // No address space is this large.
        let refused = soa.try_reserve(1 << 55);
        assert!(matches!(refused, Err(Error::OutOfMemory { bytes }) if bytes > 1 << 60));
        let spread = SoaLayout::<Particle, Std430>::new(3, 1 << 58).unwrap();
        assert_eq!(spread.to_vec(&soa), Err(Error::OutOfMemory { bytes: spread.size() }));
    }
    assert_eq!(soa.to_vec(), particles(3));
}

#[test]
fn generic_tuple_and_packed_structs_have_columns() {
    #[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
    #[gpu(soa)]
    struct Sample<T, Unit, const N: usize>
    where
        T: Copy,
    {
        #[gpu(array)]
        values: [T; N],
        #[gpu(soa)]
        pair: Pair<T>,
        unit: PhantomData<Unit>,
    }

    #[derive(Clone, Copy, Debug, PartialEq, GpuLayout)]
    #[repr(C, packed)]
    #[gpu(soa)]
    struct Pair<T>(u8, #[gpu(pad)] u8, T);

    let rows: Vec<_> = (0..40)
        .map(|n| Sample::<u64, (), 5> {
            values: [n; 5],
            pair: Pair(n as u8, 0, n * 3),
            unit: PhantomData,
        })
        .collect();
    let soa = Soa::from(&rows[..]);
    assert_eq!((soa.columns().pair.2[13], soa.to_vec()), (39, rows.clone()));

    let buffer = SoaLayout::<Sample<u64, (), 5>, Cuda>::new(40, 1).unwrap();
    assert_eq!(buffer.ranges(), [0..1600, 1600..1640, 1640..1960]);
    assert_eq!(buffer.ptrs(8).unwrap().pair.2.address(), 1648);
    assert_eq!(buffer.read_rows(&buffer.to_vec(&soa).unwrap()).unwrap(), rows);
}

/// Each column as the language stores it: WGSL pads a vec3 and widens a bool, and CUDA does not.
fn expected_columns(rows: &[Particle], wgsl: bool) -> [Vec<u8>; 6] {
    let vec3 = |lanes: [f32; 3]| {
        [bytemuck::cast_slice(&lanes), &[0_u8; 4][..if wgsl { 4 } else { 0 }]].concat()
    };
    let column = |bytes: &dyn Fn(&Particle) -> Vec<u8>| rows.iter().flat_map(bytes).collect();
    [
        column(&|row| vec3(row.position)),
        column(&|row| vec3(*row.motion.velocity)),
        column(&|row| {
            u32::from(row.motion.asleep).to_le_bytes()[..if wgsl { 4 } else { 1 }].to_vec()
        }),
        column(&|row| row.len.to_le_bytes().to_vec()),
        column(&|row| (row.kind as u32).to_le_bytes().to_vec()),
        column(&|row| vec3(row.corner.to_array())),
    ]
}

fn check_device<R: Rules>(wgsl: bool) {
    for (count, alignment) in [(0, 256), (1, 16), (17, 256), (100, 64), (1001, 16)] {
        let (rows, mut expected, mut ranges) = (particles(count), Vec::new(), Vec::new());
        let columns = expected_columns(&rows, wgsl);
        for column in &columns {
            expected.resize(expected.len().next_multiple_of(alignment), 0);
            ranges.push(expected.len()..expected.len() + column.len());
            expected.extend(column);
        }

        let (buffer, soa) =
            (SoaLayout::<Particle, R>::new(rows.len(), alignment).unwrap(), Soa::from(&rows[..]));
        assert_eq!(buffer.ranges(), ranges);
        let mut out = vec![0xCD; expected.len() + 1];
        assert_eq!(buffer.write(&rows, &mut out), Ok(expected.len()));
        assert!(out.pop() == Some(0xCD) && out == expected);
        assert!(buffer.to_vec(&soa).unwrap() == expected);

        const VELOCITY: Column<Particle> = Column::named("motion.velocity");
        let mut alone = vec![0xCD; buffer.range(VELOCITY).len()];
        for source in [(&rows).into(), gpu_layout::soa::Rows::from(&soa)] {
            assert_eq!(buffer.write_column(VELOCITY, source, &mut alone), Ok(columns[1].len()));
            assert!(alone == columns[1]);
            alone.fill(0xCD);
        }

        let without_notes: Vec<_> =
            rows.iter().map(|row| Particle { note: None, ..*row }).collect();
        assert_eq!(buffer.read_rows(&expected).unwrap(), without_notes);
        assert_eq!(buffer.read(&expected).unwrap().to_vec(), without_notes);
        let mut blank: Vec<_> =
            rows.iter().map(|row| Particle { note: row.note, ..Particle::default() }).collect();
        let mut blank_soa = Soa::from(&blank[..]);
        buffer.read_into_rows(&expected, &mut blank).unwrap();
        buffer.read_into(&expected, &mut blank_soa).unwrap();
        assert_eq!((blank, blank_soa), (rows, soa));
    }
}

#[test]
fn columns_take_the_strides_of_the_rule_set() {
    check_device::<WgslStorage>(true);
    check_device::<Cuda>(false);
}

#[test]
fn pointers_are_the_base_plus_each_range() {
    assert_layout!(
        ParticlePtrs,
        size = 48,
        exact(Cuda, ScalarBlock),
        offsets(motion.asleep = 16, corner = 40)
    );
    let buffer = SoaLayout::<Particle, Cuda>::new(10, 128).unwrap();
    let bytes = Cuda::to_vec(&buffer.ptrs(0x1000).unwrap());
    assert_eq!(
        Cuda::read::<Vec<u64>>(&bytes).unwrap(),
        [0x1000, 0x1080, 0x1100, 0x1180, 0x1200, 0x1280]
    );

    let separate = MotionPtrs { velocity: DevicePtr::new(64), asleep: DevicePtr::new(8) };
    assert_eq!(Cuda::as_bytes(&separate), [64_u64, 8].map(u64::to_le_bytes).concat());
}

#[test]
fn bad_input_is_an_error_that_changes_nothing() {
    type Buffer = SoaLayout<Particle, WgslStorage>;
    assert_eq!(Buffer::new(1, 48).err(), Some(Error::BadAlignment(48)));
    assert_eq!(Buffer::new(usize::MAX / 8, 16).err(), Some(Error::Overflow));
    assert_eq!(Buffer::new(1, 1 << (usize::BITS - 1)).err(), Some(Error::Overflow));

    let (buffer, rows) = (Buffer::new(20, 16).unwrap(), particles(20));
    assert_eq!(buffer.ptrs(u64::MAX - 15).err(), Some(Error::Overflow));
    assert_eq!(buffer.ptrs(4).err(), Some(Error::Misaligned { address: 4, align: 16 }));
    let mut short = vec![0xCD; buffer.size() - 1];
    assert_eq!(
        buffer.write(&rows, &mut short),
        Err(Error::TooShort { needed: 1200, available: 1199 })
    );
    assert_eq!(
        buffer.write(&rows[1..], &mut short),
        Err(Error::RowCount { expected: 20, given: 19 })
    );
    assert!(short.iter().all(|&byte| byte == 0xCD));

    let (mut bytes, mut target) = (buffer.to_vec(&rows).unwrap(), vec![Particle::default(); 20]);
    bytes[buffer.range(Column::named("kind")).start + 4 * 18] = 3;
    let message = buffer.read_into_rows(&bytes, &mut target).unwrap_err().to_string();
    assert_eq!(message, "`kind[18]` at byte 872 is 3, which is no value of `Kind`");
    assert!(target.iter().all(|row| *row == Particle::default()));
}

#[test]
fn align_and_size_move_a_column_only_from_inside_its_type() {
    #[derive(Clone, Copy, GpuLayout)]
    #[repr(transparent)]
    struct Spaced(#[gpu(size = 32)] f32);
    #[derive(Clone, Copy, GpuLayout)]
    #[gpu(soa, size = 128)]
    struct Row {
        #[gpu(size = 32)]
        sized: f32,
        #[gpu(align = 64)]
        aligned: f32,
        spaced: Spaced,
    }
    let row = layout::<Row, Std430>();
    assert_eq!((row.fields()[0].size(), row.offset_of("aligned"), row.size()), (32, Some(64), 128));

    let columns = SoaLayout::<Row, Std430>::new(2, 4).unwrap();
    assert_eq!(columns.ranges(), [0..8, 8..16, 16..80]);
    let rows = vec![Row { sized: 1.0, aligned: 2.0, spaced: Spaced(3.0) }; 2];
    let mut expected = [0.0_f32; 20];
    expected[..5].copy_from_slice(&[1.0, 1.0, 2.0, 2.0, 3.0]);
    expected[12] = 3.0;
    assert_eq!(columns.to_vec(&rows).unwrap(), bytemuck::bytes_of(&expected));
}

#[test]
fn a_field_without_data_has_a_null_address_and_shifts_no_other() {
    type Marker = PhantomData<String>;

    /// It has no bytes in Rust, and yet a column.
    #[derive(Clone, Copy)]
    struct Nothing;

    impl From<Nothing> for u32 {
        fn from(_: Nothing) -> Self {
            7
        }
    }

    impl From<u32> for Nothing {
        fn from(_: u32) -> Self {
            Self
        }
    }

    #[derive(Clone, Copy, GpuLayout)]
    #[gpu(soa)]
    struct Tagged<T: Copy> {
        tag: T,
        id: u32,
    }

    #[derive(Clone, Copy, GpuLayout)]
    #[gpu(soa)]
    struct Row {
        unit: (),
        mass: f32,
        marker: Marker,
        #[gpu(soa)]
        inner: Tagged<()>,
        #[gpu(via = u32)]
        sent: Nothing,
        last: u64,
    }

    let ptrs = SoaLayout::<Row, Cuda>::new(4, 64).unwrap().ptrs(0x1000).unwrap();
    assert!(ptrs.unit.is_null() && ptrs.marker.is_null() && ptrs.inner.tag.is_null());
    let addresses = [ptrs.mass.address(), ptrs.inner.id.address(), ptrs.sent.address()];
    assert_eq!((addresses, ptrs.last.address()), ([0x1000, 0x1040, 0x1080], 0x10C0));
}

#[test]
fn layouts_and_columns_compare_and_rows_and_iterators_print() {
    let buffer = |len| SoaLayout::<Motion, Cuda>::new(len, 64).unwrap();
    assert_eq!(buffer(3), buffer(3));
    assert_ne!(buffer(3), buffer(4));
    assert_eq!(Column::<Motion>::named("asleep"), Column::named("asleep"));
    assert_ne!(Column::<Motion>::named("asleep"), Column::named("velocity"));

    let rows = [Motion::default(); 3];
    let soa = Soa::from(rows);
    assert_eq!(format!("{:?}", gpu_layout::soa::Rows::from(&soa)), format!("{rows:?}"));
    assert_eq!(format!("{:?}", soa.chunks(2)), "Chunks { len: 2, .. }");
}
