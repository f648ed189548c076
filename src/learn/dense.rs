//! A layer of a network that was fitted beforehand, and the named features that go into one.

use super::lanes::{Lanes, add_scaled};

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

    const fn row<const N: usize>(&mut self) -> [f32; N] {
        let (mut row, mut at) = ([0.0; N], 0);
        while at < N
            && let Some((number, rest)) = self.0.split_first_chunk()
        {
            (row[at], self.0, at) = (f32::from_le_bytes(*number), rest, at + 1);
        }
        row
    }

    /// The next layer in the file.
    pub const fn layer<const FROM: usize, const TO: usize>(&mut self) -> Dense<FROM, TO> {
        let (mut weights, mut at) = ([[0.0; TO]; FROM], 0);
        while at < FROM {
            (weights[at], at) = (self.row(), at + 1);
        }
        Dense { weights, bias: self.row() }
    }
}

/// How many outputs to work on together, given how many fit in 256-bit registers. WebAssembly's are half as wide.
pub(crate) const fn group(outputs: usize) -> usize {
    if cfg!(target_arch = "wasm32") { outputs / 2 } else { outputs }
}

#[repr(align(64))]
pub(crate) struct Dense<const FROM: usize, const TO: usize> {
    weights: [[f32; TO]; FROM],
    pub bias: [f32; TO],
}

impl<const FROM: usize, const TO: usize> Dense<FROM, TO> {
    /// Inputs left off the end count as zero. `GROUP` outputs are worked on together: as many as fit in registers.
    #[inline(always)]
    pub fn forward<const GROUP: usize>(&self, inputs: &[f32]) -> [f32; TO] {
        const { assert!(TO.is_multiple_of(GROUP)) };
        let mut outputs = self.bias;
        for (group, outputs) in outputs.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let mut sums = *outputs;
            for (row, &input) in self.weights.iter().zip(inputs) {
                add_scaled(&mut sums, &row.as_chunks().0[group], input);
            }
            *outputs = sums;
        }
        outputs
    }

    /// The same for one example in each lane, with `bias` in place of the layer's. Inputs go through `activate`.
    #[inline(always)]
    pub fn forward_lanes<const GROUP: usize>(
        &self,
        inputs: &[Lanes; FROM],
        bias: &[f32; TO],
        activate: impl Fn(Lanes) -> Lanes,
    ) -> [Lanes; TO] {
        const { assert!(TO.is_multiple_of(GROUP)) };
        let mut outputs = [Lanes::ZERO; TO];
        for (group, outputs) in outputs.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let mut sums = [Lanes::ZERO; GROUP];
            for (sum, &bias) in sums.iter_mut().zip(&bias[group * GROUP..]) {
                *sum = Lanes::splat(bias);
            }
            for (&input, row) in inputs.iter().zip(&self.weights) {
                let input = activate(input);
                for (sum, &weight) in sums.iter_mut().zip(&row.as_chunks::<GROUP>().0[group]) {
                    *sum += input * weight;
                }
            }
            *outputs = sums;
        }
        outputs
    }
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
