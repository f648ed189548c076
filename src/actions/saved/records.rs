//! What was observed, as it is saved. These layouts must never change: a new one needs a new section version.

use serde::{Deserialize, Serialize};

use crate::cases::Stored;

/// A name's place in its list, or 65,535 for none.
type Name = u16;

/// The section `memory`.
#[derive(Serialize, Deserialize)]
pub(crate) struct MemoryRecord {
    pub horizon: f64,
    pub steps: usize,
    pub capacity: usize,
    pub is_frozen: bool,
    pub actions: Vec<String>,
    pub contexts: Vec<String>,
    /// Absent until the first moment.
    pub play: Option<PlayRecord>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PlayRecord {
    /// The player behind each owner's number, and when they last joined.
    pub owners: Vec<(Option<u64>, u64)>,
    pub cases: Stored<(SceneRecord, FutureRecord)>,
    pub counts: Vec<TallyRecord>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SceneRecord {
    pub owner: u16,
    pub changes: [Name; 3],
    pub steps: [Name; 4],
    pub rival_steps: [Name; 2],
    pub context: Name,
    /// These two are in 64ths.
    pub held: [i16; 2],
    pub measures: [i16; 20],
    /// Placed, unplaced, turn or reply.
    pub mode: u8,
}

/// Times are in 60ths of a beat.
#[derive(Serialize, Deserialize)]
pub(crate) struct FutureRecord {
    pub actions: [Name; 8],
    pub starts: [u16; 8],
    pub known: u16,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TallyRecord {
    pub lookahead: u16,
    pub mode: u8,
    pub shape: u8,
    pub owner: u16,
    pub number: u16,
    pub labels: [Name; 4],
    pub setting: Name,
    pub total: u16,
    pub actions: [Name; 12],
    pub counts: [u8; 12],
}
