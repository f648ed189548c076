//! Clones: whole agents, learned from recordings of the arena, as its players.

use std::sync::Arc;

use super::Driver;
use crate::imitate::agent::{Agent, AgentModel};
use crate::imitate::{ImitateError, Recording, State};
use crate::trace::Column;

/// Makes players who move, aim and shoot as one recorded player did.
///
/// ```
/// use forecase::arena::{Clones, Entrant, Map, Recorder, Style, World};
/// use forecase::imitate::Recording;
///
/// let entrants = || [Entrant::new("red"), Entrant::new("blue")];
/// let (mut red, mut blue) = (Style::Strafer.player(1), Style::Charger.player(2));
/// let (mut world, mut recorder) = (World::new(Map::default(), entrants(), 3), Recorder::default());
/// while world.time() < 60.0 {
///     recorder.record(&world)?;
///     world.play(&mut [&mut red, &mut blue]);
/// }
///
/// let mut clone = Clones::learn(&Recording::new(&[recorder.finish()], "red")?)?.player(4);
/// let (mut rematch, mut blue) = (World::new(Map::default(), entrants(), 5), Style::Charger.player(6));
/// while rematch.time() < 30.0 {
///     rematch.play(&mut [&mut clone, &mut blue]);
/// }
/// assert!(rematch.fighters()[0].tally.hits > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clones {
    model: Arc<AgentModel>,
    chooses_weapons: bool,
}

impl Clones {
    /// Learns from a recording of the arena, which should be of the map that the clones will play on.
    pub fn learn(recording: &Recording) -> Result<Self, ImitateError> {
        if recording.columns().has(Column::Z) {
            let reason = "it has heights, and the arena is flat; clone a recording of the arena";
            return Err(ImitateError::OutOfRange { entity: recording.entity().into(), reason });
        }
        // The arena itself changes the weapon on a pickup, and after a last shot.
        let is_choice =
            |pair: &[State]| pair[0].weapon != pair[1].weapon && pair[1].pickups.is_empty() && !pair[1].fire;
        let chooses_weapons = recording.runs().iter().any(|run| run.states.windows(2).any(is_choice));
        Ok(Self { model: Arc::new(AgentModel::learn_cases(recording)?), chooses_weapons })
    }

    /// One clone. The same seed gives the same play.
    pub fn player(&self, seed: u64) -> Driver<Agent> {
        Driver::new(Agent::new(self.model.clone(), seed).choosing_weapons(self.chooses_weapons), self.model.names())
    }
}
