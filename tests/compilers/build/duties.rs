//! Writes a random struct for each kind of field that a plain copy would get wrong, in each position.
//!
//! A struct has only one such field, since a second would close the shortcuts that the first may
//! wrongly leave open.

use fastrand::Rng;

#[derive(Clone)]
struct Field {
    /// What goes in its `gpu(..)`.
    attribute: &'static str,
    ty: String,
    /// The method of the test's `Value` that stands for that attribute.
    reading: &'static str,
    /// Whether it can be a column.
    is_column: bool,
    is_copy: bool,
}

impl Field {
    fn new(attribute: &'static str, ty: &str) -> Self {
        Self {
            attribute,
            ty: ty.into(),
            reading: "",
            is_column: true,
            is_copy: !ty.contains("Box"),
        }
    }

    fn with(self, attribute: &'static str, reading: &'static str) -> Self {
        Self { attribute, reading, ..self }
    }

    fn flattened(self) -> Self {
        Self { is_column: false, ..self.with("flatten", ".spliced()") }
    }

    fn inside(self, template: &str) -> Self {
        let is_copy = self.is_copy && !template.contains("Box") && !template.contains("Vec<");
        Self { ty: template.replace('_', &self.ty), is_copy, ..self }
    }
}

const DUTIES: [(&str, &str); 6] = [
    ("via = f32", "Negated"),
    ("", "Box<f64>"),
    ("skip", "Note"),
    ("skip", "Token"),
    ("", "Mode"),
    ("", "bool"),
];

#[derive(Clone, Copy)]
enum Position {
    Direct,
    In(&'static str),
    Newtype,
    Nested,
    Flattened,
    FlattenedNewtype,
    Split,
}

/// The last two can only be outermost.
const POSITIONS: [Position; 12] = [
    Position::Direct,
    Position::In("[_; 5]"),
    // Longer than a plan unrolls.
    Position::In("[_; 19]"),
    Position::In("Box<_>"),
    Position::In("(u8, _)"),
    Position::In("Wrapping<_>"),
    Position::Newtype,
    Position::Nested,
    Position::Flattened,
    Position::FlattenedNewtype,
    Position::Split,
    Position::In("Vec<_>"),
];

const PLAIN: [&str; 8] =
    ["f32", "u32", "u8", "u16", "f64", "Vector<f32, 3>", "Vector<u16, 2>", "Matrix<f32, 2, 3>"];

struct Generator {
    rng: Rng,
    items: String,
    count: usize,
}

pub fn random(seed: u64) -> String {
    let mut generator = Generator { rng: Rng::with_seed(seed), items: String::new(), count: 0 };
    let mut fields = generator.views();
    for (attribute, ty) in DUTIES {
        for position in POSITIONS {
            let ty = if ty == "Mode" && generator.rng.bool() { "Sparse" } else { ty };
            let mut field = Field::new(attribute, ty);
            if generator.rng.u32(..4) == 0 {
                let inner = POSITIONS[generator.rng.usize(3..POSITIONS.len() - 2)];
                field = generator.place(field, inner);
            }
            fields.push(generator.place(field, position));
        }
    }

    let (mut rows, mut columns, mut threads) = (String::new(), String::new(), String::new());
    for field in fields {
        let is_open = field.ty.starts_with("Vec<");
        let has_columns = field.is_copy && field.is_column;
        let name = generator.structure(field, has_columns).ty;
        // `Packed` is often Rust's own layout, which invites one copy. The others invite shuffles.
        let other = if generator.rng.bool() { "Std140" } else { "Std430" };
        for rules in ["Packed", other] {
            rows += &format!("alone::<{name}, {rules}>,");
            if !is_open {
                rows += &format!("in_a_slice::<{name}, {rules}>,");
            }
        }
        if !is_open {
            threads += &format!("at_length::<{name}, {other}>,");
        }
        if has_columns {
            columns += &format!("in_columns::<{name}, {other}>,");
        }
    }
    let lists = [("ROWS", rows), ("COLUMNS", columns), ("THREADS", threads)];
    let lists = lists.map(|(name, cases)| format!("const {name}: &[fn()] = &[{cases}];\n"));
    generator.items + &lists.concat()
}

impl Generator {
    /// Vectors and matrices hide their parts. They refuse all duties but these.
    fn views(&mut self) -> Vec<Field> {
        let (token, float) = (Field::new("skip", "Token"), Field::new("", "f32"));
        let lane = self.sealed(token.clone());
        let column = Field::new("", "Vector<f32, 2>");
        let vector = self.item(
            "#[repr(C)] #[gpu(vector)]",
            "vector",
            &[float.clone(), token.clone(), float],
        );
        let columns = [column.clone(), vector.clone(), token, column];
        vec![
            lane.clone().inside("Vector<_, 3>"),
            lane.clone().inside("Matrix<_, 2, 3>"),
            lane.clone().inside("[_; 4]").with("vector", ".vector()"),
            lane.clone().inside("[_; 4]").flattened(),
            lane.inside("[[_; 2]; 3]").with("row_major", ".transposed()"),
            vector.clone().inside("[_; 3]").with("matrix", ""),
            vector,
            self.item("#[repr(C)] #[gpu(matrix)]", "array", &columns),
            Field::new("", "Vector<bool, 3>"),
            Field::new("", "[bool; 4]").with("vector", ".vector()"),
        ]
    }

    fn place(&mut self, field: Field, position: Position) -> Field {
        match position {
            Position::Direct => field,
            Position::In(template) => self.sealed(field).inside(template),
            Position::Newtype => {
                let inner = self.sealed(field);
                self.newtype(&[inner])
            }
            Position::Nested => self.structure(field, false),
            Position::Flattened => self.structure(field, false).flattened(),
            Position::FlattenedNewtype if field.ty == "Token" => {
                let data = self.structure(Field::new("", "u32"), false);
                self.newtype(&[field, data]).flattened()
            }
            Position::FlattenedNewtype if !field.is_copy => self.place(field, Position::Flattened),
            Position::FlattenedNewtype => {
                let data = self.structure(field, false);
                self.newtype(&[data]).flattened()
            }
            Position::Split if field.is_copy && field.is_column => {
                self.structure(field, true).with("soa", "")
            }
            Position::Split => self.structure(field, false),
        }
    }

    /// Moves a field's attribute into a type.
    fn sealed(&mut self, field: Field) -> Field {
        match (field.attribute, &field.ty[..]) {
            ("", _) => field,
            ("skip", "Token") => self.newtype(&[Field::new("", "f32"), field]),
            ("skip" | "flatten", _) => self.structure(field, false),
            _ => self.newtype(&[field]),
        }
    }

    fn newtype(&mut self, fields: &[Field]) -> Field {
        self.item("#[repr(transparent)]", "newtype", fields)
    }

    /// A struct of `field` and up to three plain neighbours.
    fn structure(&mut self, field: Field, has_columns: bool) -> Field {
        let least = usize::from(field.attribute == "skip");
        let mut fields: Vec<_> = (0..self.rng.usize(least..=3))
            .map(|_| Field::new("", self.rng.choice(PLAIN).unwrap()))
            .collect();
        let first = if field.ty.starts_with("Vec<") { fields.len() } else { 0 };
        fields.insert(self.rng.usize(first..=fields.len()), field);
        let repr = self.rng.choice(["", "#[repr(C)]", "#[repr(C)]"]).unwrap();
        let soa = if has_columns { "#[gpu(soa)]" } else { "" };
        self.item(&format!("{repr} {soa}"), "structure", &fields)
    }

    /// Declares a struct, and its model. `kind` is the function of `Value` that joins its fields.
    fn item(&mut self, attributes: &str, kind: &str, fields: &[Field]) -> Field {
        self.count += 1;
        let (name, is_copy) =
            (format!("D{}", self.count), fields.iter().all(|field| field.is_copy));
        let (mut declared, mut made, mut values) = (String::new(), String::new(), String::new());
        for (index, Field { attribute, ty, reading, .. }) in fields.iter().enumerate() {
            let reading = if *attribute == "soa" { ".split()" } else { reading };
            declared += &crate::field(attribute, ty);
            made += "Model::random(),";
            values += &format!("self.{index}.value(){reading},");
        }
        let copy = if is_copy { "Copy," } else { "" };
        let (kind, reading) = if kind == "vector" { ("array", ".vector()") } else { (kind, "") };
        self.items += &format!(
            "#[derive(Clone, {copy} GpuLayout)] {attributes} struct {name}({declared});
            impl Model for {name} {{
                fn random() -> Self {{ Self({made}) }}
                fn value(&self) -> Value {{ Value::{kind}([{values}]){reading} }}
            }}\n"
        );
        Field { is_copy, ..Field::new("", &name) }
    }
}
