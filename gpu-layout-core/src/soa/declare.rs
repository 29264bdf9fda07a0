//! Shader code for columns: the struct of addresses, and functions that load and store a row.

use super::raw::Columnar;
use crate::bytes::Rules;
use crate::columns::is_split;
use crate::declare::ShaderFile;
use crate::declare::error::DeclareErrorKind;
use crate::declare::names::name_of;
use crate::declare::writer::Writer;
use crate::describe::Of;
use crate::language::syntax::Pointers;
use crate::layout::{Layout, flag};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

impl<R: Rules> ShaderFile<R> {
    /// Declares `T` and its struct of column addresses, with functions that move one row.
    ///
    /// For `Particle` those are `Particle_load(ptrs, index)` and `Particle_store(ptrs, index, row)`.
    /// It needs a language with pointers: CUDA, HIP, Metal, OpenCL or GLSL. In WGSL and HLSL, bind
    /// each column's range as an array.
    pub fn soa<T: Columnar>(self) -> Self {
        let mut file = self.declare::<T>();
        let writer = &mut file.writer;
        let (row, ptrs) = (Of::<T, R>::LAYOUT, Of::<T::Ptrs, R>::LAYOUT);
        if writer.syntax.pointers == Pointers::None {
            writer.refuse(DeclareErrorKind::NoPointers, row.type_name());
            return file;
        }
        let (row_name, ptrs_name) = (name_of(row, writer.syntax), writer.declare(ptrs).base);
        let (load, store) = (format!("{row_name}_load"), format!("{row_name}_store"));
        if !writer.claim(&load, row.identity) | !writer.claim(&store, row.identity) {
            return file;
        }

        let mut moves = Vec::new();
        list_moves(writer, (row, "row"), (ptrs, "ptrs"), &mut moves);
        let statements = |to_row: bool| -> String {
            let statement = |Move { loops, field, element }: &Move| {
                let (to, from) = if to_row { (field, element) } else { (element, field) };
                format!("    {loops}{to} = {from};\n")
            };
            moves.iter().map(statement).collect()
        };
        let (prefix, index) = writer.syntax.function;
        let (loads, stores) = (statements(true), statements(false));
        writer.item(&format!("{prefix}{row_name} {load}({ptrs_name} ptrs, {index} index) {{\n    {row_name} row;\n{loads}    return row;\n}}\n"));
        writer.item(&format!(
            "{prefix}void {store}({ptrs_name} ptrs, {index} index, {row_name} row) {{\n{stores}}}\n"
        ));
        file
    }
}

/// A field of a row and its element in a column, inside the loops that C needs to copy an array.
struct Move {
    loops: String,
    field: String,
    element: String,
}

fn list_moves(
    writer: &mut Writer,
    row: (&Layout, &str),
    ptrs: (&Layout, &str),
    moves: &mut Vec<Move>,
) {
    let fields: Vec<_> = row.0.fields().iter().filter(|field| field.is_data()).collect();
    let (members, pointers) = (writer.members(row.0), writer.members(ptrs.0));
    let is_one_member = |field: &&crate::layout::Field| {
        field.origin.is_none() && !field.layout.has(flag::LOOSE | flag::SUB_WORD)
    };
    if pointers.len() != fields.len() || !fields.iter().all(is_one_member) {
        return writer.refuse(DeclareErrorKind::OtherMembers, row.0.type_name());
    }

    for (((field, (member, spelled)), (pointer, _)), addresses) in
        fields.iter().zip(&members).zip(&pointers).zip(ptrs.0.fields())
    {
        let (in_row, in_ptrs) =
            (format!("{}.{}", row.1, member.name), format!("{}.{}", ptrs.1, pointer.name));
        if is_split(field) {
            list_moves(writer, (field.layout, &in_row), (addresses.layout, &in_ptrs), moves);
            continue;
        }
        if !writer.syntax.copies_atomics && spelled.base.starts_with("atomic_") {
            let kind = DeclareErrorKind::AtomicRow { field: field.name() };
            return writer.refuse(kind, row.0.type_name());
        }
        let items = if writer.syntax.pointers == Pointers::Blocks { ".items" } else { "" };
        let is_wrapped = writer.element(field.layout, field.layout.stride()).base != spelled.base;
        let element = format!("{in_ptrs}{items}[index]{}", if is_wrapped { ".value" } else { "" });
        let mut step = Move { loops: String::new(), field: in_row, element };
        for (depth, len) in spelled.dimensions.iter().flatten().enumerate() {
            step.loops += &format!("for (int i{depth} = 0; i{depth} < {len}; i{depth}++) ");
            step.field += &format!("[i{depth}]");
            step.element += &format!("[i{depth}]");
        }
        moves.push(step);
    }
}
