//! What a learner learns from.

use serde::{Deserialize, Serialize};

use super::rows::Rows;
use crate::SettingError;
use crate::learn::vectors::all_finite;

/// The sizes of a learner's input and output.
///
/// An input is the `context`, then the `signals` now, then the signals at each earlier tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    /// Inputs that have no history.
    pub context: usize,
    /// Inputs that repeat at each tap.
    pub signals: usize,
    /// Instants at which the signals are given, the present included; at least 1.
    pub taps: usize,
    /// Numbers to predict; 1 to [`Shape::MAX_OUTPUTS`].
    pub outputs: usize,
}

impl Shape {
    /// The most inputs, over all taps.
    pub const MAX_INPUTS: usize = 256;
    /// The most outputs.
    pub const MAX_OUTPUTS: usize = 32;

    /// A shape with no history.
    pub const fn flat(inputs: usize, outputs: usize) -> Self {
        Self { context: inputs, signals: 0, taps: 1, outputs }
    }

    /// The length of a whole input.
    pub const fn inputs(self) -> usize {
        self.signals.saturating_mul(self.taps).saturating_add(self.context)
    }

    /// The length of the leading part that describes the present.
    pub(super) const fn present(self) -> usize {
        self.context + self.signals
    }

    pub(super) fn check(self) -> Result<(), SettingError> {
        SettingError::check("taps", self.taps, 1.., "at least 1")?;
        SettingError::check("inputs", self.inputs(), 1..=Self::MAX_INPUTS, "from 1 to 256")?;
        SettingError::check("outputs", self.outputs, 1..=Self::MAX_OUTPUTS, "from 1 to 32")
    }
}

/// Pairs of an input and the output wanted for it.
#[derive(Clone, Debug)]
pub struct Samples {
    pub(super) shape: Shape,
    pub(super) inputs: Rows,
    pub(super) targets: Rows,
}

impl Samples {
    /// An empty set.
    pub fn new(shape: Shape) -> Self {
        Self { shape, inputs: Rows::new(shape.inputs()), targets: Rows::new(shape.outputs) }
    }

    /// Adds one pair, unless it has the wrong lengths or a number that is not finite.
    pub fn push(&mut self, input: &[f32], target: &[f32]) -> Result<(), SettingError> {
        for (name, values, width) in [("input", input, self.inputs.width), ("target", target, self.targets.width)] {
            if values.len() != width || !all_finite(values) {
                return Err(SettingError::new(name, values, "finite numbers, as many as the shape says"));
            }
        }
        self.inputs.push(input);
        self.targets.push(target);
        Ok(())
    }

    /// How many pairs there are.
    pub fn len(&self) -> usize {
        self.inputs.len()
    }

    /// Whether there is no pair.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each input and its target, in the order added.
    pub fn iter(&self) -> impl Iterator<Item = (&[f32], &[f32])> {
        self.inputs.iter().zip(self.targets.iter())
    }
}
