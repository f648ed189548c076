//! The saved form of a [`Shadow`]: what it observed. Everything else is derived again as it loads.

use glam::DVec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::controls::{Inputs, MAX_INPUTS};
use super::cues::Cues;
use super::memory::Recorder;
use super::{Shadow, ShadowConfig};
use crate::Labels;
#[cfg(feature = "save")]
use crate::model::{self, Model, ModelError};
use crate::sections::{Saved, Sections};
use crate::stitch::{End, GroundPoint, Sample};

const VERSION: u16 = 1;

/// Unbroken frames, each with the values of the inputs that have names.
#[derive(Serialize, Deserialize)]
struct StoredRun {
    frames: Vec<(Sample, Vec<f32>)>,
    end: End,
}

#[derive(Serialize, Deserialize)]
struct Scene {
    names: Labels,
    inputs: Labels,
    levels: Labels,
    level: u16,
    origin: Option<DVec3>,
    watched: Vec<u64>,
    seconds: f64,
}

impl Shadow {
    fn to_sections(&self) -> Result<Sections, String> {
        let database = &self.memory.database;
        let run = |first: u32| {
            let ids: Vec<u32> = [first].into_iter().chain(database.after(first).map(|(id, _)| id)).collect();
            let frame =
                |&id: &u32| (database.frame(id).sample, self.memory.inputs[id as usize][..self.inputs.len()].to_vec());
            StoredRun { frames: ids.iter().map(frame).collect(), end: database.frame(ids[ids.len() - 1]).end }
        };
        let runs: Vec<StoredRun> =
            self.memory.ids().filter(|&id| database.frame(id).previous.is_none()).map(run).collect();
        let scene = Scene {
            names: self.names.clone(),
            inputs: self.inputs.clone(),
            levels: self.levels.clone(),
            level: self.level,
            origin: self.origin,
            watched: self.watched.clone(),
            seconds: self.memory.clock,
        };
        let mut sections = Sections::default();
        sections.put("settings", VERSION, &self.config)?;
        sections.put("scene", VERSION, &scene)?;
        sections.put("runs", VERSION, &runs)?;
        sections.put("ground", VERSION, &database.ground.oldest_first().collect::<Vec<_>>())?;
        sections.put("habits", VERSION, &(&self.cues.habits, &self.cues.uses[..self.names.len()]))?;
        Ok(sections)
    }

    fn restore(config: ShadowConfig, sections: &Sections) -> Result<Self, String> {
        let mut shadow = Self::new(config).map_err(|error| error.to_string())?;
        let Scene { names, inputs, levels, level, origin, watched, seconds } = sections.require("scene", VERSION)?;
        let (habits, uses): (_, Vec<[f32; 3]>) = sections.require("habits", VERSION)?;
        let runs: Vec<StoredRun> = sections.require("runs", VERSION)?;
        let is_valid = |(sample, values): &(Sample, Vec<f32>)| {
            sample.is_valid(names.len()) && values.len() == inputs.len() && values.iter().all(|it| it.is_finite())
        };
        let is_too_long = |(_, name): (_, &str)| name.len() > Labels::MAX_BYTES;
        if names.len().max(levels.len()) > Labels::MAX || inputs.len() > MAX_INPUTS || names.iter().any(is_too_long) {
            return Err("it has too many names, or too long a one".into());
        } else if uses.len() != names.len() || !uses.as_flattened().iter().all(|count| (0.0..f32::MAX).contains(count))
        {
            return Err("its counts of choices are out of range".into());
        } else if !(0.0..1e15).contains(&seconds) || !origin.unwrap_or_default().is_finite() {
            return Err("its clock or its origin is out of range".into());
        } else if !runs.iter().flat_map(|run| &run.frames).all(is_valid) {
            return Err("a frame is out of range".into());
        }
        let ground: Vec<GroundPoint> = sections.require("ground", VERSION)?;
        ground.into_iter().for_each(|point| _ = shadow.memory.database.ground.add(point));
        let mut recorder = Recorder::default();
        for StoredRun { frames, end } in runs {
            for (sample, values) in frames {
                let mut all: Inputs = [0.0; MAX_INPUTS];
                all[..values.len()].copy_from_slice(&values);
                shadow.memory.push(&mut recorder, sample, &all);
            }
            shadow.memory.end(&mut recorder, end);
        }
        shadow.memory.clock = shadow.memory.clock.max(seconds);
        shadow.cues = Cues::new(Some(habits)).map_err(|error| error.to_string())?;
        shadow.cues.uses[..uses.len()].copy_from_slice(&uses);
        (shadow.names, shadow.inputs, shadow.levels, shadow.level) = (names, inputs, levels, level);
        (shadow.origin, shadow.watched) = (origin, watched);
        Ok(shadow)
    }
}

fn read(saved: Saved<()>) -> Result<(ShadowConfig, Sections), String> {
    let Saved::Sections(sections) = saved else { return Err("format version 2 had no shadows".into()) };
    let config: ShadowConfig = sections.require("settings", VERSION)?;
    config.check().map_err(|error| error.to_string())?;
    Ok((config, sections))
}

impl Serialize for Shadow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_sections().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shadow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (config, sections) = read(Saved::deserialize(deserializer)?).map_err(de::Error::custom)?;
        Self::restore(config, &sections).map_err(de::Error::custom)
    }
}

#[cfg(feature = "save")]
impl Model for Shadow {
    const KIND: &'static str = "shadow";

    fn decode(payload: &[u8], memory_limit: usize) -> Result<Self, ModelError> {
        let (config, sections) = read(model::decode(payload)?).map_err(ModelError::Invalid)?;
        crate::memory::check(config.bytes(), memory_limit)?;
        Self::restore(config, &sections).map_err(ModelError::Invalid)
    }

    fn describe(&self) -> Vec<(String, String)> {
        let inputs: Vec<&str> = self.inputs.iter().map(|(_, name)| name).collect();
        let facts = [
            ("seconds watched", format!("{:.0}", self.seconds_watched())),
            ("frames", format!("{} of {}", self.memory.ids().count(), self.memory.database.capacity())),
            ("players watched", self.watched.len().to_string()),
            ("inputs", inputs.join(", ")),
        ];
        facts.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }
}
