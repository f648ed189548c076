//! Puts an imitating controller into an arena fighter.

use glam::DVec2;

use crate::Labels;
use crate::arena::{Controls, Fighter, Player, Senses, Weapon};
use crate::imitate::{self, Controller, Pickups, Rival, State, wrap_degrees};

/// A wish for this many times the running speed can only be met by a leap.
const LEAP: f64 = 1.15;

/// A [`Controller`] as an arena [`Player`]. It senses what a trace of the match would hold, and the walls it hits.
#[derive(Clone, Debug)]
pub struct Embodied<C> {
    controller: C,
    names: Labels,
    pub(super) chooses_weapons: bool,
}

impl<C: Controller> Embodied<C> {
    /// `names` are the weapons and items of the model that `controller` plays.
    pub fn new(controller: C, names: &Labels) -> Self {
        Self { controller, names: names.clone(), chooses_weapons: true }
    }

    /// The controller, as the last tick left it.
    pub fn controller(&self) -> &C {
        &self.controller
    }

    fn state(&self, senses: &Senses) -> State {
        let me = senses.me();
        let mut pickups = Pickups::default();
        pickups.extend(me.events.tag().strip_prefix("pickup:").and_then(|kind| self.names.get(kind)));
        // The world does not say where a body was touched; it was pushing that way.
        let pushing = me.facing().rotate(DVec2::new(me.controls.forward, me.controls.strafe)).normalize_or_zero();
        let contact = (me.position + pushing * Fighter::RADIUS).extend(0.0);
        State {
            time: senses.world.time(),
            position: me.position.extend(0.0),
            velocity: me.velocity.extend(0.0),
            yaw: me.yaw,
            health: Some(me.health),
            armor: Some(me.armor),
            weapon: self.names.get(me.weapon.name()),
            fire: me.events.fired,
            pickups,
            spawned: me.events.spawned,
            collision: me.events.collided.then_some(contact),
            bump: me.events.bumped.then_some(contact),
            rival: senses.rival().map(|rival| Rival {
                position: rival.position.extend(0.0),
                velocity: rival.velocity.extend(0.0),
                yaw: rival.yaw,
                pitch: 0.0,
                fire: rival.events.fired,
            }),
            ..State::default()
        }
    }
}

impl<C: Controller + Send> Player for Embodied<C> {
    fn act(&mut self, senses: &Senses) -> Controls {
        let me = senses.me();
        if !me.is_alive() {
            return Controls::default();
        }
        let state = self.state(senses);
        let imitate::Controls { velocity, yaw, jump, fire, weapon, .. } = self.controller.step(&state);
        let movement = velocity.truncate() / Fighter::SPEED;
        Controls {
            fire,
            jump: jump || movement.length() > LEAP,
            weapon: weapon.filter(|_| self.chooses_weapons).and_then(|weapon| Weapon::named(self.names.name(weapon))),
            ..Controls::turn_and_move(me, wrap_degrees(yaw - me.yaw), movement)
        }
    }
}
