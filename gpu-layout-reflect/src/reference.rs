use crate::{Error, Query, Reflection};

pub(crate) fn is_reference(_: &str) -> bool {
    false
}

pub(crate) fn read(_: &str, _: &str, _: &Query) -> Result<Reflection, Error> {
    Ok(Reflection::default())
}
