//! Everything that is learned about how one player gets around.

mod config;
mod footage;
mod grain;
mod map;
mod pose;
mod primitives;
mod rules;
mod seams;
mod speeds;
mod starts;
mod strategy;

use serde::{Deserialize, Serialize};

pub use config::{NavigationConfig, Placement, Strategy};
pub(super) use footage::Footage;
pub(super) use grain::{Grain, snap};
pub use map::{Edge, EdgeKind, Item, Map};
pub(super) use map::{PASS_GAP, Site, into_teleporter, nearest_site};
pub(super) use pose::{Pose, facing, turn};
pub(super) use primitives::{MAX_PRIMITIVES, Primitives};
pub(super) use seams::{LEVEL, Seams};
pub(super) use speeds::BANDS;
pub(super) use strategy::{FAINTEST, Inventory};

use self::rules::Rules;
use self::starts::Starts;
use self::strategy::Plans;
use super::likeness::repetition;
use super::{ImitateError, Recording};
use crate::model::Model;
use crate::{Labels, SettingError};

/// One player's map, strategy and motion. Any number of [`Navigator`](super::Navigator)s can share it.
///
/// ```
/// # let trace = forecase::trace::Trace::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv"))?;
/// use forecase::imitate::{Navigation, NavigationConfig, Recording};
/// use forecase::model::Model;
///
/// let navigation = Navigation::learn(&Recording::new(&[trace], "p1")?, &NavigationConfig::default())?;
/// let loaded = Navigation::from_bytes(&navigation.to_bytes()?)?;
/// assert!(loaded.map().items().any(|item| loaded.names().name(item.kind) == "railgun"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Saved")]
pub struct Navigation {
    entity: String,
    names: Labels,
    pub(crate) rules: Rules,
    pub(crate) map: Map,
    pub(crate) footage: Footage,
    pub(crate) plans: Plans,
    pub(crate) primitives: Primitives,
    /// The share of the player's paths that nearly repeat another.
    pub(crate) repetition: f32,
    #[serde(skip)]
    pub(crate) seams: Seams,
    #[serde(skip)]
    pub(crate) starts: Starts,
}

impl Navigation {
    /// Learns from the player's recorded play.
    pub fn learn(recording: &Recording, config: &NavigationConfig) -> Result<Self, ImitateError> {
        recording.require_length()?;
        Self::learn_from_little(recording, config)
    }

    /// As [`learn`](Self::learn), from any `recording` that has a run.
    pub(crate) fn learn_from_little(recording: &Recording, config: &NavigationConfig) -> Result<Self, ImitateError> {
        SettingError::check("spacing", config.spacing, 0.05..=10.0, "from 0.05 to 10 seconds")?;
        let out_of_range = |reason| ImitateError::OutOfRange { entity: recording.entity().into(), reason };
        let (map, route) = Map::learn(recording, config)?;
        let mut footage = Footage::new(recording, &map.scale, &route);
        footage.prepare(&map).map_err(out_of_range)?;
        let saved = Saved {
            entity: recording.entity().into(),
            names: recording.names().clone(),
            rules: Rules::learn(recording),
            plans: Plans::learn(recording, &map, &mut footage, config)?,
            primitives: Primitives::learn(&mut footage, &map.scale, config.seed)?,
            repetition: repetition(recording) as f32,
            map,
            footage,
        };
        saved.try_into().map_err(out_of_range)
    }

    /// The name of the player that it was learned from.
    pub fn entity(&self) -> &str {
        &self.entity
    }

    /// The weapons and the kinds of item, whose labels a [`State`](super::State) carries.
    pub fn names(&self) -> &Labels {
        &self.names
    }

    /// The waypoint graph and the items.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The strategy that was learned.
    pub fn strategy(&self) -> Strategy {
        self.plans.strategy
    }

    /// Seconds between the recorded frames.
    pub fn tick(&self) -> f64 {
        self.map.scale.tick
    }

    /// The player's usual running speed, in units a second.
    pub fn speed(&self) -> f64 {
        self.map.scale.speed
    }

    /// How much play it was learned from.
    pub fn seconds(&self) -> f64 {
        self.footage.frames.len() as f64 * self.tick()
    }
}

/// The saved fields of a [`Navigation`], in its order, before they are checked.
#[derive(Deserialize)]
struct Saved {
    entity: String,
    names: Labels,
    rules: Rules,
    map: Map,
    footage: Footage,
    plans: Plans,
    primitives: Primitives,
    repetition: f32,
}

impl TryFrom<Saved> for Navigation {
    type Error = &'static str;

    fn try_from(saved: Saved) -> Result<Self, &'static str> {
        let Saved { entity, names, rules, mut map, mut footage, plans, mut primitives, repetition } = saved;
        if entity.is_empty() || names.len() > Labels::MAX || !rules.is_valid(names.len()) {
            return Err("its names or rules are out of range");
        } else if !(0.0..=1.0).contains(&repetition) {
            return Err("its share of repeated paths is out of range");
        }
        map.prepare(names.len())?;
        footage.prepare(&map)?;
        plans.check(&map, &footage)?;
        primitives.prepare(&map, &footage)?;
        let (seams, starts) = (Seams::new(&map, &footage), Starts::new(&footage, &map.scale));
        Ok(Self { entity, names, rules, map, footage, plans, primitives, repetition, seams, starts })
    }
}

impl Model for Navigation {
    const KIND: &'static str = "navigation";

    fn describe(&self) -> Vec<(String, String)> {
        let facts = [
            ("player", self.entity.clone()),
            ("seconds of play", format!("{:.0}", self.seconds())),
            ("strategy", self.strategy().name().into()),
            ("waypoints", self.map.nodes.len().to_string()),
            ("edges", self.map.edges().len().to_string()),
            ("items", self.map.sites.len().to_string()),
        ];
        facts.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }
}
