//! A recording, replayed as the networks would have seen it.

use glam::DVec3;

use super::arsenal::Arsenal;
use super::context::Context;
use super::habits::Recall;
use super::mark::{Marker, ShotSpeeds};
use crate::imitate::scale::Scale;
use crate::imitate::sensing::{View, ViewAngles, fighting, mirrored};
use crate::imitate::{Recording, Rival, State};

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

/// A recorded tick, with what is slow to work out about it.
struct Tick<'a> {
    state: &'a State,
    /// The point from which inaccuracy is measured, if there is a rival.
    mark: Option<DVec3>,
    recall: Recall,
    is_fighting: bool,
}

impl Tick<'_> {
    fn seen(&self, mirror: bool) -> (State, Recall) {
        let rival = self.state.rival.zip(self.mark).map(|(rival, position)| Rival { position, ..rival });
        let state = State { rival, ..*self.state };
        if mirror { (mirrored(&state), self.recall.mirrored()) } else { (state, self.recall) }
    }
}

/// The ticks of each run. A lesson is ten times the size of a tick, so lessons are made afresh for each reader.
pub(super) struct Replay<'a>(Vec<Vec<Tick<'a>>>);

impl<'a> Replay<'a> {
    pub fn new(recording: &'a Recording, speeds: &ShotSpeeds, recall: impl Fn(&State) -> Recall) -> Self {
        let mut marker = Marker::new(speeds);
        let mut tick = |(state, is_fighting)| {
            let mark = marker.mark(state, speeds).rival.map(|rival| rival.position);
            Tick { state, mark, recall: recall(state), is_fighting }
        };
        let runs = recording.runs().iter().map(|run| run.states.iter().zip(fighting(run, Scale::of(recording))));
        Self(runs.map(|ticks| ticks.map(&mut tick).collect()).collect())
    }

    /// Every step from one tick to the next, starting from `context`; with left and right exchanged if `mirror`.
    pub fn lessons(
        &self,
        arsenal: &Arsenal,
        mut context: Context,
        mirror: bool,
    ) -> impl Iterator<Item = Lesson> + Clone {
        let steps = self.0.iter().flat_map(|run| (1..).zip(run).map(|(next, tick)| (tick, run.get(next))));
        steps.filter_map(move |(tick, next): (&Tick, Option<&Tick>)| {
            let (state, recall) = tick.seen(mirror);
            context.observe(&state, arsenal);
            context.recall = recall;
            let (engaged, (next, _)) = (tick.is_fighting && next?.is_fighting, next?.seen(mirror));
            let (turn, slot) = (ViewAngles::between(&state, &next), arsenal.slot(next.weapon));
            Some(Lesson { context, turn, fire: next.fire, slot, engaged })
        })
    }
}
