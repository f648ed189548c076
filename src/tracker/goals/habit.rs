//! What is known of one tag, wherever it occurs.

use serde::{Deserialize, Serialize};

use super::recent::Recent;
use crate::Label;
use crate::format::added;

/// The respawn time, in seconds, that is assumed of a tag until it has been seen to return.
pub(super) const USUAL_TIMER: f32 = 22.0;
/// Seconds that a player is allowed for getting there, when asking whether a goal will be available.
pub(super) const APPROACH: f32 = 1.5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Habit {
    /// Whether it happened at a site that was already known.
    pub returns: Recent<bool, 16>,
    /// Seconds between two rounds at one site, and the respawn time that they suggest.
    pub intervals: Recent<f32, 16>,
    pub timer: f32,
    /// The player's condition just before.
    pub health: Recent<f32, 16>,
    pub weapons: Recent<u16, 16>,
    /// Whether the player had reached it already, lately and in the same life.
    pub repeats: Recent<bool, 16>,
    /// The numbers of the tags that came next.
    pub successors: Recent<u16, 16>,
    /// Whether the player's health rose with it.
    #[serde(deserialize_with = "added::<2, _, _>")]
    pub heals: Recent<bool, 16>,
    /// Whether the player had just spawned.
    #[serde(deserialize_with = "added::<2, _, _>")]
    pub early: Recent<bool, 16>,
}

impl Habit {
    pub const UNKNOWN: Self = Self {
        returns: Recent::empty(false),
        intervals: Recent::empty(0.0),
        timer: USUAL_TIMER,
        health: Recent::empty(0.0),
        weapons: Recent::empty(0),
        repeats: Recent::empty(false),
        successors: Recent::empty(0),
        heals: Recent::empty(false),
        early: Recent::empty(false),
    };

    /// How often it happens somewhere new: nearly always, for a tag that is tied to no place.
    pub fn roaming(&self) -> f32 {
        self.returns.share(0.5, |has_returned| !has_returned)
    }

    /// How long a goal that was taken `elapsed` seconds ago will have been back, when a player gets there.
    pub fn overdue(&self, elapsed: f32) -> f32 {
        elapsed + APPROACH - self.timer
    }

    /// From −3, for a goal that is far from due, to 0.
    pub fn readiness(&self, elapsed: f32) -> f32 {
        (self.overdue(elapsed) / 2.0 - 0.6).clamp(-3.0, 0.0)
    }

    /// The rough chance that the goal is back by then.
    pub fn presence(&self, elapsed: f32) -> f32 {
        (self.overdue(elapsed) * 0.3 + 0.35).clamp(0.0, 1.0)
    }

    pub fn add_interval(&mut self, seconds: f32) {
        self.intervals.push(seconds);
        self.estimate_timer();
    }

    pub fn merge(&mut self, other: &Self, translate: impl Fn(Label) -> Option<Label>) {
        self.returns.merge(&other.returns, Some);
        self.intervals.merge(&other.intervals, Some);
        self.health.merge(&other.health, Some);
        self.weapons.merge(&other.weapons, Some);
        self.repeats.merge(&other.repeats, Some);
        self.heals.merge(&other.heals, Some);
        self.early.merge(&other.early, Some);
        self.successors.merge(&other.successors, |tag| translate(Label(tag)).map(|tag| tag.0));
        self.estimate_timer();
    }

    /// The shortest interval is an upper bound, but may be two neighbours taken in turn, so the second counts too.
    fn estimate_timer(&mut self) {
        let two_least = |(least, next): (f32, f32), &value: &f32| (least.min(value), next.min(least.max(value)));
        let (least, next) = self.intervals.values().iter().fold((f32::MAX, f32::MAX), two_least);
        self.timer = match self.intervals.values().len() {
            0 => USUAL_TIMER,
            // A few visits are mostly late ones.
            1..=5 => least.min(2.0 * USUAL_TIMER),
            _ => least.midpoint(next),
        };
    }
}
