//! The textbook experts: a straight line, a steady acceleration, a steady turn, and a fall to the floor.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::run::Run;
use super::smooth_line::SmoothLine;
use crate::tracker::curve::Curve;
use crate::tracker::intake::{Link, Track};

/// The steps over which the two smoothed lines forget.
const SMOOTHING: [f64; 2] = [2.5, 16.0];
/// Movement is level when it climbs by less than this share of its speed.
const LEVEL: f64 = 1e-3;
/// Two falls in a row show gravity if they differ by less than this share.
const STEADY_FALL: f64 = 0.15;

/// One player's textbook forecasts, in the game's unit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Kinematics {
    pub run: Run,
    /// The same for the platform that carries them.
    pub ride: Run,
    pub smoothed: [SmoothLine; 2],
    /// The curve that best fits the last second, exactly or not.
    pub fitted: Curve,
    /// The height at which they last moved on the level, and how fast they have been seen to fall.
    floor: Option<f64>,
    gravity: f64,
    pub is_airborne: bool,
    pub is_on_grid: bool,
}

impl Kinematics {
    /// Those of a player who is known only to be moving at `velocity`.
    pub fn steady(velocity: DVec3) -> Self {
        let mut steady = Self { fitted: Curve::line(velocity), ..Self::default() };
        steady.smoothed.iter_mut().for_each(|line| line.add(1.0, velocity, 1.0));
        steady
    }

    /// Ends the runs, for a clock or a level that has changed.
    pub fn restart(&mut self) {
        *self = Self { gravity: self.gravity, run: self.run.restarted(), ..Self::default() };
    }

    /// Takes in the newest sample of `track`. `refit` asks for the longer fit too, which changes slowly.
    pub fn update(&mut self, track: &Track, up: Vec3, refit: bool) {
        let (frames, seconds) = (track.frames(), track.intervals()[1]);
        self.is_on_grid = track.is_on_grid();
        if track.link() == Link::Jump {
            self.floor = None;
        }
        for (line, steps) in self.smoothed.iter_mut().zip(SMOOTHING) {
            if track.duration() > 0.0 {
                line.add(seconds, frames[0] * seconds, steps * track.step());
            } else {
                *line = SmoothLine::default();
            }
        }
        if refit {
            self.fitted = self.run.refit(track);
        }
        self.run.update(track, |sample| sample.position);
        if track.platform() == DVec3::ZERO {
            self.ride = Run::starting(track.newest().time);
        } else {
            self.ride.update(track, |sample| sample.carried);
        }

        let [now, before, earlier] = [0, 1, 2].map(|frame| frames[frame].dot(up.as_dvec3()));
        // The top of an arc is level too, for a moment.
        let bend = self.run.exact().map_or(0.0, |curve| curve.acceleration.dot(up.as_dvec3()));
        let is_level = now.abs().max(before.abs()).max(bend.abs() * 0.1) <= LEVEL * frames[0].length();
        if is_level && track.duration() > 0.0 {
            self.floor = Some(track.newest().position.dot(up.as_dvec3()));
        }
        let [fall, fall_before] = [before - now, earlier - before].map(|slowing| slowing / seconds);
        if (fall - fall_before).abs() < STEADY_FALL * fall && fall * seconds > LEVEL * frames[0].length() {
            self.gravity += (fall - self.gravity) * if self.gravity > 0.0 { 0.2 } else { 1.0 };
        }
        let has_leapt = now > 0.0 && -fall > 2.0 * self.gravity;
        self.is_airborne = self.gravity > 0.0 && now != 0.0 && (fall > 0.5 * self.gravity || has_leapt);
    }

    /// How far the player is above the last floor that they were on.
    pub fn height(&self, track: &Track, up: Vec3) -> Option<f64> {
        Some(track.newest().position.dot(up.as_dvec3()) - self.floor?)
    }

    /// The curve that the player has been following exactly; or else a line at `velocity`, or a fall if in the air.
    pub fn textbook(&self, track: &Track, velocity: DVec3, up: Vec3) -> Curve {
        let curve = self.run.exact().unwrap_or_else(|| {
            let acceleration = up.as_dvec3() * if self.is_airborne { -self.gravity } else { 0.0 };
            // A measured velocity is that of half a frame ago.
            let age = if track.given_velocity().is_some() { 0.0 } else { 0.5 * track.window() };
            Curve { acceleration, ..Curve::line(velocity + acceleration * age) }
        });
        let is_fall = curve.acceleration.dot(up.as_dvec3()) < -0.98 * curve.acceleration.length();
        let depth = self.height(track, up).filter(|&depth| is_fall && depth >= 0.0 && curve.spin.length() < 0.2);
        Curve { floor: depth.map(|depth| (up, depth)), ..curve }
    }
}
