//! wgpu's write-only memory and vertex attributes.

use crate::bytes::Destination;
use crate::layout::Scalar;
use crate::layout::text::fail;
use crate::vertex::{MAX_ATTRIBUTES, VertexFormat, VertexLayout, VertexPacking};
use core::ops::Deref;
use wgpu_types as wgpu;

// SAFETY: `WriteOnly` lends its memory exclusively, on the terms that it is never read, never
// becomes a reference and is never de-initialised. The writers keep those terms.
unsafe impl Destination for wgpu::WriteOnly<'_, [u8]> {
    #[inline]
    fn raw(&mut self) -> *mut [u8] {
        self.as_raw_ptr().as_ptr()
    }
}

/// The attributes of a [`VertexLayout`] in wgpu's form. It dereferences to a slice of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WgpuAttributes {
    list: [wgpu::VertexAttribute; MAX_ATTRIBUTES],
    len: usize,
}

impl WgpuAttributes {
    /// Returns the attributes, in a const too.
    pub const fn as_slice(&self) -> &[wgpu::VertexAttribute] {
        self.list.split_at(self.len).0
    }
}

impl Deref for WgpuAttributes {
    type Target = [wgpu::VertexAttribute];

    fn deref(&self) -> &Self::Target {
        self.as_slice()
    }
}

impl VertexLayout {
    /// Returns the `attributes` of a `wgpu::VertexBufferLayout`, whose `array_stride` is
    /// [`stride`](Self::stride).
    ///
    /// ```
    /// # use gpu_layout::prelude::*;
    /// # use wgpu_types as wgpu;
    /// #[derive(GpuLayout)]
    /// struct Vertex { uv: [f32; 2] }
    /// const ATTRIBUTES: &[wgpu::VertexAttribute] = vertex_layout::<Vertex, Packed>().to_wgpu().as_slice();
    /// assert_eq!(ATTRIBUTES[0].format, wgpu::VertexFormat::Float32x2);
    /// ```
    ///
    /// # Panics
    /// If wgpu lacks one of the formats. In a const, that is a build error.
    #[track_caller]
    pub const fn to_wgpu(&self) -> WgpuAttributes {
        let unused = wgpu::VertexAttribute {
            format: wgpu::VertexFormat::Float32,
            offset: 0,
            shader_location: 0,
        };
        let mut all = WgpuAttributes { list: [unused; MAX_ATTRIBUTES], len: 0 };
        while all.len < self.attributes().len() {
            let attribute = self.attributes()[all.len];
            let Some(format) = attribute.format.to_wgpu() else {
                fail!(
                    "`{}` is {} lanes of `{}`, and wgpu has no such vertex format\n\
                     fix: use 1, 2 or 4 lanes of 8 or 16 bits, and `#[gpu(words)]` for 64-bit integers",
                    [attribute.name, attribute.format.lanes, attribute.format.scalar.name()],
                )
            };
            all.list[all.len] = wgpu::VertexAttribute {
                format,
                offset: attribute.offset as u64,
                shader_location: attribute.location,
            };
            all.len += 1;
        }
        all
    }
}

impl VertexFormat {
    /// Returns wgpu's format, if it has one.
    pub const fn to_wgpu(self) -> Option<wgpu::VertexFormat> {
        use Scalar::{F16, F32, F64, I8, I16, I32, U8, U16, U32};
        use wgpu::VertexFormat::*;
        match self {
            Self::UNORM8X4_BGRA => return Some(Unorm8x4Bgra),
            Self::UNORM10_10_10_2 => return Some(Unorm10_10_10_2),
            Self::SNORM10_10_10_2 => return Some(Snorm10_10_10_2),
            Self { packing: VertexPacking::Bgra | VertexPacking::Rgb10A2, .. } => return None,
            Self { packing: VertexPacking::Plain, .. } => {}
        }
        let by_lanes = match (self.scalar, self.normalized) {
            (U8, false) => [Some(Uint8), Some(Uint8x2), None, Some(Uint8x4)],
            (I8, false) => [Some(Sint8), Some(Sint8x2), None, Some(Sint8x4)],
            (U8, true) => [Some(Unorm8), Some(Unorm8x2), None, Some(Unorm8x4)],
            (I8, true) => [Some(Snorm8), Some(Snorm8x2), None, Some(Snorm8x4)],
            (U16, false) => [Some(Uint16), Some(Uint16x2), None, Some(Uint16x4)],
            (I16, false) => [Some(Sint16), Some(Sint16x2), None, Some(Sint16x4)],
            (U16, true) => [Some(Unorm16), Some(Unorm16x2), None, Some(Unorm16x4)],
            (I16, true) => [Some(Snorm16), Some(Snorm16x2), None, Some(Snorm16x4)],
            (F16, false) => [Some(Float16), Some(Float16x2), None, Some(Float16x4)],
            (U32, false) => [Some(Uint32), Some(Uint32x2), Some(Uint32x3), Some(Uint32x4)],
            (I32, false) => [Some(Sint32), Some(Sint32x2), Some(Sint32x3), Some(Sint32x4)],
            (F32, false) => [Some(Float32), Some(Float32x2), Some(Float32x3), Some(Float32x4)],
            (F64, false) => [Some(Float64), Some(Float64x2), Some(Float64x3), Some(Float64x4)],
            _ => return None,
        };
        if matches!(self.lanes, 1..=4) { by_lanes[self.lanes - 1] } else { None }
    }
}
