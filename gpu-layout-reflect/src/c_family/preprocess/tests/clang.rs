//! Compares fixed and random programs with what `clang-19 -E` makes of them.
//!
//! `SEEDS=5000` tries more than the usual number.

use std::collections::HashSet;
use std::io::Write;
use std::process::{Command, Stdio};

use super::show::{shader, show, show_as};
use super::standard::CASES;
use crate::c_family::preprocess::run::run;
use crate::dialect::Dialect;
use crate::error::ErrorKind;
use crate::request::Shader;

/// Starts each program, so that one run of clang reads many.
const RESET: &str = "#undef A\n#undef B\n#undef C\n#undef AB\n#undef F\n#undef G\n#undef H\n";

/// Returns clang's tokens for each program, or `None` where it reports an error.
fn clang(programs: &[String], options: &[&str]) -> Vec<Option<String>> {
    let numbered = |(index, text)| format!("{RESET}#line 1 \"case{index}\"\n{text}\n@\n");
    let input: String = programs.iter().enumerate().map(numbered).collect();
    let mut command = Command::new("clang-19");
    command.args(["-xc++", "-std=gnu++23", "-E", "-P", "-w", "-ferror-limit=0", "-"]).args(options);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("clang-19 runs");
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [text, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let failed = errors.split("case").filter_map(|rest| rest.split_once(':')?.0.parse().ok());
    let failed: HashSet<usize> = failed.collect();
    let is_sound = |index| !failed.contains(&index);
    let parts: Vec<_> = text.split('@').collect();
    assert_eq!(parts.len(), programs.len() + 1, "{errors}");
    // `;` keeps a `#` from starting a directive.
    let tokens = |part: &str| show(&format!(";{}", part.replace('\n', " ")))[1..].trim().to_owned();
    (0..programs.len()).map(|index| is_sound(index).then(|| tokens(parts[index]))).collect()
}

struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % end
    }

    fn pick(&mut self, words: &'static str) -> &'static str {
        words.split(' ').nth(self.below(words.split(' ').count())).unwrap()
    }

    /// Returns text whose brackets pair, with some of `words`.
    fn text(&mut self, words: &'static str, depth: usize) -> String {
        let mut text = String::new();
        for _ in 0..self.below(4) {
            text += &match self.below(if depth < 3 { 9 } else { 6 }) {
                0..=2 => self.pick(words).replace('_', " ").replace("REST", "__VA_ARGS__"),
                3 | 4 => self.pick("A B C F G H p 1 + \"s\\n\"").to_owned(),
                5 => self.pick("A##B p##1 C").replace("##", if words == "q" { "" } else { "##" }),
                6 => format!("{}({})", self.pick("F F F H A "), self.text(words, depth + 1)),
                7 if depth == 0 && words.contains("REST") => {
                    format!("{}__VA_OPT__({})", self.pick("  #"), self.text(words, 1))
                }
                _ => {
                    let (one, two) = (self.text(words, depth + 1), self.text(words, depth + 1));
                    format!("{}({one},{two})", self.pick("G H"))
                }
            };
            if text.ends_with(|last: char| !"()+".contains(last)) || self.below(2) == 0 {
                text.push(' ');
            }
        }
        text
    }

    fn expression(&mut self, depth: usize) -> String {
        match self.below(if depth < 3 { 9 } else { 3 }) {
            0 => self.pick("0 1 2 3u 07 0x10 'a' 5ll 0xffffffffffffffff true").to_owned(),
            1 => self.pick("U V").to_owned(),
            2 => format!("defined({})", self.pick("U V")),
            3 => format!("{} {}", self.pick("! - ~ +"), self.expression(depth + 1)),
            4 => format!("({} {} 3)", self.expression(depth + 1), self.pick("<< >> / %")),
            5 => {
                let [one, two, three] = [0; 3].map(|_| self.expression(depth + 1));
                format!("({one} ? {two} : {three})")
            }
            _ => {
                let [one, two] = [0; 2].map(|_| self.expression(depth + 1));
                format!("{one} {} {two}", self.pick("+ - * & | ^ && || && || == != < <= > >="))
            }
        }
    }

    /// Returns directives and text.
    fn lines(&mut self, count: usize, depth: usize) -> String {
        let mut line = || match self.below(if depth < 2 { 12 } else { 10 }) {
            0 | 1 => format!("#define {} {}\n", self.pick("A B C AB"), self.text("q", 0)),
            2 => format!("#define F(x) {}\n", self.text("x x #x p##x x##1", 0)),
            3 => format!("#define G(x, y) {}\n", self.text("x y x_y #y x##y x##y##x", 0)),
            4 => format!("#define H(x, ...) {}\n", self.text("x REST #REST x##REST (p,##REST)", 0)),
            5 => format!("#undef {}\n", self.pick("A B F")),
            6..=9 => format!("{};\n", self.text("q", 0)),
            _ => {
                let [one, two] = [0; 2].map(|_| self.expression(0));
                let [a, b, c] = [0; 3].map(|_| self.lines(2, depth + 1));
                format!("#if {one}\n{a}#elif {two}\n{b}#else\n{c}#endif\n")
            }
        };
        (0..count).map(|_| line()).collect()
    }
}

/// Drops the spaces within strings. Next to empty text, each compiler has its own.
fn tight(text: &str) -> String {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let stays = |letter: &char| {
        is_quoted ^= *letter == '"' && !is_escaped;
        is_escaped = *letter == '\\' && !is_escaped;
        *letter != ' ' || !is_quoted
    };
    text.chars().filter(stays).collect()
}

fn programs() -> Vec<String> {
    let seeds = std::env::var("SEEDS").map_or(500, |seeds| seeds.parse().unwrap());
    // A few grow beyond any use.
    let is_small = |program: &String| match run(&shader(), Dialect::Hip, "a", program) {
        Ok(output) => output.tokens.len() < 2000,
        Err(error) => error.kind() != ErrorKind::Limit,
    };
    (0..seeds).map(|seed| Random(seed).lines(16, 0)).filter(is_small).collect()
}

#[test]
#[ignore = "needs clang"]
fn the_fixed_cases_are_what_clang_gives() {
    for (text, expected) in CASES {
        assert_eq!(clang(&[text.to_owned()], &[]), [Some(expected.replace('\n', " "))], "{text}");
    }
}

#[test]
#[ignore = "needs clang"]
fn random_programs_give_the_tokens_of_clang() {
    let (programs, shader) = (programs(), Shader { undefined_is_false: true, ..shader() });
    let mut compared = 0;
    for (program, expected) in programs.iter().zip(clang(&programs, &[])) {
        let Some(expected) = expected else { continue };
        let ours = show_as(&shader, Dialect::Hip, program);
        assert_eq!(tight(&ours), tight(&expected), "{program}");
        compared += 1;
    }
    assert!(compared > programs.len() / 2, "clang accepted only {compared}");
}

/// A statement without a doubt must be there, just so, whatever the build defines.
#[test]
#[ignore = "needs clang"]
fn text_without_a_doubt_is_the_same_in_every_build() {
    let numbered = |program: &String| {
        let line = |(index, line): (usize, &str)| match line.starts_with('#') {
            true => format!("{line}\n"),
            false => format!("at{index} {line}\n"),
        };
        program.lines().enumerate().map(line).collect::<String>()
    };
    let programs: Vec<_> = programs().iter().map(numbered).collect();
    let ours: Vec<_> = programs.iter().map(|program| show(program)).collect();
    let mut compared = 0;
    for options in [&[][..], &["-DU"], &["-DV=-1"], &["-DU=2", "-DV=3u"]] {
        for ((program, ours), theirs) in programs.iter().zip(&ours).zip(clang(&programs, options)) {
            let Some(theirs) = theirs else { continue };
            let statements = ours.split_inclusive(';').map(|it| it.trim_start_matches('?').trim());
            for statement in statements.filter(|it| it.starts_with("at") && !it.contains('?')) {
                assert!(theirs.contains(statement), "{statement} under {options:?} in\n{program}");
                compared += 1;
            }
        }
    }
    assert!(compared > programs.len(), "only {compared} statements had no doubt");
}
