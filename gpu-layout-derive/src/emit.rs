//! Writes a shader's data as a Rust expression, in the names of `gpu_layout::__private::shader_data`.
//!
//! It is text that the compiler splits into tokens at once, since `quote!` takes several times as
//! long in a macro that is built without optimisation.

use gpu_layout_reflect::{
    BitField, Constants, List, Location, Member, Reflection, Resource, Str, Type,
};
use std::fmt::{self, Display, Formatter};

/// Shows a value as the expression that makes it.
pub(crate) struct Source<'a, T>(pub &'a T);

/// Implements `Display` for each type's `Source`. The pattern names the value's parts.
macro_rules! sources {
    ($f:ident; $($ty:ty: $pattern:pat => $write:expr,)+) => {$(
        impl Display for Source<'_, $ty> {
            fn fmt(&self, $f: &mut Formatter<'_>) -> fmt::Result {
                let $pattern = self.0;
                $write
            }
        }
    )+};
}

sources! {
    f;
    Reflection: Reflection {
        format, file, types, root, is_buffer, is_kernel, strides, resources, workgroups, constants,
        rules, needs_rules, files: _,
    } => write!(
        f,
        "Reflection {{ format: Format::{format:?}, file: {}, types: {}, root: {root:?}, \
         is_buffer: {is_buffer}, is_kernel: {is_kernel}, strides: {}, resources: {}, \
         workgroups: {}, constants: {}, rules: {}, needs_rules: {needs_rules}, files: List::EMPTY }}",
        Source(file), Source(types), Source(strides), Source(resources), Source(workgroups),
        Source(constants), Source(rules),
    ),
    Option<Str>: text => match text {
        Some(text) => write!(f, "Some({})", Source(text)),
        None => f.write_str("None"),
    },
    BitField: BitField { name, first, width, is_signed, location } => write!(
        f,
        "BitField {{ name: {}, first: {first}, width: {width}, is_signed: {is_signed}, \
         location: {} }}",
        Source(name), Source(location),
    ),
    Member: Member { name, offset, ty, location } => write!(
        f,
        "Member {{ name: {}, offset: {offset}, ty: {ty}, location: {} }}",
        Source(name), Source(location),
    ),
    Resource: Resource { name, slot, kind, count, ty, location } => write!(
        f,
        "Resource {{ name: {}, slot: {slot:?}, kind: ResourceKind::{kind:?}, count: {count}, \
         ty: {ty:?}, location: {} }}",
        Source(name), Source(location),
    ),
    Location: Location { file, line } =>
        write!(f, "Location {{ file: {}, line: {line:?} }}", Source(file)),
    (u64, Location): (stride, location) => write!(f, "({stride}, {})", Source(location)),
    (Str, [u32; 3], Location): (name, size, location) =>
        write!(f, "({}, {size:?}, {})", Source(name), Source(location)),
    Constants: Constants(bytes) => write!(f, "Constants(L(b\"{}\"))", bytes.escape_ascii()),
    Str: text => write!(f, "S({:?})", text.get()),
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
            Type::Struct { name, members, size, align, location }
            | Type::Union { name, members, size, align, location } => {
                let kind = if let Type::Union { .. } = self.0 { "Union" } else { "Struct" };
                let (name, members, location) = (Source(name), Source(members), Source(location));
                write!(
                    f,
                    "Type::{kind} {{ name: {name}, members: {members}, size: {size}, \
                     align: {align:?}, location: {location} }}"
                )
            }
            Type::Char => f.write_str("Type::Char"),
            Type::Bits { storage, fields } => write!(
                f,
                "Type::Bits {{ storage: Scalar::{storage:?}, fields: {} }}",
                Source(fields)
            ),
            Type::Unread(why) => write!(f, "Type::Unread({})", Source(why)),
            Type::Pointer { pointee, stride } => {
                write!(f, "Type::Pointer {{ pointee: {pointee:?}, stride: {stride:?} }}")
            }
        }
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
