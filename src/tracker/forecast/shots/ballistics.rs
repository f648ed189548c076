//! When, and in which direction, a shot meets a moving point. Lengths are a forecast's offsets.

use glam::{DVec3, Vec3};

use super::meeting::{Meeting, Sample};
use super::motion::{Motion, Terms};
use crate::tracker::{Forecast, Projectile};

/// The first steps of the search for a flight time, as a share of the forecast's reach.
const SEARCH_STEP: f64 = 1.0 / 20.0;
/// No shot flies for more seconds than this.
const LONGEST_FLIGHT: f64 = 3600.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub direction: Vec3,
    pub time: f32,
    /// The distance covered along the launch direction, which hitscan covers in no time.
    pub range: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Launcher {
    muzzle: DVec3,
    motion: Motion,
    inherited: DVec3,
    gravity: DVec3,
    is_high_arc: bool,
    pub wind_up: f32,
    longest_flight: f64,
    longest_range: f64,
    search_step: f64,
}

impl Launcher {
    pub fn new(forecast: &Forecast, muzzle: DVec3, projectile: &Projectile) -> Self {
        let (pace, up) = (f64::from(forecast.pace), forecast.world.up);
        let Motion { speed, drag, thrust, top_speed } = projectile.motion;
        let gravity = up.to_z_up(projectile.whole_gravity(up)) / pace;
        Self {
            muzzle: forecast.offset_of(muzzle).as_dvec3(),
            motion: Motion { speed: speed / pace, drag, thrust: thrust / pace, top_speed: top_speed / pace },
            inherited: up.to_z_up(projectile.inherited) / pace,
            gravity,
            is_high_arc: projectile.is_high_arc && gravity != DVec3::ZERO,
            wind_up: projectile.wind_up as f32,
            longest_flight: projectile.life.min(LONGEST_FLIGHT),
            longest_range: projectile.range / pace,
            search_step: forecast.reach() * SEARCH_STEP,
        }
    }

    pub fn is_hitscan(&self) -> bool {
        self.motion.speed > 1e12
    }

    /// What moves the shot wherever it is aimed.
    fn carried(&self, terms: Terms) -> DVec3 {
        self.inherited * terms.coast + self.gravity * terms.fall
    }

    pub fn point(&self, flight: &Flight) -> Vec3 {
        if self.is_hitscan() {
            return self.muzzle.as_vec3() + flight.direction * flight.range;
        }
        let terms = self.motion.at(flight.time.into());
        (self.muzzle + self.carried(terms) + flight.direction.as_dvec3() * terms.range).as_vec3()
    }

    /// The direction in which the shot arrives, and the inverse of its speed then.
    pub fn arrival(&self, flight: &Flight) -> (Vec3, f32) {
        if self.is_hitscan() {
            return (flight.direction, 0.0);
        }
        let rates = self.motion.rates_at(flight.time.into());
        let velocity = flight.direction * rates.range as f32 + self.carried(rates).as_vec3();
        (velocity.normalize_or(flight.direction), velocity.length().max(1e-6).recip())
    }

    /// The flight that meets `target`, which gives a point for a time since the forecast's.
    ///
    /// The high arc is where the target passes out of the shot's reach again.
    pub fn meet(&self, target: impl Fn(f32) -> Vec3) -> Option<Flight> {
        let from_muzzle = |time: f64| target(self.wind_up + time as f32).as_dvec3() - self.muzzle;
        let is_in_range =
            |time: f64| self.longest_range.is_infinite() || from_muzzle(time).length() <= self.longest_range;
        let Sample { time, gap, .. } = if self.is_hitscan() {
            is_in_range(0.0).then(|| Sample { time: 0.0, gap: from_muzzle(0.0), range: 0.0 })?
        } else {
            let sample = |time: f64| {
                let terms = self.motion.at(time);
                Sample { time, gap: from_muzzle(time) - self.carried(terms), range: terms.range }
            };
            let accepts = |met: &Sample, is_leaving: bool| (is_leaving || !self.is_high_arc) && is_in_range(met.time);
            Meeting::first(sample, accepts, self.search_step, self.longest_flight)?
        };
        let gap = gap.as_vec3();
        Some(Flight { direction: gap.normalize_or(Vec3::X), time: time as f32, range: gap.length() })
            .filter(|flight| flight.range.is_finite())
    }
}
