//! Why an agent cannot be learned.

use crate::trace::Column;
use crate::{LabelError, SettingError};

/// Why an agent cannot be learned from the traces given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ImitateError {
    /// No trace has the player.
    #[error("there is no entity `{entity}` in the trace; {}", list(.known))]
    NoEntity {
        /// The name that was asked for.
        entity: String,
        /// The names that the traces have.
        known: Vec<String>,
    },
    /// The player's rows lack something that the layer learns from.
    #[error("the trace has no `{}` column, or none for `{entity}`; it is needed to learn {purpose}", .column.name())]
    MissingColumn {
        /// The player.
        entity: String,
        /// The column to record.
        column: Column,
        /// What cannot be learned without it.
        purpose: &'static str,
    },
    /// There is too little play.
    #[error(
        "the trace is too short: it has {seconds:.1} s of unbroken play by `{entity}`, and learning needs {needed:.0} s"
    )]
    TooShort {
        /// The player.
        entity: String,
        /// The usable play that was found.
        seconds: f64,
        /// The least that will do.
        needed: f64,
    },
    /// The player stands in one place throughout.
    #[error("`{0}` never moves in the trace, so there is no route to learn")]
    NeverMoves(String),
    /// The rate or the coordinates are beyond what an agent can compute with.
    #[error("the trace of `{entity}` is out of range: {reason}")]
    OutOfRange {
        /// The player.
        entity: String,
        /// Which quantity, and its limit.
        reason: &'static str,
    },
    /// The player never has a rival to learn from.
    #[error("`{0}` is never in the trace at the same time as a rival, so there is no fighting to learn")]
    NoRival(String),
    /// The traces name too many weapons and items.
    #[error(transparent)]
    Label(#[from] LabelError),
    /// A setting is out of range.
    #[error(transparent)]
    Setting(#[from] SettingError),
}

fn list(known: &[String]) -> String {
    const SHOWN: usize = 12;
    match known.len() {
        0 => "it has no rows".into(),
        1..=SHOWN => format!("it has {}", known.join(", ")),
        all => format!("it has {} and {} more", known[..SHOWN].join(", "), all - SHOWN),
    }
}
