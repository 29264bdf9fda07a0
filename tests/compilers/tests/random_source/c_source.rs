//! Random structs in CUDA, HIP, Metal and OpenCL.

use gpu_layout_reflect::Dialect::{self, *};

use crate::text::Text;

/// A struct to ask for.
#[derive(Clone)]
pub struct Root {
    /// As a query names it.
    pub name: String,
    /// As a declaration does.
    pub ty: String,
    /// The names of its members, with those of its bases and of anonymous members.
    pub members: Vec<String>,
    can_be_base: bool,
}

const INTEGERS: &str = "char, signed char, unsigned char, short, unsigned short int, int, unsigned";

pub fn generate(dialect: Dialect, seed: u64, count: usize) -> (String, Vec<Root>) {
    let head = match dialect {
        Metal => "#include <metal_stdlib>\nusing namespace metal;",
        Cuda => "#include <stdint.h>",
        _ => "",
    };
    let mut source = Source { text: Text::new(dialect, seed, head), roots: Vec::new() };
    for _ in 0..count {
        let root = source.root();
        source.roots.push(root);
    }
    (source.text.out, source.roots)
}

struct Source {
    text: Text,
    roots: Vec<Root>,
}

impl Source {
    fn root(&mut self) -> Root {
        let (name, is_cpp) = (self.text.name("S"), self.text.is_cpp());
        let mut members = Vec::new();
        if is_cpp && self.text.one_in(8) {
            return self.template(name);
        }
        let bases =
            if is_cpp && self.text.one_in(8) { self.bases(&mut members) } else { "".into() };
        let count = 1 + self.text.below(6);
        let mut body: String = (0..count).map(|_| self.member(&mut members, false)).collect();
        if is_cpp && self.text.one_in(3) {
            body += &self.behaviour(&name);
        }
        let (before, after) = self.attributes();
        let (mut definition, mut ty, mut name) = match (self.text.below(5), is_cpp) {
            (0, _)
                if bases.is_empty()
                    && !body.contains("static")
                    && !body.contains('(')
                    && !body.contains('=') =>
            {
                (
                    format!("typedef struct {before} {{\n{body}}} {after} {name};"),
                    name.clone(),
                    name,
                )
            }
            (1, true) => (
                format!("class {before} {name}{bases} {{\npublic:\n{body}}} {after};"),
                name.clone(),
                name,
            ),
            _ => {
                let ty = if is_cpp { name.clone() } else { format!("struct {name}") };
                (format!("struct {before} {name}{bases} {{\n{body}}} {after};"), ty, name)
            }
        };
        if self.text.one_in(if bases.is_empty() { 10 } else { 40 }) {
            let pack = self.text.pick(&[1, 2, 4, 8]);
            definition = match self.text.one_in(2) {
                true => format!("#pragma pack(push, {pack})\n{definition}\n#pragma pack(pop)"),
                false => format!("#pragma pack({pack})\n{definition}\n#pragma pack()"),
            };
        }
        if is_cpp && self.text.one_in(6) {
            let space = self.text.name("space");
            definition = format!("namespace {space} {{ namespace inner {{\n{definition}\n}} }}");
            ty = format!("{space}::inner::{name}");
            if self.text.one_in(2) {
                name = ty.clone();
            }
        }
        self.text.declare(definition);
        Root { name, ty, members, can_be_base: bases.is_empty() }
    }

    fn template(&mut self, name: String) -> Root {
        let (argument, len) = (self.plain_type(), 1 + self.text.below(4));
        let mut members = Vec::new();
        let between = self.member(&mut members, false);
        let [first, last] = ["m", "m"].map(|prefix| self.text.name(prefix));
        self.text.declare(format!(
            "template <typename T, int N = 2> struct {name} {{\n    using Item = T;\n    \
             static constexpr int TWICE = N * 2;\n    T {first}[N];\n{between}    Item {last}[TWICE - 1];\n}};"
        ));
        members.extend([first, last]);
        let name = match self.text.one_in(3) {
            true => format!("{name}<{argument}>"),
            false => format!("{name}<{argument}, {len}>"),
        };
        Root { ty: name.clone(), name, members, can_be_base: true }
    }

    fn bases(&mut self, members: &mut Vec<String>) -> String {
        let mut bases = Vec::new();
        if self.text.one_in(4) {
            bases.push(self.text.name("Empty"));
            self.text.declare(format!("struct {} {{}};", bases[0]));
        }
        let is_enough = !bases.is_empty() && !self.text.one_in(8);
        for _ in 0..if is_enough { 0 } else { self.text.pick(&[1, 1, 2]) } {
            if let Some(base) =
                self.earlier().filter(|it| it.can_be_base && !bases.contains(&it.ty))
            {
                members.extend(base.members);
                bases.push(base.ty);
            }
        }
        if bases.is_empty() { "".into() } else { format!(" : public {}", bases.join(", public ")) }
    }

    /// What goes before a struct's name, and what after its body.
    fn attributes(&mut self) -> (String, String) {
        let align = self.text.pick(&[2, 4, 8, 16, 32]);
        match (self.text.below(64), self.text.dialect) {
            (0, Cuda | Hip | Metal) => ("alignas(64)".into(), "".into()),
            (1, Cuda | Hip) => (format!("__align__({align})"), "".into()),
            (2, _) => ("".into(), format!("__attribute__((aligned({align})))")),
            (3, _) => ("__attribute__((packed))".into(), "".into()),
            (4, _) => ("".into(), format!("__attribute__((__packed__, aligned({align})))")),
            _ => Default::default(),
        }
    }

    /// Members that take no room.
    fn behaviour(&mut self, owner: &str) -> String {
        let name = self.text.name("f");
        let side = if self.text.dialect == Metal { "" } else { "__host__ __device__ " };
        match self.text.below(6) {
            0 => format!("{side}{owner}() {{}}\n"),
            1 => format!("static const int {name} = 3;\n"),
            2 => format!("{side}bool operator<(const {owner} &) const {{ return 1 < 2; }}\n"),
            3 => format!("template <class U> {side}U {name}(U u = U{{}}) {{ return u; }}\n"),
            4 => format!("struct {name} {{ int unused; }}; typedef int {name}_t;\n"),
            _ => format!(
                "{side}inline int {name}(int a) const {{ if (a) {{ return '}}'; }} return 0; }}\n"
            ),
        }
    }

    /// In a union or an anonymous struct, a member must be `trivial`.
    fn member(&mut self, names: &mut Vec<String>, trivial: bool) -> String {
        let (name, dialect) = (self.text.name("m"), self.text.dialect);
        let member = match self.text.below(24) {
            0 if !trivial => return self.nested(name, names),
            1 if dialect != OpenCl && (!trivial || self.text.one_in(4)) => {
                return self.bit_fields(names);
            }
            2 => {
                let pointee = self.earlier().map_or("float".into(), |root| root.ty);
                let space = match dialect {
                    Metal => self.text.word("device, constant, const device"),
                    OpenCl => self.text.word("__global, global const, __constant"),
                    _ => self.text.word(", const, volatile"),
                };
                format!("{space} {pointee} *{} {name};", self.text.word(", __restrict"))
            }
            3 => format!("{} {name};", self.enumeration()),
            4 => {
                let (ty, others) = (self.scalar(), ["m", "m"].map(|it| self.text.name(it)));
                names.extend(others.clone());
                format!("{ty} {name}, {}{}, {};", others[0], self.text.dimensions(), others[1])
            }
            5 => {
                let (ty, align) = (self.scalar(), self.text.pick(&[8, 16, 32]));
                match self.text.below(3) {
                    0 if dialect != OpenCl => format!("alignas({align}) {ty} {name};"),
                    1 => format!("{ty} {name} __attribute__((packed));"),
                    _ => format!("{ty} {name} __attribute__((aligned({})));", align / 4),
                }
            }
            6 if !trivial && dialect != OpenCl => {
                format!("{} {name}{};", self.scalar(), self.text.word("= 1, {1}"))
            }
            7 => format!("MEMBER({}, {name})", self.scalar()),
            8 => {
                let (array, ty) = (self.text.name("Array"), self.scalar());
                self.text.declare(format!("typedef {ty} {array}[3];"));
                format!("{array} {name}{};", self.text.dimensions())
            }
            choice => {
                let ty = match self.earlier() {
                    _ if trivial => self.scalar(),
                    Some(root) if choice < 11 => root.ty,
                    _ => self.plain_type(),
                };
                format!("{} {name}{};", self.text.alias(ty), self.text.dimensions())
            }
        };
        names.push(name);
        self.text.line(member)
    }

    fn nested(&mut self, name: String, names: &mut Vec<String>) -> String {
        let (keyword, mut inner) = (self.text.word("struct, union"), Vec::new());
        let count = 1 + self.text.below(3);
        let body: String = (0..count).map(|_| self.member(&mut inner, true)).collect();
        if self.text.one_in(2) {
            names.extend(inner);
            return format!("{keyword} {{\n{body}}};\n");
        }
        names.push(name.clone());
        let tag = if self.text.one_in(2) { self.text.name("Inner") } else { "".into() };
        format!("{keyword} {tag} {{\n{body}}} {name}{};\n", self.text.dimensions())
    }

    fn bit_fields(&mut self, names: &mut Vec<String>) -> String {
        let types = [("unsigned", 32), ("int", 32), ("unsigned short", 16), ("unsigned char", 8)];
        let (mut ty, mut bits) = self.text.pick(&types);
        let mut text = String::new();
        for _ in 0..1 + self.text.below(4) {
            if self.text.one_in(12) {
                (ty, bits) = self.text.pick(&types);
            }
            let (name, width) = (self.text.name("m"), 1 + self.text.below(bits * 2 / 3));
            text += &format!("{ty} {name} : {width};\n");
            if self.text.one_in(8) {
                text += &format!("{ty} : {};\n", self.text.below(3));
            }
            names.push(name);
        }
        text
    }

    fn enumeration(&mut self) -> String {
        let name = self.text.name("E");
        let (class, base) = match self.text.is_cpp() && self.text.one_in(2) {
            true => (self.text.word(", class"), self.text.word(": unsigned char, : short, : int")),
            false => Default::default(),
        };
        self.text
            .declare(format!("enum {class} {name} {base} {{ {name}_A, {name}_B = 1 << 4, }};"));
        if self.text.is_cpp() { name } else { format!("enum {name}") }
    }

    fn earlier(&mut self) -> Option<Root> {
        // Not one of the first few, since all that hold a refused struct are refused.
        let recent = &self.roots[self.roots.len().saturating_sub(8)..];
        (!recent.is_empty()).then(|| self.text.pick(recent))
    }

    fn scalar(&mut self) -> String {
        let own = match self.text.dialect {
            Cuda => {
                "bool, double, long long, unsigned long long int, uint8_t, int16_t, uint64_t, size_t"
            }
            Hip => "bool, double, long long, long long unsigned",
            Metal => "bool, half, uint, ushort, uchar, long, ulong",
            _ => "double, uint, ushort, uchar, long, unsigned long",
        };
        self.text.word(&format!("{INTEGERS}, float, float, {own}"))
    }

    fn plain_type(&mut self) -> String {
        let (lanes, counts) = match (self.text.below(8), self.text.dialect) {
            (0..4, _) => return self.scalar(),
            (_, Cuda | Hip) => {
                ("char, ushort, int, uint, float, float, double, longlong", "1, 2, 3, 4")
            }
            (4, Metal) => ("float2x, float3x, float4x, half3x", "2, 3, 4"),
            (5, Metal) => ("packed_float, packed_half, packed_uchar, packed_int", "2, 3, 4"),
            (_, Metal) => ("char, ushort, int, uint, half, float, long", "2, 3, 4"),
            _ => ("char, ushort, int, uint, float, float, long", "2, 3, 4, 8"),
        };
        self.text.word(lanes) + &self.text.word(counts)
    }
}
