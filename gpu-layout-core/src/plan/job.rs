//! What a plan does, as a value for the planner and as a type for the code that runs it.

#[derive(Clone, Copy)]
pub(crate) enum Job {
    /// Rust value to device bytes, with padding as zero.
    Write,
    /// Device bytes to uninitialised Rust memory.
    Read,
    /// Device bytes to an initialised value, whose skipped fields stay as they are.
    Update,
    /// Looks at the enums in device bytes.
    Check,
}

impl Job {
    /// Orders a distance in Rust memory and one in device bytes as (source, destination).
    #[inline(always)]
    pub const fn oriented(self, host: usize, device: usize) -> (usize, usize) {
        match self {
            Self::Write => (host, device),
            Self::Read | Self::Update => (device, host),
            Self::Check => (device, 0),
        }
    }
}

/// A job as a type, since an enum cannot be a const parameter.
pub(crate) trait JobType {
    const JOB: Job;
    const WRITES: bool = matches!(Self::JOB, Job::Write);
    const CHECKS: bool = matches!(Self::JOB, Job::Check);
}

macro_rules! job_types {
    ($($name:ident),+) => {$(
        pub(crate) struct $name;

        impl JobType for $name {
            const JOB: Job = Job::$name;
        }
    )+};
}

job_types!(Write, Read, Update, Check);
