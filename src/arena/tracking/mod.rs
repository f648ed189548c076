//! Tracking agents: fighters steered by a prediction of another.

mod pursue;
mod shoot;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::map::Pathfinder;
use super::{Controls, Entrant, Fighter, Method, Player, Predictor, Senses, Settings, Weapon};
use crate::{ObserveError, Skill};

/// What a [`TrackingAgent`] does with its predictions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Keeps within range, and leads its shots.
    Shoot,
    /// Runs to the earliest place at which it can meet the target. With no prediction, this is pure pursuit.
    Chase,
    /// Gets onto the target's way before them, to meet them head on.
    CutOff,
    /// Keeps beside a partner.
    Escort,
    /// Shoots by linear lead, and predicts without acting on it. Every method then sees the very same match.
    Watch,
}

impl Role {
    /// The observed player's name in an experiment.
    pub(crate) const PLAYER: &str = "player";

    /// Every role.
    pub const ALL: [Self; 5] = [Self::Shoot, Self::Chase, Self::CutOff, Self::Escort, Self::Watch];

    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        ["shoot", "chase", "cut-off", "escort", "watch"][self as usize]
    }

    /// An experiment's fighters: the observed player, the agent with its `weapon` and, for partners, an enemy.
    ///
    /// Only the player can die, so that every method has the same time to play.
    pub fn entrants(self, weapon: Weapon) -> Vec<Entrant> {
        let team = (self == Self::Escort).then_some(1);
        let mut entrants = vec![
            Entrant { team, ..Entrant::new(Self::PLAYER) },
            Entrant { team, weapon, immortal: true, ..Entrant::new("agent") },
        ];
        entrants.extend(team.map(|team| Entrant { team: Some(team + 1), immortal: true, ..Entrant::new("enemy") }));
        entrants
    }

    /// Whether `agent` is out to catch `player`, and has. In an experiment, it then starts again from a spawn.
    pub fn has_caught(self, agent: &Fighter, player: &Fighter) -> bool {
        let is_near = agent.position.distance(player.position) <= TrackingAgent::CATCH;
        matches!(self, Self::Chase | Self::CutOff) && player.is_alive() && is_near
    }
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Role {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(name))
    }
}

/// A [`Player`] that learns one other fighter through a [`Predictor`], and acts on what it predicts.
///
/// The predictor sees the target on every tick, as a game's would. The agent fires only at a target in sight.
///
/// ```
/// use forecase::Tracker;
/// use forecase::arena::{Entrant, Map, Role, Style, TrackingAgent, World};
///
/// let mut world = World::new(Map::default(), [Entrant::new("strafer"), Entrant::new("npc")], 1);
/// let mut strafer = Style::Strafer.player(2);
/// let mut npc = TrackingAgent::new(Role::Shoot, 0, Box::new(Tracker::default()));
/// while world.time() < 20.0 {
///     world.play(&mut [&mut strafer, &mut npc]);
/// }
/// assert!(world.fighters()[1].tally.hits > 0);
/// ```
pub struct TrackingAgent {
    role: Role,
    target: usize,
    predictor: Box<dyn Predictor>,
    /// Aims for the watcher.
    linear: Box<dyn Predictor>,
    skill: Skill,
    holds_fire: bool,
    pathfinder: Pathfinder,
    pursuit: pursue::Pursuit,
    failure: Option<ObserveError>,
}

impl TrackingAgent {
    /// How near a chaser must come to have caught its target.
    pub const CATCH: f64 = 3.0 * Fighter::RADIUS;

    /// An agent that tracks the fighter with the index `target`, which is also their number in the predictor.
    pub fn new(role: Role, target: usize, predictor: Box<dyn Predictor>) -> Self {
        let (pathfinder, pursuit) = Default::default();
        let linear = Method::Linear.build(&Settings::default()).expect("the default settings are valid");
        Self {
            role,
            target,
            predictor,
            linear,
            skill: Skill::new(1.0, 0),
            holds_fire: false,
            pathfinder,
            pursuit,
            failure: None,
        }
    }

    /// Sets how well a shooter uses the tracker's forecast. The other methods have no skill setting.
    #[must_use]
    pub fn skill(self, skill: Skill) -> Self {
        Self { skill, ..self }
    }

    /// Sets whether a shooter holds its fire while a wall hides the point that it aims at. It then wastes fewer
    /// shots, but methods no longer fire at the same moments.
    #[must_use]
    pub fn hold_fire(self, holds_fire: bool) -> Self {
        Self { holds_fire, ..self }
    }

    /// Changes what the agent does, and keeps what it has learned.
    pub fn set_role(&mut self, role: Role) {
        self.role = role;
    }

    /// The predictor, with all that it has learned.
    pub fn predictor(&self) -> &dyn Predictor {
        &*self.predictor
    }

    /// The first error that the predictor gave, if any. The agent plays on with what the predictor still answers.
    pub fn failure(&self) -> Option<&ObserveError> {
        self.failure.as_ref()
    }

    fn observe(&mut self, target: &Senses) -> Result<(), ObserveError> {
        let Some(sighting) = target.sighting() else { return Ok(()) };
        self.linear.observe(&[sighting])?;
        self.predictor.set_view(sighting.player, &target.literals())?;
        self.predictor.observe(&[sighting])
    }
}

impl Player for TrackingAgent {
    fn act(&mut self, senses: &Senses) -> Controls {
        let Some(target) = senses.world.fighters().get(self.target) else { return Controls::default() };
        if let Err(error) = self.observe(&senses.world.senses(self.target)) {
            self.failure.get_or_insert(error);
        }
        if !target.is_alive() || !senses.me().is_alive() {
            return Controls::default();
        }
        match self.role {
            Role::Shoot | Role::Watch => self.shoot(senses, target),
            Role::Chase => self.chase(senses, target),
            Role::CutOff => self.cut_off(senses, target),
            Role::Escort => self.escort(senses, target),
        }
    }
}
