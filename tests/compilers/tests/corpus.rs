//! The structs of the corpus, which have no attributes.

use gpu_layout::prelude::*;
use gpu_layout_compiler_tests::{check, under};
use gpu_layout_tests::corpus::{CASES, Expected};

fn compiler_agrees_without_fillers<R: Rules>() {
    let rules = R::RULES.name();
    let measured = CASES.iter().flat_map(|case| case.under).filter(|under| {
        under.layout.rules().name() == rules && matches!(under.expected, Expected::Layout(_))
    });
    let roots: Vec<_> = measured.map(|under| under.layout).collect();
    assert!(roots.len() >= 120);
    let text = check::<R>(&roots);

    assert!(!text.contains("Padded") && !text.contains('@'));
    let lines: Vec<_> = text.lines().collect();
    for pair in lines.windows(2).filter(|pair| pair[0].contains(" _gpu_pad")) {
        // Slang lets the next field into a struct's tail, and DXC does not.
        let is_tail = pair[1] == "};" || pair[1].contains(" _gpu_pad");
        assert!(rules == "HlslStructured" && is_tail, "needless filler: {pair:?}");
    }
}
under!(compiler_agrees_without_fillers);
