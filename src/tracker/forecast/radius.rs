//! Calibrated radii: how far the player strays from the forecast, for each share of outcomes.

use serde::{Deserialize, Serialize};

use crate::learn::lanes::Lanes;
use crate::tracker::path::{KNOTS, Knots, Span};

/// The shares of outcomes that have a radius of their own. Others are interpolated.
const SHARES: [f32; 6] = [0.1, 0.3, 0.5, 0.7, 0.9, 0.98];
/// The radii before anything is learned, as multiples of the expected miss.
const FIRST_MULTIPLES: [f32; 6] = [0.25, 0.55, 0.85, 1.25, 2.0, 3.0];
/// How much of the expected miss comes from the futures' spread, and not from the mean of past misses.
const SPREAD_SHARE: f32 = 0.85;
/// The slowest that a multiple and the mean miss change, for each outcome.
const MULTIPLE_RATE: f32 = 0.02;
const MISS_RATE: f32 = 0.004;
/// What is added to that rate at first, divided by the outcomes so far.
const YOUTHFUL_RATE: f32 = 6.0;
/// An outcome that arrives within this many steps counts in full.
const PROMPT: f32 = 8.0;

/// Multiples grow when an outcome falls outside them and shrink when not, which holds each share in the long run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Calibration {
    multiples: [Lanes; SHARES.len()],
    mean_miss: Lanes,
    outcomes: Lanes,
}

impl Calibration {
    pub fn new(knots: &Knots) -> Self {
        Self { multiples: FIRST_MULTIPLES.map(Lanes::splat), mean_miss: knots.0 * 0.5, outcomes: Lanes::ZERO }
    }

    /// The expected miss at each knot, from the futures' spread. Knots that no future reaches have none.
    pub fn expected_miss(&self, spread: Lanes) -> Lanes {
        let mix = |spread: f32, mean: f32| if spread > 0.0 { mean + (spread - mean) * SPREAD_SHARE } else { mean };
        spread.zip(self.mean_miss, mix)
    }

    pub fn radii(&self, expected_miss: Lanes) -> Radii {
        let mut radii = self.multiples.map(|multiple| multiple * expected_miss);
        // A radius never narrows with a larger share.
        for share in 1..SHARES.len() {
            radii[share] = radii[share].zip(radii[share - 1], f32::max);
        }
        // Nor with time, once past the horizon.
        for radii in &mut radii {
            for knot in crate::tracker::path::NEAR..KNOTS {
                radii.0[knot] = radii.0[knot].max(radii.0[knot - 1] * 1.05);
            }
        }
        Radii(radii)
    }

    /// The outcome has taken `steps` to arrive. The longer, the slower a multiple must move, or it would overshoot.
    pub fn learn(&mut self, knot: usize, miss: f32, expected_miss: f32, steps: f32) {
        self.outcomes.0[knot] += 1.0;
        let youth = 1.0 / (self.outcomes.0[knot] + 10.0);
        self.mean_miss.0[knot] += (miss - self.mean_miss.0[knot]) * youth.max(MISS_RATE);
        let rate = (MULTIPLE_RATE * (PROMPT / steps).min(1.0) + YOUTHFUL_RATE / (self.outcomes.0[knot] + 10.0 * steps))
            .min(0.5);
        for (multiples, share) in self.multiples.iter_mut().zip(SHARES) {
            let multiple = &mut multiples.0[knot];
            let outside = f32::from(miss > *multiple * expected_miss);
            *multiple = (*multiple * (1.0 + (outside + share - 1.0) * rate)).clamp(1e-3, 1e3);
        }
    }
}

/// One forecast's radius at each knot, for each share.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Radii([Lanes; SHARES.len()]);

impl Radii {
    /// Radius against share, from nothing at zero to a cap at one.
    fn curve(&self, span: Span) -> [(f32, f32); SHARES.len() + 2] {
        let mut curve = [(0.0, 0.0); SHARES.len() + 2];
        for (point, (share, radii)) in curve[1..].iter_mut().zip(SHARES.into_iter().zip(&self.0)) {
            *point = (share, span.of(radii));
        }
        curve[SHARES.len() + 1] = (1.0, 2.0 * curve[SHARES.len()].1);
        curve
    }

    /// The radius that holds `share` of outcomes.
    pub fn radius(&self, span: Span, share: f32) -> f32 {
        interpolate(&self.curve(span), share)
    }

    /// The share of outcomes within `radius`.
    pub fn share(&self, span: Span, radius: f32) -> f32 {
        interpolate(&self.curve(span).map(|(share, radius)| (radius, share)), radius)
    }
}

fn interpolate(curve: &[(f32, f32)], x: f32) -> f32 {
    let x = x.max(0.0);
    let between = |pair: &[(f32, f32)]| pair[0].1 + (pair[1].1 - pair[0].1) * (x - pair[0].0) / (pair[1].0 - pair[0].0);
    curve.windows(2).find(|pair| x < pair[1].0).map_or(curve[curve.len() - 1].1, between)
}
