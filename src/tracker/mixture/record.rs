//! How far each expert has lately missed, on one player and on everyone.

use glam::{FloatExt, Vec3};
use serde::{Deserialize, Serialize};

use super::candidates::{LEARNED, TEXTBOOK};
use crate::learn::lanes::{Lanes, between};
use crate::tracker::curve::Curve;
use crate::tracker::experts::Kinematics;
use crate::tracker::path::Path;

const CONTEXTS: usize = 7;
const ON_GRID: usize = 6;
/// Each expert's miss as a multiple of the learned forecast's, before any has been checked.
const FIRST_MISSES: Lanes = Lanes([1.0, 1.048, 1.21, 1.42, 1.3, 1.21, 1.21, 1.27]);
/// The textbook's, in each context. Players seldom hold an exact bend unless physics holds them to it.
const FIRST_TEXTBOOK_MISSES: [f32; CONTEXTS] = [1.3, 1.3, 0.95, 0.7, 1.3, 1.3, 1.3];
/// Between these horizons, in seconds, a bend or a fall becomes no surer than any other course.
const PHYSICS_HOLDS: [f32; 2] = [1.0, 2.0];
/// On a grid, the latest step says little of the velocity, and the longer smoothed line starts with most say.
const FIRST_GRID_MISSES: Lanes = Lanes([1.0, 1.08, 1.8, 1.7, 1.3, 0.9, 0.6, 1.3]);
/// No miss counts as more than this many paces, so that one cannot outweigh a whole record.
const LARGEST_MISS: f32 = 1.5;
/// Those count as this many outcomes in everyone's record, which counts as that many in a player's.
const STRENGTH: [f32; 2] = [2.0, 30.0];
/// The outcomes over which everyone's record fades, and a player's. Only those a horizon apart count as separate.
const MEMORY: [f32; 2] = [1500.0, 60.0];
/// A run misleads when its curve misses by this multiple of the learned forecast's miss, and by that many paces.
const MISLEADING: (f32, f32) = (1.5, 2e-4);
/// The outcomes over which a run's own record fades, and that of how far a player's misses are from those expected.
const RECENT: f32 = 4.0;

/// What each expert said of the horizon, one in each lane.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Trial {
    pub(super) said: Path,
    pub(super) context: u8,
    /// Whether the textbook expert claimed to be exact, and whether it was then trusted outright.
    pub(super) is_claimed: bool,
    pub is_trusted: bool,
    /// The share of the say that went to experts which know nothing of the level.
    pub blind: f32,
    /// The binary logarithm of the expected miss, in agilities.
    pub(super) difficulty: f32,
    /// Whether enough had been seen for the experts to be compared.
    pub is_fair: bool,
}

impl Trial {
    /// Records are kept apart for each way in which a player may be moving.
    pub(super) fn context(kinematics: &Kinematics, textbook: &Curve) -> usize {
        match kinematics.run.exact() {
            _ if kinematics.run.is_still() => 0,
            _ if kinematics.is_on_grid => ON_GRID,
            Some(curve) if curve.is_line() => 1,
            Some(_) => 2 + usize::from(textbook.floor.is_some()),
            None => 4 + usize::from(kinematics.is_airborne),
        }
    }

    /// Each expert's miss in paces, given the `outcome` at the `horizon`.
    pub fn misses(&self, outcome: Vec3, horizon: f32) -> Lanes {
        ((self.said - Path::splat(outcome)).length_squared().sqrt() / horizon).min(Lanes::splat(LARGEST_MISS))
    }

    pub fn was_textbook_exact(&self, outcome: Vec3) -> bool {
        self.said.at(TEXTBOOK).distance(outcome) <= 0.01 * outcome.length()
    }
}

/// Fading sums of misses.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Record {
    misses: Lanes,
    /// Of the learned forecast's misses, which say how many outcomes the sums really rest on.
    squares: f32,
}

impl Record {
    /// The outcome counts as `share` of a separate one.
    fn add(&mut self, misses: Lanes, share: f32, memory: f32) {
        let fading = 1.0 - share / memory;
        self.misses = self.misses * fading + misses * share;
        self.squares = self.squares * fading * fading + misses.0[LEARNED] * misses.0[LEARNED] * share;
    }

    /// The misses as multiples of the learned forecast's, with `before` counting as `strength` outcomes.
    fn relative(&self, before: Lanes, strength: f32) -> Lanes {
        let learned = self.misses.0[LEARNED];
        let outcomes = learned * learned / (self.squares + 1e-24);
        let own = ((self.misses + 1e-12) / (learned + 1e-12)).min(Lanes::splat(3.0));
        (own * outcomes + before * strength) / (outcomes + strength)
    }
}

/// Each expert's share of the say. One that misses by a tenth more than another gets about a twentieth as much.
pub(super) fn weights(misses: Lanes) -> Lanes {
    let least = misses.0.into_iter().fold(f32::MAX, f32::min);
    let mut weights = Lanes::splat(least) / misses;
    for _ in 0..5 {
        weights = weights.zip(weights, |weight, _| if weight > 0.1 { weight * weight } else { 0.0 });
    }
    weights / weights.sum()
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Records {
    contexts: [Record; CONTEXTS],
}

impl Records {
    pub fn learn(&mut self, trial: &Trial, misses: Lanes, share: f32) {
        self.contexts[usize::from(trial.context) % CONTEXTS].add(misses, share, MEMORY[0]);
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PlayerRecord {
    contexts: [Record; CONTEXTS],
    /// The mean misses of the textbook and of the learned forecast, within the present run.
    in_run: [f32; 2],
    /// The mean of their misses as multiples of those expected, less one.
    surprise: f32,
}

impl PlayerRecord {
    pub(super) fn relative_misses(&self, everyone: &Records, context: usize, horizon: f32) -> Lanes {
        let mut first = if context == ON_GRID { FIRST_GRID_MISSES } else { FIRST_MISSES };
        let lateness = between((horizon - PHYSICS_HOLDS[0]) / (PHYSICS_HOLDS[1] - PHYSICS_HOLDS[0]), 0.0, 1.0);
        first.0[TEXTBOOK] = FIRST_TEXTBOOK_MISSES[context].lerp(first.0[TEXTBOOK], lateness);
        self.contexts[context].relative(everyone.contexts[context].relative(first, STRENGTH[0]), STRENGTH[1])
    }

    pub(super) fn does_run_mislead(&self) -> bool {
        self.in_run[0] > MISLEADING.0 * self.in_run[1] + MISLEADING.1
    }

    /// How much wider this player's spread should be than is usual.
    pub(super) fn surprise(&self) -> f32 {
        1.0 + 0.4 * self.surprise
    }

    pub fn start_run(&mut self) {
        self.in_run = [0.0; 2];
    }

    /// The `misses` are in paces, and count as `share` of a separate outcome.
    pub fn learn(&mut self, trial: &Trial, misses: Lanes, expected: f32, share: f32, is_same_run: bool) {
        self.contexts[usize::from(trial.context) % CONTEXTS].add(misses, share, MEMORY[1]);
        self.surprise += ((misses.0[LEARNED] / expected).min(4.0) - 1.0 - self.surprise) * share / RECENT;
        if trial.is_claimed && is_same_run {
            for (mean, lane) in self.in_run.iter_mut().zip([TEXTBOOK, LEARNED]) {
                *mean += (misses.0[lane] - *mean) * share / RECENT;
            }
        }
    }
}
