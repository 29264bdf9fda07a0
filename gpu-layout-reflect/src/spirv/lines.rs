//! Where declarations are in the source, as far as a module's debug information says.

use std::collections::HashMap;
use std::sync::Arc;

use ::spirv::Op;
use gpu_layout_model::shader::Location;

use super::constants::Constants;
use super::names::Dialect;
use super::words::string;

/// Compilers put `OpLine` on little but code. This instruction set, whose name ends in a version,
/// has the lines of declarations.
const DEBUG_INFO: &str = "NonSemantic.Shader.DebugInfo.";
const DEBUG_TYPE_COMPOSITE: u32 = 10;
const DEBUG_TYPE_MEMBER: u32 = 11;
const DEBUG_GLOBAL_VARIABLE: u32 = 18;
const DEBUG_SOURCE: u32 = 35;

#[derive(Default)]
pub(super) struct Lines {
    /// The text of each `OpString`, and the file of each `DebugSource`.
    strings: HashMap<u32, Arc<str>>,
    sources: Vec<Arc<str>>,
    current: Option<Location>,
    debug_info: Option<u32>,
    by_id: HashMap<u32, Location>,
    /// Debug types do not refer to the types that they describe, so only a name joins them.
    structs: HashMap<String, DebugStruct>,
    member_names: HashMap<u32, Arc<str>>,
}

struct DebugStruct {
    id: u32,
    members: Vec<u32>,
}

impl Lines {
    /// Takes note of an instruction, if it is debug information.
    pub fn read(&mut self, op: Op, operands: &[u32], constants: &Constants, dialect: Dialect) {
        match (op, operands) {
            (Op::String, [id, text @ ..]) => _ = self.strings.insert(*id, string(text).into()),
            (Op::Source, [_, _, file, ..]) => self.sources.extend(self.strings.get(file).cloned()),
            (Op::Line, &[file, line, ..]) => self.current = self.locate(file, line),
            (Op::NoLine | Op::FunctionEnd, _) => self.current = None,
            (Op::ExtInstImport, [id, name @ ..]) if string(name).starts_with(DEBUG_INFO) => {
                self.debug_info = Some(*id);
            }
            (Op::ExtInst | Op::ExtInstWithForwardRefsKHR, &[_, id, set, kind, ref rest @ ..])
                if self.debug_info == Some(set) =>
            {
                self.read_debug_info(id, kind, rest, constants, dialect);
            }
            _ => {}
        }
    }

    fn read_debug_info(
        &mut self,
        id: u32,
        kind: u32,
        operands: &[u32],
        constants: &Constants,
        dialect: Dialect,
    ) -> Option<()> {
        let text = self.strings.get(operands.first()?)?.clone();
        let (id, source, line) = match (kind, operands) {
            (DEBUG_SOURCE, _) => {
                self.strings.insert(id, text);
                return Some(());
            }
            (DEBUG_TYPE_COMPOSITE, &[_, _, source, line, _, _, _, _, _, ref members @ ..]) => {
                let entry = DebugStruct { id, members: members.to_vec() };
                self.structs.entry(dialect.struct_name(&text).into()).or_insert(entry);
                (id, source, line)
            }
            (DEBUG_TYPE_MEMBER, &[_, _, source, line, ..]) => {
                self.member_names.insert(id, text);
                (id, source, line)
            }
            (DEBUG_GLOBAL_VARIABLE, &[_, _, source, line, _, _, _, variable, ..]) => {
                (variable, source, line)
            }
            _ => return None,
        };
        let location = self.locate(source, constants.value(line)?.try_into().ok()?)?;
        self.by_id.insert(id, location);
        Some(())
    }

    fn locate(&self, file: u32, line: u32) -> Option<Location> {
        let file = self.strings.get(&file).filter(|file| line != 0 && !file.is_empty())?;
        Some(Location { file: (**file).into(), line: Some(line) })
    }

    /// Gives `id` the place of the `OpLine` that is in force.
    pub fn declare(&mut self, id: u32) {
        if let Some(location) = &self.current {
            self.by_id.insert(id, location.clone());
        }
    }

    /// The source file, if the module names just one.
    pub fn only_source(&self) -> Option<&Arc<str>> {
        match &self.sources[..] {
            [file] if !file.is_empty() => Some(file),
            _ => None,
        }
    }

    pub fn of_id(&self, id: u32) -> Option<&Location> {
        self.by_id.get(&id)
    }

    /// Slang gives a struct no line, and glslang that of a later use, so its first member may do.
    pub fn of_struct(&self, name: &str) -> Option<&Location> {
        let DebugStruct { id, members } = self.structs.get(name)?;
        match (self.of_id(*id), members.first().and_then(|&first| self.of_id(first))) {
            (Some(own), Some(first)) if own.file == first.file && own.line <= first.line => {
                Some(own)
            }
            (own, first) => first.or(own),
        }
    }

    pub fn of_member(&self, owner: &str, index: u32, name: &str) -> Option<&Location> {
        let id = *self.structs.get(owner)?.members.get(index as usize)?;
        self.of_id(id).filter(|_| self.member_names.get(&id).is_some_and(|known| **known == *name))
    }
}
