//! What has been observed of all players: cases, counts, and a profile of each action.

pub mod average;
pub mod context;
pub mod counts;
pub mod durations;
pub mod future;
pub mod owners;
pub mod profiles;
pub mod question;
pub mod renaming;

use self::average::ContextAverage;
use self::context::Context;
use self::counts::Counts;
use self::future::Future;
use self::owners::Owners;
use self::profiles::Profiles;
use self::question::Question;
use self::renaming::Renaming;
use super::ActionConfig;
use super::intake::scene::{KEY, Mode, Scene};
use crate::cases::{CaseId, Library, LibraryConfig, Maintenance};
use crate::{Label, Labels, SettingError};

/// Roughly the memory that a case takes, with its place in the index.
const CASE_BYTES: usize = 400;

/// The time between cases in a real-time duel.
const CASE_SECONDS: f64 = 0.025;

pub type Cases = Library<KEY, Scene, Future>;

#[derive(Clone, Debug)]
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
        let maintenance = Maintenance { alpha: 0.002, delta: 30.0, ..Default::default() };
        Self {
            cases: Library::new(library, maintenance).expect("the settings were checked"),
            counts: Counts::new(),
            profiles: Profiles::default(),
            owners: Owners::default(),
        }
    }

    /// Roughly how much [`Self::new`] reserves.
    pub fn bytes(config: &ActionConfig) -> usize {
        config.capacity * CASE_BYTES + Counts::BYTES
    }

    pub fn add_case(&mut self, scene: Scene, future: Future) -> Option<CaseId> {
        self.profiles.learn(&scene, &future);
        // Players have clocks of their own, so the library's counts cases.
        self.cases.offer(self.cases.clock() + CASE_SECONDS, &scene.key(), scene, future, &[]).ok()?.case()
    }

    /// Makes the profiles of so many `actions` afresh, from the cases that are kept.
    pub fn rebuild_profiles(&mut self, actions: usize) {
        self.profiles = Profiles::default();
        self.profiles.make_room(actions);
        for (scene, future) in self.cases.ids().flat_map(|id| self.cases.views(id)) {
            self.profiles.learn(scene, future);
            if let Some((_, beats)) = future.first_change().filter(|_| scene.held[0] == 0) {
                self.profiles.note_duration(scene.action(), beats);
            }
        }
    }

    /// Counts the `answer` to `question` under each of the scene's contexts.
    pub fn count(&mut self, scene: &Scene, question: Question, answer: Label) {
        let contexts = Context::all(scene, question);
        if let Some(owner) = self.owners.get_mut(scene.owner).filter(|_| scene.mode != Mode::Placed) {
            let (record, tallies) = (&mut owner.records[question.kind()], self.counts.get_all(&contexts));
            ContextAverage::learn(record, &tallies, question, self.profiles.len(), answer);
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

    /// Adds what `other` has observed, in this memory's terms. Cases of actions that are dropped are left out.
    pub fn merge(
        &mut self,
        other: &Self,
        owner: impl Fn(u16) -> u16,
        action: &Renaming,
        context: &Renaming,
    ) -> Result<(), SettingError> {
        self.cases.merge(&other.cases, &[1.0; KEY], |_, scene, future| {
            let (scene, future) = renamed(scene, future, action, context)?;
            let scene = Scene { owner: owner(scene.owner), ..scene };
            Some((scene.key(), scene, future))
        })?;
        self.counts.merge(&other.counts, &owner, action, context);
        for (number, theirs) in other.owners.iter() {
            if let Some(ours) = self.owners.get_mut(owner(number)) {
                let sums = ours.records.as_flattened_mut().iter_mut();
                sums.zip(theirs.records.as_flattened()).for_each(|(sum, record)| *sum += record);
            }
        }
        Ok(())
    }

    /// A rank for each action and each context: those `present` first, then by their newest case, then the counted.
    pub fn worth_of_names(&self, present: impl Iterator<Item = (Label, Label)>) -> [Vec<usize>; 2] {
        let [mut actions, mut contexts] = [(); 2].map(|()| vec![0; Labels::MAX]);
        let mut note = |worth: usize, labels: &[Label], context: Label| {
            labels.iter().for_each(|label| _ = actions.get_mut(label.index()).map(|slot| *slot = worth));
            contexts.get_mut(context.index()).map(|slot| *slot = worth)
        };
        self.counts.iter().for_each(|tally| _ = note(1, &tally.actions, tally.context.setting));
        for (place, (scene, future)) in self.cases.ids().flat_map(|id| self.cases.views(id)).enumerate() {
            note(2 + place, &[scene.action(), future.actions[0]], scene.context);
        }
        present.for_each(|(action, context)| _ = note(usize::MAX, &[action], context));
        [actions, contexts]
    }

    /// Moves to new labels.
    pub fn rename(&mut self, action: &Renaming, context: &Renaming, config: &ActionConfig) {
        let mut old = std::mem::replace(self, Self::new(config));
        self.owners = std::mem::take(&mut old.owners);
        self.counts.merge(&old.counts, |owner| owner, action, context);
        for (scene, future) in old.cases.ids().flat_map(|id| old.cases.views(id)) {
            renamed(scene, future, action, context).and_then(|(scene, future)| self.add_case(scene, future));
        }
    }
}

/// A case under new labels, unless it is about an action that is dropped.
fn renamed(scene: &Scene, future: &Future, action: &Renaming, context: &Renaming) -> Option<(Scene, Future)> {
    if future.actions.iter().chain([&scene.action()]).any(|&label| action.drops(label)) {
        return None;
    }
    let scene = Scene {
        changes: action.all(scene.changes),
        steps: action.all(scene.steps),
        rival_steps: action.all(scene.rival_steps),
        context: context.of(scene.context),
        ..*scene
    };
    Some((scene, Future { actions: action.all(future.actions), ..*future }))
}
