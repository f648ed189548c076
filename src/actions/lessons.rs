//! What one player's past is waiting to teach, once its future is known.

use serde::{Deserialize, Serialize};

use super::ActionConfig;
use super::clock::Clock;
use super::contexts::{Context, Question};
use super::future::Future;
use super::knowledge::Knowledge;
use super::recall::Recall;
use super::scene::{Scene, Style};
use super::trials::Trials;
use crate::Label;
use crate::cases::CaseId;
use crate::learn::ring::Ring;

/// The most scenes that wait for their future. With a long horizon, they are spaced out to fit.
const DRAFTS: usize = 32;
/// The most cases that wait to hear what ends a long action.
const UNENDED: usize = 64;
/// A held action makes cases this much more rarely as it goes on, so that an idle player does not flush the library.
const THINNING: f32 = 1.0 / 48.0;
/// How many beats of what follows the start of an action are counted.
const SEQUELS: u16 = 8;

/// A case in the making.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Draft {
    made: f64,
    scene: Scene,
    future: Future,
    is_full: bool,
    /// How many knots have been counted.
    counted: u8,
    /// The latest beat that was counted as a sequel.
    sequel: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Lessons {
    drafts: Ring<Draft>,
    #[serde(deserialize_with = "super::v1::migrated")]
    trials: Trials,
    unended: Ring<(CaseId, f64)>,
    /// The first and the latest scene of the current action.
    run: [Option<Scene>; 2],
    /// The clock at the latest draft.
    drafted: f64,
    /// Counts the recalls taken up, so that the kinds of trial can take turns.
    opened: u32,
}

impl Lessons {
    pub fn new() -> Self {
        Self {
            drafts: Ring::new(DRAFTS),
            trials: Trials::default(),
            unended: Ring::new(UNENDED),
            run: [None; 2],
            drafted: 0.0,
            opened: 0,
        }
    }

    /// Takes up a recall that will not be revised, made when the action had been `held` for so many beats.
    pub fn open(&mut self, recall: &Recall, held: f32, clock: &Clock, config: &ActionConfig, knowledge: &Knowledge) {
        let (scene, made, reach) = (recall.scene, recall.made, clock.reach(config));
        self.run[usize::from(self.run[0].is_some())] = Some(scene);
        let rarity = if clock.takes_turns { 0.0 } else { held * THINNING };
        let spacing = rarity.max(reach / (DRAFTS - 8) as f32);
        let is_soon = scene.style != Style::Reply && ((made - self.drafted) as f32) < spacing;
        if self.drafts.len() >= DRAFTS || (is_soon && held > 0.0) {
            return;
        }
        self.drafts.push(Draft { made, scene, future: Future::UNKNOWN, is_full: false, counted: 0, sequel: 0 });
        (self.drafted, self.opened) = (made, self.opened.wrapping_add(1));
        self.trials.open(self.opened, recall, clock, config, knowledge);
    }

    /// Learns all that follows from the player doing `action` now.
    pub fn learn(
        &mut self,
        action: Label,
        is_change: bool,
        clock: &Clock,
        config: &ActionConfig,
        knowledge: &mut Knowledge,
    ) {
        if is_change {
            self.end_run(action, clock, knowledge);
        }
        self.trials.judge(action, is_change, clock, knowledge);
        // Above 20 Hz a recall is read for up to a beat, so its cases must reach that much further.
        let length = clock.reach(config) + if clock.frame() < 0.9 { 1.0 } else { 0.0 };
        self.drafts.iter_mut().for_each(|draft| draft.follow(action, is_change, clock, config, knowledge));
        while self.drafts.front().is_some_and(|draft| clock.has_reached(draft.made, length)) {
            let Some(Draft { made, scene, future, .. }) = self.drafts.pop_oldest() else { break };
            if let Some(case) = knowledge.add_case(scene, future).filter(|_| future.first_change().is_none()) {
                self.unended.push((case, made));
            }
        }
    }

    fn end_run(&mut self, action: Label, clock: &Clock, knowledge: &mut Knowledge) {
        // Counting a run by its first scene makes these counts of transitions. Its last scene counts too if it knew
        // more: where the body had got to, or the rival's reply.
        let [first, last] = std::mem::take(&mut self.run);
        for scene in first.into_iter().chain(last.filter(|last| matches!(last.style, Style::Bodily | Style::Reply))) {
            knowledge.count(&scene, Question::Change, action);
        }
        while let Some((case, made)) = self.unended.pop_oldest() {
            if let Some((_, future)) =
                knowledge.cases.resolve(case).and_then(|id| knowledge.cases.views_mut(id).first_mut())
            {
                future.note_change(action, clock.since(made));
            }
        }
    }

    /// Keeps the cases whose futures are partly known, as play has broken off.
    pub fn finish(&mut self, knowledge: &mut Knowledge) {
        while let Some(draft) = self.drafts.pop_oldest() {
            knowledge.add_case(draft.scene, draft.future);
        }
        self.clear();
    }

    pub fn clear(&mut self) {
        self.drafts.clear();
        self.unended.clear();
        (self.trials, self.run) = (Trials::default(), [None; 2]);
    }
}

impl Draft {
    fn follow(
        &mut self,
        action: Label,
        is_change: bool,
        clock: &Clock,
        config: &ActionConfig,
        knowledge: &mut Knowledge,
    ) {
        let age = clock.since(self.made);
        self.is_full |= is_change && !self.future.note_change(action, age);
        if !self.is_full {
            self.future.extend_to(age);
        }
        let beat = (age + 0.5) as u16;
        if self.scene.held[0] == 0
            && !clock.takes_turns
            && beat <= SEQUELS
            && beat > self.sequel
            && clock.has_reached(self.made, beat.into())
        {
            knowledge.counts.add(Context::sequel(self.scene.action(), beat), action);
            self.sequel = beat;
        }
        let knots = Question::knots(self.scene.style, clock, config).skip(self.counted.into());
        for (question, _) in knots.take_while(|&(_, beats)| clock.has_reached(self.made, beats)) {
            knowledge.count(&self.scene, question, action);
            self.counted += 1;
        }
    }
}
