//! The one place that chooses the SIMD level, and the only code that is specific to a processor.

#[cfg(target_feature = "simd128")]
use std::arch::wasm32::v128;
use std::cell::Cell;

use fearless_simd::{Level, f32x8, f64x4, mask32x8, prelude::*, u32x8};

use crate::scoped;

thread_local! {
    static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
}

/// The level to give `fearless_simd::dispatch!`: the widest that this processor has, unless a test chose another.
#[inline]
pub(crate) fn simd_level() -> Level {
    FORCED.get().unwrap_or_else(Level::new)
}

/// Runs `job` once at each SIMD level that this processor has, narrowest first, and collects the results.
///
/// The results never differ, and this is the means to check it. Only the calling thread is affected.
pub fn at_each_simd_level<T>(mut job: impl FnMut() -> T) -> Vec<T> {
    let results = supported_levels().into_iter().map(|level| {
        let _restore = scoped::set(&FORCED, Some(level));
        job()
    });
    results.collect()
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn supported_levels() -> Vec<Level> {
    let best = Level::new();
    let levels = [
        best.is_fallback().then_some(best),
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    levels.into_iter().flatten().collect()
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
fn supported_levels() -> Vec<Level> {
    vec![Level::new()]
}

/// Applies a WebAssembly instruction to eight lanes. There, the compiler leaves sums that a loop carries unvectorised.
#[cfg(target_feature = "simd128")]
#[inline(always)]
pub(crate) fn by_halves(a: [f32; 8], b: [f32; 8], instruction: fn(v128, v128) -> v128) -> [f32; 8] {
    use std::arch::wasm32::{f32x4, f32x4_extract_lane as lane};
    let half = |lanes: [f32; 8], at: usize| f32x4(lanes[at], lanes[at + 1], lanes[at + 2], lanes[at + 3]);
    let (x, y) = (instruction(half(a, 0), half(b, 0)), instruction(half(a, 4), half(b, 4)));
    [lane::<0>(x), lane::<1>(x), lane::<2>(x), lane::<3>(x), lane::<0>(y), lane::<1>(y), lane::<2>(y), lane::<3>(y)]
}

/// The lesser and the greater of each pair. WebAssembly's own `min` and `max` are slow, as they look out for NaN.
#[inline(always)]
pub(super) fn order<S: Simd>(a: f64x4<S>, b: f64x4<S>) -> (f64x4<S>, f64x4<S>) {
    if cfg!(target_arch = "wasm32") {
        (b.simd_lt(a).select(b, a), a.simd_lt(b).select(b, a))
    } else {
        (a.min(b), a.max(b))
    }
}

/// Writes the `chosen` lanes side by side at the start of `out`, and anything in the rest.
#[inline(always)]
pub(super) fn store_chosen<S: Simd>(simd: S, values: u32x8<S>, chosen: mask32x8<S>, out: &mut [u32]) {
    // Across two registers, `compress` works a byte at a time.
    if S::u32s::LEN < 8 {
        let ((low, high), (of_low, of_high)) = (values.split(), simd.split_mask32x8(chosen));
        low.compress(of_low).store_slice(&mut out[..4]);
        high.compress(of_high).store_slice(&mut out[of_low.to_bitmask().count_ones() as usize..][..4]);
    } else {
        values.compress(chosen).store_slice(out);
    }
}

/// Limits each lane to a range. It avoids `min` and `max` where [`order`] does.
#[inline(always)]
pub(super) fn clamp<S: Simd>(value: f32x8<S>, low: f32x8<S>, high: f32x8<S>) -> f32x8<S> {
    if cfg!(target_arch = "wasm32") {
        let value = value.simd_lt(low).select(low, value);
        high.simd_lt(value).select(high, value)
    } else {
        value.max(low).min(high)
    }
}

/// Asks for the cache lines that hold `value`, or its first few. It will be read soon.
#[inline(always)]
pub(crate) fn prefetch<T>(level: Level, value: &T) {
    #[cfg(target_arch = "x86_64")]
    {
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_sse2: Sse2, address: *const i8) {
                use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        if let Some(sse2) = level.as_sse2() {
            const LINE: usize = 64;
            // A value may begin this late in a line.
            let shrinks = LINE.saturating_sub(align_of::<T>());
            for line in 0..(shrinks + size_of::<T>()).div_ceil(LINE).min(4) {
                let offset = (line * LINE).min(size_of::<T>().saturating_sub(1));
                fetch(sse2, std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset));
            }
        }
    }
    let _ = (level, value);
}
