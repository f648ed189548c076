//! Shots: their flight, and whom they hit.

use glam::DVec2;

use super::World;
use crate::arena::{Missile, Tile};

impl World {
    pub(super) fn fire(&mut self, owner: usize) {
        let fired_at = self.time();
        let fighter = &mut self.fighters[owner];
        if let Some(weapon) = fighter.pull_trigger() {
            let (origin, direction) = (fighter.position, fighter.facing());
            let position = origin;
            self.missiles.push(Missile {
                owner,
                weapon,
                fired_at,
                origin,
                direction,
                position,
                spent: false,
                victim: None,
            });
        }
    }

    /// Flies every shot through the tick in which the fighters have just moved.
    pub(super) fn fly_missiles(&mut self) {
        for index in 0..self.missiles.len() {
            let missile = self.fly(self.missiles[index]);
            self.missiles[index] = missile;
            let damage = missile.weapon.ballistics().damage;
            if let Some(victim) = missile.victim {
                self.fighters[victim].suffer(damage);
                let killed = self.fighters[victim].events.died;
                let tally = &mut self.fighters[missile.owner].tally;
                tally.hits += 1;
                tally.damage += damage;
                tally.kills += u32::from(killed);
            } else if missile.spent {
                self.fighters[missile.owner].tally.misses += 1;
            }
        }
    }

    fn fly(&self, missile: Missile) -> Missile {
        let ballistics = missile.weapon.ballistics();
        let flight = missile.direction * ballistics.speed.map_or(self.map.size().length(), |speed| speed * Self::TICK);
        let wall = self.map.cast(missile.position, missile.position + flight, |tile| tile == Tile::Wall);
        let mut end = wall.unwrap_or(1.0);
        let mut victim = None;
        for (id, fighter) in self.fighters.iter().enumerate() {
            if !fighter.is_alive() || !self.are_rivals(missile.owner, id) {
                continue;
            }
            let stride = fighter.velocity * Self::TICK;
            // A beam meets the fighter where the shooter saw them; a projectile meets them on the move.
            let closing = if ballistics.speed.is_some() { flight - stride } else { flight };
            let contact = first_within(missile.position - (fighter.position - stride), closing, ballistics.hit_radius);
            let sheltered = fighter.controls.duck && self.map.shelters(fighter.position, missile.origin);
            if let Some(share) = contact.filter(|share| *share <= end && !sheltered) {
                (end, victim) = (share, Some(id));
            }
        }
        Missile {
            position: missile.position + flight * end,
            spent: wall.is_some() || victim.is_some(),
            victim,
            ..missile
        }
    }
}

/// The least t ≥ 0 at which `start + t * step` is within `radius` of the origin.
fn first_within(start: DVec2, step: DVec2, radius: f64) -> Option<f64> {
    let outside = start.length_squared() - radius * radius;
    if outside <= 0.0 {
        return Some(0.0);
    }
    let approach = -start.dot(step);
    let discriminant = approach * approach - step.length_squared() * outside;
    (approach > 0.0 && discriminant >= 0.0).then(|| (approach - discriminant.sqrt()) / step.length_squared())
}
