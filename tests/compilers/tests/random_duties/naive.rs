//! A packer that shares nothing with the library: it puts each part after the one before it.

/// The three rule sets that it knows, from GLSL's specification and from the manual.
pub trait Naive: gpu_layout::Rules {
    /// Whether nothing is aligned, and a `bool` is one byte.
    const IS_PACKED: bool = false;
    /// The least alignment of an array or a struct.
    const AGGREGATE: usize = 1;
}

impl Naive for gpu_layout::Std430 {}

impl Naive for gpu_layout::Std140 {
    const AGGREGATE: usize = 16;
}

impl Naive for gpu_layout::Packed {
    const IS_PACKED: bool = true;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Number(Vec<u8>),
    Enum(Vec<u8>),
    /// The byte that Rust holds, so that one above 1 shows.
    Bool(u8),
    Vector(Vec<Shape>),
    /// A matrix is an array of its columns or rows.
    Array(Vec<Shape>),
    Struct(Vec<Shape>),
    /// An array whose struct is not rounded up.
    Tail(Vec<Shape>),
    /// Members of the enclosing struct.
    Spliced(Vec<Shape>),
    /// A struct whose members are columns.
    Split(Vec<Shape>),
}

/// What a device sees of a Rust value, and what stays on the host.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Value {
    pub shape: Option<Shape>,
    /// The skipped fields that have bytes, and the number of those that have none.
    pub notes: Vec<u32>,
    pub tokens: usize,
}

impl From<Shape> for Value {
    fn from(shape: Shape) -> Self {
        Self { shape: Some(shape), ..Self::default() }
    }
}

impl Value {
    pub fn join(parts: impl IntoIterator<Item = Self>, make: fn(Vec<Shape>) -> Shape) -> Self {
        let (mut all, mut shapes) = (Self::default(), Vec::new());
        for part in parts {
            match part.shape {
                Some(Shape::Spliced(members)) => shapes.extend(members),
                shape => shapes.extend(shape),
            }
            all.notes.extend(part.notes);
            all.tokens += part.tokens;
        }
        Self { shape: Some(make(shapes)), ..all }
    }

    pub fn structure(fields: impl IntoIterator<Item = Self>) -> Self {
        Self::join(fields, Shape::Struct)
    }

    pub fn array(elements: impl IntoIterator<Item = Self>) -> Self {
        Self::join(elements, Shape::Array)
    }

    pub fn newtype(fields: impl IntoIterator<Item = Self>) -> Self {
        Self::join(fields, |mut data| data.remove(0))
    }

    fn regrouped(self, make: fn(Vec<Shape>) -> Shape) -> Self {
        Self { shape: self.shape.map(|shape| make(shape.parts().to_vec())), ..self }
    }

    pub fn vector(self) -> Self {
        self.regrouped(Shape::Vector)
    }

    pub fn spliced(self) -> Self {
        self.regrouped(Shape::Spliced)
    }

    pub fn split(self) -> Self {
        self.regrouped(Shape::Split)
    }

    pub fn transposed(self) -> Self {
        self.regrouped(|columns| {
            let row = |at: usize| columns.iter().map(|column| column.parts()[at].clone()).collect();
            Shape::Array((0..columns[0].parts().len()).map(row).map(Shape::Vector).collect())
        })
    }

    pub fn pack<R: Naive>(&self) -> Image {
        self.shape.as_ref().unwrap().pack::<R>()
    }

    /// Packs an array of structs as one array for each field, at multiples of `align`.
    pub fn pack_columns<R: Naive>(&self, align: usize) -> Image {
        fn leaves(row: &Shape) -> Vec<&Shape> {
            let parts = row.parts().iter();
            parts
                .flat_map(|part| if let Shape::Split(_) = part { leaves(part) } else { vec![part] })
                .collect()
        }
        let rows: Vec<_> = self.shape.as_ref().unwrap().parts().iter().map(leaves).collect();
        let mut image = Image::default();
        for index in 0..rows[0].len() {
            let column = Shape::Array(rows.iter().map(|row| row[index].clone()).collect());
            image.add(column.pack::<R>(), align);
        }
        image
    }
}

/// Device bytes, with the offset of each enum and `bool`.
#[derive(Default)]
pub struct Image {
    pub bytes: Vec<u8>,
    pub enums: Vec<usize>,
    pub bools: Vec<usize>,
    align: usize,
}

impl Image {
    fn pad(&mut self, align: usize) {
        self.bytes.resize(self.bytes.len().next_multiple_of(align), 0);
        self.align = self.align.max(align);
    }

    fn add(&mut self, part: Self, least_align: usize) {
        self.pad(part.align.max(least_align));
        self.enums.extend(part.enums.iter().map(|at| at + self.bytes.len()));
        self.bools.extend(part.bools.iter().map(|at| at + self.bytes.len()));
        self.bytes.extend(part.bytes);
    }
}

impl Shape {
    fn parts(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Enum(_) | Self::Bool(_) => &[],
            Self::Vector(parts)
            | Self::Array(parts)
            | Self::Struct(parts)
            | Self::Tail(parts)
            | Self::Spliced(parts)
            | Self::Split(parts) => parts,
        }
    }

    fn pack<R: Naive>(&self) -> Image {
        let mut image = Image::default();
        let is_array = matches!(self, Self::Array(_) | Self::Tail(_));
        for part in self.parts() {
            image.add(part.pack::<R>(), if is_array { R::AGGREGATE } else { 1 });
        }
        match self {
            Self::Number(bytes) => (image.bytes, image.align) = (bytes.clone(), bytes.len()),
            Self::Enum(bytes) => {
                (image.bytes, image.align, image.enums) = (bytes.clone(), bytes.len(), vec![0]);
            }
            Self::Bool(byte) => {
                (image.bytes, image.bools) = (vec![*byte], vec![0]);
                image.pad(if R::IS_PACKED { 1 } else { 4 });
            }
            Self::Vector(lanes) => image.align *= lanes.len().next_power_of_two(),
            Self::Struct(fields) if matches!(fields.last(), Some(Self::Tail(_))) => {}
            _ => image.pad(image.align.max(R::AGGREGATE)),
        }
        if R::IS_PACKED {
            image.align = 1;
        }
        image
    }
}
