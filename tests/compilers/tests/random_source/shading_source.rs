//! Random buffers in GLSL, HLSL and Slang. The `n`th is at set 0, binding `n`.

use gpu_layout_reflect::Dialect::{self, *};

use crate::text::Text;

const GLSL: &str = "#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_buffer_reference : require";

/// Returns a compute shader, and whether each of its buffers is a uniform.
pub fn generate(dialect: Dialect, seed: u64, count: usize) -> (String, Vec<bool>) {
    let text = Text::new(dialect, seed, if dialect == Glsl { GLSL } else { "" });
    let mut source = Source { text, structs: Vec::new() };
    let uniforms = (0..count).map(|binding| {
        let is_uniform = source.text.one_in(2);
        source.structure();
        let buffer = match dialect {
            Glsl => source.block(binding, is_uniform),
            _ => source.buffer(binding, is_uniform),
        };
        source.text.declare(buffer);
        is_uniform
    });
    let uniforms = uniforms.collect();
    let [x, y] = [8, 2].map(|size| source.text.constant(size));
    source.text.declare(match dialect {
        Glsl => format!("layout(local_size_x = {x}, local_size_y = {y}) in;\nvoid main() {{}}"),
        _ => format!("[numthreads({x}, {y}, 1)] void main(uint3 id : SV_DispatchThreadID) {{}}"),
    });
    (source.text.out, uniforms)
}

/// Returns HLSL that has only matrices, under `#pragma pack_matrix`.
pub fn matrices(seed: u64, count: usize) -> (String, Vec<bool>) {
    let mut source = Source { text: Text::new(Hlsl, seed, ""), structs: Vec::new() };
    let mut uses = String::new();
    for binding in 0..count {
        let (mut body, order) = (String::new(), source.order());
        if source.text.one_in(3) {
            source.text.declare(format!("#pragma pack_matrix({order})"));
        }
        for _ in 0..3 {
            let (name, order) = (source.text.name("m"), source.order());
            body += source.text.pick(&["", "", &order]);
            body += &format!(
                " float{}x4 {name}{};",
                2 + source.text.below(3),
                source.text.dimensions()
            );
        }
        source.text.declare(format!(
            "struct S{binding} {{{body}}};\ncbuffer B{binding} : register(b{binding}) {{ S{binding} s{binding}; float4 m_last{binding}; }};;"
        ));
        uses += &format!(" + m_last{binding}");
    }
    source.text.declare(format!("float4 main() : SV_Target {{ return 0{uses}; }}"));
    (source.text.out, vec![true; count])
}

struct Source {
    text: Text,
    structs: Vec<String>,
}

impl Source {
    fn structure(&mut self) {
        let (mut name, dialect) = (self.text.name("S"), self.text.dialect);
        let mut body = self.members(|_, _| String::new());
        let mut head = format!("struct {name}");
        if dialect != Glsl {
            match self.text.below(12) {
                0 => body += "static const int K = 2;\nfloat get(float a) { return a * K; }\n",
                1 if dialect == Slang => {
                    body += "property float half_of { get { return 0.5; } }\n__init() {}\n";
                }
                2 if dialect == Slang => {
                    head += "<T, let N : int>";
                    body += &format!("T {}[N + 1];\n", self.text.name("m"));
                    name += &format!("<{}, {}>", self.vector(), self.text.below(3));
                }
                3 if !self.structs.is_empty() => {
                    let (base, member) = (self.text.name("Base"), self.text.name("m"));
                    let ty = self.vector();
                    self.text.declare(format!("struct {base} {{ {ty} {member}; }};"));
                    head += &format!(" : {base}");
                }
                4 => {
                    let [a, b] = ["m", "m"].map(|prefix| self.text.name(prefix));
                    let width = 1 + self.text.below(30);
                    body += &format!("uint {a} : {width};\nuint {b} : 9;\n");
                }
                _ => {}
            }
        }
        let mut definition = format!("{head} {{\n{body}}};");
        if dialect != Glsl && self.text.one_in(8) {
            let space = self.text.name("space");
            definition = format!("namespace {space} {{\n{definition}\n}}");
            name = format!("{space}{}{name}", if dialect == Slang { "." } else { "::" });
        }
        // Slang ignores it, so it cannot judge what it does in HLSL.
        if dialect == Slang && self.text.one_in(12) {
            let order = self.order();
            self.text.declare(format!("#pragma pack_matrix({order})"));
        }
        self.text.declare(definition);
        self.structs.push(name);
    }

    /// `qualify` gives what goes before the member of this index.
    fn members(&mut self, qualify: impl Fn(&mut Self, usize) -> String) -> String {
        let members = (0..1 + self.text.below(5)).map(|index| {
            let (name, before, ty) =
                (self.text.name("m"), qualify(self, index), self.member_type());
            // Slang ignores an order before an array.
            let dimensions =
                if ty.starts_with("row_major") { "".into() } else { self.text.dimensions() };
            let member = match (self.text.below(10), self.text.dialect) {
                (0, _) if before.is_empty() => {
                    format!("{ty} {name}{dimensions}, {};", self.text.name("m"))
                }
                (1, Glsl) => format!("{before}{ty}{dimensions} {name}{};", self.text.dimensions()),
                (1, Hlsl | Slang) => format!("{before}{ty} {name}{dimensions} : COLOR{index};"),
                (2, Slang) => format!("{before}internal {ty} {name}{dimensions};"),
                _ => format!("{before}{ty} {name}{dimensions};"),
            };
            self.text.line(member)
        });
        members.collect()
    }

    fn member_type(&mut self) -> String {
        let [a, b] = [(); 2].map(|()| 2 + self.text.below(3));
        let ty = match (self.text.below(16), self.text.dialect) {
            // Early structs are shallow, which keeps every type small.
            (0 | 1, _) if !self.structs.is_empty() => {
                self.text.pick(&self.structs[..self.structs.len().div_ceil(3)])
            }
            (2, Glsl) => format!("{}{a}", self.text.word("mat, dmat, f16mat")),
            (3 | 4, Glsl) => format!("{}{a}x{b}", self.text.word("mat, highp mat, f64mat")),
            (2, _) => format!("matrix<float, {a}, {b}>"),
            (3, _) => format!("{}{a}x{b}", self.text.word("float, float, double")),
            (4, _) => return format!("{} float{a}x{b}", self.order()),
            (5, Hlsl | Slang) if self.text.one_in(3) => {
                let name = self.text.name("E");
                self.text.declare(format!("enum {name} : uint {{ {name}_A, {name}_B = 4 }};"));
                name
            }
            _ => self.vector(),
        };
        self.text.alias(ty)
    }

    fn vector(&mut self) -> String {
        let lanes = 2 + self.text.below(3);
        let scalars = "float, float, int, uint, bool, double, float16_t, uint16_t, int64_t";
        match (self.text.below(5), self.text.dialect) {
            (0 | 1, _) => self.text.word(scalars),
            (_, Glsl) => {
                format!("{}vec{lanes}", self.text.word(",,, i, u, b, d, f16, u8, i16, u64"))
            }
            (2, _) => format!("vector<{}, {lanes}>", self.text.word(scalars)),
            _ => format!("{}{lanes}", self.text.word(scalars)),
        }
    }

    fn order(&mut self) -> String {
        self.text.word("row_major, column_major")
    }

    fn block(&mut self, binding: usize, is_uniform: bool) -> String {
        let storage = if is_uniform { "uniform" } else { "buffer" };
        if self.text.one_in(20) {
            let default = self.text.word("std140, std430, scalar, row_major, column_major");
            self.text.declare(format!("layout({default}) {storage};"));
        }
        let last = self.structs.last().unwrap().clone();
        let mut body = self.members(|source, index| match source.text.below(16) {
            0 => format!("layout({}) ", source.order()),
            1 => format!("layout(align = {}) ", source.text.pick(&[4, 16, 64])),
            2 if index == 0 => format!("layout(offset = {}) ", source.text.constant(96)),
            _ => String::new(),
        });
        body += &format!("{last} {};\n", self.text.name("m"));
        if self.text.one_in(8) {
            let (name, layout) = (self.text.name("Ref"), self.text.word("std430, scalar, std140"));
            self.text.declare(format!(
                "layout(buffer_reference) buffer {name};\n\
                 layout(buffer_reference, {layout}) buffer {name} {{ {last} item; {name} next; }};"
            ));
            body += &format!("{name} {};\n", self.text.name("m"));
        }
        if !is_uniform && self.text.one_in(3) {
            body += &format!("{} {}[];\n", self.member_type(), self.text.name("m"));
        }
        let mut layout = self.text.word(",,, std140, std430, scalar, row_major, align = 32");
        // Without a layout, glslang ignores `align`.
        if (body.contains("align") || layout.contains("align")) && !self.text.one_in(8) {
            layout += if layout.is_empty() { "" } else { ", " };
            layout += &self.text.word("std140, std430, scalar");
        }
        let layout = if layout.is_empty() { layout } else { format!("layout({layout})") };
        let access = if is_uniform { "".into() } else { self.text.word(", readonly, restrict") };
        let (name, instance) = (self.text.name("Block"), self.text.name("block"));
        let instance = self.text.pick(&["".into(), instance.clone(), instance + "[2]"]);
        let binding = self.text.constant(binding);
        format!(
            "layout(binding = {binding}) {layout} {access} {storage} {name} {{\n{body}}} {instance};"
        )
    }

    fn buffer(&mut self, binding: usize, is_uniform: bool) -> String {
        let (name, last) = (self.text.name("buffer"), self.structs.last().unwrap().clone());
        let access = self.text.word(", RW");
        let class = if is_uniform {
            'b'
        } else if access.is_empty() {
            't'
        } else {
            'u'
        };
        let (before, after) = match self.text.below(3) {
            0 => (String::new(), format!(" : register({class}{binding})")),
            1 => (format!("[[vk::binding({binding})]] "), String::new()),
            _ => (
                format!("[[vk::binding({binding}, 0)]] "),
                format!(" : register({class}{binding}, space7)"),
            ),
        };
        let layout = match self.text.dialect == Slang && self.text.one_in(4) {
            true => format!(", {}DataLayout", self.text.word("Std140, Std430, Scalar, C")),
            false => String::new(),
        };
        let body = match self.text.below(6) {
            _ if !is_uniform => {
                return format!("{before}{access}StructuredBuffer<{last}{layout} > {name}{after};");
            }
            0 => {
                let [a, b, c] = ["m"; 3].map(|prefix| self.text.name(prefix));
                let (register, lane) = (1 + self.text.below(3), self.text.word("x, y, z, w"));
                format!(
                    "float {a} : packoffset(c{register}.{lane});\nfloat2 {b} : packoffset(c0.z);\n\
                     float4x4 {c} : packoffset(c5);\n"
                )
            }
            1 | 2 => {
                self.members(|_, _| String::new()) + &format!("{last} {};\n", self.text.name("m"))
            }
            3 => {
                let body =
                    self.members(|_, index| ["[[vk::offset(64)]] ", ""][index.min(1)].into());
                self.text.declare(format!("struct {name}_t {{\n{body}}};"));
                return format!("{before}ConstantBuffer<{name}_t> {name}{after};");
            }
            _ => return format!("{before}ConstantBuffer<{last}{layout} > {name}{after};"),
        };
        format!("{before}cbuffer {name}{after} {{\n{body}}}{}", self.text.word(", ;"))
    }
}
