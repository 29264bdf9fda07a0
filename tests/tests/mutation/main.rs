//! Edits the shaders of random structs, and demands that the check fails for each edit and passes for
//! each original, at build time and at run time.
//!
//! `GPU_LAYOUT_SEED` and `GPU_LAYOUT_STRUCTS` choose other structs. Each gets about 100 edits in each
//! of `GPU_LAYOUT_ROUNDS`.

mod model;
#[path = "../scratch/mod.rs"]
mod scratch;
mod source;

use fastrand::Rng;
use model::{EDITS, Edit, Family};
use scratch::Scratch;
use source::{HOLDERS, Language, POSITIONS, Position};
use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

/// The compiler is slow to report errors, so it gets only the first so many cases.
const MOST_AT_BUILD_TIME: usize = 5000;

/// Prints the number of each line of `cases.txt` whose check fails.
const AT_RUN_TIME: &str = r#"
use gpu_layout::{Select, Shader, ShaderError};
fn main() {
    let (mut last, mut shaders) = ("", None);
    for (number, line) in include_str!("../../cases.txt").lines().enumerate() {
        let [subject, file, binding, names] = line.split(' ').collect::<Vec<_>>()[..] else { panic!() };
        if std::mem::replace(&mut last, file) != file {
            shaders = Some([Shader::from_file(file), Shader::from_file(file).any_names()]);
        }
        let shader = &mut shaders.as_mut().unwrap()[usize::from(names == "any")];
        match SUBJECTS[subject.parse::<usize>().unwrap()](shader, Select::Binding(0, binding.parse().unwrap())) {
            Ok(()) => {}
            Err(ShaderError::Differences(_)) => println!("{number}"),
            Err(error) => panic!("{error}"),
        }
    }
}
type Check = fn(&mut Shader, Select<'_>) -> Result<(), ShaderError>;
fn buffer<T: GpuLayout, R: Rules>(shader: &mut Shader, select: Select<'_>) -> Result<(), ShaderError> {
    shader.check(layout::<T, R>(), select)
}
fn table<T: GpuLayout, R: Rules>(shader: &mut Shader, _: Select<'_>) -> Result<(), ShaderError> {
    #[derive(GpuBindings)]
    struct Table<T: GpuLayout, R: Rules>(#[gpu(binding = 0, storage(T), rules = R)] (T, R));
    shader.check_bindings::<Table<T, R>>()
}
"#;

/// A Rust type in a position, under a language's rules.
struct Subject {
    ty: String,
    position: Position,
    language: Language,
}

struct Case {
    subject: usize,
    edit: Option<Edit>,
    any_names: bool,
    file: String,
    binding: usize,
}

struct Trial {
    scratch: Scratch,
    rust: String,
    subjects: Vec<Subject>,
    cases: Vec<Case>,
}

#[test]
#[ignore = "needs glslangValidator"]
fn every_edit_fails_and_every_original_passes() {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let mut rng = Rng::with_seed(setting("GPU_LAYOUT_SEED", 1));
    let scratch = Scratch::new("mutation", "");
    let manifest = std::fs::read_to_string(scratch.0.join("Cargo.toml")).unwrap();
    scratch.write("Cargo.toml", &manifest.replace("'wgsl'", "'wgsl', 'spirv', 'reflect'"));
    let mut trial =
        Trial { scratch, rust: HOLDERS.into(), subjects: Vec::new(), cases: Vec::new() };
    let rounds = setting("GPU_LAYOUT_ROUNDS", 1) as usize;
    for index in 0..setting("GPU_LAYOUT_STRUCTS", 12) {
        let (family, name) = (Family::random(&mut rng), format!("F{index}"));
        trial.rust += &family.rust(&name);
        trial.add(&family, &name, Language::Wgsl, rounds, &mut rng);
        trial.add(&family, &name, Language::Glsl, rounds, &mut rng);
    }

    let mut counts = BTreeMap::<_, usize>::new();
    for case in &trial.cases {
        let Subject { position, language, .. } = trial.subjects[case.subject];
        counts.entry((case.edit, position, language)).and_modify(|count| *count += 1).or_insert(1);
    }
    assert_eq!(counts.len(), (EDITS.len() + 1) * (2 * POSITIONS.len() - 1), "{counts:?}");
    trial.judge("run time", &trial.cases, trial.at_run_time());
    let sample = &trial.cases[..trial.cases.len().min(MOST_AT_BUILD_TIME)];
    trial.judge("build time", sample, trial.at_build_time(sample));
}

impl Trial {
    /// Adds the original and each kind of edit in each position. All share a file, but for tables.
    fn add(
        &mut self,
        family: &Family,
        name: &str,
        language: Language,
        rounds: usize,
        rng: &mut Rng,
    ) {
        let (mut shared, mut bindings) = (String::new(), 0..);
        let is_glsl = language == Language::Glsl;
        for position in POSITIONS.into_iter().filter(|it| is_glsl || *it != Position::Pointee) {
            self.subjects.push(Subject {
                ty: position.rust(&family.root(name)),
                position,
                language,
            });
            // Each table needs a run of the compiler.
            let rounds = if position == Position::Table { 1 } else { rounds };
            for edit in [None].into_iter().chain(EDITS.map(Some).repeat(rounds)) {
                let edited =
                    edit.map(|edit| (0..8).find_map(|_| family.edited(edit, is_glsl, rng)));
                let Some(edited) = edited.unwrap_or(Some(family.clone())) else { continue };
                let (file, binding) = if position == Position::Table {
                    (
                        self.write(
                            &format!("{name}_{}", self.cases.len()),
                            language,
                            &edited.shader(language, position, 0),
                        ),
                        0,
                    )
                } else {
                    let binding = bindings.next().unwrap();
                    shared += &edited.shader(language, position, binding);
                    (file_name(name, language), binding)
                };
                let (subject, any_names) = (self.subjects.len() - 1, rng.u32(..4) == 0);
                self.cases.push(Case { subject, edit, any_names, file, binding });
            }
        }
        self.write(name, language, &shared);
    }

    fn write(&self, name: &str, language: Language, text: &str) -> String {
        let file = file_name(name, language);
        if language == Language::Wgsl {
            self.scratch.write(&file, text);
            return file;
        }
        let source = format!("shaders/{name}.comp");
        let header = "#version 460\n#extension GL_EXT_buffer_reference : require";
        self.scratch.write(&source, &format!("{header}\n{text}void main() {{}}\n"));
        let mut compiler = Command::new("glslangValidator");
        compiler.args(["-V", "--target-env", "vulkan1.2", &source, "-o", &file]);
        let output =
            compiler.current_dir(&self.scratch.0).output().expect("glslangValidator is on PATH");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        file
    }

    /// Returns the cases that fail.
    fn at_run_time(&self) -> BTreeSet<usize> {
        let lines = self.cases.iter().map(|Case { subject, file, binding, any_names, .. }| {
            format!("{subject} {file} {binding} {}\n", if *any_names { "any" } else { "equal" })
        });
        self.scratch.write("cases.txt", &lines.collect::<String>());
        let checks = self.subjects.iter().map(|Subject { ty, position, language }| {
            let function = if *position == Position::Table { "table" } else { "buffer" };
            format!("{function}::<{ty}, {}>,\n", language.rules())
        });
        let (rust, checks) = (&self.rust, checks.collect::<String>());
        self.scratch.write(
            "src/bin/run.rs",
            &format!("{rust}{AT_RUN_TIME}const SUBJECTS: &[Check] = &[{checks}];"),
        );
        self.scratch.cargo("run --bin run").lines().map(|line| line.parse().unwrap()).collect()
    }

    /// Returns the cases that fail. Each has a line of its own.
    fn at_build_time(&self, cases: &[Case]) -> BTreeSet<usize> {
        let lines = cases.iter().enumerate().map(|(index, case)| {
            let Subject { ty, position, language } = &self.subjects[case.subject];
            let (file, binding, rules) = (&case.file, case.binding, language.rules());
            let names = if case.any_names { "any_names" } else { "" };
            if *position == Position::Table {
                format!(
                    "#[derive(GpuBindings)] #[gpu_assert(shader({file:?}, {names}))] \
                     struct Table{index}(#[gpu(binding = 0, storage({ty}), rules = {rules})] ());\n"
                )
            } else {
                format!("const _: () = assert_layout!({ty}, under({rules}, shader({file:?}, set = 0, binding = {binding}, {names})));\n")
            }
        });
        self.scratch.write(
            "src/bin/built.rs",
            &format!("{}{}fn main() {{}}", self.rust, lines.collect::<String>()),
        );
        let errors =
            self.scratch.try_cargo("check --bin built --message-format=short").unwrap_err();
        let first = self.rust.lines().count() + 1;
        let failed =
            errors.lines().filter_map(|line| line.strip_prefix("src/bin/built.rs:")).map(|line| {
                assert!(
                    line.contains("evaluation panicked: ") && line.contains("shader"),
                    "{line}"
                );
                line.split(':').next().unwrap().parse::<usize>().unwrap() - first
            });
        failed.collect()
    }

    fn judge(&self, when: &str, cases: &[Case], failed: BTreeSet<usize>) {
        let wrong = cases.iter().enumerate().filter(|(index, case)| {
            let must_fail = case.edit.is_some_and(|edit| edit != Edit::Rename || !case.any_names);
            failed.contains(index) != must_fail
        });
        let wrong: Vec<_> = wrong
            .map(|(_, Case { subject, edit, any_names, file, binding })| {
                format!(
                    "{} after {edit:?}, {file} binding {binding}, any_names {any_names}",
                    self.subjects[*subject].ty
                )
            })
            .collect();
        let (folder, edits) =
            (self.scratch.0.display(), cases.iter().filter(|it| it.edit.is_some()).count());
        assert!(
            wrong.is_empty(),
            "{} are judged wrongly at {when} in {folder}: {wrong:#?}",
            wrong.len()
        );
        println!("{when}: {edits} edits and {} originals are judged rightly", cases.len() - edits);
    }
}

fn file_name(name: &str, language: Language) -> String {
    format!("shaders/{name}.{}", if language == Language::Wgsl { "wgsl" } else { "spv" })
}
