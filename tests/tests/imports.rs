//! What keeps the source easy to extend: imports that go one way, and exhaustive matches on `Kind`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The path of a module within its crate.
type Module = Vec<String>;
type Graph = BTreeMap<Module, BTreeSet<Module>>;

fn files(folder: &Path, module: &[String], found: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own = if let "mod" | "lib" = name { None } else { Some(name.to_owned()) };
        let module: Module = module.iter().cloned().chain(own).collect();
        if path.is_dir() {
            files(&path, &module, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.insert(module, fs::read_to_string(&path).unwrap());
        }
    }
}

fn sources(package: &str) -> BTreeMap<Module, String> {
    let mut found = BTreeMap::new();
    files(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(package).join("src"),
        &[],
        &mut found,
    );
    found
}

/// Words, `::` and single marks, without comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while let Some(first) = text.chars().next() {
        let up_to = |end: &str, from: usize| text[from..].find(end).unwrap() + from + end.len();
        let is_word = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
        let (len, is_code) = match text.as_bytes() {
            [b'/', b'/', ..] => (up_to("\n", 0), false),
            [b'r', b'#', b'"', ..] => (up_to("\"#", 3), false),
            [b'\'', b'\\', ..] => (up_to("'", 3), false),
            [b'\'', _, b'\'', ..] => (3, false),
            [b'"', rest @ ..] => {
                let mut at = 0;
                while rest[at] != b'"' {
                    at += if rest[at] == b'\\' { 2 } else { 1 };
                }
                (at + 2, false)
            }
            [b':', b':', ..] => (2, true),
            _ if is_word(first) => (text.find(|it| !is_word(it)).unwrap(), true),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        found.extend(is_code.then_some(&text[..len]));
        text = &text[len..];
    }
    found
}

/// Adds the paths of a `use` tree, or a single path, that goes on from `path`.
fn follow(tokens: &mut &[&str], mut path: Module, found: &mut Vec<Module>) {
    while let Some(&token) = tokens.split_off_first() {
        match token {
            "{" => loop {
                if tokens[0] != "}" {
                    follow(tokens, path.clone(), found);
                }
                *tokens = &tokens[tokens.iter().position(|it| [",", "}"].contains(it)).unwrap()..];
                if tokens.split_off_first() == Some(&"}") {
                    return;
                }
            },
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            name => path.push(name.into()),
        }
        let ["::", rest @ ..] = *tokens else { break };
        *tokens = rest;
    }
    found.push(path);
}

/// The files whose items each file names.
fn imports(sources: &BTreeMap<Module, String>) -> Graph {
    let of_file = |file: &Module, text: &str| {
        let (all, mut paths) = (tokens(text), Vec::new());
        // For each open brace, the inline module that it belongs to.
        let mut braces = Vec::new();
        for (at, token) in all.iter().enumerate() {
            match all[at.saturating_sub(2)..=at] {
                ["mod", name, "{"] => braces.push(Some(name.to_owned())),
                [.., "{"] => braces.push(None),
                [.., "}"] => drop(braces.pop()),
                [.., "::" | ".", _] => {}
                _ if all.get(at + 1) == Some(&"::") => {
                    let here: Module =
                        file.iter().chain(braces.iter().flatten()).cloned().collect();
                    let child = [&here[..], &[token.to_string()]].concat();
                    if ["crate", "super", "self"].contains(token) || sources.contains_key(&child) {
                        follow(&mut &all[at..], here, &mut paths);
                    }
                }
                _ => {}
            }
        }
        let home = |path: &Module| {
            (0..=path.len())
                .rev()
                .map(|len| path[..len].to_vec())
                .find(|it| sources.contains_key(it))
        };
        paths.iter().filter_map(home).filter(|other| other != file).collect()
    };
    sources.iter().map(|(file, text)| (file.clone(), of_file(file, text))).collect()
}

/// The imports that lie on a circle.
fn circular(graph: &Graph) -> Vec<String> {
    let leads = |from: &Module, to: &Module| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![from]);
        while let Some(next) = open.pop() {
            open.extend(graph[next].iter().filter(|it| seen.insert(*it)));
        }
        seen.contains(to)
    };
    let edges = graph.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)));
    let on_circle = edges.filter(|(from, to)| leads(to, from));
    on_circle.map(|(from, to)| format!("{} -> {}", from.join("::"), to.join("::"))).collect()
}

fn top_level(files: &Graph) -> Graph {
    let top = |module: &Module| module.iter().take(1).cloned().collect::<Module>();
    let mut graph = Graph::new();
    for (from, all) in files {
        graph
            .entry(top(from))
            .or_default()
            .extend(all.iter().map(top).filter(|it| *it != top(from)));
    }
    graph
}

#[test]
fn the_library_has_no_circle() {
    let mut found = Vec::new();
    for name in ["", "-core", "-derive", "-model", "-reflect"].map(|it| format!("gpu-layout{it}")) {
        let graph = imports(&sources(&name));
        let both = circular(&graph).into_iter().chain(circular(&top_level(&graph)));
        found.extend(both.collect::<BTreeSet<_>>().iter().map(|edge| format!("{name}: {edge}")));
    }
    assert!(found.is_empty(), "these imports lie on circles:\n{}", found.join("\n"));
}

#[test]
fn a_circle_is_found_in_any_spelling() {
    let sources = [
        ("", "mod a; mod d;\n"),
        ("a", "pub use b::{self, Thing};\n"),
        ("a::b", "fn f() { super::c::g('\"') } // crate::d::X\n"),
        ("a::c", "use crate::{d::Y, a::{Thing}};\n"),
        ("d", "mod tests { use super::*; const S: &str = \"crate::a::b\"; }\n"),
    ];
    let module =
        |path: &str| path.split("::").filter(|it| !it.is_empty()).map(Into::into).collect();
    let graph = imports(&sources.map(|(path, text)| (module(path), text.to_owned())).into());
    assert_eq!(circular(&graph), ["a -> a::b", "a::b -> a::c", "a::c -> a"]);
}

/// Whether a `match` on `Kind` has an arm that takes whatever is left.
fn has_catch_all(all: &[&str]) -> bool {
    // For each open bracket: its tokens since the last arm, whether an arm has named `Kind`, and
    // whether one has taken everything.
    let mut open = vec![(Vec::new(), false, false)];
    for (at, &token) in all.iter().enumerate() {
        let (pattern, names_kind, takes_all) = open.last_mut().unwrap();
        match (token, all.get(at + 1)) {
            ("(" | "[" | "{", _) => open.push((Vec::new(), false, false)),
            (")" | "]" | "}", _) if *names_kind && *takes_all => return true,
            (")" | "]" | "}", _) => {
                let inside = open.pop().unwrap().0;
                let pattern = &mut open.last_mut().unwrap().0;
                let ends_arm = token == "}" && pattern.last() == Some(&">");
                if ends_arm { pattern.clear() } else { pattern.extend(inside) }
            }
            ("=", Some(&">")) => {
                let before_guard = pattern.split(|it| *it == "if").next().unwrap();
                *names_kind |= before_guard.contains(&"Kind");
                *takes_all |=
                    !pattern.is_empty() && pattern.iter().all(|it| ["_", ",", "."].contains(it));
                pattern.push(token);
            }
            (",", _) if pattern.contains(&">") => pattern.clear(),
            _ => pattern.push(token),
        }
    }
    false
}

#[test]
fn every_match_on_kind_is_exhaustive() {
    assert!(has_catch_all(&tokens("match k { Kind::Struct => { f() } _ => 1, }")));
    assert!(has_catch_all(&tokens("match (a, b) { (Kind::Opaque, _) => 0, (_, _) => 1 }")));
    assert!(!has_catch_all(&tokens(
        "match k { _ if x => 0, Kind::A | Kind::B => match n { _ => 1 } }"
    )));

    let mut sources = sources("gpu-layout-core");
    sources.retain(|_, text| has_catch_all(&tokens(text)));
    let files: Vec<_> = sources.keys().map(|module| module.join("::")).collect();
    assert!(files.is_empty(), "a new `Kind` would fall into `_ =>` in {files:?}");
}
