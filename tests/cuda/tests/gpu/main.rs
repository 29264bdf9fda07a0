//! Kernels and copies on a real GPU. NVRTC compiles the kernels from generated declarations.

mod arguments;
mod copies;
mod kernels;

use cudarc::driver::{CudaFunction, CudaStream};
use cudarc::nvrtc::{CompileOptions, compile_ptx_with_opts};
use gpu_layout::cuda;
use std::sync::Arc;

fn stream() -> Arc<CudaStream> {
    cuda::context(0).unwrap().new_stream().unwrap()
}

/// Compiles `source`, and returns a way to get its kernels. The headers are under `CUDA_HOME`.
fn compile(stream: &CudaStream, source: &str) -> impl Fn(&str) -> CudaFunction + use<> {
    let toolkit = std::env::var("CUDA_HOME").unwrap_or("/usr/local/cuda".into());
    let options = CompileOptions {
        include_paths: vec![format!("{toolkit}/include")],
        arch: Some("compute_80"),
        ..Default::default()
    };
    let ptx =
        compile_ptx_with_opts(source, options).unwrap_or_else(|error| panic!("{error}\n{source}"));
    let module = stream.context().load_module(ptx).unwrap();
    move |name| module.load_function(name).unwrap()
}

#[test]
fn opening_a_device_that_is_not_there_is_an_error_with_or_without_a_driver() {
    let error = cuda::context(9999).unwrap_err();
    assert!(matches!(error, cuda::CudaError::NoDriver | cuda::CudaError::Driver(_)), "{error}");
}
