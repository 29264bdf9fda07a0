//! The layouts of random structs, against the compilers.

mod generated;

use gpu_layout::__private::Of;
use gpu_layout::prelude::*;
use gpu_layout::{Layout, Select, Shader};
use gpu_layout_compiler_tests::{Scratch, check, compile, is_open, is_valid, under};

/// The text is read as a header, whose language the rules give.
fn assert_reads_back<R: Rules + Default>(text: &str, layouts: &[&Layout]) {
    let mut shader = Shader::from_source("a.h", text).rules(R::default());
    // GLSL has a struct that ends in a `Vec` only as a macro for a block's members.
    for layout in layouts.iter().filter(|layout| !is_open(layout)) {
        if let Err(error) = shader.check(layout, Select::Name(&layout.type_name().to_string())) {
            panic!("{error}\nin {}", Scratch::with("a.h", text).keep().display());
        }
    }
}

fn compiler_agrees<R: Rules + Default>() {
    macro_rules! layouts {
        ($($name:ident)+) => { const { &[$(Of::<generated::$name, R>::LAYOUT),+] } };
    }
    let (all, rules): (&[&Layout], _) = (generated::with_names!(layouts), R::RULES.name());
    let has_declaration = |layout| match ShaderFile::<R>::new().__declare(layout).build() {
        Ok(_) => true,
        Err(error) => {
            let known = ["which no HLSL struct can", "whose elements share words"];
            assert!(
                is_open(layout) && known.iter().any(|why| error.to_string().contains(why)),
                "{error}"
            );
            false
        }
    };
    let accepted: Vec<_> =
        all.iter().copied().filter(|&layout| is_valid(layout) && has_declaration(layout)).collect();
    assert!(accepted.len() * 20 >= all.len(), "{rules} accepts only {}", accepted.len());
    for batch in accepted.chunks(500) {
        let text = check::<R>(batch);
        if !rules.starts_with("Wgsl") {
            assert_reads_back::<R>(&text, batch);
        }
        // wgpu's OpenGL back end would drop an attribute.
        assert!(rules != "WgslStorage" || !text.contains('@'));
        if matches!(rules, "Msl" | "OpenCl" | "Cuda" | "Hip") {
            let file =
                batch.iter().fold(ShaderFile::<R>::new(), |file, root| file.__assertions(root));
            compile::<R>(&(text + &file.build().unwrap()))
                .unwrap_or_else(|error| panic!("{error}"));
        }
    }
    println!("{rules}: {} of {} structs agree; the others are refused", accepted.len(), all.len());
}
under!(compiler_agrees);
