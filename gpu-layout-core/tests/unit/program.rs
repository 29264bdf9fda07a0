//! Simulates programs, and compares them with copying each run of each element.

use super::*;

extern crate std;
use std::vec;
use std::vec::Vec;

const fn shape(width: usize, lane: usize) -> Shape {
    Shape { width, lane, registers: 10, costs: (1, 1) }
}

const fn copy(from: usize, to: usize, len: usize) -> Run {
    Run { from, to, len, bool_size: 0 }
}

fn permute(vector: &[u8], shuffle: &Shuffle, lane: usize) -> Vec<u8> {
    let source = |byte: usize| usize::from(shuffle.index[byte - byte % lane]) * lane + byte % lane;
    (0..vector.len()).map(|byte| vector[source(byte)]).collect()
}

/// The bytes under a shuffle's mask, as the back end of that shape would find them.
fn masked(shuffle: &Shuffle, Shape { width, lane, .. }: Shape) -> impl Iterator<Item = usize> {
    (0..width).filter(move |byte| match lane {
        1 => shuffle.mask >> byte & 1 != 0,
        _ => shuffle.index[byte | 3] & 0x80 != 0,
    })
}

fn gather(draft: &Draft, shape: Shape, source: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    for shuffles in draft.shuffles[..draft.len].split_inclusive(|it| it.last) {
        let mut vector = vec![0; shape.width];
        for shuffle in shuffles {
            let mut window = vec![0; shape.width];
            masked(shuffle, shape).for_each(|at| window[at] = source[shuffle.offset as usize + at]);
            let permuted = permute(&window, shuffle, shape.lane);
            vector.iter_mut().zip(permuted).for_each(|(byte, more)| *byte |= more);
        }
        out.extend(vector);
    }
    out[..draft.program.to_len].to_vec()
}

fn scatter(draft: &Draft, shape: Shape, device: &[u8]) -> Vec<u8> {
    let mut out = vec![0; draft.program.from_len];
    let groups = draft.shuffles[..draft.len].split_inclusive(|it| it.last);
    for (vector, shuffles) in device.chunks(shape.width).zip(groups) {
        let mut vector = vector.to_vec();
        vector.resize(shape.width, 0);
        for shuffle in shuffles {
            let permuted = permute(&vector, shuffle, shape.lane);
            masked(shuffle, shape).for_each(|at| out[shuffle.offset as usize + at] = permuted[at]);
        }
    }
    out
}

/// Bytes that are never zero, so that padding stands out.
fn numbered(len: usize) -> Vec<u8> {
    (0..len).map(|index| (index % 251 + 1) as u8).collect()
}

#[test]
fn the_example_of_the_module_is_true() {
    let draft = Draft::new(shape(16, 1), &[copy(0, 0, 12)], (12, 16), false).unwrap();
    assert_eq!((draft.program.elements, draft.len), (2, 2));
    for (shuffle, offset) in draft.shuffles.iter().zip([0, 12]) {
        assert_eq!((shuffle.offset, shuffle.mask), (offset, 0xFFF));
        assert_eq!(shuffle.index[..16], [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 12, 12, 12]);
    }
}

#[test]
fn gathers_and_scatters_equal_plain_copies() {
    let elements: [(&[Run], _); 5] = [
        (&[copy(0, 0, 12)], (12, 16)),
        (&[copy(0, 0, 4), copy(4, 16, 12)], (16, 32)),
        (&[copy(0, 16, 8), copy(8, 0, 12), copy(24, 28, 4)], (28, 36)),
        (&[copy(0, 0, 100), copy(100, 112, 72)], (172, 192)),
        (&[copy(0, 0, 3), copy(3, 4, 2), copy(6, 8, 1)], (7, 10)),
    ];
    for shape in [shape(64, 1), shape(32, 4)] {
        for (runs, (from, to)) in elements {
            let Some(draft) = Draft::new(shape, runs, (from, to), false) else {
                assert_eq!((shape.lane, from), (4, 7), "only odd bytes in wide lanes are refused");
                continue;
            };
            let count = draft.program.elements;
            let (source, mut device) = (numbered(count * from), vec![0; count * to]);
            let mut back = vec![0; count * from];
            for (index, run) in (0..count).flat_map(|it| runs.iter().map(move |run| (it, run))) {
                let bytes = &source[index * from + run.from..][..run.len];
                device[index * to + run.to..][..run.len].copy_from_slice(bytes);
                back[index * from + run.from..][..run.len].copy_from_slice(bytes);
            }
            assert_eq!(gather(&draft, shape, &source), device);
            let draft = Draft::new(shape, runs, (from, to), true).unwrap();
            assert_eq!(scatter(&draft, shape, &device), back);
        }
    }
}

#[test]
fn an_element_with_too_many_shuffles_is_refused() {
    let len = 64 * MAX_SHUFFLES + 4;
    assert!(Draft::new(shape(64, 1), &[copy(0, 0, len)], (len, len + 12), false).is_none());
}
