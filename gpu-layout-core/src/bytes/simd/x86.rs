//! The back ends for x86-64, and the choice between them.

use super::backend::{Backend, Mode};
use super::kernel;
use super::program::{Program, Shape, Shuffle};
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
pub(super) fn level() -> Level {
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

/// Implements a back end's functions, each as one expression of intrinsics.
macro_rules! instructions {
    ($features:literal; $(fn $name:ident $(<$generic:ident: $kind:ty>)? ($($argument:ident: $ty:ty),*) $(-> $output:ty)? = $body:expr;)+) => {
        #[target_feature(enable = $features)]
        unsafe fn enter<const VECTORS: usize, const EACH: usize, const BOOLS: usize, const MODE: Mode>(
            program: &Program,
            from: *const u8,
            to: *mut u8,
            blocks: usize,
        ) {
            // SAFETY: the same contract.
            unsafe { kernel::run::<Self, VECTORS, EACH, BOOLS, MODE>(program, from, to, blocks) }
        }

        #[cfg(feature = "alloc")]
        #[target_feature(enable = $features)]
        unsafe fn transpose<N: super::transpose::NodeAt<Backend = Self>, const TO_COLUMNS: bool>(
            rows: *mut u8,
            columns: &[*mut u8],
            blocks: usize,
            streaming: bool,
        ) {
            let first = super::transpose::Block { rows, columns, index: 0, streaming };
            // SAFETY: the same contract.
            unsafe { super::transpose::run::<N, TO_COLUMNS>(first, blocks) }
        }

        instructions! {
            $(fn $name $(<$generic: $kind>)? ($($argument: $ty),*) $(-> $output)? = $body;)+
            fn prefetch(at: *const u8) = _mm_prefetch::<_MM_HINT_T0>(at.cast());
            fn fence() = _mm_sfence();
        }
    };
    ($(fn $name:ident $(<$generic:ident: $kind:ty>)? ($($argument:ident: $ty:ty),*) $(-> $output:ty)? = $body:expr;)+) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        unsafe fn $name $(<const $generic: $kind>)? ($($argument: $ty),*) $(-> $output)? {
            // SAFETY: the caller has the CPU, and the memory that the trait's function asks for.
            // The tables read here are longer than any offset plus a vector.
            unsafe { $body }
        }
    )+};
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
pub(super) struct Avx512;

impl Backend for Avx512 {
    const SHAPE: Shape = Shape { width: 64, lane: 1, registers: 18, costs: (16, 26) };
    type Vector = __m512i;
    type Mask = u64;

    instructions! {
        "avx512f,avx512bw,avx512vbmi";
        fn zero() -> __m512i = _mm512_setzero_si512();
        fn decode(shuffle: &Shuffle) -> (__m512i, u64) = (*(&raw const shuffle.index).cast(), shuffle.mask);
        fn rotation(bytes: usize) -> __m512i =
            _mm512_loadu_si512(const { &counting::<128>(1) }.as_ptr().add(64 - bytes).cast());
        fn lanes(start: usize, end: usize) -> u64 = ((1_u128 << end) - 1) as u64 & u64::MAX << start;
        fn load(from: *const u8) -> __m512i = _mm512_loadu_si512(from.cast());
        fn load_lanes(from: *const u8, mask: u64) -> __m512i = _mm512_maskz_loadu_epi8(mask, from.cast());
        fn normalize<SIZE: usize>(vector: __m512i, bools: u64) -> __m512i = match SIZE {
            1 => _mm512_mask_min_epu8(vector, bools, vector, _mm512_set1_epi8(1)),
            _ => _mm512_mask_min_epu32(vector, bools as u16, vector, _mm512_set1_epi32(1)),
        };
        fn permute(vector: __m512i, index: __m512i) -> __m512i = _mm512_permutexvar_epi8(index, vector);
        fn permute_two(low: __m512i, high: __m512i, index: __m512i) -> __m512i = _mm512_permutex2var_epi8(low, index, high);
        fn or(a: __m512i, b: __m512i) -> __m512i = _mm512_or_si512(a, b);
        fn select(mask: u64, inside: __m512i, outside: __m512i) -> __m512i = _mm512_mask_blend_epi8(mask, outside, inside);
        fn store<STREAM: bool>(to: *mut u8, vector: __m512i) =
            if STREAM { _mm512_stream_si512(to.cast(), vector) } else { _mm512_storeu_si512(to.cast(), vector) };
        fn store_lanes(to: *mut u8, mask: u64, vector: __m512i) = _mm512_mask_storeu_epi8(to.cast(), mask, vector);
    }
}

/// Lanes of four bytes. It cannot mask a single byte, so it leaves smaller runs to the plan.
pub(super) struct Avx2;

impl Backend for Avx2 {
    const SHAPE: Shape = Shape { width: 32, lane: 4, registers: 10, costs: (11, 17) };
    type Vector = __m256i;
    type Mask = __m256i;

    instructions! {
        "avx2";
        fn zero() -> __m256i = _mm256_setzero_si256();
        fn decode(shuffle: &Shuffle) -> (__m256i, __m256i) = {
            let both = *(&raw const shuffle.index).cast();
            (both, both)
        };
        fn rotation(bytes: usize) -> __m256i =
            _mm256_loadu_si256(const { &counting::<64>(4) }.as_ptr().add(32 - bytes).cast());
        fn lanes(start: usize, end: usize) -> __m256i = {
            let offsets = _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28);
            let before = _mm256_cmpgt_epi32(_mm256_set1_epi32(start as i32), offsets);
            _mm256_andnot_si256(before, _mm256_cmpgt_epi32(_mm256_set1_epi32(end as i32), offsets))
        };
        fn load(from: *const u8) -> __m256i = _mm256_loadu_si256(from.cast());
        fn load_lanes(from: *const u8, mask: __m256i) -> __m256i = _mm256_maskload_epi32(from.cast(), mask);
        // A `bool` is one byte in Rust, so no program for these lanes has one.
        fn normalize<SIZE: usize>(vector: __m256i, _bools: u64) -> __m256i = vector;
        fn permute(vector: __m256i, index: __m256i) -> __m256i = _mm256_permutevar8x32_epi32(vector, index);
        fn permute_two(low: __m256i, high: __m256i, index: __m256i) -> __m256i =
            Self::select(_mm256_slli_epi32::<28>(index), Self::permute(high, index), Self::permute(low, index));
        fn or(a: __m256i, b: __m256i) -> __m256i = _mm256_or_si256(a, b);
        fn select(mask: __m256i, inside: __m256i, outside: __m256i) -> __m256i = {
            let (outside, inside) = (_mm256_castsi256_ps(outside), _mm256_castsi256_ps(inside));
            _mm256_castps_si256(_mm256_blendv_ps(outside, inside, _mm256_castsi256_ps(mask)))
        };
        fn store<STREAM: bool>(to: *mut u8, vector: __m256i) =
            if STREAM { _mm256_stream_si256(to.cast(), vector) } else { _mm256_storeu_si256(to.cast(), vector) };
        fn store_lanes(to: *mut u8, mask: __m256i, vector: __m256i) = _mm256_maskstore_epi32(to.cast(), mask, vector);
    }
}
