//! What is known of one tag, wherever it occurs.

use super::recent::Recent;
use crate::Label;

/// The respawn time, in seconds, that is assumed of a tag until it has been seen to return.
pub(super) const USUAL_RESPAWN: f32 = 22.0;
/// Seconds that a player is allowed for getting there, when asking whether a goal will be available.
pub(super) const TRAVEL_TIME: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct TagStats {
    /// When it first and last occurred, as counts of the goals of all tags.
    pub first_seen: u64,
    pub last_seen: u64,
    /// Whether it happened at a site that was already known.
    pub returns: Recent<bool, 16>,
    /// Seconds between two visits at one site, and the respawn time that they suggest.
    pub intervals: Recent<f32, 16>,
    pub respawn: f32,
    /// The player's condition just before.
    pub health: Recent<f32, 16>,
    pub weapons: Recent<u16, 16>,
    /// Whether the player had reached it already, lately and in the same life.
    pub repeats: Recent<bool, 16>,
    /// The numbers of the tags that came next.
    pub successors: Recent<u16, 16>,
    /// Whether the player's health rose with it.
    pub heals: Recent<bool, 16>,
    /// Whether the player had just spawned.
    pub early: Recent<bool, 16>,
}

impl TagStats {
    pub const UNKNOWN: Self = Self {
        first_seen: 0,
        last_seen: 0,
        returns: Recent::empty(false),
        intervals: Recent::empty(0.0),
        respawn: USUAL_RESPAWN,
        health: Recent::empty(0.0),
        weapons: Recent::empty(0),
        repeats: Recent::empty(false),
        successors: Recent::empty(0),
        heals: Recent::empty(false),
        early: Recent::empty(false),
    };

    /// How often it happens somewhere new: nearly always, for a tag that is tied to no place.
    pub fn new_place_share(&self) -> f32 {
        self.returns.share(0.5, |has_returned| !has_returned)
    }

    /// How long a goal that was taken `elapsed` seconds ago will have been back, when a player gets there.
    pub fn overdue(&self, elapsed: f32) -> f32 {
        elapsed + TRAVEL_TIME - self.respawn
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
        self.estimate_respawn();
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
        self.estimate_respawn();
    }

    /// The shortest interval is an upper bound, but may be two neighbours taken in turn, so the second counts too.
    pub fn estimate_respawn(&mut self) {
        let two_least = |(least, next): (f32, f32), &value: &f32| (least.min(value), next.min(least.max(value)));
        let (least, next) = self.intervals.values().iter().fold((f32::MAX, f32::MAX), two_least);
        self.respawn = match self.intervals.values().len() {
            0 => USUAL_RESPAWN,
            // A few visits are mostly late ones.
            1..=5 => least.min(2.0 * USUAL_RESPAWN),
            _ => least.midpoint(next),
        };
    }
}
