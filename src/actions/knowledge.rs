//! All that is learned, which every player's forecast draws on.

use serde::{Deserialize, Serialize};

use super::ActionConfig;
use super::ballot::{self, EVIDENCE};
use super::contexts::{CONTEXTS, Context, Question};
use super::counts::Counts;
use super::future::Future;
use super::owners::Owners;
use super::priors;
use super::scene::{DIFFERENCES, KEY, Scene, Style};
use crate::Label;
use crate::behaviour::Choice;
use crate::cases::{CaseId, Eviction, Library, LibraryConfig, Maintenance};

/// A context's record fades over about this many answers.
const RECORD_MEMORY: f32 = 300.0;

/// How much to trust each case and each kind of evidence, in one style of play.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Judgement {
    pub likeness: Choice<DIFFERENCES>,
    pub evidence: [Choice<EVIDENCE>; Question::KINDS],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Knowledge {
    pub cases: Library<KEY, Scene, Future>,
    pub counts: Counts,
    pub owners: Owners,
    /// For bodily play, for other real-time play, and for turns.
    pub judgements: [Judgement; 3],
}

impl Knowledge {
    pub fn new(config: &ActionConfig) -> Self {
        let library =
            LibraryConfig { capacity: config.capacity, views_per_case: 1, novelty: 0.0, ..Default::default() };
        // Cases vote, so they must be a fair sample of recent play: no thinning, and no favourites.
        let maintenance = Maintenance { eviction: Eviction::Oldest, ..Default::default() };
        let judgement =
            |weights: [_; _]| Judgement { likeness: Choice::new(priors::LIKENESS), evidence: weights.map(Choice::new) };
        Self {
            cases: Library::new(library, maintenance).expect("the settings were checked"),
            counts: Counts::new(),
            owners: Owners::default(),
            judgements: priors::EVIDENCE_WEIGHTS.map(judgement),
        }
    }

    pub fn judgement(&self, style: Style) -> &Judgement {
        &self.judgements[style.family()]
    }

    pub fn judgement_mut(&mut self, style: Style) -> &mut Judgement {
        &mut self.judgements[style.family()]
    }

    pub fn add_case(&mut self, scene: Scene, future: Future) -> Option<CaseId> {
        // Only the order of cases matters, so the library's clock counts them.
        self.cases.offer(self.cases.clock() + 1.0, &scene.key(), scene, future, &[]).ok()?.case()
    }

    /// Counts the `answer` to `question` under each of the scene's contexts.
    pub fn count(&mut self, scene: &Scene, question: Question, answer: Label) {
        let Some(contexts) = Context::all(scene, question) else { return };
        if let Some(owner) = self.owners.get_mut(scene.owner).filter(|_| scene.style != Style::Bodily) {
            let chances: [f32; CONTEXTS] = ballot::chances(&contexts.map(|context| self.counts.get(&context)), answer);
            for (record, chance) in owner.records[question.kind()].iter_mut().zip(chances) {
                *record = *record * (1.0 - 1.0 / RECORD_MEMORY) + libm::logf(chance);
            }
        }
        contexts.into_iter().for_each(|context| self.counts.add(context, answer));
    }

    /// The number of `player`, who may be new.
    pub fn admit(&mut self, player: u64, is_present: impl Fn(u64) -> bool) -> u16 {
        let (owner, is_taken) = self.owners.join(player, is_present);
        if is_taken {
            self.forget(owner);
        }
        owner
    }

    pub fn forget(&mut self, owner: u16) {
        self.cases.retain(|scene, _| scene.owner != owner);
        self.counts.forget(owner);
    }
}
