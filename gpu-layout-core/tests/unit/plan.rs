//! The planner, against offsets from the std430 and std140 rules of the OpenGL specification.

use super::*;
use crate::describe::{GpuLayout, Of, Vector, describe};
use crate::place::header::header;
use crate::place::sets::{HasRules, Std140, Std430};
use crate::place::structs::place;
use crate::plan::Action;
use core::mem::offset_of;

extern crate std;
use std::vec::Vec;

/// The example in the module's documentation.
#[repr(C)]
struct Light {
    on: bool,
    color: Vector<f32, 3>,
    power: f32,
}

// SAFETY: every field is listed, with its own description and its real offset.
describe!(unsafe impl [] Light = &crate::describe::derived::finish(&place(
    header::<Self, R, V>(("Light", "", 0), 0, false),
    [
        Field::new("on", Of::<bool, R>::LAYOUT, offset_of!(Self, on)),
        Field::new("color", Of::<Vector<f32, 3>, R>::LAYOUT, offset_of!(Self, color)),
        Field::new("power", Of::<f32, R>::LAYOUT, offset_of!(Self, power)),
    ],
)));

fn whole<T: GpuLayout, R: HasRules>() -> Part {
    Part::whole(Of::<T, R>::LAYOUT, Of::<T, R>::LAYOUT.size(), true)
}

/// Each step as (action, host, device, len, zeros), with pairs and loops written out.
fn flatten(part: Part, job: Job) -> Vec<(&'static str, usize, usize, usize, usize)> {
    let name = |action| match action {
        Action::Copy => "copy",
        Action::Bool => "bool",
        _ => "other",
    };
    match part.plan(job) {
        Plan::Steps(steps) => {
            let steps = steps.list[..steps.len].iter();
            steps.map(|it| (name(it.action), it.host, it.device, it.len, it.zeros)).collect()
        }
        Plan::Pair(first, second) => [flatten(first, job), flatten(second, job)].concat(),
        Plan::Loop(Loop { element, host, device, count }) => {
            let moved = |index: usize| {
                let (host, device) =
                    (host + index * element.layout.host_size, device + index * element.end);
                let steps = flatten(element, job).into_iter();
                steps.map(move |it| (it.0, host + it.1, device + it.2, it.3, it.4))
            };
            (0..count).flat_map(moved).collect()
        }
    }
}

#[test]
fn a_write_joins_neighbours_and_fills_the_gap() {
    let steps = flatten(whole::<Light, Std430>(), Job::Write);
    assert_eq!(steps, [("copy", 0, 0, 1, 15), ("copy", 4, 16, 16, 0)]);
}

#[test]
fn a_read_looks_at_all_bytes_of_a_bool_and_at_no_padding() {
    let steps = flatten(whole::<Light, Std430>(), Job::Read);
    assert_eq!(steps, [("bool", 0, 0, 4, 0), ("copy", 4, 16, 16, 0)]);
}

#[test]
fn a_check_without_enums_has_no_steps() {
    assert_eq!(flatten(whole::<[Light; 100], Std430>(), Job::Check), []);
}

#[test]
fn an_array_is_one_copy_only_if_its_strides_agree() {
    assert_eq!(flatten(whole::<[u32; 100], Std430>(), Job::Write), [("copy", 0, 0, 400, 0)]);
    let apart: Vec<_> = (0..100).map(|index| ("copy", 4 * index, 16 * index, 4, 12)).collect();
    assert_eq!(flatten(whole::<[u32; 100], Std140>(), Job::Write), apart);
}

#[test]
fn a_long_array_is_a_loop_over_its_element() {
    let Plan::Loop(body) = whole::<[Light; 100], Std430>().plan(Job::Write) else {
        panic!("it is no loop");
    };
    assert_eq!((body.count, body.element.strides(Job::Write)), (100, (20, 32)));
}

#[test]
fn the_pieces_of_a_heavy_struct_write_each_byte_once_and_in_order() {
    let part = whole::<(u32, [Light; 40], f32, [[f32; 5]; 9], Light), Std140>();
    assert!(matches!(part.plan(Job::Write), Plan::Pair(..)));
    let end = flatten(part, Job::Write).iter().fold(0, |end, &(_, _, device, len, zeros)| {
        assert_eq!(device, end);
        device + len + zeros
    });
    assert_eq!(end, 16 + 40 * 32 + 16 + 9 * 5 * 16 + 32);
}
