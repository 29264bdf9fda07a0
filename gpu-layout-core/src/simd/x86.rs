//! The back ends for x86-64, and the choice between them.
//!
//! The proofs rest on the contract of [`Backend`]: the caller has the CPU, and the memory named there.

use super::backend::{Backend, Kernel};
use super::program::{Shape, Shuffle};
use bytemuck::must_cast;
use core::arch::x86_64::*;
use core::sync::atomic::{AtomicU8, Ordering};

/// The instructions that slices are repacked with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// The plan alone.
    Portable = 1,
    /// AVX2.
    Avx2,
    /// AVX-512 with VBMI.
    Avx512,
}

/// A `Level` that the CPU has, or zero before the first use.
static LEVEL: AtomicU8 = AtomicU8::new(0);

#[inline]
pub(crate) fn level() -> Level {
    match LEVEL.load(Ordering::Relaxed) {
        3 => Level::Avx512,
        2 => Level::Avx2,
        1 => Level::Portable,
        // Without an optimiser each instruction is a call, and the plan alone is faster.
        _ => limit(if cfg!(unoptimized) { Level::Portable } else { Level::Avx512 }),
    }
}

/// Uses nothing above `most` from now on, for tests and benchmarks. Returns what will be used.
#[cold]
pub fn limit(most: Level) -> Level {
    #[cfg(feature = "std")]
    use std::is_x86_feature_detected as has;
    #[cfg(not(feature = "std"))]
    macro_rules! has {
        ($feature:tt) => {
            cfg!(target_feature = $feature)
        };
    }
    let best = match (has!("avx2"), [has!("avx512f"), has!("avx512bw"), has!("avx512vbmi")]) {
        (true, [true, true, true]) => Level::Avx512,
        (true, _) => Level::Avx2,
        (false, _) => Level::Portable,
    };
    LEVEL.store(best.min(most) as u8, Ordering::Relaxed);
    best.min(most)
}

/// Implements a back end, each of whose functions is `unsafe` and always inlined.
macro_rules! instructions {
    ($features:literal; $(fn $name:ident $(<$generic:ident: $kind:ty>)? ($($argument:ident: $ty:ty),*) $(-> $output:ty)? = $body:expr;)+) => {
        #[target_feature(enable = $features)]
        unsafe fn enter<K: Kernel>(table: &K::Table, memory: K::Memory, blocks: usize) {
            // SAFETY: the caller meets the kernel's contract.
            unsafe { K::run(table, memory, blocks) }
        }

        $(#[inline(always)]
        unsafe fn $name $(<const $generic: $kind>)? ($($argument: $ty),*) $(-> $output)? {
            $body
        })+

        #[inline(always)]
        unsafe fn prefetch(at: *const u8) {
            // SAFETY: this module needs SSE, and a prefetch cannot fault, whatever the address.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(at.cast()) }
        }

        #[inline(always)]
        unsafe fn fence() {
            // SAFETY: this module needs SSE, and a fence only orders earlier stores.
            unsafe { _mm_sfence() }
        }
    };
}

/// The numbers from 0, twice over, so that a window of it is a rotation.
const fn counting<const N: usize>(lane: usize) -> [u8; N] {
    let (mut table, mut byte) = ([0; N], 0);
    while byte < N {
        table[byte] = (byte % (N / 2) / lane) as u8;
        byte += lane;
    }
    table
}

/// Lanes of one byte, so any layout.
pub(crate) struct Avx512;

impl Backend for Avx512 {
    const SHAPE: Shape = Shape { width: 64, lane: 1, registers: 18, costs: (16, 26) };
    type Vector = __m512i;
    type Mask = u64;

    instructions! {
        "avx512f,avx512bw,avx512vbmi";
        // SAFETY: it needs only AVX-512F.
        fn zero() -> __m512i = unsafe { _mm512_setzero_si512() };
        // SAFETY: `index` is 64 initialised bytes, at the start of a struct that is aligned to 64.
        fn decode(shuffle: &Shuffle) -> (__m512i, u64) = (unsafe { *(&raw const shuffle.index).cast() }, shuffle.mask);
        // SAFETY: `bytes <= 64`, so the address is at most 64 bytes into a table of 128.
        fn rotation(bytes: usize) -> __m512i = unsafe { Self::load(const { &counting::<128>(1) }.as_ptr().wrapping_add(64 - bytes)) };
        fn lanes(start: usize, end: usize) -> u64 = ((1_u128 << end) - 1) as u64 & u64::MAX << start;
        // SAFETY: the caller has 64 bytes to read, and this load of AVX-512F takes any alignment.
        fn load(from: *const u8) -> __m512i = unsafe { _mm512_loadu_si512(from.cast()) };
        // SAFETY: the caller has the bytes in `mask`, and AVX-512BW neither reads nor faults on others.
        fn load_lanes(from: *const u8, mask: u64) -> __m512i = unsafe { _mm512_maskz_loadu_epi8(mask, from.cast()) };
        fn normalize<SIZE: usize>(vector: __m512i, bools: u64) -> __m512i = {
            // SAFETY: it needs only AVX-512F.
            let ones = unsafe { _mm512_set1_epi32(if SIZE == 1 { 0x0101_0101 } else { 1 }) };
            match SIZE {
                // SAFETY: it needs only AVX-512BW.
                1 => unsafe { _mm512_mask_min_epu8(vector, bools, vector, ones) },
                // SAFETY: it needs only AVX-512F.
                _ => unsafe { _mm512_mask_min_epu32(vector, bools as u16, vector, ones) },
            }
        };
        // SAFETY: it needs only VBMI, and takes each index modulo 64.
        fn permute(vector: __m512i, index: __m512i) -> __m512i = unsafe { _mm512_permutexvar_epi8(index, vector) };
        // SAFETY: it needs only VBMI, and takes each index modulo 128.
        fn permute_two(low: __m512i, high: __m512i, index: __m512i) -> __m512i = unsafe { _mm512_permutex2var_epi8(low, index, high) };
        // SAFETY: it needs only AVX-512F.
        fn or(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_or_si512(a, b) };
        // SAFETY: it needs only AVX-512BW.
        fn select(mask: u64, inside: __m512i, outside: __m512i) -> __m512i = unsafe { _mm512_mask_blend_epi8(mask, outside, inside) };
        fn store<STREAM: bool>(to: *mut u8, vector: __m512i) = match STREAM {
            // SAFETY: the caller has 64 aligned bytes to write, and fences before they are used.
            true => unsafe { _mm512_stream_si512(to.cast(), vector) },
            // SAFETY: the caller has 64 bytes to write, and this store takes any alignment.
            false => unsafe { _mm512_storeu_si512(to.cast(), vector) },
        };
        // SAFETY: the caller has the bytes in `mask`, and AVX-512BW neither writes nor faults on others.
        fn store_lanes(to: *mut u8, mask: u64, vector: __m512i) = unsafe { _mm512_mask_storeu_epi8(to.cast(), mask, vector) };
    }
}

/// Lanes of four bytes. It cannot mask a single byte, so it leaves smaller runs to the plan.
pub(crate) struct Avx2;

impl Backend for Avx2 {
    const SHAPE: Shape = Shape { width: 32, lane: 4, registers: 10, costs: (11, 17) };
    type Vector = __m256i;
    type Mask = __m256i;

    instructions! {
        "avx2";
        // SAFETY: it needs only AVX, which AVX2 implies.
        fn zero() -> __m256i = unsafe { _mm256_setzero_si256() };
        // SAFETY: `index` is over 32 initialised bytes, at the start of a struct that is aligned to 64.
        fn decode(shuffle: &Shuffle) -> (__m256i, __m256i) = [unsafe { *(&raw const shuffle.index).cast() }; 2].into();
        // SAFETY: `bytes <= 32`, so the address is at most 32 bytes into a table of 64.
        fn rotation(bytes: usize) -> __m256i = unsafe { Self::load(const { &counting::<64>(4) }.as_ptr().wrapping_add(32 - bytes)) };
        fn lanes(start: usize, end: usize) -> __m256i = {
            // SAFETY: it needs only AVX2.
            let before_start = unsafe { lanes_before(start) };
            // SAFETY: as above.
            let before_end = unsafe { lanes_before(end) };
            // SAFETY: as above.
            unsafe { _mm256_andnot_si256(before_start, before_end) }
        };
        // SAFETY: the caller has 32 bytes to read, and this load of AVX takes any alignment.
        fn load(from: *const u8) -> __m256i = unsafe { _mm256_loadu_si256(from.cast()) };
        // SAFETY: the caller has the lanes in `mask`, and AVX2 neither reads nor faults on others.
        fn load_lanes(from: *const u8, mask: __m256i) -> __m256i = unsafe { _mm256_maskload_epi32(from.cast(), mask) };
        // A `bool` is one byte in Rust, so no program for these lanes has one.
        fn normalize<SIZE: usize>(vector: __m256i, _bools: u64) -> __m256i = vector;
        // SAFETY: it needs only AVX2, and takes each index modulo 8.
        fn permute(vector: __m256i, index: __m256i) -> __m256i = unsafe { _mm256_permutevar8x32_epi32(vector, index) };
        fn permute_two(low: __m256i, high: __m256i, index: __m256i) -> __m256i = {
            // SAFETY: it needs only AVX2. It makes a sign of the bit that stands for `high`.
            let is_high = unsafe { _mm256_slli_epi32::<28>(index) };
            // SAFETY: it needs only this CPU.
            let high = unsafe { Self::permute(high, index) };
            // SAFETY: as above.
            let low = unsafe { Self::permute(low, index) };
            // SAFETY: as above.
            unsafe { Self::select(is_high, high, low) }
        };
        // SAFETY: it needs only AVX2.
        fn or(a: __m256i, b: __m256i) -> __m256i = unsafe { _mm256_or_si256(a, b) };
        fn select(mask: __m256i, inside: __m256i, outside: __m256i) -> __m256i = {
            let (mask, inside, outside) = (must_cast(mask), must_cast(inside), must_cast(outside));
            // SAFETY: it needs only AVX, and moves the bits of floats without looking at them.
            must_cast(unsafe { _mm256_blendv_ps(outside, inside, mask) })
        };
        fn store<STREAM: bool>(to: *mut u8, vector: __m256i) = match STREAM {
            // SAFETY: the caller has 32 aligned bytes to write, and fences before they are used.
            true => unsafe { _mm256_stream_si256(to.cast(), vector) },
            // SAFETY: the caller has 32 bytes to write, and this store takes any alignment.
            false => unsafe { _mm256_storeu_si256(to.cast(), vector) },
        };
        // SAFETY: the caller has the lanes in `mask`, and AVX2 neither writes nor faults on others.
        fn store_lanes(to: *mut u8, mask: __m256i, vector: __m256i) = unsafe { _mm256_maskstore_epi32(to.cast(), mask, vector) };
    }
}

/// The lanes before the byte `end`. The CPU must have AVX2.
#[inline(always)]
unsafe fn lanes_before(end: usize) -> __m256i {
    // SAFETY: it needs only AVX, which AVX2 implies.
    let end = unsafe { _mm256_set1_epi32(end as i32) };
    // SAFETY: it needs only AVX2.
    unsafe { _mm256_cmpgt_epi32(end, const { must_cast([0_i32, 4, 8, 12, 16, 20, 24, 28]) }) }
}
