//! The shooter. Where it stands and when it may fire are the same for every method; only the aim differs.

use glam::DVec2;

use super::{Role, TrackingAgent};
use crate::arena::{Controls, Fighter, Map, Senses, World};
use crate::{Projectile, Shot};

/// The shooter stands still while the target is in sight and this near.
const STAND_OFF: f64 = 8.0 * Map::SQUARE;
/// It holds its fire beyond this.
const LONGEST_SHOT: f64 = 10.0 * Map::SQUARE;
/// It starts to aim this long before the weapon is ready, which is enough to turn onto any lead.
const AIMING_SECONDS: f64 = 1.5 * World::TICK;

impl TrackingAgent {
    pub(super) fn shoot(&mut self, senses: &Senses, target: &Fighter) -> Controls {
        let (me, map) = (senses.me(), senses.world.map());
        let (in_sight, range) = (senses.sees(target), me.position.distance(target.position));
        let movement = if in_sight && range <= STAND_OFF {
            DVec2::ZERO
        } else {
            self.navigator.heading(map, me.position, target.position)
        };
        let may_fire = in_sight && range <= LONGEST_SHOT && me.reload <= AIMING_SECONDS;
        let aim = may_fire.then(|| self.aim(map, me, target)).flatten();
        let turn = me.turn_towards(aim.unwrap_or(target.position) - me.position);
        let fire = aim.is_some() && turn.abs() <= Controls::MAX_TURN;
        Controls { fire, ..Controls::turn_and_move(me, turn, movement) }
    }

    /// The point to shoot at, unless a wall is in the way.
    fn aim(&self, map: &Map, me: &Fighter, target: &Fighter) -> Option<DVec2> {
        let ballistics = me.weapon.ballistics();
        let speed = ballistics.speed.unwrap_or(f64::INFINITY);
        let (player, muzzle) = (self.target as u64, me.position.extend(0.0));
        let is_clear = |point: DVec2| map.in_sight(me.position, point.move_towards(me.position, ballistics.hit_radius));
        let point = if self.role == Role::Watch {
            target.position + target.velocity * (me.position.distance(target.position) / speed)
        } else if let Some(tracker) = self.predictor.as_tracker() {
            let projectile = Projectile::new(speed).hit_radius(ballistics.hit_radius).skill(self.skill);
            let is_clear = |shot: &Shot| is_clear(shot.target.truncate());
            tracker.forecast(player)?.intercept_where(muzzle, projectile, is_clear).ok()?.target.truncate()
        } else {
            self.predictor.lead(player, muzzle, speed, ballistics.hit_radius)?.truncate()
        };
        is_clear(point).then_some(point)
    }
}
