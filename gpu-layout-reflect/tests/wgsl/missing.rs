use super::*;

/// Checks that the error names each of `needed`, and no define that ends in `_UNUSED`.
#[track_caller]
fn assert_needs(answer: Answer, needed: &[&str]) {
    let message = answer.unwrap_err().to_string();
    for name in needed {
        assert_eq!(message.matches(&format!("`{name}`")).count(), 1, "{name}: {message}");
    }
    assert!(!message.contains("_UNUSED"), "{message}");
}

#[test]
fn one_error_names_every_define_that_a_struct_needs() {
    let text = "import constants::{G as ALIAS, G_UNUSED};
        override H: u32; const LEN = #{I} * ALIAS; override H_UNUSED: u32;
        @if(J) alias T = u32; @elif(K) alias T = array<vec3f, L>;
        struct Other { @if(A_UNUSED) a: u32 }
        struct S {
            #ifdef A
            #if B > C
            a: array<u32, LEN>,
            #endif
            #endif
            @if(D && !E || OFF && B_UNUSED) @size(F) @location(#{C_UNUSED}) b: array<T, H>,
            @if(OFF) c: array<u32, D_UNUSED>,
            d: array<u32, VIA>,
        }";
    let needed = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M"];
    let mut defines = vec![("OFF", "false"), ("VIA", "M + 1")];
    assert_needs(read(text, &defines), &needed);
    assert_refused(read(text, &defines), &["`H` (main.wgsl:2)", "`undefined = false`"]);
    defines.extend(needed.map(|name| (name, "4")));
    assert!(read(text, &defines).is_ok());
}

#[test]
fn one_missing_define_is_named_once() {
    let text = "struct S { @if(A) a: u32, @if(!A) b: u32 }";
    let message = "main.wgsl:1: the condition `A` has no value: give it one among the defines \
                   (`false` means not defined)";
    assert_eq!(read(text, &[]).unwrap_err().to_string(), message);
}

#[test]
fn one_error_names_every_define_that_the_resources_need() {
    let main = "@if(A) import super::lib::shade; import super::lib::{sure, S};
        @group(constants::B) @binding(0) var<uniform> own: S;
        @if(C) @group(1) @binding(0) var images: binding_array<texture_2d<f32>, D>;
        var<workgroup> scratch: array<u32, A_UNUSED>;
        @compute @workgroup_size(E) fn main() {
            @if(F) shade(); @if(G) shade(); @if(B_UNUSED) _ = sure; _ = sure; @if(H) gone::f();
        }";
    let lib = "struct S { @if(I) a: u32, b: u32 } @group(2) @binding(0) var sure: sampler;
        @group(2) @binding(J) var maybe: sampler; @if(C_UNUSED) fn idle() {}
        fn shade() { @if(K) _ = maybe; @if(D_UNUSED) idle(); }";
    let project = Project::new(&[("main.wesl", main), ("lib.wesl", lib)]);
    let needed = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K"];
    assert_needs(project.resources(), &needed);
    assert_needs(ask(&project.0, Query::Binding(0, 0)), &["B", "I"]);
    let value = |name| if name == "H" { "false" } else { "3" };
    let project = needed.iter().fold(project, |project, name| project.define(name, value(*name)));
    assert_eq!(names(project.resources()), "own images sure maybe");
}
