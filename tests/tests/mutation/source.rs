//! Spells a family of structs in Rust, WGSL and GLSL, in each position.

use crate::model::{Family, Type, in_shader};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Wgsl,
    Glsl,
}

/// Where the struct stands. In a `Table` it is the element of a storage buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    Alone,
    Nested,
    Fixed,
    Element,
    Runtime,
    Trailing,
    Pointee,
    Table,
}

pub const POSITIONS: [Position; 8] = {
    use Position::*;
    [Alone, Nested, Fixed, Element, Runtime, Trailing, Pointee, Table]
};

/// What the structs of every family are put in.
pub const HOLDERS: &str = "#![allow(dead_code)]
use gpu_layout::prelude::*;
#[derive(GpuLayout)] #[repr(u32)] pub enum Mode { Off, On }
#[derive(GpuLayout)] pub struct Nested<T> { before: u32, inner: T, after: f32 }
#[derive(GpuLayout)] pub struct Fixed<T> { items: [T; 3], after: f32 }
#[derive(GpuLayout)] pub struct Trailing<T> { len: u32, items: Vec<T> }
#[derive(GpuLayout)] pub struct Pointee<T> { len: u32, item: DevicePtr<T> }
";

impl Language {
    pub fn rules(self) -> &'static str {
        if self == Self::Wgsl { "WgslStorage" } else { "Std430" }
    }
}

impl Position {
    /// The Rust type of a buffer that has `ty` in this position.
    pub fn rust(self, ty: &str) -> String {
        match self {
            Self::Alone | Self::Element => ty.into(),
            Self::Runtime | Self::Table => format!("Vec<{ty}>"),
            Self::Nested | Self::Fixed | Self::Trailing | Self::Pointee => {
                format!("{self:?}<{ty}>")
            }
        }
    }
}

impl Family {
    /// The name of the struct to check, where the family's names start with `prefix`.
    pub fn root(&self, prefix: &str) -> String {
        format!("{prefix}_{}", self.structs.len() - 1)
    }

    pub fn rust(&self, prefix: &str) -> String {
        fn spell(ty: &Type, prefix: &str) -> String {
            match ty {
                Type::Scalar(scalar) => scalar.to_string(),
                Type::Vector(scalar, lanes) => format!("Vector<{scalar}, {lanes}>"),
                Type::Matrix(columns, rows) => format!("Matrix<f32, {columns}, {rows}>"),
                Type::Array(element, len) => format!("[{}; {len}]", spell(element, prefix)),
                Type::Struct(index) => format!("{prefix}_{index}"),
            }
        }
        self.declare(|index, members| {
            let fields = members.iter().map(|(name, ty)| {
                let attribute = if let Type::Array(..) = ty { "#[gpu(array)] " } else { "" };
                format!("{attribute}{name}: {}, ", spell(ty, prefix))
            });
            format!(
                "#[derive(GpuLayout)] pub struct {prefix}_{index} {{ {}}}\n",
                fields.collect::<String>()
            )
        })
    }

    /// Declares the structs, and a buffer at `binding` with the last of them in `position`.
    pub fn shader(&self, language: Language, position: Position, binding: usize) -> String {
        match language {
            Language::Wgsl => self.wgsl(position, binding),
            Language::Glsl => self.glsl(position, binding),
        }
    }

    fn declare(&self, one: impl Fn(usize, &[(String, Type)]) -> String) -> String {
        self.structs.iter().enumerate().map(|(index, members)| one(index, members)).collect()
    }

    fn wgsl(&self, position: Position, binding: usize) -> String {
        fn spell(ty: &Type, prefix: &str) -> String {
            match ty {
                Type::Scalar(scalar) => in_shader(scalar).into(),
                Type::Vector(scalar, lanes) => format!("vec{lanes}<{scalar}>"),
                Type::Matrix(columns, rows) => format!("mat{columns}x{rows}<f32>"),
                Type::Array(element, len) => format!("array<{}, {len}>", spell(element, prefix)),
                Type::Struct(index) => format!("{prefix}_{index}"),
            }
        }
        let prefix = &format!("S{binding}");
        let structs = self.declare(|index, members| {
            let members =
                members.iter().map(|(name, ty)| format!("{name}: {}, ", spell(ty, prefix)));
            format!("struct {prefix}_{index} {{ {}}}\n", members.collect::<String>())
        });
        let root = self.root(prefix);
        let holder = match position {
            Position::Alone => format!("alias {prefix} = {root};"),
            Position::Nested => {
                format!("struct {prefix} {{ before: u32, inner: {root}, after: f32 }}")
            }
            Position::Fixed => format!("struct {prefix} {{ items: array<{root}, 3>, after: f32 }}"),
            Position::Trailing => format!("struct {prefix} {{ len: u32, items: array<{root}> }}"),
            Position::Element | Position::Runtime | Position::Table => {
                format!("alias {prefix} = array<{root}>;")
            }
            Position::Pointee => unreachable!("WGSL has no addresses"),
        };
        format!(
            "{structs}{holder}\n@group(0) @binding({binding}) var<storage, read_write> b{binding}: {prefix};\n"
        )
    }

    /// Its names are in camel case.
    fn glsl(&self, position: Position, binding: usize) -> String {
        fn spell(ty: &Type, name: String, prefix: &str) -> String {
            let letter =
                |scalar: &str| if scalar == "f32" { String::new() } else { scalar[..1].into() };
            match ty {
                Type::Scalar("f32") => format!("float {name}; "),
                Type::Scalar("i32") => format!("int {name}; "),
                Type::Scalar("bool") => format!("bool {name}; "),
                Type::Scalar(_) => format!("uint {name}; "),
                Type::Vector(scalar, lanes) => format!("{}vec{lanes} {name}; ", letter(scalar)),
                Type::Matrix(columns, rows) => format!("mat{columns}x{rows} {name}; "),
                Type::Array(element, len) => spell(element, format!("{name}[{len}]"), prefix),
                Type::Struct(index) => format!("{prefix}_{index} {name}; "),
            }
        }
        let camel = |name: &str| {
            let mut words = name.split('_');
            let first = words.next().unwrap().to_string();
            words.fold(first, |all, word| all + &word[..1].to_uppercase() + &word[1..])
        };
        let prefix = &format!("S{binding}");
        let mut text = self.declare(|index, members| {
            let members = members.iter().map(|(name, ty)| spell(ty, camel(name), prefix));
            format!("struct {prefix}_{index} {{ {}}};\n", members.collect::<String>())
        });
        let (root, layout) =
            (self.root(prefix), if self.row_major { "std430, row_major" } else { "std430" });
        let members = match position {
            Position::Alone => format!("{root} value;"),
            Position::Nested => format!("uint before; {root} inner; float after;"),
            Position::Fixed => format!("{root} items[3]; float after;"),
            Position::Trailing => format!("uint len; {root} items[];"),
            Position::Element | Position::Runtime | Position::Table => format!("{root} items[];"),
            Position::Pointee => {
                text += &format!(
                    "layout(buffer_reference, {layout}) buffer {prefix}Ref {{ {root} value; }};\n"
                );
                format!("uint len; {prefix}Ref item;")
            }
        };
        text + &format!(
            "layout({layout}, binding = {binding}) buffer {prefix} {{ {members} }} b{binding};\n"
        )
    }
}
