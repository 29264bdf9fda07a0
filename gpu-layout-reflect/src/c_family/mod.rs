//! Reads GLSL, HLSL, Slang, Metal, CUDA, HIP and OpenCL.

mod dialect;
mod preprocess;
mod program;

pub(crate) use program::Program;
