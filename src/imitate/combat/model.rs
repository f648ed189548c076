//! What is learned of a player's fighting.

use serde::{Deserialize, Serialize};

use super::CombatConfig;
use super::aim_network::AimNetwork;
use super::aim_point::ShotSpeeds;
use super::features::CombatFeatures;
use super::fire_network::FireNetwork;
use super::place_cases::PlaceCases;
use super::replay::Replay;
use super::turn_sampler::TurnSampler;
use super::weapon_network::WeaponNetwork;
use super::weapons::{SLOTS, Weapons};
use crate::Labels;
use crate::imitate::scale::Scale;
use crate::imitate::{ImitateError, Recording};
use crate::model::Model;
use crate::trace::Column;

/// How one player chooses a weapon, aims and shoots. A [`Fighter`](super::Fighter) plays it.
///
/// ```
/// # let trace = forecase::trace::Trace::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv"))?;
/// # let recording = forecase::imitate::Recording::new([&trace], "p1")?;
/// use std::sync::Arc;
/// use forecase::imitate::Controller;
/// use forecase::imitate::combat::{Combat, CombatConfig, Fighter};
///
/// let mut fighter = Fighter::new(Arc::new(Combat::learn(&recording, &CombatConfig::default())?), 7);
/// assert!(recording.states().any(|state| fighter.step(state).fire));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Combat {
    pub(super) scale: Scale,
    names: Labels,
    firing_history: bool,
    pub(super) weapons: Weapons,
    pub(super) speeds: ShotSpeeds,
    pub(super) place_cases: PlaceCases,
    pub(super) weapon_network: Option<WeaponNetwork>,
    pub(super) aim: AimNetwork,
    pub(super) turn_sampler: TurnSampler,
    pub(super) fire_network: FireNetwork,
}

impl Combat {
    /// Learns from `recording`, which needs `yaw`, `fire` and a rival. `pitch` and `weapon` are used if present.
    pub fn learn(recording: &Recording, config: &CombatConfig) -> Result<Self, ImitateError> {
        Self::learn_reporting(recording, config, &|_| ())
    }

    /// As [`learn`](Self::learn), telling `progress` the share that is done.
    pub(crate) fn learn_reporting(
        recording: &Recording,
        config: &CombatConfig,
        progress: &dyn Fn(f64),
    ) -> Result<Self, ImitateError> {
        Self::check(recording)?;
        let weapons = Weapons::learn(recording);
        let speeds = ShotSpeeds::new(&config.shot_speeds, recording.names())?;
        let place_cases = PlaceCases::learn(recording)?;
        let start = CombatFeatures::new(Scale::of(recording), config.firing_history);
        let replay = Replay::new(recording, &speeds, |state| place_cases.mean_near(state, true));
        let steps = replay.steps(&weapons, start, false);
        let weapon_network = WeaponNetwork::learn(recording, steps.clone(), config.weapon, config.seed)?;
        let steps = steps.chain(replay.steps(&weapons, start, true));
        progress(0.2);
        let aim = AimNetwork::learn(steps.clone(), recording.tick(), config.aim, config.seed)?;
        progress(0.7);
        let again = steps.clone();
        let (turn_sampler, fire_network) =
            rayon::join(|| TurnSampler::learn(steps, &aim), || FireNetwork::learn(again, &aim, config));
        progress(1.0);
        Ok(Self {
            scale: Scale::of(recording),
            names: recording.names().clone(),
            firing_history: config.firing_history,
            weapons,
            speeds,
            place_cases,
            weapon_network,
            aim,
            turn_sampler: turn_sampler?,
            fire_network: fire_network?,
        })
    }

    /// Refuses a recording that shows no fighting, and says what it lacks.
    pub(crate) fn check(recording: &Recording) -> Result<(), ImitateError> {
        recording.require_length()?;
        recording.require(Column::Yaw, "aim")?;
        recording.require(Column::Fire, "when to shoot")?;
        if recording.states().all(|state| state.rival.is_none()) {
            return Err(ImitateError::NoRival(recording.entity().into()));
        }
        Ok(())
    }

    /// The names behind the labels in [`State`](crate::imitate::State) and [`Controls`](crate::imitate::Controls).
    pub fn names(&self) -> &Labels {
        &self.names
    }

    /// The names of the weapons in the recording, the one that the player held most first.
    fn weapon_names(&self) -> impl Iterator<Item = &str> {
        (0..SLOTS).filter_map(|slot| self.weapons.weapon(slot)).map(|weapon| self.names.name(weapon))
    }

    pub(super) fn features(&self) -> CombatFeatures {
        CombatFeatures::new(self.scale, self.firing_history)
    }
}

impl Model for Combat {
    const KIND: &'static str = "combat";

    fn validate(&self) -> Result<(), String> {
        let is_named = |slot| self.weapons.weapon(slot).is_none_or(|weapon| weapon.index() < self.names.len());
        if (0..SLOTS).all(is_named) { Ok(()) } else { Err("a weapon has no name".into()) }
    }

    fn describe(&self) -> Vec<(String, String)> {
        vec![("weapons".into(), self.weapon_names().collect::<Vec<_>>().join(", "))]
    }
}
