//! Translates naga's types into ours.

use std::collections::HashMap;

use gpu_layout_model::Scalar;
use gpu_layout_model::limits::MAX_DEPTH;
use gpu_layout_model::shader::{Constants, Member, Reflection, ResourceKind, Type};
use naga::common::wgsl::ToWgsl;
use naga::proc::Alignment;
use naga::{
    AddressSpace, ArraySize, Handle, ImageClass, ImageDimension, ScalarKind, StorageAccess,
    TypeInner,
};

use super::constants::integer;
use super::extract::{Extract, align_of, too_deep};
use super::portable::{self, Placed, Room};
use crate::error::{Error, ErrorKind};
use crate::source::token::Token;
use crate::type_list::TypeList;

pub(super) struct Converter<'a> {
    extract: &'a Extract<'a>,
    module: &'a naga::Module,
    types: TypeList,
    rooms: Vec<Room>,
    /// The values of the integer constants.
    values: HashMap<&'a str, i128>,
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
        let constants = module.constants.iter();
        let values =
            constants.filter_map(|(_, it)| Some((it.name.as_deref()?, integer(module, it.init)?)));
        let (types, rooms, known) = Default::default();
        Self { extract, module, types, rooms, values: values.collect(), known }
    }

    /// Returns the types, with the constants if any integer may be an enum.
    pub fn finish(self) -> Reflection {
        let is_integer = |ty: &Type| matches!(ty, Type::Lanes(scalar, _) if !scalar.is_float());
        let constants = match self.types.all.iter().any(is_integer) {
            true => self.extract.program.constants().clone(),
            false => Constants::default(),
        };
        Reflection { types: self.types.all.into(), constants, ..Reflection::default() }
    }

    /// Refuses an array of the type `element` at `place`, if naga's `stride` is not portable.
    pub fn require_stride(&self, element: usize, stride: u32, place: &Token) -> Result<(), Error> {
        portable::array(self.rooms[element], stride.into(), place, &self.extract.program.sources)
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
        if depth > MAX_DEPTH {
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
            sources.error_of(ErrorKind::Unsupported, place, message)
        };
        let lanes = |found, count: u8| {
            let found = scalar(found).ok_or_else(unfit)?;
            let align = Type::Lanes(found, count.next_power_of_two()).size();
            Ok((Key::Lanes(found, count), Type::Lanes(found, count), align))
        };
        let ty = &self.module.types[handle];
        let (key, ty, align) = match ty.inner {
            TypeInner::Scalar(found) | TypeInner::Atomic(found) => lanes(found, 1)?,
            TypeInner::Vector { size, scalar } => lanes(scalar, size as u8)?,
            TypeInner::Matrix { columns, rows, scalar: entry } => {
                let stride = u64::from(Alignment::from(rows) * u32::from(entry.width));
                let scalar = scalar(entry).ok_or_else(unfit)?;
                let (columns, rows) = (columns as u8, rows as u8);
                let matrix = Type::Matrix { scalar, columns, rows, row_major: None, stride };
                (Key::Matrix(scalar, columns, rows), matrix, stride)
            }
            TypeInner::Array { base, size, stride } => {
                let element = self.convert(base, root, place, depth + 1)?;
                self.require_stride(element, stride, place)?;
                let len = length(size).map(u64::from);
                let array = Type::Array { element, len, stride: stride.into() };
                (Key::Array(element, len), array, self.rooms[element].align)
            }
            TypeInner::Struct { members: ref laid_out, span } => {
                let title = ty.name.as_deref().unwrap_or_default();
                let copied = self.extract.copied.get(title);
                let copied = copied.filter(|copied| copied.members.len() == laid_out.len());
                let copied = copied.ok_or_else(unfit)?;
                let (mut members, mut placed) = (Vec::new(), Vec::new());
                for (index, (member, name)) in laid_out.iter().zip(&copied.members).enumerate() {
                    let (ty, offset) =
                        (self.convert(member.ty, root, name, depth + 1)?, member.offset.into());
                    let align =
                        self.values.get(&*align_of(title, index)).map(|&align| align as u64);
                    placed.push(Placed { name, offset, room: self.rooms[ty], align });
                    let (name, location) = (sources.text(name).into(), sources.location(name));
                    members.push(Member { name, offset, ty, location });
                }
                let Room { size, align } = portable::structure(&placed, span.into(), sources)?;
                let name = program.name_of(copied.id);
                let (name, location) = (sources.text(name).into(), sources.location(name));
                let ty =
                    Type::Struct { name, members: members.into(), size, align: None, location };
                (Key::Struct(handle), ty, align)
            }
            _ => return Err(unfit()),
        };
        let index = *self.known.entry(key).or_insert_with(|| {
            self.rooms.push(Room { size: ty.size(), align });
            self.types.push(ty)
        });
        if self.types.fits(index, 0) { Ok(index) } else { Err(too_deep(program, root)) }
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
