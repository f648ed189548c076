//! Widens or narrows the distribution until its radii hold the shares of outcomes that they claim.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::learn::lanes::Lanes;
use crate::tracker::forecast::{Forecast, Spread};
use crate::tracker::path::{FAR, HORIZON, NEAR};

/// The distribution's shape answers to the first share, and its size to the second.
const SHARES: [f32; 2] = [0.5, 0.9];
/// Before anything is learned: the widths of the core and the tail, as multiples of the expected miss, and the tail's share.
const WIDTHS: [f32; 2] = [0.8, 1.3];
const TAIL_SHARE: f32 = 0.18;
/// The limits of the size and of the shape.
const SIZES: [f32; 2] = [0.01, 300.0];
const SHAPES: [f32; 2] = [0.03, 60.0];
/// At this shape the futures have nearly all the weight.
const LIGHT: f32 = 5.0;
/// Knots are calibrated in three groups: the first half of the horizon, the second, and beyond it.
const GROUPS: [usize; 8] = [0, 0, 1, 1, 2, 2, 2, 2];
/// The slowest that a width changes for each outcome, and what is added to that at first, divided by the outcomes so far.
const RATE: f32 = 0.06;
const YOUTHFUL_RATE: f32 = 14.0;
/// Multiples of that rate for a shape under 1, and for one over 1, which moves the radius far less.
const SHAPE_GAINS: [f32; 2] = [0.6, 3.0];

/// One radius of one forecast, to be checked against its outcome. Lengths are in seconds of travel.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Probe {
    pub knot: u8,
    is_tail: bool,
    centre: Vec3,
    radius: f32,
}

impl Probe {
    /// Probes take turns among the knots and the shares, by the `number` of the search.
    pub fn new(forecast: &Forecast, number: u32) -> Option<Self> {
        let (turn, round) = (number % 8, number as usize / 8);
        let knot = match turn {
            0..=4 => HORIZON,
            5 => round % 2,
            _ => NEAR + round % FAR,
        };
        let is_tail = match turn {
            5 => !round.is_multiple_of(3),
            _ => !matches!(turn, 2 | 7),
        };
        // A player who stands still is mostly just where they were forecast, which says nothing of the shape.
        (is_tail || forecast.velocity != Vec3::ZERO).then(|| {
            let radius = forecast.cloud(forecast.knots.time(knot)).radius(SHARES[usize::from(is_tail)]);
            Self { knot: knot as u8, is_tail, centre: forecast.centre.at(knot), radius }
        })
    }
}

/// The size or the shape grows when an outcome falls outside its radius and shrinks when not, which holds the share in the long run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Calibration {
    multiples: [[f32; 2]; 3],
    outcomes: [[f32; 2]; 3],
}

impl Calibration {
    pub fn new() -> Self {
        Self { multiples: [[1.0; 2]; 3], outcomes: [[0.0; 2]; 3] }
    }

    /// The spread for an `expected_miss`, and futures that would have this `share` of all but the tail.
    ///
    /// A shape under 1 narrows the core, for a game with many near-exact outcomes. One over 1 moves weight from the
    /// heavy-tailed parts to the futures, and when little is left to move, sets them further apart.
    pub fn spread(&self, expected_miss: Lanes, share: Lanes) -> Spread {
        let [shape, size] = [0, 1].map(|part| Lanes(GROUPS.map(|group| self.multiples[group][part])));
        let (one, miss) = (Lanes::splat(1.0), expected_miss * size);
        let lightness = shape.max(one);
        Spread {
            core: miss * shape.min(one) * WIDTHS[0],
            tail: miss * WIDTHS[1],
            tail_share: Lanes::splat(TAIL_SHARE) / lightness,
            futures_share: share * lightness / (share * (lightness - 1.0) + 1.0),
            futures_scale: (shape / LIGHT).max(one).sqrt(),
        }
    }

    /// The `outcome` has taken `steps` to arrive. The longer, the slower it must move, or it would overshoot.
    pub fn learn(&mut self, probe: &Probe, outcome: Vec3, steps: f32) {
        let (group, part) = (GROUPS[usize::from(probe.knot) % GROUPS.len()], usize::from(probe.is_tail));
        let (multiples, outcomes) = (&mut self.multiples[group], &mut self.outcomes[group][part]);
        *outcomes += 1.0;
        let rate = RATE * (10.0 / steps).min(1.0) + YOUTHFUL_RATE / (*outcomes + 25.0 + 5.0 * steps);
        let outside = f32::from(outcome.distance(probe.centre) > probe.radius);
        let gain = if probe.is_tail { 1.0 } else { SHAPE_GAINS[usize::from(multiples[0] > 1.0)] };
        let change = (outside + SHARES[part] - 1.0) * rate * gain;
        let [least, most] = [SHAPES, SIZES][part];
        multiples[part] = (multiples[part] * libm::expf(change)).max(least).min(most);
    }
}
