//! Interleaved timing, and tables of ratios.

use std::time::Instant;

/// Runs its work a given number of times.
pub type Contender<'a> = Box<dyn FnMut(usize) + 'a>;

/// Makes a contender whose loop is compiled together with `work`.
pub fn repeated<'a>(mut work: impl FnMut() + 'a) -> Contender<'a> {
    Box::new(move |times| {
        let mut left = times;
        while left > 0 {
            work();
            left -= 1;
        }
    })
}

/// Returns the best seconds per run of each contender. They take turns, so they share the noise.
pub fn race<const N: usize>(mut contenders: [Contender<'_>; N]) -> [f64; N] {
    const SAMPLE: f64 = 0.000_4;
    let time = |contender: &mut Contender<'_>, times: usize| {
        let start = Instant::now();
        contender(times);
        start.elapsed().as_secs_f64()
    };
    let repeats = contenders.each_mut().map(|contender| {
        let mut times = 1;
        while time(contender, times) < SAMPLE {
            times *= 2;
        }
        times
    });
    let (mut best, start) = ([f64::MAX; N], Instant::now());
    for round in 0..15 {
        if round >= 4 && start.elapsed().as_secs_f64() > 0.2 {
            break;
        }
        for ((contender, times), best) in contenders.iter_mut().zip(repeats).zip(&mut best) {
            // It takes a few runs to bring this contender's data back into the last cache.
            contender(3);
            *best = best.min(time(contender, times) / times as f64);
        }
    }
    best
}

/// Ratios by shape and size. Above 1, gpu-layout is the faster.
pub struct Table {
    title: String,
    columns: Vec<&'static str>,
    rows: Vec<(&'static str, Vec<f64>)>,
}

impl Table {
    pub fn new(title: &str, columns: impl IntoIterator<Item = &'static str>) -> Self {
        Self { title: title.into(), columns: columns.into_iter().collect(), rows: Vec::new() }
    }

    pub fn add(&mut self, shape: &'static str, ratio: f64) {
        match self.rows.last_mut() {
            Some((name, ratios)) if *name == shape => ratios.push(ratio),
            _ => self.rows.push((shape, vec![ratio])),
        }
    }

    pub fn print(&self) {
        if self.rows.is_empty() {
            return;
        }
        let line = |name: &str, cells: Vec<String>| {
            println!(
                "| {name:<44} |{}",
                cells.iter().map(|cell| format!(" {cell:>7} |")).collect::<String>()
            );
        };
        let numbers = |ratios: &[f64]| ratios.iter().map(|ratio| format!("{ratio:.2}")).collect();
        println!();
        line(&self.title, self.columns.iter().map(ToString::to_string).collect());
        println!("|---|{}", "--:|".repeat(self.columns.len()));
        for (name, ratios) in &self.rows {
            line(name, numbers(ratios));
        }
        let mean = |column: usize| {
            (self.rows.iter().map(|row| row.1[column].ln()).sum::<f64>() / self.rows.len() as f64)
                .exp()
        };
        line("**geometric mean**", numbers(&(0..self.columns.len()).map(mean).collect::<Vec<_>>()));
    }
}
