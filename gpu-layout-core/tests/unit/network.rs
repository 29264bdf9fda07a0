//! Simulates networks, and compares them with copying each element of each row.

use super::*;
use crate::describe::{GpuLayout, Of, Vector};
use crate::place::sets::Std430;

extern crate std;
use std::vec;
use std::vec::Vec;

type Vectors = Vec<Vec<u8>>;

/// A column: an element, and its offset in a row. Its data is at the start on both sides.
type Column = (Part, usize);

fn column<T: GpuLayout>(start: usize) -> Column {
    let layout = Of::<T, Std430>::LAYOUT;
    (Part::whole(layout, layout.stride(), true), start)
}

const fn shape(width: usize, lane: usize) -> Shape {
    Shape { width, lane, registers: 0, costs: (0, 0) }
}

fn network(shape: Shape, columns: &[Column], row_size: usize, job: Job) -> Network {
    let strand = |(index, (part, start)): (usize, &Column)| Strand::new(index, part, *start, job);
    let strands: Vec<_> = columns.iter().enumerate().map(|it| strand(it).unwrap()).collect();
    Network::new(shape, &strands, row_size, 4, job)
}

/// Does to one block what `transpose` does, with arrays for vectors.
struct Machine<'a> {
    network: &'a Network,
    rows: Vec<u8>,
    columns: Vec<Vec<u8>>,
}

impl Machine<'_> {
    fn is_set(&self, shuffle: &Shuffle, byte: usize) -> bool {
        match self.network.shape.lane {
            1 => shuffle.mask >> byte & 1 != 0,
            _ => shuffle.index[byte | 3] & 0x80 != 0,
        }
    }

    fn permute_two(&self, low: &[u8], high: &[u8], shuffle: &Shuffle) -> Vec<u8> {
        let (both, lane) = ([low, high].concat(), self.network.shape.lane);
        let source = |at: usize| usize::from(shuffle.index[at - at % lane]) * lane + at % lane;
        (0..low.len()).map(|at| both[source(at)]).collect()
    }

    /// The node at `index` and its later siblings.
    fn siblings(&self, index: usize) -> Vec<(usize, Node)> {
        let next = |&(index, node): &(usize, Node)| {
            (!node.is_last).then(|| (index + node.size, *self.network.node(index + node.size)))
        };
        core::iter::successors(Some((index, *self.network.node(index))), next).collect()
    }

    fn zeros(&self, node: &Node) -> Vectors {
        vec![vec![0; self.network.shape.width]; node.vectors]
    }

    fn run(&mut self) {
        for (index, root) in self.siblings(0) {
            let (window, mut vectors) = (&root.shuffles[0], self.zeros(&root));
            if !self.network.to_columns {
                self.merge(index + 1, &mut vectors);
            }
            for (at, vector) in vectors.iter_mut().enumerate() {
                let start = window.offset as usize + at * root.len * self.network.row_size;
                for (byte, value) in vector.iter_mut().enumerate() {
                    match (self.is_set(window, byte), self.network.to_columns) {
                        (true, true) => *value = self.rows[start + byte],
                        (true, false) => self.rows[start + byte] = *value,
                        (false, _) => {}
                    }
                }
            }
            if self.network.to_columns {
                self.split(index + 1, &vectors);
            }
        }
    }

    fn split(&mut self, first: usize, parent: &Vectors) {
        for (index, node) in self.siblings(first) {
            let make = |at: usize| {
                let both =
                    self.permute_two(&parent[2 * at], &parent[2 * at + 1], &node.shuffles[0]);
                let is_kept = |byte| !node.has_padding || self.is_set(&node.shuffles[0], byte);
                (0..both.len()).map(|byte| if is_kept(byte) { both[byte] } else { 0 }).collect()
            };
            let own: Vectors = (0..node.vectors).map(make).collect();
            if node.size > 1 {
                self.split(index + 1, &own);
            } else {
                self.columns[node.column] =
                    own.iter().flat_map(|it| &it[..node.len]).copied().collect();
            }
        }
    }

    fn merge(&self, first: usize, parent: &mut Vectors) {
        for (index, node) in self.siblings(first) {
            let mut own = self.zeros(&node);
            if node.size > 1 {
                self.merge(index + 1, &mut own);
            }
            for (at, vector) in own.iter_mut().enumerate() {
                for (byte, value) in vector.iter_mut().enumerate() {
                    if node.size == 1 && self.is_set(&node.shuffles[1], byte) {
                        *value = self.columns[node.column][at * node.len + byte];
                    }
                }
                for (half, shuffle) in node.shuffles.iter().enumerate() {
                    parent[2 * at + half] =
                        self.permute_two(&parent[2 * at + half], vector, shuffle);
                }
            }
        }
    }
}

/// Checks both directions, and returns the columns that each covers.
fn simulate(shape: Shape, columns: &[Column], row_size: usize) -> [u64; 2] {
    let rows: Vec<u8> = (0..shape.width / 4 * row_size).map(|it| (it % 251 + 1) as u8).collect();
    [Job::Write, Job::Read].map(|job| {
        let network = &network(shape, columns, row_size, job);
        let (mut transposed, mut back) = (vec![Vec::new(); columns.len()], vec![0; rows.len()]);
        for (index, (part, start)) in columns.iter().enumerate() {
            let size = part.layout.host_size;
            for at in (*start..rows.len()).step_by(row_size) {
                if network.covered >> index & 1 != 0 {
                    transposed[index].extend(&rows[at..at + size]);
                    transposed[index].extend(vec![0; part.end - size]);
                    back[at..at + size].copy_from_slice(&rows[at..at + size]);
                }
            }
        }
        let mut machine = match network.to_columns {
            true => Machine { network, rows: rows.clone(), columns: vec![vec![]; columns.len()] },
            false => Machine { network, rows: vec![0; rows.len()], columns: transposed.clone() },
        };
        machine.run();
        assert_eq!(machine.columns, transposed);
        assert_eq!(&machine.rows, if network.to_columns { &rows } else { &back });
        network.covered
    })
}

#[test]
fn the_example_of_the_module_is_true() {
    let columns = [0, 4, 8, 12].map(column::<u32>);
    let network = network(shape(16, 4), &columns, 16, Job::Write);
    let nodes = &network.nodes[..network.len];
    assert!(nodes.iter().map(|node| node.vectors).eq([4, 2, 1, 1, 2, 1, 1]));
    let words = |node: &Node| [0, 4, 8, 12].map(|byte| node.shuffles[0].index[byte]);
    assert_eq!((words(&nodes[1]), words(&nodes[2])), ([0, 1, 4, 5], [0, 2, 4, 6]));
    assert_eq!(simulate(shape(16, 4), &columns, 16), [0b1111; 2]);
}

#[test]
fn rows_of_words_are_transposed_at_every_width() {
    for count in 2..=16 {
        let columns: Vec<_> = (0..count).map(|index| column::<u32>(4 * index)).collect();
        let all = (1 << count) - 1;
        assert_eq!(simulate(shape(64, 1), &columns, 4 * count), [all; 2]);
        assert_ne!(simulate(shape(32, 4), &columns, 4 * count)[0], 0);
    }
}

#[test]
fn padding_becomes_zero_and_gaps_in_rows_stay() {
    type Vec3 = Vector<f32, 3>;
    let columns = [column::<Vec3>(0), column::<f32>(12), column::<Vec3>(20), column::<u64>(32)];
    assert_eq!(simulate(shape(64, 1), &columns, 44), [0b1111; 2]);
    assert_eq!(simulate(shape(32, 4), &columns, 44)[0], 0b0111);
}

#[test]
fn bytes_need_lanes_of_a_byte() {
    let columns = [column::<u8>(0), column::<u16>(2), column::<u32>(4), column::<u32>(8)];
    assert_eq!(simulate(shape(64, 1), &columns, 12), [0b1111; 2]);
    assert_eq!(simulate(shape(32, 4), &columns, 12)[0], 0b1100);
}

#[test]
fn a_long_row_has_a_tree_for_each_window() {
    let columns: Vec<_> = (0..12).map(|index| column::<Vector<f32, 4>>(16 * index)).collect();
    assert_eq!(simulate(shape(64, 1), &columns, 192), [0xFFF; 2]);
    assert_eq!(simulate(shape(32, 4), &columns, 192), [0xFFF; 2]);
}
