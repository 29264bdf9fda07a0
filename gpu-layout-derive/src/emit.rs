//! Writes a shader's data as a Rust expression, in the names of `gpu_layout::__private::shader_data`.
//!
//! It is text that the compiler splits into tokens at once, since `quote!` takes several times as
//! long in a macro that is built without optimisation.

use gpu_layout_reflect::{Constants, List, Location, Member, Reflection, Resource, Str, Type};
use std::fmt::{self, Display, Formatter};

/// Shows a value as the expression that makes it.
pub(crate) struct Source<'a, T>(pub &'a T);

impl Display for Source<'_, Reflection> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Reflection {
            format,
            file,
            types,
            root,
            is_buffer,
            strides,
            resources,
            workgroups,
            constants,
            rules: _,
            files: _,
        } = self.0;
        write!(
            f,
            "Reflection {{ format: Format::{format:?}, file: {}, types: {}, root: {root:?}, \
             is_buffer: {is_buffer}, \
             strides: {}, resources: {}, workgroups: {}, constants: {}, \
             rules: None, files: List::EMPTY }}",
            Source(file),
            Source(types),
            Source(strides),
            Source(resources),
            Source(workgroups),
            Source(constants),
        )
    }
}

impl Display for Source<'_, Type> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Type::Lanes(scalar, lanes) => write!(f, "Type::Lanes(Scalar::{scalar:?}, {lanes})"),
            Type::Enum(scalar, values) => {
                write!(f, "Type::Enum(Scalar::{scalar:?}, {})", Source(values))
            }
            Type::Matrix { scalar, columns, rows, row_major, stride } => write!(
                f,
                "Type::Matrix {{ scalar: Scalar::{scalar:?}, columns: {columns}, rows: {rows}, \
                 row_major: {row_major:?}, stride: {stride} }}"
            ),
            Type::Array { element, len, stride } => {
                write!(f, "Type::Array {{ element: {element}, len: {len:?}, stride: {stride} }}")
            }
            Type::Struct { name, members, size, location } => {
                let (name, members, location) = (Source(name), Source(members), Source(location));
                write!(
                    f,
                    "Type::Struct {{ name: {name}, members: {members}, size: {size}, location: {location} }}"
                )
            }
            Type::Pointer { pointee, stride } => {
                write!(f, "Type::Pointer {{ pointee: {pointee:?}, stride: {stride:?} }}")
            }
        }
    }
}

impl Display for Source<'_, Member> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Member { name, offset, ty, location } = self.0;
        let (name, location) = (Source(name), Source(location));
        write!(f, "Member {{ name: {name}, offset: {offset}, ty: {ty}, location: {location} }}")
    }
}

impl Display for Source<'_, Constants> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Constants(L(b\"{}\"))", self.0.0.escape_ascii())
    }
}

impl Display for Source<'_, Resource> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Resource { name, slot, kind, count, ty, location } = self.0;
        let (name, location) = (Source(name), Source(location));
        write!(
            f,
            "Resource {{ name: {name}, slot: {slot:?}, kind: ResourceKind::{kind:?}, count: {count}, \
             ty: {ty:?}, location: {location} }}"
        )
    }
}

impl Display for Source<'_, (u64, Location)> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0.0, Source(&self.0.1))
    }
}

impl Display for Source<'_, (Str, [u32; 3], Location)> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {:?}, {})", Source(&self.0.0), self.0.1, Source(&self.0.2))
    }
}

impl Display for Source<'_, Location> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Location {{ file: {}, line: {:?} }}", Source(&self.0.file), self.0.line)
    }
}

impl Display for Source<'_, Str> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "S({:?})", self.0.get())
    }
}

impl<T> Display for Source<'_, List<T>>
where
    for<'a> Source<'a, T>: Display,
{
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            // Each `&[]` would be a const of its own to the compiler.
            return f.write_str("List::EMPTY");
        }
        f.write_str("L(&[")?;
        self.0.iter().try_for_each(|item| write!(f, "{},", Source(item)))?;
        f.write_str("])")
    }
}
