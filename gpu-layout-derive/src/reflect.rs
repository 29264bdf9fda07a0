//! Calls the readers, and turns their data into tokens.

use crate::shader::{Read, Request, Wanted};
use gpu_layout_reflect::{
    Location, Query, Reader, Reflection, ResourceKind, Scalar, Shader, Source, Type,
};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use syn::{Error, Result};

/// It outlives one expansion, so that a file is parsed once for all of a crate's assertions.
static READER: LazyLock<Mutex<Reader>> = LazyLock::new(Mutex::default);

impl Request {
    pub fn read(&self, wanted: Wanted, krate: &TokenStream) -> Result<Read> {
        let paths = |list: &[String]| list.iter().map(PathBuf::from).collect();
        let shader = Shader {
            base: std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into(),
            source: Source::File(self.path.value().into()),
            files: paths(&self.files),
            folders: paths(&self.folders),
            defines: self.defines.clone(),
        };
        let query = self.query(wanted)?;
        let reflection =
            READER.lock().unwrap_or_else(PoisonError::into_inner).read(&shader, &query);
        let reflection = reflection.map_err(|error| {
            // Naming the variable says where a relative path starts.
            let mut message = match shader.base.to_str() {
                Some(base) if shader.base.parent().is_some() => {
                    let separator = std::path::MAIN_SEPARATOR;
                    error.0.replace(
                        &format!(" {base}{separator}"),
                        &format!(" $CARGO_MANIFEST_DIR{separator}"),
                    )
                }
                _ => error.0,
            };
            if let Some(path) = self.path_from_manifest(&shader.base) {
                message += &format!(
                    "\nunlike in `include_str!`, it starts at the folder of Cargo.toml\nfix: write {path:?}"
                );
            }
            Error::new(self.path.span(), message)
        })?;

        let files = reflection.files.iter().map(|file| file.to_string_lossy());
        let rules = reflection.rules.as_deref().and_then(|name| syn::parse_str(name).ok());
        let tracking =
            quote!(#(const _: &[::core::primitive::u8] = ::core::include_bytes!(#files);)*);
        let declared = self.declared(&reflection);
        let declared =
            if wanted == Wanted::Resources { resources(&reflection, &declared) } else { declared };
        Ok(Read {
            declared: quote!(&{ use #krate::__private::shader_data::*; #declared }),
            tracking,
            rules,
        })
    }

    /// If the path leads to a file only from the Rust source's folder, the way there from `base`.
    fn path_from_manifest(&self, base: &Path) -> Option<String> {
        let written = self.path.value();
        if base.join(&written).exists() {
            return None;
        }
        let source = self.path.span().unwrap().local_file()?;
        let file = source.parent()?.join(written).canonicalize().ok()?;
        let base = base.canonicalize().ok()?;
        let (ups, rest) = base
            .ancestors()
            .enumerate()
            .find_map(|(ups, from)| Some((ups, file.strip_prefix(from).ok()?)))?;
        Some("../".repeat(ups) + &rest.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
    }

    fn query(&self, wanted: Wanted) -> Result<Query> {
        match (wanted, &self.name, self.set, self.binding, self.push_constants) {
            (Wanted::Resources, None, None, None, false) => Ok(Query::Resources),
            (Wanted::Resources, ..) => Err(Error::new(
                self.span,
                "a table is compared with all of a shader's resources; remove the selection",
            )),
            (_, Some(name), None, None, false) => Ok(Query::Named(name.clone())),
            (Wanted::Reference, None, None, None, false) => Ok(Query::Root),
            (_, None, Some(set), Some(binding), false) => Ok(Query::Binding(set, binding)),
            (_, None, None, None, true) => Ok(Query::PushConstants),
            _ => Err(Error::new(
                self.span,
                "select one type of the shader: `name = \"Struct\"`, or `set = 0, binding = 0`, or `push_constants`",
            )),
        }
    }

    fn declared(&self, reflection: &Reflection) -> TokenStream {
        let types = reflection.types.iter().map(|ty| match ty {
            Type::Lanes(scalar, lanes) => {
                let scalar = scalar_name(*scalar);
                quote!(Type::Lanes(Scalar::#scalar, #lanes))
            }
            Type::Matrix { scalar, columns, rows, row_major, stride } => {
                let (scalar, row_major) = (scalar_name(*scalar), option(row_major));
                quote!(Type::Matrix { scalar: Scalar::#scalar, columns: #columns, rows: #rows, row_major: #row_major, stride: #stride })
            }
            Type::Array { element, len, stride } => {
                let len = option(len);
                quote!(Type::Array { element: #element, len: #len, stride: #stride })
            }
            Type::Struct { name, members, location } => {
                let members = members.iter().map(|member| {
                    let (name, offset, ty, at) = (&member.name, member.offset, member.ty, at(&member.location));
                    quote!(Member(#name, #offset, #ty, #at))
                });
                let at = at(location);
                quote!(Type::Struct { name: #name, members: &[#(#members),*], at: #at })
            }
            Type::Pointer(pointee) => {
                let pointee = option(pointee);
                quote!(Type::Pointer(#pointee))
            }
        });
        let strides = reflection.strides.iter().map(|(stride, location)| {
            let at = at(location);
            quote!((#stride, #at))
        });
        let (root, path, ignored) =
            (reflection.root.unwrap_or_default(), &self.path, &self.ignored);
        quote!(Declared { types: &[#(#types),*], root: #root, at: At(#path, 0), strides: &[#(#strides),*], ignored: &[#(#ignored),*] })
    }
}

fn resources(reflection: &Reflection, declared: &TokenStream) -> TokenStream {
    let resources = reflection.resources.iter().map(|resource| {
        let kind = match resource.kind {
            ResourceKind::Uniform => quote!(Uniform),
            ResourceKind::Storage { read_only } => quote!(Storage { read_only: #read_only }),
            ResourceKind::PushConstants => quote!(PushConstants),
            ResourceKind::Texture { dimension, sample, multisampled, combined } => {
                quote!(Texture { dimension: #dimension, sample: #sample, multisampled: #multisampled, combined: #combined })
            }
            ResourceKind::StorageTexture { dimension, format, reads, writes } => {
                quote!(StorageTexture { dimension: #dimension, format: #format, reads: #reads, writes: #writes })
            }
            ResourceKind::Sampler { comparison } => {
                let comparison = option(&comparison);
                quote!(Sampler { comparison: #comparison })
            }
            ResourceKind::AccelerationStructure => quote!(AccelerationStructure),
            ResourceKind::Other(name) => quote!(Other(#name)),
        };
        let slot = option(&resource.slot.map(|(set, binding)| quote!((#set, #binding))));
        let (name, count, ty, at) = (&resource.name, resource.count, option(&resource.ty), at(&resource.location));
        quote!(Resource { name: #name, slot: #slot, kind: ResourceKind::#kind, count: #count, ty: #ty, at: #at })
    });
    let workgroups = reflection.workgroups.iter().map(|(name, [x, y, z], location)| {
        let at = at(location);
        quote!((#name, [#x, #y, #z], #at))
    });
    quote!(Interface { declared: #declared, resources: &[#(#resources),*], workgroups: &[#(#workgroups),*] })
}

fn scalar_name(scalar: Scalar) -> Ident {
    format_ident!("{}", format!("{scalar:?}"))
}

fn option(value: &Option<impl ToTokens>) -> TokenStream {
    value.as_ref().map_or_else(
        || quote!(::core::option::Option::None),
        |value| quote!(::core::option::Option::Some(#value)),
    )
}

fn at(location: &Location) -> TokenStream {
    let (file, line) = (&*location.file, location.line.unwrap_or(0));
    quote!(At(#file, #line))
}
