//! Hands each query to the module that answers it.

use gpu_layout_model::shader::Reflection;

use super::program::Program;
use super::{named, resources};
use crate::error::{Error, ErrorKind};
use crate::request::Query;

impl Program {
    /// Answers `query`. Its `files` lack the shader itself, which the caller has read.
    pub(crate) fn query(&self, query: &Query) -> Result<Reflection, Error> {
        let mut reflection = match query {
            Query::Named(name) => named::read(self, name),
            Query::Binding(group, binding) => resources::binding(self, *group, *binding),
            Query::PushConstants => resources::push_constants(self),
            Query::Resources => resources::all(self),
            Query::Kernel(_) | Query::Root => {
                let but = if *query == Query::Root {
                    "not a reference layout"
                } else {
                    "which has no kernel parameters"
                };
                let fix = "name the struct or the binding to check";
                Err(Error::new(
                    ErrorKind::Usage,
                    format!("`{}` is WGSL, {but}: {fix}", self.name()),
                ))
            }
        }?;
        reflection.is_buffer = matches!(query, Query::Binding(..) | Query::PushConstants);
        reflection.files = self.sources.imported_paths();
        Ok(reflection)
    }
}
