//! Lets an imitation agent drive a fighter, through the same controls as any player.

use glam::DVec2;

use crate::Labels;
use crate::angles::wrap_degrees;
use crate::arena::{Controls, Fighter, Player, Senses, Weapon, World};
use crate::imitate::{self, Controller, Rival, State};

/// A leap is asked for by gaining this share of running speed in one tick, to beyond running speed.
/// A correction may ask for as much speed, but never so suddenly.
const LEAP: f64 = 0.2;

/// A [`Player`] that any imitation [`Controller`] steers.
///
/// ```
/// use std::sync::Arc;
/// use forecase::arena::{Driver, Entrant, Map, Recorder, Style, World};
/// use forecase::imitate::{Navigation, NavigationConfig, Navigator, Recording};
///
/// let new_world = || World::new(Map::default(), [Entrant::new("red")], 7);
/// let (mut world, mut collector, mut recorder) = (new_world(), Style::Collector.player(1), Recorder::default());
/// while world.time() < 120.0 {
///     recorder.record(&world)?;
///     world.play(&mut [&mut collector]);
/// }
/// let recording = Recording::new(&[recorder.finish()], "red")?;
/// let navigation = Arc::new(Navigation::learn(&recording, &NavigationConfig::default())?);
///
/// let mut agent = Driver::new(Navigator::new(navigation.clone(), 1), navigation.names());
/// let mut world = new_world();
/// while world.time() < 60.0 {
///     world.play(&mut [&mut agent]);
/// }
/// assert!(world.fighters()[0].tally.pickups > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Driver<C> {
    controller: C,
    names: Labels,
    /// Where the fighter was a tick ago, and the velocity that it then asked for.
    last: Option<(DVec2, DVec2)>,
}

impl<C: Controller> Driver<C> {
    /// `names` are those of the model that `controller` plays. Weapons and items that it lacks go unnoticed.
    pub fn new(controller: C, names: &Labels) -> Self {
        Self { controller, names: names.clone(), last: None }
    }

    /// The agent at the controls.
    pub fn controller(&self) -> &C {
        &self.controller
    }

    fn sense(&self, senses: &Senses) -> State {
        let me = senses.me();
        let last = self.last.filter(|_| !me.events.spawned);
        let (velocity, asked) =
            last.map(|(from, asked)| ((me.position - from) / World::TICK, asked)).unwrap_or_default();
        // Whatever was hit lies the way of the movement that was lost.
        let contact = (me.position + (asked - velocity).normalize_or_zero() * Fighter::RADIUS).extend(0.0);
        let mut state = State {
            time: senses.world.time(),
            position: me.position.extend(0.0),
            velocity: velocity.extend(0.0),
            yaw: me.yaw,
            health: Some(me.health),
            armor: Some(me.armor),
            weapon: self.names.get(me.weapon.name()),
            fire: me.events.fired,
            spawned: last.is_none(),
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
        };
        state.pickups.extend(me.events.tag().strip_prefix("pickup:").and_then(|kind| self.names.get(kind)));
        state
    }

    fn actuate(&self, me: &Fighter, wanted: imitate::Controls) -> Controls {
        let movement = wanted.velocity.truncate() / Fighter::SPEED;
        let before = self.last.map_or(0.0, |(_, asked)| asked.length() / Fighter::SPEED).max(1.0);
        Controls {
            fire: wanted.fire,
            jump: wanted.jump || movement.length() > before + LEAP,
            weapon: wanted.weapon.and_then(|weapon| Weapon::named(self.names.name(weapon))),
            ..Controls::turn_and_move(me, wrap_degrees(wanted.yaw - me.yaw), movement.clamp_length_max(1.0))
        }
    }
}

impl<C: Controller + Send> Player for Driver<C> {
    fn act(&mut self, senses: &Senses) -> Controls {
        let me = senses.me();
        if !me.is_alive() {
            self.last = None;
            return Controls::default();
        }
        let wanted = self.controller.step(&self.sense(senses));
        let controls = self.actuate(me, wanted);
        self.last = Some((me.position, wanted.velocity.truncate()));
        controls
    }
}
