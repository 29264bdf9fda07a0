//! The mistakes that show in an item's syntax. The runtime crate finds those that depend on types.

use super::ast::{Body, Field, Item, Variant};
use super::attr::{Attrs, Key};
use crate::errors::Errors;
use crate::types::ungrouped;
use gpu_layout_model::limits::MAX_FIELDS;
use std::collections::HashSet;
use syn::{Expr, ExprLit, GenericParam, Lit, Type};

pub(crate) fn validate(item: &Item<'_>, errors: &mut Errors) {
    check_attrs(&item.attrs, errors);
    check_assertions(item, errors);
    match &item.body {
        Body::Struct(fields) => check_struct(item, fields, errors),
        Body::Enum(variants) => check_enum(item, variants, errors),
        Body::Union(token) => errors.at(
            token,
            "a union has no GPU layout; use a struct that holds the bytes as `[u32; N]`",
        ),
    }
}

fn check_assertions(item: &Item<'_>, errors: &mut Errors) {
    if item.is_generic()
        && let Some(clause) = item.all_attrs().find_map(|attrs| attrs.clauses.first())
    {
        let name = &item.original.ident;
        let examples = item.original.generics.params.iter().map(|parameter| match parameter {
            GenericParam::Lifetime(_) => "'static",
            GenericParam::Type(_) => "f32",
            GenericParam::Const(_) => "8",
        });
        let arguments = examples.collect::<Vec<_>>().join(", ");
        let example = format!("const _: () = assert_layout!({name}<{arguments}>, ..);");
        let advice = format!("assert on an instance, as in `{example}`");
        let message = format!("`gpu_assert` on a generic struct might never run; {advice}");
        errors.at(&clause.keyword, &message);
    }
}

fn check_struct(item: &Item<'_>, fields: &[Field<'_>], errors: &mut Errors) {
    if fields.len() > MAX_FIELDS {
        let message = format!(
            "this struct has {} fields, and the limit is {MAX_FIELDS}; group them in arrays or nested structs",
            fields.len()
        );
        errors.at(&item.original.ident, &message);
    }
    let repr = &item.attrs.repr;
    for (_, word) in item.attrs.keys.iter().filter(|it| repr.transparent && it.0 != Key::Crate) {
        let advice = format!("put `{word}` where that applies");
        errors.at(word, &format!("a `repr(transparent)` struct is its field; {advice}"));
    }

    check_soa(item, fields, errors);
    check_hidden_fields(item, fields, errors);

    let renames = fields.iter().any(|field| field.attrs.rename.is_some());
    let mut names = HashSet::new();
    for field in fields {
        let attrs = &field.attrs;
        check_attrs(attrs, errors);
        if let Err(error) = field.original.modifiers.require_empty() {
            errors.add(error);
        }
        if let Some(pad) = attrs.get(Key::Pad).filter(|_| !repr.c) {
            errors.at(
                pad,
                "`pad` pins fields to their Rust offsets, which need `#[repr(C)]` on the struct",
            );
        }
        if attrs.has(Key::Skip) {
            continue;
        }
        if attrs.pod.is_none() && attrs.via.is_none() {
            check_type(&field.original.ty, errors);
        }
        if renames && !names.insert(attrs.shader_name(&field.name)) {
            let name = attrs.shader_name(&field.name);
            let message =
                format!("a shader would see two fields called `{name}`; change a `rename`");
            errors.at(&field.member, &message);
        }
    }
}

/// A shader sees no struct for a newtype, a vector or a matrix, and so none of its names or fields.
fn check_hidden_fields(item: &Item<'_>, fields: &[Field<'_>], errors: &mut Errors) {
    use Key::{ConstantId, Integer, Location, Normalized, Rename};
    let (what, own, hidden): (_, _, &[Key]) = if item.attrs.repr.transparent {
        ("newtype", None, &[Rename, Location, ConstantId, Normalized, Integer])
    } else if item.attrs.view() != 0 {
        ("vector or matrix", Some(&item.attrs), &[Rename])
    } else {
        return;
    };
    let all = own.into_iter().chain(fields.iter().map(|field| &field.attrs));
    for (_, word) in all.flat_map(|attrs| &attrs.keys).filter(|(key, _)| hidden.contains(key)) {
        let advice = format!("put it on the field that holds the {what}");
        errors.at(word, &format!("`{word}` has no effect here; {advice}"));
    }
}

fn check_soa(item: &Item<'_>, fields: &[Field<'_>], errors: &mut Errors) {
    use Key::{Align, Crate, Flatten, Pad, Rename, Size, Skip, Soa};
    const BESIDE_SOA: &[Key] = &[Soa, Flatten, Rename, Align, Size, Pad, Skip, Crate];
    for (key, word) in item.all_attrs().filter(|it| it.has(Soa)).flat_map(|attrs| &attrs.keys) {
        if !BESIDE_SOA.contains(key) {
            errors.clash(word, Soa.text());
        }
    }
    match item.attrs.get(Key::Soa) {
        Some(soa) if !fields.iter().any(|field| field.attrs.is_data()) => {
            errors.at(soa, "this struct has no data to put in columns; add a field, or remove `soa`");
        }
        Some(_) => {}
        None => fields.iter().filter_map(|field| field.attrs.get(Key::Soa)).for_each(|soa| {
            errors.at(soa, "only a struct that has columns can split a field; add `#[gpu(soa)]` to the struct too");
        }),
    }
}

fn check_enum(item: &Item<'_>, variants: &[Variant<'_>], errors: &mut Errors) {
    let repr = &item.attrs.repr;
    let mut has_data = false;
    for variant in variants {
        check_attrs(&variant.attrs, errors);
        if !matches!(variant.original.fields, syn::Fields::Unit) {
            has_data = true;
            errors.at(
                &variant.original.fields,
                "an enum with data has no GPU layout; use a struct that holds a fieldless enum and the data",
            );
        }
    }
    let typed = variants.iter().find_map(|variant| variant.attrs.get(Key::Ty));
    match (typed, variants.iter().find(|variant| !variant.attrs.has(Key::Ty))) {
        (Some(ty), _) if !item.attrs.has(Key::Dispatch) => {
            errors.at(ty, "`ty` is for `dispatch!`; add `#[gpu(dispatch)]` to the enum")
        }
        (Some(_), Some(untyped)) => errors.at(
            &untyped.original.ident,
            "other variants stand for a type; add `#[gpu(ty = ..)]` to this one too",
        ),
        _ => {}
    }
    match &repr.integer {
        Some(integer) if repr.scalar().is_none() => {
            errors.at(integer, &format!("`{integer}` has no GPU layout; write `#[repr(u32)]`"));
        }
        None if !repr.c && !has_data => {
            errors.at(&item.original.ident, "an enum needs an integer `repr`; add `#[repr(u32)]`");
        }
        _ => {}
    }
    if let Some(align) = repr.aligns.first() {
        errors.at(
            align,
            "an enum is a plain integer; put `#[gpu(align = N)]` on the field that holds it",
        );
    }
}

fn check_type(ty: &Type, errors: &mut Errors) {
    let advice = match ungrouped(ty) {
        Type::Array(array) => return check_type(&array.elem, errors),
        Type::Tuple(tuple) => return tuple.elems.iter().for_each(|ty| check_type(ty, errors)),
        Type::Reference(_) => {
            "a reference has no GPU layout; store the value, use `DevicePtr<T>` for a device address, or add `#[gpu(skip)]`"
        }
        Type::Ptr(_) | Type::FnPtr(_) => {
            "a host pointer has no GPU layout; use `DevicePtr<T>` for a device address, or add `#[gpu(skip)]`"
        }
        Type::Slice(_) => "a slice cannot be a field; end the struct with a `Vec<T>`",
        Type::Path(path) => match path.path.get_ident().map(ToString::to_string).as_deref() {
            Some("usize") => "`usize` has no fixed size; write `u32` or `u64`",
            Some("isize") => "`isize` has no fixed size; write `i32` or `i64`",
            _ => return,
        },
        _ => return,
    };
    errors.at(ty, advice);
}

fn check_attrs(attrs: &Attrs, errors: &mut Errors) {
    if let Some(Expr::Lit(ExprLit { lit: Lit::Int(align), .. })) = &attrs.align
        && !align.base10_parse::<u64>().is_ok_and(u64::is_power_of_two)
    {
        errors.at(align, "alignment must be a power of two, such as 16");
    }
    if let Some(rename) = &attrs.rename {
        let name = rename.value();
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_word || name.bytes().next().is_none_or(|first| first.is_ascii_digit()) {
            errors.at(
                rename,
                "a shader name has only ASCII letters, digits and `_`, and starts with no digit",
            );
        }
    }
    check_conflicts(attrs, errors);
}

fn check_conflicts(attrs: &Attrs, errors: &mut Errors) {
    use Key::*;
    const EXCLUSIVE: [&[Key]; 8] = [
        &[Location, ConstantId],
        &[Vector, Matrix, Array, Struct, Flatten],
        &[RowMajor, Vector, Array, Struct, Flatten],
        &[Atomic, Vector, Matrix, Struct, Flatten],
        &[Words, Atomic, Matrix, Struct],
        &[Words, Atomic, RowMajor],
        &[Pod, Via, Flags],
        &[Normalized, Integer],
    ];
    for (index, (key, word)) in attrs.keys.iter().enumerate() {
        let clash = attrs.keys[..index].iter().find(|(earlier, _)| {
            matches!((earlier, key), (Pad | Skip, _) | (_, Pad | Skip))
                || EXCLUSIVE.iter().any(|group| group.contains(earlier) && group.contains(key))
        });
        if let Some((earlier, _)) = clash {
            errors.clash(word, earlier.text());
        }
    }
}
