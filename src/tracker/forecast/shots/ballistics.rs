//! When, and in which direction, a shot meets a moving point. Lengths are a forecast's offsets.

use glam::{DVec3, Vec3};

use crate::tracker::{Forecast, Projectile};

/// The forecast's reach is scanned in this many steps for a time at which the shot can arrive.
const SCAN_STEPS: usize = 48;
/// Steps of false position that refine that time.
const REFINEMENTS: usize = 12;
/// A shot that arrives within this distance has arrived.
const TOLERANCE: f32 = 1e-5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub direction: Vec3,
    pub time: f32,
    /// The distance that the launch speed alone covers, which hitscan does in no time.
    pub range: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Launcher {
    muzzle: Vec3,
    speed: f32,
    inherited: Vec3,
    gravity: f32,
    is_high_arc: bool,
    pub wind_up: f32,
    longest_flight: f32,
}

impl Launcher {
    pub fn new(forecast: &Forecast, muzzle: DVec3, projectile: &Projectile) -> Self {
        let pace = f64::from(forecast.pace);
        Self {
            muzzle: forecast.offset_of(muzzle),
            speed: (projectile.speed / pace) as f32,
            inherited: (forecast.up.to_z_up(projectile.inherited) / pace).as_vec3(),
            gravity: (projectile.gravity / pace) as f32,
            is_high_arc: projectile.is_high_arc && projectile.gravity > 0.0,
            wind_up: projectile.wind_up as f32,
            longest_flight: (forecast.reach() - projectile.wind_up) as f32,
        }
    }

    pub fn is_hitscan(&self) -> bool {
        self.speed > 1e12
    }

    /// Where the shot would be after `time` if it were dropped from the muzzle.
    fn dropped(&self, time: f32) -> Vec3 {
        self.muzzle + self.inherited * time - Vec3::Z * (0.5 * self.gravity * time * time)
    }

    pub fn point(&self, flight: &Flight) -> Vec3 {
        let range = if self.is_hitscan() { flight.range } else { self.speed * flight.time };
        self.dropped(flight.time) + flight.direction * range
    }

    /// The direction in which the shot arrives, and the inverse of its speed then.
    pub fn arrival(&self, flight: &Flight) -> (Vec3, f32) {
        if self.is_hitscan() {
            return (flight.direction, 0.0);
        }
        let velocity = flight.direction * self.speed + self.inherited - Vec3::Z * (self.gravity * flight.time);
        (velocity.normalize_or(flight.direction), velocity.length().max(1e-6).recip())
    }

    /// The flight that meets `target`, which gives a point for a time since the forecast's.
    pub fn meet(&self, target: impl Fn(f32) -> Vec3) -> Option<Flight> {
        if self.longest_flight < 0.0 {
            return None;
        }
        let gap = |time: f32| target(self.wind_up + time) - self.dropped(time);
        let time =
            if self.is_hitscan() { 0.0 } else { self.flight_time(|time| gap(time).length() - self.speed * time)? };
        let gap = gap(time);
        Some(Flight { direction: gap.normalize_or(Vec3::X), time, range: gap.length() })
            .filter(|_| gap.length().is_finite())
    }

    /// `shortfall` is negative while the shot can reach the target. The low arc is where that begins, and the high
    /// arc where it ends.
    fn flight_time(&self, shortfall: impl Fn(f32) -> f32) -> Option<f32> {
        let mut before = (0.0, shortfall(0.0));
        if before.1 <= 0.0 && !self.is_high_arc {
            return Some(0.0);
        }
        for step in 1..=SCAN_STEPS {
            let time = self.longest_flight * step as f32 / SCAN_STEPS as f32;
            let after = (time, shortfall(time));
            if (before.1 > 0.0) != (after.1 > 0.0) && (after.1 > 0.0) == self.is_high_arc {
                return Some(root_between(before, after, shortfall));
            }
            before = after;
        }
        None
    }
}

/// The Illinois method, between two points of opposite sign.
fn root_between(mut kept: (f32, f32), mut newest: (f32, f32), function: impl Fn(f32) -> f32) -> f32 {
    for _ in 0..REFINEMENTS {
        if newest.1.abs() < TOLERANCE {
            break;
        }
        let x = newest.0 - newest.1 * (newest.0 - kept.0) / (newest.1 - kept.1);
        let next = (x, function(x));
        kept = if (next.1 > 0.0) == (newest.1 > 0.0) { (kept.0, kept.1 * 0.5) } else { newest };
        newest = next;
    }
    newest.0
}
