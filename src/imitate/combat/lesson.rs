//! A recording, replayed as the networks would have seen it.

use super::arsenal::Arsenal;
use super::context::Context;
use super::fighting;
use super::habits::Recall;
use super::mark::{Marker, ShotSpeeds};
use crate::imitate::reactive::{View, ViewAngles, mirrored};
use crate::imitate::scale::Scale;
use crate::imitate::{Recording, State};

/// One recorded tick: what the player knew, and what they did next.
pub(super) struct Lesson {
    pub context: Context,
    pub turn: ViewAngles,
    pub fire: bool,
    pub slot: Option<usize>,
    pub engaged: bool,
}

impl Lesson {
    /// Each value of `engaged` to learn this tick with: unknown, and in a fight also known.
    ///
    /// One network then both predicts a player, whose intent is hidden, and obeys an agent, whose intent is not.
    pub fn hints(&self) -> impl Iterator<Item = bool> {
        [false, true].into_iter().take(1 + usize::from(self.engaged))
    }
}

/// For each tick of each run: its marked state, the habits there, and whether it is part of a fight.
pub(super) struct Replay(Vec<Vec<(State, Recall, bool)>>);

impl Replay {
    pub fn new(recording: &Recording, speeds: &ShotSpeeds, recall: impl Fn(&State) -> Recall) -> Self {
        let mut marker = Marker::new(speeds);
        let runs = recording.runs().iter().map(|run| {
            let ticks = run.states.iter().zip(fighting(run, Scale::of(recording)));
            ticks.map(|(state, fighting)| (marker.mark(state, speeds), recall(state), fighting)).collect()
        });
        Self(runs.collect())
    }

    /// Every step from one tick to the next, starting from `context`; with left and right exchanged if `mirror`.
    pub fn lessons(&self, arsenal: &Arsenal, mut context: Context, mirror: bool) -> Vec<Lesson> {
        let seen = |&(state, recall, fighting): &(State, Recall, bool)| {
            if mirror { (mirrored(&state), recall.mirrored(), fighting) } else { (state, recall, fighting) }
        };
        let mut lessons = Vec::new();
        for run in &self.0 {
            for (place, (state, recall, fighting)) in run.iter().map(seen).enumerate() {
                context.observe(&state, arsenal);
                context.recall = recall;
                let Some((next, _, fights_on)) = run.get(place + 1).map(seen) else { continue };
                lessons.push(Lesson {
                    context,
                    turn: ViewAngles::of(&state).turn_to(ViewAngles::of(&next)),
                    fire: next.fire,
                    slot: arsenal.slot(next.weapon),
                    engaged: fighting && fights_on,
                });
            }
        }
        lessons
    }
}
