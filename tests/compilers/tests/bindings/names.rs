//! Resources and members can be used whatever their names, and hide nothing that is built in.

use super::*;
use gpu_layout::bindings::Binding;
use gpu_layout_compiler_tests::Scratch;

include!(concat!(env!("OUT_DIR"), "/reserved.rs"));

const WORDS: &str = include_str!("../reserved.txt");

/// Room for all of the words, and how many there are.
const SPLIT: ([&str; 1000], usize) = {
    let (mut words, mut count, mut rest, mut at) = ([""; 1000], 0, WORDS, 0);
    while at < rest.len() {
        if rest.as_bytes()[at].is_ascii_whitespace() {
            let (word, later) = rest.split_at(at);
            (words[count], count) = (word, count + !word.is_empty() as usize);
            (rest, at) = (later.split_at(1).1, 0);
        } else {
            at += 1;
        }
    }
    (words, count)
};

/// The one binding of `B`, once under each reserved word.
struct Named<B>(B);

impl<B: GpuBindings> GpuBindings for Named<B> {
    const BINDINGS: &'static [Binding] = &{
        let (mut table, mut index) = ([B::BINDINGS[0]; SPLIT.1], 0);
        while index < table.len() {
            (table[index].name, table[index].binding) = (SPLIT.0[index], index as u32);
            index += 1;
        }
        table
    };
}

macro_rules! tables {
    ($($name:ident $members:ident $language:ident,)+) => {$(
        #[derive(GpuBindings)]
        #[gpu(language = $language)]
        struct $name(#[gpu(binding = 0, storage([u32]))] ());

        #[derive(GpuBindings)]
        #[gpu(language = $language)]
        struct $members {
            #[gpu(binding = 0, storage([ReservedMembers]))]
            all: (),
            #[gpu(binding = 1, storage([ReservedTypes]))]
            types: (),
        }
    )+};
}

tables!(Wgsl WgslMembers wgsl, Glsl GlslMembers glsl, Hlsl HlslMembers hlsl_dx_layout,);

/// Returns two files, and for each the statements that use every name in it.
fn uses<Resources: GpuBindings, Members: GpuBindings, R: Rules>() -> [(String, String); 2] {
    let resource = |word| format!("{0}[1] = {0}[0] + min({0}[2], 1u);\n", global::<R>(word));
    let text = declared::<Members, R>();
    let body = text.split("struct ReservedMembers {\n").nth(1).unwrap().lines();
    let names = body.take(SPLIT.1).map(|line| {
        let line = line.split(':').next().unwrap().trim_end_matches(';');
        line.rsplit(' ').next().unwrap()
    });
    let all = global::<R>("all");
    let members = names.map(|name| format!("{all}[1].{name} = {all}[0].{name};\n")).collect();
    [
        (declared::<Named<Resources>, R>(), WORDS.split_whitespace().map(resource).collect()),
        (text.clone(), members),
    ]
}

#[test]
fn reserved_words_can_be_used_in_wgsl() {
    for (text, uses) in uses::<Wgsl, WgslMembers, WgslStorage>() {
        valid_wgsl(&format!("{text}@compute @workgroup_size(1) fn main() {{ {uses} }}"));
    }
}

#[test]
#[ignore = "needs glslangValidator and spirv-tools"]
fn reserved_words_can_be_used_in_glsl() {
    for (text, uses) in uses::<Glsl, GlslMembers, Std430>() {
        Spirv::of_glsl(&format!("{text}void main() {{ {uses} }}"));
    }
}

#[test]
#[ignore = "needs slangc and spirv-tools"]
fn reserved_words_can_be_used_in_hlsl() {
    for (text, uses) in uses::<Hlsl, HlslMembers, HlslStructured>() {
        Spirv::of_hlsl(&format!("{text}[numthreads(1, 1, 1)] void main() {{ {uses} }}"), "");
    }
}

#[track_caller]
fn assert_escaped<'a, R: Rules>(names: impl IntoIterator<Item = &'a str>, least: usize) {
    let mut names: Vec<_> = names.into_iter().collect();
    names.dedup();
    assert!(names.len() >= least, "only {} names", names.len());
    names.retain(|name| global::<R>(name) != format!("{name}_"));
    assert_eq!(names, [""; 0]);
}

#[test]
fn no_name_hides_what_naga_declares() {
    assert_escaped::<WgslStorage>(naga::keywords::wgsl::BUILTIN_IDENTIFIERS.iter().copied(), 200);
}

#[test]
#[ignore = "needs glslangValidator"]
fn no_name_hides_a_function_that_glslang_declares() {
    let scratch = Scratch::with("a.frag", "#version 460\nvoid main() {}\n");
    let symbols = scratch.log("glslangValidator -V --dump-builtin-symbols a.frag");
    // What only an extension declares ends in the extension's name.
    let functions = symbols.lines().filter(|line| line.trim_end().ends_with(')'));
    // It also has names of its own, and one that is misspelled.
    let names = functions.filter_map(|line| line.split(':').next());
    assert_escaped::<Std430>(
        names.filter(|name| !name.starts_with("__") && *name != "halhBitsToInt16"),
        150,
    );
}

/// From DXC's tables of keywords, built-in types and intrinsics.
#[test]
fn no_name_is_one_that_dxc_keeps_for_itself() {
    let names = "sampler_state technique10 technique11 Technique reordercoherent Texture RayQuery \
                 mul lerp saturate InstanceID WaveActiveSum ResourceDescriptorHeap vk";
    assert_escaped::<HlslStructured>(names.split(' '), 14);
}

#[test]
fn usual_names_stay_as_they_are() {
    for name in ["src", "dst", "time", "index", "average", "textures", "imageData", "WaveParams"] {
        let all =
            [global::<WgslStorage>(name), global::<Std430>(name), global::<HlslCbuffer>(name)];
        assert_eq!(all, [name; 3]);
    }
}
