//! The reader gives each case the layout that the compilers do.

use gpu_layout_reflect::{Member, Reflection, Type};

use crate::cases::{self, Case};
use crate::project::Project;

fn find(types: &[Type], members: &[Member], path: &str) -> Option<u64> {
    let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
    members.iter().find_map(|member| {
        let inner = match &types[member.ty] {
            Type::Struct { members, .. } | Type::Union { members, .. } => &members[..],
            _ => &[],
        };
        let within = match rest {
            _ if member.name.is_empty() => find(types, inner, path)?,
            _ if member.name != name => return None,
            Some(rest) => find(types, inner, rest)?,
            None => 0,
        };
        Some(member.offset + within)
    })
}

/// Spells the layout of the members that `expected` lists.
fn spell(reflection: &Reflection, expected: &str) -> String {
    let (Type::Struct { members, size, align, .. } | Type::Union { members, size, align, .. }) =
        &reflection.types[reflection.root.unwrap()]
    else {
        panic!("the root has no members")
    };
    let paths = expected.split(' ').filter_map(|part| Some(part.split_once('@')?.0));
    let offset =
        |path| find(&reflection.types, members, path).map_or("?".into(), |it| it.to_string());
    let offsets: Vec<_> = paths.map(|path| format!("{path}@{}", offset(path))).collect();
    format!("{} ={size}/{}", offsets.join(" "), align.unwrap())
}

fn check(cases: &[Case]) {
    let mut failures = Vec::new();
    for &Case { language, name, layout, source } in cases {
        let (extension, host) = language.split_once('-').unwrap_or((language, ""));
        let project = Project::new(&[(&format!("a.{extension}"), source)]);
        let project = match host {
            "linux" => project.define("__linux__", "true"),
            "windows" => project.define("_WIN32", "true"),
            _ => project,
        };
        let found = project.named(name).map_or_else(|it| it.to_string(), |it| spell(&it, layout));
        if found != layout {
            failures.push(format!("{source}\nexpected {layout}\n   found {found}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn spellings_of_declarations() {
    check(cases::SPELLINGS);
}

#[test]
fn names_follow_their_scopes() {
    check(cases::NAMES);
}

#[test]
fn constants_have_the_types_of_c() {
    check(cases::CONSTANTS);
}

#[test]
fn templates_and_their_specialisations() {
    check(cases::TEMPLATES);
}

#[test]
fn alignment_and_packing() {
    check(cases::ALIGNMENT);
}

#[test]
fn base_classes() {
    check(cases::BASES);
}

#[test]
fn bit_fields() {
    check(cases::BIT_FIELDS);
}

#[test]
fn types_of_the_libraries() {
    check(cases::LIBRARY);
}
