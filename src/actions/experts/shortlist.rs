//! The few actions worth considering for one question, with their features.

use super::candidates::Candidates;
use super::extractor::FeatureExtractor;
use super::features::{ACTION_FEATURES, SCENE_FEATURES, limited};
use super::neighbourhood::NEIGHBOURS;
use super::query::Query;
use crate::Label;
use crate::actions::intake::scene::{Mode, NOTHING};
use crate::actions::memory::Memory;
use crate::actions::memory::context::Context;
use crate::actions::memory::question::Question;

/// The most actions on a shortlist.
pub const SHORTLIST: usize = 12;
/// Neighbours with this mean similarity have the same recent actions, at about the same age.
const FAMILIAR: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Entry {
    pub action: Label,
    /// Its chance by the average of the contexts; 0 in placed play.
    pub chance: f32,
    pub features: [f32; ACTION_FEATURES],
}

/// Unless the question is the next change, the current action comes first.
pub struct Shortlist {
    pub mode: Mode,
    pub question: Question,
    pub scene: [f32; SCENE_FEATURES],
    /// The place of the action that every neighbour gives, if they are all much like the present.
    pub unanimous: Option<usize>,
    entries: [Entry; SHORTLIST],
    len: usize,
}

impl Shortlist {
    pub fn new(query: &Query, memory: &Memory) -> Self {
        let (mode, question) = (query.neighbourhood.scene.mode, query.question);
        let extractor = FeatureExtractor::new(query, memory);
        let broad = Context::broad(question, mode).map(|shape| extractor.tallies[shape]);
        let candidates = Candidates::gather(query, &memory.counts, broad);
        let (mut entries, mut len) = ([Entry { action: NOTHING, chance: 0.0, features: [0.0; _] }; SHORTLIST], 0);
        let (is_familiar, mut unanimous) = (query.neighbourhood.similarity >= FAMILIAR * NEIGHBOURS as f32, None);
        for candidate in candidates.best::<SHORTLIST>(question) {
            let (action, chance) = (candidate.action, extractor.chance(candidate.action));
            let features = extractor.of_action(candidate, chance, candidates.weight).to_array();
            entries[len] = Entry { action, chance, features: features.map(limited) };
            unanimous = unanimous.or((is_familiar && candidate.votes == NEIGHBOURS as f32).then_some(len));
            len += 1;
        }
        let scene = extractor.of_scene(candidates.weight).to_array().map(limited);
        Self { mode, question, scene, unanimous, entries, len }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries[..self.len]
    }
}
