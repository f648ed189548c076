//! Matches as a file or flags describe them.

use std::io;
use std::path::PathBuf;

use serde::de;
use serde::{Deserialize, Deserializer};

use super::{MapName, Matches, OpponentName};
use crate::arena::{Contender, Method, Role, Style, Temperament, Weapon};
use crate::eval::lists::{one_or_many, or};

/// The `[arena]` table of an [`Experiment`](crate::eval::Experiment). What it leaves out has the default of [`Matches`].
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct MatchPlan {
    /// The observed players.
    #[serde(deserialize_with = "one_or_many")]
    pub players: Vec<OpponentName>,
    /// What the agents do.
    #[serde(deserialize_with = "one_or_many")]
    pub agents: Vec<Role>,
    /// What drives them.
    #[serde(deserialize_with = "one_or_many")]
    pub methods: Vec<Method>,
    /// The skills of the tracker's shooter.
    #[serde(deserialize_with = "checked::skill")]
    pub skill: Vec<f64>,
    /// How many seeds to play.
    #[serde(deserialize_with = "checked::seeds")]
    pub seeds: Option<u32>,
    /// The first of them.
    pub first_seed: Option<u32>,
    /// The length of a match.
    #[serde(deserialize_with = "checked::seconds")]
    pub seconds: Option<f64>,
    /// The level.
    pub map: Option<MapName>,
    /// The agent's weapon.
    pub weapon: Option<Weapon>,
    /// See [`Matches::hold_fire`].
    pub hold_fire: bool,
    /// See [`Temperament::reaction`].
    #[serde(deserialize_with = "checked::reaction")]
    pub reaction: Option<f64>,
    /// See [`Temperament::noise`].
    #[serde(deserialize_with = "checked::noise")]
    pub noise: Option<f64>,
    /// See [`Temperament::switch_styles`].
    #[serde(deserialize_with = "checked::switch_styles")]
    pub switch_styles: Vec<Style>,
    /// See [`Temperament::switch_every`].
    #[serde(deserialize_with = "checked::switch_every")]
    pub switch_every: Option<f64>,
    /// See [`Matches::behaviours`].
    pub behaviours: bool,
}

/// Each of these keys is checked as it is read, so that an error falls on its line.
mod checked {
    use super::*;

    macro_rules! keys {
        ($($key:ident: $type:ty = $read:path;)*) => {$(
            pub fn $key<'de, D: Deserializer<'de>>(deserializer: D) -> Result<$type, D::Error> {
                let alone = MatchPlan { $key: $read(deserializer)?, ..MatchPlan::default() };
                alone.without_files().check().map_err(de::Error::custom)?;
                Ok(alone.$key)
            }
        )*};
    }

    keys! {
        skill: Vec<f64> = one_or_many;
        seeds: Option<u32> = Option::deserialize;
        seconds: Option<f64> = Option::deserialize;
        reaction: Option<f64> = Option::deserialize;
        noise: Option<f64> = Option::deserialize;
        switch_styles: Vec<Style> = one_or_many;
        switch_every: Option<f64> = Option::deserialize;
    }
}

impl MatchPlan {
    /// The matches that the plan describes. This opens its map, and learns its clones.
    pub fn open(&self) -> io::Result<Matches> {
        let mut matches = self.without_files();
        matches.map = self.map.as_ref().map_or(Ok(matches.map), MapName::open)?;
        matches.opponents =
            or(self.players.iter().map(OpponentName::open).collect::<Result<_, _>>()?, matches.opponents);
        Ok(matches)
    }

    /// This plan, with what it leaves out taken from `other`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            players: or(self.players, other.players),
            agents: or(self.agents, other.agents),
            methods: or(self.methods, other.methods),
            skill: or(self.skill, other.skill),
            seeds: self.seeds.or(other.seeds),
            first_seed: self.first_seed.or(other.first_seed),
            seconds: self.seconds.or(other.seconds),
            map: self.map.or(other.map),
            weapon: self.weapon.or(other.weapon),
            hold_fire: self.hold_fire || other.hold_fire,
            reaction: self.reaction.or(other.reaction),
            noise: self.noise.or(other.noise),
            switch_styles: or(self.switch_styles, other.switch_styles),
            switch_every: self.switch_every.or(other.switch_every),
            behaviours: self.behaviours || other.behaviours,
        }
    }

    /// The files that the plan reads.
    pub fn files_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let traces = self.players.iter_mut().filter_map(|player| match player {
            OpponentName::Clone { trace, .. } => Some(trace),
            OpponentName::Scripted(_) => None,
        });
        traces.chain(if let Some(MapName::File(path)) = &mut self.map { Some(path) } else { None })
    }

    fn without_files(&self) -> Matches {
        let base = Matches::default();
        let first = self.first_seed.map_or(base.seeds.start, u64::from);
        let count = self.seeds.map_or(base.seeds.end - base.seeds.start, u64::from);
        Matches {
            roles: or(self.agents.clone(), base.roles),
            contenders: or(self.methods.iter().copied().map(Contender::from).collect(), base.contenders),
            skills: or(self.skill.clone(), base.skills),
            seeds: first..first + count,
            seconds: self.seconds.unwrap_or(base.seconds),
            weapon: self.weapon.unwrap_or(base.weapon),
            hold_fire: self.hold_fire,
            temperament: Temperament {
                reaction: self.reaction.unwrap_or(base.temperament.reaction),
                noise: self.noise.unwrap_or(base.temperament.noise),
                switch_styles: or(self.switch_styles.clone(), base.temperament.switch_styles),
                switch_every: self.switch_every.unwrap_or(base.temperament.switch_every),
            },
            behaviours: self.behaviours,
            ..base
        }
    }
}
