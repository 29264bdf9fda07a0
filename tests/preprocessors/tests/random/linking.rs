//! `@if` and imports, against the wesl crate.

use wesl::Wesl;

use super::*;

const FEATURES: [&str; 4] = ["A", "B", "C", "D"];

struct Writer<'a> {
    random: &'a mut Random,
    /// What a statement may name, and call.
    values: &'a [&'a str],
    functions: &'a [&'a str],
    count: usize,
}

impl Writer<'_> {
    fn condition(&mut self, depth: usize) -> String {
        match self.random.below(if depth == 0 { 4 } else { 7 }) {
            0..=2 => self.random.pick(&FEATURES).to_owned(),
            3 => format!("!{}", self.random.pick(&["A", "B", "C", "D", "true", "false"])),
            4 => format!("({} && {})", self.condition(depth - 1), self.condition(depth - 1)),
            5 => format!("({} || {})", self.condition(depth - 1), self.condition(depth - 1)),
            _ => format!("!({})", self.condition(depth - 1)),
        }
    }

    /// Writes a few siblings that `node` makes, most of them under conditions.
    fn siblings(&mut self, node: &dyn Fn(&mut Self) -> String) -> String {
        let mut text = String::new();
        let mut in_chain = false;
        for _ in 0..=self.random.below(3) {
            let attribute = match self.random.below(6) {
                0 | 1 if in_chain => "@else".to_owned(),
                2 if in_chain => format!("@elif({})", self.condition(1)),
                0..=3 => format!("@if({})", self.condition(2)),
                _ => String::new(),
            };
            in_chain = attribute.ends_with(')');
            self.count += 1;
            text += &format!("{attribute} {}\n", node(self));
        }
        text
    }

    fn block(&mut self, depth: usize) -> String {
        // A local name may hide a resource for the rest of the block.
        let local = match self.random.below(8) {
            0 => format!("let r1 = {};", self.random.pick(self.values)),
            1 => format!("@if({}) var<function> r2: u32;", self.condition(0)),
            _ => String::new(),
        };
        format!("{{ {local}\n{}}}", self.siblings(&|writer| writer.statement(depth)))
    }

    fn statement(&mut self, depth: usize) -> String {
        let value = self.random.pick(self.values);
        let inner = depth.saturating_sub(1);
        match self.random.below(if depth == 0 { 4 } else { 12 }) {
            0 if !self.functions.is_empty() => format!("{}();", self.random.pick(self.functions)),
            0 | 1 => format!("_ = {value};"),
            2 => format!("let v{} = array<u32, 2>({value}, 1);", self.count),
            3 => "_ = 0;".to_owned(),
            4 | 5 => self.block(inner),
            6 => format!("if {value} > 0 {}", self.block(inner)),
            7 => format!(
                "if true {{}} else if ({value} > 0) {} else {}",
                self.block(0),
                self.block(0)
            ),
            8 => format!("for (var r1 = 0u; r1 < {value}; r1++) {}", self.block(inner)),
            9 => format!("while {value} > 0 {}", self.block(inner)),
            10 => {
                let (first, second) = (self.condition(0), self.condition(0));
                format!(
                    "loop {{ @if({first}) continuing {{ @if({second}) break if {value} > 0; }} }}"
                )
            }
            _ => {
                let cases =
                    self.siblings(&|writer| format!("case {}: ", writer.count) + &writer.block(0));
                let condition = self.condition(0);
                format!(
                    "switch 1 {{ {cases} @if({condition}) default: {{ _ = {value}; }} @else default {{}} }}"
                )
            }
        }
    }
}

/// Declares resources in `group`, and a type whose size tells the file.
fn library(group: usize, random: &mut Random) -> String {
    let mut text = format!("alias T = array<u32, {group}>;\n@if(A) fn only_a() {{ _ = r0; }}\n");
    for slot in 0..12 {
        text += &format!("@group({group}) @binding({slot}) var<uniform> r{slot}: u32;\n");
    }
    let values = ["r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11"];
    let mut writer = Writer { random, values: &values, functions: &[], count: 0 };
    text += &format!("fn inner() {}\n", writer.block(1));
    writer.functions = &["inner"];
    text + &format!("fn shade() {}\n", writer.block(1))
}

fn project(random: &mut Random) -> Case {
    let modules = [
        ("pass/near", "super::near"),
        ("pass/near", "package::pass::near"),
        ("pass", "super"),
        ("pass", "super::super::pass"),
        ("top", "super::super::top"),
        ("top", "package::top"),
    ];
    let [first, second] = [(); 2].map(|()| random.pick(&modules));
    let inline = format!("{}::r4", first.1);
    let values = ["r1", "r2", "r3", &inline];
    let mut writer = Writer { random, values: &values, functions: &["shade"], count: 0 };
    let (condition, hiding) = (writer.condition(1), writer.condition(0));
    let members = writer.siblings(&|writer| {
        let ty = writer.random.pick(&["u32", "T", "array<vec2<u32>, (1 << 1)>"]);
        format!("{} m{}: {ty},", writer.random.pick(&["", "@align(16)"]), writer.count)
    });
    let main = format!(
        "@if({condition}) import {}::{{T, shade}};\n@else import {}::{{T, shade}};
        import {}::{{r1, r2, r3, r5, only_a}}; import package::gone::unused;
        struct S {{ {members} end: u32 }}
        @group(0) @binding(0) var<storage> all: S;
        @fragment fn main(@if({hiding}) @location(0) @interpolate(flat) r3: u32, @location(1) x: f32) {{
            _ = all.end; @if(A) only_a();\n{} }}",
        first.1,
        second.1,
        second.1,
        writer.block(2),
    );
    let mut files = vec![("pass/main.wesl".to_owned(), main)];
    for stem in ["pass/near", "pass", "top"] {
        for extension in random.pick(&[&["wesl"][..], &["wgsl"], &["wesl", "wgsl"]]) {
            if stem == first.0 || stem == second.0 {
                files.push((format!("{stem}.{extension}"), library(files.len(), random)));
            }
        }
    }
    let defines = FEATURES.map(|name| (name, random.pick(&[None, Some("true")]))).to_vec();
    Case::new("wesl", files, defines, random)
}

fn wesl(case: &Case) -> Option<naga::Module> {
    let mut compiler = Wesl::new(&case.shader.base);
    for (name, value) in &case.defines {
        compiler.set_feature(name, value.is_some());
    }
    let linked = compiler.compile(&"package::pass::main".parse().unwrap()).ok()?;
    naga::front::wgsl::parse_str(&linked.to_string()).ok()
}

#[test]
fn structs_and_resources_are_those_of_wesl() {
    let mut random = Random::new();
    let (mut structs, mut resources) = (Tally::default(), Tally::default());
    for _ in 0..setting("ROUNDS", 500) {
        let case = project(&mut random);
        let module = wesl(&case);
        structs.compare(case.members(), module.as_ref().and_then(members), &case);
        resources.compare(case.slots(), module.as_ref().map(slots), &case);
    }
    structs.require("structs against wesl", 60);
    resources.require("resources against wesl", 60);
}
