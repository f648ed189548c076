//! Karpov's five ways of being stuck.

use glam::Vec3;

use crate::imitate::navigation::Map;
use crate::imitate::navigator::body::Body;

/// The distance that the agent may try to run within one waypoint's cell, and on one spot.
const SAME_WAYPOINT_EFFORT: f32 = 3.0;
const STILL_EFFORT: f32 = 0.5;
/// The radius of that spot.
const STILL_RADIUS: f32 = 0.06;
/// The distance that it may try to run while pressed against something.
const CONTACT_EFFORT: f32 = 0.2;
/// Sliding along a wall at more than this share of the speed that was asked for is not being stuck.
const SLIDING: f32 = 0.5;
/// Off the grid is this many times further from a waypoint than the player ever was.
const OFF_GRID: f32 = 1.5;
/// An agent that roams looks for its own way off a wall, and is given this many times as long.
const ROAMING_PATIENCE: f32 = 2.5;

/// Why an agent counts as stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    /// It keeps running, but stays by one waypoint.
    SameWaypoint,
    /// It tries to run, but stays on one spot.
    Still,
    /// It is pressed against the level.
    Colliding,
    /// It is pressed against something that moves.
    Bumping,
    /// It is far from every waypoint.
    OffGrid,
}

/// Counts effort rather than time, so that an agent which chooses to wait is not stuck.
#[derive(Clone, Debug, Default)]
pub(crate) struct Detector {
    node: usize,
    in_cell: f32,
    spot: Vec3,
    on_spot: f32,
    in_contact: f32,
}

impl Detector {
    /// `asked` is the velocity that was commanded for the frame just past. An agent that `roams` may leave the grid, or stay by one waypoint.
    pub fn check(&mut self, map: &Map, body: &Body, asked: Vec3, roams: bool) -> Option<Stuck> {
        let effort = asked.length() * body.elapsed;
        if body.jumped || body.node != self.node {
            (self.node, self.in_cell) = (body.node, -effort);
        }
        if body.jumped || body.position.distance(self.spot) > STILL_RADIUS {
            (self.spot, self.on_spot) = (body.position, -effort);
        }
        self.in_cell += effort;
        self.on_spot += effort;
        let is_held = body.collision.or(body.bump).is_some() && body.velocity.length() < SLIDING * asked.length();
        self.in_contact = if is_held && !body.jumped { self.in_contact + effort } else { 0.0 };

        let patience = if roams { ROAMING_PATIENCE } else { 1.0 };
        let radius = map.radius.max(STILL_RADIUS);

        if self.in_contact > patience * CONTACT_EFFORT {
            Some(if body.collision.is_some() { Stuck::Colliding } else { Stuck::Bumping })
        } else if self.on_spot > patience * STILL_EFFORT {
            Some(Stuck::Still)
        } else if roams {
            None
        } else if self.in_cell > SAME_WAYPOINT_EFFORT + 2.0 * radius {
            Some(Stuck::SameWaypoint)
        } else {
            (body.position.distance(map.nodes[body.node]) > OFF_GRID * radius).then_some(Stuck::OffGrid)
        }
    }
}
