//! Memory between two pages that fault when touched.

use std::ptr;

const PAGE: usize = 1 << 16;

/// A mapping whose usable part has a guard page at each end.
pub struct Guarded {
    mapping: *mut u8,
    usable: usize,
}

impl Guarded {
    /// Maps at least `len` usable bytes.
    pub fn new(len: usize) -> Self {
        let usable = len.next_multiple_of(PAGE);
        // SAFETY: this maps fresh memory, and opens only a part of that mapping.
        unsafe {
            let mapping = libc::mmap(
                ptr::null_mut(),
                usable + 2 * PAGE,
                libc::PROT_NONE,
                libc::MAP_PRIVATE | libc::MAP_ANONYMOUS,
                -1,
                0,
            );
            assert_ne!(mapping, libc::MAP_FAILED);
            assert_eq!(
                libc::mprotect(mapping.byte_add(PAGE), usable, libc::PROT_READ | libc::PROT_WRITE),
                0
            );
            Self { mapping: mapping.cast(), usable }
        }
    }

    /// Returns all the usable bytes.
    pub fn all(&mut self) -> &mut [u8] {
        // SAFETY: they are mapped, zeroed at first, and borrowed with `self`.
        unsafe { std::slice::from_raw_parts_mut(self.mapping.add(PAGE), self.usable) }
    }

    /// Returns `len` bytes that lie `gap` bytes from the first guard, or from the last.
    pub fn window(&mut self, len: usize, gap: usize, at_end: bool) -> &mut [u8] {
        let start = if at_end { self.usable - gap - len } else { gap };
        &mut self.all()[start..start + len]
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        // SAFETY: this is the whole mapping, and nothing borrows it.
        unsafe { libc::munmap(self.mapping.cast(), self.usable + 2 * PAGE) };
    }
}
