//! Refuses what a struct or a member has that this reader does not understand.

use super::attributes::Attributes;
use super::settings::{ORDERS, PACKINGS};
use crate::c_family::classes::Field;
use crate::c_family::parse::syntax::{Declaration, Keyword, Span, Step};
use crate::c_family::resolver::{Resolver, record_of};
use crate::c_family::ty::{Ty, TyId};
use crate::c_family::unit::GLOBAL;
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};

/// The attributes of structs, blocks and members that change no layout.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "set", "binding", "push_constant", "buffer_reference", "buffer_reference_align", "shaderrecordext",
    "shaderrecordnv", "descriptor_heap", "descriptor_stride", "location", "component", "index",
    "builtin", "deprecated", "raypayload", "differentiable", "derivativemember", "__attributeusage",
];

impl Resolver<'_> {
    pub(super) fn require_plain_record(
        &self,
        declaration: &Declaration,
        at: usize,
    ) -> Result<(), Error> {
        let record = record_of(declaration);
        match (record.keyword, self.stream.dialect) {
            (Keyword::Interface, _) | (Keyword::Class, Dialect::Slang) => {
                let cause =
                    format!("`{}` has no bytes that the language fixes", self.stream.text(at));
                Err(self.unsupported(at, cause, "use a struct"))
            }
            (_, Dialect::Slang)
                if self.stream.find(&declaration.qualifiers, &["extern"]).is_some() =>
            {
                Err(self.unsupported(
                    at,
                    "the linker may replace an `extern` struct",
                    "check the one that is linked",
                ))
            }
            (Keyword::Buffer, _) => Ok(()),
            (Keyword::Block, _) => self.require_known(
                &Attributes::of(self.stream, declaration, None),
                &[PACKINGS, ORDERS, &["align"]],
            ),
            _ => {
                // Those before a struct that declares a variable are the variable's.
                let leading =
                    declaration.attributes.iter().filter(|_| declaration.declarators.is_empty());
                self.require_known(
                    &Attributes::new(self.stream, leading.chain(&record.attributes)),
                    &[],
                )
            }
        }
    }

    /// Refuses what is not harmless, a semantic, one of `known`, or an attribute of the user's own.
    pub(super) fn require_known(
        &self,
        attributes: &Attributes<'_>,
        known: &[&[&str]],
    ) -> Result<(), Error> {
        for (key, attribute) in &attributes.0 {
            let (key, name) = (key.as_str(), self.stream.text(attribute.name));
            let is_known = HARMLESS.contains(&key)
                || key.starts_with(':')
                    && (attribute.arguments.is_empty() || matches!(key, ":read" | ":write"))
                || known.iter().any(|keys| keys.contains(&key))
                || self.unit.namespaces[GLOBAL]
                    .table
                    .entries
                    .contains_key(&format!("{name}Attribute"));
            if !is_known {
                let cause = format!("cannot tell what `{name}` does to the layout here");
                let fix = "remove it; if it is a macro, give it among the defines";
                return Err(self.unsupported(attribute.name, cause, fix));
            }
        }
        Ok(())
    }

    pub fn is_interface(&self, base: TyId, span: Span) -> bool {
        match (self.types.bare(base), self.stream.text(span.start).as_bytes()) {
            (&Ty::Class(class), _) => self.classes[class].record().keyword == Keyword::Interface,
            // Slang's own, such as `IDifferentiable`, are all that a complete source leaves undeclared.
            (Ty::Unread(_), [b'I', b'A'..=b'Z', ..]) => {
                let name = self.stream.text(span.start);
                self.stream.dialect == Dialect::Slang
                    && self.unit.unread.is_none()
                    && !self.unit.namespaces.iter().any(|it| it.table.entries.contains_key(name))
            }
            _ => false,
        }
    }

    pub(super) fn require_plain_member(
        &mut self,
        field: &Field,
        attributes: &Attributes<'_>,
    ) -> Result<(), Error> {
        let Some(declarator) = field.declarator() else {
            return Err(self.unsupported(field.at, "this member has no name", "give it one"));
        };
        let dialect = self.stream.dialect;
        let is_pointer = declarator.steps.iter().any(|step| !matches!(step, Step::Array(_)));
        if is_pointer && dialect != Dialect::Slang
            || declarator.width.is_some() && dialect == Dialect::Glsl
        {
            let what = if is_pointer { "pointers" } else { "bit fields" };
            return Err(self.invalid(
                field.at,
                format!("{dialect} has no {what}"),
                "use an integer",
            ));
        }
        let semantic =
            attributes.0.iter().find(|(key, it)| key.starts_with(':') && it.arguments.is_empty());
        let Some((key, semantic)) =
            semantic.filter(|_| self.integer_type(field.ty, field.at).is_ok())
        else {
            return Ok(());
        };
        // What follows the `:` of an integer is a width if it is a constant.
        let at = semantic.name;
        match self.evaluate(Span { start: at, end: at + 1 }, field.scope).map_err(|it| it.kind()) {
            Err(ErrorKind::NotFound) if self.unit.unread.is_none() || key.starts_with(":sv_") => {
                Ok(())
            }
            Err(ErrorKind::Unsupported) if self.stream.text(at) == field.name => Ok(()),
            _ => {
                let fix =
                    "write a width as a number, or give the semantic a name that nothing else has";
                Err(self.with_unread(self.unsupported(
                    at,
                    "this may be a semantic or a width",
                    fix,
                )))
            }
        }
    }
}
