//! When the player fights, judged only by where the two players stand.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::sight::{Sight, Sightline};
use crate::SettingError;
use crate::imitate::combat::fighting;
use crate::imitate::reactive::{compress, valid_scale};
use crate::imitate::scale::Scale;
use crate::imitate::{Recording, State};
use crate::learn::cluster::quantile;
use crate::learn::nets::{Learner, LearnerConfig, Loss, Samples, Shape};

const INPUTS: usize = 6;
/// The network judges each stretch of play by sightlines learned from the others, as it must in new play.
const FOLDS: usize = 4;
const STRETCH_SECONDS: f32 = 10.0;
/// The share of fights that are at close range.
const CLOSE: f64 = 0.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Engagement {
    #[serde(deserialize_with = "valid_scale")]
    scale: Scale,
    sight: Sight,
    chance: Learner,
    /// The chance that is exceeded for as much of the time as the player fought.
    threshold: f32,
    /// In seconds of running.
    close_range: f32,
}

/// How a situation compares with the player's fights. Above 1, each is like one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prospect {
    pub fight: f32,
    pub closeness: f32,
}

impl Engagement {
    /// `None` if the player never shot at a rival.
    pub fn learn(recording: &Recording, seed: u64) -> Result<Option<Self>, SettingError> {
        let scale = Scale::of(recording);
        let ticks = recording.runs().iter().flat_map(|run| run.states.iter().zip(fighting(run, scale)));
        let lines: Vec<Sightline> =
            ticks.filter_map(|(state, is_fight)| line(state, scale).map(|(from, to)| (from, to, is_fight))).collect();
        let ranges: Vec<f64> =
            lines.iter().filter(|line| line.2).map(|(from, to, _)| from.distance(*to).into()).collect();
        let peaceful_share = 1.0 - ranges.len() as f64 / lines.len() as f64;
        let Some(close_range) = quantile(ranges, CLOSE) else { return Ok(None) };

        let mut samples = Samples::new(Shape::flat(INPUTS, 1));
        let stretches = || lines.chunks(scale.ticks(STRETCH_SECONDS)).enumerate();
        for fold in 0..FOLDS {
            let part = |held_out: bool| {
                stretches()
                    .filter(move |(stretch, _)| (stretch % FOLDS == fold) == held_out)
                    .flat_map(|(_, lines)| lines)
            };
            let sight = Sight::learn(part(false).copied());
            for &(from, to, is_fight) in part(true) {
                samples.push(&input(&sight, from, to), &[f32::from(is_fight)])?;
            }
        }
        let config = LearnerConfig { loss: Loss::YesOrNo, hidden: vec![8], epochs: 4, seed, ..Default::default() };
        let chance = Learner::fit(&samples, &config)?;
        let chances = samples.iter().map(|(input, _)| chance.predict::<1>(input)[0].into());
        // A player who always fights must not be held to the luck of the few lowest chances.
        let threshold = quantile(chances, peaceful_share).unwrap_or(0.0).min(0.5) as f32;
        let sight = Sight::learn(lines.iter().copied());
        Ok(Some(Self { scale, sight, chance, threshold, close_range: close_range as f32 }))
    }

    pub fn prospect(&self, state: &State) -> Prospect {
        let Some((from, to)) = line(state, self.scale) else { return Prospect::default() };
        let [chance] = self.chance.predict(&input(&self.sight, from, to));
        Prospect { fight: chance / self.threshold, closeness: self.close_range / from.distance(to) }
    }
}

fn line(state: &State, scale: Scale) -> Option<(Vec3, Vec3)> {
    let rival = state.rival.filter(|rival| rival.position.is_finite())?;
    Some((scale.point(state.position), scale.point(rival.position)))
}

fn input(sight: &Sight, from: Vec3, to: Vec3) -> [f32; INPUTS] {
    let [least, mean, typical] = sight.along(from, to);
    let (range, rise) = (from.distance(to), to.z - from.z);
    let [range, rise, height] = [range, rise, rise.abs()].map(|length| compress(length.into()) as f32);
    [least, mean, typical, range, rise, height]
}
