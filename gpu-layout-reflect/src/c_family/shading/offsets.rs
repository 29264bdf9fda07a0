//! The offsets that a member can ask for.

use gpu_layout_model::limits::MAX_ALIGN;
use gpu_layout_model::math::round_up;
use gpu_layout_model::rules::Footprint;

use super::attributes::Attributes;
use super::draft::Draft;
use super::settings::PACKINGS;
use crate::c_family::classes::Field;
use crate::c_family::parse::syntax::{Attribute, Declaration, Keyword};
use crate::c_family::resolver::{Resolver, Scope, record_of};
use crate::error::Error;

impl Resolver<'_> {
    /// Returns the `index`th argument of `attribute`, which must be a number.
    pub(super) fn number_in(
        &mut self,
        attribute: &Attribute,
        index: usize,
        scope: Scope,
    ) -> Result<usize, Error> {
        let Some(&span) = attribute.arguments.get(index) else {
            let cause = format!("`{}` lacks a number", self.stream.text(attribute.name));
            return Err(self.invalid(attribute.name, cause, "give it one"));
        };
        self.count(span, scope)
    }

    /// Returns where `offset` and `align` put a member of a block.
    pub(super) fn glsl_offset(
        &mut self,
        draft: &Draft,
        block: &Declaration,
        own: &Attributes<'_>,
        room: Footprint,
        scope: Scope,
    ) -> Result<Option<usize>, Error> {
        let pin = own.find(&["offset"]).map(|it| self.number_in(it, 0, scope)).transpose()?;
        let outer = Attributes::of(self.stream, block, None);
        let inherited =
            outer.find(&["align"]).filter(|_| record_of(block).keyword == Keyword::Block);
        let Some(attribute) = own.find(&["align"]).or(inherited) else { return Ok(pin) };
        let align = self.number_in(attribute, 0, scope)?;
        if !align.is_power_of_two() || align > MAX_ALIGN {
            let cause = format!("the alignment is {align}");
            return Err(self.invalid(
                attribute.name,
                cause,
                "make it a power of two, at most 2^29",
            ));
        }
        let offset = pin.unwrap_or(room.next_offset(draft.cursor.end));
        if !offset.is_multiple_of(align) && !outer.has(PACKINGS) && !outer.has(&["push_constant"]) {
            let cause =
                "glslang ignores `align` in a block that names no layout, and others obey it";
            return Err(self.unsupported(
                attribute.name,
                cause,
                "add `std140` or `std430` to the block",
            ));
        }
        Ok(Some(round_up(offset, align)))
    }

    /// Returns where `packoffset` or `vk::offset` puts a member.
    pub(super) fn hlsl_offset(
        &mut self,
        draft: &Draft,
        attributes: &Attributes<'_>,
        room: Footprint,
        field: &Field,
    ) -> Result<Option<usize>, Error> {
        let packed =
            attributes.find(&[":packoffset"]).map(|it| self.pack_offset(it)).transpose()?;
        let Some(attribute) = attributes.find(&["offset"]) else {
            if packed.is_none()
                && draft.taken.iter().any(|part| part.0 >= draft.cursor.end)
                && !draft.is_open
            {
                let cause = "compilers differ on what follows an offset that goes backwards";
                return Err(self.unsupported(
                    field.at,
                    cause,
                    "give this member a `vk::offset` too",
                ));
            }
            return Ok(packed);
        };
        let offset = self.number_in(attribute, 0, field.scope)?;
        match self.is_vulkan(draft.rules) {
            Some(false) => Ok(packed),
            None if offset != packed.unwrap_or(room.next_offset(draft.cursor.end)) => {
                let cause =
                    format!("Direct3D ignores `vk::offset`, and {} is for SPIR-V too", draft.rules);
                Err(self.undecided(
                    attribute.name,
                    cause,
                    "say which by `define(__spirv__ = true)` or `= false`",
                ))
            }
            _ => Ok(Some(offset)),
        }
    }

    /// Reads the `c1.y` of a `packoffset`.
    fn pack_offset(&self, attribute: &Attribute) -> Result<usize, Error> {
        let text: String =
            attribute.arguments.iter().map(|&it| self.stream.spelling(it).to_lowercase()).collect();
        let (register, lane) = text.split_once('.').unwrap_or((&text, "x"));
        let register = register.strip_prefix('c').and_then(|number| number.parse::<u16>().ok());
        let lane = ["x", "y", "z", "w", "r", "g", "b", "a"].iter().position(|&it| it == lane);
        match register.zip(lane) {
            Some((register, lane)) => Ok(16 * usize::from(register) + 4 * (lane % 4)),
            None => Err(self.invalid(
                attribute.name,
                format!("`{text}` is no register"),
                "write it as `c1.y`",
            )),
        }
    }
}
