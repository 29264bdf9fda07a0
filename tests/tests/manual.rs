//! The manual's links work on a git host and in rustdoc, and it lists every feature.

use std::fs;
use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn read(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap()
}

/// The name and the text of each page for users, without its code blocks.
fn pages() -> Vec<(String, String)> {
    let files = fs::read_dir(in_repository("docs")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let page = |name: String| {
        let prose = read(&format!("docs/{name}")).split("```").step_by(2).collect();
        (name, prose)
    };
    names.filter(|name| name != "architecture.md").map(page).collect()
}

/// What stands between each `start` and the next `end`, outside backticks.
fn between(text: &str, start: &str, end: char) -> Vec<String> {
    let prose: String = text.split('`').step_by(2).collect();
    prose.split(start).skip(1).map(|rest| rest.split(end).next().unwrap().to_owned()).collect()
}

fn has_heading(page: &str, anchor: &str) -> bool {
    let headings = page.lines().filter(|line| line.starts_with('#'));
    headings
        .map(|line| line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-"))
        .any(|heading| heading == anchor)
}

#[test]
fn every_page_is_in_rustdoc() {
    let sources = read("gpu-layout/src/manual.rs") + &read("gpu-layout/src/lib.rs");
    for (name, _) in pages() {
        assert!(sources.contains(&format!("{name}\"")), "add {name} to gpu-layout/src/manual.rs");
    }
}

#[test]
fn every_link_is_defined_for_both_readers() {
    let for_rustdoc = read("gpu-layout/src/links.md");
    for (name, page) in pages() {
        for target in between(&page, "](", ')') {
            let is_here = target.strip_prefix('#').is_some_and(|it| has_heading(&page, it));
            assert!(is_here || target.starts_with("https:"), "{name}: write `[text][{target}]`");
        }
        for target in between(&page, "][", ']') {
            let definition = format!("[{target}]: {target}");
            assert!(page.lines().any(|line| line == definition), "{name}: add `{definition}`");
            assert!(
                for_rustdoc.contains(&format!("[{target}]: crate")),
                "add `[{target}]` to gpu-layout/src/links.md"
            );
            let (file, anchor) = target.split_once('#').unwrap_or((&target, ""));
            let other = read(&format!("docs/{file}"));
            assert!(anchor.is_empty() || has_heading(&other, anchor), "{name}: no {target}");
        }
    }
}

#[test]
fn every_feature_is_listed() {
    let (manifest, page) = (read("gpu-layout/Cargo.toml"), read("docs/features.md"));
    let listed: String = page.lines().filter_map(|row| row.split('|').nth(1)).collect();
    let lines = manifest.lines().skip_while(|line| *line != "[features]").skip(1);
    let features = lines.take_while(|line| !line.starts_with('['));
    for (feature, _) in features.filter_map(|line| line.split_once(" = ")) {
        assert!(feature == "default" || listed.contains(&format!("`{feature}`")), "{feature}");
    }
}
