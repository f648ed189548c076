//! The shooter. Where it stands and when it may fire are the same for every method; only the aim differs.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::{Role, TrackingAgent};
use crate::Projectile;
use crate::arena::{Controls, Fighter, Map, Senses, World};

/// The shooter stands still while the target is in sight at this range.
const STAND_OFF: RangeInclusive<f64> = 4.0 * Map::SQUARE..=8.0 * Map::SQUARE;
/// It fires at this range. Any nearer, and a shot hits however it is led.
const FIRING_RANGE: RangeInclusive<f64> = 3.0 * Map::SQUARE..=10.0 * Map::SQUARE;
/// It starts to aim this long before the weapon is ready, which is enough to turn onto any lead.
const AIMING_SECONDS: f64 = 1.5 * World::TICK;

impl TrackingAgent {
    pub(super) fn shoot(&mut self, senses: &Senses, target: &Fighter) -> Controls {
        let (me, map) = (senses.me(), senses.world.map());
        let (towards, range) = (target.position - me.position).normalize_and_length();
        let in_sight = senses.sees(target);
        let movement = if !in_sight || range > *STAND_OFF.end() {
            self.pathfinder.heading(map, me.position, target.position)
        } else if range < *STAND_OFF.start() {
            -towards
        } else {
            DVec2::ZERO
        };
        let may_fire = in_sight && FIRING_RANGE.contains(&range) && me.reload <= AIMING_SECONDS;
        let reach = me.weapon.ballistics().hit_radius;
        let is_clear =
            |aim: &DVec2| !self.holds_fire || map.in_sight(me.position, aim.move_towards(me.position, reach));
        let aim = may_fire.then(|| self.aim(me)).flatten().filter(is_clear);
        let turn = me.turn_towards(aim.map_or(towards, |aim| aim - me.position));
        let fire = aim.is_some() && turn.abs() <= Controls::MAX_TURN;
        Controls { fire, ..Controls::turn_and_move(me, turn, movement) }
    }

    /// The point to shoot at.
    fn aim(&self, me: &Fighter) -> Option<DVec2> {
        let ballistics = me.weapon.ballistics();
        let speed = ballistics.speed.unwrap_or(f64::INFINITY);
        let (player, muzzle) = (self.target as u64, me.position.extend(0.0));
        let predictor = if self.role == Role::Watch { &self.linear } else { &self.predictor };
        let point = match predictor.as_tracker() {
            Some(tracker) => {
                let projectile = Projectile::new(speed).hit_radius(ballistics.hit_radius).skill(self.skill);
                tracker.forecast(player)?.intercept(muzzle, projectile).ok()?.target
            }
            None => predictor.lead(player, muzzle, speed, ballistics.hit_radius)?,
        };
        Some(point.truncate())
    }
}
