//! Keeps a forecast's own path on the navmesh, and out of closed doors.

use glam::Vec3;

use crate::navmesh::{Navmesh, Spot};
use crate::tracker::forecast::Forecast;
use crate::tracker::path::{KNOTS, NEAR, Path};

/// A path may leave the navmesh by this many seconds of travel, since a mesh stops short of its walls.
const MARGIN: f32 = 0.05;

/// What a navmesh says of a forecast's path. Lengths are in seconds of travel.
#[derive(Default)]
pub(crate) struct Walls {
    /// What to add to the path.
    pub correction: Path,
    /// The floor under each near knot, from the player's height.
    pub floors: [Option<f32>; NEAR],
}

impl Walls {
    /// The player is at the navmesh's point `start`. A `blind` share of the path was made without knowing the level.
    ///
    /// The rest may round a corner or drop from a ledge between two knots, so only a door stops it.
    pub fn new(navmesh: &Navmesh, start: Vec3, forecast: &Forecast, blind: f32) -> Option<Self> {
        let (mut from, mut walls, pace) = (navmesh.locate(start, None)?, Self::default(), forecast.pace);
        let slack = MARGIN * pace + (from.point - start).truncate().length();
        let walk = |from: Spot, to: Vec3| {
            let (direction, length) = (to - from.point).truncate().normalize_and_length();
            let ray = navmesh.ray(from, direction, length);
            (ray, ray.distance >= length - slack)
        };
        for knot in 0..KNOTS {
            let wanted = start + forecast.centre.at(knot) * pace;
            let (ray, is_clear) = walk(from, wanted);
            let beside = || navmesh.floor_below(wanted).or_else(|| navmesh.locate(wanted, None));
            let (point, spot) = match (!is_clear && !ray.is_at_door).then(beside).flatten() {
                Some(goal) if blind < 0.02 => (goal.point, goal),
                Some(goal) => {
                    let (ray, is_clear) = walk(from, goal.point);
                    (goal.point.lerp(ray.end.point, blind), if is_clear || blind < 0.5 { goal } else { ray.end })
                }
                None => (ray.end.point, ray.end),
            };
            let (direction, length) = (point - wanted).with_z(0.0).normalize_and_length();
            if length > slack {
                let margin = if ray.is_at_door { 0.0 } else { slack };
                walls.correction.set(knot, direction * ((length - margin) / pace));
            }
            if let Some(floor) = walls.floors.get_mut(knot) {
                *floor = Some((spot.point.z - start.z) / pace);
            }
            from = spot;
        }
        Some(walls)
    }
}
