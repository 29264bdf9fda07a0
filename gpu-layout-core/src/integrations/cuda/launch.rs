//! Kernel launches with packed and checked arguments.

use super::buffers::DeviceBuffer;
use super::driver::{function, require_exact};
use super::error::CudaError;
use super::region::{Access, AccessMut, Use};
use crate::bytes::{Rules, layout};
use crate::describe::GpuLayout;
use crate::layout::text::fail;
use crate::layout::{Kind, Layout, flag};
use crate::place::sets::Cuda;
use cudarc::driver::sys::{CUfunction, CUresult};
use cudarc::driver::{CudaFunction, CudaStream, LaunchConfig, result};
use std::string::ToString;
use std::sync::OnceLock;
use std::vec::Vec;

/// The arguments of one kernel launch.
///
/// Every buffer that it is given stays borrowed until the launch is queued. After that, cudarc's
/// events order later uses of the buffer, and its release, behind the kernel.
///
/// ```no_run
/// # use gpu_layout::{prelude::*, cuda::{self, Launch, Stager}};
/// # fn run(function: &cudarc::driver::CudaFunction) -> Result<(), cuda::CudaError> {
/// #[derive(GpuLayout)]
/// struct Params { scale: f32, clamp: bool, table: DevicePtr<[f32]> }
///
/// let stream = cuda::context(0)?.new_stream()?;
/// let mut stager = Stager::new(&stream);
/// let (table, mut values) = (stager.upload(&[0.5_f32; 16])?, stager.upload(&[1.0_f32; 1024])?);
///
/// let mut launch = Launch::new(&stream, function);
/// let params = Params { scale: 2.0, clamp: true, table: launch.address(&table) };
/// let launch = launch.value(&params).buffer_mut(&mut values).value(&1024_u32);
/// // SAFETY: the kernel reads 16 entries of the table, and writes only the first 1024 values.
/// unsafe { launch.run(cudarc::driver::LaunchConfig::for_num_elems(1024)) }
/// # }
/// ```
#[must_use]
pub struct Launch<'a> {
    stream: &'a CudaStream,
    function: &'a CudaFunction,
    /// The packed arguments, which the driver copies to their places.
    bytes: Vec<u8>,
    arguments: Vec<Argument>,
    uses: Vec<Use<'a>>,
}

/// One argument among the packed bytes.
struct Argument {
    start: usize,
    size: usize,
    align: usize,
    /// For a field of a struct of arguments, its offset there.
    offset: Option<usize>,
    layout: &'static Layout,
}

impl<'a> Launch<'a> {
    /// Starts with no arguments.
    pub fn new(stream: &'a CudaStream, function: &'a CudaFunction) -> Self {
        Self { stream, function, bytes: Vec::new(), arguments: Vec::new(), uses: Vec::new() }
    }

    /// Adds a scalar or a struct by value, packed under [`Cuda`].
    pub fn value<T: GpuLayout>(mut self, value: &T) -> Self {
        let layout = const { require_sized(layout::<T, Cuda>()) };
        let (start, size, align) = (self.pack(value), layout.size(), layout.align());
        self.arguments.push(Argument { start, size, align, offset: None, layout });
        self
    }

    /// Adds each field of a struct as one argument, packed under [`Cuda`].
    ///
    /// `under(Cuda, shader("file.cu", kernel = ".."))` proves that they are the kernel's parameters.
    /// Take each pointer from [`address`](Self::address) or [`address_mut`](Self::address_mut), so
    /// that its buffer is kept alive and ordered. `pad` and `skip` fields are no arguments.
    ///
    /// ```no_run
    /// # use gpu_layout::{prelude::*, cuda::{self, DeviceArray, Launch}};
    /// # fn run(stream: &cudarc::driver::CudaStream, function: &cudarc::driver::CudaFunction, values: &mut DeviceArray<f32>) -> Result<(), cuda::CudaError> {
    /// // __global__ void scale(float* values, unsigned count, float factor)
    /// #[derive(GpuLayout)]
    /// struct Scale { values: DevicePtr<[f32]>, count: u32, factor: f32 }
    ///
    /// let count = values.len() as u32;
    /// let mut launch = Launch::new(stream, function);
    /// let scale = Scale { values: launch.address_mut(values), count, factor: 2.0 };
    /// // SAFETY: the kernel writes only the first `count` values.
    /// unsafe { launch.arguments(&scale).run(cudarc::driver::LaunchConfig::for_num_elems(count)) }
    /// # }
    /// ```
    pub fn arguments<T: GpuLayout>(mut self, arguments: &T) -> Self {
        let layout = const { require_fields(require_sized(layout::<T, Cuda>())) };
        let start = self.pack(arguments);
        let fields = layout.fields().iter().filter(|field| field.is_argument());
        self.arguments.extend(fields.map(|field| Argument {
            start: start + field.offset(),
            size: field.size(),
            align: field.align(),
            offset: Some(field.offset()),
            layout: field.layout(),
        }));
        self
    }

    /// Appends the bytes of `value`, and returns where they start.
    fn pack<T: GpuLayout>(&mut self, value: &T) -> usize {
        let start = self.bytes.len().next_multiple_of(layout::<T, Cuda>().align());
        self.bytes.resize(start, 0);
        Cuda::append(value, &mut self.bytes);
        start
    }

    /// Adds a buffer that the kernel only reads: a pointer, or for columns a struct of pointers.
    pub fn buffer<B: DeviceBuffer>(mut self, buffer: &'a B) -> Self {
        const { require_exact(B::Memory::SLICE) };
        let address = self.open(buffer);
        self.value(&address)
    }

    /// Adds a buffer that the kernel may write.
    pub fn buffer_mut<B: DeviceBuffer<Memory: AccessMut>>(mut self, buffer: &'a mut B) -> Self {
        const { require_exact(B::Memory::SLICE) };
        let address = self.open_mut(buffer);
        self.value(&address)
    }

    /// Returns the address of a buffer that the kernel only reads, to put inside a struct.
    ///
    /// The buffer is kept alive and ordered as if it were an argument.
    pub fn address<B: DeviceBuffer>(&mut self, buffer: &'a B) -> B::Address {
        const { require_exact(B::Memory::SLICE) };
        self.open(buffer)
    }

    /// The same, for a buffer that the kernel may write.
    pub fn address_mut<B: DeviceBuffer<Memory: AccessMut>>(
        &mut self,
        buffer: &'a mut B,
    ) -> B::Address {
        const { require_exact(B::Memory::SLICE) };
        self.open_mut(buffer)
    }

    fn open<B: DeviceBuffer>(&mut self, buffer: &'a B) -> B::Address {
        let opened = buffer.memory().read(self.stream);
        let address = buffer.address(opened.address);
        self.uses.push(opened);
        address
    }

    fn open_mut<B: DeviceBuffer<Memory: AccessMut>>(&mut self, buffer: &'a mut B) -> B::Address {
        let address = buffer.address(buffer.memory().read(self.stream).address);
        self.uses.push(buffer.open_mut(self.stream));
        address
    }

    /// Compares the count, sizes and offsets of the arguments with the kernel's parameters.
    ///
    /// The driver reports nothing else, so a `u32` passes for a `float`. It needs CUDA 12.4.
    /// The list ends where the driver refuses an index, which `compute-sanitizer` reports unless it
    /// is given `--report-api-errors no`.
    pub fn check(&self) -> Result<(), CudaError> {
        type ParamInfo =
            unsafe extern "C" fn(CUfunction, usize, *mut usize, *mut usize) -> CUresult;
        static PARAM_INFO: OnceLock<Option<ParamInfo>> = OnceLock::new();
        const NAME: &str = "cuFuncGetParamInfo";
        // SAFETY: a stream exists, so the driver is loaded, and this is the type in `cuda.h`.
        let info = PARAM_INFO
            .get_or_init(|| unsafe { function(NAME) })
            .ok_or(CudaError::DriverTooOld { function: NAME, since: "12.4" })?;
        self.stream.context().bind_to_thread()?;

        let (mut count, mut end) = (0, 0_usize);
        loop {
            let mut expected = (0, 0);
            // SAFETY: the function is alive, and both results have a place.
            match unsafe {
                info(self.function.cu_function(), count, &mut expected.0, &mut expected.1)
            } {
                // This is how the driver says that there are no more.
                CUresult::CUDA_ERROR_INVALID_VALUE => break,
                outcome => outcome.result()?,
            }
            if let Some(argument) = self.arguments.get(count) {
                // The parameter space is aligned to only 16, so the offset of a type with a larger
                // alignment depends on the card.
                let align = argument.align.min(16);
                let first = end.next_multiple_of(align);
                let offsets = first..=first + argument.align - align;
                // A `pad` before a field may stand for the parameter's alignment.
                let is_placed =
                    offsets.contains(&expected.0) || argument.offset == Some(expected.0);
                if !is_placed || argument.size != expected.1 {
                    let name = argument.layout.type_name().to_string();
                    let given = (first, argument.size);
                    return Err(CudaError::Argument { index: count, name, expected, given });
                }
            }
            (count, end) = (count + 1, expected.0 + expected.1);
        }
        if count == self.arguments.len() {
            Ok(())
        } else {
            Err(CudaError::ArgumentCount { expected: count, given: self.arguments.len() })
        }
    }

    /// [Checks](Self::check) the arguments, and queues the kernel.
    ///
    /// # Safety
    /// The kernel must stay within the buffers that it was given, and write only the mutable ones.
    /// If the stream is being captured, they must be alive whenever the graph runs, and used only
    /// as they are borrowed here.
    pub unsafe fn run(self, config: LaunchConfig) -> Result<(), CudaError> {
        self.check()?;
        // SAFETY: the arguments are checked, and the rest is passed on.
        unsafe { self.run_unchecked(config) }
    }

    /// Queues the kernel without the check, for a driver that is too old for it.
    ///
    /// # Safety
    /// As for [`run`](Self::run), and the arguments must be the kernel's parameters.
    pub unsafe fn run_unchecked(mut self, config: LaunchConfig) -> Result<(), CudaError> {
        let base = self.bytes.as_mut_ptr();
        let mut pointers: Vec<_> = self
            .arguments
            .iter()
            .map(|argument| base.wrapping_add(argument.start).cast())
            .collect();
        let LaunchConfig { grid_dim, block_dim, shared_mem_bytes } = config;
        self.stream.context().bind_to_thread()?;
        // SAFETY: there is one pointer for each parameter, which the driver copies during the call.
        unsafe {
            result::launch_kernel(
                self.function.cu_function(),
                grid_dim,
                block_dim,
                shared_mem_bytes,
                self.stream.cu_stream(),
                &mut pointers,
            )?
        };
        Ok(())
    }
}

impl std::fmt::Debug for Launch<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Launch").field("arguments", &self.arguments.len()).finish_non_exhaustive()
    }
}

#[track_caller]
const fn require_sized(layout: &'static Layout) -> &'static Layout {
    if layout.has(flag::TAIL) {
        fail!(
            "`{}` has no fixed size, which a kernel's argument needs\nfix: upload it, and pass the buffer",
            [layout],
        );
    }
    layout
}

#[track_caller]
const fn require_fields(layout: &'static Layout) -> &'static Layout {
    if !matches!(layout.kind(), Kind::Struct) {
        fail!(
            "`{}` is no struct, so it has no fields to pass as arguments\nfix: pass it with `value`",
            [layout],
        );
    }
    layout
}
