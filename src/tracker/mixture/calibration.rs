//! Widens or narrows the distribution until its radii hold the shares of outcomes that they claim.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::learn::lanes::Lanes;
use crate::tracker::Forecast;
use crate::tracker::path::{FAR, HORIZON, NEAR};

/// The core's width answers to the first share, and the tail's to the second.
const SHARES: [f32; 2] = [0.5, 0.9];
/// Those widths before anything is learned, as multiples of the expected miss.
const FIRST_WIDTHS: [f32; 2] = [0.8, 1.3];
/// Knots are calibrated in three groups: the first half of the horizon, the second, and beyond it.
const GROUPS: [usize; 8] = [0, 0, 1, 1, 2, 2, 2, 2];
/// The slowest that a width changes for each outcome, and what is added to that at first, divided by the outcomes so far.
const RATE: f32 = 0.06;
const YOUTHFUL_RATE: f32 = 14.0;
/// A core this much narrower than at first shows that the futures themselves are spread too widely.
const NARROW_CORE: f32 = 0.25;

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
        // A player who stands still is mostly just where they were forecast, which says nothing of the core.
        (is_tail || forecast.velocity != Vec3::ZERO).then(|| {
            let radius = forecast.cloud(forecast.knots.time(knot)).radius(SHARES[usize::from(is_tail)]);
            Self { knot: knot as u8, is_tail, centre: forecast.centre.at(knot), radius }
        })
    }
}

/// A width grows when an outcome falls outside its radius and shrinks when not, which holds the share in the long run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Calibration {
    multiples: [[f32; 2]; 3],
    outcomes: [[f32; 2]; 3],
}

impl Calibration {
    pub fn new() -> Self {
        Self { multiples: [[1.0; 2]; 3], outcomes: [[0.0; 2]; 3] }
    }

    /// Adapts quickly again, for a match that may be of another game.
    pub fn loosen(&mut self) {
        self.outcomes = [[0.0; 2]; 3];
    }

    fn multiple(&self, part: usize) -> Lanes {
        Lanes(GROUPS.map(|group| self.multiples[group][part]))
    }

    /// The widths of the core and of the tail.
    pub fn widths(&self, expected_miss: Lanes) -> [Lanes; 2] {
        [0, 1].map(|part| self.multiple(part) * expected_miss * FIRST_WIDTHS[part])
    }

    /// How far to draw the futures in towards the centre.
    pub fn futures_scale(&self) -> Lanes {
        (self.multiple(0) / NARROW_CORE).min(Lanes::splat(1.0))
    }

    /// The `outcome` has taken `steps` to arrive. The longer, the slower a width must move, or it would overshoot.
    pub fn learn(&mut self, probe: &Probe, outcome: Vec3, steps: f32) {
        let (group, part) = (GROUPS[usize::from(probe.knot) % GROUPS.len()], usize::from(probe.is_tail));
        let (multiples, outcomes) = (&mut self.multiples[group], &mut self.outcomes[group][part]);
        *outcomes += 1.0;
        let rate = RATE * (10.0 / steps).min(1.0) + YOUTHFUL_RATE / (*outcomes + 25.0 + 5.0 * steps);
        let outside = f32::from(outcome.distance(probe.centre) > probe.radius);
        let change = (outside + SHARES[part] - 1.0) * rate * if probe.is_tail { 1.0 } else { 0.6 };
        multiples[part] = (multiples[part] * libm::expf(change)).max(0.01).min(300.0);
        // The tail matters more, so it can narrow the core too.
        multiples[0] = multiples[0].min(2.0 * multiples[1]);
    }
}
