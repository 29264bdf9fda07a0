//! `#if` and `#define`, against naga_oil and C's preprocessor.

use std::process::Command;

use naga_oil::compose::{
    ComposableModuleDescriptor, Composer, NagaModuleDescriptor, ShaderDefValue,
};

use super::*;

const FLAGS: [&str; 2] = ["FOG", "SUN"];
const NUMBERS: [&str; 3] = ["N", "M", "TAPS"];

struct Writer<'a> {
    random: &'a mut Random,
    text: String,
    /// Whether to use what only one of the two has.
    c: bool,
    oil: bool,
    has_defines: bool,
    count: usize,
}

impl<'a> Writer<'a> {
    fn new(random: &'a mut Random) -> Self {
        let (c, oil, has_defines) = (random.one_in(3), random.one_in(3), !random.one_in(3));
        Self { random, text: String::new(), c, oil, has_defines, count: 0 }
    }

    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", self.random.pick(&["", "", "  "]));
    }

    fn name(&mut self) -> &'static str {
        if self.random.one_in(3) { self.random.pick(&NUMBERS) } else { self.random.pick(&FLAGS) }
    }

    fn comparison(&mut self) -> String {
        let random = &mut *self.random;
        if random.one_in(5) {
            return format!("{} == {}", random.pick(&FLAGS), random.pick(&["true", "false"]));
        }
        let operator = random.pick(&[" == ", "==", " != ", " < ", " <= ", " > ", " >= "]);
        let value = if random.one_in(8) {
            random.pick(&["010", "-1", "1.5", "2u"])
        } else {
            random.pick(&["1", "2", "3", "8"])
        };
        format!("{}{operator}{value}", random.pick(&NUMBERS))
    }

    /// Returns a condition with its `if`, `ifdef` or `ifndef`.
    fn condition(&mut self) -> String {
        let (name, comparison) = (self.name(), self.comparison());
        match self.random.below(if self.c { 18 } else { 12 }) {
            0..=3 => format!("ifdef {name}"),
            4 | 5 => format!("ifndef {name} // why"),
            6..=9 => format!("if {comparison}"),
            10 => format!(
                "if {comparison}{}{}",
                self.random.pick(&[" && ", " || ", "||"]),
                self.comparison()
            ),
            11 => format!("if {comparison}{}", self.random.pick(&[" + 1", "+1", "-1", " * 2"])),
            12 => format!("if defined({name}) && {comparison}"),
            13 => format!("if !defined {name} || ({comparison})"),
            14 => format!("if !{name}"),
            15 => format!("if {name}"),
            16 => format!("if 2 * {comparison}"),
            _ => format!("if ({comparison})"),
        }
    }

    fn define(&mut self) {
        let random = &mut *self.random;
        let line = match random.below(if self.c { 8 } else { 7 }) {
            0..=2 => format!(
                "#define {}{}",
                random.pick(&FLAGS),
                random.pick(&["", "", " true", " false"])
            ),
            3..=5 => format!("#define {} {}", random.pick(&NUMBERS), random.pick(&["1", "2", "3"])),
            6 => format!(
                "#define {} {}",
                random.pick(&NUMBERS),
                random.pick(&["1 + 2", "(2)", "2u", "010", "M"])
            ),
            _ => format!("#undef {}", self.name()),
        };
        self.line(&line);
    }

    /// Writes a few lines that `leaf` makes, some of them under conditions.
    fn block(&mut self, depth: usize, leaf: &dyn Fn(&mut Self) -> String) {
        for _ in 0..=self.random.below(2) {
            if self.has_defines && self.random.one_in(10) {
                self.define();
            }
            if depth == 0 || self.random.one_in(2) {
                self.count += 1;
                let line = leaf(self);
                self.line(&line);
                continue;
            }
            let mut start = self.random.pick(&["#", "#", "# "]);
            loop {
                let condition = self.condition();
                self.line(&format!("{start}{condition}"));
                self.block(depth - 1, leaf);
                start = match self.random.below(5) {
                    0 if self.oil => "#else ",
                    1 if self.c && condition.starts_with("if ") => "#el",
                    _ => break,
                };
            }
            if self.random.one_in(2) {
                self.line("#else");
                self.block(depth - 1, leaf);
            }
            self.line("#endif");
        }
    }

    fn structure(mut self) -> String {
        let guarded = self.c && self.random.one_in(5);
        if guarded {
            self.line("#ifndef GUARD\n#define GUARD");
        }
        if self.oil && self.random.one_in(2) {
            self.line("#define_import_path game::main");
        }
        if self.has_defines && self.random.one_in(2) {
            self.define();
        }
        if self.has_defines && self.random.one_in(4) {
            let name = self.random.pick(&NUMBERS);
            self.line(&format!("#ifndef {name}\n#define {name} 2\n#endif"));
        }
        self.line("struct S {");
        self.block(2, &|writer| match writer.random.one_in(4) {
            true => {
                format!("m{}x: array<u32, #{{{}}}>,", writer.count, writer.random.pick(&NUMBERS))
            }
            false => format!("m{}x: u32,", writer.count),
        });
        self.line("end: u32 }\n@group(0) @binding(0) var<storage> all: S;");
        if self.has_defines && self.random.one_in(6) {
            self.define();
        }
        if guarded {
            self.line("#endif");
        }
        self.text
    }
}

fn defines(random: &mut Random) -> Defines {
    let numbers = [None, Some("1"), Some("1"), Some("2"), Some("2"), Some("3"), Some("8")];
    let mut defines: Defines = NUMBERS.map(|name| (name, random.pick(&numbers))).to_vec();
    defines.extend(FLAGS.map(|name| (name, random.pick(&[None, Some("true")]))));
    defines
}

fn structure(test: &str, random: &mut Random) -> Case {
    let files = vec![("main.wgsl".into(), Writer::new(random).structure())];
    Case::new(test, files, defines(random), random)
}

fn naga_oil(case: &Case, composer: &mut Composer) -> Option<naga::Module> {
    for (file_path, source) in &case.files[1..] {
        let module = ComposableModuleDescriptor { source, file_path, ..Default::default() };
        composer.add_composable_module(module).ok()?;
    }
    let value = |text: &str| text.parse().map_or(ShaderDefValue::Bool(true), ShaderDefValue::Int);
    let defines = case.defines.iter().filter_map(|&(name, text)| Some((name.into(), value(text?))));
    let (file_path, source) = &case.files[0];
    let shader = NagaModuleDescriptor {
        source,
        file_path,
        shader_defs: defines.collect(),
        ..Default::default()
    };
    composer.make_naga_module(shader).ok()
}

/// Runs as C++, in whose conditions `true` is 1, as it is from C23 on.
fn cpp(case: &Case) -> Option<naga::Module> {
    let defines =
        case.defines.iter().filter_map(|(name, value)| Some(format!("-D{name}={}", (*value)?)));
    let mut command = Command::new("cpp");
    command
        .args(["-P", "-undef", "-nostdinc", "-x", "c++", "-std=gnu++23"])
        .args(defines)
        .env("LC_ALL", "C");
    let output = command.arg(case.shader.base.join("main.wgsl")).output().expect("cannot run cpp");
    // The standard forbids `#else if`, which cpp only warns of.
    if !output.status.success() || String::from_utf8_lossy(&output.stderr).contains("extra tokens")
    {
        return None;
    }
    let text = String::from_utf8(output.stdout).unwrap().replace("#{", "(").replace("}>", ")>");
    naga::front::wgsl::parse_str(&text).ok()
}

#[test]
fn structs_are_those_of_naga_oil() {
    let (mut random, mut tally) = (Random::new(), Tally::default());
    let mut composer = Composer::non_validating();
    for _ in 0..setting("ROUNDS", 4000) {
        let case = structure("oil-structs", &mut random);
        tally.compare(
            case.members(),
            naga_oil(&case, &mut composer).and_then(|module| members(&module)),
            &case,
        );
    }
    tally.require("structs against naga_oil", 60);
}

#[test]
#[ignore = "needs cpp"]
fn structs_are_those_of_cpp() {
    let (mut random, mut tally) = (Random::new(), Tally::default());
    for _ in 0..setting("ROUNDS", 1500) {
        let case = structure("cpp-structs", &mut random);
        tally.compare(case.members(), cpp(&case).and_then(|module| members(&module)), &case);
    }
    tally.require("structs against cpp", 60);
}

#[test]
fn resources_are_those_of_naga_oil() {
    let (mut random, mut tally) = (Random::new(), Tally::default());
    let mut composer = Composer::non_validating();
    for _ in 0..setting("ROUNDS", 1000) {
        let mut lib = Writer { c: false, has_defines: false, ..Writer::new(&mut random) };
        lib.line("#define_import_path game::lib\n#ifdef FOG\nfn fog() { _ = r0x; }\n#endif");
        for slot in 0..6 {
            lib.line(&format!("@group(0) @binding({slot}) var<uniform> r{slot}x: u32;"));
        }
        for name in ["shade", "light"] {
            lib.line(&format!("fn {name}() {{"));
            lib.block(2, &|writer| format!("_ = r{}x;", writer.random.below(6)));
            lib.line("}");
        }
        let lib = lib.text;
        let mut main = Writer { c: false, ..Writer::new(&mut random) };
        main.line("#import game::lib::{shade, light, fog, r1x, r2x}\n#import game::gone::unused");
        main.line("@fragment fn main() {");
        let statements = [
            "shade();",
            "light();",
            "_ = r1x;",
            "_ = game::lib::r3x;",
            "#ifdef FOG\nfog();\n#endif",
        ];
        main.block(2, &|writer| writer.random.pick(&statements).to_owned());
        main.line("}");
        let files = vec![("main.wgsl".into(), main.text), ("lib.wgsl".into(), lib)];
        let case = Case::new("oil-resources", files, defines(&mut random), &mut random);
        tally.compare(
            case.slots(),
            naga_oil(&case, &mut composer).map(|module| slots(&module)),
            &case,
        );
    }
    tally.require("resources against naga_oil", 60);
}
