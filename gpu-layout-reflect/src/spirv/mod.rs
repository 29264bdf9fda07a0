use crate::{Error, Query, Reflection};

pub(crate) struct Module;

pub(crate) fn is_spirv(_: &[u8]) -> bool {
    false
}

impl Module {
    pub(crate) fn parse(_: &[u8], _: &str) -> Result<Module, Error> {
        Ok(Module)
    }

    pub(crate) fn query(&self, _: &Query) -> Result<Reflection, Error> {
        Ok(Reflection::default())
    }
}
