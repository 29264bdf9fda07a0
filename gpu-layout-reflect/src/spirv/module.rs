//! One pass over a module that keeps its declarations.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Display;
use std::sync::Arc;

use ::spirv::{ExecutionMode, ExecutionModel, FPEncoding, Op, StorageClass};
use gpu_layout_model::Scalar;
use gpu_layout_model::shader::Location;

use super::constants::Constants;
use super::decorations::Decorations;
use super::lines::Lines;
use super::names::Dialect;
use super::words::{self, HEADER_WORDS, string};
use crate::error::{Error, ErrorKind};

/// The declarations of a module. Ids are not checked until a query follows them.
#[derive(Default)]
pub(crate) struct Module {
    pub(super) file: Arc<str>,
    pub(super) dialect: Dialect,
    pub(super) definitions: BTreeMap<u32, Definition>,
    pub(super) variables: Vec<Variable>,
    pub(super) constants: Constants,
    pub(super) lines: Lines,
    /// The function and name of each compute entry point.
    pub(super) entry_points: Vec<(u32, String)>,
    pub(super) local_sizes: HashMap<u32, LocalSize>,
    /// The constant that overrides every local size.
    pub(super) workgroup_size: Option<u32>,
    /// The constants that a pipeline may set.
    pub(super) specialized: Vec<u32>,
    pub(super) by_spec_id: HashMap<u32, HashSet<u32>>,
    /// The pointer types that the code indexes like arrays.
    pub(super) indexed_pointers: HashSet<u32>,
    names: HashMap<Target, String>,
    decorations: HashMap<Target, Decorations>,
    /// Whether an entry point has been named, and no function has followed.
    awaits_code: bool,
}

/// An id, or a member of it.
type Target = (u32, Option<u32>);

/// A type, with the ids of its parts.
///
/// Compilers keep copies of a struct for local variables, which are not `laid_out`.
pub(super) enum Definition {
    Scalar(Scalar),
    Vector { lane: u32, lanes: u32 },
    Matrix { column: u32, columns: u32 },
    Array { element: u32, len: Option<u32> },
    Struct { members: Vec<u32>, laid_out: bool, read_only: bool },
    Pointer { pointee: Option<u32>, physical: bool },
    Image(Image),
    SampledImage(u32),
    Sampler,
    AccelerationStructure,
}

pub(super) struct Image {
    pub texel: u32,
    pub dim: u32,
    pub depth: bool,
    pub arrayed: bool,
    pub multisampled: bool,
    pub storage: bool,
    pub format: u32,
}

/// A variable that the host supplies.
pub(super) struct Variable {
    pub id: u32,
    pub class: StorageClass,
    /// The type that it holds.
    pub ty: u32,
}

pub(super) enum LocalSize {
    Literals([u32; 3]),
    Ids([u32; 3]),
}

impl Module {
    /// Reads a module. `file` is its name in messages.
    pub(crate) fn parse(
        bytes: &[u8],
        file: &str,
        defines: &[(String, String)],
    ) -> Result<Self, Error> {
        let mut module = Self { file: file.into(), ..Self::default() };
        let words = words::decode(bytes).map_err(|cause| module.invalid(cause))?;
        module.dialect = Dialect::of_generator(words[2]);

        let mut at = HEADER_WORDS;
        while at < words.len() {
            let byte = at * 4;
            let (opcode, operands) = words::instruction(&words[at..]).ok_or_else(|| {
                module.invalid(format!("the instruction at byte {byte} is cut short"))
            })?;
            if let Some(op) = Op::from_u32(opcode) {
                module.lines.read(op, operands, &module.constants, module.dialect);
                module.read(op, operands).ok_or_else(|| {
                    module.invalid(format!("the `Op{op:?}` at byte {byte} is malformed"))
                })?;
                if let Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse = op
                    && let &[ty, id, ..] = operands
                {
                    module.specialize(ty, id, defines)?;
                }
            }
            at += 1 + operands.len();
        }
        if module.awaits_code {
            return Err(module.invalid("it ends before the code of its entry point"));
        }
        module.require_defined(defines)?;
        Ok(module)
    }

    /// Takes note of one instruction. Returns `None` if it is malformed.
    fn read(&mut self, op: Op, operands: &[u32]) -> Option<()> {
        let word = |index: usize| operands.get(index).copied();
        match op {
            Op::Source => self.dialect = self.dialect.with_source(word(0)?),
            Op::Name => _ = self.names.insert((word(0)?, None), string(&operands[1..])),
            Op::MemberName => {
                _ = self.names.insert((word(0)?, Some(word(1)?)), string(&operands[2..]))
            }
            Op::Decorate => self.decorate((word(0)?, None), Decorations::parse(&operands[1..])?),
            Op::MemberDecorate => {
                self.decorate((word(0)?, Some(word(1)?)), Decorations::parse(&operands[2..])?);
            }
            Op::GroupDecorate => {
                let group = self.decorations(word(0)?);
                operands[1..].iter().for_each(|&id| self.decorate((id, None), group));
            }
            Op::GroupMemberDecorate => {
                let group = self.decorations(word(0)?);
                let (members, []) = operands[1..].as_chunks() else { return None };
                members.iter().for_each(|&[id, index]| self.decorate((id, Some(index)), group));
            }
            Op::EntryPoint => {
                self.awaits_code = true;
                if word(0)? == ExecutionModel::GLCompute as u32 {
                    self.entry_points.push((word(1)?, string(&operands[2..])));
                }
            }
            Op::ExecutionMode | Op::ExecutionModeId => {
                let size = || operands.get(2..)?.try_into().ok();
                let size = match ExecutionMode::from_u32(word(1)?) {
                    Some(ExecutionMode::LocalSize) => LocalSize::Literals(size()?),
                    Some(ExecutionMode::LocalSizeId) => LocalSize::Ids(size()?),
                    _ => return Some(()),
                };
                self.local_sizes.insert(word(0)?, size);
            }
            Op::Constant
            | Op::ConstantTrue
            | Op::ConstantFalse
            | Op::ConstantNull
            | Op::SpecConstant
            | Op::SpecConstantTrue
            | Op::SpecConstantFalse
            | Op::SpecConstantOp => {
                if let Some(width) = self.integer_width(word(0)?) {
                    self.constants.define_integer(word(1)?, width, op, &operands[2..]);
                }
            }
            Op::ConstantComposite | Op::SpecConstantComposite => {
                let id = word(1)?;
                self.constants.define_composite(id, &operands[2..]);
                if self.decorations(id).workgroup_size {
                    self.workgroup_size = Some(id);
                }
            }
            Op::Variable => {
                let Definition::Pointer { pointee, .. } = self.definitions.get(&word(0)?)? else {
                    return None;
                };
                self.declare(word(1)?, word(2)?, *pointee);
            }
            Op::UntypedVariableKHR => self.declare(word(1)?, word(2)?, word(3)),
            // With more operands, the result points into the element and has another type.
            Op::PtrAccessChain | Op::InBoundsPtrAccessChain if operands.len() == 4 => {
                self.indexed_pointers.insert(word(0)?);
            }
            Op::Function => self.lines.declare(word(1)?),
            Op::FunctionEnd => self.awaits_code = false,
            _ => self.define(op, operands)?,
        }
        Some(())
    }

    fn decorate(&mut self, target: Target, new: Decorations) {
        if let (Some(number), (id, None)) = (new.spec_id, target) {
            self.by_spec_id.entry(number).or_default().insert(id);
        }
        self.decorations.entry(target).or_default().add(new);
    }

    /// Takes note of an instruction if it defines a type that a buffer or a binding can have.
    fn define(&mut self, op: Op, operands: &[u32]) -> Option<()> {
        let word = |index: usize| operands.get(index).copied();
        let definition = match op {
            Op::TypeBool => Definition::Scalar(Scalar::Bool),
            Op::TypeInt | Op::TypeFloat => match number(op, word(1)?, word(2)) {
                Some(scalar) => Definition::Scalar(scalar),
                None => return Some(()),
            },
            Op::TypeVector => Definition::Vector { lane: word(1)?, lanes: word(2)? },
            Op::TypeMatrix => Definition::Matrix { column: word(1)?, columns: word(2)? },
            Op::TypeArray => Definition::Array { element: word(1)?, len: Some(word(2)?) },
            Op::TypeRuntimeArray => Definition::Array { element: word(1)?, len: None },
            Op::TypeStruct => {
                let (&id, members) = operands.split_first()?;
                let mut all = (0..members.len() as u32).map(|at| self.member_decorations(id, at));
                Definition::Struct {
                    members: members.to_vec(),
                    laid_out: members.is_empty() || all.clone().any(|it| it.offset.is_some()),
                    read_only: !members.is_empty() && all.all(|it| it.non_writable),
                }
            }
            Op::TypePointer | Op::TypeUntypedPointerKHR => Definition::Pointer {
                physical: word(1)? == StorageClass::PhysicalStorageBuffer as u32,
                pointee: if op == Op::TypePointer { Some(word(2)?) } else { None },
            },
            Op::TypeImage => Definition::Image(Image {
                texel: word(1)?,
                dim: word(2)?,
                depth: word(3)? == 1,
                arrayed: word(4)? == 1,
                multisampled: word(5)? == 1,
                storage: word(6)? == 2,
                format: word(7)?,
            }),
            Op::TypeSampledImage => Definition::SampledImage(word(1)?),
            Op::TypeSampler => Definition::Sampler,
            Op::TypeAccelerationStructureKHR => Definition::AccelerationStructure,
            _ => return Some(()),
        };
        self.lines.declare(word(0)?);
        self.definitions.insert(word(0)?, definition).is_none().then_some(())
    }

    fn declare(&mut self, id: u32, class: u32, ty: Option<u32>) {
        use StorageClass::{AtomicCounter, PushConstant, StorageBuffer, Uniform, UniformConstant};
        if let Some(ty) = ty
            && let Some(class) = StorageClass::from_u32(class)
            && let UniformConstant | Uniform | StorageBuffer | PushConstant | AtomicCounter = class
        {
            self.lines.declare(id);
            self.variables.push(Variable { id, class, ty });
        }
    }

    pub(super) fn integer_width(&self, ty: u32) -> Option<u32> {
        match self.scalar(ty)? {
            Scalar::Bool => Some(1),
            scalar => (!scalar.is_float()).then(|| 8 * scalar.host_size() as u32),
        }
    }

    pub(super) fn scalar(&self, ty: u32) -> Option<Scalar> {
        match self.definitions.get(&ty)? {
            Definition::Scalar(scalar) => Some(*scalar),
            _ => None,
        }
    }

    pub(super) fn name(&self, id: u32) -> &str {
        self.names.get(&(id, None)).map_or("", String::as_str)
    }

    pub(super) fn struct_name(&self, id: u32) -> &str {
        self.dialect.struct_name(self.name(id))
    }

    pub(super) fn member_name(&self, id: u32, index: u32) -> &str {
        self.names.get(&(id, Some(index))).map_or("", String::as_str)
    }

    pub(super) fn decorations(&self, id: u32) -> Decorations {
        self.decorations.get(&(id, None)).copied().unwrap_or_default()
    }

    pub(super) fn member_decorations(&self, id: u32, index: u32) -> Decorations {
        self.decorations.get(&(id, Some(index))).copied().unwrap_or_default()
    }

    pub(super) fn location(&self, id: u32) -> Location {
        self.lines.of_id(id).cloned().unwrap_or_else(|| Location {
            file: (**self.lines.only_source().unwrap_or(&self.file)).into(),
            line: None,
        })
    }

    pub(super) fn error(&self, kind: ErrorKind, cause: impl Display, fix: impl Display) -> Error {
        Error::at(kind, &self.file, None, format_args!("{cause}\nfix: {fix}"))
    }

    pub(super) fn invalid(&self, cause: impl Display) -> Error {
        let fix = "compile the shader again, and check the result with `spirv-val`";
        self.error(ErrorKind::Invalid, format_args!("not valid SPIR-V: {cause}"), fix)
    }
}

/// `variant` is an integer's signedness, or a float's encoding if that is not IEEE 754.
fn number(op: Op, width: u32, variant: Option<u32>) -> Option<Scalar> {
    const BFLOAT: u32 = FPEncoding::BFloat16KHR as u32;
    Some(match (op, width, variant) {
        (Op::TypeInt, 8, Some(0)) => Scalar::U8,
        (Op::TypeInt, 8, Some(1)) => Scalar::I8,
        (Op::TypeInt, 16, Some(0)) => Scalar::U16,
        (Op::TypeInt, 16, Some(1)) => Scalar::I16,
        (Op::TypeInt, 32, Some(0)) => Scalar::U32,
        (Op::TypeInt, 32, Some(1)) => Scalar::I32,
        (Op::TypeInt, 64, Some(0)) => Scalar::U64,
        (Op::TypeInt, 64, Some(1)) => Scalar::I64,
        (Op::TypeFloat, 16, None) => Scalar::F16,
        (Op::TypeFloat, 16, Some(BFLOAT)) => Scalar::BF16,
        (Op::TypeFloat, 32, None) => Scalar::F32,
        (Op::TypeFloat, 64, None) => Scalar::F64,
        _ => return None,
    })
}
