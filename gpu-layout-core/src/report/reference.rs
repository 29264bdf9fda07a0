//! Writes a reference layout, in format 1.

use super::rows::name;
use crate::layout::text::{Form, spell};
use crate::layout::{Kind, Layout};
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

pub(crate) const FORMAT: &str = "gpu-layout reference 1";

/// The text of a reference layout. Each struct and enum is listed once, however often it is used.
#[inline]
pub(crate) fn reference(layout: &Layout) -> String {
    let mut file = Reference::default();
    let root = file.type_of(layout);
    format!("{FORMAT}\nrules {}\nroot {root}\n{}", layout.rules.name, file.text)
}

#[derive(Default)]
struct Reference {
    text: String,
    /// The types listed so far under each name. Instances of a generic type share one.
    listed: BTreeMap<&'static str, Vec<u128>>,
}

impl Reference {
    /// Unlike a message, it spells a bare or flattened array as what the shader takes it for.
    #[inline]
    fn type_of(&mut self, layout: &Layout) -> String {
        match layout.kind {
            Kind::Struct => self.list(layout, |file, title| {
                let (size, align) = (layout.size(), layout.align());
                let mut block = format!("struct {title}: size {size}, align {align}\n");
                for field in layout.fields() {
                    let (offset, size, ty) = (field.offset, field.size, file.type_of(field.layout));
                    block +=
                        &format!("{title}.{}: offset {offset}, size {size}, {ty}\n", name(field));
                }
                block
            }),
            Kind::Enum(repr, variants) => self.list(layout, |_, title| {
                let lines =
                    variants.iter().map(|it| format!("{title}.{} = {}\n", it.name, it.value));
                format!("enum {title}: {repr}\n{}", lines.collect::<String>())
            }),
            Kind::Array { element, len, stride } => {
                let name = spell(Form::Array(&self.type_of(element), len.map(|len| len as u64)));
                format!("{name} stride {stride}")
            }
            Kind::Vector(scalar, lanes) => spell(Form::Lanes(scalar, lanes as u64)).to_string(),
            Kind::Matrix { scalar, columns, rows, row_major, stride } => {
                let (columns, rows) = (columns as u64, rows as u64);
                let name = spell(Form::Matrix { scalar, columns, rows, row_major: false });
                format!("{name} stride {stride}{}", if row_major { " row_major" } else { "" })
            }
            Kind::Scalar(_) | Kind::Pointer(_) | Kind::Opaque => layout.type_name().to_string(),
        }
    }

    /// Returns the title of `layout`, and adds its `block` of lines if it is new.
    fn list(&mut self, layout: &Layout, block: impl FnOnce(&mut Self, &str) -> String) -> String {
        let namesakes = self.listed.entry(layout.name).or_default();
        let known = namesakes.iter().position(|&identity| identity == layout.identity);
        let title = match known.unwrap_or(namesakes.len()) {
            0 => layout.name.to_string(),
            index => format!("{}~{index}", layout.name),
        };
        if known.is_none() {
            namesakes.push(layout.identity);
            let block = block(self, &title);
            self.text.extend(["\n", &block]);
        }
        title
    }
}
