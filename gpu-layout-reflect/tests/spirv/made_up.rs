use crate::support::{assert_refused, layout, named, read};
use gpu_layout_reflect::Query;

const NAME: u32 = 5;
const ENTRY_POINT: u32 = 15;
const EXECUTION_MODE: u32 = 16;
const TYPE_INT: u32 = 21;
const TYPE_ARRAY: u32 = 28;
const TYPE_STRUCT: u32 = 30;
const TYPE_POINTER: u32 = 32;
const CONSTANT: u32 = 43;
const CONSTANT_COMPOSITE: u32 = 44;
const SPEC_CONSTANT_OP: u32 = 52;
const FUNCTION_END: u32 = 56;
const VARIABLE: u32 = 59;
const DECORATE: u32 = 71;
const MEMBER_DECORATE: u32 = 72;

const ARRAY_STRIDE: u32 = 6;
const BINDING: u32 = 33;
const OFFSET: u32 = 35;

const INT: u32 = 1;
/// The id of the struct named `S`.
const ROOT: u32 = 10;

struct Module(Vec<u8>);

impl Module {
    fn new() -> Self {
        let header = [0x0723_0203, 0x0001_0000, 0, u32::MAX, 0];
        let mut module = Self(header.into_iter().flat_map(u32::to_le_bytes).collect());
        module.op(NAME, &[ROOT, b'S'.into()]).op(TYPE_INT, &[INT, 32, 1]);
        module
    }

    fn op(&mut self, opcode: u32, operands: &[u32]) -> &mut Self {
        self.0.extend(((operands.len() as u32 + 1) << 16 | opcode).to_le_bytes());
        self.0.extend(operands.iter().flat_map(|word| word.to_le_bytes()));
        self
    }

    fn structure(&mut self, id: u32, members: &[u32]) -> &mut Self {
        for index in 0..members.len() as u32 {
            self.op(MEMBER_DECORATE, &[id, index, OFFSET, index * 8]);
        }
        self.op(TYPE_STRUCT, &[&[id], members].concat())
    }
}

/// Each level holds the next twice, so there are `2^levels` paths through it.
fn nested(levels: u32) -> Vec<u8> {
    let mut module = Module::new();
    module.structure(ROOT + levels - 1, &[INT]);
    for id in (ROOT..ROOT + levels - 1).rev() {
        module.structure(id, &[id + 1, id + 1]);
    }
    module.0
}

#[test]
fn nesting_stops_after_32_levels() {
    assert_eq!(read(nested(32), &named("S")).unwrap().types.len(), 33);
    assert_refused(nested(33), &named("S"), &["more than 32 levels"]);
    assert_refused(nested(20_000), &named("S"), &["more than 32 levels"]);
    assert_refused(
        &Module::new().structure(ROOT, &[ROOT]).0,
        &named("S"),
        &["more than 32 levels"],
    );
}

#[test]
fn chain_of_pointers_is_not_nesting() {
    const PHYSICAL_STORAGE_BUFFER: u32 = 5349;
    let mut module = Module::new();
    for id in (ROOT..ROOT + 40_000).step_by(2) {
        module
            .op(TYPE_POINTER, &[id + 1, PHYSICAL_STORAGE_BUFFER, id + 2])
            .structure(id, &[id + 1]);
    }
    assert_eq!(read(module.0, &named("S")).unwrap().types.len(), 40_000);
}

#[test]
fn unknown_instructions_and_decorations_are_skipped() {
    let mut module = Module::new();
    module.op(0xFFFF, &[1, 2, 3]).op(DECORATE, &[ROOT, 0xFFFF, 1]).structure(ROOT, &[INT]);
    assert_eq!(layout(module.0, &named("S")), "S{@0 I32}");
}

#[test]
fn nothing_is_guessed_about_a_member() {
    let refused = |module: &mut Module, part| {
        assert_refused(&module.structure(ROOT, &[2]).0, &named("S"), &["member 0 of `S`", part]);
    };
    refused(Module::new().op(TYPE_INT, &[2, 128, 0]), "cannot be described");
    refused(Module::new().op(CONSTANT, &[INT, 3, 4]).op(TYPE_ARRAY, &[2, INT, 3]), "`ArrayStride`");
    refused(
        Module::new().op(DECORATE, &[2, ARRAY_STRIDE, 4]).op(TYPE_ARRAY, &[2, INT, 3]),
        "length",
    );
}

#[test]
fn signed_arithmetic_in_a_length_follows_the_specification() {
    let array = |opcode, left: i32, right: i32| {
        let mut module = Module::new();
        module.op(CONSTANT, &[INT, 3, left as u32]).op(CONSTANT, &[INT, 4, right as u32]);
        module.op(SPEC_CONSTANT_OP, &[INT, 5, opcode, 3, 4]).op(DECORATE, &[2, ARRAY_STRIDE, 4]);
        module.op(TYPE_ARRAY, &[2, INT, 5]).structure(ROOT, &[2]);
        module.0
    };
    let (add, divide, remainder, modulo) = (128, 135, 138, 139);
    for (opcode, left, right, len) in
        [(add, -1, 5, 4), (divide, -7, -2, 3), (remainder, 7, -4, 3), (modulo, -7, 4, 1)]
    {
        assert_eq!(
            layout(array(opcode, left, right), &named("S")),
            format!("S{{@0 [I32; {len}]/4}}")
        );
    }
    assert_refused(array(divide, 1, 0), &named("S"), &["cannot work out the length"]);
}

#[test]
fn built_in_workgroup_size_overrides_the_local_size() {
    let (compute, local_size, built_in, workgroup_size) = (5, 17, 11, 25);
    let mut module = Module::new();
    module.op(ENTRY_POINT, &[compute, 2, 0]).op(EXECUTION_MODE, &[2, local_size, 1, 1, 1]);
    module.op(DECORATE, &[4, built_in, workgroup_size]).op(CONSTANT, &[INT, 3, 8]);
    module.op(CONSTANT_COMPOSITE, &[5, 4, 3, 3, 3]).op(FUNCTION_END, &[]);
    assert_eq!(read(module.0, &Query::Resources).unwrap().workgroups[0].1, [8; 3]);
}

#[test]
fn differing_buffers_in_one_slot_are_refused() {
    const STORAGE_BUFFER: u32 = 12;
    let mut module = Module::new();
    for (block, members) in [(ROOT, &[INT][..]), (20, &[INT, INT])] {
        module.structure(block, members).op(TYPE_POINTER, &[block + 1, STORAGE_BUFFER, block]);
        module.op(DECORATE, &[block + 2, BINDING, 0]);
        module.op(VARIABLE, &[block + 1, block + 2, STORAGE_BUFFER]);
    }
    assert_refused(module.0, &Query::Binding(0, 0), &["more than one buffer", "`S`", "`%22`"]);
}
