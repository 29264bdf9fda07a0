//! What the bytes of one vertex attribute mean.

use crate::layout::Scalar;
use core::fmt;

/// The bytes of an attribute: 1 to 4 lanes, which the shader may see as normalised floats.
///
/// Its `Display` is WebGPU's name, or one of the same pattern for a format that WebGPU lacks.
/// ```
/// # use gpu_layout::{Scalar, VertexFormat};
/// assert_eq!(VertexFormat::new(Scalar::U8, 4, true).to_string(), "unorm8x4");
/// assert_eq!(VertexFormat::UNORM10_10_10_2.size(), 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct VertexFormat {
    /// The type of each lane in the buffer, or of the word that they share. It is never `Bool`.
    pub scalar: Scalar,
    /// The number of lanes.
    pub lanes: usize,
    /// Whether integers reach the shader as floats from 0 (or -1) to 1.
    pub normalized: bool,
    /// How the lanes lie in the buffer.
    pub packing: VertexPacking,
}

/// How the lanes of a [`VertexFormat`] lie in the buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VertexPacking {
    /// One scalar after another.
    Plain,
    /// The same, with the first and third lanes swapped.
    Bgra,
    /// In one word, with 10, 10, 10 and 2 bits from its low end.
    Rgb10A2,
}

impl VertexFormat {
    /// Four bytes in the order blue, green, red, alpha, which the shader sees as RGBA from 0 to 1.
    pub const UNORM8X4_BGRA: Self =
        Self { packing: VertexPacking::Bgra, ..Self::new(Scalar::U8, 4, true) };
    /// Four lanes in one word, which the shader sees from 0 to 1.
    pub const UNORM10_10_10_2: Self =
        Self { packing: VertexPacking::Rgb10A2, ..Self::new(Scalar::U32, 4, true) };
    /// Four lanes in one word, which the shader sees from -1 to 1.
    pub const SNORM10_10_10_2: Self = Self { scalar: Scalar::I32, ..Self::UNORM10_10_10_2 };

    /// Returns the format of `lanes` scalars, one after another.
    pub const fn new(scalar: Scalar, lanes: usize, normalized: bool) -> Self {
        Self { scalar, lanes, normalized, packing: VertexPacking::Plain }
    }

    /// Returns the bytes that it takes in the buffer.
    pub const fn size(self) -> usize {
        match self.packing {
            VertexPacking::Plain | VertexPacking::Bgra => self.scalar.host_size() * self.lanes,
            VertexPacking::Rgb10A2 => 4,
        }
    }

    /// Three or four 64-bit lanes take two locations, since one holds 16 bytes.
    pub(super) const fn locations(self) -> u32 {
        if self.size() > 16 { 2 } else { 1 }
    }
}

impl fmt::Display for VertexFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scalar, lanes, normalized, packing } = *self;
        let kind = match (scalar.is_signed(), normalized) {
            _ if scalar == Scalar::BF16 => "bfloat",
            _ if scalar.is_float() => "float",
            (true, true) => "snorm",
            (true, false) => "sint",
            (false, true) => "unorm",
            (false, false) => "uint",
        };
        let bits = 8 * scalar.host_size();
        match packing {
            VertexPacking::Plain if lanes == 1 => write!(f, "{kind}{bits}"),
            VertexPacking::Plain => write!(f, "{kind}{bits}x{lanes}"),
            VertexPacking::Bgra => write!(f, "{kind}{bits}x{lanes}-bgra"),
            VertexPacking::Rgb10A2 => write!(f, "{kind}10-10-10-2"),
        }
    }
}
