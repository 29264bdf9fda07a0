use std::time::{Duration, Instant};

use super::*;

fn nested(levels: usize) -> String {
    let inner = (2..levels).map(|n| format!("struct T{n} {{ a: T{} }}\n", n + 1));
    format!("struct S {{ a: T2 }}\n{}struct T{levels} {{ a: u32 }}", inner.collect::<String>())
}

fn with_length(len: &str) -> String {
    format!("struct S {{ a: array<u32, {len}>, b: u32 }}\n")
}

#[test]
fn types_nest_up_to_32_levels() {
    let arrays = |n| format!("struct S {{ a: {}u32{} }}", "array<".repeat(n), ", 1>".repeat(n));
    assert!(read(&nested(32), &[]).is_ok());
    assert!(read(&arrays(31), &[]).is_ok());
    for text in [nested(33), nested(10_000), arrays(32), arrays(200), arrays(10_000)] {
        assert_refused(read(&text, &[]), &["32 levels"]);
    }
}

#[test]
fn recursion_is_refused() {
    let text = "struct S { a: T } alias T = array<U, 2>; struct U { s: S }";
    assert_refused(read(text, &[]), &["S -> T -> U -> S"]);
    assert_refused(read(&(with_length("N") + "const N = N;"), &[]), &["recursive"]);
    assert_refused(read(&with_length("N"), &[("N", "N")]), &["too complex"]);
}

#[test]
fn long_expressions_do_not_overflow_the_stack() {
    assert_eq!(offsets(read(&with_length(&format!("1{}", "+1".repeat(500))), &[])), [0, 2004]);
    assert_eq!(offsets(read(&with_length(&format!("{}1", "- ".repeat(1000))), &[])), [0, 4]);
    for len in ["(".repeat(100_000), "1+".repeat(100_000), "-".repeat(100_000)] {
        assert_refused(read(&with_length(&len), &[]), &["too complex"]);
        let text = format!("#if {len}\nstruct S {{ a: u32 }}\n#endif");
        assert_refused(read(&text, &[]), &["cannot evaluate"]);
    }
    let chain: String = (0..10_000).map(|n| format!("const N{n} = N{};", n + 1)).collect();
    assert_refused(read(&(with_length("N0") + &chain), &[]), &["chain"]);
}

#[test]
fn doubling_takes_no_time() {
    let lines =
        |line: &dyn Fn(usize, usize) -> String| (0..30).map(|n| line(n, n + 1)).collect::<String>();
    let defines = lines(&|a, b| format!("#define N{a} N{b} + N{b}\n")) + "#define N30 1\n";
    assert_refused(read(&(defines.clone() + &with_length("N0")), &[]), &["too complex"]);
    assert!(read(&(defines + "#if N0\nstruct S { a: u32 }\n#endif"), &[]).is_err());
    let arrays = lines(&|a, b| format!("const N{a} = array(N{b}, N{b});")) + "const N30 = 1;";
    assert_refused(read(&(with_length("N0") + &arrays), &[]), &["too complex"]);
    let sums = lines(&|a, b| format!("const N{a} = N{b} * N{b};")) + "const N30 = 1;";
    assert_eq!(offsets(read(&(with_length("N0") + &sums), &[])), [0, 4]);
    assert_refused(read(&with_length("array<u32, 200000000>()[0]"), &[]), &["too complex"]);
}

#[test]
fn many_members_work_until_their_expressions_are_too_many() {
    let with = |member: fn(usize) -> String| {
        format!("struct S {{ {} }}", (1..=20_000).map(member).collect::<String>())
    };
    assert_eq!(offsets(read(&with(|n| format!("m{n}: array<u32, 2>,")), &[]))[1024], 8192);
    assert_refused(read(&with(|n| format!("m{n}: array<u32, {n}>,")), &[]), &["smaller parts"]);
}

#[test]
fn sizes_that_overflow_are_refused() {
    for text in
        ["struct S { a: u32, @size(0xffffffffu) b: u32, c: u32 }", &with_length("0x7fffffff")]
    {
        assert_refused(read(text, &[]), &["main.wgsl:1", "too large"]);
    }
}

#[test]
fn includes_nest_up_to_32_levels() {
    let project = Project::new(&[("0.wgsl", "#include \"1.wgsl\"")]);
    for n in 1..40 {
        project.write(&format!("{n}.wgsl"), format!("#include \"{}.wgsl\"", n + 1));
    }
    assert_refused(project.named("S"), &["32 levels"]);
}

#[test]
fn input_is_limited_to_16_mib_in_all() {
    let project = Project::new(&[("main.wgsl", "#include \"big.wgsl\"")]);
    let resize =
        |name, len| fs::File::create(project.0.base.join(name)).unwrap().set_len(len).unwrap();
    resize("big.wgsl", 16 << 20);
    assert_refused(project.named("S"), &["`big.wgsl`", "16 MiB"]);
    resize("main.wgsl", 17 << 20);
    assert_refused(project.named("S"), &["`main.wgsl`", "16 MiB"]);
    assert_refused(read(&" ".repeat(17 << 20), &[]), &["16 MiB"]);
}

/// Returns the best times of a first query and of a later one, on a shader of `lines` lines.
fn times(lines: usize) -> [Duration; 2] {
    let body = "    let value = mix(input.color.rgb, vec3<f32>(0.5, 1.0, 2.0), t) * 2.0; // why\n";
    let block = |n| {
        let members = "    a: vec3<f32>,\n    b: array<u32, 4>,\n    c: mat4x4<f32>,\n";
        format!("struct S{n} {{\n{members}}}\nfn shade{n}(t: f32) {{\n{}}}\n", body.repeat(13))
    };
    let shader = memory(&(0..lines / 20).map(block).collect::<String>(), &[]);
    let runs = [(); 3].map(|()| {
        let mut reader = Reader::default();
        ["S1", "S2"].map(|name| {
            let start = Instant::now();
            reader.read(&shader, &Query::Named(name.into())).unwrap();
            start.elapsed()
        })
    });
    [0, 1].map(|query| runs.iter().map(|run| run[query]).min().unwrap())
}

#[test]
fn time_is_linear_and_later_queries_reuse_the_parse() {
    let (small, large) = (times(5_000), times(50_000));
    println!("first and later query: 5,000 lines {small:?}, 50,000 lines {large:?}");
    // Quadratic time would give 100 times. The margins are for busy machines.
    assert!(large[0] < small[0] * 50);
    assert!(large[1] < large[0] / 2);
}

#[test]
fn conditions_take_linear_time_however_they_nest() {
    let shapes: [fn(usize) -> String; 4] = [
        |n| "@if(A) { let x = lib::f();".repeat(n) + &"}".repeat(n),
        |n| {
            (0..n).map(|n| format!("\n#ifdef A{n}\nlib::f{n}();")).collect::<String>()
                + &"\n#endif".repeat(n)
        },
        |n| {
            "@if(A) f();".to_owned()
                + &(0..n).map(|n| format!("@elif(A{n}) lib::f{n}();")).collect::<String>()
        },
        |n| "@if(A) if lib::f ".repeat(n),
    ];
    for shape in shapes {
        let [small, large] = [1_000, 16_000].map(|n| {
            let shader = memory(&format!("fn f() {{ {}\n}}", shape(n)), &[]);
            let runs = [(); 2].map(|()| {
                let start = Instant::now();
                assert_refused(ask(&shader, Query::Resources), &["has no value"]);
                start.elapsed()
            });
            runs[0].min(runs[1])
        });
        // Quadratic time would give 256 times.
        assert!(large < small * 100, "{}: {small:?}, {large:?}", shape(2));
    }
}
