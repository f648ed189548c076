//! All that is learned, which every player's forecast draws on.

use serde::{Deserialize, Serialize};

use super::ActionConfig;
use super::ballot::Judge;
use super::contexts::{Context, Question};
use super::counts::Counts;
use super::evidence;
use super::future::Future;
use super::owners::Owners;
use super::portraits::Portraits;
use super::priors::{self, Family};
use super::scene::{KEY, Scene, Style};
use crate::Label;
use crate::cases::{CaseId, Eviction, Library, LibraryConfig, Maintenance};

/// A context's record fades over about this many answers.
const RECORD_MEMORY: f32 = 300.0;

pub(super) type Cases = Library<KEY, Scene, Future>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Knowledge {
    pub cases: Cases,
    pub counts: Counts,
    pub portraits: Portraits,
    pub owners: Owners,
    /// By [`Family`] and [`Question::kind`].
    pub judges: [[Judge; Question::KINDS]; Family::COUNT],
}

impl Knowledge {
    pub fn new(config: &ActionConfig) -> Self {
        let library =
            LibraryConfig { capacity: config.capacity, views_per_case: 1, novelty: 0.0, ..Default::default() };
        // Cases vote, so they must be a fair sample of recent play: no thinning, and no favourites.
        let maintenance = Maintenance { eviction: Eviction::Oldest, ..Default::default() };
        Self {
            cases: Library::new(library, maintenance).expect("the settings were checked"),
            counts: Counts::new(),
            portraits: Portraits::default(),
            owners: Owners::default(),
            judges: priors::JUDGES.map(|family| family.map(Judge::new)),
        }
    }

    pub fn judge(&self, style: Style, question: Question) -> &Judge {
        &self.judges[Family::of(style, &self.portraits) as usize][question.kind()]
    }

    pub fn judge_mut(&mut self, style: Style, question: Question) -> &mut Judge {
        &mut self.judges[Family::of(style, &self.portraits) as usize][question.kind()]
    }

    pub fn add_case(&mut self, scene: Scene, future: Future) -> Option<CaseId> {
        self.portraits.learn(&scene, &future);
        // Only the order of cases matters, so the library's clock counts them.
        self.cases.offer(self.cases.clock() + 1.0, &scene.key(), scene, future, &[]).ok()?.case()
    }

    /// Paints the portraits of so many `actions` afresh, from the cases that are kept.
    pub fn repaint(&mut self, actions: usize) {
        self.portraits = Portraits::default();
        self.portraits.make_room(actions);
        for (scene, future) in self.cases.ids().flat_map(|id| self.cases.views(id)) {
            self.portraits.learn(scene, future);
        }
    }

    /// Counts the `answer` to `question` under each of the scene's contexts.
    pub fn count(&mut self, scene: &Scene, question: Question, answer: Label) {
        let contexts = Context::all(scene, question);
        if let Some(owner) = self.owners.get_mut(scene.owner).filter(|_| scene.style != Style::Bodily) {
            let chances = evidence::chances(&self.counts.get_all(&contexts), answer);
            for (record, chance) in owner.records[question.kind()].iter_mut().zip(chances) {
                *record = *record * (1.0 - 1.0 / RECORD_MEMORY) + libm::logf(chance);
            }
        }
        contexts.into_iter().flatten().for_each(|context| self.counts.add(context, answer));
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
        self.counts.retain(|context| context.owner != owner);
    }
}
