//! Calls the readers for a clause.

use crate::emit;
use crate::path::FilePath;
use crate::rule_names;
use crate::shader::{Around, Language, Read, Request, Wanted};
use gpu_layout_model::limits::MAX_POINTEES;
use gpu_layout_reflect::{Dialect, Format, Query, Reader, Shader, Source, Type};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use syn::{Error, Result};

/// It outlives one expansion, so that a file is parsed once for all of a crate's assertions.
static READER: LazyLock<Mutex<Reader>> = LazyLock::new(Mutex::default);

/// The files that this crate already includes. The compiler reads and hashes one each time.
static TRACKED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

impl Request {
    pub fn read(&self, wanted: Wanted, around: &Around<'_>, krate: &TokenStream) -> Result<Read> {
        let options = &self.options;
        let paths =
            |list: &[FilePath]| list.iter().map(|path| PathBuf::from(&path.value)).collect();
        let shader = Shader {
            base: std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into(),
            source: Source::File(self.path.value.as_str().into()),
            files: paths(&options.files),
            folders: paths(&options.folders),
            defines: options.defines.clone(),
            undefined_is_false: options.undefined_is_false,
            language: options.language.map(dialect),
            rules: options.rules.as_ref().map(rule_names::rules).transpose()?,
            table: None,
        };
        let query = self.query(wanted)?;
        let mut reader = READER.lock().unwrap_or_else(PoisonError::into_inner);
        let reflection = reader.read_under(&shader, &query, around.under());
        let reflection = reflection.map_err(|error| {
            // Naming the variable says where a relative path starts.
            let mut message = match shader.base.to_str() {
                Some(base) if shader.base.parent().is_some() => {
                    let separator = std::path::MAIN_SEPARATOR;
                    error.message().replace(
                        &format!(" {base}{separator}"),
                        &format!(" $CARGO_MANIFEST_DIR{separator}"),
                    )
                }
                _ => error.to_string(),
            };
            if let Some(path) = self.path_from_manifest(&shader.base) {
                message += &format!(
                    "\nunlike in `include_str!`, it starts at the folder of Cargo.toml\nfix: write {path:?}"
                );
            }
            let asks_for_rules = message.contains("`rules") || message.contains("`language");
            if asks_for_rules && shader.rules.is_none() {
                message.extend(around.alias_note());
            }
            Error::new(self.path.span, message)
        })?;
        let confirmed = match &options.rules {
            Some(rules) => rule_names::confirm(rules, krate)?,
            None => around.confirm(&reflection, krate)?,
        };

        let mut tracked = TRACKED.lock().unwrap_or_else(PoisonError::into_inner);
        let files = reflection
            .files
            .iter()
            .map(|file| file.get())
            .filter(|&file| tracked.insert(file.into()));
        let mut tracking =
            quote!(#(const _: &[::core::primitive::u8] = ::core::include_bytes!(#files);)*);
        let named = [&self.path].into_iter().chain(&options.files).chain(&options.folders);
        tracking.extend(named.map(FilePath::tracking).chain([confirmed]));
        let data: TokenStream = emit::Source(&reflection).to_string().parse()?;
        let of_types = crate::fingerprint::of_types(&reflection.types);
        let buffers =
            reflection.resources.iter().map(|resource| resource.ty).chain([reflection.root]);
        let furthest = buffers.clone().flatten().map(|ty| furthest(&reflection.types, ty)).max();
        // Rust may have several types for one of the shader's, and so a longer way to the last.
        let hops = furthest.filter(|hops| *hops > 0).map_or(0, |hops| hops.min(MAX_POINTEES) + 2);
        let fingerprints = buffers.map(|ty| ty.and_then(|ty| of_types[ty]).unwrap_or(u128::MAX));
        let (any_names, ignored) = (options.any_names, &options.ignored);
        let bindings = if let Wanted::Resources(bindings) = wanted { bindings } else { 0 };
        Ok(Read {
            clause: quote!(&#krate::__private::Clause {
                shader: { use #krate::__private::shader_data::*; &#data },
                any_names: #any_names,
                ignored: &[#(#ignored),*],
                fingerprints: &[#(#fingerprints),*],
            }),
            parts: reflection.parts(bindings, ignored),
            hops,
            tracking,
            rules: (reflection.rules.as_deref())
                .filter(|_| reflection.format == Format::Reference)
                .and_then(|name| syn::parse_str(name).ok()),
        })
    }

    /// If the path leads to a file only from the Rust source's folder, the way there from `base`.
    fn path_from_manifest(&self, base: &Path) -> Option<String> {
        let written = &self.path.value;
        if base.join(written).exists() {
            return None;
        }
        let source = self.path.span.unwrap().local_file()?;
        let file = source.parent()?.join(written).canonicalize().ok()?;
        let base = base.canonicalize().ok()?;
        let (ups, rest) = base
            .ancestors()
            .enumerate()
            .find_map(|(ups, from)| Some((ups, file.strip_prefix(from).ok()?)))?;
        Some("../".repeat(ups) + &rest.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
    }

    fn query(&self, wanted: Wanted) -> Result<Query> {
        let options = &self.options;
        let slot = (options.set, options.binding);
        match (wanted, &options.name, &options.kernel, slot, options.push_constants) {
            (Wanted::Resources(_), None, None, (None, None), false) => Ok(Query::Resources),
            (Wanted::Resources(_), ..) => Err(Error::new(
                self.span,
                "a table is compared with all of a shader's resources; remove the selection",
            )),
            (_, Some(name), None, (None, None), false) => Ok(Query::Named(name.clone())),
            (_, None, Some(name), (None, None), false) => Ok(Query::Kernel(name.clone())),
            (Wanted::Reference, None, None, (None, None), false) => Ok(Query::Root),
            (_, None, None, (Some(set), Some(binding)), false) => Ok(Query::Binding(set, binding)),
            (_, None, None, (None, None), true) => Ok(Query::PushConstants),
            _ => Err(Error::new(
                self.span,
                "select one type of the shader: `name = \"Struct\"`, or `set = 0, binding = 0`, or `push_constants`, or `kernel = \"function\"`",
            )),
        }
    }
}

fn dialect(language: Language) -> Dialect {
    match language {
        Language::Glsl => Dialect::Glsl,
        Language::Hlsl => Dialect::Hlsl,
        Language::Slang => Dialect::Slang,
        Language::Metal => Dialect::Metal,
        Language::Cuda => Dialect::Cuda,
        Language::Hip => Dialect::Hip,
        Language::OpenCl => Dialect::OpenCl,
    }
}

/// How many addresses lead from the type `root` to the pointee that is furthest from it.
fn furthest(types: &[Type], root: usize) -> usize {
    let (mut seen, mut inside, mut hops) = (BTreeSet::new(), vec![root], 0);
    loop {
        let mut behind = Vec::new();
        while let Some(index) = inside.pop() {
            match &types[index] {
                _ if !seen.insert(index) => {}
                Type::Struct { members, .. } | Type::Union { members, .. } => {
                    inside.extend(members.iter().map(|member| member.ty))
                }
                Type::Array { element, .. } => inside.push(*element),
                Type::Pointer { pointee, .. } => behind.extend(*pointee),
                Type::Lanes(..) | Type::Enum(..) | Type::Matrix { .. } => {}
                Type::Char | Type::Bits { .. } | Type::Unread(_) => {}
            }
        }
        if behind.is_empty() {
            return hops;
        }
        (inside, hops) = (behind, hops + 1);
    }
}
