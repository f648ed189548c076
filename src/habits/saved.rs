//! The saved form of [`Habits`]: its settings, seeds and events.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::seeds::Seed;
use super::{Habits, HabitsConfig};
use crate::cases::View;
#[cfg(feature = "save")]
use crate::model::{self, Model, ModelError};
use crate::sections::{Saved, Sections};
use crate::{Label, SettingError};

const VERSION: u16 = 1;

/// Literals and an action, by their places in the section of names.
#[derive(Serialize, Deserialize)]
struct StoredEvent {
    given: Vec<u32>,
    action: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredSeed {
    event: StoredEvent,
    count: u32,
    total: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredPlayer {
    number: u64,
    name: Option<String>,
    /// Oldest first.
    events: Vec<StoredEvent>,
}

/// The sections, read but not yet learned from.
struct Stored {
    config: HabitsConfig,
    names: Vec<String>,
    seeds: Vec<StoredSeed>,
    players: Vec<StoredPlayer>,
}

impl Stored {
    fn read(saved: Saved<()>) -> Result<Self, String> {
        let Saved::Sections(sections) = saved else { return Err("format version 2 had no habits".into()) };
        let (half_life, capacity, most) = sections.require("settings", VERSION)?;
        let config = HabitsConfig { half_life, capacity, players: most };
        config.check().map_err(|error| error.to_string())?;
        let players: Vec<StoredPlayer> = sections.require("players", VERSION)?;
        if players.len() > most {
            return Err("there are more players than the settings allow".into());
        }
        let (names, seeds) = (sections.require("names", VERSION)?, sections.require("seeds", VERSION)?);
        Ok(Self { config, names, seeds, players })
    }
}

impl Habits {
    /// Names are listed afresh as they are met, so none outlives the events that used it.
    fn to_sections(&self) -> Result<Sections, String> {
        let mut names = IndexSet::<&str, FxBuildHasher>::default();
        let mut place = |name| names.insert_full(name).0 as u32;
        let mut store = |view: &View, action: Label| StoredEvent {
            given: view.literals().iter().map(|&literal| place(self.names.literal(literal))).collect(),
            action: place(self.names.action(action)),
        };
        let seed = |&Seed { given, action, count, total }| StoredSeed { event: store(&given, action), count, total };
        let seeds: Vec<_> = self.seeds.0.iter().map(seed).collect();
        let mut players = Vec::new();
        for (&number, player) in &self.players {
            let events = player.events().map(|(view, action)| store(view, *action)).collect();
            players.push(StoredPlayer { number, name: player.name.clone(), events });
        }
        let HabitsConfig { half_life, capacity, players: most } = self.config;
        let mut sections = Sections::default();
        sections.put("settings", VERSION, &(half_life, capacity, most))?;
        sections.put("names", VERSION, &names)?;
        sections.put("seeds", VERSION, &seeds)?;
        sections.put("players", VERSION, &players)?;
        Ok(sections)
    }

    /// Everything is observed again, and so passes the same checks as new input.
    fn restore(Stored { config, names, seeds, players }: Stored) -> Result<Self, SettingError> {
        let mut habits = Self::new(config)?;
        // An empty name is refused.
        let name = |&place: &u32| names.get(place as usize).map_or("", String::as_str);
        for StoredSeed { event, count, total } in seeds {
            let (given, action) = habits.intern(event.given.iter().map(name), name(&event.action))?;
            habits.seeds.insert(Seed { given, action, count, total })?;
        }
        for player in players {
            habits.player(player.number).name = player.name;
            for event in player.events {
                habits.observe_literals(player.number, event.given.iter().map(name), name(&event.action))?;
            }
        }
        Ok(habits)
    }
}

impl Serialize for Habits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_sections().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Habits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::read(Saved::deserialize(deserializer)?).map_err(de::Error::custom)?;
        Self::restore(stored).map_err(de::Error::custom)
    }
}

#[cfg(feature = "save")]
impl Model for Habits {
    const KIND: &'static str = "habits";

    fn decode(payload: &[u8], memory_limit: usize) -> Result<Self, ModelError> {
        let stored = Stored::read(model::decode(payload)?).map_err(ModelError::Invalid)?;
        crate::memory::check(stored.config.bytes(stored.players.len()), memory_limit)?;
        Self::restore(stored).map_err(|error| ModelError::Invalid(error.to_string()))
    }

    fn describe(&self) -> Vec<(String, String)> {
        let HabitsConfig { half_life, capacity, players } = self.config;
        let mut lines = vec![
            ("half-life".to_owned(), format!("{half_life} occasions")),
            ("capacity".to_owned(), format!("{capacity} events for each player")),
            ("players".to_owned(), format!("{} of {players}", self.players.len())),
            ("seeds".to_owned(), self.seeds.0.len().to_string()),
        ];
        let mut asked = self.clone();
        for (&number, player) in &self.players {
            let (name, habits) = (player.name.clone().unwrap_or_else(|| number.to_string()), asked.list(number));
            lines.push((format!("player {name}"), format!("events: {}, habits: {}", player.len(), habits.len())));
            lines.extend(habits.map(|habit| ("  habit".to_owned(), habit.to_string())));
        }
        lines
    }
}
