//! A small wgpu harness.

use std::io::{self, Write};
use std::sync::{OnceLock, mpsc};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

/// A device and its queue. Every method panics if wgpu reports an error.
pub struct Gpu {
    /// It has the adapter's own limits, and immediates if the adapter has them.
    pub device: wgpu::Device,
    /// The queue of `device`.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Returns the process's one device. The first call opens it and prints the adapter's name.
    ///
    /// It prefers a discrete card. `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` choose another.
    ///
    /// # Panics
    /// If there is no device, so that a test cannot pass without one.
    pub fn get() -> &'static Self {
        static GPU: OnceLock<Result<Gpu, String>> = OnceLock::new();
        match GPU.get_or_init(|| pollster::block_on(Self::open())) {
            Ok(gpu) => gpu,
            Err(reason) => panic!(
                "no usable GPU: {reason}\n\
                 fix: install a Vulkan driver; on Debian, `apt install mesa-vulkan-drivers \
                 libvulkan1` gives one that needs no card"
            ),
        }
    }

    async fn open() -> Result<Self, String> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = match wgpu::util::initialize_adapter_from_env(&instance, None).await {
            Ok(named) => named,
            Err(_) => instance.request_adapter(&options).await.map_err(|e| e.to_string())?,
        };

        let wgpu::AdapterInfo { name, backend, driver, driver_info, .. } = adapter.get_info();
        // Unlike `eprintln!`, this is not captured, so the log of a passing test names it too.
        let _ = writeln!(io::stderr(), "adapter: {name} ({backend}, {driver} {driver_info})");

        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::IMMEDIATES,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) =
            adapter.request_device(&descriptor).await.map_err(|e| e.to_string())?;
        Ok(Self { device, queue })
    }

    /// Returns a buffer that holds `bytes`. Besides `usage`, it can be copied to and from.
    pub fn buffer(&self, usage: BufferUsages, bytes: &[u8]) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytes,
            usage: usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
        })
    }

    /// Compiles a WGSL module.
    pub fn shader(&self, wgsl: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    /// Compiles the only entry point of `wgsl`. Without a `layout`, wgpu infers one.
    pub fn pipeline(
        &self,
        wgsl: &str,
        layout: Option<&wgpu::PipelineLayout>,
    ) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout,
            module: &self.shader(wgsl),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        })
    }

    /// Returns a compute layout whose group 0 has `bindings`, numbered from 0.
    pub fn pipeline_layout(
        &self,
        bindings: &[wgpu::BindingType],
        immediate_size: u32,
    ) -> wgpu::PipelineLayout {
        let visibility = wgpu::ShaderStages::COMPUTE;
        let entries: Vec<_> = (0..)
            .zip(bindings)
            .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            })
            .collect();
        let group = self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        });
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&group)],
            immediate_size,
        })
    }

    /// Returns group 0 of `pipeline`, with `resources` numbered from 0.
    pub fn bind_group<'a>(
        &self,
        pipeline: &wgpu::ComputePipeline,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries,
        })
    }

    /// Submits the commands that `record` makes.
    pub fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// Submits one compute pass of `pipeline`, in which `record` binds and dispatches.
    pub fn pass(
        &self,
        pipeline: &wgpu::ComputePipeline,
        record: impl FnOnce(&mut wgpu::ComputePass<'_>),
    ) {
        self.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            record(&mut pass);
        });
    }

    /// Runs `workgroups` of a compute shader whose group 0 has `buffers`, numbered from 0.
    pub fn compute(&self, wgsl: &str, buffers: &[&wgpu::Buffer], workgroups: u32) {
        let pipeline = self.pipeline(wgsl, None);
        let group = self.bind_group(&pipeline, buffers.iter().map(|b| b.as_entire_binding()));
        self.pass(&pipeline, |pass| {
            pass.set_bind_group(0, &group, &[]);
            pass.dispatch_workgroups(workgroups, 1, 1);
        });
    }

    /// Waits for the work submitted so far, and returns the bytes of `buffer`.
    pub fn read(&self, buffer: &wgpu::Buffer) -> Vec<u8> {
        let staging = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: buffer.size(),
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.submit(|encoder| encoder.copy_buffer_to_buffer(buffer, 0, &staging, 0, buffer.size()));

        // Another thread's poll may run the callback, so the end of our own poll proves nothing.
        let (sender, mapped) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device stopped");
        mapped.recv().expect("wgpu dropped the callback").expect("the buffer could not be mapped");
        staging.get_mapped_range(..).expect("the buffer is not mapped").to_vec()
    }
}
