//! Random structs, and the edits that people make to them.

use fastrand::Rng;

#[derive(Clone, PartialEq)]
pub enum Type {
    /// `f32`, `u32` or `i32`, or else `bool` or the enum `Mode`, which shaders have as `u32`.
    Scalar(&'static str),
    Vector(&'static str, usize),
    /// Columns and rows.
    Matrix(usize, usize),
    Array(Box<Type>, usize),
    /// An index into the [`Family`].
    Struct(usize),
}

pub type Member = (String, Type);

/// Structs that each hold only earlier ones. The last is the one to check, and needs all the others.
#[derive(Clone, PartialEq)]
pub struct Family {
    pub structs: Vec<Vec<Member>>,
    /// Whether the shader stores every matrix by rows.
    pub row_major: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edit {
    Add,
    Drop,
    Swap,
    Retype,
    Rename,
    Resize,
    Transpose,
    Double,
}

pub const EDITS: [Edit; 8] = {
    use Edit::*;
    [Add, Drop, Swap, Retype, Rename, Resize, Transpose, Double]
};

const NUMBERS: [&str; 3] = ["f32", "u32", "i32"];
const NAMES: &str = "position velocity base_color mass near far count flags uv_scale normal time \
    weights bounds fog density radius view_from_world tint index roughness";

impl Family {
    pub fn random(rng: &mut Rng) -> Self {
        let mut structs = Vec::new();
        for inner in 0..rng.usize(1..=3) {
            // Structs share names, as real ones do.
            let mut names: Vec<_> = NAMES.split_whitespace().collect();
            rng.shuffle(&mut names);
            // Members of one type hide the most edits.
            let usual = leaf(rng);
            let mut types: Vec<_> = (0..rng.usize(1..=6))
                .map(|_| if rng.bool() { usual.clone() } else { any(rng, inner, 0) })
                .collect();
            if inner > 0 {
                let (at, nested) = (rng.usize(..types.len()), Type::Struct(inner - 1));
                types[at] =
                    if rng.bool() { nested } else { Type::Array(nested.into(), rng.usize(1..=3)) };
            }
            structs.push(names.into_iter().map(String::from).zip(types).collect());
        }
        Self { structs, row_major: false }
    }

    /// Returns the family after `edit`, if the struct and the member that it picks allow that.
    pub fn edited(&self, edit: Edit, has_row_major: bool, rng: &mut Rng) -> Option<Self> {
        let mut new = self.clone();
        let inner = rng.usize(..self.structs.len());
        let members = &mut new.structs[inner];
        let (at, other) = (rng.usize(..members.len()), rng.usize(..members.len()));
        match edit {
            Edit::Add => {
                let ty = if rng.bool() { members[at].1.clone() } else { leaf(rng) };
                members.insert(rng.usize(..=members.len()), ("added".into(), ty));
            }
            Edit::Drop if members.len() > 1 => _ = members.remove(at),
            Edit::Drop => return None,
            Edit::Swap => members.swap(at, other),
            Edit::Retype => match innermost(&mut members[at].1) {
                Type::Scalar(scalar) | Type::Vector(scalar, _) if rng.bool() => {
                    *scalar = rng.choice(NUMBERS).filter(|new| *new != in_shader(scalar))?;
                }
                ty => *ty = Some(leaf(rng)).filter(|new| !is_same_in_shader(new, ty))?,
            },
            Edit::Rename => members[at].0 += "_new",
            Edit::Resize => match &mut members[at].1 {
                Type::Array(_, len) => {
                    *len = rng.choice([*len - 1, *len + 1, *len * 2]).filter(|len| *len > 0)?
                }
                Type::Vector(_, len) => *len = rng.usize(2..=4),
                Type::Matrix(columns, rows) => *rng.choice([columns, rows])? = rng.usize(2..=4),
                Type::Scalar(_) | Type::Struct(_) => return None,
            },
            Edit::Transpose => match innermost(&mut members[at].1) {
                Type::Matrix(..) if has_row_major && rng.bool() => new.row_major = true,
                Type::Matrix(columns, rows) => std::mem::swap(columns, rows),
                _ => return None,
            },
            Edit::Double => {
                let again: Vec<_> = members
                    .iter()
                    .map(|(name, ty)| (format!("{name}_again"), ty.clone()))
                    .collect();
                members.extend(again);
            }
        }
        (new != *self).then_some(new)
    }
}

pub fn in_shader(scalar: &str) -> &str {
    if NUMBERS.contains(&scalar) { scalar } else { "u32" }
}

/// A struct may wrap or regroup a leaf, which is no edit.
fn is_same_in_shader(new: &Type, old: &Type) -> bool {
    match (new, old) {
        (Type::Scalar(new), Type::Scalar(old)) => in_shader(new) == in_shader(old),
        (_, old) => matches!(old, Type::Struct(_)),
    }
}

fn innermost(ty: &mut Type) -> &mut Type {
    match ty {
        Type::Array(element, _) => innermost(element),
        _ => ty,
    }
}

fn leaf(rng: &mut Rng) -> Type {
    let number = rng.choice(["f32", "f32", "u32", "i32"]).unwrap();
    match rng.u32(..12) {
        0..4 => Type::Scalar(number),
        4 => Type::Scalar(rng.choice(["bool", "Mode"]).unwrap()),
        5..10 => Type::Vector(number, rng.usize(2..=4)),
        _ => Type::Matrix(rng.usize(2..=4), rng.usize(2..=4)),
    }
}

/// A type that may hold the first `structs` of its family.
fn any(rng: &mut Rng, structs: usize, depth: usize) -> Type {
    match rng.u32(..8) {
        0 | 1 if depth < 2 => Type::Array(any(rng, structs, depth + 1).into(), rng.usize(1..=5)),
        2 if structs > 0 => Type::Struct(rng.usize(..structs)),
        _ => leaf(rng),
    }
}
