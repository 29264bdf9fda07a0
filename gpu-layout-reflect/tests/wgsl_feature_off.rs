//! What a build without the WGSL reader says.
#![cfg(not(feature = "wgsl"))]

use gpu_layout_reflect::{Query, Reader, Shader, Source};

#[test]
fn wgsl_names_its_feature() {
    let source = Source::Memory("a.wgsl".into(), b"struct S { a: u32 }".into());
    let shader = Shader {
        base: ".".into(),
        source,
        files: vec![],
        folders: vec![],
        defines: vec![],
        undefined_is_false: false,
        language: None,
        rules: None,
        table: None,
    };
    let error = Reader::default().read(&shader, &Query::Named("S".into())).unwrap_err();
    assert!(error.message().contains("the `wgsl` feature of gpu-layout"), "{error}");
}
