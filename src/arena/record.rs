//! The world as traces and sightings tell it.

use super::{Senses, World};
use crate::Sighting;
use crate::trace::{Problem, Record, Trace, TraceBuilder};

/// Writes a match down as a [`Trace`].
///
/// ```
/// use forecase::arena::{Entrant, Map, Recorder, World};
///
/// let mut world = World::new(Map::default(), [Entrant::new("red"), Entrant::new("blue")], 7);
/// let mut recorder = Recorder::default();
/// for _ in 0..10 {
///     recorder.record(&world)?;
///     world.step(&[]);
/// }
/// assert_eq!(recorder.finish().rows().len(), 20);
/// # Ok::<(), forecase::trace::Problem>(())
/// ```
#[derive(Default)]
pub struct Recorder {
    builder: TraceBuilder,
}

impl Recorder {
    /// Adds a row for each fighter in play. Call it once in each tick. It fails if an entrant's name cannot be used.
    pub fn record(&mut self, world: &World) -> Result<(), Problem> {
        for fighter in world.fighters().iter().filter(|fighter| fighter.is_present()) {
            let team = fighter.entrant.team.map(|team| team.to_string());
            self.builder.push(Record {
                time: world.time(),
                entity: &fighter.entrant.name,
                position: Some(fighter.position.extend(0.0)),
                yaw: Some(fighter.yaw),
                team: team.as_deref().unwrap_or_default(),
                health: Some(fighter.health),
                armor: Some(fighter.armor),
                weapon: fighter.weapon.name(),
                fire: Some(fighter.events.fired),
                event: fighter.events.tag(),
                ..Record::default()
            })?;
        }
        Ok(())
    }

    /// Everything recorded.
    pub fn finish(self) -> Trace {
        self.builder.finish()
    }
}

impl Senses<'_> {
    /// The fighter as a tracker is told of them, with their index as the player; `None` while they are dead.
    pub fn sighting(&self) -> Option<Sighting<'static>> {
        let me = self.me();
        let mut sighting = Sighting::new(self.world.time(), self.id as u64, me.position.extend(0.0))
            .facing(me.facing().extend(0.0))
            .health(me.health)
            .armor(me.armor)
            .weapon(me.weapon.name())
            .firing(me.events.fired)
            .events(me.events.tag());
        sighting.team = me.entrant.team.map(u32::from);
        sighting.rival = self.rival().map(|rival| rival.position.extend(0.0));
        me.is_present().then_some(sighting)
    }
}
