//! Turns one player's scenes into cases and counts, once their futures are known.

use serde::{Deserialize, Serialize};

use super::pending_samples::PendingSamples;
use crate::Label;
use crate::actions::ActionConfig;
use crate::actions::experts::neighbourhood::Neighbourhood;
use crate::actions::intake::clock::Clock;
use crate::actions::intake::scene::{Mode, Scene};
use crate::actions::knowledge::Knowledge;
use crate::actions::memory::context::Context;
use crate::actions::memory::future::Future;
use crate::actions::memory::question::Question;
use crate::cases::CaseId;
use crate::learn::ring::Ring;

/// The most scenes that wait for their future. With a long horizon, they are spaced out to fit.
const PENDING: usize = 32;
/// The most cases that wait to hear what ends a long action.
const UNENDED: usize = 64;
/// A held action makes cases this much more rarely as it goes on, so that an idle player does not flush the library.
const THINNING: f32 = 1.0 / 48.0;
/// How many beats of what follows the start of an action are counted.
const CONTINUATIONS: u16 = 8;

/// A case in the making.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct PendingCase {
    made: f64,
    scene: Scene,
    future: Future,
    is_full: bool,
    /// How many lookaheads have been counted.
    counted: u8,
    /// The latest beat that was counted as a continuation.
    continuation: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trainer {
    pending: Ring<PendingCase, PENDING>,
    samples: PendingSamples,
    unended: Ring<(CaseId, f64), UNENDED>,
    /// The first and the latest scene of the current action.
    run: [Option<Scene>; 2],
    /// The clock at the latest case.
    latest_case: f64,
    /// Counts the searches taken up, so that the kinds of sample can take turns.
    opened: u32,
}

impl Trainer {
    pub const QUEUE_BYTES: usize =
        PENDING * size_of::<PendingCase>() + UNENDED * size_of::<(CaseId, f64)>() + PendingSamples::BYTES;

    pub fn new() -> Self {
        Self {
            pending: Ring::new(PENDING),
            samples: PendingSamples::new(),
            unended: Ring::new(UNENDED),
            run: [None; 2],
            latest_case: 0.0,
            opened: 0,
        }
    }

    /// Takes up a neighbourhood that will not be revised, made when the action had been `held` for so many beats.
    pub fn open(
        &mut self,
        neighbourhood: &Neighbourhood,
        held: f32,
        clock: &Clock,
        config: &ActionConfig,
        knowledge: &Knowledge,
    ) {
        let (scene, made, reach) = (neighbourhood.scene, neighbourhood.made, clock.reach(config));
        self.run[usize::from(self.run[0].is_some())] = Some(scene);
        let rarity = if clock.takes_turns { 0.0 } else { held * THINNING };
        let spacing = rarity.max(reach / (PENDING - 8) as f32);
        let is_soon = scene.mode != Mode::Reply && ((made - self.latest_case) as f32) < spacing;
        if self.pending.len() >= PENDING || (is_soon && held > 0.0) {
            return;
        }
        self.pending.push(PendingCase {
            made,
            scene,
            future: Future::UNKNOWN,
            is_full: false,
            counted: 0,
            continuation: 0,
        });
        (self.latest_case, self.opened) = (made, self.opened.wrapping_add(1));
        self.samples.open(self.opened, neighbourhood, clock, config, knowledge);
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
        self.samples.resolve(action, is_change, clock, knowledge);
        // Above 20 Hz a neighbourhood is read for up to a beat, so its cases must reach that much further.
        let length = clock.reach(config) + if clock.frame() < 0.9 { 1.0 } else { 0.0 };
        self.pending.iter_mut().for_each(|case| case.follow(action, is_change, clock, config, knowledge));
        while self.pending.front().is_some_and(|case| clock.has_reached(case.made, length)) {
            let Some(PendingCase { made, scene, future, .. }) = self.pending.pop_oldest() else { break };
            if let Some(case) = knowledge.memory.add_case(scene, future).filter(|_| future.first_change().is_none()) {
                self.unended.push((case, made));
            }
        }
    }

    fn end_run(&mut self, action: Label, clock: &Clock, knowledge: &mut Knowledge) {
        // Counting a run by its first scene makes these counts of transitions. Its last scene counts too if it knew
        // more: where the body had got to, or the rival's reply.
        let [first, last] = std::mem::take(&mut self.run);
        for scene in first.into_iter().chain(last.filter(|last| matches!(last.mode, Mode::Placed | Mode::Reply))) {
            knowledge.memory.count(&scene, Question::Change, action);
        }
        while let Some((case, made)) = self.unended.pop_oldest() {
            if let Some((_, future)) =
                knowledge.memory.cases.resolve(case).and_then(|id| knowledge.memory.cases.views_mut(id).first_mut())
            {
                future.note_change(action, clock.since(made));
            }
        }
    }

    /// Keeps the cases whose futures are partly known, as play has broken off.
    pub fn finish(&mut self, knowledge: &mut Knowledge) {
        while let Some(case) = self.pending.pop_oldest() {
            knowledge.memory.add_case(case.scene, case.future);
        }
        self.clear();
    }

    pub fn clear(&mut self) {
        self.pending.clear();
        self.unended.clear();
        self.samples.clear();
        self.run = [None; 2];
    }
}

impl PendingCase {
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
            && beat <= CONTINUATIONS
            && beat > self.continuation
            && clock.has_reached(self.made, beat.into())
        {
            knowledge.memory.counts.add(Context::continuation(self.scene.action(), beat), action);
            self.continuation = beat;
        }
        let lookaheads = Question::lookaheads(self.scene.mode, clock, config).skip(self.counted.into());
        for (question, _) in lookaheads.take_while(|&(_, beats)| clock.has_reached(self.made, beats)) {
            knowledge.memory.count(&self.scene, question, action);
            self.counted += 1;
        }
    }
}
