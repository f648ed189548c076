//! What is known of a case's service.

use serde::{Deserialize, Serialize};

use super::Candidate;

/// Keeps `M` finite.
const MOST_CREDIT: f32 = 1e20;

/// When a case was learned, how much it has been used, and how much it has helped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "SavedUsage", into = "SavedUsage")]
pub(crate) struct Usage {
    pub born: f64,
    /// The case's age when it was last used.
    pub used_at_age: f32,
    pub uses: u32,
    pub credit: f32,
}

impl Usage {
    #[inline]
    pub fn new(born: f64) -> Self {
        Self { born, used_at_age: 0.0, uses: 0, credit: 0.0 }
    }

    #[inline]
    pub fn mark_used(&mut self, now: f64) {
        self.uses = self.uses.saturating_add(1);
        self.used_at_age = self.age(now);
    }

    /// NaN and infinity add nothing.
    #[inline]
    pub fn add_credit(&mut self, credit: f32) {
        let sum = self.credit + credit;
        self.credit = if sum.abs() <= MOST_CREDIT { sum } else { self.credit };
    }

    #[inline]
    pub fn candidate(&self, now: f64, distance: f32) -> Candidate {
        let age = self.age(now);
        Candidate { age, idle: (age - self.used_at_age).max(0.0), uses: self.uses, credit: self.credit, distance }
    }

    /// The same age on a clock that reads `to` when this one reads `from`.
    pub fn moved(self, from: f64, to: f64) -> Self {
        Self { born: to - f64::from(self.age(from)), ..self }
    }

    pub fn is_valid(&self) -> bool {
        self.born.is_finite() && self.used_at_age.is_finite() && self.credit.abs() <= MOST_CREDIT
    }

    #[inline]
    fn age(&self, now: f64) -> f32 {
        let age = (now - self.born) as f32;
        if age > 0.0 { age.min(f32::MAX) } else { 0.0 }
    }
}

/// Version 2 had no credit. An integer's encoding does not depend on its width, so the credit's bits lie above the
/// uses, and a case of version 2 reads as having none.
#[derive(Serialize, Deserialize)]
struct SavedUsage {
    born: f64,
    used_at_age: f32,
    uses: u64,
}

impl From<Usage> for SavedUsage {
    fn from(Usage { born, used_at_age, uses, credit }: Usage) -> Self {
        Self { born, used_at_age, uses: u64::from(credit.to_bits()) << 32 | u64::from(uses) }
    }
}

impl From<SavedUsage> for Usage {
    fn from(SavedUsage { born, used_at_age, uses }: SavedUsage) -> Self {
        Self { born, used_at_age, uses: uses as u32, credit: f32::from_bits((uses >> 32) as u32) }
    }
}
