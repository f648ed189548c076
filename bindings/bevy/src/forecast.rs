//! The forecast as a component, in Bevy's own vectors.

use bevy::prelude::*;
use forecase::{DVec3, NoShot, Projectile};

pub(crate) fn vec3(point: DVec3) -> Vec3 {
    Vec3::from_array(point.as_vec3().to_array())
}

/// Where an [`Observed`](crate::Observed) entity will be, as of its last sighting.
///
/// It dereferences to [`forecase::Forecast`], which has routes, samples, cases, whereabouts and double precision. An NPC that loses
/// sight of the player can keep a clone.
#[derive(Component, Clone, Debug, Deref)]
pub struct Forecast {
    #[deref]
    pub(crate) exact: forecase::Forecast,
    pub(crate) player: u64,
}

impl Forecast {
    /// The entity's number in the [`Forecaster`](crate::Forecaster), for its behaviours and actions.
    pub fn player(&self) -> u64 {
        self.player
    }

    /// Seconds since the sighting that the forecast starts from. Add them to a shot's wind-up.
    pub fn age(&self, time: &Time) -> f64 {
        (time.elapsed_secs_f64() - self.time()).max(0.0)
    }

    /// The position with the least expected miss, `seconds` after that sighting.
    pub fn position_in(&self, seconds: f32) -> Vec3 {
        vec3(self.exact.position_in(seconds.into()))
    }

    /// A position to draw now, for `ahead` seconds on. It follows [`position_in`](Self::position_in), but takes about a
    /// tenth of a second over each change of mind.
    pub fn steady_position(&self, time: &Time, ahead: f32) -> Vec3 {
        vec3(self.exact.steady_position(time.elapsed_secs_f64(), ahead.into()))
    }

    /// The natural logarithm of the probability density at `point`.
    pub fn log_density(&self, seconds: f32, point: Vec3) -> f32 {
        self.exact.log_density(seconds.into(), point.to_array()) as f32
    }

    /// The radius round [`position_in`](Self::position_in) that holds `share` of outcomes, from 0 to 1.
    pub fn radius_in(&self, seconds: f32, share: f32) -> f32 {
        self.exact.radius_in(seconds.into(), share.into()) as f32
    }

    /// The point likeliest to be within `hit_radius` of the entity.
    pub fn aim_in(&self, seconds: f32, hit_radius: f32) -> Vec3 {
        vec3(self.exact.aim_in(seconds.into(), hit_radius.into()))
    }

    /// The shot from `muzzle` that is likeliest to hit.
    pub fn intercept(&self, muzzle: Vec3, projectile: Projectile) -> Result<Shot, NoShot> {
        self.exact.intercept(muzzle.to_array(), projectile).map(Shot::new)
    }

    /// One to four distinct shots, the best first, for the game to test against its walls.
    pub fn shots(&self, muzzle: Vec3, projectile: Projectile) -> Result<impl Iterator<Item = Shot>, NoShot> {
        Ok(self.exact.shots(muzzle.to_array(), projectile)?.map(Shot::new))
    }
}

/// How to fire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The direction in which to launch.
    pub direction: Dir3,
    /// Where the shot will be after its flight time.
    pub target: Vec3,
    /// Seconds from launch to the target; 0 for hitscan.
    pub flight_time: f32,
    /// The chance of a hit, from 0 to 1. For a shot at the floor, any damage from the blast is a hit.
    pub chance: f32,
    /// The expected damage, from 0 to 1, where a direct hit does 1.
    pub damage: f32,
    /// Whether the shot is aimed to burst on the floor at `target`, rather than to strike the player.
    pub is_at_floor: bool,
    exact: forecase::Shot,
}

impl Shot {
    fn new(exact: forecase::Shot) -> Self {
        let (direction, target) = (Dir3::new_unchecked(vec3(exact.direction)), vec3(exact.target));
        Self {
            direction,
            target,
            flight_time: exact.flight_time as f32,
            chance: exact.chance as f32,
            damage: exact.damage as f32,
            is_at_floor: exact.is_at_floor,
            exact,
        }
    }

    /// The point `share` of the way through the flight, from 0 at the muzzle to 1 at the target.
    pub fn point(&self, share: f32) -> Vec3 {
        vec3(self.exact.point(share.into()))
    }
}
