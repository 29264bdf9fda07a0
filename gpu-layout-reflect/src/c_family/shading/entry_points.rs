//! An entry point's parameters may be resources, and Slang makes push constants of its uniforms.

use std::sync::Arc;

use gpu_layout_model::shader::ResourceKind;

use super::attributes::Attributes;
use super::variables::{Contents, Variable};
use crate::c_family::parse::cursor::Parser;
use crate::c_family::parse::syntax::{Declaration, Span};
use crate::c_family::resolver::{Resolver, Scope};
use crate::c_family::ty::Ty;
use crate::c_family::unit::Global;
use crate::dialect::Dialect;
use crate::error::Error;

/// The stages whose uniform parameters lie in the shader record.
const RAY_STAGES: &[&str] =
    &["raygeneration", "intersection", "anyhit", "closesthit", "miss", "callable"];

impl<'a> Resolver<'a> {
    /// Returns the stage that a function's attributes give it.
    pub(super) fn stage(&self, function: &Declaration) -> Option<&'a str> {
        let attributes = Attributes::of(self.stream, function, None);
        match attributes.find(&["shader"]).and_then(|it| it.arguments.first()) {
            Some(stage) => Some(self.stream.text(stage.start).trim_matches('"')),
            None if attributes.has(&["outputtopology"]) => Some("mesh"),
            None => attributes.has(&["numthreads"]).then_some("compute"),
        }
    }

    /// Adds what the function `name` takes from the host, if it is an entry point.
    pub(super) fn add_parameters(
        &mut self,
        global: &Global,
        name: usize,
        parameters: Span,
        list: &mut Vec<Variable>,
    ) -> Result<(), Error> {
        let (function, scope) = (&global.declaration, Scope::Namespace(global.namespace));
        let (stage, is_slang) = (self.stage(function), self.stream.dialect == Dialect::Slang);
        let is_likely = self.stream.text(name) == "main"
            || is_slang && self.has_word(parameters, |it| it == "uniform");
        if stage.is_none() && !is_likely {
            return Ok(());
        }
        let (parser, mut uniforms) = (Parser::new(self.stream, parameters), Vec::new());
        let has_no_inputs = is_slang && stage == Some("compute");
        for span in self.parsed(parser.list(parameters))? {
            let is_uniform = self.has_word(span, |it| it == "uniform" || it == "register");
            if !is_uniform && self.has_semantic(span) {
                continue;
            }
            let parameter = Arc::new(self.parsed(parser.within(span).parameter())?);
            let field = match self.field(&parameter, 0, scope) {
                // Such as the patches and streams of other stages.
                Err(_)
                    if !is_uniform && !has_no_inputs && parameter.declarators[0].name.is_some() =>
                {
                    continue;
                }
                field => field?,
            };
            match *self.types.bare(self.binding_array(field.ty, field.at)?.0) {
                ref ty if matches!(ty, Ty::Opaque(..)) || is_uniform && !is_slang => {
                    list.push(Variable { flaw: global.flaw, ..self.variable(&field)? });
                }
                Ty::Class(class)
                    if !is_uniform
                        && self.classes[class]
                            .record()
                            .body
                            .is_some_and(|it| self.has_semantic(it)) => {}
                // What no earlier stage can give is uniform.
                ref ty if is_uniform || has_no_inputs || matches!(ty, Ty::Pointer(_)) => {
                    uniforms.push(field)
                }
                _ => {}
            }
        }
        if !uniforms.is_empty() {
            list.push(Variable {
                declaration: function.clone(),
                name,
                flaw: global.flaw,
                kind: stage
                    .is_none_or(|it| !RAY_STAGES.contains(&it))
                    .then_some(ResourceKind::PushConstants),
                slot: Ok(None),
                count: Ok(1),
                contents: Some(Contents::Parameters(uniforms)),
                rules: None,
            });
        }
        Ok(())
    }

    fn has_word(&self, span: Span, is_wanted: impl Fn(&str) -> bool) -> bool {
        (span.start..span.end).any(|at| is_wanted(self.stream.text(at)))
    }

    /// In Slang a type may follow a `:` too.
    fn has_semantic(&self, span: Span) -> bool {
        let stream = self.stream;
        let is_semantic = |at| {
            stream.dialect == Dialect::Hlsl
                || stream.looks_like_macro(at)
                || stream.text(at).to_uppercase().starts_with("SV_")
        };
        (span.start..span.end).any(|at| stream.text(at) == ":" && is_semantic(at + 1))
    }
}
