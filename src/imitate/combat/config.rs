//! How combat is learned.

use crate::learn::nets::LearnerKind;

/// How to learn [`Combat`](super::Combat).
///
/// Each default learner is the most accurate on recorded duels, or within 0.5% of it.
#[derive(Clone, Debug, PartialEq)]
pub struct CombatConfig {
    /// Learns the aim.
    pub aim: LearnerKind,
    /// Learns when to shoot.
    pub fire: LearnerKind,
    /// Learns which weapon to hold.
    pub weapon: LearnerKind,
    /// Whether the networks see recent shots, which teach them bursts and reloads.
    pub firing_history: bool,
    /// Weapons' names, and their shots' speeds in units a second. Empty by default.
    ///
    /// With a weapon listed here, inaccuracy is measured from a [`Tracker`](crate::Tracker)'s intercept, so
    /// the agent leads by what the tracker learns of its present opponent. With any other it is measured
    /// from the opponent, and includes the lead that the player gave. Either way the lead is applied once.
    pub shot_speeds: Vec<(String, f64)>,
    /// Seeds training.
    pub seed: u64,
}

impl Default for CombatConfig {
    fn default() -> Self {
        Self {
            aim: LearnerKind::Experts,
            fire: LearnerKind::TimeDelay,
            weapon: LearnerKind::TimeDelay,
            firing_history: true,
            shot_speeds: Vec::new(),
            seed: 0,
        }
    }
}
