//! Finds the one type that a query means.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ::spirv::StorageClass;
use gpu_layout_model::shader::{List, Location, Reflection};

use super::module::{Definition, Module, Variable};
use super::names::is_called;
use super::types::Types;
use crate::error::{Error, ErrorKind};
use crate::listing::list;
use crate::request::Query;
use crate::shapes::shapes;

impl Module {
    /// Answers `query`. The caller fills in `files`.
    pub(crate) fn query(&self, query: &Query) -> Result<Reflection, Error> {
        match *query {
            Query::Named(ref name) => self.named(name),
            Query::Binding(set, binding) => {
                let what = format!("buffer at set {set}, binding {binding}");
                self.block(&what, |it| self.decorations(it.id).slot() == Some((set, binding)))
            }
            Query::PushConstants => {
                self.block("block of push constants", |it| it.class == StorageClass::PushConstant)
            }
            Query::Root => Err(self.error(
                ErrorKind::Usage,
                "a SPIR-V module has no root type",
                format!("select a struct by name, or a buffer by its binding; {}", self.contents()),
            )),
            Query::Kernel(_) => Err(self.error(
                ErrorKind::Usage,
                "only the source of CUDA, HIP and OpenCL has kernel parameters",
                "name the struct or the binding to check",
            )),
            Query::Resources => self.resources(),
        }
    }

    fn named(&self, name: &str) -> Result<Reflection, Error> {
        let structs = self.structs().filter(|&id| is_called(self.struct_name(id), name));
        let instances = self.buffers().filter(|(it, _)| is_called(self.name(it.id), name));
        let candidates: BTreeSet<_> = structs.chain(instances.map(|(_, block)| block)).collect();
        if candidates.is_empty() {
            return Err(self.error(
                ErrorKind::NotFound,
                format!("no buffer holds a struct or block named `{name}`; {}", self.contents()),
                "compilers leave out a struct that no buffer in use holds, so check a module that \
                 uses it; if names were stripped, select the buffer by its set and binding",
            ));
        }
        self.select(&candidates)?.ok_or_else(|| {
            let users = self.users(&candidates);
            self.error(
                ErrorKind::Ambiguous,
                format!("`{name}` has more than one layout{users}"),
                "select one buffer by its set and binding, or by the name of its block or variable",
            )
        })
    }

    fn block(&self, what: &str, wanted: impl Fn(&Variable) -> bool) -> Result<Reflection, Error> {
        let found = || self.buffers().filter(|(variable, _)| wanted(variable));
        let candidates: BTreeSet<_> = found().map(|(_, block)| block).collect();
        if candidates.is_empty() {
            return Err(self.error(
                ErrorKind::NotFound,
                format!("there is no {what}; {}", self.contents()),
                "compilers may leave out a buffer that the code does not use, so check a module \
                 that uses it",
            ));
        }
        self.select(&candidates)?.ok_or_else(|| {
            let found = list(found().map(|(variable, _)| self.describe(variable)));
            self.error(
                ErrorKind::Ambiguous,
                format!("there is more than one {what}, and they differ: {found}"),
                "select one by its name, in a module that keeps its names",
            )
        })
    }

    /// Returns the type that all `candidates` are, or `None` if they differ.
    fn select(&self, candidates: &BTreeSet<u32>) -> Result<Option<Reflection>, Error> {
        let mut all = Types::new(self);
        let roots = candidates.iter().map(|&id| all.add(id)).collect::<Result<Vec<_>, _>>()?;
        let all = all.finish()?.types;
        let shapes = shapes(&all);
        let agree = roots.windows(2).all(|pair| shapes[pair[0]] == shapes[pair[1]]);
        let Some(&first) = candidates.first().filter(|_| agree) else { return Ok(None) };

        let mut types = Types::new(self);
        let root = Some(types.add(first)?);
        let is_buffer = self.buffers().any(|(_, block)| candidates.contains(&block));
        Ok(Some(Reflection {
            root,
            is_buffer,
            strides: self.strides(candidates),
            ..types.finish()?
        }))
    }

    /// The strides of the arrays of `elements`, and of the pointers to them that the code indexes.
    fn strides(&self, elements: &BTreeSet<u32>) -> List<(u64, Location)> {
        let mut strides = BTreeMap::new();
        for (&id, definition) in &self.definitions {
            let element = match *definition {
                Definition::Array { element, .. } => element,
                Definition::Pointer { pointee: Some(pointee), .. }
                    if self.indexed_pointers.contains(&id) =>
                {
                    pointee
                }
                _ => continue,
            };
            if let Some(stride) = self.decorations(id).array_stride
                && elements.contains(&element)
            {
                strides.entry(stride.into()).or_insert_with(|| self.location(id));
            }
        }
        strides.into_iter().collect()
    }

    /// The structs that a user wrote and that have offsets.
    fn structs(&self) -> impl Iterator<Item = u32> {
        self.definitions.iter().filter_map(|(&id, definition)| {
            let laid_out = matches!(definition, Definition::Struct { laid_out: true, .. });
            (laid_out && self.unwrap(id).is_none()).then_some(id)
        })
    }

    fn buffers(&self) -> impl Iterator<Item = (&Variable, u32)> {
        self.variables.iter().filter_map(|variable| Some((variable, self.block_of(variable)?)))
    }

    /// A clause that lists the buffers that hold or point to one of `structs`, if there are any.
    fn users(&self, structs: &BTreeSet<u32>) -> String {
        let mut holders = HashMap::<u32, Vec<u32>>::new();
        for (&id, definition) in &self.definitions {
            let parts = match definition {
                Definition::Struct { members, .. } => members,
                Definition::Array { element, .. } => std::slice::from_ref(element),
                Definition::Pointer { pointee, .. } => pointee.as_slice(),
                _ => &[],
            };
            parts.iter().for_each(|&part| holders.entry(part).or_default().push(id));
        }
        let mut reached = structs.clone();
        let mut open = Vec::from_iter(structs.iter().copied());
        while let Some(id) = open.pop() {
            open.extend(holders.remove(&id).into_iter().flatten().filter(|&it| reached.insert(it)));
        }
        let users = self.buffers().filter(|(_, block)| reached.contains(block));
        match list(users.map(|(variable, _)| self.describe(variable))) {
            users if users.is_empty() => users,
            users => format!("; it is used by {users}"),
        }
    }

    /// A clause that lists what can be selected.
    fn contents(&self) -> String {
        let names: BTreeSet<_> = self.structs().map(|id| self.struct_name(id)).collect();
        let names = names.iter().filter(|name| !name.is_empty()).map(|name| format!("`{name}`"));
        let buffers = self.buffers().map(|(variable, _)| self.describe(variable));
        let [names, buffers] =
            [list(names), list(buffers)].map(|it| if it.is_empty() { "none".into() } else { it });
        format!("named structs: {names}; buffers: {buffers}")
    }

    pub(super) fn describe(&self, variable: &Variable) -> String {
        let name = match self.resource_name(variable) {
            "" => format!("%{}", variable.id),
            name => name.into(),
        };
        match self.decorations(variable.id).slot() {
            Some((set, binding)) => format!("`{name}` (set {set}, binding {binding})"),
            None if variable.class == StorageClass::PushConstant => {
                format!("`{name}` (push constants)")
            }
            None => format!("`{name}`"),
        }
    }
}
