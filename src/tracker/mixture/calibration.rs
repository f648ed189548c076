//! Adjusts the distribution until its radii and its aim hold the shares of outcomes that they claim.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Trial;
use crate::learn::lanes::{Lanes, between, within};
use crate::tracker::forecast::{Forecast, Spread};
use crate::tracker::path::{FAR, HORIZON, NEAR};

/// Before anything is learned: the widths of the core and the tail, as multiples of the expected miss, and the tail's share.
const WIDTHS: [f32; 2] = [0.8, 1.3];
const TAIL_SHARE: f32 = 0.18;
/// Knots are calibrated in pairs: two out to the horizon, and two beyond it.
const GROUPS: [usize; 8] = [0, 0, 1, 1, 2, 2, 3, 3];
/// The slowest that a multiple changes for each outcome, and what is added to that at first, divided by the outcomes so far.
const RATE: f32 = 0.06;
const YOUTHFUL_RATE: f32 = 14.0;

/// A multiple that is calibrated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Multiple {
    /// Under 1 it narrows the core, for a game with many near-exact outcomes. Over 1 it makes the tails lighter.
    Shape,
    Size,
    /// Divides the futures' share. Where they agree only by chance, aiming at them claims too much.
    Doubt,
}

impl Multiple {
    /// The share of outcomes that the probed radius claims to hold round the centre.
    fn share(self) -> f32 {
        [0.5, 0.9, 0.35][self as usize]
    }

    fn limits(self) -> [f32; 2] {
        [[0.03, 4.0], [0.01, 300.0], [1.0, 30.0]][self as usize]
    }

    /// A multiple of the rate. One that varied with the value would bias the share that is held.
    fn gain(self) -> f32 {
        [0.6, 1.0, 2.0][self as usize]
    }
}

/// One ball of one forecast, to be checked against its outcome. Lengths are in seconds of travel.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Probe {
    pub knot: u8,
    multiple: Multiple,
    centre: Vec3,
    radius: f32,
    chance: f32,
    difficulty: f32,
    /// The outcomes that its multiple had learned from then.
    outcomes: u32,
}

impl Probe {
    /// Probes take turns among the knots and the multiples, by the `number` of the search.
    pub fn new(forecast: &Forecast, trial: &Trial, number: u32, calibration: &Calibration) -> Option<Self> {
        let round = number as usize / 8;
        let (knot, multiple) = match number % 8 {
            0 | 3 => (HORIZON, Multiple::Size),
            1 => (if round.is_multiple_of(2) { round / 2 % 2 } else { HORIZON }, Multiple::Size),
            2 => (HORIZON, Multiple::Shape),
            4 => (HORIZON, Multiple::Doubt),
            5 => (round % 2, if round.is_multiple_of(3) { Multiple::Shape } else { Multiple::Size }),
            6 => (NEAR + round % FAR, Multiple::Size),
            _ => (NEAR + round % FAR, Multiple::Shape),
        };
        // A player who stands still is mostly just where they were forecast, which says nothing of the shape.
        (multiple == Multiple::Size || forecast.velocity != Vec3::ZERO).then(|| {
            let (cloud, mut chance) = (forecast.cloud(forecast.knots.time(knot)), multiple.share());
            let (radius, mut offset) = (cloud.radius(chance), Vec3::ZERO);
            if multiple == Multiple::Doubt {
                offset = forecast.aim(&cloud, forecast.knots.time(knot), radius);
                chance = cloud.chance(offset, radius);
            }
            let outcomes = calibration.outcomes[GROUPS[knot]][multiple as usize];
            Self {
                knot: knot as u8,
                multiple,
                centre: forecast.centre.at(knot) + offset,
                radius,
                chance,
                difficulty: trial.difficulty,
                outcomes,
            }
        })
    }
}

/// A multiple grows when an outcome falls outside its ball and shrinks when not, which holds the chance in the long run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Calibration {
    multiples: [[f32; 3]; 4],
    outcomes: [[u32; 3]; 4],
    /// The usual difficulty of a moving player, and the share of its variation that says nothing in this game.
    usual_difficulty: f32,
    noise: f32,
}

impl Calibration {
    pub fn new() -> Self {
        Self { multiples: [[1.0; 3]; 4], outcomes: [[0; 3]; 4], usual_difficulty: -1.0, noise: 0.0 }
    }

    /// What multiplies an expected miss of this `difficulty`, to bring it towards the usual one.
    pub fn levelling(&self, difficulty: f32) -> f32 {
        libm::exp2f(-self.noise * self.unusualness(difficulty))
    }

    fn unusualness(&self, difficulty: f32) -> f32 {
        within(difficulty - self.usual_difficulty, 1.0)
    }

    /// The spread for an `expected_miss`, and futures that would have this `share` of all but the tail.
    pub fn spread(&self, expected_miss: Lanes, share: Lanes) -> Spread {
        let [shape, size, doubt] = [0, 1, 2].map(|part| Lanes(GROUPS.map(|group| self.multiples[group][part])));
        let (one, miss) = (Lanes::splat(1.0), expected_miss * size);
        // A light shape moves the radii far less than a peaked one, so it counts to the fourth power.
        let square = shape.max(one) * shape.max(one);
        let lightness = square * square;
        // Where outcomes are mostly exact, the futures do not agree by chance.
        let doubt = (doubt - 1.0) * shape.min(one) + 1.0;
        Spread {
            core: miss * shape.min(one) * WIDTHS[0],
            tail: miss * WIDTHS[1],
            tail_share: Lanes::splat(TAIL_SHARE) / lightness,
            futures_share: share / doubt / square,
            futures_trust: share,
            uniform_share: one - one / lightness,
        }
    }

    /// The `outcome` has taken `steps` to arrive. The more others came meanwhile, as in a crowd, the slower a multiple
    /// must move, or it would overshoot.
    pub fn learn(&mut self, probe: &Probe, outcome: Vec3, steps: f32) {
        let (group, part) = (GROUPS[usize::from(probe.knot) % GROUPS.len()], probe.multiple as usize);
        let outcomes = &mut self.outcomes[group][part];
        *outcomes = outcomes.saturating_add(1);
        let delay = steps.max(outcomes.saturating_sub(probe.outcomes) as f32);
        let rate = RATE * (10.0 / delay).min(1.0) + YOUTHFUL_RATE / (*outcomes as f32 + 25.0 + 5.0 * delay);
        let excess = f32::from(outcome.distance(probe.centre) > probe.radius) + probe.chance - 1.0;
        let factor = libm::expf(excess * rate * probe.multiple.gain());
        if probe.multiple != Multiple::Size && usize::from(probe.knot) == HORIZON {
            // Outcomes fall outside where the miss was thought small, and inside where it was thought large.
            let unusualness = self.unusualness(probe.difficulty);
            self.noise = between(self.noise - excess * unusualness * rate, 0.0, 1.0);
            self.usual_difficulty += unusualness * rate.min(0.5);
        }
        // The horizon is probed most often, so it carries the other groups along.
        let [least, most] = probe.multiple.limits();
        for multiples in &mut self.multiples[if group == GROUPS[HORIZON] { 0..4 } else { group..group + 1 }] {
            multiples[part] = between(multiples[part] * factor, least, most);
        }
    }
}
