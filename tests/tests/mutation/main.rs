//! Edits random structs, in Rust and in each language of shaders, and demands that the check fails
//! for each edit and passes for each original, at build time and at run time.
//!
//! `GPU_LAYOUT_SEED` and `GPU_LAYOUT_STRUCTS` choose other structs. Each gets about 180 edits in each
//! of `GPU_LAYOUT_ROUNDS`.

mod c_family;
mod language;
mod model;
mod position;
mod rust;
#[path = "../scratch/mod.rs"]
mod scratch;
mod syntax;
mod trial;
mod wgsl;

use language::LANGUAGES;
use model::{EDITS, Edit};
use position::Selection;
use scratch::Scratch;
use std::collections::BTreeMap;
use trial::{Case, Side, Trial};

/// The compiler is slow to report errors, so it gets only one case in so many.
const STEP_AT_BUILD_TIME: usize = 3;
const MOST_AT_BUILD_TIME: usize = 5000;

/// Prints the number of each line of `cases.txt` whose check fails, and why.
const AT_RUN_TIME: &str = r#"
use gpu_layout::{Select, Shader, ShaderError};
fn main() {
    let (mut last, mut shaders) = ("", None);
    for (number, line) in include_str!("../../cases.txt").lines().enumerate() {
        let [check, file, names, kind, key] = line.split(' ').collect::<Vec<_>>()[..] else { panic!() };
        if std::mem::replace(&mut last, file) != file {
            shaders = Some([Shader::from_file(file), Shader::from_file(file).any_names()]);
        }
        let shader = &mut shaders.as_mut().unwrap()[usize::from(names == "any")];
        let select = match kind {
            "name" => Select::Name(key),
            "kernel" => Select::Kernel(key),
            _ => Select::Binding(0, key.parse().unwrap()),
        };
        match CHECKS[check.parse::<usize>().unwrap()](shader, select) {
            Ok(()) => {}
            Err(error @ ShaderError::Differences(_)) => println!("{number} differs {:?}", error.to_string()),
            Err(error) => println!("{number} unread {:?}", error.to_string()),
        }
    }
}
type Check = fn(&mut Shader, Select<'_>) -> Result<(), ShaderError>;
fn buffer<T: GpuLayout, R: Rules>(shader: &mut Shader, select: Select<'_>) -> Result<(), ShaderError> {
    shader.check(layout::<T, R>(), select)
}
fn table<T: GpuLayout, R: Rules>(shader: &mut Shader, _: Select<'_>) -> Result<(), ShaderError> {
    #[derive(GpuBindings)]
    #[gpu(language = slang)] // `rules` overrides it
    struct Table<T: GpuLayout, R: Rules>(#[gpu(binding = 0, storage(T), rules = R)] (T, R));
    shader.check_bindings::<Table<T, R>>()
}
"#;

/// Why a check failed. Only a difference is the right answer to an edit.
struct Failure {
    is_difference: bool,
    message: String,
}

/// By the index of the case.
type Failures = BTreeMap<usize, Failure>;

#[test]
#[ignore = "needs glslangValidator, slangc, clang-19, nvcc and hiprtc-compile"]
fn every_edit_fails_and_every_original_passes() {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let scratch = Scratch::new("mutation", "");
    let manifest = std::fs::read_to_string(scratch.0.join("Cargo.toml")).unwrap();
    let features = "'wgsl', 'spirv', 'c-family', 'reflect'";
    scratch.write("Cargo.toml", &manifest.replace("'wgsl'", features));
    let trial = Trial::new(
        scratch,
        setting("GPU_LAYOUT_SEED", 1) as u64,
        setting("GPU_LAYOUT_STRUCTS", 9),
        setting("GPU_LAYOUT_ROUNDS", 1),
    );
    trial.compile_originals();

    let all: Vec<_> = trial.cases.iter().collect();
    assert_covers_everything(&all);
    judge(&trial, "run time", &all, at_run_time(&trial));
    let sample: Vec<_> =
        all.into_iter().step_by(STEP_AT_BUILD_TIME).take(MOST_AT_BUILD_TIME).collect();
    judge(&trial, "build time", &sample, at_build_time(&trial, &sample));
}

fn assert_covers_everything(cases: &[&Case]) {
    for language in LANGUAGES {
        let own: Vec<_> = cases.iter().filter(|case| case.language == language).collect();
        for position in language.positions() {
            let is_there = |case: &&&Case| case.position == *position && case.edit.is_none();
            assert!(own.iter().any(is_there), "no {position:?} in {language:?}");
        }
        for edit in EDITS.iter().chain(language.own_edits()) {
            let is_made = |case: &&&Case| case.edit == Some((Side::Shader, *edit));
            assert!(own.iter().any(is_made), "no {edit:?} in {language:?}");
        }
        let edits_rust = |case: &&&Case| matches!(case.edit, Some((Side::Rust, _)));
        assert!(own.iter().any(edits_rust), "no edit of Rust against {language:?}");
    }
}

fn at_run_time(trial: &Trial) -> Failures {
    let (mut lines, mut checks, mut numbers) = (String::new(), String::new(), BTreeMap::new());
    for Case { ty, rules, file, selection, any_names, .. } in &trial.cases {
        let (function, selection) = match selection {
            Selection::Binding(binding) => ("buffer", format!("binding {binding}")),
            Selection::Name(name) => ("buffer", format!("name {name}")),
            Selection::Kernel(name) => ("buffer", format!("kernel {name}")),
            Selection::Table => ("table", "binding 0".into()),
        };
        let next = numbers.len();
        let check = numbers.entry((function, ty, rules)).or_insert_with(|| {
            checks += &format!("{function}::<{ty}, {rules}>,\n");
            next
        });
        let names = if *any_names { "any" } else { "equal" };
        lines += &format!("{check} {file} {names} {selection}\n");
    }
    let Trial { scratch, rust, .. } = trial;
    scratch.write("cases.txt", &lines);
    scratch.write(
        "src/bin/run.rs",
        &format!("{rust}{AT_RUN_TIME}const CHECKS: &[Check] = &[{checks}];"),
    );
    let output = scratch.cargo("run --bin run");
    let failures = output.lines().map(|line| {
        let (number, message) = line.split_once(' ').unwrap();
        let is_difference = message.starts_with("differs");
        (number.parse().unwrap(), Failure { is_difference, message: message.into() })
    });
    failures.collect()
}

/// Each case has a line of its own.
fn at_build_time(trial: &Trial, cases: &[&Case]) -> Failures {
    let Trial { scratch, rust, .. } = trial;
    let lines: String = cases.iter().enumerate().map(|(index, case)| clause(index, case)).collect();
    scratch.write("src/bin/built.rs", &format!("{rust}{lines}fn main() {{}}"));
    let errors = scratch.try_cargo("check --bin built --message-format=short").unwrap_err();
    let first = rust.lines().count() + 1;
    let errors = errors.lines().filter_map(|line| line.strip_prefix("src/bin/built.rs:"));
    let failures = errors.map(|line| {
        let number: usize = line.split(':').next().unwrap().parse().unwrap();
        let is_difference = line.contains("evaluation panicked: ")
            && (line.contains("shader") || line.contains("kernel"));
        (number - first, Failure { is_difference, message: line.into() })
    });
    failures.collect()
}

fn clause(index: usize, Case { ty, rules, file, selection, any_names, .. }: &Case) -> String {
    let names = if *any_names { "any_names" } else { "" };
    let selection = match selection {
        Selection::Binding(binding) => format!("set = 0, binding = {binding}"),
        Selection::Name(name) => format!("name = {name:?}"),
        Selection::Kernel(name) => format!("kernel = {name:?}"),
        Selection::Table => {
            return format!(
                "#[derive(GpuBindings)] #[gpu(language = slang)] #[gpu_assert(shader({file:?}, {names}))] \
                 struct Table{index}(#[gpu(binding = 0, storage({ty}), rules = {rules})] ());\n"
            );
        }
    };
    format!(
        "const _: () = assert_layout!({ty}, under({rules}, shader({file:?}, {selection}, {names})));\n"
    )
}

fn judge(trial: &Trial, when: &str, cases: &[&Case], failures: Failures) {
    let mut wrong = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        // Compilers differ on some packed structs, so the reader may refuse those.
        let may_be_unread = case.edit == Some((Side::Shader, Edit::Pack));
        let verdict = match failures.get(&index) {
            None if case.must_fail() => "passes",
            Some(failure) if !case.must_fail() => &failure.message,
            Some(failure) if !failure.is_difference && !may_be_unread => &failure.message,
            _ => continue,
        };
        wrong.push(format!("{:?}, {}    {verdict}\n", case.edit, clause(index, case)));
    }
    let folder = trial.scratch.0.display();
    let (count, wrong) = (wrong.len(), wrong.concat());
    assert!(count == 0, "{count} are judged wrongly at {when} in {folder}:\n{wrong}");
    let edits = cases.iter().filter(|case| case.edit.is_some()).count();
    println!("{when}: {edits} edits and {} originals are judged rightly", cases.len() - edits);
}
