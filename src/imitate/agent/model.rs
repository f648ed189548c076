//! Everything that is learned about one player.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::engagement::Engagement;
use super::{AgentConfig, Footwork};
use crate::Labels;
use crate::imitate::combat::Combat;
use crate::imitate::navigation::Navigation;
use crate::imitate::tactics::Tactics;
use crate::imitate::{ImitateError, Recording, Run};
use crate::model::Model;

/// The share of learning that combat takes.
const COMBAT_SHARE: f64 = 0.9;

/// One player's navigation, combat and tactics. Any number of [`Agent`](super::Agent)s can share it.
///
/// A recording without `yaw`, `fire` or a rival shows no fighting, and gives an agent that only gets around.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AgentModel {
    navigation: Arc<Navigation>,
    pub(super) fighting: Option<Fighting>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fighting {
    pub combat: Arc<Combat>,
    pub tactics: Arc<Tactics>,
    pub engagement: Option<Engagement>,
    pub footwork: Footwork,
}

impl AgentModel {
    /// Learns every layer that `recording` has the columns for.
    pub fn learn(recording: &Recording, config: &AgentConfig) -> Result<Self, ImitateError> {
        Self::learn_with_progress(recording, config, |_| ())
    }

    /// As [`learn`](Self::learn), and now and then tells `progress` the share that is done, from 0 to 1.
    pub fn learn_with_progress(
        recording: &Recording,
        config: &AgentConfig,
        progress: impl Fn(f64) + Sync,
    ) -> Result<Self, ImitateError> {
        let (navigation, fighting) = rayon::join(
            || Navigation::learn(recording, &config.navigation),
            || Fighting::learn(recording, config, &progress),
        );
        let model = Self { navigation: Arc::new(navigation?), fighting: fighting? };
        progress(1.0);
        Ok(model)
    }

    /// Learns no networks, which take most of the time and which an agent that fights by cases does not use.
    #[cfg(feature = "arena")]
    pub(crate) fn learn_cases(recording: &Recording) -> Result<Self, ImitateError> {
        Ok(Self { navigation: Arc::new(Navigation::learn(recording, &Default::default())?), fighting: None })
    }

    /// How the player gets around.
    pub fn navigation(&self) -> &Arc<Navigation> {
        &self.navigation
    }

    /// How they fight, if the recording showed it.
    pub fn combat(&self) -> Option<&Arc<Combat>> {
        self.fighting.as_ref().map(|fighting| &fighting.combat)
    }

    /// How they move in a fight, if the recording showed it.
    pub fn tactics(&self) -> Option<&Arc<Tactics>> {
        self.fighting.as_ref().map(|fighting| &fighting.tactics)
    }

    /// The weapons and the kinds of item, whose labels a [`State`](crate::imitate::State) carries.
    pub fn names(&self) -> &Labels {
        self.navigation.names()
    }
}

impl Model for AgentModel {
    const KIND: &'static str = "agent";

    fn validate(&self) -> Result<(), String> {
        let Some(combat) = self.combat() else { return Ok(()) };
        combat.validate()?;
        let agree = combat.names().iter().eq(self.names().iter());
        if agree { Ok(()) } else { Err("its combat and its navigation name different weapons".into()) }
    }

    fn describe(&self) -> Vec<(String, String)> {
        let mut facts = self.navigation.describe();
        facts.push(("fights".into(), if self.fighting.is_some() { "yes" } else { "no" }.into()));
        facts.extend(self.combat().iter().flat_map(|combat| combat.describe()));
        facts.extend(self.tactics().iter().flat_map(|tactics| tactics.describe()));
        facts
    }
}

impl Fighting {
    fn learn(
        recording: &Recording,
        config: &AgentConfig,
        progress: &dyn Fn(f64),
    ) -> Result<Option<Self>, ImitateError> {
        let has_duel = |run: &Run| run.states.windows(2).any(|pair| pair[0].rival.is_some());
        if Combat::check(recording).is_err() || !recording.runs().iter().any(has_duel) {
            return Ok(None);
        }
        let is_level = recording.states().all(|state| state.velocity.z == 0.0);
        Ok(Some(Self {
            tactics: Arc::new(Tactics::learn(recording, &config.tactics)?),
            engagement: Engagement::learn(recording, config.combat.seed)?,
            combat: Arc::new(Combat::learn_reporting(recording, &config.combat, &|done| {
                progress(COMBAT_SHARE * done)
            })?),
            footwork: config.footwork.unwrap_or(if is_level { Footwork::Free } else { Footwork::Recorded }),
        }))
    }
}
