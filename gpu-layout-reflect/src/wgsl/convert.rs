//! Translates naga's types into ours.

use std::collections::HashMap;

use naga::common::wgsl::ToWgsl;
use naga::proc::Alignment;
use naga::{
    AddressSpace, ArraySize, Handle, ImageClass, ImageDimension, ScalarKind, StorageAccess,
    TypeInner,
};

use super::MAX_NESTING;
use super::extract::{Extract, too_deep};
use super::token::Token;
use crate::{Error, Member, ResourceKind, Scalar, Type};

pub(super) struct Converter<'a> {
    extract: &'a Extract<'a>,
    module: &'a naga::Module,
    pub types: Vec<Type>,
    /// The levels of structs and arrays in each type.
    levels: Vec<usize>,
    /// By content, because naga has a type of its own for each alias and each atomic.
    known: HashMap<Key, usize>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Lanes(Scalar, u8),
    Matrix(Scalar, u8, u8),
    Array(usize, Option<u64>),
    Struct(Handle<naga::Type>),
}

impl<'a> Converter<'a> {
    pub fn new(extract: &'a Extract<'a>, module: &'a naga::Module) -> Self {
        Self { extract, module, types: Vec::new(), levels: Vec::new(), known: HashMap::new() }
    }

    /// Adds the type of the declaration named `root`, and returns its index.
    pub fn add(&mut self, ty: Handle<naga::Type>, root: &Token) -> Result<usize, Error> {
        self.convert(ty, root, root, 0)
    }

    fn convert(
        &mut self,
        handle: Handle<naga::Type>,
        root: &Token,
        place: &Token,
        depth: usize,
    ) -> Result<usize, Error> {
        let program = self.extract.program;
        let sources = &program.sources;
        if depth > MAX_NESTING {
            return Err(too_deep(program, root));
        }
        if let Some(&index) = self.known.get(&Key::Struct(handle)) {
            return Ok(index);
        }
        let unfit = || {
            let message = format!(
                "the type of `{}` cannot be in a buffer: use numbers, with `u32` for a `bool`",
                sources.text(place)
            );
            sources.error(place, message)
        };
        let lanes = |found, count| {
            let found = scalar(found).ok_or_else(unfit)?;
            Ok((Key::Lanes(found, count), Type::Lanes(found, count), 0))
        };
        let ty = &self.module.types[handle];
        let (key, ty, levels) = match ty.inner {
            TypeInner::Scalar(found) | TypeInner::Atomic(found) => lanes(found, 1)?,
            TypeInner::Vector { size, scalar } => lanes(scalar, size as u8)?,
            TypeInner::Matrix { columns, rows, scalar: entry } => {
                let stride = u64::from(Alignment::from(rows) * u32::from(entry.width));
                let scalar = scalar(entry).ok_or_else(unfit)?;
                let (columns, rows) = (columns as u8, rows as u8);
                let matrix = Type::Matrix { scalar, columns, rows, row_major: None, stride };
                (Key::Matrix(scalar, columns, rows), matrix, 0)
            }
            TypeInner::Array { base, size, stride } => {
                let element = self.convert(base, root, place, depth + 1)?;
                let len = length(size).map(u64::from);
                let array = Type::Array { element, len, stride: stride.into() };
                (Key::Array(element, len), array, self.levels[element] + 1)
            }
            TypeInner::Struct { members: ref laid_out, .. } => {
                let copied = ty.name.as_ref().and_then(|name| self.extract.copied.get(name));
                let copied = copied.filter(|copied| copied.members.len() == laid_out.len());
                let copied = copied.ok_or_else(unfit)?;
                let mut members = Vec::new();
                for (member, name) in laid_out.iter().zip(&copied.members) {
                    members.push(Member {
                        name: sources.text(name).to_owned(),
                        offset: member.offset.into(),
                        ty: self.convert(member.ty, root, name, depth + 1)?,
                        location: sources.location(name),
                    });
                }
                let inner = members.iter().map(|member| self.levels[member.ty]).max();
                let name = program.name_of(copied.id);
                let (name, location) = (sources.text(name).to_owned(), sources.location(name));
                (
                    Key::Struct(handle),
                    Type::Struct { name, members, location },
                    inner.unwrap_or(0) + 1,
                )
            }
            _ => return Err(unfit()),
        };
        if levels > MAX_NESTING {
            return Err(too_deep(program, root));
        }
        Ok(*self.known.entry(key).or_insert_with(|| {
            self.types.push(ty);
            self.levels.push(levels);
            self.types.len() - 1
        }))
    }
}

fn scalar(scalar: naga::Scalar) -> Option<Scalar> {
    Some(match (scalar.kind, scalar.width) {
        (ScalarKind::Sint, 2) => Scalar::I16,
        (ScalarKind::Sint, 4) => Scalar::I32,
        (ScalarKind::Sint, 8) => Scalar::I64,
        (ScalarKind::Uint, 2) => Scalar::U16,
        (ScalarKind::Uint, 4) => Scalar::U32,
        (ScalarKind::Uint, 8) => Scalar::U64,
        (ScalarKind::Float, 2) => Scalar::F16,
        (ScalarKind::Float, 4) => Scalar::F32,
        (ScalarKind::Float, 8) => Scalar::F64,
        _ => return None,
    })
}

fn length(size: ArraySize) -> Option<u32> {
    match size {
        ArraySize::Constant(len) => Some(len.get()),
        ArraySize::Dynamic | ArraySize::Pending(_) => None,
    }
}

/// Returns the type of each resource in a variable of type `ty`, and their number.
pub(super) fn element(module: &naga::Module, ty: Handle<naga::Type>) -> (Handle<naga::Type>, u32) {
    match module.types[ty].inner {
        TypeInner::BindingArray { base, size } => (base, length(size).unwrap_or(0)),
        _ => (ty, 1),
    }
}

pub(super) fn resource_kind(space: AddressSpace, ty: &TypeInner) -> ResourceKind {
    match (space, ty) {
        (AddressSpace::Uniform, _) => ResourceKind::Uniform,
        (AddressSpace::Immediate, _) => ResourceKind::PushConstants,
        (AddressSpace::Storage { access }, _) => {
            ResourceKind::Storage { read_only: !access.contains(StorageAccess::STORE) }
        }
        (_, &TypeInner::Image { dim, arrayed, class }) => image(dim, arrayed, class),
        (_, &TypeInner::Sampler { comparison }) => {
            ResourceKind::Sampler { comparison: Some(comparison) }
        }
        (_, TypeInner::AccelerationStructure { .. }) => ResourceKind::AccelerationStructure,
        _ => ResourceKind::Other("variable without an address space"),
    }
}

fn image(dimension: ImageDimension, arrayed: bool, class: ImageClass) -> ResourceKind {
    let dimension = match (dimension, arrayed) {
        (ImageDimension::D1, false) => "1d",
        (ImageDimension::D2, false) => "2d",
        (ImageDimension::D2, true) => "2d_array",
        (ImageDimension::Cube, false) => "cube",
        (ImageDimension::Cube, true) => "cube_array",
        (ImageDimension::D3, false) => "3d",
        (ImageDimension::D1 | ImageDimension::D3, true) => {
            return ResourceKind::Other("array texture of 1 or 3 dimensions");
        }
    };
    let (sample, multisampled) = match class {
        ImageClass::Sampled { kind: ScalarKind::Sint, multi } => ("i32", multi),
        ImageClass::Sampled { kind: ScalarKind::Uint, multi } => ("u32", multi),
        ImageClass::Sampled { multi, .. } => ("f32", multi),
        ImageClass::Depth { multi } => ("depth", multi),
        ImageClass::External => return ResourceKind::Other("external texture"),
        ImageClass::Storage { format, access } => {
            return ResourceKind::StorageTexture {
                dimension,
                format: format.to_wgsl(),
                reads: access.contains(StorageAccess::LOAD),
                writes: access.contains(StorageAccess::STORE),
            };
        }
    };
    ResourceKind::Texture { dimension, sample, multisampled, combined: false }
}
