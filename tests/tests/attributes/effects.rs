//! The kinds of field, and what the manual promises of each attribute.

use gpu_layout::__private::{Of, is_valid};
use gpu_layout::prelude::*;
use gpu_layout::{Annotations, Field, Kind, Layout, Scalar, VertexAttribute};
use std::panic;

#[derive(Clone, Copy, Default, GpuLayout)]
#[repr(u32)]
pub enum Mode {
    #[default]
    Only,
}

#[derive(Clone, Copy, Default, GpuLayout)]
#[repr(C)]
#[gpu(soa)]
pub struct Pair(u32, u32);

#[derive(Clone, Copy, Default, GpuLayout)]
#[repr(C)]
#[gpu(align = 32)]
pub struct Aligned(u32, u32);

#[derive(Clone, Copy, Default, GpuLayout)]
#[repr(transparent)]
pub struct Newtype([u32; 2]);

#[derive(Clone, Copy)]
pub struct Flags<B>(B);

impl<B: bitflags::Bits> bitflags::Flags for Flags<B> {
    const FLAGS: &'static [bitflags::Flag<Self>] = &[];
    type Bits = B;

    fn bits(&self) -> B {
        self.0
    }

    fn from_bits_retain(bits: B) -> Self {
        Self(bits)
    }
}

/// The kinds that each attribute fits when it is alone, so that refusing everything cannot pass.
const FITS: [(&str, &str, &str); 16] = [
    (
        "struct",
        "vector",
        "Vector<f32, 2> | [u8; 4] | [[f32; 2]; 2] | [Pair; 2] | Pair | Newtype | Box<Pair> | Vec<Pair>",
    ),
    ("struct", "matrix", "Matrix<f32, 2, 2> | [[f32; 2]; 2]"),
    ("struct", "row_major", "Matrix<f32, 2, 2> | [[f32; 2]; 2]"),
    ("struct", "array", "[u8; 4] | [u32; 8] | [[f32; 2]; 2] | [Pair; 2] | Newtype"),
    ("struct", "struct", "[Pair; 2] | Pair | Aligned | Box<Pair> | Vec<Pair>"),
    ("struct", "flatten", "Vector<f32, 2> | [u8; 4] | [u32; 8] | [[f32; 2]; 2] | Pair | Newtype"),
    ("struct", "atomic", "u32 | u64 | [u32; 8] | Newtype | Vec<u32>"),
    (
        "struct",
        "words",
        "u32 | f32 | u8 | u64 | Mode | DevicePtr<f32> | Vector<f32, 2> | [u8; 4] | [u32; 8] | [[f32; 2]; 2] | Newtype | Vec<u32>",
    ),
    (
        "struct",
        "pad",
        "u32 | f32 | u8 | u64 | DevicePtr<f32> | Vector<f32, 2> | Matrix<f32, 2, 2> | [u8; 4] | [u32; 8] | [[f32; 2]; 2] | Newtype",
    ),
    ("struct", "flags", "u8 | u32 | u64"),
    ("struct", "soa", "Pair"),
    ("newtype", "flatten", "Vector<f32, 2> | [u8; 4] | [u32; 8] | [[f32; 2]; 2] | Newtype"),
    ("type", "vector", "f32, f32"),
    ("type", "matrix", "Vector<f32, 2>, Vector<f32, 2>"),
    (
        "type",
        "align",
        "f32, f32 | Vector<f32, 2>, Vector<f32, 2> | f32, u32 | f32, Box<f32> | f32, Vec<f32> | f32, PhantomData<u8>",
    ),
    (
        "type",
        "size",
        "f32, f32 | Vector<f32, 2>, Vector<f32, 2> | f32, u32 | f32, Box<f32> | f32, PhantomData<u8>",
    ),
];

#[derive(Clone, Copy)]
pub struct Case {
    holder: &'static str,
    attributes: &'static [&'static str],
    kind: &'static str,
    layout: &'static Layout,
    annotations: Annotations,
    on_host: Option<&'static Layout>,
    columns: usize,
    variants: usize,
}

impl Case {
    pub const fn of<T: GpuLayout>(
        holder: &'static str,
        attributes: &'static [&'static str],
        kind: &'static str,
    ) -> Self {
        let (layout, annotations) = (Of::<T, Std430>::LAYOUT, T::ANNOTATIONS);
        Self {
            holder,
            attributes,
            kind,
            layout,
            annotations,
            on_host: None,
            columns: 0,
            variants: 0,
        }
    }

    pub const fn on_host<T: GpuLayout>(self) -> Self {
        Self { on_host: Some(Of::<T, Host>::LAYOUT), ..self }
    }

    pub const fn with_columns<T: Columnar>(self) -> Self {
        Self { columns: size_of::<T::Ptrs>() / 8, ..self }
    }

    pub const fn with_variants<T: Dispatch>(self) -> Self {
        Self { variants: T::VARIANTS.len(), ..self }
    }

    fn names(&self) -> Vec<&'static str> {
        self.attributes.iter().map(|text| text.split([' ', '(']).next().unwrap()).collect()
    }

    /// The members that the field has become, in a struct.
    fn members(&self) -> &'static [Field] {
        if self.holder == "struct" { &self.layout.fields()[1..] } else { &[] }
    }

    /// Whether `holds` for the field's vertex attributes, unless it is refused as a vertex.
    fn as_vertex(&self, holds: impl Fn(&[VertexAttribute]) -> bool) -> bool {
        let layout = self.layout;
        let vertex = panic::catch_unwind(move || VertexLayout::__of(layout));
        self.holder == "struct" && vertex.map_or(true, |vertex| holds(&vertex.attributes()[1..]))
    }

    fn has_effect(&self, attribute: &str, all: &[Self]) -> bool {
        let (whole, members, names) = (self.layout, self.members(), self.names());
        let member = members.first();
        let part = member.map_or(whole, Field::layout);
        let mut leaf = part;
        while let Kind::Array { element, .. } = leaf.kind() {
            leaf = element;
        }
        let is_spliced =
            names.contains(&"flatten") && members.len() == 2 && members[0].name() == "0";
        let is_word = matches!(leaf.kind(), Kind::Scalar(Scalar::U32));
        let has_no_host_bytes = || !is_valid(self.on_host.unwrap());
        // The same case without this attribute has the type that it names.
        let is_as_named = || {
            let others: Vec<_> = names.iter().copied().filter(|name| *name != attribute).collect();
            let others = if others.is_empty() { vec!["annotate"] } else { others };
            let is_twin = |case: &&Self| {
                (case.holder, case.kind, &case.names()) == (self.holder, self.kind, &others)
            };
            all.iter().find(is_twin).is_some_and(|twin| shape(twin.layout) == shape(whole))
        };
        match (attribute, self.holder) {
            ("annotate", "type" | "enum") => self.annotations.get() == Some(&5_u8),
            ("annotate", "variant") => self.annotations.field("It").get() == Some(&5_u8),
            ("annotate", _) => self.annotations.field("it").get() == Some(&5_u8),
            ("rename", "type" | "enum") => whole.type_name().to_string() == "renamed",
            ("rename", "variant") => {
                matches!(whole.kind(), Kind::Enum(_, [it]) if it.name == "renamed")
            }
            ("rename", _) => member.is_some_and(|member| member.shader_name() == "renamed"),
            ("dispatch", _) => self.variants == 1,
            ("soa", "type") => self.columns == 2,
            ("soa", _) => self.columns == 3,

            // One word has no vector.
            ("vector", _) => {
                matches!(leaf.kind(), Kind::Vector(..)) || names.contains(&"words") && is_word
            }
            ("matrix", _) => matches!(leaf.kind(), Kind::Matrix { .. }),
            ("row_major", _) => {
                matches!(leaf.kind(), Kind::Matrix { row_major: true, .. }) && has_no_host_bytes()
            }
            ("array", _) => matches!(part.kind(), Kind::Array { .. }),
            ("struct", _) => matches!(leaf.kind(), Kind::Struct),
            ("flatten", "lane") => matches!(whole.kind(), Kind::Vector(_, 3..)),
            ("flatten", _) => is_spliced || part.type_name().to_string().contains(" x "),
            ("words", _) => {
                is_word
                    || leaf.__shares_a_word()
                    || matches!(
                        leaf.kind(),
                        Kind::Vector(Scalar::U32, _) | Kind::Enum(Scalar::U32, _)
                    )
            }
            ("atomic", _) => leaf.type_name().to_string().starts_with("atomic<"),

            ("align", _) => {
                whole.align() == 64 && member.is_none_or(|member| member.offset() == 64)
            }
            ("size", _) => member.map_or(whole.size(), Field::size) == 256,
            ("pad", _) => member.is_some_and(Field::is_pad),
            ("skip", _) => self.holder == "struct" && members.is_empty(),
            ("pod", _) => is_as_named(),
            ("via" | "flags", _) => is_as_named() && has_no_host_bytes(),

            ("location", _) => {
                self.as_vertex(|all| all.first().is_some_and(|first| first.location == 9))
            }
            ("constant_id", _) => {
                member.is_some_and(|member| member.constant_id() == Some(7))
                    && self.as_vertex(|all| all[0].location == 1)
            }
            ("normalized", _) => {
                self.as_vertex(|all| !all.is_empty() && all.iter().all(|one| one.format.normalized))
            }
            ("integer", _) => self.as_vertex(|all| {
                !all.is_empty()
                    && all.iter().all(|one| !one.format.normalized && !one.format.scalar.is_float())
            }),
            _ => false,
        }
    }
}

/// A type's members or its name, whatever the struct is called.
fn shape(layout: &Layout) -> Vec<(usize, String)> {
    let member = |field: &Field| (field.offset(), field.layout().type_name().to_string());
    match layout.kind() {
        Kind::Struct => layout.fields().iter().map(member).collect(),
        _ => vec![(layout.size(), layout.type_name().to_string())],
    }
}

/// Fails unless each attribute of each valid case has its effect.
pub fn judge(all: &[Case]) {
    let accepted: Vec<_> = all.iter().filter(|case| is_valid(case.layout)).collect();
    let mut faults = Vec::new();
    // The refusals of vertex layouts are panics here.
    panic::set_hook(Box::new(|_| {}));
    for case in &accepted {
        for name in case.names().into_iter().filter(|name| !case.has_effect(name, all)) {
            faults.push(format!(
                "`{name}` is dropped from {:?} on the {} `{}`",
                case.attributes, case.holder, case.kind
            ));
        }
    }
    drop(panic::take_hook());

    for (holder, attribute, expected) in FITS {
        let alone =
            accepted.iter().filter(|case| case.holder == holder && case.names() == [attribute]);
        let kinds = alone.map(|case| case.kind).collect::<Vec<_>>().join(" | ");
        if kinds != expected {
            faults.push(format!("in a {holder}, `{attribute}` fits {kinds}"));
        }
    }
    println!("{} of {} layouts are accepted", accepted.len(), all.len());
    assert!(faults.is_empty() && accepted.len() > 1000, "{}", faults.join("\n"));
}
