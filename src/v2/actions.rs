//! The action predictor in format version 2. Its scenes, futures and tallies have the layouts of today's records.

use serde::Deserialize;

use super::{CaseId, Floats, Library, Ring, Skipped};
use crate::actions::records::{FutureRecord as Future, MemoryRecord, PlayRecord, SceneRecord as Scene, TallyRecord};
use crate::cases::{Stored, StoredCase};

/// All that follows the horizon.
#[derive(Deserialize)]
pub(crate) struct Predictor {
    steps: usize,
    capacity: usize,
    actions: Vec<String>,
    contexts: Vec<String>,
    knowledge: Option<Box<Knowledge>>,
    _tracks: Vec<(u64, Skipped<Track>)>,
    _latest: [Option<u64>; 2],
    _terrain: (Floats<2>, u16, bool, [Option<Floats<5>>; 16]),
    is_frozen: bool,
}

#[derive(Deserialize)]
struct Knowledge {
    cases: Library<12, (Scene, Future)>,
    counts: Vec<Option<Box<TallyRecord>>>,
    _profiles: (Floats<33>, Vec<Floats<74>>),
    owners: Vec<(Option<u64>, u64, Floats<40>)>,
    _weights: [Floats<104>; 16],
}

// The boxes keep what a track takes in memory near to what it takes in the file.
type Track = (History, Option<u64>, Option<Box<Neighbours>>, bool, Pending, bool, u16, u16);
type History = ((f64, f64, bool, f32, u8), [u16; 7], f64, Option<Floats<20>>);
type Neighbours = (Scene, f64, Skipped<(f32, Future), 16>, f32);
type Pending = (Ring<Case>, [Option<Box<Sample>>; 12], Ring<(CaseId, f64)>, [Option<Box<Scene>>; 2], f64, u32);
type Case = (f64, Scene, Future, bool, u8, u16);
type Sample = (f64, f32, Question, u8, [(u16, [[i8; 26]; 2]); 12]);

#[derive(Deserialize)]
#[expect(dead_code, reason = "it is only skipped")]
enum Question {
    First(u16),
    Later(u16),
    Between,
    Change,
}

impl Predictor {
    pub fn into_memory(self, horizon: f64) -> MemoryRecord {
        let Self { steps, capacity, actions, contexts, is_frozen, .. } = self;
        let play = self.knowledge.map(|knowledge| {
            let Knowledge { cases: Library { clock, cases, .. }, counts, owners, .. } = *knowledge;
            let cases = cases.into_iter().filter_map(|super::Case { usage, pairs, .. }| {
                Some(StoredCase { usage, case: pairs.into_iter().next()? })
            });
            PlayRecord {
                owners: owners.into_iter().map(|(player, joined, _)| (player, joined)).collect(),
                cases: Stored { clock, cases: cases.collect(), layout: None },
                counts: counts.into_iter().flatten().map(|tally| *tally).collect(),
            }
        });
        MemoryRecord { horizon, steps, capacity, is_frozen, actions, contexts, play }
    }
}
