//! Why a navmesh was refused.

use crate::{SettingError, Up};

/// Why a navmesh cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NavmeshError {
    /// A polygon is broken.
    #[error("polygon {polygon} {problem}")]
    Polygon {
        /// Counted from 0.
        polygon: usize,
        /// What is wrong with it.
        problem: String,
    },
    /// A link is broken.
    #[error("link {link} {problem}")]
    Link {
        /// Counted from 0.
        link: usize,
        /// What is wrong with it.
        problem: String,
    },
    /// A line of OBJ text is broken.
    #[error("line {line}: {problem}")]
    Line {
        /// Counted from 1.
        line: usize,
        /// What is wrong with it.
        problem: String,
    },
    /// No polygon has any area.
    #[error("the navmesh has no polygon with any area")]
    Empty,
    /// The polygons are walls rather than floors, so another axis must be up.
    #[error("the navmesh stands on edge when up is {0:?}; give the axis that is up in it")]
    WrongUp(Up),
    /// The navmesh is over a limit.
    #[error("the navmesh has {count} {what}, but may have at most {limit}")]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// How many there are.
        count: usize,
        /// How many there may be.
        limit: usize,
    },
    /// A setting is out of range.
    #[error(transparent)]
    Invalid(#[from] SettingError),
}
