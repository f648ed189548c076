//! The predictor's saved sections.
//!
//! | Section | Holds | If it is absent or outdated |
//! | --- | --- | --- |
//! | `memory` | Settings, names, players, cases and counts | The model is refused |
//! | `features` | The names of the features that the next two were made with | Those two are dropped |
//! | `learners` | Online weights, profiles, and each context's record | They are learned again |
//! | `session` | The players in the match, and what waits to be learned | The match ends |

mod convert;
pub(crate) mod records;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use self::records::MemoryRecord;
use super::experts::features::{ActionFeatures, SceneFeatures};
use super::intake::terrain::Terrain;
use super::knowledge::Knowledge;
use super::memory::owners::Records;
use super::memory::profiles::Profiles;
use super::mixture::Mixture;
use super::track::Track;
use super::{ActionConfig, ActionPredictor};
use crate::Labels;
use crate::sections::{Saved, Sections, describe};

const MEMORY: u16 = 1;
/// Raise this whenever a type in `learners` or `session` changes.
const STATE: u16 = 3;
/// Loading reserves at most this.
const MOST_BYTES: usize = 1 << 30;

type Learners = (Mixture, Profiles, Vec<Records>);
/// Each track is encoded apart, so that they can be counted before any is given its memory.
type Session = (Vec<(u64, Vec<u8>)>, [Option<u64>; 2], Terrain);

impl Serialize for ActionPredictor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        sections(self).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ActionPredictor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Saved::<crate::v2::actions::Predictor>::deserialize(deserializer)? {
            Saved::Sections(sections) => open(&sections),
            Saved::Version2 { horizon, rest } => open_memory(rest.into_memory(horizon)),
        }
        .map_err(de::Error::custom)
    }
}

fn sections(predictor: &ActionPredictor) -> Result<Sections, String> {
    let ActionConfig { horizon, steps, capacity } = predictor.config;
    let [actions, contexts] =
        [&predictor.actions, &predictor.contexts].map(|names| names.iter().map(|(_, name)| name.to_owned()).collect());
    let (is_frozen, knowledge) = (predictor.is_frozen, predictor.knowledge.as_deref());
    let play = knowledge.map(|knowledge| (&knowledge.memory).into());
    let mut sections = Sections::default();
    sections.put("memory", MEMORY, &MemoryRecord { horizon, steps, capacity, is_frozen, actions, contexts, play })?;
    let Some(Knowledge { memory, mixture }) = knowledge else { return Ok(sections) };

    sections.put("features", STATE, &feature_names())?;
    let records: Vec<_> = memory.owners.iter().map(|(_, owner)| owner.records).collect();
    sections.put("learners", STATE, &(mixture, &memory.profiles, records))?;
    let tracks = predictor.tracks.iter().map(|(&player, track)| Ok((player, postcard::to_stdvec(track)?)));
    let tracks: Vec<_> = tracks.collect::<Result<_, _>>().map_err(|error| describe(&error))?;
    sections.put("session", STATE, &(tracks, predictor.latest, predictor.terrain))?;
    Ok(sections)
}

fn open(sections: &Sections) -> Result<ActionPredictor, String> {
    let mut predictor = open_memory(sections.require("memory", MEMORY)?)?;
    let is_current = sections.get::<Vec<String>>("features", STATE)?.is_some_and(|names| names == feature_names());
    let Some(knowledge) = predictor.knowledge.as_mut().filter(|_| is_current) else { return Ok(predictor) };

    if let Some((mixture, profiles, records)) = sections.get::<Learners>("learners", STATE)? {
        (knowledge.mixture, knowledge.memory.profiles) = (mixture, profiles);
        knowledge.memory.owners.iter_mut().zip(records).for_each(|(owner, records)| owner.records = records);
    }
    if let Some((tracks, latest, terrain)) = sections.get::<Session>("session", STATE)? {
        if predictor.reserved_bytes().saturating_add(tracks.len().saturating_mul(Track::BYTES)) > MOST_BYTES {
            return Err(format!("the actions of its {} players would take more than 1 GiB", tracks.len()));
        }
        for (player, bytes) in tracks {
            predictor.tracks.insert(player, postcard::from_bytes(&bytes).map_err(|error| describe(&error))?);
        }
        (predictor.latest, predictor.terrain) = (latest, terrain);
    }
    Ok(predictor)
}

/// The range of the capacity keeps this well within [`MOST_BYTES`].
fn open_memory(record: MemoryRecord) -> Result<ActionPredictor, String> {
    let MemoryRecord { horizon, steps, capacity, is_frozen, actions, contexts, play } = record;
    let config = ActionConfig { horizon, steps, capacity };
    let empty = ActionPredictor::new(config).map_err(|error| error.to_string())?;
    let (actions, contexts) = (labels(&actions)?, labels(&contexts)?);
    let memory = play.map(|play| play.open(&config, actions.len())).transpose()?;
    let knowledge = memory.map(|memory| Box::new(Knowledge { memory, mixture: Mixture::new() }));
    Ok(ActionPredictor { actions, contexts, knowledge, is_frozen, ..empty })
}

fn feature_names() -> Vec<&'static str> {
    [ActionFeatures::NAMES, SceneFeatures::NAMES].concat()
}

fn labels(names: &[String]) -> Result<Labels, String> {
    let mut labels = Labels::default();
    names.iter().try_for_each(|name| labels.intern(name).map(drop)).map_err(|error| error.to_string())?;
    if labels.len() == names.len() { Ok(labels) } else { Err("an action or a context is listed twice".into()) }
}
