//! A future as a few knots: four out to the horizon, and four beyond it.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::learn::lanes::{LANES, Lanes};

pub(crate) const KNOTS: usize = LANES;
/// The knots out to the horizon, which the online learners predict.
pub(crate) const NEAR: usize = 4;
/// The knots beyond the horizon.
pub(crate) const FAR: usize = KNOTS - NEAR;
/// The knot at the horizon.
pub(crate) const HORIZON: usize = NEAR - 1;
/// Forecasts reach at least this many seconds, for players who are out of sight.
const LEAST_REACH: f64 = 5.0;

/// Movement is searched and learned in steps of this many seconds, unless the horizon is short or sightings are sparse.
pub(crate) const LONGEST_STEP: f64 = 0.05;

/// No velocity counts as more than this many paces, so that one glitch cannot swamp a learner.
pub(crate) const FASTEST: f32 = 12.0;

/// Each knot's number.
pub(crate) const ORDER: Lanes = Lanes([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);

/// The near knots of a path: each x, then each y, then each z.
pub(crate) type Near = [f32; 3 * NEAR];

/// The time of each knot, in seconds from now.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Knots(pub Lanes);

impl Knots {
    pub fn new(horizon: f64) -> Self {
        let growth = (LEAST_REACH / horizon).max(2.0).sqrt().sqrt();
        let mut time = 0.0;
        Self(Lanes(from_fn(|knot| {
            time = if knot < NEAR { horizon * (knot + 1) as f64 / NEAR as f64 } else { time * growth };
            time as f32
        })))
    }

    pub fn time(&self, knot: usize) -> f32 {
        self.0.0[knot]
    }

    /// The geometric mean of the horizon and half a second: how near a place must be grows slower than the horizon.
    pub fn effective_horizon(&self) -> f32 {
        (0.5 * self.time(HORIZON)).sqrt()
    }

    /// The least time between ordinary searches.
    pub fn shortest_step(&self) -> f64 {
        (f64::from(self.time(HORIZON)) / 5.0).min(LONGEST_STEP)
    }

    pub fn reach(&self) -> f32 {
        self.time(KNOTS - 1)
    }

    /// The displacement at each knot at a steady `velocity`.
    pub fn straight(&self, velocity: Vec3) -> Path {
        Path::splat(velocity) * self.0
    }

    /// The knots' times, capped at the horizon.
    pub fn near_times(&self) -> Lanes {
        Lanes(from_fn(|knot| self.time(knot.min(HORIZON))))
    }

    /// Whether a player could have moved along `path`.
    pub fn is_plausible(&self, path: &Path) -> bool {
        let limits = self.near_times() * FASTEST;
        path.length_squared().0.into_iter().zip(limits.0).all(|(square, limit)| square < limit * limit)
    }

    /// Where `seconds` falls among the knots. Times outside them, and NaN, go to an end.
    pub fn span(&self, seconds: f32) -> Span {
        let seconds = seconds.max(0.0).min(self.reach());
        let knot = self.0.0[..KNOTS - 1].iter().filter(|&&time| time < seconds).count();
        let start = self.time_before(knot);
        let length = self.time(knot) - start;
        Span { knot, share: (seconds - start) / length, length }
    }

    fn time_before(&self, knot: usize) -> f32 {
        knot.checked_sub(1).map_or(0.0, |before| self.time(before))
    }

    /// The velocity along `path` just after each knot.
    pub fn slopes(&self, path: &Path) -> Path {
        let next =
            |lanes: Lanes| Lanes(from_fn(|knot| lanes.0[(knot + 1).min(KNOTS - 1)] - lanes.0[knot.min(KNOTS - 2)]));
        Path(path.0.map(|axis| next(axis) / next(self.0)))
    }

    /// A smooth curve through the knots of `path`, which sets out at `velocity`. Past the last, it slows to a halt.
    pub fn curve(&self, path: &Path, velocity: Vec3, seconds: f32) -> Vec3 {
        let Span { knot, share, length } = self.span(seconds);
        let chord = |knot: usize| (path.at(knot) - path.before(knot)) / (self.time(knot) - self.time_before(knot));
        let slope_in = if knot == 0 { velocity } else { (chord(knot - 1) + chord(knot)) * 0.5 };
        // Past the horizon, knots rest on other evidence, so they do not bend the curve before it.
        let slope_out = match knot {
            HORIZON => chord(knot) * 2.0 - slope_in,
            _ if knot == KNOTS - 1 => chord(knot),
            _ => (chord(knot) + chord(knot + 1)) * 0.5,
        };
        let (chord, rest) = (chord(knot), 1.0 - share);
        let bend = ((slope_in - chord) * rest - (slope_out - chord) * share) * (share * rest * length);
        let overtime = self.reach() - self.reach() * self.reach() / seconds.max(self.reach());
        path.before(knot).lerp(path.at(knot), share) + bend + chord * overtime
    }
}

/// A time between two knots.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    /// The knot that ends the span.
    pub knot: usize,
    /// How far through the span the time is, from 0 to 1.
    pub share: f32,
    /// The span's length in seconds.
    pub length: f32,
}

impl Span {
    /// The value at this time of something that starts at zero.
    pub fn of(self, values: &Lanes) -> f32 {
        let before = self.knot.checked_sub(1).map_or(0.0, |before| values.0[before]);
        before + (values.0[self.knot] - before) * self.share
    }

    pub fn point(self, path: &Path) -> Vec3 {
        path.before(self.knot).lerp(path.at(self.knot), self.share)
    }

    pub fn velocity(self, path: &Path) -> Vec3 {
        (path.at(self.knot) - path.before(self.knot)) / self.length
    }
}

/// The displacement at each knot, as one set of lanes for each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Path(pub [Lanes; 3]);

impl Path {
    /// The same displacement at every knot.
    #[inline(always)]
    pub fn splat(point: Vec3) -> Self {
        Self([Lanes::splat(point.x), Lanes::splat(point.y), Lanes::splat(point.z)])
    }

    /// The path that stays put after the horizon.
    #[inline(always)]
    pub fn from_near(near: &Near) -> Self {
        let axis = |start: usize| {
            let (a, b, c, d) = (near[start], near[start + 1], near[start + 2], near[start + 3]);
            Lanes([a, b, c, d, d, d, d, d])
        };
        Self([axis(0), axis(NEAR), axis(2 * NEAR)])
    }

    pub fn near(&self) -> Near {
        from_fn(|index| self.0[index / NEAR].0[index % NEAR])
    }

    #[inline(always)]
    pub fn at(&self, knot: usize) -> Vec3 {
        Vec3::new(self.0[0].0[knot], self.0[1].0[knot], self.0[2].0[knot])
    }

    fn before(&self, knot: usize) -> Vec3 {
        knot.checked_sub(1).map_or(Vec3::ZERO, |before| self.at(before))
    }

    #[inline(always)]
    pub fn set(&mut self, knot: usize, point: Vec3) {
        (self.0[0].0[knot], self.0[1].0[knot], self.0[2].0[knot]) = point.into();
    }

    /// Sets `knot` and every later one.
    pub fn set_from(&mut self, knot: usize, point: Vec3) {
        for (axis, value) in self.0.iter_mut().zip(point.to_array()) {
            *axis = axis.zip(ORDER, |old, order| if order < knot as f32 { old } else { value });
        }
    }

    /// The product, axis by axis and knot by knot.
    #[inline(always)]
    pub fn times(&self, other: &Self) -> Self {
        Self([self.0[0] * other.0[0], self.0[1] * other.0[1], self.0[2] * other.0[2]])
    }

    #[inline(always)]
    pub fn dot(&self, vector: Vec3) -> Lanes {
        self.0[0] * vector.x + self.0[1] * vector.y + self.0[2] * vector.z
    }

    #[inline(always)]
    pub fn length_squared(&self) -> Lanes {
        self.0[0] * self.0[0] + self.0[1] * self.0[1] + self.0[2] * self.0[2]
    }
}

impl Add for Path {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl Sub for Path {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}

impl<T: Copy> Mul<T> for Path
where
    Lanes: Mul<T, Output = Lanes>,
{
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: T) -> Self {
        Self([self.0[0] * scale, self.0[1] * scale, self.0[2] * scale])
    }
}
