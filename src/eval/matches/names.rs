//! How flags and files name a player or a map.

use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::Deserialize;

use super::Opponent;
use crate::SettingError;
use crate::arena::{Map, Style};

/// A style's name, or `clone:TRACE`, or `clone:TRACE#ENTITY`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum OpponentName {
    /// A scripted player.
    Scripted(Style),
    /// The clone of a recorded player.
    Clone {
        /// The recording.
        trace: PathBuf,
        /// Who to clone; by default, the trace's first entity.
        entity: Option<String>,
    },
}

impl OpponentName {
    /// The opponent. A clone is learned now, once for all its matches.
    pub fn open(&self) -> io::Result<Opponent> {
        match self {
            Self::Scripted(style) => Ok((*style).into()),
            Self::Clone { trace, entity } => clone_of(trace, entity.as_deref()),
        }
    }
}

#[cfg(feature = "imitate")]
fn clone_of(path: &Path, entity: Option<&str>) -> io::Result<Opponent> {
    let trace = crate::trace::Trace::open(path).map_err(io::Error::other)?;
    let first = || trace.entities().next().map_or("", |first| trace.entity_name(first));
    let entity = entity.unwrap_or_else(first);
    let in_file = |error| io::Error::other(format!("cannot clone a player of {}: {error}", path.display()));
    let recording = crate::imitate::Recording::new([&trace], entity).map_err(in_file)?;
    let clones = crate::arena::Clones::learn(&recording).map_err(in_file)?;
    Ok(Opponent::new(&format!("clone of {entity}"), move |seed| clones.player(seed)))
}

#[cfg(not(feature = "imitate"))]
fn clone_of(_: &Path, _: Option<&str>) -> io::Result<Opponent> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "clones need the `imitate` feature"))
}

impl FromStr for OpponentName {
    type Err = SettingError;

    fn from_str(name: &str) -> Result<Self, SettingError> {
        let Some(source) = name.strip_prefix("clone:").filter(|source| !source.is_empty()) else {
            let expected = "collector, charger, coward, strafer, dodger, walker, switcher or clone:TRACE";
            return name.parse().map(Self::Scripted).map_err(|_| SettingError::new("player", name, expected));
        };
        let (trace, entity) = source.split_once('#').map_or((source, None), |(trace, entity)| (trace, Some(entity)));
        Ok(Self::Clone { trace: trace.into(), entity: entity.map(String::from) })
    }
}

impl TryFrom<String> for OpponentName {
    type Error = SettingError;

    fn try_from(name: String) -> Result<Self, SettingError> {
        name.parse()
    }
}

/// A built-in map's name, or else the path of a file.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum MapName {
    /// One of [`Map::built_in_names`].
    BuiltIn(Map),
    /// A text file.
    File(PathBuf),
}

impl MapName {
    /// The map.
    pub fn open(&self) -> io::Result<Map> {
        match self {
            Self::BuiltIn(map) => Ok(map.clone()),
            Self::File(path) => Map::open(path),
        }
    }
}

impl FromStr for MapName {
    type Err = SettingError;

    /// A bare word is taken for a built-in name, so that a misspelt one gets the list.
    fn from_str(name: &str) -> Result<Self, SettingError> {
        if name.contains(['.', '/', '\\']) {
            return Ok(Self::File(name.into()));
        }
        let expected = "yard, rooms, open, or the path of a file such as ./level or level.txt";
        Map::built_in(name).map(Self::BuiltIn).ok_or_else(|| SettingError::new("map", name, expected))
    }
}

impl TryFrom<String> for MapName {
    type Error = SettingError;

    fn try_from(name: String) -> Result<Self, SettingError> {
        name.parse()
    }
}
