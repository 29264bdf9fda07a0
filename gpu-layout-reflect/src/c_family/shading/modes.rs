//! Which rule set and which order of matrices apply to a buffer or a member.

use gpu_layout_model::rules::sets::{HlslStructured, Row, ScalarBlock, Std140, Std430};
use gpu_layout_model::rules::{Language, RuleSet};

use super::attributes::Attributes;
use super::settings::{ORDERS, PACKINGS, storage};
use crate::c_family::classes::Field;
use crate::c_family::parse::syntax::{Base, Declaration, Flaw, Keyword};
use crate::c_family::resolver::{Mode, Resolver, record_of};
use crate::c_family::ty::{Ty, TyId};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};

/// Stands for the option of this name in Slang's API, whose default is not that of `slangc`.
const SLANG_BY_ROWS: &str = "SLANG_MATRIX_LAYOUT_ROW_MAJOR";
/// A macro that only DXC defines.
const IS_DXC: &str = "__hlsl_dx_compiler";

impl Resolver<'_> {
    /// Returns the caller's rules, for source at the token `at` that fixes none.
    pub(super) fn given_rules(&self, at: usize) -> Result<&'static RuleSet, Error> {
        let (cause, choices) = match self.stream.dialect {
            Dialect::Glsl => ("no block holds this struct", "`Std140`, `Std430` or `ScalarBlock`"),
            _ => (
                "the compiler and its target decide this layout",
                "`HlslCbuffer` or `HlslStructured` for Direct3D, `RelaxedStd140` or `RelaxedStd430` \
                 for DXC's SPIR-V, or `Std140` or `Std430` for Slang's",
            ),
        };
        let fits = |rules: &RuleSet| {
            rules.language == Language::Glsl
                || rules.language == Language::Hlsl && self.stream.dialect != Dialect::Glsl
        };
        let (kind, cause) = match self.settings.rules {
            Some(rules) if fits(rules) => return Ok(rules),
            Some(rules) => (
                ErrorKind::Usage,
                format!("{cause}, and {rules} is not a layout of {}", self.stream.dialect),
            ),
            None => (ErrorKind::Undecided, cause.to_owned()),
        };
        Err(self.stream.error(kind, at, cause, &format!("give `rules = ..`: {choices}")))
    }

    /// Returns the rules of a block of GLSL.
    pub(super) fn block_rules(&mut self, block: &Declaration) -> Result<&'static RuleSet, Error> {
        let Some(record) = block.record() else {
            let (cause, fix) = ("only a block has a layout", "put this variable into a block");
            return Err(self.stream.error(ErrorKind::Invalid, block.at, cause, fix));
        };
        let (attributes, at) = (Attributes::of(self.stream, block, None), record.at);
        let storage = storage(self.stream, &block.qualifiers);
        let packing = match attributes.choice(PACKINGS) {
            None if attributes.has(&["push_constant"]) => Some("std430"),
            None => {
                self.default(PACKINGS, storage, at).map_err(|flaw| self.hidden_default(flaw, at))?
            }
            own => own,
        };
        let is_open_gl =
            self.settings.is_old && attributes.0.iter().all(|it| ORDERS.contains(&&*it.0));
        match (packing.or(is_open_gl.then_some("shared")), storage) {
            (Some("std140"), _) | (None, Some("uniform")) => Ok(Std140::RULES),
            (Some("std430"), _) | (None, Some(_)) => Ok(Std430::RULES),
            (Some("scalar"), _) => Ok(ScalarBlock::RULES),
            _ => {
                let cause = "the driver decides the layout of this block";
                Err(self.unsupported(
                    at,
                    cause,
                    "make it a `uniform` or `buffer` with `std140` or `std430`",
                ))
            }
        }
    }

    /// Returns which of `words` is the default at the token `at`, if any was made so.
    fn default(
        &mut self,
        words: &[&str],
        storage: Option<&str>,
        at: usize,
    ) -> Result<Option<&'static str>, Flaw> {
        let changes = &self.settings.changes;
        let earlier = &changes[..changes.partition_point(|change| change.at <= at)];
        let found = earlier.iter().rposition(|change| {
            change.storage.is_none_or(|own| Some(own) == storage)
                && change.word.is_none_or(|word| words.contains(&word))
        });
        // The query fails at its end if this was too much.
        _ = self.spend(earlier.len() - found.unwrap_or(0), at);
        found.map_or(Ok(None), |index| earlier[index].flaw.map_or(Ok(earlier[index].word), Err))
    }

    fn hidden_default(&self, flaw: Flaw, at: usize) -> Error {
        let place = self.stream.sources.place(&self.stream.tokens[at]);
        let note = format!("note: it may set the default layout or order of matrices for {place}");
        self.stream.explain(flaw).with_note(note)
    }

    /// Returns the mode of a member of `owner`, which is itself laid out in `mode`.
    pub(super) fn member_mode(
        &mut self,
        owner: &Declaration,
        field: &Field,
        mode: Mode,
    ) -> Result<Mode, Error> {
        if self.stream.dialect != Dialect::Glsl {
            let is_spelled = matches!(field.declaration.base, Base::Name(path) if self.shading_type(path.start, &[]).is_ok());
            let row_major = self.hlsl_order(field.ty, is_spelled, field.at)?;
            // These rules are what Slang gives by default, and DXC on request.
            let may_be_slang = self.stream.dialect == Dialect::Hlsl
                && mode.rules.language == Language::Glsl
                && self.settings.flag(IS_DXC) != Some(true);
            let is_plain = self.types.qualifier(field.ty, ORDERS).is_some()
                && matches!(self.types.bare(field.ty), Ty::Matrix { .. });
            if row_major && may_be_slang && !is_plain {
                let cause = "Slang ignores `#pragma pack_matrix`, and `row_major` before an array; DXC obeys both";
                let fix = format!("give `language = slang`, or for DXC `define({IS_DXC} = true)`");
                return Err(self.undecided(field.at, cause, &fix));
            }
            return Ok(Mode { row_major, ..mode });
        } else if record_of(owner).keyword != Keyword::Block {
            return Ok(mode);
        }
        let orders = [&*field.declaration, owner]
            .map(|it| Attributes::of(self.stream, it, None).choice(ORDERS));
        let order = match orders[0].or(orders[1]) {
            None => self.default(ORDERS, storage(self.stream, &owner.qualifiers), field.at),
            own => Ok(own),
        };
        match order {
            Err(flaw) if self.holds_matrix(field.ty, field.at)? => {
                Err(self.hidden_default(flaw, field.at))
            }
            _ => Ok(Mode { row_major: matches!(order, Ok(Some("row_major"))), ..mode }),
        }
    }

    /// Returns whether `ty` is a matrix, or arrays of one, that is stored by rows at the token `at`.
    pub(super) fn hlsl_order(
        &mut self,
        mut ty: TyId,
        is_spelled: bool,
        at: usize,
    ) -> Result<bool, Error> {
        let mut own = None;
        loop {
            own = self.types.qualifier(ty, ORDERS).map(|word| word == "row_major").or(own);
            match (self.types.bare(ty), own) {
                (&Ty::Array(element, _), _) => ty = element,
                (Ty::Matrix { .. }, Some(own)) => return Ok(own),
                (Ty::Matrix { .. }, None) => break,
                _ => return Ok(false),
            }
        }
        let order = self.default(ORDERS, None, at).map_err(|flaw| self.hidden_default(flaw, at))?;
        let changes = &self.settings.changes;
        if !is_spelled && !changes.is_empty() {
            self.spend(changes.len(), at)?;
            // DXC takes the pragma at the typedef, and glslang the one at its use.
            if changes.iter().any(|change| change.at <= at && change.word != order) {
                let cause = "compilers differ on which `#pragma pack_matrix` applies to an alias";
                return Err(self.unsupported(
                    at,
                    cause,
                    "write `row_major` or `column_major` here",
                ));
            }
        }
        Ok(order.map_or(self.settings.flag(SLANG_BY_ROWS) == Some(true), |it| it == "row_major"))
    }

    /// Refuses an order in `declaration` that Slang drops, because its type `ty` is an array.
    pub fn require_kept_order(&self, declaration: &Declaration, ty: TyId) -> Result<(), Error> {
        let (Dialect::Slang, Ty::Array(..)) = (self.stream.dialect, self.types.bare(ty)) else {
            return Ok(());
        };
        let other = if self.settings.flag(SLANG_BY_ROWS) == Some(true) {
            "column_major"
        } else {
            "row_major"
        };
        self.stream.find(&declaration.qualifiers, &[other]).map_or(Ok(()), |at| {
            let fix =
                format!("put it in an alias of the element, as in `typedef {other} float3x4 M;`");
            Err(self.unsupported(at, format!("Slang ignores `{other}` before an array"), &fix))
        })
    }

    /// Returns the mode behind a pointer. A block of GLSL has its own, whatever this is.
    pub fn pointee_mode(&self) -> Mode {
        // Slang's option for C's layout is the only one that reaches pointees.
        let of_storage = self.settings.table.as_ref().map(|table| table.toolchain.rules[1]);
        let is_c = of_storage.or(self.settings.rules) == Some(HlslStructured::RULES);
        let rules = if is_c { HlslStructured::RULES } else { ScalarBlock::RULES };
        Mode { rules, row_major: self.settings.flag(SLANG_BY_ROWS) == Some(true) }
    }

    /// Under `-fvk-use-c-layout` and `CDataLayout`, Slang's `bool` has one byte.
    pub fn require_wide_bool(&self, rules: &RuleSet, at: usize) -> Result<(), Error> {
        let is_direct3d =
            self.settings.table.as_ref().is_some_and(|table| table.toolchain.name == "hlsl")
                || self.is_vulkan(rules) == Some(false);
        if self.stream.dialect != Dialect::Slang || rules != HlslStructured::RULES || is_direct3d {
            return Ok(());
        }
        let cause = "a `bool` has 4 bytes for Direct3D, and 1 in Slang's C layout for SPIR-V";
        Err(self.undecided(
            at,
            cause,
            "use an integer, or for Direct3D `define(__spirv__ = false)`",
        ))
    }

    /// Returns whether the target under `rules` obeys `vk::offset`, which Direct3D does not.
    pub(super) fn is_vulkan(&self, rules: &RuleSet) -> Option<bool> {
        match rules.name {
            "HlslCbuffer" | "HlslStructured" => self.settings.is_spirv(),
            _ => Some(true),
        }
    }
}
