//! The little that a world must know beyond the map and the recorded frames.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Label;
use crate::imitate::{Recording, RunEnd};
use crate::learn::stats::quantile;
use crate::trace::Column;

/// The most seconds that a death keeps the agent out of play.
const LONGEST_DEATH: f64 = 60.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WorldRules {
    /// The usual time from a death to the next spawn.
    pub dead_seconds: f64,
    /// The weapon that a life usually starts with.
    pub first_weapon: Option<Label>,
    /// Which columns the trace had, and so the agent's should have.
    pub has_yaw: bool,
    pub has_pitch: bool,
    pub has_fire: bool,
}

impl WorldRules {
    pub fn learn(recording: &Recording) -> Self {
        let deaths = (recording.runs().windows(2))
            .filter(|pair| pair[0].end == RunEnd::Death && pair[0].match_index == pair[1].match_index)
            .map(|pair| pair[1].states[0].time - pair[0].last().time);
        let mut weapons: BTreeMap<Label, usize> = BTreeMap::new();
        let births = recording.states().enumerate().filter(|(index, state)| *index == 0 || state.spawned);
        births.filter_map(|(_, state)| state.weapon).for_each(|weapon| *weapons.entry(weapon).or_default() += 1);
        let has = |column| recording.columns().has(column);
        Self {
            dead_seconds: quantile(deaths, 0.5).unwrap_or(0.0).clamp(0.0, LONGEST_DEATH),
            first_weapon: weapons.into_iter().max_by_key(|&(_, count)| count).map(|(weapon, _)| weapon),
            has_yaw: has(Column::Yaw),
            has_pitch: has(Column::Pitch),
            has_fire: has(Column::Fire),
        }
    }

    pub fn is_valid(&self, labels: usize) -> bool {
        (0.0..=LONGEST_DEATH).contains(&self.dead_seconds)
            && self.first_weapon.is_none_or(|weapon| weapon.index() < labels)
    }
}
