//! Random nests of unions, against the structs that choosing each alternative gives.

use super::support::cuda;
use crate::support::{V2, structs};
use fastrand::Rng;
use gpu_layout::prelude::*;
use gpu_layout::{Layout, Select};

/// Members as they are written, and in each way to write them with no union.
struct Members {
    written: String,
    chosen: Vec<String>,
}

/// Makes members for the 4-byte `words` of a struct. Rust has an `i32` in word 1, and else `f32`s.
fn members(random: &mut Rng, words: std::ops::Range<usize>, depth: usize) -> Members {
    let Some(end) = (!words.is_empty()).then(|| random.usize(words.start + 1..=words.end)) else {
        return Members { written: String::new(), chosen: vec![String::new()] };
    };
    let first = member(random, words.start..end, depth);
    let rest = members(random, end..words.end, depth);
    let joined = |own| rest.chosen.iter().map(move |rest| format!("{own} {rest}"));
    let chosen = first.chosen.iter().flat_map(joined).collect();
    Members { written: format!("{} {}", first.written, rest.written), chosen }
}

fn member(random: &mut Rng, words: std::ops::Range<usize>, depth: usize) -> Members {
    let name = format!("m{}", random.u32(..));
    let holder = if random.bool() { &name } else { "" };
    let wrap = |keyword: &str, body: &str| format!("{keyword} {{ {body} }} {holder};");
    let parts = match random.usize(..if depth < 3 { 3 } else { 1 }) {
        0 => {
            let is_int = (words.start == 1) != (random.usize(..8) == 0);
            let len = if words.len() > 1 { format!("[{}]", words.len()) } else { String::new() };
            let written = format!("{} {name}{len};", if is_int { "int" } else { "float" });
            return Members { chosen: vec![written.clone()], written };
        }
        1 => vec![members(random, words, depth + 1)],
        _ => (0..2).map(|_| member(random, words.clone(), depth + 1)).collect(),
    };
    let body: String = parts.iter().map(|part| &*part.written).collect();
    let chosen = parts.iter().flat_map(|part| &part.chosen).map(|body| wrap("struct", body));
    let keyword = if parts.len() > 1 { "union" } else { "struct" };
    Members { written: wrap(keyword, &body), chosen: chosen.collect() }
}

fn agrees(rust: &Layout, members: &str) -> bool {
    match cuda(&format!("struct S {{ {members} }};")).any_names().check(rust, Select::Name("S")) {
        Ok(()) => true,
        Err(error) if error.differences().is_empty() => panic!("{error}\n{members}"),
        Err(_) => false,
    }
}

#[test]
fn a_struct_with_unions_agrees_exactly_if_one_choice_of_alternatives_does() {
    structs! {
        Flat { a: f32, b: i32, c: f32, d: f32 }
        Head { a: f32, b: i32 }
        Grouped { head: Head, tail: V2 }
        Shifted { a: f32, middle: Middle, d: f32 }
        Middle { b: i32, c: f32 }
    }
    let layouts = [layout::<Flat, Host>(), layout::<Grouped, Host>(), layout::<Shifted, Host>()];
    let (mut random, mut outcomes) = (Rng::with_seed(1), [0; 2]);
    for round in 0..300 {
        let (Members { written, chosen }, rust) =
            (members(&mut random, 0..4, 0), layouts[round % 3]);
        if chosen.len() > 1 {
            let expected = chosen.iter().any(|members| agrees(rust, members));
            assert_eq!(agrees(rust, &written), expected, "{}: {written}", rust.type_name());
            outcomes[usize::from(expected)] += 1;
        }
    }
    assert!(outcomes.iter().all(|count| *count > 50), "{outcomes:?}");
}
