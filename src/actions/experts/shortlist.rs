//! The few actions worth considering for one question, with the features for each.

use serde::{Deserialize, Serialize};

use super::candidates::Candidates;
use super::features::{FEATURES, FeatureExtractor};
use super::neighbourhood::Neighbourhood;
use crate::Label;
use crate::actions::intake::clock::When;
use crate::actions::intake::scene::NOTHING;
use crate::actions::memory::Memory;
use crate::actions::memory::context::Context;
use crate::actions::memory::question::Question;
use crate::learn::lanes::low_bits;

/// The most actions on a shortlist.
pub const SHORTLIST: usize = 12;
/// Evidence is stored in whole multiples of this.
const GRAIN: f32 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Entry {
    action: Label,
    #[serde(with = "serde_arrays")]
    features: [i8; FEATURES],
}

/// Unused places come last, and hold [`NOTHING`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shortlist([Entry; SHORTLIST]);

impl Shortlist {
    pub fn new(neighbourhood: &Neighbourhood, question: Question, when: When, memory: &Memory) -> Self {
        let extractor = FeatureExtractor::new(neighbourhood, question, when, memory);
        let broad = Context::broad(question, neighbourhood.scene.mode).map(|shape| extractor.tallies[shape]);
        let candidates = Candidates::gather(neighbourhood, question, when, &memory.counts, broad);
        let mut entries = [Entry { action: NOTHING, features: [0; _] }; _];
        for (entry, candidate) in entries.iter_mut().zip(candidates.best::<SHORTLIST>(question)) {
            entry.action = candidate.action;
            for (stored, value) in entry.features.iter_mut().zip(&extractor.features(candidate)) {
                *stored = low_bits((value / GRAIN).clamp(-127.0, 127.0)) as i8;
            }
        }
        Self(entries)
    }

    pub fn entries(&self) -> impl Iterator<Item = (Label, [f32; FEATURES])> {
        self.0.iter().take_while(|entry| entry.action != NOTHING).map(|entry| {
            let mut features = [0.0; FEATURES];
            features.iter_mut().zip(&entry.features).for_each(|(value, &stored)| *value = f32::from(stored) * GRAIN);
            (entry.action, features)
        })
    }
}
