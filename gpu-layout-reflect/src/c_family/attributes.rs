//! What the attributes of CUDA, HIP, Metal and OpenCL do to a layout.

use gpu_layout_model::limits::MAX_ALIGN;

use super::parse::syntax::{Attribute, Declaration, Span, Style};
use super::resolver::{Resolver, Scope};
use super::ty::{Argument, Ty, TyId};
use crate::dialect::Dialect;
use crate::error::Error;

/// Attributes that change no layout.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "deprecated", "unused", "maybe_unused", "used", "nodiscard", "warn_unused_result", "may_alias",
    "visibility", "dllexport", "dllimport", "device", "host", "device_builtin", "annotate",
    "nonnull", "noescape", "align_value", "swift_name", "swift_private", "enum_extensibility",
    "flag_enum", "availability", "grid_constant", "nosvm", "UnscopedEnum",
];

/// What the attributes of a struct, a member or a typedef ask for, each with its token.
#[derive(Default)]
pub(super) struct Wishes {
    pub align: Option<(usize, usize)>,
    pub packed: Option<usize>,
    /// Slang's `[Flags]`, which changes the values of an enum.
    pub is_flags: bool,
}

impl Resolver<'_> {
    fn attribute_name(&self, attribute: &Attribute) -> &str {
        self.stream.text(attribute.name).trim_matches('_')
    }

    /// Reads `attributes`, and refuses those that it does not know.
    pub fn wishes<'b>(
        &mut self,
        attributes: impl IntoIterator<Item = &'b Attribute>,
        scope: Scope,
    ) -> Result<Wishes, Error> {
        let mut wishes = Wishes::default();
        for attribute in attributes {
            let at = attribute.name;
            let is_own = attribute.style == Style::Vendor
                || attribute.namespace.is_some_and(|it| self.stream.text(it).contains("gnu"));
            match (self.attribute_name(attribute), &attribute.arguments[..], is_own) {
                (name, ..) if HARMLESS.contains(&name) => {}
                _ if attribute.is_misplaced => return Err(self.misplaced(at)),
                ("packed", [], true) => wishes.packed = Some(at),
                ("alignas" | "Alignas", &[argument], _)
                | ("aligned" | "align" | "builtin_align", &[argument], true) => {
                    let align = (self.alignment(argument, scope)?, at);
                    wishes.align = wishes.align.max(Some(align).filter(|&(bytes, _)| bytes > 0));
                }
                ("aligned", [], true) => {
                    let cause = "`aligned` without a number depends on the target";
                    return Err(self.unsupported(at, cause, "write one, as in `aligned(16)`"));
                }
                ("attribute", ..) => {
                    let cause =
                        "a vertex descriptor places an `attribute`, and its struct does not";
                    return Err(self.unsupported(at, cause, "check a struct that is in a buffer"));
                }
                ("Flags", [], _) if self.stream.dialect == Dialect::Slang => wishes.is_flags = true,
                ("id", ..) => {
                    let cause = "an argument encoder may place a member that has an `id`";
                    let fix = "remove the ids if the host writes this buffer's bytes itself";
                    return Err(self.unsupported(at, cause, fix));
                }
                (name, ..) => {
                    let cause =
                        format!("cannot tell what the attribute `{name}` does to the layout");
                    let fix = "remove it, or check a struct without it";
                    return Err(self.unsupported(at, cause, fix));
                }
            }
        }
        Ok(wishes)
    }

    fn misplaced(&self, at: usize) -> Error {
        let cause = format!("compilers differ on what `{}` applies to here", self.stream.text(at));
        self.unsupported(at, cause, "put it between `struct` and the name, or before a member")
    }

    fn alignment(&mut self, span: Span, scope: Scope) -> Result<usize, Error> {
        let bytes = match self.argument(span, scope)? {
            Argument::Type(ty) => self.footprint(ty, span.start)?.align,
            Argument::Value(value) => usize::try_from(value.number).unwrap_or(usize::MAX),
        };
        if bytes == 0 || bytes.is_power_of_two() && bytes <= MAX_ALIGN {
            return Ok(bytes);
        }
        let fix = "make it a power of two, at most 2^29";
        Err(self.invalid(span.start, format!("the alignment is {bytes}"), fix))
    }

    /// Refuses an attribute before `struct`. MSVC gives it to the struct, and GCC to the names.
    pub fn require_no_leading(
        &mut self,
        declaration: &Declaration,
        scope: Scope,
    ) -> Result<(), Error> {
        let keyword = declaration.record().map_or(0, |record| record.at);
        let leading = declaration.attributes.iter().filter(|it| it.name < keyword);
        let is_for_names = |it: &&Attribute| {
            it.style == Style::Standard
                && !declaration.declarators.is_empty()
                && !declaration.is_typedef
        };
        self.require_no_wishes(leading.filter(|it| !is_for_names(it)), scope)
    }

    pub fn require_no_wishes<'b>(
        &mut self,
        attributes: impl IntoIterator<Item = &'b Attribute>,
        scope: Scope,
    ) -> Result<(), Error> {
        let Wishes { align, packed, .. } = self.wishes(attributes, scope)?;
        packed.or(align.map(|(_, at)| at)).map_or(Ok(()), |at| Err(self.misplaced(at)))
    }

    pub fn with_typedef_attributes(
        &mut self,
        mut ty: TyId,
        declaration: &Declaration,
        index: usize,
        scope: Scope,
    ) -> Result<TyId, Error> {
        let mut others = Vec::new();
        for attribute in
            declaration.attributes.iter().chain(&declaration.declarators[index].attributes)
        {
            match (self.attribute_name(attribute), &attribute.arguments[..]) {
                ("ext_vector_type", &[lanes]) => ty = self.extended_vector(ty, lanes, scope)?,
                _ => others.push(attribute),
            }
        }
        match self.wishes(others, scope)? {
            Wishes { packed: Some(at), .. } => Err(self.misplaced(at)),
            Wishes { align: Some((_, at)), .. } if self.stream.text(at).ends_with("lignas") => {
                Err(self.misplaced(at))
            }
            Wishes { align: Some((bytes, _)), .. } => Ok(self.types.add(Ty::Aligned(bytes, ty))),
            _ => Ok(ty),
        }
    }

    fn extended_vector(&mut self, ty: TyId, lanes: Span, scope: Scope) -> Result<TyId, Error> {
        let count = self.count(lanes, scope)?;
        self.footprint(ty, lanes.start)?;
        match (self.types.bare(ty), count, self.lane_of(ty)) {
            (Ty::Lanes(..), 2..=4 | 8 | 16, Some(scalar)) => {
                Ok(self.clang_vector(scalar, count as u8))
            }
            _ => {
                let cause = "only vectors of 2, 3, 4, 8 or 16 numbers are known";
                Err(self.unsupported(lanes.start, cause, "use an array"))
            }
        }
    }
}
