//! What prediction needs of an action.

use crate::Label;

/// Something that a player does in one step.
///
/// Arrays of `f32` and [`Actuators`](crate::engine::Actuators) blend to their mean; a [`Label`] blends by vote.
pub trait Action: Clone {
    /// One action that stands for several. There is at least one, and their weights sum to 1.
    fn blend(weighted: &[(&Self, f32)]) -> Self;

    /// How different two actions are: 0 if they are the same, and about 1 if they have little in common.
    fn distance(&self, other: &Self) -> f32;

    /// Whether the action is free of NaN and infinity, and so fit to learn.
    fn is_finite(&self) -> bool {
        true
    }
}

impl<const N: usize> Action for [f32; N] {
    fn blend(weighted: &[(&Self, f32)]) -> Self {
        mean(weighted.iter().map(|&(action, weight)| (*action, weight)))
    }

    fn distance(&self, other: &Self) -> f32 {
        self.iter().zip(other).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
    }

    fn is_finite(&self) -> bool {
        self.iter().all(|value| value.is_finite())
    }
}

impl Action for Label {
    fn blend(weighted: &[(&Self, f32)]) -> Self {
        let votes = |label: &Self| weighted.iter().filter(|entry| entry.0 == label).map(|entry| entry.1).sum::<f32>();
        // Reversed, so that a tie goes to the nearest case.
        weighted.iter().rev().map(|entry| *entry.0).max_by(|a, b| votes(a).total_cmp(&votes(b))).unwrap_or(Self(0))
    }

    fn distance(&self, other: &Self) -> f32 {
        f32::from(self != other)
    }
}

/// No action, for recognising behaviours from views alone.
impl Action for () {
    fn blend(_: &[(&Self, f32)]) {}

    fn distance(&self, (): &Self) -> f32 {
        0.0
    }
}

/// The mean under weights that sum to 1.
pub(crate) fn mean<const N: usize>(weighted: impl Iterator<Item = ([f32; N], f32)>) -> [f32; N] {
    weighted.fold([0.0; N], |sum, (values, weight)| std::array::from_fn(|axis| sum[axis] + weight * values[axis]))
}
