//! Prints how many times as fast as its peers gpu-layout is. Each ratio comes from one race.
//!
//! `cargo run --release -- [options]`; without `--release` it times a debug build.
//!
//! | Option | Effect |
//! |---|---|
//! | `repacked`, `held-out`, `equal`, `soa`, `interfaces` | only those tables |
//! | `--simd=avx2`, `--simd=portable` | a lesser back end |
//! | `--sizes=1,4,12KB` | other sizes; a number up to 16 counts elements |
//! | `--shape=text` | only shapes whose name has that text |
//! | `--verbose` | nanoseconds too |

mod columns;
mod interfaces;
mod packing;
mod shapes;
mod timing;

const SIZES: [(&str, usize); 7] = [
    ("1", 1),
    ("4", 4),
    ("16", 16),
    ("12KB", 12_000),
    ("256KB", 256_000),
    ("6MB", 6_000_000),
    ("100MB", 100_000_000),
];

pub struct Options {
    arguments: Vec<String>,
    sizes: Vec<(&'static str, usize)>,
    verbose: bool,
}

impl Options {
    fn parse() -> Self {
        let arguments: Vec<_> = std::env::args().skip(1).collect();
        let verbose = arguments.iter().any(|argument| argument == "--verbose");
        let mut options = Self { arguments, sizes: Vec::new(), verbose };
        let usual = if cfg!(debug_assertions) { "1,12KB,256KB" } else { "1,12KB,256KB,6MB,100MB" };
        let names = options.value("--sizes=").unwrap_or(usual).split(',');
        let size = |name: &str| match SIZES.iter().find(|size| size.0 == name) {
            Some(size) => *size,
            None => (
                &*String::from(name).leak(),
                name.parse().expect("a size is a name or a number of bytes"),
            ),
        };
        options.sizes = names.map(size).collect();
        options
    }

    fn value(&self, prefix: &str) -> Option<&str> {
        self.arguments.iter().find_map(|argument| argument.strip_prefix(prefix))
    }

    fn wants(&self, table: &str) -> bool {
        let mut tables =
            self.arguments.iter().filter(|argument| !argument.starts_with("--")).peekable();
        tables.peek().is_none() || tables.any(|wanted| wanted == table)
    }

    fn wants_shape(&self, shape: &str) -> bool {
        self.value("--shape=").is_none_or(|text| shape.contains(text))
    }
}

fn main() {
    let options = Options::parse();
    #[cfg(target_arch = "x86_64")]
    {
        use gpu_layout::__private::{Level, limit_simd};
        let most = match options.value("--simd=") {
            Some("portable") => Level::Portable,
            Some("avx2") => Level::Avx2,
            // The library makes this choice too.
            None if cfg!(debug_assertions) => Level::Portable,
            _ => Level::Avx512,
        };
        println!("Back end: {:?}", limit_simd(most));
    }

    let groups: [(_, fn(&mut packing::Tables<'_>)); 3] =
        [("repacked", shapes::repacked), ("held-out", shapes::held_out), ("equal", shapes::equal)];
    for (name, group) in groups.into_iter().filter(|group| options.wants(group.0)) {
        println!("\n## {name}");
        let mut tables = packing::Tables::new(&options);
        group(&mut tables);
        tables.print();
    }
    let others: [(_, fn(&Options)); 2] = [("soa", columns::run), ("interfaces", interfaces::run)];
    for (name, run) in others.into_iter().filter(|other| options.wants(other.0)) {
        println!("\n## {name}");
        run(&options);
    }
}
