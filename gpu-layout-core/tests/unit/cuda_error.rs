//! Needs no driver.

use super::CudaError;
use crate::bytes;
use cudarc::driver::{DriverError, sys::CUresult};
use std::error::Error;

#[test]
fn a_wrapped_error_is_the_source() {
    let error = CudaError::from(bytes::Error::Overflow);
    assert_eq!(error.source().unwrap().downcast_ref(), Some(&bytes::Error::Overflow));
    let driver = DriverError(CUresult::CUDA_ERROR_OUT_OF_MEMORY);
    let error = CudaError::from(driver);
    assert_eq!(error.source().unwrap().downcast_ref::<DriverError>().unwrap().0, driver.0);
    assert!(CudaError::NoDriver.source().is_none());
}
