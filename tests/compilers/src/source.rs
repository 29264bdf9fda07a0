//! Reads the names and shapes of members from generated text, where a compiler reports none.

use crate::parts::OPEN_LEN;
use std::collections::HashMap;

pub struct Member<'a> {
    pub name: &'a str,
    /// Everything before the name.
    pub ty: &'a str,
    pub lengths: Vec<usize>,
}

pub fn is_filler(name: &str) -> bool {
    name.starts_with("_gpu_pad")
}

/// The members of each struct, without fillers.
pub fn structs(text: &str) -> HashMap<&str, Vec<Member<'_>>> {
    let mut structs = HashMap::new();
    let mut lines = text.lines().map(|line| line.split("//").next().unwrap().trim());
    while let Some(line) = lines.next() {
        if let Some(head) = line.strip_suffix(" {").filter(|head| head.contains("struct ")) {
            let body = lines.by_ref().take_while(|line| !line.starts_with('}'));
            let members = body.filter_map(|line| line.strip_suffix(';')).map(member);
            let members = members.filter(|member| !is_filler(member.name)).collect();
            structs.insert(head.rsplit(' ').next().unwrap(), members);
        }
    }
    structs
}

fn member(line: &str) -> Member<'_> {
    // What follows a parenthesis is the shape of a pointee.
    let mut pieces = line.split(')').next().unwrap().split('[');
    let head = pieces.next().unwrap();
    let (ty, name) = head.split_at(head.rfind([' ', '*']).unwrap() + 1);
    let lengths = pieces.map(|len| len.trim_end_matches(']').parse().unwrap_or(OPEN_LEN));
    Member { name, ty: ty.trim(), lengths: lengths.collect() }
}
