//! What a declaration says of a texture's texels: their type, their format, and who may touch them.

use gpu_layout_model::Scalar::{self, *};

use super::attributes::Attributes;
use super::opaque::{self, Texels};
use crate::c_family::parse::syntax::Declaration;
use crate::c_family::resolver::Resolver;
use crate::c_family::ty::{Mark, Ty, TyId};
use crate::dialect::Dialect;

impl Resolver<'_> {
    pub(super) fn texels(
        &self,
        texel: Option<TyId>,
        declaration: &Declaration,
        attributes: &Attributes<'_>,
    ) -> Texels {
        let lacks = |word| self.stream.find(&declaration.qualifiers, &[word]).is_none();
        let guessed = self.guessed_format(texel).or(Some(""));
        Texels {
            sample: match texel.map(|ty| self.types.bare(ty)) {
                None | Some(Ty::Lanes(F32 | F16, _)) => "f32",
                Some(Ty::Lanes(I32 | I16, _)) => "i32",
                Some(Ty::Lanes(U32 | U16, _)) => "u32",
                _ => "",
            },
            format: match self.named_format(attributes) {
                // Slang takes one from `unorm` or `snorm` all the same.
                Some("unknown") if self.is_for_slang() && self.range(texel).is_some() => guessed,
                Some(name) => opaque::format(name),
                None => guessed,
            },
            reads: lacks("writeonly"),
            writes: lacks("readonly"),
            combined: attributes.has(&["combinedimagesampler"]),
        }
    }

    fn named_format<'s>(&'s self, attributes: &'s Attributes<'_>) -> Option<&'s str> {
        const OTHERS: &[&str] =
            &["set", "binding", "input_attachment_index", "combinedimagesampler"];
        match attributes.find(&["image_format", "format"]).and_then(|it| it.arguments.first()) {
            Some(name) => Some(self.stream.text(name.start).trim_matches('"')),
            // Any other qualifier is a format, or a macro that may be one.
            None => {
                let mut keys = attributes.0.iter().map(|(key, _)| key.as_str());
                keys.rfind(|key| !key.starts_with(':') && !OTHERS.contains(key))
            }
        }
    }

    fn is_for_slang(&self) -> bool {
        self.stream.dialect == Dialect::Slang
            || self.settings.table.as_ref().is_some_and(|table| table.toolchain.name == "slang")
    }

    fn range(&self, texel: Option<TyId>) -> Option<&str> {
        self.types.qualifier(texel?, &["unorm", "snorm"])
    }

    /// Returns the format that DXC or Slang writes into SPIR-V where the source names none. Vulkan
    /// demands that the image has exactly that one.
    fn guessed_format(&self, texel: Option<TyId>) -> Option<&'static str> {
        if self.stream.dialect == Dialect::Glsl || self.settings.is_spirv() != Some(true) {
            return None;
        }
        let (scalar, lanes) = match texel.map(|ty| self.types.bare(ty)) {
            None => (F32, 4),
            Some(&Ty::Lanes(scalar, lanes)) => (scalar, lanes),
            Some(_) => return None,
        };
        let is_narrow = texel.is_some_and(|ty| self.types.marks(ty).contains(&&Mark::Narrow));
        let bits = if is_narrow { 16 } else { 8 * scalar.host_size() };
        let (lanes, ending) = match (self.is_for_slang(), self.range(texel)) {
            (true, Some("unorm")) => (lanes.next_power_of_two(), "8".to_owned()),
            (true, Some(_)) => (lanes.next_power_of_two(), "8snorm".to_owned()),
            (true, None) if scalar == F32 && !is_narrow => return None,
            // Whether DXC guesses for these depends on its flags.
            (false, _) if bits < 32 => return None,
            _ => (lanes, format!("{bits}{}", letters(scalar))),
        };
        opaque::format(&format!("{}{ending}", &"rgba"[..lanes.into()]))
    }
}

/// Returns how GLSL's formats of `scalar` end.
fn letters(scalar: Scalar) -> &'static str {
    match (scalar.is_float(), scalar.is_signed()) {
        (true, _) => "f",
        (false, true) => "i",
        (false, false) => "ui",
    }
}
