//! What the classifier is shown of a clip: how the body and the view move, but not where or when.

use glam::DVec3;

use super::Clip;
use crate::angles::{direction_of, relative_to, wrap_degrees};
use crate::imitate::State;
use crate::learn::stats::quantile;

/// Values are rounded to this share of their unit, so that the noise of arithmetic gives nothing away.
const GRAIN: f64 = 1e-3;

type Summary = fn(&[f64]) -> f64;

const SUMMARIES: [(&str, Summary); 8] = [
    ("mean", mean),
    ("spread", |values| {
        let centre = mean(values);
        mean_of(values, |value| (value - centre) * (value - centre)).sqrt()
    }),
    ("typical size", |values| size_quantile(values, 0.5)),
    ("lower quartile", |values| size_quantile(values, 0.25)),
    ("mean size", |values| mean_of(values, f64::abs)),
    ("peak", |values| size_quantile(values, 1.0)),
    ("share of zeros", |values| mean_of(values, |value| f64::from(value == 0.0))),
    ("persistence", persistence),
];

/// The features of `clip`, each with the quantity that it describes and the summary that it takes.
///
/// Speeds are in units of `speed`.
pub(super) fn features(clip: &Clip, speed: f64) -> impl Iterator<Item = ([&'static str; 2], f32)> + use<> {
    let summarise = |(quantity, mut values): (&'static str, Vec<f64>)| {
        values.iter_mut().for_each(|value| *value = (*value / GRAIN).round() * GRAIN);
        SUMMARIES.map(|(summary, of)| ([quantity, summary], of(&values) as f32))
    };
    let states = clip.states();
    let path: f64 = states.windows(2).map(|pair| pair[0].position.distance(pair[1].position)).sum();
    let straightness = states[0].position.distance(states[states.len() - 1].position) / path.max(f64::MIN_POSITIVE);
    let share = |happened: fn(&[State]) -> bool| {
        states.windows(2).filter(|pair| happened(pair)).count() as f32 / states.len() as f32
    };
    let whole = [
        (["path", "straightness"], straightness as f32),
        (["firing", "rate"], share(|pair| pair[1].fire)),
        (["weapon", "switches"], share(|pair| pair[0].weapon != pair[1].weapon)),
    ];
    series(clip, speed).into_iter().flat_map(summarise).chain(whole)
}

fn series(clip: &Clip, speed: f64) -> [(&'static str, Vec<f64>); 19] {
    let states = clip.states();
    let velocity: Vec<DVec3> = changes(states, |from, to| (to.position - from.position) / (clip.tick() * speed));
    let acceleration = changes(&velocity, |from, to| *to - *from);
    let jerk = changes(&acceleration, |from, to| *to - *from);
    let level = |vectors: &[DVec3]| vectors.iter().map(|vector| vector.truncate().length()).collect::<Vec<f64>>();
    let vertical = |vectors: &[DVec3]| vectors.iter().map(|vector| vector.z).collect::<Vec<f64>>();
    let difference = |values: &[f64]| changes(values, |from, to| to - from);
    // Along the view at the end of each step, turned left by `degrees`.
    let along = |vectors: &[DVec3], degrees: f64| -> Vec<f64> {
        let facing = |state: &State| direction_of(state.yaw + degrees);
        vectors
            .iter()
            .rev()
            .zip(states.iter().rev())
            .map(|(vector, state)| vector.truncate().dot(facing(state)))
            .collect()
    };
    let turn = changes(states, |from, to| wrap_degrees(to.yaw - from.yaw));
    let nod = changes(states, |from, to| to.pitch - from.pitch);
    let swerve = changes(&velocity, |from, to| relative_to(from.truncate(), to.truncate()).to_angle());
    [
        ("speed", level(&velocity)),
        ("change of speed", difference(&level(&velocity))),
        ("acceleration", level(&acceleration)),
        ("jerk", level(&jerk)),
        ("vertical speed", vertical(&velocity)),
        ("vertical acceleration", vertical(&acceleration)),
        ("vertical jerk", vertical(&jerk)),
        ("change of course", swerve),
        ("forward speed", along(&velocity, 0.0)),
        ("sideways speed", along(&velocity, 90.0)),
        ("forward acceleration", along(&acceleration, 0.0)),
        ("sideways acceleration", along(&acceleration, 90.0)),
        ("yaw jerk", difference(&difference(&turn))),
        ("yaw acceleration", difference(&turn)),
        ("yaw rate", turn),
        ("pitch jerk", difference(&difference(&nod))),
        ("pitch acceleration", difference(&nod)),
        ("pitch rate", nod),
        ("pitch", states.iter().map(|state| state.pitch).collect()),
    ]
}

fn changes<T, U>(values: &[T], change: impl Fn(&T, &T) -> U) -> Vec<U> {
    values.windows(2).map(|pair| change(&pair[0], &pair[1])).collect()
}

fn mean_of(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    values.iter().map(|&value| term(value)).sum::<f64>() / values.len() as f64
}

fn mean(values: &[f64]) -> f64 {
    mean_of(values, |value| value)
}

fn size_quantile(values: &[f64], share: f64) -> f64 {
    quantile(values.iter().map(|value| value.abs()), share).unwrap_or(0.0)
}

/// The correlation of each value with the next: near 1 for smooth motion, and negative for jitter.
fn persistence(values: &[f64]) -> f64 {
    let centre = mean(values);
    let together: f64 = values.windows(2).map(|pair| (pair[0] - centre) * (pair[1] - centre)).sum();
    together / (values.iter().map(|value| (value - centre) * (value - centre)).sum::<f64>() + GRAIN * GRAIN)
}
