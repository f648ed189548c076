//! Everything that is learned about how one player gets around.

mod config;
mod context;
mod map;
mod motion_database;
mod path_starts;
mod primitives;
mod segments;
mod strategy;
mod world_rules;

use serde::{Deserialize, Serialize};

pub use config::{NavigationConfig, Placement, Strategy};
pub(super) use context::is_side_view;
pub use map::{Edge, EdgeKind, Item, Map};
pub(super) use map::{PASS_SECONDS, Site, into_teleporter, nearest_site};
pub(super) use motion_database::MotionDatabase;
pub(super) use primitives::{MAX_PRIMITIVES, Primitives};
pub(super) use strategy::{Inventory, MIN_VALUE};

use self::context::{Context, Subject};
use self::path_starts::PathStarts;
use self::strategy::Policy;
use self::world_rules::WorldRules;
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
    subject: Subject,
    names: Labels,
    pub(crate) rules: WorldRules,
    pub(crate) map: Map,
    pub(crate) database: MotionDatabase,
    pub(crate) policy: Policy,
    pub(crate) primitives: Primitives,
    /// The share of the player's paths that nearly repeat another.
    repetition: f32,
    #[serde(skip)]
    pub(crate) starts: PathStarts,
}

impl Navigation {
    /// Learns from the player's recorded play.
    pub fn learn(recording: &Recording, config: &NavigationConfig) -> Result<Self, ImitateError> {
        recording.require_length()?;
        Self::learn_any_length(recording, config)
    }

    /// As [`learn`](Self::learn), from any `recording` that has a run.
    pub(crate) fn learn_any_length(recording: &Recording, config: &NavigationConfig) -> Result<Self, ImitateError> {
        SettingError::check("spacing", config.spacing, 0.05..=10.0, "from 0.05 to 10 seconds")?;
        let out_of_range = |reason| ImitateError::OutOfRange { entity: recording.entity().into(), reason };
        let (map, route) = Map::learn(recording, config)?;
        let mut database = MotionDatabase::new(recording, &map.scale, &route);
        let context = Context::learn(recording, &map.scale);
        database.prepare(&map, Some(&context), recording.names().len()).map_err(out_of_range)?;
        let saved = Saved {
            subject: Subject { entity: recording.entity().into(), context: Some(context) },
            names: recording.names().clone(),
            rules: WorldRules::learn(recording),
            policy: Policy::learn(recording, &map, &mut database, config)?,
            primitives: Primitives::learn(&mut database, &map.scale, config.seed)?,
            repetition: repetition(recording) as f32,
            map,
            database,
        };
        saved.try_into().map_err(out_of_range)
    }

    /// The name of the player that it was learned from.
    pub fn entity(&self) -> &str {
        &self.subject.entity
    }

    /// Whether its frames say where the rival was, which those of format version 2 do not.
    pub(crate) fn has_context(&self) -> bool {
        self.subject.context.is_some()
    }

    /// The weapons, the actions and the kinds of item, whose labels a [`State`](super::State) carries.
    pub fn names(&self) -> &Labels {
        &self.names
    }

    /// The waypoint graph and the items.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The strategy that was learned.
    pub fn strategy(&self) -> Strategy {
        self.policy.strategy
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
        self.database.frames.len() as f64 * self.tick()
    }
}

/// The saved fields of a [`Navigation`], in its order, before they are checked.
#[derive(Deserialize)]
struct Saved {
    subject: Subject,
    names: Labels,
    rules: WorldRules,
    map: Map,
    database: MotionDatabase,
    policy: Policy,
    primitives: Primitives,
    repetition: f32,
}

impl TryFrom<Saved> for Navigation {
    type Error = &'static str;

    fn try_from(saved: Saved) -> Result<Self, &'static str> {
        let Saved { subject, names, rules, mut map, mut database, policy, mut primitives, repetition } = saved;
        if subject.entity.is_empty() || names.len() > Labels::MAX || !rules.is_valid(names.len()) {
            return Err("its names or rules are out of range");
        } else if !(0.0..=1.0).contains(&repetition) {
            return Err("its share of repeated paths is out of range");
        }
        map.prepare(names.len())?;
        database.prepare(&map, subject.context.as_ref(), names.len())?;
        database.segments.database.repetition = repetition;
        policy.check(&map, &database)?;
        primitives.prepare(&map, &database)?;
        let starts = PathStarts::new(&database, &map.scale);
        Ok(Self { subject, names, rules, map, database, policy, primitives, repetition, starts })
    }
}

impl Model for Navigation {
    const KIND: &'static str = "navigation";

    fn describe(&self) -> Vec<(String, String)> {
        let facts = [
            ("player", self.entity().into()),
            ("seconds of play", format!("{:.0}", self.seconds())),
            ("strategy", self.strategy().name().into()),
            ("waypoints", self.map.nodes.len().to_string()),
            ("edges", self.map.edges().len().to_string()),
            ("items", self.map.sites.len().to_string()),
        ];
        facts.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }
}
