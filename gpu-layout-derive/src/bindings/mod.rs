//! `derive(GpuBindings)`.

mod attr;
mod kind;
mod table;

use crate::errors::Errors;
use crate::output::crate_path;
use crate::syntax;
use crate::types::{is_parameter, mentions_unqualified};
use attr::Attrs;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Data, DeriveInput};
use table::Table;

pub(crate) fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let attrs = Attrs::parse(&input.attrs, false, &mut errors);
    let mut fields = Vec::new();
    if let Data::Struct(data) = &input.data {
        fields = syntax::fields(&data.fields, |attrs| Attrs::parse(attrs, true, &mut errors));
    } else {
        let message = "bindings are the fields of a struct; derive `GpuBindings` for one";
        errors.at(&input.ident, message);
    }
    let mut bound = Vec::new();
    for field in &fields {
        let kind = kind::validate(field.original, &field.attrs, &mut errors);
        bound.extend(kind.map(|kind| (field, kind)));
    }

    let table = Table { input, attrs: &attrs, krate: &crate_path(attrs.krate.as_ref()) };
    let entries: Vec<_> = bound.iter().map(|field| table.entry(field, &mut errors)).collect();
    let consts = table.consts(&entries, &fields);
    let is_open = mentions_unqualified(consts.clone(), &|word| is_parameter(&input.generics, word));
    if let Some(request) = attrs.shaders.first().filter(|_| is_open) {
        errors.add(syn::Error::new(request.path.span, "this table depends on a parameter, so the check might never run; call `Shader::check_bindings` in a test"));
    }

    let mut tokens = errors.to_token_stream();
    if errors.count() == 0 {
        tokens.extend(table.impls(&consts, is_open));
        tokens.extend((!is_open).then(|| table.checks(&bound)));
    } else {
        // The empty table keeps uses of the struct from adding errors.
        tokens.extend(table.impls(&table.consts(&[], &[]), is_open));
    }
    tokens.extend(table.handles(&bound));
    tokens
}
