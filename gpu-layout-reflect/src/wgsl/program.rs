//! Loads a shader with every module that it can reach.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::OnceLock;

use gpu_layout_model::limits::MAX_DEPTH;
use gpu_layout_model::shader::Constants;

use super::branches::Dialect;
use super::defines::Defines;
use super::import::{GLOB, Import};
use super::locate::{self, Locator};
use super::preprocess::{self, Settings};
use super::split::{self, Declaration, Keyword, Module};
use crate::error::{Error, ErrorKind};
use crate::request::Shader;
use crate::source::files::{Encoding, Sources};
use crate::source::token::{Doubt, Kind, Token, path_len};

/// A declaration within a [`Program`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Id {
    pub module: usize,
    pub index: usize,
}

#[derive(Default)]
pub(crate) struct Program {
    pub(super) sources: Sources,
    /// The shader itself comes first.
    pub(super) modules: Vec<Module>,
    /// The shader and the given files that nothing imports. They share one scope.
    pub(super) joined: Vec<usize>,
    /// The given files, in which any module may find a name that it lacks.
    pub(super) given: Vec<usize>,
    /// For each module, the module that each path in it means, or why there is none.
    pub(super) links: Vec<HashMap<Vec<String>, Result<usize, String>>>,
    /// For each module, those whose items it may name without their path.
    pub(super) globs: Vec<BTreeSet<(usize, Option<Doubt>)>>,
    /// What all queries share. The first that needs each works it out.
    pub(super) arrays: OnceLock<HashMap<(u32, u32), Token>>,
    pub(super) constants: OnceLock<Constants>,
    pub(super) reach: OnceLock<Reach>,
}

/// The declarations that the shader's own ones name, directly or not.
#[derive(Default)]
pub(super) struct Reach {
    /// Each with a doubt, unless some way to it has none.
    pub reached: Vec<(Id, Option<Doubt>)>,
    /// Why there may be more.
    pub hidden: Option<Error>,
    /// The declarations with a name that leads nowhere, each with the doubts of that name.
    pub dead_ends: Vec<(Id, Vec<Doubt>)>,
    /// For each declaration, those that name it, with the doubts of the name.
    pub users: HashMap<Id, Vec<(Id, Vec<Doubt>)>>,
    pub certain: HashSet<Id>,
}

struct Loader {
    program: Program,
    locator: Locator,
    by_file: HashMap<u32, usize>,
    pasted: HashSet<u32>,
    /// The host's defines, joined by the shader's own once that is loaded, as in naga_oil.
    settings: Settings,
}

impl Program {
    pub(crate) fn load(shader: &Shader, name: &str, text: &str) -> Result<Self, Error> {
        let mut sources = Sources::new(shader, name, text, Encoding::Utf8)?;
        let defines = Defines::given(shader, &mut sources)?;
        let settings = Settings { defines, dialect: Dialect::Either };
        let program = Self { sources, joined: vec![0], ..Self::default() };
        let (locator, by_file, pasted) = Default::default();
        Loader { program, locator, by_file, pasted, settings }.run()
    }

    /// Whether the imported files, and the absence of those that were looked for, are unchanged.
    pub(crate) fn is_fresh(&self) -> bool {
        self.sources.disk.is_unchanged()
    }

    pub(super) fn name(&self) -> &str {
        &self.sources.file(0).name
    }

    pub(super) fn declaration(&self, id: Id) -> &Declaration {
        &self.modules[id.module].declarations[id.index]
    }

    pub(super) fn declarations_of(&self, module: usize) -> impl Iterator<Item = Id> + use<> {
        (0..self.modules[module].declarations.len()).map(move |index| Id { module, index })
    }

    pub(super) fn declarations(&self) -> impl Iterator<Item = Id> {
        (0..self.modules.len()).flat_map(|module| self.declarations_of(module))
    }

    /// Returns the structs and aliases of all modules that are called `name`.
    pub(super) fn types_named(&self, name: &str) -> Vec<Id> {
        let ids = self.modules.iter().enumerate().flat_map(|(module, loaded)| {
            loaded.names.get(name).into_iter().flatten().map(move |&index| Id { module, index })
        });
        ids.filter(|id| self.is_type(*id)).collect()
    }

    pub(super) fn is_type(&self, id: Id) -> bool {
        matches!(self.declaration(id).keyword, Keyword::Struct | Keyword::Alias)
    }

    pub(super) fn name_of(&self, id: Id) -> &Token {
        &self.modules[id.module].tokens[self.declaration(id).name]
    }

    /// The name as it is written.
    pub(super) fn text_of(&self, id: Id) -> &str {
        self.sources.text(self.name_of(id))
    }

    pub(super) fn body_of(&self, id: Id) -> &[Token] {
        &self.modules[id.module].tokens[self.declaration(id).body.clone()]
    }

    /// Is equal for the copies of a declaration that was pasted more than once.
    pub(super) fn origin(&self, id: Id) -> (u32, u32) {
        (self.name_of(id).file, self.name_of(id).start)
    }

    /// Returns what `path` may be in full, with the doubt of the import that makes it so.
    pub(super) fn expand(
        &self,
        module: usize,
        path: &[String],
    ) -> Vec<(Vec<String>, Option<Doubt>)> {
        let module = &self.modules[module];
        let Some(imports) = module.import_names.get(&path[0]) else {
            return vec![(path.to_vec(), None)];
        };
        let imports = imports.iter().take(MAX_DEPTH).map(|&index| &module.imports[index]);
        imports.map(|import| ([&import.path, &path[1..]].concat(), import.doubt)).collect()
    }

    /// Returns a reason why declarations may be missing.
    pub(super) fn gap(&self) -> Option<Error> {
        let gap = self.modules.iter().find_map(|module| module.gaps.first());
        gap.map(|&gap| self.sources.explain(gap)).or_else(|| self.unresolved_import())
    }

    /// Returns the error for something that is absent, with a reason why it may be.
    pub(super) fn absent(&self, message: String) -> Error {
        self.with_gap(Error::new(ErrorKind::NotFound, message))
    }

    pub(super) fn with_gap(&self, error: Error) -> Error {
        let Some(gap) = self.gap() else { return error };
        error.with_note(format!("it may be missing because of {gap}"))
    }
}

impl Loader {
    fn run(mut self) -> Result<Program, Error> {
        self.module(0, false)?;
        self.link()?;
        let mut loose = Vec::new();
        for file in self.program.sources.given.clone() {
            if self.pasted.contains(&file) && !self.by_file.contains_key(&file) {
                continue;
            }
            let module = self.module(file, false)?;
            self.program.given.push(module);
            if module > 0 && locate::declared_path(file, &mut self.program.sources)?.is_none() {
                loose.push(module);
            }
        }
        self.link()?;
        let links = self.program.links.iter().flat_map(HashMap::values);
        let imported: HashSet<_> = links.flatten().collect();
        self.program.joined.extend(loose.into_iter().filter(|module| !imported.contains(module)));
        Ok(self.program)
    }

    fn module(&mut self, file: u32, is_imported: bool) -> Result<usize, Error> {
        if let Some(&module) = self.by_file.get(&file) {
            return Ok(module);
        }
        let Program { sources, modules, .. } = &mut self.program;
        let mut settings = self.settings.clone();
        // A file that the host joins to the shader must show by itself that it is naga_oil's.
        if !is_imported && settings.dialect == Dialect::Oil {
            settings.dialect = Dialect::Either;
        }
        let (input, settings) =
            preprocess::run(file, is_imported, settings, sources, &mut self.locator)?;
        if modules.is_empty() {
            self.pasted = input.pasted.clone();
            self.settings = settings.clone();
        }
        self.by_file.insert(file, modules.len());
        modules.push(split::module(file, input, settings.defines, sources));
        Ok(modules.len() - 1)
    }

    /// Links the modules that are not linked yet, and those that this loads.
    fn link(&mut self) -> Result<(), Error> {
        while self.program.links.len() < self.program.modules.len() {
            let module = self.program.links.len();
            let file = self.program.modules[module].file;
            let mut links = HashMap::new();
            for path in self.module_paths(module) {
                if !links.contains_key(&path) {
                    let link = match self.locator.module(&path, file, &mut self.program.sources)? {
                        Ok(file) => Ok(self.module(file, true)?),
                        Err(cause) => Err(cause),
                    };
                    links.insert(path.clone(), link);
                }
            }
            // Besides `a::*`, older naga_oil brings in all of a module that is imported whole.
            let is_whole = |it: &&Import| it.name == GLOB || it.path.last() == Some(&it.name);
            let linked = |it: &Import| Some((*links.get(&it.path)?.as_ref().ok()?, it.doubt));
            let globs =
                self.program.modules[module].imports.iter().filter(is_whole).filter_map(linked);
            self.program.globs.push(globs.collect());
            self.program.links.push(links);
        }
        Ok(())
    }

    /// Returns each path in `module` that may mean a module.
    fn module_paths(&self, module: usize) -> Vec<Vec<String>> {
        let Module { tokens, imports, declarations, .. } = &self.program.modules[module];
        let mut paths = Vec::new();
        for import in imports {
            paths.push(import.path.clone());
            paths.push(import.path[..import.path.len() - 1].to_vec());
        }
        let tokens = &tokens[..];
        for declaration in declarations {
            let mut at = declaration.attributes.start + 1;
            while at < declaration.body.end {
                if let Kind::Separator = tokens[at].kind
                    && let len @ 3.. = path_len(&tokens[at - 1..declaration.body.end])
                {
                    let parent = self.program.sources.segments(&tokens[at - 1..at + len - 3]);
                    paths.extend(
                        self.program.expand(module, &parent).into_iter().map(|full| full.0),
                    );
                    at += len - 2;
                }
                at += 1;
            }
        }
        paths
    }
}
