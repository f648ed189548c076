//! Where the floor is, for shots that burst on it.

use glam::Vec3;

use crate::tracker::Forecast;
use crate::tracker::path::KNOTS;

/// A path is on a floor where it climbs no more steeply than this, give or take [`LEVEL_SPEED`].
const STEEPEST_FLOOR: f32 = 0.6;
/// Nor may its upward speed change by more than this many paces, as it does in a jump.
const LEVEL_SPEED: f32 = 0.1;
/// Floor within this distance is the same floor, in seconds of travel at the pace.
const NEAR: f32 = 0.1;

impl Forecast {
    /// The height of the floor under `offset`, from the navmesh or else from where futures run level, `feet` above it.
    pub(crate) fn floor_below(&self, offset: Vec3, feet: f32) -> Option<f32> {
        let apart = |&knot: &usize| (self.centre.at(knot) - offset).truncate().length();
        let nearest = (0..self.floors.len()).min_by(|a, b| apart(a).total_cmp(&apart(b)));
        if let Some(floor) = nearest.and_then(|knot| self.floors[knot]) {
            return Some(((floor - self.position.z) / f64::from(self.pace)) as f32);
        }
        // A forecast may fall through the floor that its futures land on.
        let highest = offset.z.max(0.0) + NEAR;
        let (mut heights, mut nearness) = (0.0, 0.0);
        let span = |knot: usize| self.knots.span(self.knots.time(knot));
        for knot in 0..KNOTS {
            let (now, earlier) = (span(knot), knot.checked_sub(1).map(span));
            let carried = self.drift * earlier.map_or(0.0, |earlier| self.knots.time(earlier.knot));
            self.parts(self.knots.time(knot), |_, apart, weight, _| {
                let path = self.centre + *apart;
                let point = earlier.map_or(Vec3::ZERO, |earlier| path.at(earlier.knot)) + carried;
                let velocity = now.velocity(&path);
                let rise = earlier.map_or(self.velocity.z, |earlier| earlier.velocity(&path).z);
                if (velocity.z - rise).abs() <= LEVEL_SPEED
                    && velocity.z.abs() <= STEEPEST_FLOOR * velocity.truncate().length() + LEVEL_SPEED
                    && point.z <= highest
                {
                    let apart = point.distance_squared(offset) + NEAR * NEAR;
                    let near = weight / (apart * apart);
                    (heights, nearness) = (heights + near * point.z, nearness + near);
                }
            });
        }
        (nearness > 0.0).then(|| heights / nearness - feet)
    }
}
