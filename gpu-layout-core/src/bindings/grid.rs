//! How many workgroups cover a problem.

use core::fmt;

/// The invocations of one workgroup (a block, in CUDA) along each axis. None is zero.
///
/// ```
/// # use gpu_layout::bindings::{GridLimits, WorkgroupSize};
/// const TILE: WorkgroupSize = WorkgroupSize::new([16, 16, 1]);
/// assert_eq!(TILE.grid([1920_u32, 1080]), Ok([120, 68, 1]));
/// assert!(TILE.grid_within(1_u32 << 30, GridLimits::WEBGPU).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WorkgroupSize([u32; 3]);

/// What a device allows in one dispatch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridLimits {
    /// The most workgroups along each axis.
    pub workgroups: [u32; 3],
    /// The largest workgroup size along each axis.
    pub size: [u32; 3],
    /// The most invocations in one workgroup.
    pub invocations: u32,
}

/// The number of items in one to three dimensions: an integer, or an array of them.
pub trait ProblemSize {
    /// Returns it in three dimensions. A negative number counts as zero.
    fn extent(self) -> [u64; 3];
}

/// Why there is no grid. An `axis` is 0, 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum GridError {
    /// The problem has no items, so there is nothing to dispatch.
    Empty { axis: usize },
    /// It needs more workgroups than the limit, which is at most `u32::MAX`.
    TooManyWorkgroups { axis: usize, needed: u64, limit: u32 },
    /// The workgroup is too large along one axis.
    WorkgroupTooWide { axis: usize, size: u32, limit: u32 },
    /// The workgroup has too many invocations.
    TooManyInvocations { invocations: u32, limit: u32 },
}

impl GridLimits {
    /// What every WebGPU device allows.
    pub const WEBGPU: Self =
        Self { workgroups: [65_535; 3], size: [256, 256, 64], invocations: 256 };
    /// What every CUDA device of compute capability 3.0 or later allows.
    pub const CUDA: Self = Self {
        workgroups: [i32::MAX as u32, 65_535, 65_535],
        size: [1024, 1024, 64],
        invocations: 1024,
    };
    const NONE: Self =
        Self { workgroups: [u32::MAX; 3], size: [u32::MAX; 3], invocations: u32::MAX };
}

impl WorkgroupSize {
    /// # Panics
    /// If a size is zero or their product overflows. In a const, that is a build error.
    #[track_caller]
    pub const fn new(size: [u32; 3]) -> Self {
        let invocations = size[0] as u128 * size[1] as u128 * size[2] as u128;
        if invocations == 0 || invocations > u32::MAX as u128 {
            use crate::layout::text::fail;
            fail!(
                "a workgroup of {} x {} x {} has no invocations, or more than fit in a `u32`\n\
                 fix: write 1 for an axis that is not used",
                [size[0] as usize, size[1] as usize, size[2] as usize],
            );
        }
        Self(size)
    }

    /// Returns the size along each axis.
    pub const fn get(self) -> [u32; 3] {
        self.0
    }

    /// Returns the number of invocations in one workgroup.
    pub const fn invocations(self) -> u32 {
        self.0[0] * self.0[1] * self.0[2]
    }

    /// Returns how many workgroups cover `problem` along each axis, rounded up.
    pub fn grid(self, problem: impl ProblemSize) -> Result<[u32; 3], GridError> {
        self.grid_within(problem, GridLimits::NONE)
    }

    /// The same, with an error if the workgroup or the grid is past a device's limits.
    pub fn grid_within(
        self,
        problem: impl ProblemSize,
        limits: impl Into<GridLimits>,
    ) -> Result<[u32; 3], GridError> {
        let (extent, limits, mut grid) = (problem.extent(), limits.into(), [0; 3]);
        for (axis, size) in self.0.into_iter().enumerate() {
            let limit = limits.size[axis];
            if size > limit {
                return Err(GridError::WorkgroupTooWide { axis, size, limit });
            }
            let (needed, limit) = (extent[axis].div_ceil(size.into()), limits.workgroups[axis]);
            grid[axis] = match u32::try_from(needed) {
                Ok(0) => return Err(GridError::Empty { axis }),
                Ok(count) if count <= limit => count,
                _ => return Err(GridError::TooManyWorkgroups { axis, needed, limit }),
            };
        }
        let (invocations, limit) = (self.invocations(), limits.invocations);
        if invocations > limit {
            return Err(GridError::TooManyInvocations { invocations, limit });
        }
        Ok(grid)
    }
}

macro_rules! problem_sizes {
    ($($integer:ty),+) => {$(
        impl ProblemSize for $integer {
            fn extent(self) -> [u64; 3] {
                [self].extent()
            }
        }

        impl<const N: usize> ProblemSize for [$integer; N] {
            fn extent(self) -> [u64; 3] {
                const { assert!(matches!(N, 1..=3), "a problem has one to three dimensions") };
                core::array::from_fn(|axis| self.get(axis).map_or(1, |&len| u64::try_from(len).unwrap_or(0)))
            }
        }
    )+};
}

// `i32` is what an integer literal falls back to.
problem_sizes!(u32, u64, usize, i32);

/// Such as `16 x 16 x 1`.
impl fmt::Display for WorkgroupSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {} x {}", self.0[0], self.0[1], self.0[2])
    }
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |axis: usize| ["x", "y", "z"].get(axis).copied().unwrap_or("?");
        let limit = match *self {
            Self::Empty { axis } => {
                return write!(f, "the problem has no items along {}", name(axis));
            }
            Self::TooManyWorkgroups { axis, needed, limit } => {
                write!(f, "the problem needs {needed} workgroups along {}", name(axis))?;
                limit
            }
            Self::WorkgroupTooWide { axis, size, limit } => {
                write!(f, "the workgroup has {size} invocations along {}", name(axis))?;
                limit
            }
            Self::TooManyInvocations { invocations, limit } => {
                write!(f, "the workgroup has {invocations} invocations")?;
                limit
            }
        };
        write!(f, ", and the limit is {limit}")
    }
}

impl core::error::Error for GridError {}
