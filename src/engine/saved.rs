//! An engine's saved form.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Action, Engine};
use crate::cases::Policy;

/// Opens the saved form, so that an engine for other states is refused before its numbers are misread.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
struct Dimensions<const D: usize>;

impl<const D: usize> From<Dimensions<D>> for usize {
    fn from(_: Dimensions<D>) -> Self {
        D
    }
}

impl<const D: usize> TryFrom<usize> for Dimensions<D> {
    type Error = String;

    fn try_from(saved: usize) -> Result<Self, String> {
        if saved == D { Ok(Self) } else { Err(format!("the saved engine's states have {saved} numbers, not {D}")) }
    }
}

impl<const D: usize, A: Serialize + Clone, P: Serialize> Serialize for Engine<D, A, P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (Dimensions::<D>, &self.config, &self.library, &self.importance, &self.recogniser).serialize(serializer)
    }
}

impl<'de, const D: usize, A, P> Deserialize<'de> for Engine<D, A, P>
where
    A: Deserialize<'de> + Action,
    P: Deserialize<'de> + Policy,
{
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let (_, config, library, importance, recogniser): (Dimensions<D>, _, _, _, _) =
            Deserialize::deserialize(deserializer)?;
        let engine = Self { config, library, importance, recogniser };
        engine.config.check().map_err(De::Error::custom)?;
        let finite = |id| engine.library.views(id).iter().all(|(_, action)| action.is_finite());
        if engine.config.library != *engine.library.config() || !engine.library.ids().all(finite) {
            return Err(De::Error::custom("the engine's cases do not fit its settings"));
        }
        Ok(engine)
    }
}

#[cfg(feature = "save")]
impl<const D: usize, A, P> crate::model::Model for Engine<D, A, P>
where
    A: Action + Serialize + serde::de::DeserializeOwned,
    P: Policy + Serialize + serde::de::DeserializeOwned,
{
    const KIND: &'static str = "engine";

    fn describe(&self) -> Vec<(String, String)> {
        let cases = format!("{} of {}", self.library.len(), self.config.library.capacity);
        let behaviours = self.recogniser.names().iter().map(|(behaviour, name)| {
            (format!("cases of {name}"), self.recogniser.library().cases(behaviour).count().to_string())
        });
        [("dimensions".into(), D.to_string()), ("cases".into(), cases)].into_iter().chain(behaviours).collect()
    }
}
