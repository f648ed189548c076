//! A body in the world: its state, and how it moves.

use glam::DVec2;

use super::{Controls, World, count_down};
use crate::angles::{direction_of, relative_to, yaw_of};
use crate::arena::{ItemKind, Map, Weapon};

/// Units a second, each second: a fighter reaches full speed in about a sixth of a second.
const ACCELERATION: f64 = 2000.0;
const DUCK_SPEED: f64 = 0.5;
const LEAP_SPEED: f64 = 1.3;
const LEAP_SECONDS: f64 = 0.4;
/// From one leap to the next.
const LEAP_RECOVERY: f64 = 1.2;
const FULL: f64 = 100.0;
const HEALTH_PACK: f64 = 25.0;
const ARMOR_PACK: f64 = 50.0;
const SHOTS_IN_A_PACK: u32 = 5;
const MAX_SHOTS: u32 = 10;
const RESPAWN_SECONDS: f64 = 1.0;

/// Who enters a [`World`], and with what.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    /// The entity's name in traces.
    pub name: String,
    /// Fighters of one team are partners, and cannot hurt each other. With none, everyone is a rival.
    pub team: Option<u8>,
    /// The weapon with which they spawn, which never runs out.
    pub weapon: Weapon,
    /// Whether they are hit without being hurt, and leave the items for others.
    pub immortal: bool,
}

impl Entrant {
    /// A mortal with a blaster and no team.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), team: None, weapon: Weapon::Blaster, immortal: false }
    }
}

/// A fighter's totals over the match.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// Shots fired.
    pub shots: u32,
    /// Shots that hit a rival.
    pub hits: u32,
    /// Shots that ended without a hit.
    pub misses: u32,
    /// The damage of those hits, before armor.
    pub damage: f64,
    /// Rivals killed.
    pub kills: u32,
    /// Times killed.
    pub deaths: u32,
    /// Items taken.
    pub pickups: u32,
}

/// What happened to a fighter in the last tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Events {
    /// Entered the world, at a new place.
    pub spawned: bool,
    /// Was killed.
    pub died: bool,
    /// A shot left.
    pub fired: bool,
    /// Was hit.
    pub hurt: bool,
    /// Ran into a wall or cover.
    pub collided: bool,
    /// Ran into another fighter.
    pub bumped: bool,
    /// Took this item.
    pub picked_up: Option<ItemKind>,
}

impl Events {
    /// A trace's `event` cell: `spawn`, `death`, a pickup or nothing. No two of them happen in one tick.
    pub fn tag(&self) -> &'static str {
        match self.picked_up {
            Some(kind) => kind.event(),
            None if self.died => "death",
            None if self.spawned => "spawn",
            None => "",
        }
    }
}

/// A body in the world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fighter {
    /// Who it is.
    pub entrant: Entrant,
    /// Its centre.
    pub position: DVec2,
    /// Units a second.
    pub velocity: DVec2,
    /// Facing, in degrees from +x towards +y, within ±180.
    pub yaw: f64,
    /// From 100 down to 0, at which it is dead for a second.
    pub health: f64,
    /// From 0 to 100.
    pub armor: f64,
    /// The weapon in hand.
    pub weapon: Weapon,
    /// Seconds until it can fire.
    pub reload: f64,
    /// What it did in the last tick.
    pub controls: Controls,
    /// What happened to it in the last tick.
    pub events: Events,
    /// Its totals.
    pub tally: Tally,
    shots_left: [u32; Weapon::ALL.len()],
    leap_recovery: f64,
    pub(super) respawn_in: f64,
}

impl Fighter {
    /// The radius of every body.
    pub const RADIUS: f64 = Map::BODY_RADIUS;
    /// Full running speed, in units a second.
    pub const SPEED: f64 = 320.0;

    pub(super) fn spawn(entrant: Entrant, position: DVec2, yaw: f64, tally: Tally) -> Self {
        Self {
            weapon: entrant.weapon,
            entrant,
            position,
            velocity: DVec2::ZERO,
            yaw,
            health: FULL,
            armor: 0.0,
            reload: 0.0,
            controls: Controls::default(),
            events: Events { spawned: true, ..Events::default() },
            tally,
            shots_left: [0; Weapon::ALL.len()],
            leap_recovery: 0.0,
            respawn_in: 0.0,
        }
    }

    /// Whether it is in play.
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    /// Whether it is alive, or died only in the last tick: the ticks for which a trace has a row.
    pub(crate) fn is_present(&self) -> bool {
        self.is_alive() || self.events.died
    }

    /// Its facing, of length 1.
    pub fn facing(&self) -> DVec2 {
        direction_of(self.yaw)
    }

    /// The degrees to the left that would face it along `direction`; 0 for a zero direction.
    pub fn turn_towards(&self, direction: DVec2) -> f64 {
        if direction == DVec2::ZERO { 0.0 } else { yaw_of(relative_to(self.facing(), direction)) }
    }

    /// Whether it has a shot for `weapon`.
    pub fn has(&self, weapon: Weapon) -> bool {
        weapon == self.entrant.weapon || self.shots_left[weapon as usize] > 0
    }

    pub(super) fn turn_and_arm(&mut self, controls: Controls) {
        self.controls = controls.clamped();
        self.yaw = libm::remainder(self.yaw + self.controls.turn, 360.0);
        self.weapon = controls.weapon.filter(|weapon| self.has(*weapon)).unwrap_or(self.weapon);
    }

    /// The weapon that fires in this tick, if one does.
    pub(super) fn pull_trigger(&mut self) -> Option<Weapon> {
        let weapon = self.weapon;
        self.events.fired = self.controls.fire && self.reload == 0.0;
        if self.events.fired {
            self.reload = weapon.ballistics().reload;
            self.tally.shots += 1;
            self.shots_left[weapon as usize] = self.shots_left[weapon as usize].saturating_sub(1);
            if !self.has(weapon) {
                self.weapon = self.entrant.weapon;
            }
        }
        count_down(&mut self.reload);
        self.events.fired.then_some(weapon)
    }

    pub(super) fn walk(&mut self, map: &Map) {
        let Controls { forward, strafe, jump, duck, .. } = self.controls;
        let wish = self.facing().rotate(DVec2::new(forward, strafe)) * Self::SPEED;
        if jump && !duck && self.leap_recovery == 0.0 {
            self.leap_recovery = LEAP_RECOVERY;
            self.velocity = wish * LEAP_SPEED;
        } else if self.leap_recovery <= LEAP_RECOVERY - LEAP_SECONDS {
            let wish = if duck { wish * DUCK_SPEED } else { wish };
            self.velocity = self.velocity.move_towards(wish, ACCELERATION * World::TICK);
        }
        count_down(&mut self.leap_recovery);
        let start = self.position;
        self.events.collided = self.slide(map, self.velocity * World::TICK);
        if self.events.collided {
            self.velocity = (self.position - start) / World::TICK;
        }
    }

    /// Moves by `step`, of at most two radii, along any obstacle; true if there was one.
    pub(super) fn slide(&mut self, map: &Map, step: DVec2) -> bool {
        // In thirds, each shorter than the radius, so that the centre never enters an obstacle.
        const PARTS: u8 = 3;
        /// Resting against a wall is no collision.
        const GRAZE: f64 = 0.01;
        let unhindered = self.position + step;
        for _ in 0..PARTS {
            self.position = map.push_clear(self.position + step / f64::from(PARTS));
        }
        self.position.distance(unhindered) > GRAZE
    }

    pub(super) fn take(&mut self, kind: ItemKind) {
        match kind {
            ItemKind::Health => self.health = FULL.min(self.health + HEALTH_PACK),
            ItemKind::Armor => self.armor = FULL.min(self.armor + ARMOR_PACK),
            ItemKind::Weapon(weapon) => {
                self.shots_left[weapon as usize] = MAX_SHOTS.min(self.shots_left[weapon as usize] + SHOTS_IN_A_PACK);
                self.weapon = weapon;
            }
        }
        self.events.picked_up = Some(kind);
        self.tally.pickups += 1;
    }

    pub(super) fn suffer(&mut self, damage: f64) {
        self.events.hurt = true;
        if self.entrant.immortal {
            return;
        }
        let absorbed = self.armor.min(damage / 2.0);
        self.armor -= absorbed;
        self.health = (self.health - damage + absorbed).max(0.0);
        if !self.is_alive() {
            self.events.died = true;
            self.tally.deaths += 1;
            self.respawn_in = RESPAWN_SECONDS;
        }
    }
}
