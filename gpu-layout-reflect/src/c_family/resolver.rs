//! The state of one query. The other files of this module add its methods.

use std::collections::HashMap;
use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;

use gpu_layout_model::limits::MAX_DEPTH;
use gpu_layout_model::rules::{Footprint, RuleSet, sets, sets::Row};
use gpu_layout_model::shader::Type;

use super::packing::Packing;
use super::parse::cursor::{Parse, Parser};
use super::parse::stream::Stream;
use super::parse::syntax::{Declaration, Flaw, Record, Span};
use super::shading::settings::Settings;
use super::table::Table;
use super::ty::{Argument, Ty, TyId, Types};
use super::unit::Unit;
use super::value::Value;
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};

/// How many types, constants and brackets may be in the works at once. It bounds the stack.
const MAX_OPEN: usize = 4 * MAX_DEPTH;
/// The steps that a query may take beyond so many for each token. It bounds templates and calls.
const SPARE_STEPS: usize = 1 << 17;
const STEPS_PER_TOKEN: usize = 16;

/// The system whose C++ ABI the device follows, where the ABIs differ.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Host {
    Unknown,
    /// Linux. Metal and OpenCL lay out structs in the same way.
    Itanium,
    Windows,
}

/// When a specialization constant has the value of a define, and not its default.
#[derive(Clone, Copy)]
pub(super) enum Specializing {
    Always,
    IfGiven,
    Never,
}

/// Where a name is looked up, by an index into the namespaces, the classes or the bindings.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    Namespace(usize),
    Class(usize),
    Bindings(usize),
}

/// The arguments of one use of a template or a function, with the tokens of their names.
pub(super) struct Bindings {
    pub parent: Scope,
    pub names: Vec<(usize, Argument)>,
}

/// What a name stands for.
#[derive(Clone)]
pub(super) enum Meaning {
    Namespace(usize),
    Type(TyId),
    Value(Value),
    /// A variable or a function, by the index of its declarator.
    Object(Arc<Declaration>, usize, Scope),
    /// A template of a struct, an alias, a variable or a function, with the token of its name.
    Template(Arc<Declaration>, usize, Scope),
    /// A name that the source does not declare where the language's own types are seen.
    Library(usize),
}

/// A struct, union, enum or block. Each instance of a template is one.
pub(super) struct Class {
    pub declaration: Arc<Declaration>,
    /// The scope around it.
    pub scope: Scope,
    pub name: String,
    /// These are filled in when they are first needed.
    pub body: Option<Rc<Body>>,
    pub bases: Option<Rc<[TyId]>>,
    pub values: Vec<Result<Value, Error>>,
    pub range: Option<Result<(i128, i128), Error>>,
}

#[derive(Default)]
pub(super) struct Body {
    pub table: Table,
    /// The declarations of its data.
    pub data: Vec<Arc<Declaration>>,
    /// The first reason why it may have other data.
    pub flaw: Option<Flaw>,
    pub first_virtual: Option<usize>,
    /// Whether it has something that C lacks, and that may keep it from being a POD.
    pub is_fancy: bool,
}

/// How a type is laid out.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    pub rules: &'static RuleSet,
    /// As in the model's matrices.
    pub row_major: bool,
}

/// A type with its layout.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    /// Its index in [`Resolver::placed`].
    pub index: usize,
    pub room: Footprint,
    /// The levels of structs and arrays in it.
    pub levels: usize,
    /// The least offset at which some ABI lets a derived class go on.
    pub data_end: usize,
    /// The alignment that attributes give it or its parts, which MSVC never packs away.
    pub required: usize,
    /// Whether it is certain to be a POD.
    pub is_plain: bool,
    /// Whether it or a part of it is a class without data.
    pub has_empty: bool,
    /// Whether it ends in an array without a length.
    pub is_open: bool,
}

pub(super) struct Resolver<'a> {
    pub stream: &'a Stream,
    pub unit: &'a Unit,
    pub packing: &'a Packing,
    pub settings: &'a Settings,
    pub host: Host,
    pub specializing: Specializing,
    pub types: Types,
    pub errors: Vec<Error>,
    pub classes: Vec<Class>,
    /// The class that the keyword at a token makes in a scope.
    pub class_indices: HashMap<(usize, Scope), usize>,
    pub bindings: Vec<Bindings>,
    /// What is declared at a token, in a scope and for some template arguments.
    pub known: HashMap<(usize, Scope, Vec<Argument>), Meaning>,
    /// The template argument that starts at a token.
    pub arguments: HashMap<(usize, Scope), Argument>,
    /// The namespace that the directive before a token names.
    pub targets: HashMap<usize, Option<usize>>,
    /// The model's types, of which a query returns those that it needs.
    pub placed: Vec<Type>,
    pub layouts: HashMap<(TyId, &'static str, bool), Placed>,
    /// For the index of a pointer in `placed`: its pointee, the mode for that, and its token.
    pub pointees: HashMap<usize, (TyId, Mode, usize)>,
    /// Tokens whose doubts are put aside for now.
    pub trusted: Option<Span>,
    open: usize,
    steps_left: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(
        stream: &'a Stream,
        unit: &'a Unit,
        packing: &'a Packing,
        settings: &'a Settings,
        host: Host,
    ) -> Self {
        Self {
            stream,
            unit,
            packing,
            settings,
            host,
            specializing: Specializing::Always,
            types: Types::default(),
            errors: Vec::new(),
            classes: Vec::new(),
            class_indices: HashMap::new(),
            bindings: Vec::new(),
            known: HashMap::new(),
            arguments: HashMap::new(),
            targets: HashMap::new(),
            placed: Vec::new(),
            layouts: HashMap::new(),
            pointees: HashMap::new(),
            trusted: None,
            open: 0,
            steps_left: SPARE_STEPS + STEPS_PER_TOKEN * stream.end,
        }
    }

    /// Returns the layout that the language gives every struct, if it has only one.
    pub fn own_mode(&self) -> Option<Mode> {
        let rules = match self.stream.dialect {
            Dialect::Cuda => sets::Cuda::RULES,
            Dialect::Hip => sets::Hip::RULES,
            Dialect::Metal => sets::Msl::RULES,
            Dialect::OpenCl => sets::OpenCl::RULES,
            Dialect::Glsl | Dialect::Hlsl | Dialect::Slang => return None,
        };
        Some(Mode { rules, row_major: false })
    }

    /// Takes so many steps of the work on the token `at`.
    pub fn spend(&mut self, steps: usize, at: usize) -> Result<(), Error> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.steps_left > 0 {
            return Ok(());
        }
        let cause = "templates, calls or look-ups take too many steps here";
        Err(self.stream.error(ErrorKind::Limit, at, cause, "write the types and numbers out"))
    }

    /// Does `work`, which may lead back to its caller.
    pub fn nested<T>(
        &mut self,
        at: usize,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.enter(at)?;
        let result = work(self);
        self.open -= 1;
        result
    }

    fn enter(&mut self, at: usize) -> Result<(), Error> {
        self.spend(1, at)?;
        if self.open == MAX_OPEN {
            return Err(self.too_deep(at));
        }
        self.open += 1;
        Ok(())
    }

    pub fn too_deep(&self, at: usize) -> Error {
        let cause = format!(
            "types or constants depend on themselves, or nest over {MAX_DEPTH} levels deep"
        );
        self.stream.error(ErrorKind::Limit, at, cause, "nest them less")
    }

    pub fn unsupported(&self, at: usize, cause: impl Display, fix: &str) -> Error {
        self.stream.error(ErrorKind::Unsupported, at, cause, fix)
    }

    pub fn undecided(&self, at: usize, cause: impl Display, fix: &str) -> Error {
        self.stream.error(ErrorKind::Undecided, at, cause, fix)
    }

    pub fn invalid(&self, at: usize, cause: impl Display, fix: &str) -> Error {
        self.stream.error(ErrorKind::Invalid, at, cause, fix)
    }

    /// Refuses what only the Itanium ABI is known to lay out as this reader does.
    pub fn require_itanium(&self, at: usize, what: &str, fix: &str) -> Result<(), Error> {
        let cause = format!("{what} depends on the host: MSVC differs from GCC and clang");
        match self.host {
            Host::Itanium => Ok(()),
            Host::Windows => Err(self.unsupported(at, cause, fix)),
            Host::Unknown => {
                let fix = format!("{fix}; or, if the host is always Linux, define `__linux__`");
                Err(self.stream.error(ErrorKind::Undecided, at, cause, &fix))
            }
        }
    }

    /// Returns a parser of `span`, unless that has a doubt.
    pub fn parser(&mut self, span: Span) -> Result<Parser<'a>, Error> {
        self.spend(span.end - span.start, span.start)?;
        if !self.trusted.is_some_and(|it| it.start <= span.start && span.end <= it.end) {
            self.stream.sources.refuse(self.stream.doubt(span))?;
        }
        Ok(Parser::new(self.stream, span))
    }

    pub fn parsed<T>(&self, result: Parse<T>) -> Result<T, Error> {
        result.map_err(|flaw| self.stream.explain(flaw))
    }

    /// Keeps a failure as a type, which is an error only once its bytes are needed.
    pub fn deferred(&mut self, ty: Result<TyId, Error>) -> TyId {
        ty.unwrap_or_else(|error| {
            self.errors.push(error);
            self.types.add(Ty::Unread(self.errors.len() - 1))
        })
    }

    pub fn bind(&mut self, parent: Scope, names: Vec<(usize, Argument)>) -> Scope {
        self.bindings.push(Bindings { parent, names });
        Scope::Bindings(self.bindings.len() - 1)
    }

    /// Returns the scope around `scope`. That of the outermost namespace is itself.
    pub fn parent(&self, scope: Scope) -> Scope {
        match scope {
            Scope::Namespace(index) => Scope::Namespace(self.unit.namespaces[index].parent),
            Scope::Class(index) => self.classes[index].scope,
            Scope::Bindings(index) => self.bindings[index].parent,
        }
    }
}

impl Placed {
    /// Returns a type without parts.
    pub fn new(index: usize, room: Footprint) -> Self {
        let (data_end, is_plain) = (room.size, true);
        Self {
            index,
            room,
            levels: 0,
            data_end,
            required: 1,
            is_plain,
            has_empty: false,
            is_open: false,
        }
    }
}

impl Class {
    pub fn record(&self) -> &Record {
        record_of(&self.declaration)
    }
}

/// Returns the record in the declaration of a tag or a class.
pub(super) fn record_of(declaration: &Declaration) -> &Record {
    declaration.record().expect("only records are tags and classes")
}

impl Meaning {
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Namespace(a), Self::Namespace(b)) => a == b,
            (Self::Type(a), Self::Type(b)) => a == b,
            (Self::Value(a), Self::Value(b)) => a == b,
            (Self::Object(a, i, s), Self::Object(b, j, t))
            | (Self::Template(a, i, s), Self::Template(b, j, t)) => (a.at, i, s) == (b.at, j, t),
            // The library has one of each name.
            (Self::Library(_), Self::Library(_)) => true,
            _ => false,
        }
    }
}

impl From<Argument> for Meaning {
    fn from(argument: Argument) -> Self {
        match argument {
            Argument::Type(ty) => Self::Type(ty),
            Argument::Value(value) => Self::Value(value),
        }
    }
}
