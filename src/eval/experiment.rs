//! Experiments described in TOML files.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, de};

use super::lists::one_or_many;
use super::scorer::check_hit_radius;
use super::{Learning, MatchPlan, Sweep, Windows};
use crate::arena::Method;
use crate::trace::{Column, read_text};

/// What to run, and with which settings. Every table and key is optional, and an unknown one is refused.
///
/// ```
/// let experiment: forecase::eval::Experiment = "[sweep]\ncapacity = [256, 1024]\nk = 8".parse()?;
/// assert_eq!(experiment.sweep.k, [8]);
/// # Ok::<(), forecase::eval::ExperimentError>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Experiment {
    /// The recorded matches to score.
    pub traces: TracePlan,
    /// The matches to play in the arena.
    pub arena: MatchPlan,
    /// The settings to try.
    pub sweep: Sweep,
}

/// The `[traces]` table of an [`Experiment`].
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct TracePlan {
    /// Traces, or folders of them. [`Experiment::open`] looks for them from the file's own folder.
    #[serde(deserialize_with = "one_or_many")]
    pub files: Vec<PathBuf>,
    /// Named traces, each of files that count as its matches. Their paths start from a folder that the user gives.
    #[serde(deserialize_with = "scenes")]
    pub scenes: Vec<(String, Vec<PathBuf>)>,
    /// See [`ReadOptions::headers`](crate::trace::ReadOptions::headers).
    #[serde(deserialize_with = "columns")]
    pub columns: Vec<(Column, String)>,
    /// If `time` counts frames, how many there are in a second.
    pub fps: Option<f64>,
    /// The methods to score; all of them if empty.
    #[serde(deserialize_with = "one_or_many")]
    pub methods: Vec<Method>,
    /// How near an aim point must be to count as a hit, in the traces' unit of length.
    #[serde(deserialize_with = "hit_radius")]
    pub hit_radius: Option<f64>,
    /// See [`Exposure::cold`](super::Exposure::cold).
    pub cold: bool,
    /// See [`Exposure::glimpses`](super::Exposure::glimpses).
    pub glimpses: bool,
    /// See [`Windows::seen`].
    pub seen: Option<usize>,
    /// See [`Windows::predicted`].
    pub predicted: Option<usize>,
    /// See [`Windows::samples`].
    pub samples: Option<usize>,
    /// See [`Windows::learning`].
    #[serde(deserialize_with = "one_or_many")]
    pub learning: Vec<Learning>,
}

impl TracePlan {
    /// The windows, if the plan has any of their keys.
    pub fn windows(&self) -> Option<Windows> {
        let usual = Windows::default();
        (self.seen.or(self.predicted).or(self.samples).is_some() || !self.learning.is_empty()).then(|| Windows {
            seen: self.seen.unwrap_or(usual.seen),
            predicted: self.predicted.unwrap_or(usual.predicted),
            samples: self.samples.unwrap_or(usual.samples),
            learning: self.learning.clone(),
        })
    }
}

/// Why an experiment file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExperimentError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A line is malformed, or has an unknown key or a value out of range.
    #[error("{}line {line}: {message}", file.as_ref().map_or(String::new(), |file| format!("{}, ", file.display())))]
    Line {
        /// The file, if the text came from one.
        file: Option<PathBuf>,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong.
        message: String,
    },
}

impl Experiment {
    /// Reads an experiment file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ExperimentError> {
        let path = path.as_ref();
        let mut experiment = Self::parse(&read_text(path)?, Some(path))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let files = experiment.traces.files.iter_mut().chain(experiment.arena.files_mut());
        files.for_each(|file| *file = folder.join(&file));
        Ok(experiment)
    }

    fn parse(text: &str, file: Option<&Path>) -> Result<Self, ExperimentError> {
        toml::from_str(text).map_err(|error| ExperimentError::Line {
            file: file.map(Path::to_owned),
            line: 1 + text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|&b| b == b'\n').count(),
            message: error.message().trim().into(),
        })
    }
}

impl FromStr for Experiment {
    type Err = ExperimentError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, None)
    }
}

fn scenes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, Vec<PathBuf>)>, D::Error> {
    #[derive(Deserialize)]
    struct Files(#[serde(deserialize_with = "one_or_many")] Vec<PathBuf>);
    let scenes = IndexMap::<String, Files>::deserialize(deserializer)?;
    Ok(scenes.into_iter().map(|(name, files)| (name, files.0)).collect())
}

fn columns<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(Column, String)>, D::Error> {
    let column = |(name, header): (String, toml::Value)| {
        let header = header.as_str().map(str::to_owned).or(header.as_integer().map(|number| number.to_string()));
        Ok((name.parse().map_err(de::Error::custom)?, header.ok_or(de::Error::custom("give a header or a number"))?))
    };
    IndexMap::<String, toml::Value>::deserialize(deserializer)?.into_iter().map(column).collect()
}

fn hit_radius<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let radius = f64::deserialize(deserializer)?;
    check_hit_radius(radius).map(|()| Some(radius)).map_err(de::Error::custom)
}
