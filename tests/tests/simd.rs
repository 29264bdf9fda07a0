//! Every vector back end against the portable plan, between guard pages.
//!
//! Under valgrind these also show that no padding is loaded: it is uninitialised there.
#![cfg(all(unix, target_arch = "x86_64"))]

use gpu_layout::__private::{Level, limit_simd};
use gpu_layout_tests::corpus::{CASES, Expected};
use gpu_layout_tests::guarded::Guarded;
use gpu_layout_tests::movers::{Leaf, Movers};
use std::mem::MaybeUninit;
use std::sync::Mutex;

/// The back end is global, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

struct Shape {
    name: String,
    movers: Movers,
    leaves: Vec<Leaf>,
    /// The device bytes of a count of elements.
    size: Box<dyn Fn(usize) -> usize>,
}

fn shapes() -> impl Iterator<Item = Shape> {
    let all = CASES.iter().flat_map(|case| case.under.iter().map(move |under| (case.id, under)));
    all.filter_map(|(id, under)| {
        let Expected::Layout(measured) = &under.expected else { return None };
        let (name, movers) =
            (format!("{id} under {}", under.layout.rules().name()), measured.movers?);
        Some(Shape {
            name,
            movers,
            leaves: movers.leaves(),
            size: Box::new(|count| count * measured.size),
        })
    })
    .chain(CASES.iter().filter_map(|case| {
        let (name, columns) = (format!("the columns of {}", case.id), case.columns?);
        Some(Shape {
            name,
            movers: columns.device,
            leaves: columns.device.leaves(),
            size: Box::new(columns.size),
        })
    }))
}

/// The back ends that this CPU has, and that is said aloud when one is missing.
fn levels() -> Vec<Level> {
    let (present, absent): (Vec<_>, Vec<_>) =
        [Level::Avx2, Level::Avx512].into_iter().partition(|&level| limit_simd(level) == level);
    if !absent.is_empty() {
        _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("this CPU cannot test {absent:?}\n").as_bytes(),
        );
    }
    present
}

impl Shape {
    /// Reads `bytes` into `host`, and returns the scalars of the first and last few elements.
    fn read(&self, bytes: &[u8], host: &mut [u8], count: usize) -> Vec<u8> {
        host.fill(0);
        // SAFETY: the callers align `host` for `count` values, and zero is valid for every scalar.
        unsafe { (self.movers.read_into)(bytes, host.as_mut_ptr(), count) }.unwrap();
        self.scalars(host, count)
    }

    fn scalars(&self, host: &[u8], count: usize) -> Vec<u8> {
        let elements = host
            .chunks(self.movers.host_size)
            .enumerate()
            .filter(|(index, _)| *index < 600 || index + 600 > count);
        elements
            .flat_map(|(_, element)| {
                self.leaves.iter().flat_map(|leaf| &element[leaf.offset..][..leaf.size])
            })
            .copied()
            .collect()
    }

    fn write(&self, host: &[u8], count: usize, out: &mut [u8]) {
        // SAFETY: `host` was filled by `read`.
        assert_eq!(unsafe { (self.movers.write)(host.as_ptr(), count, out) }, Ok(out.len()));
    }

    /// Reads random bytes and writes them again, with each back end.
    fn compare(
        &self,
        count: usize,
        levels: &[Level],
        memory: &mut [Guarded; 3],
        random: &mut fastrand::Rng,
    ) {
        let [source, host, destination] = memory;
        let mut place = |align: usize| {
            (if random.bool() { 0 } else { random.usize(..64 / align) * align }, random.bool())
        };
        let (of_source, of_host, of_destination) = (
            place(1),
            place(self.movers.host_align),
            place(if count.is_multiple_of(2) { 4 } else { 1 }),
        );
        let len = (self.size)(count);
        let source = source.window(len, of_source.0, of_source.1);
        // Whole words of zero and lone high bytes are what tell one reading of a `bool` from another.
        let words: Vec<u8> = (0..1021)
            .flat_map(|_| {
                (random.u32(..) & [0, !0, !0, 0xFF00_0000][random.usize(..4)]).to_le_bytes()
            })
            .collect();
        source
            .chunks_mut(words.len())
            .for_each(|chunk| chunk.copy_from_slice(&words[..chunk.len()]));

        let mut results = [Level::Portable].iter().chain(levels).map(|&level| {
            limit_simd(level);
            let margin = of_host.0 + count * self.movers.host_size + 128;
            host.window(margin, 0, of_host.1).fill(0xAB);
            let values = host.window(count * self.movers.host_size, of_host.0, of_host.1);
            let scalars = self.read(source, values, count);

            let margin_out = of_destination.0 + len + 128;
            destination.window(margin_out, 0, of_destination.1).fill(0xCD);
            self.write(values, count, destination.window(len, of_destination.0, of_destination.1));
            values.fill(0);
            let around = (
                host.window(margin, 0, of_host.1).to_vec(),
                destination.window(margin_out, 0, of_destination.1).to_vec(),
            );
            (level, (scalars, around))
        });
        let (_, portable) = results.next().unwrap();
        for (level, result) in results {
            assert!(result == portable, "{level:?} differs on {count} of {}", self.name);
        }
    }
}

#[test]
fn back_ends_agree_on_random_shapes_lengths_and_alignments() {
    let _turn = TURN.lock();
    let (levels, mut random) = (levels(), fastrand::Rng::with_seed(2));
    let mut memory = [(); 3].map(|()| Guarded::new(1 << 20));
    for shape in shapes() {
        let most = (20_000 / (shape.size)(1)).max(4);
        for _ in 0..4 {
            shape.compare(random.usize(..most), &levels, &mut memory, &mut random);
        }
    }
}

#[test]
fn back_ends_agree_beyond_the_cache() {
    let _turn = TURN.lock();
    let (levels, mut random) = (levels(), fastrand::Rng::with_seed(3));
    let mut memory = [(); 3].map(|()| Guarded::new(32 << 20));
    for (index, shape) in shapes().filter(|shape| (shape.size)(1) >= 48).step_by(37).enumerate() {
        let count = (25 << 20) / ((shape.size)(1) + shape.movers.host_size) / 2 * 2 + index % 2;
        shape.compare(count, &levels, &mut memory, &mut random);
    }
}

#[test]
fn uninitialised_padding_never_reaches_the_output() {
    let _turn = TURN.lock();
    for (level, shape) in
        levels().into_iter().flat_map(|level| shapes().map(move |shape| (level, shape)))
    {
        limit_simd(level);
        let count = 2000 / (shape.size)(1) + 2;
        let mut memory =
            Box::<[u64]>::new_uninit_slice((count * shape.movers.host_size).div_ceil(8));
        let host = memory.as_mut_ptr().cast::<MaybeUninit<u8>>();
        for (index, leaf) in
            (0..count).flat_map(|index| shape.leaves.iter().map(move |leaf| (index, leaf)))
        {
            // SAFETY: the scalar lies inside the allocation.
            unsafe {
                host.add(index * shape.movers.host_size + leaf.offset).write_bytes(1, leaf.size)
            };
        }
        let mut out = vec![0xCD; (shape.size)(count)];
        // SAFETY: every scalar is initialised, and 1 is a valid `bool`.
        unsafe { (shape.movers.write)(host.cast(), count, &mut out) }.unwrap();
        let data: usize = shape.leaves.iter().map(|leaf| leaf.size).sum();
        assert_eq!(
            out.iter().map(|&byte| usize::from(byte)).sum::<usize>(),
            count * data,
            "{}",
            shape.name
        );
        // Both are on the heap with no room to spare, where a sanitizer sees any access beyond them.
        // SAFETY: as above.
        unsafe { (shape.movers.read_into)(&out, host.cast(), count) }.unwrap();
    }
}

#[test]
fn a_soa_gives_back_its_rows_and_the_same_buffer() {
    let _turn = TURN.lock();
    let (mut random, mut memory) =
        (fastrand::Rng::with_seed(4), [(); 2].map(|()| Guarded::new(1 << 20)));
    for level in levels().into_iter().chain([Level::Portable]) {
        limit_simd(level);
        for (id, columns) in CASES.iter().filter_map(|case| Some((case.id, case.columns?))) {
            let (movers, count) =
                (columns.device, random.usize(..20_000 / columns.device.host_size + 20));
            let shape = Shape {
                name: id.into(),
                movers,
                leaves: movers.leaves(),
                size: Box::new(columns.size),
            };
            let [from, to] =
                memory.each_mut().map(|memory| memory.window(count * movers.host_size, 0, true));
            let mut bytes = vec![0; (columns.size)(count)];
            random.fill(&mut bytes);
            let scalars = shape.read(&bytes, from, count);
            shape.write(from, count, &mut bytes);

            to.fill(0);
            // SAFETY: both hold `count` valid rows.
            let buffer = unsafe { (columns.through_soa)(from.as_ptr(), to.as_mut_ptr(), count) };
            assert!(buffer == bytes, "{id} on {level:?}");
            assert!(shape.scalars(to, count) == scalars, "{id} on {level:?}");
        }
    }
}
