//! Has a C or C++ compiler confirm each offset, size and bit that the reader reports.

use gpu_layout_compiler_tests::Scratch;
use gpu_layout_reflect::Dialect::{self, *};
use gpu_layout_reflect::{Member, Query, Reader, Type};

use crate::c_source::generate;
use crate::tally::{Tally, shader};

pub fn check(dialect: Dialect, seed: u64, count: usize, tally: &mut Tally) {
    let (file, command) = match dialect {
        Cuda => ("a.cu", "nvcc -w -ptx -o out"),
        Hip => ("a.hip", "hiprtc-compile"),
        Metal => (
            "a.metal",
            "clang-19 -x c++ -std=c++14 --target=spir64 -I. -w -O2 -S -emit-llvm -o out",
        ),
        _ => ("a.cl", "clang-19 -x cl -cl-std=CL1.2 --target=spir64 -w -fsyntax-only"),
    };
    let (text, roots) = generate(dialect, seed, count);
    let (mut shader, mut reader) = (shader(file, &text), Reader::default());
    if let Cuda | Hip = dialect {
        shader.defines.push(("__linux__".into(), "true".into()));
    }
    let mut probe =
        Probe { dialect, assertions: String::new(), code: String::new(), root: "".into() };
    for (index, root) in roots.iter().enumerate() {
        let read = reader.read(&shader, &Query::Named(root.name.clone()));
        let Some(reflection) = tally.count(read) else { continue };
        let (types, ty) = (&reflection.types, reflection.root.unwrap());
        let Type::Struct { members, size, align: Some(align), .. } = &types[ty] else {
            panic!("{} is {:?}", root.name, types[ty]);
        };
        let (mut found, mut written) = (names(types, members), root.members.clone());
        found.sort();
        written.sort();
        assert_eq!(
            found,
            written,
            "{} in {}",
            root.name,
            Scratch::with(file, &text).keep().display()
        );

        probe.root = format!("Root{index}");
        probe.assertions += &format!("typedef {} Root{index};\n", root.ty);
        probe.require(format!(
            "sizeof(Root{index}) == {size} && __alignof__(Root{index}) == {align}"
        ));
        probe.value(types, ty, "", 0);
    }
    let kernel = if matches!(dialect, Cuda | Hip) { "__global__" } else { "" };
    let (assertions, code) = (probe.assertions, probe.code);
    let scratch =
        Scratch::with(file, &format!("{text}{assertions}{kernel} void bits() {{\n{code}}}\n"));
    scratch.write("metal_stdlib", include_str!("../../include/metal_stdlib"));
    scratch.write("out", "");
    scratch.run(&format!("{command} {file}")).unwrap_or_else(|error| panic!("{error}"));
    if let Some(call) = scratch.read("out").lines().find(|line| line.contains("wrong_bits")) {
        panic!("{call} in {}", scratch.keep().display());
    }
}

fn names(types: &[Type], members: &[Member]) -> Vec<String> {
    let of_member = |member: &Member| match &types[member.ty] {
        _ if !member.name.is_empty() => vec![member.name.to_string()],
        Type::Struct { members, .. } | Type::Union { members, .. } => names(types, members),
        Type::Bits { fields, .. } => fields.iter().map(|field| field.name.to_string()).collect(),
        other => panic!("{other:?} has no name"),
    };
    members.iter().flat_map(of_member).collect()
}

struct Probe {
    dialect: Dialect,
    assertions: String,
    /// Statements that the optimiser removes if the bit fields are where the reader has them.
    code: String,
    root: String,
}

impl Probe {
    fn require(&mut self, condition: String) {
        let check = if self.dialect == OpenCl { "_Static_assert" } else { "static_assert" };
        self.assertions += &format!("{check}({condition}, \"\");\n");
    }

    /// Checks the parts of the value at `path`. In an array, those are in its last element.
    fn value(&mut self, types: &[Type], ty: usize, path: &str, offset: u64) {
        match &types[ty] {
            Type::Struct { members, .. } | Type::Union { members, .. } => {
                for Member { name, offset: within, ty, .. } in members.iter() {
                    match &**name {
                        "" => self.value(types, *ty, path, offset + within),
                        name => self.part(types, *ty, &format!("{path}.{name}"), offset + within),
                    }
                }
            }
            // A long or packed vector is an array to the reader alone, and its size is checked.
            &Type::Array { element, len: Some(len), stride }
                if !matches!(types[element], Type::Lanes(_, 1) | Type::Char) =>
            {
                self.part(
                    types,
                    element,
                    &format!("{path}[{}]", len - 1),
                    offset + (len - 1) * stride,
                );
            }
            Type::Bits { fields, .. } if !path.contains('.') => {
                for field in fields.iter() {
                    self.bits(&field.name, offset * 8 + u64::from(field.first), field.width.into());
                }
            }
            _ => {}
        }
    }

    fn part(&mut self, types: &[Type], ty: usize, path: &str, offset: u64) {
        let (root, member, size) = (&self.root, &path[1..], types[ty].size());
        let actual = format!("sizeof((({root} *)0)->{member})");
        let padded = match (&types[ty], self.dialect) {
            (Type::Lanes(_, 3), Metal | OpenCl) => size / 3 * 4,
            _ => size,
        };
        self.require(format!(
            "__builtin_offsetof({root}, {member}) == {offset} && ({actual} == {size} || {actual} == {padded})"
        ));
        self.value(types, ty, path, offset);
    }

    /// No constant expression shows a field's bits, so a wrong place leaves a call of a function
    /// that does not exist. Only its own bits are tested, which nvcc can always work out.
    fn bits(&mut self, field: &str, first: u64, width: u64) {
        let (root, ones) = (&self.root, ((1_u128 << width) - 1) << (first % 8));
        let side = if self.dialect == Metal { "" } else { "__device__" };
        let differs = (0..(first % 8 + width).div_ceil(8))
            .map(|byte| format!("(~bytes[{}] & {})", first / 8 + byte, (ones >> (8 * byte)) as u8));
        self.assertions += &format!("{side} void wrong_bits_{root}_{field}();\n");
        self.code += &format!(
            "{{ {root} value; unsigned char *bytes = (unsigned char *)&value; \
             __builtin_memset(bytes, 0, sizeof value); value.{field} = -1; \
             if ({}) wrong_bits_{root}_{field}(); }}\n",
            differs.collect::<Vec<_>>().join(" || ")
        );
    }
}
