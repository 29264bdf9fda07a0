//! Runs batches, and counts what the reader refuses.

use std::collections::BTreeMap;

use gpu_layout_reflect::{Error, Shader, Source};

/// The declarations in one run of a compiler.
const BATCH: usize = 150;

#[derive(Default)]
pub struct Tally {
    read: usize,
    refusals: Vec<String>,
}

impl Tally {
    /// Calls `check` with each batch's seed and size, and demands that refusals are rare.
    pub fn of(check: impl Fn(u64, usize, &mut Self)) {
        let (seed, count) = (setting("GPU_LAYOUT_SEED", 1), setting("GPU_LAYOUT_STRUCTS", BATCH));
        let mut tally = Self::default();
        for start in (0..count).step_by(BATCH) {
            check((seed as u64) << 32 | start as u64, BATCH.min(count - start), &mut tally);
        }
        let (read, refused) = (tally.read, tally.refusals.len());
        let mut causes = BTreeMap::new();
        for refusal in &tally.refusals {
            let line = refusal.lines().next().unwrap();
            let (place, cause) = line.split_once(' ').unwrap();
            causes.entry(cause).or_insert((0, place)).0 += 1;
        }
        for (cause, (count, place)) in causes.iter().take(20) {
            println!("{count} times, as at {place} {cause}");
        }
        println!("{read} agree with the compiler, and {refused} are refused");
        assert!(refused * 10 < read, "too many are refused");
    }

    pub fn count<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        self.read += usize::from(result.is_ok());
        result.map_err(|error| self.refusals.push(error.to_string())).ok()
    }
}

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

pub fn shader(file: &str, contents: impl AsRef<[u8]>) -> Shader {
    Shader::new(Source::Memory(file.into(), contents.as_ref().into()))
}
