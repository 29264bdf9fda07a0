//! The spellings that all seven languages share: names, lengths, aliases and conditions.

use fastrand::Rng;
use gpu_layout_reflect::Dialect::{self, *};

/// A random source file, as far as it is written.
pub struct Text {
    pub dialect: Dialect,
    pub out: String,
    rng: Rng,
    names: usize,
}

impl Text {
    pub fn new(dialect: Dialect, seed: u64, head: &str) -> Self {
        let macros = "#define ON 1\n#define OFF 0\n#define SUM(a, b) ((a) + (b))\n\
                      #define JOIN(a, b) a##b\n#define MEMBER(type, name) type name;\n";
        Self { dialect, out: format!("{head}\n{macros}"), rng: Rng::with_seed(seed), names: 0 }
    }

    pub fn is_cpp(&self) -> bool {
        matches!(self.dialect, Cuda | Hip | Metal)
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.rng.usize(..end)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Picks one of the parts of `list`, which commas separate.
    pub fn word(&mut self, list: &str) -> String {
        self.pick(&list.split(',').collect::<Vec<_>>()).trim().into()
    }

    pub fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}_{}", self.names)
    }

    /// Adds a declaration at the top level, before the one that is being made.
    pub fn declare(&mut self, text: impl AsRef<str>) {
        self.out.extend([text.as_ref(), "\n"]);
    }

    /// Spells `value` as a constant expression.
    pub fn constant(&mut self, value: usize) -> String {
        let name = self.name("N");
        let definition = match (self.below(16), self.dialect) {
            (0, _) => return format!("{value:#x}u"),
            (1, _) if value > 0 => return format!("SUM({}, 1)", self.constant(value - 1)),
            (2, _) => return format!("(({value} << 3) + 7) / 8"),
            (3, _) => return format!("(ON > OFF ? {value} : 9)"),
            (4, _) => format!("#define {name} ({})", self.constant(value)),
            (5, Glsl) => format!("const uint {name} = uint({});", self.constant(value)),
            (5, Hlsl | Slang) => format!("static const uint {name} = {};", self.constant(value)),
            (5, Cuda | Hip) => format!("constexpr int {name} = {};", self.constant(value)),
            (6, Cuda | Hip | Metal | OpenCl) => {
                format!("enum {{ {name}_before = {value} - 1, {name} }};")
            }
            (7, Cuda | Hip | Metal | OpenCl) => return format!("sizeof(int) * {value} / 4"),
            _ => return value.to_string(),
        };
        self.declare(definition);
        name
    }

    /// Returns array dimensions, or mostly none.
    pub fn dimensions(&mut self) -> String {
        let count = self.pick(&[0, 0, 0, 0, 0, 0, 0, 1, 1, 2]);
        (0..count)
            .map(|_| {
                let len = 1 + self.below(3);
                format!("[{}]", self.constant(len))
            })
            .collect()
    }

    /// Returns `ty`, or another name for it.
    pub fn alias(&mut self, ty: String) -> String {
        let name = self.name("T");
        let definition = match (self.below(16), self.dialect) {
            (0, _) => format!("#define {name} {ty}"),
            (1, _) if ty.len() > 2 && ty.bytes().all(|byte| byte.is_ascii_lowercase()) => {
                return format!("JOIN({}, {})", &ty[..1], &ty[1..]);
            }
            (_, Glsl) => return ty,
            (2 | 3, _) => format!("typedef {ty} {name};"),
            (4, Cuda | Hip | Metal) => format!("using {name} = {ty};"),
            (4, Slang) => format!("typealias {name} = {ty};"),
            _ => return ty,
        };
        self.declare(definition);
        self.alias(name)
    }

    /// Returns a member's line, perhaps with a comment, or in a condition that holds.
    pub fn line(&mut self, member: String) -> String {
        let decoy = format!("float {};", self.name("decoy"));
        match self.below(24) {
            0 => format!("#if ON && !OFF\n{member}\n#else\n{decoy}\n#endif\n"),
            1 => format!("#ifndef ON\n{decoy}\n#elif SUM(ON, 1) == 2\n{member}\n#endif\n"),
            2 => format!("#if 0\n{decoy}\n#endif\n{member}\n"),
            3 => format!("/* {decoy} */ {member} // }};\n"),
            _ => format!("    {member}\n"),
        }
    }
}
