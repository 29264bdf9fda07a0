//! Writes random structs with attributes, and types and members that are named by reserved words.

#[path = "build/duties.rs"]
mod duties;

use fastrand::Rng;
use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=tests/reserved.txt");
    let setting = |name: &str, default: u64| {
        println!("cargo::rerun-if-env-changed={name}");
        env::var(name).map_or(default, |value| value.parse().expect("a number"))
    };
    let (count, seed) = (setting("GPU_LAYOUT_STRUCTS", 100), setting("GPU_LAYOUT_SEED", 1));
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&out).join("random.rs"), random(count, seed)).unwrap();
    fs::write(Path::new(&out).join("duties.rs"), duties::random(seed)).unwrap();
    fs::write(Path::new(&out).join("reserved.rs"), reserved()).unwrap();
}

fn reserved() -> String {
    let words = fs::read_to_string("tests/reserved.txt").unwrap();
    let (mut types, mut holders, mut members) = (String::new(), String::new(), String::new());
    for (index, word) in words.split_whitespace().enumerate() {
        let rename = format!("#[gpu(rename = {word:?})]");
        types += &format!("#[derive(GpuLayout)] {rename} struct W{index}(Vector<f32, 4>);\n");
        holders += &format!("f{index}: W{index},");
        members += &format!("{rename} f{index}: u32,");
    }
    format!(
        "{types} #[derive(GpuLayout)] struct ReservedTypes {{ {holders} }}\n\
         #[derive(GpuLayout)] struct ReservedMembers {{ {members} last: Matrix<f32, 4, 4> }}"
    )
}

fn random(count: u64, seed: u64) -> String {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        items: String::new(),
        newtypes: 0,
        nestable: Vec::new(),
        widened: Vec::new(),
        palette: 0,
    };
    let mut names = String::new();
    for index in 0..count {
        generator.structure(&format!("S{index}"));
        names += &format!("S{index} ");
    }
    format!(
        "{}macro_rules! with_names {{ ($then:ident) => {{ $then!({names}) }} }} pub(crate) use with_names;",
        generator.items
    )
}

/// Each has the scalars of the one before it, so that every language accepts many structs.
const PALETTES: [&str; 4] = [
    "f32 f32 u32 i32 bool",
    "f32 f16 f16 u32 i32 bool",
    "f32 f16 u32 i32 bool u16 i16 u64 i64",
    "f32 f16 u32 i32 bool u16 i16 u64 i64 f64 f64 u8 i8",
];

#[derive(Clone)]
struct Type {
    text: String,
    /// What goes in the field's `gpu(..)`.
    view: &'static str,
    /// About how many scalars and vectors it has.
    parts: usize,
}

struct Generator {
    rng: Rng,
    items: String,
    newtypes: usize,
    /// Small structs of fixed size, each with its palette.
    nestable: Vec<(Type, usize)>,
    /// The structs that ask for a room of their own, and so cannot be flattened.
    widened: Vec<String>,
    palette: usize,
}

impl Generator {
    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn pick(&mut self, words: &'static str) -> &'static str {
        self.rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
    }

    fn structure(&mut self, name: &str) {
        self.palette = self.rng.usize(..PALETTES.len());
        let (mut fields, mut parts) = (String::new(), 0);
        for index in 0..self.rng.usize(1..=6) {
            let ty = self.any(0);
            let room =
                if self.one_in(5) && ty.view != "flatten," { self.room(&ty) } else { "".into() };
            fields += &field(&format!("{}{room}", ty.view), &format!("f{index}: {}", ty.text));
            parts += ty.parts;
            if (self.items.len() + index).is_multiple_of(16) {
                fields += &format!("marker{index}: core::marker::PhantomData<u8>,");
            }
            if self.one_in(20) {
                fields += &format!("#[gpu(pad)] pad{index}: [u32; {}],", self.pick("1 2 3 4 7 12"));
            }
        }
        let has_tail = self.one_in(10);
        if has_tail {
            let element = self.any(1);
            let element = self.sealed(element, "");
            fields += &format!("tail: Vec<{}>,", element.text);
        } else if parts < 24 {
            self.nestable.push((Type { text: name.into(), view: "", parts }, self.palette));
        }
        let attribute = match self.rng.u32(..16) {
            0 | 1 => format!("#[repr(align({}))]", self.pick("8 16 32 64")),
            2 | 3 => format!("#[gpu(align = {})]", self.pick("8 16 32 64")),
            4 if !has_tail => format!("#[gpu(size = {})]", (parts * 32).next_multiple_of(64)),
            _ => String::new(),
        };
        if !attribute.is_empty() {
            self.widened.push(name.into());
        }
        self.items += &format!(
            "#[derive(GpuLayout)] #[repr(C)] {attribute} pub struct {name} {{ {fields} }}\n"
        );
    }

    /// `align` and `size` attributes that are mostly large enough for `ty`.
    fn room(&mut self, ty: &Type) -> String {
        let align = format!("align = {},", self.pick("4 8 16 16 16 32 64"));
        let odd = self.pick("0 0 0 0 4 4 8 12 2 1").parse::<usize>().unwrap();
        let size = format!("size = {},", ty.parts * self.rng.usize(1..=2) * 16 + odd);
        match self.rng.u32(..3) {
            0 => align,
            1 => size,
            _ => align + &size,
        }
    }

    /// Moves a type's attributes, and `room`, into a transparent newtype.
    fn sealed(&mut self, ty: Type, room: &str) -> Type {
        if ty.view.is_empty() && room.is_empty() {
            return ty;
        }
        self.newtypes += 1;
        let (text, field) =
            (format!("N{}", self.newtypes), field(&format!("{}{room}", ty.view), &ty.text));
        self.items +=
            &format!("#[derive(GpuLayout)] #[repr(transparent)] struct {text}({field});\n");
        Type { text, view: "", parts: ty.parts }
    }

    fn any(&mut self, depth: u32) -> Type {
        let scalar = self.pick(PALETTES[self.palette]);
        let float = if scalar.starts_with('f') { scalar } else { "f32" };
        let [lanes, columns] = [(); 2].map(|()| self.rng.usize(2..=4));
        let mut recent = self.nestable.iter().rev().skip(self.rng.usize(..8));
        let nested = recent.find(|(_, palette)| *palette <= self.palette).map(|(ty, _)| ty.clone());
        let (text, view, parts) = match (self.rng.u32(..26), nested) {
            (0..4, _) => (format!("Vector<{scalar}, {lanes}>"), "", 1),
            (4..7, _) => {
                let view = if self.one_in(3) { "row_major," } else { "" };
                (format!("Matrix<{float}, {columns}, {lanes}>"), view, 4)
            }
            (7..10, _) if depth < 2 => {
                let (element, len) = (self.any(depth + 1), self.rng.usize(1..=3));
                let (element, view) = match element.view {
                    "" if element.text.trim_start_matches('[').starts_with('N') => (element, ""),
                    "" => (element, "array,"),
                    _ => (self.sealed(element, ""), ""),
                };
                (format!("[{}; {len}]", element.text), view, element.parts * len)
            }
            (10..13, Some(nested)) => return nested,
            (13, Some(nested)) if depth == 0 && !self.widened.contains(&nested.text) => {
                (nested.text, "flatten,", nested.parts)
            }
            (14, _) => (format!("[{scalar}; {lanes}]"), "flatten,", lanes),
            (15, _) => {
                (self.pick("u8 u8 i16 u64 f64 Small [u8;3] [u8;8] [u16;3]").into(), "words,", 1)
            }
            (16, _) => (self.pick("u32 i32 [u32;2]").into(), "atomic,", 2),
            (17, _) => (
                self.pick(["Mode", "Mode Signed", "Signed Wide", "Small Wide"][self.palette])
                    .into(),
                "",
                1,
            ),
            (18 | 19, _) if depth < 2 => {
                let inner = self.any(depth + 1);
                let room = self.room(&inner);
                return self.sealed(inner, &room);
            }
            (20, _) if depth < 2 && self.palette >= 2 => {
                let pointee = self.any(depth + 1);
                let pointee = self.sealed(pointee, "").text;
                let pointee = if self.one_in(2) { format!("[{pointee}]") } else { pointee };
                (format!("DevicePtr<{pointee}>"), "", 1)
            }
            _ => (scalar.into(), "", 1),
        };
        Type { text, view, parts }
    }
}

fn field(attributes: &str, field: &str) -> String {
    if attributes.is_empty() {
        format!("{field},")
    } else {
        format!("#[gpu({attributes})] {field},")
    }
}
