//! Logarithms and powers read from a number's bits: exact at powers of two and straight between them.
//!
//! That is all that features needs, it is the same on every platform, and it vectorises.

const ONE: i32 = 1f32.to_bits() as i32;
const DOUBLING: f32 = (1 << 23) as f32;

/// For positive numbers.
pub(super) fn log2(value: f32) -> f32 {
    (value.to_bits() as i32).wrapping_sub(ONE) as f32 / DOUBLING
}

/// From 2⁻¹⁰⁰ to 2¹⁰⁰.
pub(super) fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-100.0, 100.0) * DOUBLING) as i32 + ONE) as u32)
}
