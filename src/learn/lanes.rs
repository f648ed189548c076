//! Lane-wise arithmetic that the compiler turns into SIMD. Sums have a fixed order, so every width gives the same bits.

use std::array::from_fn;
use std::ops::{Add, AddAssign, Div, Mul, Sub};

use serde::{Deserialize, Serialize};

pub(crate) const LANES: usize = 8;

/// Compiles `job` for each SIMD level, and runs the widest. Mark it, and all it calls, `#[inline(always)]`.
#[inline(always)]
pub(crate) fn wide<T>(job: impl FnOnce() -> T) -> T {
    fearless_simd::dispatch!(crate::index::simd_level(), _simd => job())
}

/// A vector's length, for use inside [`wide`]. glam's root is an SSE instruction, which stalls among AVX ones.
#[inline(always)]
pub(crate) fn length(vector: glam::Vec3) -> f32 {
    vector.length_squared().sqrt()
}

/// Eight numbers that go through the same steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(align(32))]
pub(crate) struct Lanes(pub [f32; LANES]);

/// `Lanes::zip`, or the WebAssembly instruction that gives the same bits.
macro_rules! zip {
    ($a:expr, $b:expr, $join:expr, $instruction:ident) => {{
        #[cfg(target_feature = "simd128")]
        let joined = Lanes(crate::index::by_halves($a.0, $b.0, std::arch::wasm32::$instruction));
        #[cfg(not(target_feature = "simd128"))]
        let joined = $a.zip($b, $join);
        joined
    }};
}

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn zip(self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        let mut joined = self;
        for lane in 0..LANES {
            joined.0[lane] = join(self.0[lane], other.0[lane]);
        }
        joined
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        self.zip(self, |value, _| value.sqrt())
    }

    /// The inverse square root to within 4%, from the bits alone: quicker than dividing, and the same everywhere.
    #[inline(always)]
    pub fn rough_inverse_sqrt(self) -> Self {
        self.zip(self, |value, _| f32::from_bits(0x5f37_642f_u32.wrapping_sub(value.to_bits() >> 1)))
    }

    #[inline(always)]
    pub fn rough_log2(self) -> Self {
        self.zip(self, |value, _| rough_log2(value))
    }

    /// Two to each power from −126 to 127, to within 7%, by writing the power into the exponent's bits.
    #[inline(always)]
    pub fn rough_exp2(self) -> Self {
        self.zip(self, |power, _| f32::from_bits(low_bits((power + 127.0) * 256.0) << 15))
    }

    /// The greater of each pair, or `other`'s if either is NaN.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        zip!(other, self, |b, a| if a > b { a } else { b }, f32x4_pmax)
    }

    /// The lesser of each pair, or `other`'s if either is NaN.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        zip!(other, self, |b, a| if a < b { a } else { b }, f32x4_pmin)
    }

    #[inline(always)]
    pub fn within(self, limit: f32) -> Self {
        self.min(Self::splat(limit)).max(Self::splat(-limit))
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        let half: [f32; 4] = from_fn(|lane| self.0[lane] + self.0[lane + 4]);
        (half[0] + half[2]) + (half[1] + half[3])
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $sign:tt $instruction:ident),*) => {$(
        impl $trait for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                zip!(self, other, |a, b| a $sign b, $instruction)
            }
        }

        impl $trait<f32> for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self $sign Self::splat(other)
            }
        }
    )*};
}

operators!(Add add + f32x4_add, Sub sub - f32x4_sub, Mul mul * f32x4_mul, Div div / f32x4_div);

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Adding 1.5 × 2²³ to a number rounds it into the low 22 bits.
pub(super) const ROUNDER: f32 = 12_582_912.0;

/// The nearest whole number, in the low 22 bits. Unlike a cast, this vectorises.
#[inline(always)]
pub(crate) fn low_bits(value: f32) -> u32 {
    (value + ROUNDER).to_bits()
}

/// The logarithm of a positive number to within 0.09, from the bits alone.
#[inline(always)]
pub(crate) fn rough_log2(value: f32) -> f32 {
    value.to_bits().cast_signed() as f32 / (1 << 23) as f32 - 127.0
}

/// Limits a value to ±`limit`, and NaN too.
#[inline(always)]
pub(crate) fn within(value: f32, limit: f32) -> f32 {
    let value = if value < limit { value } else { limit };
    if value > -limit { value } else { -limit }
}

/// The same as `clamp`, except that NaN becomes `least`.
#[inline(always)]
pub(crate) fn between(value: f32, least: f32, most: f32) -> f32 {
    value.max(least).min(most)
}

/// `sum += row × scale`
#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sum: &mut [f32; N], row: &[f32; N], scale: f32) {
    for column in 0..N {
        sum[column] += row[column] * scale;
    }
}

/// The dot product, for lengths that are a multiple of [`LANES`].
#[inline(always)]
pub(crate) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    products(a, b).sum()
}

/// The dot product before its lanes are summed.
#[inline(always)]
pub(super) fn products<const N: usize>(a: &[f32; N], b: &[f32; N]) -> Lanes {
    const { assert!(N.is_multiple_of(LANES)) };
    let mut sums = Lanes::ZERO;
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        sums += Lanes(*a) * Lanes(*b);
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::Lanes;

    #[test]
    fn rough_functions_are_as_close_as_they_say() {
        for power in (-1200..1200_i16).map(|tenths| f32::from(tenths) / 10.0) {
            let exact = libm::exp2f(power);
            assert!((Lanes::splat(power).rough_exp2().0[0] / exact - 1.0).abs() < 0.07, "{power}");
            assert!((Lanes::splat(exact).rough_log2().0[0] - power).abs() < 0.09, "{power}");
            assert!((Lanes::splat(exact).rough_inverse_sqrt().0[0] * exact.sqrt() - 1.0).abs() < 0.04, "{power}");
        }
    }
}
