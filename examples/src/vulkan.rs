//! A small ash harness that runs under the Khronos validation layer.

use ash::{ext::debug_utils, prelude::VkResult, vk};
use std::error::Error;
use std::ffi::{CStr, c_void};
use std::slice;
use std::sync::atomic::{AtomicUsize, Ordering};

const LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// How many messages the layer has sent.
static MESSAGES: AtomicUsize = AtomicUsize::new(0);

/// A device and one compute queue. [`close`](Self::close) gives the validation layer's verdict.
pub struct Vulkan {
    /// It has no optional features.
    pub device: ash::Device,
    /// The limits of `device`.
    pub limits: vk::PhysicalDeviceLimits,
    entry: ash::Entry,
    instance: ash::Instance,
    messenger: vk::DebugUtilsMessengerEXT,
    memory: vk::PhysicalDeviceMemoryProperties,
    family: u32,
}

/// A storage buffer in memory that the host can see.
pub struct Buffer<'a> {
    device: &'a ash::Device,
    buffer: vk::Buffer,
    memory: vk::DeviceMemory,
    len: usize,
}

impl Vulkan {
    /// Opens a device, a discrete card if there is one, and prints its name.
    ///
    /// It fails without the validation layer, so that silence from the layer means something.
    pub fn open() -> Result<Self, Box<dyn Error>> {
        use vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
        use vk::DebugUtilsMessageTypeFlagsEXT as Type;

        // SAFETY: the library is the system's Vulkan loader, and `entry` is kept as long as the
        // instance. Each handle goes only to the instance that made it.
        unsafe {
            let entry = ash::Entry::load()?;
            let layers = entry.enumerate_instance_layer_properties()?;
            if !layers.iter().any(|layer| layer.layer_name_as_c_str().ok() == Some(LAYER)) {
                return Err(
                    "no validation layer; on Debian, install vulkan-validationlayers".into()
                );
            }

            // `GENERAL` is left out: it is the loader's talk of drivers that are not in use.
            let mut listener = vk::DebugUtilsMessengerCreateInfoEXT::default()
                .message_severity(Severity::WARNING | Severity::ERROR)
                .message_type(Type::VALIDATION | Type::PERFORMANCE)
                .pfn_user_callback(Some(report));
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_1);
            let (layers, extensions) = ([LAYER.as_ptr()], [debug_utils::NAME.as_ptr()]);
            let info = vk::InstanceCreateInfo::default()
                .application_info(&application)
                .enabled_layer_names(&layers)
                .enabled_extension_names(&extensions)
                .push_next(&mut listener);
            let instance = entry.create_instance(&info, None)?;
            let messenger = debug_utils::Instance::new(&entry, &instance)
                .create_debug_utils_messenger(&listener, None)?;

            let (physical, properties) = (instance.enumerate_physical_devices()?.into_iter())
                .map(|physical| (physical, instance.get_physical_device_properties(physical)))
                .min_by_key(|(_, it)| it.device_type != vk::PhysicalDeviceType::DISCRETE_GPU)
                .ok_or("no Vulkan device; on Debian, install mesa-vulkan-drivers")?;
            eprintln!("device: {}", properties.device_name_as_c_str()?.to_string_lossy());
            let family = (instance.get_physical_device_queue_family_properties(physical).iter())
                .position(|family| family.queue_flags.contains(vk::QueueFlags::COMPUTE))
                .ok_or("the device has no compute queue")? as u32;

            let queue = vk::DeviceQueueCreateInfo::default().queue_family_index(family);
            let queues = [queue.queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues);
            let device = instance.create_device(physical, &info, None)?;
            let memory = instance.get_physical_device_memory_properties(physical);
            let limits = properties.limits;
            Ok(Self { device, limits, entry, instance, messenger, memory, family })
        }
    }

    /// Returns a storage buffer that holds `bytes`.
    ///
    /// # Panics
    /// If there are none.
    pub fn buffer(&self, bytes: &[u8]) -> VkResult<Buffer<'_>> {
        assert!(!bytes.is_empty(), "Vulkan has no empty buffers");
        let (device, len) = (&self.device, bytes.len());
        let wanted = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER;
        // SAFETY: the memory is new, meets the buffer's requirements, and so has `len` bytes.
        unsafe {
            let info = vk::BufferCreateInfo::default().size(len as u64).usage(usage);
            let buffer = device.create_buffer(&info, None)?;
            let needs = device.get_buffer_memory_requirements(buffer);
            let (index, _) = (0..)
                .zip(self.memory.memory_types_as_slice())
                .filter(|(index, _)| needs.memory_type_bits & (1 << index) != 0)
                .find(|(_, ty)| ty.property_flags.contains(wanted))
                .expect("Vulkan promises coherent memory for every buffer");
            let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size);
            let memory = device.allocate_memory(&info.memory_type_index(index), None)?;
            device.bind_buffer_memory(buffer, memory, 0)?;

            let mapped = device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?;
            mapped.cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), len);
            device.unmap_memory(memory);
            Ok(Buffer { device, buffer, memory, len })
        }
    }

    /// Runs the commands that `record` makes, and waits until the host can read their results.
    ///
    /// # Safety
    /// The commands must be valid, and no other thread may use the device meanwhile.
    pub unsafe fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) -> VkResult<()> {
        let device = &self.device;
        let to_host = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::SHADER_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ);
        let (from, to) = (vk::PipelineStageFlags::COMPUTE_SHADER, vk::PipelineStageFlags::HOST);
        // SAFETY: the caller vouches for the commands and the queue. The pool outlives the wait.
        unsafe {
            let info = vk::CommandPoolCreateInfo::default().queue_family_index(self.family);
            let pool = device.create_command_pool(&info, None)?;
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool);
            let commands = device.allocate_command_buffers(&info.command_buffer_count(1))?[0];
            device.begin_command_buffer(commands, &Default::default())?;
            record(commands);
            let flags = vk::DependencyFlags::empty();
            device.cmd_pipeline_barrier(commands, from, to, flags, &[to_host], &[], &[]);
            device.end_command_buffer(commands)?;

            let queue = device.get_device_queue(self.family, 0);
            let info = vk::SubmitInfo::default().command_buffers(slice::from_ref(&commands));
            device.queue_submit(queue, &[info], vk::Fence::null())?;
            device.queue_wait_idle(queue)?;
            device.destroy_command_pool(pool, None);
        }
        Ok(())
    }

    /// Destroys the device. It fails if the layer has sent any message, such as one about a leak.
    pub fn close(self) -> Result<(), Box<dyn Error>> {
        // SAFETY: `submit` has waited for all work, and no `Buffer` outlives its borrow of `self`.
        unsafe {
            self.device.destroy_device(None);
            debug_utils::Instance::new(&self.entry, &self.instance)
                .destroy_debug_utils_messenger(self.messenger, None);
            self.instance.destroy_instance(None);
        }
        match MESSAGES.load(Ordering::Relaxed) {
            0 => Ok(()),
            count => Err(format!("messages from the validation layer: {count}").into()),
        }
    }
}

impl Buffer<'_> {
    /// Returns what binds the whole buffer.
    pub fn descriptor(&self) -> vk::DescriptorBufferInfo {
        vk::DescriptorBufferInfo { buffer: self.buffer, offset: 0, range: vk::WHOLE_SIZE }
    }

    /// Returns the buffer's bytes.
    pub fn read(&self) -> VkResult<Vec<u8>> {
        // SAFETY: the memory has `len` initialised bytes, and `submit` has waited for all work.
        unsafe {
            let mapped =
                self.device.map_memory(self.memory, 0, vk::WHOLE_SIZE, Default::default())?;
            let bytes = slice::from_raw_parts(mapped.cast(), self.len).to_vec();
            self.device.unmap_memory(self.memory);
            Ok(bytes)
        }
    }
}

impl Drop for Buffer<'_> {
    fn drop(&mut self) {
        // SAFETY: it owns both handles, and `submit` has waited for all work.
        unsafe {
            self.device.destroy_buffer(self.buffer, None);
            self.device.free_memory(self.memory, None);
        }
    }
}

unsafe extern "system" fn report(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    _: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes data that is valid during the call.
    let message = unsafe { (*data).message_as_c_str() };
    eprintln!("validation: {}", message.unwrap_or_default().to_string_lossy());
    MESSAGES.fetch_add(1, Ordering::Relaxed);
    vk::FALSE
}
