//! Random groupings of a type's scalars, as reference layouts. Only the unedited ones may pass.

use crate::support::*;
use fastrand::Rng;
use gpu_layout::prelude::*;
use gpu_layout::{Kind, Layout, Select, Shader, ShaderError};

/// An offset, a type and its size.
type Scalar = (usize, &'static str, usize);

structs! {
    Inner { a: f32, b: V2, #[gpu(array)] c: [u32; 3] }
    Padded { a: u32, #[gpu(pad)] d: [u32; 3], e: V4 }
    Mixed { a: V3, b: f32, c: [Inner; 2], d: Matrix<f32, 2, 4>, e: Padded, f: [V2; 3] }
    Floats { a: Matrix<f32, 4, 4>, b: [f32; 6], c: (f32, f32), d: V4, #[gpu(flatten)] e: (V2, f32) }
}

fn scalars(layout: &Layout, start: usize, all: &mut Vec<Scalar>) {
    let mut run = |scalar: gpu_layout::Scalar, start: usize, len: usize| {
        let size = scalar.host_size();
        all.extend((0..len).map(|lane| (start + lane * size, scalar.name(), size)));
    };
    match layout.kind() {
        Kind::Scalar(scalar) => run(scalar, start, 1),
        Kind::Vector(scalar, lanes) => run(scalar, start, lanes),
        Kind::Matrix { scalar, columns, rows, stride, .. } => {
            (0..columns).for_each(|column| run(scalar, start + column * stride, rows));
        }
        Kind::Array { element, len, stride } => {
            (0..len.unwrap()).for_each(|index| scalars(element, start + index * stride, all));
        }
        _ => {
            for field in layout.fields().iter().filter(|field| !field.is_pad()) {
                scalars(field.layout(), start + field.offset(), all);
            }
        }
    }
}

/// Adds a struct of `scalars` to `text`, and returns its name. Without `rows`, it has only structs.
fn group(
    mut scalars: &[Scalar],
    start: usize,
    rows: bool,
    rng: &mut Rng,
    text: &mut String,
) -> String {
    let (name, mut members) =
        (format!("S{}", rng.u64(..)), ["a", "b", "c", "d", "e", "f"].to_vec());
    rng.shuffle(&mut members);
    while let [(offset, ty, size), ..] = *scalars {
        let member = members.pop().unwrap();
        let dense = scalars
            .iter()
            .zip(0..)
            .take_while(|(it, at)| **it == (offset + at * size, ty, size))
            .count();
        let len =
            if members.is_empty() { scalars.len() } else { rng.usize(1..=scalars.len().min(9)) };
        let is_row = rows && len <= dense && rng.u32(..6) == 0;
        let spelled = match len {
            1 => ty.into(),
            2..=4 if is_row && rng.bool() => format!("vec{len}<{ty}>"),
            4 | 6 | 8 if is_row && rng.bool() => {
                format!("array<vec2<{ty}>, {}> stride {}", len / 2, 2 * size)
            }
            _ if is_row => format!("array<{ty}, {len}> stride {size}"),
            _ => group(&scalars[..len], offset, rows, rng, text),
        };
        let member =
            if rows && rng.u32(..16) == 0 { member.into() } else { format!("other_{member}") };
        *text += &format!("{name}.{member}: offset {}, size 0, {spelled}\n", offset - start);
        scalars = &scalars[len..];
    }
    name
}

#[test]
fn what_passes_has_the_same_scalars_and_structs_may_overlap_in_any_way() {
    let layouts = [
        layout::<Mixed, Std430>(),
        layout::<Mixed, Host>(),
        layout::<Floats, ScalarBlock>(),
        layout::<Floats, Std140>(),
    ];
    let (mut rng, mut regrouped) = (Rng::with_seed(1), 0);
    for round in 0..3000 {
        let layout = layouts[round % layouts.len()];
        let mut all = Vec::new();
        scalars(layout, 0, &mut all);
        let (at, edit, rows) = (rng.usize(..all.len()), rng.u32(..8), rng.u32(..4) > 0);
        match edit {
            0 => _ = all.remove(at),
            1 => all[at].1 = "i32",
            2 => all[at..].iter_mut().for_each(|scalar| scalar.0 += 4),
            3 => all.push((layout.size(), "f32", 4)),
            _ => {}
        }
        let mut members = String::new();
        let root = group(&all, 0, rows, &mut rng, &mut members);
        let names: std::collections::BTreeSet<_> =
            members.lines().map(|line| line.split('.').next().unwrap()).collect();
        let structs: String = names
            .iter()
            .map(|name| format!("struct {name}: size {}, align 4\n", layout.size()))
            .collect();
        let text = format!("gpu-layout reference 1\nrules Std430\nroot {root}\n{structs}{members}");

        let shader = Shader::from_source("s.layout", &*text);
        let any_names = !rows || rng.bool();
        match if any_names { shader.any_names() } else { shader }.check(layout, Select::Root) {
            Ok(()) => {
                assert!(edit > 3, "edit {edit} at {at} passes:\n{layout}\n{text}");
                regrouped += usize::from(text.contains('<'));
            }
            Err(error @ ShaderError::Differences(_)) => {
                assert!(edit <= 3 || rows, "{error}\n{layout}\n{text}")
            }
            Err(error) => panic!("{error}"),
        }
    }
    assert!(regrouped > 20, "only {regrouped} groupings with vectors and arrays pass");
}
