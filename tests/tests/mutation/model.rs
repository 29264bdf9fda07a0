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
    /// The struct and the member that is aligned to [`WIDE`].
    pub aligned: Option<(usize, usize)>,
    /// The struct that has no padding.
    pub packed: Option<usize>,
}

/// More bytes than five leaves take under any rules.
pub const WIDE: usize = 512;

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
    Reorient,
    Align,
    Pack,
}

/// Those that every language can spell.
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
        Self { structs, row_major: false, aligned: None, packed: None }
    }

    /// The name of the struct to check, where the family's names start with `prefix`.
    pub fn root(&self, prefix: &str) -> String {
        format!("{prefix}_{}", self.structs.len() - 1)
    }

    /// Returns the family after `edit`, if a few tries find a place for it.
    pub fn edited(&self, edit: Edit, rng: &mut Rng) -> Option<Self> {
        (0..32).find_map(|_| self.edited_somewhere(edit, rng))
    }

    /// Each edit changes what the shader sees by its making, so that no layout need be computed.
    fn edited_somewhere(&self, edit: Edit, rng: &mut Rng) -> Option<Self> {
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
            Edit::Retype => {
                let ty = innermost(&mut members[at].1);
                let new = match *ty {
                    Type::Scalar(_) if rng.bool() => Type::Scalar(rng.choice(NUMBERS)?),
                    Type::Vector(_, lanes) if rng.bool() => {
                        Type::Vector(rng.choice(NUMBERS)?, lanes)
                    }
                    _ => leaf(rng),
                };
                *ty = Some(new).filter(|new| !is_same_in_shader(new, ty))?;
            }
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
            Edit::Reorient => {
                new.row_major = matches!(innermost(&mut members[at].1), Type::Matrix(..));
            }
            Edit::Align => {
                let is_leaf = |ty: &Type| !matches!(ty, Type::Array(..) | Type::Struct(_));
                let must_move = at > 0 && members[..at].iter().all(|(_, ty)| is_leaf(ty));
                new.aligned = must_move.then_some((inner, at));
            }
            Edit::Pack => new.packed = follows_padding(members, at).then_some(inner),
        }
        (new != *self).then_some(new)
    }

    /// No rules give the last struct more bytes than this.
    pub fn most_bytes(&self) -> usize {
        fn most(ty: &Type, structs: &[usize]) -> usize {
            match ty {
                Type::Scalar(_) | Type::Vector(..) => 16,
                Type::Matrix(columns, _) => 16 * columns,
                Type::Array(element, len) => len * most(element, structs),
                Type::Struct(index) => structs[*index],
            }
        }
        let padding = if self.aligned.is_some() { 2 * WIDE } else { 0 };
        let mut structs = Vec::new();
        for members in &self.structs {
            structs.push(members.iter().map(|(_, ty)| most(ty, &structs)).sum::<usize>() + padding);
        }
        structs[structs.len() - 1]
    }
}

/// Whether Metal, CUDA, HIP and OpenCL all have padding before the member `at`: it aligns to 8 or
/// 16, and the scalars before it do not add up to a multiple of 8.
fn follows_padding(members: &[Member], at: usize) -> bool {
    fn bytes(ty: &Type) -> Option<usize> {
        match ty {
            Type::Scalar("bool") => Some(1),
            Type::Scalar(_) => Some(4),
            Type::Vector(_, 3) | Type::Matrix(_, 3) | Type::Struct(_) => None,
            Type::Vector(_, lanes) => Some(4 * lanes),
            Type::Matrix(columns, rows) => Some(4 * columns * rows),
            Type::Array(element, len) => Some(len * bytes(element)?),
        }
    }
    let before: Option<usize> = members[..at].iter().map(|(_, ty)| bytes(ty)).sum();
    matches!(members[at].1, Type::Vector(_, 2 | 4) | Type::Matrix(_, 2 | 4))
        && before.is_some_and(|before| before % 8 != 0)
}

pub fn in_shader(scalar: &str) -> &str {
    if NUMBERS.contains(&scalar) { scalar } else { "u32" }
}

/// A struct may wrap or regroup a leaf, which is no edit. An enum's values fit either sign.
fn is_same_in_shader(new: &Type, old: &Type) -> bool {
    match (new, old) {
        (Type::Scalar("Mode"), Type::Scalar("i32"))
        | (Type::Scalar("i32"), Type::Scalar("Mode")) => true,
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
