//! Whenever the reader answers for a random shader, a real preprocessor that accepts the shader
//! gives the same. `ROUNDS` sets the number of shaders, and `SEED` picks others.

mod directives;
mod linking;

use std::fs;
use std::path::PathBuf;

use gpu_layout_reflect::{Error, Query, Reader, Shader, Source, Type};

/// Xorshift, so that a failure can be repeated.
struct Random(u64);

impl Random {
    fn new() -> Self {
        Self(0x9e37_79b9_7f4a_7c15 ^ setting("SEED", 0) as u64)
    }

    fn below(&mut self, end: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 16) as usize % end
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// What a host gives for a name. `None` leaves it undefined.
type Defines = Vec<(&'static str, Option<&'static str>)>;

/// Files in a folder of their own, and the defines that they are built with.
#[derive(Debug)]
struct Case {
    /// The first is the shader.
    files: Vec<(String, String)>,
    defines: Defines,
    shader: Shader,
}

impl Case {
    /// The reader is not told some of the defines, so its answer must hold for any value of those.
    fn new(
        test: &str,
        files: Vec<(String, String)>,
        defines: Defines,
        random: &mut Random,
    ) -> Self {
        let base = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(test);
        let _ = fs::remove_dir_all(&base);
        for (name, text) in &files {
            fs::create_dir_all(base.join(name).parent().unwrap()).unwrap();
            fs::write(base.join(name), text).unwrap();
        }
        let undefined_is_false = random.one_in(4);
        let told = defines.iter().filter(|(_, value)| match undefined_is_false {
            true => value.is_some(),
            false => !random.one_in(8),
        });
        let shader = Shader {
            base,
            source: Source::File(files[0].0.clone().into()),
            files: vec![],
            folders: vec![".".into()],
            defines: told
                .map(|&(name, value)| (name.into(), value.unwrap_or("false").into()))
                .collect(),
            undefined_is_false,
            language: None,
            rules: None,
            table: None,
        };
        Self { files, defines, shader }
    }

    /// Returns the names and offsets of the members of `S`.
    fn members(&self) -> Result<Vec<(String, u64)>, Error> {
        let found = Reader::default().read(&self.shader, &Query::Named("S".into()))?;
        let Type::Struct { members, .. } = &found.types[found.root.unwrap()] else { panic!() };
        Ok(members.iter().map(|member| (member.name.to_string(), member.offset)).collect())
    }

    fn slots(&self) -> Result<Vec<(u32, u32)>, Error> {
        let found = Reader::default().read(&self.shader, &Query::Resources)?;
        let mut slots: Vec<_> = found.resources.iter().filter_map(|found| found.slot).collect();
        slots.sort_unstable();
        Ok(slots)
    }
}

fn members(module: &naga::Module) -> Option<Vec<(String, u64)>> {
    let (_, ty) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("S"))?;
    let naga::TypeInner::Struct { members, .. } = &ty.inner else { return None };
    Some(
        members.iter().map(|member| (member.name.clone().unwrap(), member.offset.into())).collect(),
    )
}

fn slots(module: &naga::Module) -> Vec<(u32, u32)> {
    let bindings = module.global_variables.iter().filter_map(|(_, global)| global.binding);
    let mut slots: Vec<_> = bindings.map(|slot| (slot.group, slot.binding)).collect();
    slots.sort_unstable();
    slots
}

/// Counts the shaders that a preprocessor accepts, and those of them that the reader answers for.
#[derive(Default)]
struct Tally {
    tried: usize,
    accepted: usize,
    answered: usize,
}

impl Tally {
    #[track_caller]
    fn compare<T: PartialEq + std::fmt::Debug>(
        &mut self,
        ours: Result<T, Error>,
        theirs: Option<T>,
        case: &Case,
    ) {
        self.tried += 1;
        let Some(theirs) = theirs else { return };
        self.accepted += 1;
        if let Ok(ours) = ours {
            self.answered += 1;
            let files: Vec<_> =
                case.files.iter().map(|(name, text)| format!("// {name}\n{text}")).collect();
            assert_eq!(
                ours,
                theirs,
                "\n{}\n{:?}\n{:?}",
                files.join("\n"),
                case.defines,
                case.shader
            );
        }
    }

    #[track_caller]
    fn require(&self, what: &str, percent_answered: usize) {
        let Self { tried, accepted, answered } = *self;
        println!("{what}: {tried} tried, {accepted} accepted, {answered} answered");
        assert!(accepted * 4 >= tried, "too few shaders are valid");
        assert!(answered * 100 >= accepted * percent_answered, "the reader refuses too many");
    }
}
