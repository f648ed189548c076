//! A layer of a network that was fitted beforehand, and the named features that go into one.

use fearless_simd::{dispatch, f32x8, i16x16, i32x8, prelude::*, u32x8};

use super::lanes::{LANES, Lanes, ROUNDER, low_bits, within};
use crate::index::simd_level;

/// A layer rounds its inputs to this step, within that limit.
const INPUT_STEP: f32 = 1.0 / 512.0;
const LARGEST_INPUT: f32 = 32.0;
/// The range of a rectified unit.
pub(crate) const RECTIFIED: [f32; 2] = [0.0, LARGEST_INPUT];
/// The sizes of an output's weights add up to at most this many steps, with a little to spare for rounding.
const LARGEST_SUM: f32 = 0.99 * i32::MAX as f32 * INPUT_STEP / LARGEST_INPUT;

/// Declares a struct of named groups of features. Fitted weights carry its `NAMES`, so they cannot silently mismatch.
macro_rules! features {
    ($(#[$doc:meta])* $name:ident<$type:ty> { $($(#[$field_doc:meta])* $field:ident: $count:literal,)* }) => {
        $(#[$doc])*
        pub(crate) struct $name {
            $($(#[$field_doc])* pub $field: [$type; $count],)*
        }

        impl $name {
            pub const COUNT: usize = 0 $(+ $count)*;
            pub const NAMES: &str = concat!($(stringify!($field), ":", stringify!($count), " ",)*);

            #[inline(always)]
            pub fn flatten(&self) -> [$type; Self::COUNT] {
                let (mut all, mut end) = ([<$type>::default(); Self::COUNT], 0);
                $(
                    end += $count;
                    all[end - $count..end].copy_from_slice(&self.$field);
                )*
                all
            }
        }
    };
}
pub(crate) use features;

/// A file that `fit/` wrote: a line of names for each set of features, then little-endian `f32`s.
pub(crate) struct Fitted(&'static [u8]);

impl Fitted {
    /// Fails to compile unless the file was fitted to features with these names. An exporter gets zeros instead.
    pub const fn new(mut file: &'static [u8], names: &[&str]) -> Self {
        let mut line = 0;
        while line < names.len() {
            let (wanted, mut at) = (names[line].as_bytes(), 0);
            while at < wanted.len() && at < file.len() && wanted[at] == file[at] {
                at += 1;
            }
            if at < wanted.len() || at == file.len() || file[at] != b'\n' {
                if cfg!(feature = "fit") {
                    return Self(&[]);
                }
                panic!("the features have changed; run fit/fit.py");
            }
            (file, line) = (file.split_at(at + 1).1, line + 1);
        }
        Self(file)
    }

    const fn number(&mut self) -> f32 {
        let Some((number, rest)) = self.0.split_first_chunk() else { return 0.0 };
        self.0 = rest;
        f32::from_le_bytes(*number)
    }

    /// The next layer in the file, with its weights rounded to the finest steps at which no sum can overflow.
    pub const fn layer<const FROM: usize, const PAIRS: usize, const TO: usize>(&mut self) -> Dense<FROM, PAIRS, TO> {
        let (mut rows, mut sums, mut largest) = ([[0.0; TO]; FROM], [0.0; TO], f32::MIN_POSITIVE);
        let mut at = 0;
        while at < FROM * TO {
            let (weight, output) = (self.number(), at % TO);
            (rows[at / TO][output], sums[output]) = (weight, sums[output] + weight.abs());
            largest = largest.max(sums[output] / LARGEST_SUM).max(weight.abs() / i16::MAX as f32);
            at += 1;
        }
        let mut layer = Dense { weights: [[[0; 2]; TO]; PAIRS], bias: [0.0; TO], step: largest * INPUT_STEP };
        while at > 0 {
            at -= 1;
            layer.weights[at / TO / 2][at % TO][at / TO % 2] = (rows[at / TO][at % TO] / largest).round() as i16;
        }
        while at < TO {
            (layer.bias[at], at) = (self.number(), at + 1);
        }
        layer
    }
}

/// The type of a layer with so many inputs and outputs.
macro_rules! layer {
    ($from:expr, $to:expr) => {
        $crate::learn::dense::Dense<{ $from }, { usize::div_ceil($from, 2) }, { $to }>
    };
}
pub(crate) use layer;

/// A layer in fixed point, where one instruction multiplies sixteen numbers and every platform gets the same sums.
#[repr(align(64))]
pub(crate) struct Dense<const FROM: usize, const PAIRS: usize, const TO: usize> {
    /// For each pair of inputs and each output, both weights side by side.
    weights: [[[i16; 2]; TO]; PAIRS],
    pub bias: [f32; TO],
    /// What 1 in a sum stands for.
    step: f32,
}

impl<const FROM: usize, const PAIRS: usize, const TO: usize> Dense<FROM, PAIRS, TO> {
    /// Inputs left off the end count as zero. `GROUP` times eight outputs are summed together: as many as fit in registers.
    #[inline(always)]
    pub fn forward<const GROUP: usize>(&self, inputs: &[f32]) -> [f32; TO] {
        const { assert!(TO.is_multiple_of(GROUP * LANES)) };
        let (mut steps, mut outputs) = ([[0_i16; 2]; PAIRS], self.bias);
        for (step, &input) in steps.as_flattened_mut().iter_mut().zip(inputs) {
            *step = low_bits(within(input, LARGEST_INPUT) / INPUT_STEP) as i16;
        }
        dispatch!(simd_level(), simd => {
            for first in (0..TO).step_by(GROUP * LANES) {
                let mut sums = [i32x8::splat(simd, 0); GROUP];
                for (row, &pair) in self.weights.iter().zip(&steps[..inputs.len().div_ceil(2)]) {
                    let pair = repeated(simd, pair);
                    for (sum, weights) in sums.iter_mut().zip(row[first..].as_chunks::<LANES>().0) {
                        *sum += pair.pairwise_dot_product(i16x16::from_slice(simd, weights.as_flattened()));
                    }
                }
                for (outputs, sums) in outputs[first..].as_chunks_mut().0.iter_mut().zip(sums) {
                    *outputs = (self.scaled(sums) + Lanes(*outputs)).0;
                }
            }
        });
        outputs
    }

    /// The same for one example in each lane, with `bias` in place of the layer's. Inputs are held to `range`.
    /// `GROUP` outputs are summed together.
    #[inline(always)]
    pub fn forward_lanes<const GROUP: usize>(
        &self,
        inputs: &[Lanes; FROM],
        bias: &[f32; TO],
        range: [f32; 2],
    ) -> [Lanes; TO] {
        const { assert!(TO.is_multiple_of(GROUP)) };
        let mut outputs = [Lanes::ZERO; TO];
        dispatch!(simd_level(), simd => {
            let mut pairs = [u32x8::splat(simd, 0); PAIRS];
            for (pair, inputs) in pairs.iter_mut().zip(inputs.chunks(2)) {
                let last = &inputs[inputs.len() - 1];
                *pair = in_steps(simd, &inputs[0], range) & 0xffff | in_steps(simd, last, range) << 16;
            }
            for first in (0..TO).step_by(GROUP) {
                let mut sums = [i32x8::splat(simd, 0); GROUP];
                for (pair, row) in pairs.iter().zip(&self.weights) {
                    let pair: i16x16<_> = pair.bitcast();
                    for (sum, &weights) in sums.iter_mut().zip(&row[first..]) {
                        *sum += pair.pairwise_dot_product(repeated(simd, weights));
                    }
                }
                for ((output, sums), &bias) in outputs[first..].iter_mut().zip(sums).zip(&bias[first..]) {
                    *output = self.scaled(sums) + bias;
                }
            }
        });
        outputs
    }

    #[inline(always)]
    fn scaled<S: Simd>(&self, sums: i32x8<S>) -> Lanes {
        Lanes((sums.to_float::<f32x8<S>>() * self.step).into())
    }
}

/// The lower half of each lane holds its input as an `i16`.
#[inline(always)]
fn in_steps<S: Simd>(simd: S, inputs: &Lanes, range: [f32; 2]) -> u32x8<S> {
    (held(simd, inputs, range) * INPUT_STEP.recip() + ROUNDER).bitcast()
}

/// NaN becomes the upper limit.
#[inline(always)]
fn held<S: Simd>(simd: S, inputs: &Lanes, [least, most]: [f32; 2]) -> f32x8<S> {
    let (inputs, least, most) =
        (f32x8::from_slice(simd, &inputs.0), f32x8::splat(simd, least), f32x8::splat(simd, most));
    let inputs = inputs.simd_lt(most).select(inputs, most);
    inputs.simd_gt(least).select(inputs, least)
}

/// Adds each of the `units`, rectified and times `weights`, to its sum. Plain loops get vectorised across the units instead.
pub(crate) fn add_rectified<const N: usize>(sums: &mut [Lanes; N], units: &[Lanes; N], weights: Lanes) {
    dispatch!(simd_level(), simd => {
        for (sum, unit) in sums.iter_mut().zip(units) {
            let weighted = held(simd, unit, RECTIFIED) * f32x8::from_slice(simd, &weights.0);
            sum.0 = (f32x8::from_slice(simd, &sum.0) + weighted).into();
        }
    });
}

#[inline(always)]
fn repeated<S: Simd>(simd: S, [first, second]: [i16; 2]) -> i16x16<S> {
    u32x8::splat(simd, u32::from(first.cast_unsigned()) | u32::from(second.cast_unsigned()) << 16).bitcast()
}

/// How many sums to work on together, given how many fit in 256-bit registers. WebAssembly's are half as wide.
pub(crate) const fn group(sums: usize) -> usize {
    if cfg!(target_arch = "wasm32") { sums / 2 } else { sums }
}

#[inline(always)]
pub(crate) fn rectified<const N: usize>(mut units: [f32; N]) -> [f32; N] {
    for unit in &mut units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
    units
}

/// Maps a `value` that is not negative into ±1, with `middle` at zero.
#[inline(always)]
pub(crate) fn squash(value: f32, middle: f32) -> f32 {
    1.0 - 2.0 * middle / (value + middle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixed_point_sums_are_close_to_exact_ones_even_at_the_largest_inputs() {
        let weight = |at: usize| libm::sinf(at as f32 * 1.7) * (1 + at % 8) as f32;
        let file: Vec<u8> = (0..16 * 8).flat_map(|at| weight(at).to_le_bytes()).collect();
        let layer: layer!(15, 8) = Fitted(file.leak()).layer();
        let extreme = std::array::from_fn(|from| LARGEST_INPUT.copysign(weight(from * 8 + 7)));
        for inputs in [std::array::from_fn::<_, 15, _>(|from| libm::cosf(from as f32)), extreme] {
            let by_lanes =
                layer.forward_lanes::<4>(&inputs.map(Lanes::splat), &layer.bias, [-LARGEST_INPUT, LARGEST_INPUT]);
            for (to, output) in layer.forward::<1>(&inputs).into_iter().enumerate() {
                let exact = (0..15).map(|from| inputs[from] * weight(from * 8 + to)).sum::<f32>() + weight(120 + to);
                assert!((output - exact).abs() < 0.02 + 1e-3 * exact.abs(), "{output} against {exact}");
                assert_eq!(by_lanes[to], Lanes::splat(output));
            }
        }
    }
}
