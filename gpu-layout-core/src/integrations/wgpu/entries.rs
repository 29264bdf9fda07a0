//! Bind groups from a struct of wgpu's handles.

use crate::bindings::table::settled;
use crate::bindings::{Api, Handle, Handles};
use alloc::vec::Vec;
use wgpu::{BindingResource, BufferBinding, Sampler, TextureView, Tlas};

/// Marks wgpu in [`Handle`].
///
/// Buffers, buffer bindings, texture views, samplers, acceleration structures and
/// `BindingResource` are handles, and so are lists of them for a binding array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wgpu;

impl Api for Wgpu {
    type Resource<'a> = BindingResource<'a>;
}

/// Returns the entries of the bind group for one `set` of `resources`.
///
/// A buffer that has a dynamic offset and no size of its own is bound one value wide.
pub fn bind_group_entries<B: Handles<Wgpu>>(
    resources: &B,
    set: u32,
) -> Vec<wgpu::BindGroupEntry<'_>> {
    let bindings =
        const { settled(B::BINDINGS) }.iter().enumerate().filter(|(_, binding)| binding.set == set);
    let entry = |(index, binding): (usize, &crate::bindings::Binding)| {
        let mut resource = resources.resource(index)?;
        // Bound to its end, the buffer would have no room for any offset.
        if let (BindingResource::Buffer(buffer), Some(layout)) = (&mut resource, binding.layout())
            && binding.dynamic_offset
            && layout.runtime_array().is_none()
        {
            buffer.size = buffer.size.or(wgpu::BufferSize::new(layout.size() as u64));
        }
        Some(wgpu::BindGroupEntry { binding: binding.binding, resource })
    };
    bindings.filter_map(entry).collect()
}

macro_rules! handles {
    ($($ty:ty => |$this:ident| $resource:expr;)+) => {$(
        impl Handle<Wgpu> for $ty {
            fn resource(&self) -> BindingResource<'_> {
                let $this = self;
                $resource
            }
        }
    )+};
}

handles! {
    BindingResource<'_> => |resource| resource.clone();
    wgpu::Buffer => |buffer| buffer.as_entire_binding();
    BufferBinding<'_> => |binding| BindingResource::Buffer(binding.clone());
    TextureView => |view| BindingResource::TextureView(view);
    Sampler => |sampler| BindingResource::Sampler(sampler);
    Tlas => |tlas| tlas.as_binding();
    [BufferBinding<'_>] => |bindings| BindingResource::BufferArray(bindings);
    [&TextureView] => |views| BindingResource::TextureViewArray(views);
    [&Sampler] => |samplers| BindingResource::SamplerArray(samplers);
    [&Tlas] => |structures| BindingResource::AccelerationStructureArray(structures);
}

impl<T, const N: usize> Handle<Wgpu> for [T; N]
where
    [T]: Handle<Wgpu>,
{
    fn resource(&self) -> BindingResource<'_> {
        self[..].resource()
    }
}

impl<T> Handle<Wgpu> for Vec<T>
where
    [T]: Handle<Wgpu>,
{
    fn resource(&self) -> BindingResource<'_> {
        self[..].resource()
    }
}
