//! A recording, replayed as the networks would have seen it.

use glam::DVec3;

use super::aim_point::{AimPoint, ShotSpeeds};
use super::features::CombatFeatures;
use super::place_cases::PlaceMean;
use super::weapons::Weapons;
use crate::imitate::scale::Scale;
use crate::imitate::sensing::{ViewAngles, ViewAnglesExt, fighting, mirrored};
use crate::imitate::{Recording, Rival, State};

/// One recorded tick: what the player knew, and what they did next.
pub(super) struct RecordedStep {
    pub features: CombatFeatures,
    pub turn: ViewAngles,
    pub fire: bool,
    pub slot: Option<usize>,
    pub engaged: bool,
}

impl RecordedStep {
    /// Each value of `engaged` to learn this tick with: unknown, and in a fight also known.
    ///
    /// One network then both predicts a player, whose intent is hidden, and obeys an agent, whose intent is not.
    pub fn engaged_values(&self) -> impl Iterator<Item = bool> {
        [false, true].into_iter().take(1 + usize::from(self.engaged))
    }
}

/// A recorded tick, with what is slow to work out about it.
struct Tick<'a> {
    state: &'a State,
    /// The point from which inaccuracy is measured, if there is a rival.
    target: Option<DVec3>,
    place_mean: PlaceMean,
    is_fighting: bool,
}

impl Tick<'_> {
    fn seen(&self, mirror: bool) -> (State, PlaceMean) {
        let rival = self.state.rival.zip(self.target).map(|(rival, position)| Rival { position, ..rival });
        let state = State { rival, ..*self.state };
        if mirror { (mirrored(&state), self.place_mean.mirrored()) } else { (state, self.place_mean) }
    }
}

/// The ticks of each run. A [`RecordedStep`] is ten times the size of a tick, so each reader makes its own.
pub(super) struct Replay<'a>(Vec<Vec<Tick<'a>>>);

impl<'a> Replay<'a> {
    pub fn new(recording: &'a Recording, speeds: &ShotSpeeds, place_mean: impl Fn(&State) -> PlaceMean) -> Self {
        let mut aim_point = AimPoint::new(speeds);
        let mut tick = |(state, is_fighting)| {
            let target = aim_point.apply(state, speeds).rival.map(|rival| rival.position);
            Tick { state, target, place_mean: place_mean(state), is_fighting }
        };
        let runs = recording.runs().iter().map(|run| run.states.iter().zip(fighting(run, Scale::of(recording))));
        Self(runs.map(|ticks| ticks.map(&mut tick).collect()).collect())
    }

    /// Every step from one tick to the next, starting from `features`; with left and right exchanged if `mirror`.
    pub fn steps(
        &self,
        weapons: &Weapons,
        mut features: CombatFeatures,
        mirror: bool,
    ) -> impl Iterator<Item = RecordedStep> + Clone {
        let steps = self.0.iter().flat_map(|run| (1..).zip(run).map(|(next, tick)| (tick, run.get(next))));
        steps.filter_map(move |(tick, next): (&Tick, Option<&Tick>)| {
            let (state, place_mean) = tick.seen(mirror);
            features.observe(&state, weapons);
            features.place_mean = place_mean;
            let (engaged, (next, _)) = (tick.is_fighting && next?.is_fighting, next?.seen(mirror));
            let (turn, slot) = (ViewAngles::between(&state, &next), weapons.slot(next.weapon));
            Some(RecordedStep { features, turn, fire: next.fire, slot, engaged })
        })
    }
}
