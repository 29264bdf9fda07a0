//! Turns a module's types and their decorations into [`Type`]s.

use std::collections::HashMap;

use gpu_layout_model::Scalar;
use gpu_layout_model::limits::MAX_DEPTH;
use gpu_layout_model::shader::{Format, Member, Reflection, Type};

use super::module::{Definition, Module};
use super::names::{Dialect, Wrapper};
use crate::error::{Error, ErrorKind};
use crate::shapes::end_of;
use crate::type_list::TypeList;

/// A matrix's stride and whether it is `RowMajor`. SPIR-V puts both on the member that holds it.
type MatrixLayout = Option<(u32, bool)>;

/// What a message blames: the outermost type, or the nearest member.
#[derive(Clone, Copy)]
struct Place {
    id: u32,
    member: Option<u32>,
}

/// The types converted so far.
pub(super) struct Types<'a> {
    module: &'a Module,
    list: TypeList,
    /// The constants that give arrays their lengths.
    pub lengths: Vec<u32>,
    done: HashMap<(u32, MatrixLayout), usize>,
    /// Pointers that await their pointee. They may form a cycle, or a chain too long for the stack.
    pointers: Vec<(usize, u32, Place)>,
}

impl<'a> Types<'a> {
    pub fn new(module: &'a Module) -> Self {
        let (list, lengths, done, pointers) = Default::default();
        Self { module, list, lengths, done, pointers }
    }

    /// Adds the type `id` with all that it needs, and returns its index.
    pub fn add(&mut self, id: u32) -> Result<usize, Error> {
        let root = self.convert(id, None, Place { id, member: None }, 0)?;
        while let Some((pointer, pointee, place)) = self.pointers.pop() {
            let index = self.convert(pointee, None, place, 0)?;
            if let Type::Pointer { pointee, .. } = &mut self.list.all[pointer] {
                *pointee = Some(index);
            }
        }
        Ok(root)
    }

    /// Returns the types, if every length in them is settled.
    pub fn finish(self) -> Result<Reflection, Error> {
        self.module.require_settled(self.lengths)?;
        let format =
            if self.module.dialect == Dialect::Slang { Format::SlangSpirv } else { Format::Spirv };
        Ok(Reflection { format, types: self.list.all.into(), ..Reflection::default() })
    }

    fn convert(
        &mut self,
        id: u32,
        matrix: MatrixLayout,
        place: Place,
        depth: usize,
    ) -> Result<usize, Error> {
        let definition = self.module.definitions.get(&id);
        let holds_matrix =
            matches!(definition, Some(Definition::Matrix { .. } | Definition::Array { .. }));
        let key = (id, matrix.filter(|_| holds_matrix));
        let converted = match self.done.get(&key) {
            Some(&converted) => converted,
            None if depth > MAX_DEPTH => return Err(self.too_deep(place)),
            None => self.build(id, matrix, place, depth)?,
        };
        if !self.list.fits(converted, depth) {
            return Err(self.too_deep(place));
        }
        self.done.insert(key, converted);
        Ok(converted)
    }

    fn build(
        &mut self,
        id: u32,
        matrix: MatrixLayout,
        place: Place,
        depth: usize,
    ) -> Result<usize, Error> {
        let module = self.module;
        let ty = match module.definitions.get(&id) {
            Some(&Definition::Scalar(scalar)) if scalar != Scalar::Bool => Type::Lanes(scalar, 1),
            Some(Definition::Vector { .. }) => {
                let (scalar, lanes) = self.vector(id).ok_or_else(|| self.unsupported(place))?;
                Type::Lanes(scalar, lanes)
            }
            Some(&Definition::Matrix { column, columns }) => {
                let (stride, row_major) = matrix
                    .ok_or_else(|| self.undecorated(place, "`MatrixStride` or no matrix order"))?;
                let transposed = module.dialect.transposes();
                let ty = self.matrix(column, columns.into(), stride, row_major, transposed);
                ty.ok_or_else(|| self.unsupported(place))?
            }
            Some(&Definition::Array { element, len }) => {
                let stride = self.array_stride(id, place)?.into();
                let len = len.map(|len| self.length(len, place)).transpose()?;
                let element = self.convert(element, matrix, place, depth + 1)?;
                Type::Array { element, len, stride }
            }
            Some(Definition::Struct { members, .. }) => match module.unwrap(id) {
                Some((Wrapper::Array, array)) => {
                    return self.convert(array, self.matrix_layout(id, 0), place, depth);
                }
                Some((Wrapper::Matrix { row_major }, array)) => {
                    self.stored_matrix(array, row_major, place)?
                }
                None => self.structure(id, members, depth)?,
            },
            Some(&Definition::Pointer { pointee, physical: true }) => {
                if let Some(pointee) = pointee.filter(|&pointee| module.has_layout(pointee)) {
                    self.pointers.push((self.list.all.len(), pointee, place));
                }
                let stride = module.decorations(id).array_stride.map(u64::from);
                let stride = stride.filter(|_| module.indexed_pointers.contains(&id));
                Type::Pointer { pointee: None, stride }
            }
            _ => return Err(self.unsupported(place)),
        };
        Ok(self.list.push(ty))
    }

    fn structure(&mut self, id: u32, types: &[u32], depth: usize) -> Result<Type, Error> {
        let module = self.module;
        let name = module.struct_name(id);
        let location = module.lines.of_struct(name).cloned().unwrap_or_else(|| module.location(id));
        let mut members = Vec::new();
        for (index, &ty) in (0..).zip(types) {
            let place = Place { id, member: Some(index) };
            let offset = module.member_decorations(id, index).offset;
            let offset = offset.ok_or_else(|| self.undecorated(place, "`Offset`"))?;
            let ty = self.convert(ty, self.matrix_layout(id, index), place, depth + 1)?;
            let member = module.member_name(id, index);
            let location = module.lines.of_member(name, index, member).unwrap_or(&location).clone();
            members.push(Member { name: member.into(), offset: offset.into(), ty, location });
        }
        members.sort_by_key(|member| member.offset);
        let size = members
            .last()
            .map_or(0, |last| last.offset.saturating_add(end_of(&self.list.all, last.ty)));
        Ok(Type::Struct { name: name.into(), members: members.into(), size, align: None, location })
    }

    fn vector(&self, id: u32) -> Option<(Scalar, u8)> {
        let &Definition::Vector { lane, lanes: lanes @ 2..=4 } =
            self.module.definitions.get(&id)?
        else {
            return None;
        };
        Some((self.module.scalar(lane).filter(|&scalar| scalar != Scalar::Bool)?, lanes as u8))
    }

    /// A matrix of `count` columns of the type `vector`, or its transpose in the same bytes.
    fn matrix(
        &self,
        vector: u32,
        count: u64,
        stride: u32,
        row_major: bool,
        transposed: bool,
    ) -> Option<Type> {
        let (scalar, lanes) = self.vector(vector)?;
        let count = (2..=4).contains(&count).then_some(count as u8)?;
        let (columns, rows) = if transposed { (lanes, count) } else { (count, lanes) };
        let row_major = Some(row_major != transposed);
        Some(Type::Matrix { scalar, columns, rows, row_major, stride: stride.into() })
    }

    /// The matrix that Slang stores as an array of its rows or columns.
    fn stored_matrix(&mut self, array: u32, row_major: bool, place: Place) -> Result<Type, Error> {
        let Some(&Definition::Array { element, len: Some(len) }) =
            self.module.definitions.get(&array)
        else {
            return Err(self.unsupported(place));
        };
        let (count, stride) = (self.length(len, place)?, self.array_stride(array, place)?);
        self.matrix(element, count, stride, false, row_major).ok_or_else(|| self.unsupported(place))
    }

    fn matrix_layout(&self, id: u32, member: u32) -> MatrixLayout {
        let decorations = self.module.member_decorations(id, member);
        decorations.matrix_stride.zip(decorations.row_major)
    }

    fn array_stride(&self, id: u32, place: Place) -> Result<u32, Error> {
        let stride = self.module.decorations(id).array_stride;
        stride.ok_or_else(|| self.undecorated(place, "`ArrayStride`"))
    }

    fn length(&mut self, constant: u32, place: Place) -> Result<u64, Error> {
        self.lengths.push(constant);
        let len = self.module.constants.value(constant);
        len.ok_or_else(|| {
            self.module.unknown_constant(&format!("length of {}", self.describe(place)))
        })
    }

    fn describe(&self, Place { id, member }: Place) -> String {
        let owner = match self.module.struct_name(id) {
            "" => format!("%{id}"),
            name => name.into(),
        };
        match member.map(|index| (index, self.module.member_name(id, index))) {
            None => format!("`{owner}`"),
            Some((index, "")) => format!("member {index} of `{owner}`"),
            Some((_, name)) => format!("`{owner}.{name}`"),
        }
    }

    fn undecorated(&self, place: Place, decoration: &str) -> Error {
        self.module.invalid(format!("{} has no {decoration}", self.describe(place)))
    }

    fn unsupported(&self, place: Place) -> Error {
        self.module.error(
            ErrorKind::Unsupported,
            format!("{} has a type whose bytes cannot be described", self.describe(place)),
            "use integers of 8 to 64 bits, floats of 16 to 64 bits, buffer references, \
             or vectors and matrices with 2 to 4 to a side",
        )
    }

    fn too_deep(&self, place: Place) -> Error {
        self.module.error(
            ErrorKind::Limit,
            format!("types nest more than {MAX_DEPTH} levels deep at {}", self.describe(place)),
            "use fewer levels; each struct and each array dimension is one",
        )
    }
}

impl Module {
    /// If the struct `id` only stands in for an array or a matrix: which, and the array in it.
    pub(super) fn unwrap(&self, id: u32) -> Option<(Wrapper, u32)> {
        let Definition::Struct { members, .. } = self.definitions.get(&id)? else { return None };
        let &[array] = &members[..] else { return None };
        let Definition::Array { .. } = self.definitions.get(&array)? else { return None };
        let wrapper = self.dialect.wrapper(self.name(id))?;
        (self.member_decorations(id, 0).offset == Some(0)).then_some((wrapper, array))
    }

    /// Whether the type `id` says where its bytes are, with no member to decorate it.
    fn has_layout(&self, id: u32) -> bool {
        match self.definitions.get(&id) {
            Some(Definition::Scalar(scalar)) => *scalar != Scalar::Bool,
            Some(Definition::Vector { .. } | Definition::Pointer { .. }) => true,
            Some(Definition::Array { .. }) => self.decorations(id).array_stride.is_some(),
            Some(Definition::Struct { laid_out, .. }) => *laid_out,
            _ => false,
        }
    }

    pub(super) fn unknown_constant(&self, what: &str) -> Error {
        self.error(
            ErrorKind::Unsupported,
            format!("cannot work out the {what}"),
            "make it a constant, or integer arithmetic on specialization constants",
        )
    }
}
