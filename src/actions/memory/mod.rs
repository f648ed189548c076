//! What has been observed of all players: cases, counts, and a profile of each action.

pub mod context;
pub mod counts;
pub mod future;
pub mod owners;
pub mod profiles;
pub mod question;

use serde::{Deserialize, Serialize};

use self::context::Context;
use self::counts::{Counts, chances};
use self::future::Future;
use self::owners::Owners;
use self::profiles::Profiles;
use self::question::Question;
use super::ActionConfig;
use super::intake::scene::{KEY, Mode, Scene};
use crate::Label;
use crate::cases::{CaseId, Eviction, Library, LibraryConfig, Maintenance};

/// A context's record fades over about this many answers.
const RECORD_MEMORY: f32 = 300.0;

pub type Cases = Library<KEY, Scene, Future>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Memory {
    pub cases: Cases,
    pub counts: Counts,
    pub profiles: Profiles,
    pub owners: Owners,
}

impl Memory {
    pub fn new(config: &ActionConfig) -> Self {
        let library =
            LibraryConfig { capacity: config.capacity, views_per_case: 1, novelty: 0.0, ..Default::default() };
        // Cases vote, so they must be a fair sample of recent play: no thinning, and no favourites.
        let maintenance = Maintenance { eviction: Eviction::Oldest, ..Default::default() };
        Self {
            cases: Library::new(library, maintenance).expect("the settings were checked"),
            counts: Counts::new(),
            profiles: Profiles::default(),
            owners: Owners::default(),
        }
    }

    pub fn add_case(&mut self, scene: Scene, future: Future) -> Option<CaseId> {
        self.profiles.learn(&scene, &future);
        // Only the order of cases matters, so the library's clock counts them.
        self.cases.offer(self.cases.clock() + 1.0, &scene.key(), scene, future, &[]).ok()?.case()
    }

    /// Paints the profiles of so many `actions` afresh, from the cases that are kept.
    pub fn rebuild_profiles(&mut self, actions: usize) {
        self.profiles = Profiles::default();
        self.profiles.make_room(actions);
        for (scene, future) in self.cases.ids().flat_map(|id| self.cases.views(id)) {
            self.profiles.learn(scene, future);
        }
    }

    /// Counts the `answer` to `question` under each of the scene's contexts.
    pub fn count(&mut self, scene: &Scene, question: Question, answer: Label) {
        let contexts = Context::all(scene, question);
        if let Some(owner) = self.owners.get_mut(scene.owner).filter(|_| scene.mode != Mode::Placed) {
            let chances = chances(&self.counts.get_all(&contexts), answer);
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
