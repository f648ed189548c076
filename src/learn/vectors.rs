//! Arithmetic on vectors whose length is known only at run time. Sums have a fixed order.

use super::lanes::{LANES, Lanes};

/// The dot product of two slices of one length.
#[inline(always)]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = Lanes::ZERO;
    for (a, b) in a.iter().zip(b) {
        sums += Lanes(*a) * Lanes(*b);
    }
    // Unless the passes are kept apart, the compiler vectorises the loop above in pairs, to suit the one below.
    let sums = std::hint::black_box(sums).0;
    let mut sum = 0.0;
    for lane in 0..LANES / 2 {
        sum += sums[lane] + sums[lane + LANES / 2];
    }
    a_rest.iter().zip(b_rest).fold(sum, |sum, (a, b)| sum + a * b)
}

#[inline]
pub(crate) fn distance_squared(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

pub(crate) fn all_finite(values: &[f32]) -> bool {
    values.iter().all(|value| value.is_finite())
}

/// Scales `values` so that they sum to 1.
pub(crate) fn normalise(values: &mut [f32]) {
    let total: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= total);
}
