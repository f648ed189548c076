//! A [`State`] and [`Controls`] with lengths in seconds of running, as the layers use them.

use glam::Vec3;

use crate::angles::{wrap_degrees, yaw_of};
use crate::imitate::navigation::Map;
pub(crate) use crate::stitch::Command;

use crate::imitate::scale::Scale;
use crate::imitate::{Controls, State};

/// How much of each frame's length goes into the estimate of the next.
const FRAME_SMOOTHING: f64 = 0.2;

/// The agent's body on this frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    /// Seconds played so far. Unlike the game's clock, it never runs backwards or skips.
    pub time: f64,
    /// Seconds since the last frame.
    pub elapsed: f32,
    /// Seconds that the coming frame is expected to last.
    pub frame: f32,
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    /// The nearest waypoint.
    pub node: usize,
    /// Nothing joins this frame to the last.
    pub jumped: bool,
    pub teleported: bool,
    pub collision: Option<Vec3>,
    pub bump: Option<Vec3>,
}

/// Follows the game's clock, to make a [`Body`] of each [`State`].
#[derive(Clone, Debug, Default)]
pub(crate) struct BodyReader {
    last_time: Option<f64>,
    frame: Option<f64>,
    body: Body,
}

impl BodyReader {
    /// `None` if the state is not made of numbers.
    pub fn read(&mut self, map: &Map, state: &State) -> Option<Body> {
        if !state.is_finite() {
            return None;
        }
        let scale = &map.scale;
        let elapsed = self.last_time.replace(state.time).and_then(|last| scale.elapsed(last, state.time));
        let jumped = state.jumped() || elapsed.is_none();
        let moved_on = elapsed.filter(|&elapsed| elapsed > 1e-6 && !state.spawned);
        if let Some(elapsed) = moved_on {
            self.frame = Some(self.frame.map_or(elapsed, |frame| frame + FRAME_SMOOTHING * (elapsed - frame)));
        }
        let (position, yaw) = (scale.point(state.position), wrap_degrees(state.yaw) as f32);
        let contact = |point: Option<glam::DVec3>| point.filter(|point| point.is_finite()).map(|at| scale.point(at));
        self.body = Body {
            time: self.body.time + elapsed.unwrap_or(0.0),
            elapsed: elapsed.unwrap_or(0.0) as f32,
            frame: self.frame.unwrap_or(scale.tick) as f32,
            position,
            velocity: scale.vector(state.velocity),
            yaw,
            pitch: state.pitch.clamp(-180.0, 180.0) as f32,
            node: map.nearest(position),
            jumped,
            teleported: state.teleported,
            collision: contact(state.collision),
            bump: contact(state.bump),
        };
        Some(self.body)
    }
}

impl Command {
    /// Stands still.
    pub fn hold(body: &Body) -> Self {
        Self { yaw: body.yaw, pitch: body.pitch, ..Self::default() }
    }

    /// Moves at `velocity`, looking the way it goes.
    pub fn ahead(body: &Body, velocity: Vec3) -> Self {
        let yaw = if velocity.truncate() == glam::Vec2::ZERO {
            body.yaw
        } else {
            yaw_of(velocity.truncate().as_dvec2()) as f32
        };
        Self { velocity, yaw, ..Self::default() }
    }

    /// Runs straight at `target`, and does not overshoot it.
    pub fn towards(body: &Body, target: Vec3) -> Self {
        Self::ahead(body, ((target - body.position) / body.frame).clamp_length_max(1.0))
    }

    pub fn controls(&self, scale: &Scale) -> Controls {
        Controls {
            velocity: scale.game_vector(self.velocity),
            yaw: wrap_degrees(self.yaw.into()),
            pitch: self.pitch.into(),
            jump: self.jump,
            fire: self.fire,
            weapon: self.weapon,
            action: self.action,
        }
    }
}
