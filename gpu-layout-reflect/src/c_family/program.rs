//! A shader of the C family, as far as it is read before any query.

use gpu_layout_model::shader::Reflection;

use super::preprocess::{self, Preprocessed};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::request::{Query, Shader};

pub(crate) struct Program(Preprocessed);

impl Program {
    pub(crate) fn load(
        shader: &Shader,
        dialect: Dialect,
        name: &str,
        text: &str,
    ) -> Result<Self, Error> {
        preprocess::run(shader, dialect, name, text).map(Self)
    }

    pub(crate) fn is_fresh(&self) -> bool {
        self.0.sources.disk.is_unchanged()
    }

    pub(crate) fn query(&self, query: &Query) -> Result<Reflection, Error> {
        Err(Error::new(
            ErrorKind::Unsupported,
            format!("nothing answers {query:?} in the C family"),
        ))
    }
}
