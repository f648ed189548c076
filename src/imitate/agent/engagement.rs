//! When the player starts and ends a fight, and whether they seek the next one.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::visibility::Visibility;
use crate::SettingError;
use crate::imitate::scale::Scale;
use crate::imitate::sensing::{Input, Perception, compress, fighting};
use crate::imitate::{Recording, State};
use crate::learn::nets::{Learner, LearnerConfig, Loss, Samples, Shape};
use crate::learn::stats::quantile;

/// Seconds from one decision to the next.
pub(super) const DECISION: f32 = 0.25;
const INPUTS: usize = 12;
/// The network judges each stretch of play by sightlines learned from the others, as it must in new play.
const FOLDS: usize = 4;
const STRETCH_SECONDS: f32 = 10.0;
/// The share of fights that are at close range.
const CLOSE: f64 = 0.5;
/// The time since a fight is told apart in this many stages of `STAGE_SECONDS`.
const STAGES: usize = 12;
const STAGE_SECONDS: f64 = 0.5;
/// A mean speed towards or away from the rival of less than this share of running is chance, not purpose.
const MIN_APPROACH: f32 = 0.35;
/// Each stage's mean starts from this many seconds of moving neither way.
const PRIOR_SECONDS: f32 = 2.0;

/// Whether the player is fighting, and for how many seconds that has been so.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FightState {
    pub is_fighting: bool,
    pub age: f64,
}

impl FightState {
    /// A life begins long after any fight.
    pub const INITIAL: Self = Self { is_fighting: false, age: STAGES as f64 * STAGE_SECONDS };

    fn stage(self) -> usize {
        ((self.age / STAGE_SECONDS) as usize).min(STAGES - 1)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Engagement {
    scale: Scale,
    visibility: Visibility,
    chance: Learner,
    /// In seconds of running.
    close_range: f32,
    /// For each stage between fights: the mean speed towards the rival, as a share of running.
    approach: [f32; STAGES],
}

/// A recorded tick with a rival.
struct RivalTick<'a> {
    state: &'a State,
    line: (Vec3, Vec3),
    fight: FightState,
    fights_next: bool,
}

impl Engagement {
    /// `None` if the player never shot at a rival.
    pub fn learn(recording: &Recording, seed: u64) -> Result<Option<Self>, SettingError> {
        let scale = Scale::of(recording);
        let ticks = ticks(recording, scale);
        let fights = ticks.iter().filter(|tick| tick.fight.is_fighting);
        let ranges = fights.map(|tick| tick.line.0.distance(tick.line.1).into());
        let Some(close_range) = quantile(ranges, CLOSE) else { return Ok(None) };

        let sightline = |tick: &RivalTick| (tick.line.0, tick.line.1, tick.fight.is_fighting);
        let mut samples = Samples::new(Shape::flat(INPUTS, 1));
        for fold in 0..FOLDS {
            let part = |held_out: bool| {
                let stretches = ticks.chunks(scale.ticks(STRETCH_SECONDS)).enumerate();
                stretches.filter(move |(stretch, _)| (stretch % FOLDS == fold) == held_out).flat_map(|(_, part)| part)
            };
            let visibility = Visibility::learn(part(false).map(sightline));
            for &RivalTick { state, line, fight, fights_next } in part(true) {
                samples.push(&input(&visibility, state, line, fight, scale), &[f32::from(fights_next)])?;
            }
        }
        let config = LearnerConfig { loss: Loss::YesOrNo, hidden: vec![16], epochs: 8, seed, ..Default::default() };
        Ok(Some(Self {
            scale,
            visibility: Visibility::learn(ticks.iter().map(sightline)),
            chance: Learner::fit_owned(samples, &config)?,
            close_range: close_range as f32,
            approach: approach(&ticks, scale),
        }))
    }

    /// The chance that the player would be fighting at the next decision.
    pub fn chance(&self, state: &State, fight: FightState) -> f32 {
        let predict = |line| self.chance.predict::<1>(&input(&self.visibility, state, line, fight, self.scale))[0];
        line(state, self.scale).map_or(0.0, predict)
    }

    /// Above 1 where the rival is nearer than in the player's typical fight.
    pub fn closeness(&self, state: &State) -> f32 {
        line(state, self.scale).map_or(0.0, |(from, to)| self.close_range / from.distance(to))
    }

    /// The velocity of a player who, this long after a fight, hunts or flees; `None` of one who goes their own way.
    pub fn pursuit(&self, state: &State, fight: FightState) -> Option<DVec3> {
        let approach = Some(self.approach[fight.stage()]).filter(|approach| approach.abs() > MIN_APPROACH)?;
        let (from, to) = line(state, self.scale)?;
        Some(self.scale.game_vector((to - from).normalize_or_zero() * approach.signum()))
    }
}

fn ticks(recording: &Recording, scale: Scale) -> Vec<RivalTick<'_>> {
    let mut ticks = Vec::new();
    for run in recording.runs() {
        let (fighting, mut fight) = (fighting(run, scale), FightState::INITIAL);
        for (index, (state, &is_fighting)) in run.states.iter().zip(&fighting).enumerate() {
            fight = FightState {
                is_fighting,
                age: if is_fighting == fight.is_fighting { fight.age + scale.tick } else { 0.0 },
            };
            // A fight that is cut short by a death on either side was not broken off.
            let next = index + scale.ticks(DECISION);
            let is_known = run.states.get(next).is_some_and(|next| next.rival.is_some());
            let fights_next = if is_known { fighting[next] } else { is_fighting };
            ticks.extend(line(state, scale).map(|line| RivalTick { state, line, fight, fights_next }));
        }
    }
    ticks
}

fn approach(ticks: &[RivalTick], scale: Scale) -> [f32; STAGES] {
    let mut sums = [(0.0, scale.ticks(PRIOR_SECONDS) as f32); STAGES];
    for tick in ticks.iter().filter(|tick| !tick.fight.is_fighting) {
        let (sum, count) = &mut sums[tick.fight.stage()];
        (*sum, *count) = (*sum + closing(tick.state, tick.line, scale), *count + 1.0);
    }
    sums.map(|(sum, count)| sum / count)
}

fn closing(state: &State, (from, to): (Vec3, Vec3), scale: Scale) -> f32 {
    scale.vector(state.velocity).dot((to - from).normalize_or_zero())
}

fn line(state: &State, scale: Scale) -> Option<(Vec3, Vec3)> {
    let rival = state.rival.filter(|rival| rival.position.is_finite())?;
    Some((scale.point(state.position), scale.point(rival.position)))
}

fn input(visibility: &Visibility, state: &State, (from, to): (Vec3, Vec3), fight: FightState, scale: Scale) -> Input {
    let rise = to.z - from.z;
    let mut input = Input::of(visibility.along(from, to).map(f64::from));
    input.add([from.distance(to), rise, rise.abs()].map(|length| compress(length.into())));
    let (fighting, age) = (f64::from(fight.is_fighting), compress(fight.age.min(FightState::INITIAL.age)));
    input.add([fighting, fighting * age]);
    // In a fight the agent's own view and feet follow the rival, so they would only prolong it.
    let miss = state.rival.map_or(0.0, |rival| Perception::new(state, &rival).inaccuracy().length());
    input.add(
        [age, miss, compress(miss), closing(state, (from, to), scale).into()].map(|value| (1.0 - fighting) * value),
    );
    input
}
