//! Trains and tests the classifier.

use rand::SeedableRng;
use rand_pcg::Pcg32;
use rayon::prelude::*;

use super::Clip;
use super::features::features;
use super::trees::Trees;
use crate::SettingError;
use crate::imitate::ImitateError;
use crate::learn::cluster::k_means;
use crate::learn::nets::{Learner, LearnerConfig, Loss, Samples, Shape, auc};
use crate::learn::stats::quantile;

const FOLDS: usize = 5;
const REGIONS: usize = 15;
/// With fewer clips of either side, an AUC is mostly luck.
const FEWEST_CLIPS: usize = 10;
const GIVEAWAYS: usize = 5;

/// Why believability cannot be measured.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BelieveError {
    /// One side has too little unbroken play.
    #[error(
        "the trace is too short to judge: one side of a comparison has {0} unbroken clips, and needs {FEWEST_CLIPS}"
    )]
    TooFewClips(usize),
    /// The two sides keep to different parts of the level, or to one spot.
    #[error("the play covers too little common ground to be divided into regions for the classifier")]
    NoCommonGround,
    /// The agent cannot be learned.
    #[error(transparent)]
    Imitate(#[from] ImitateError),
    /// A setting is out of range.
    #[error(transparent)]
    Setting(#[from] SettingError),
}

/// How well the classifier told a suspect's clips from the player's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The chance that a suspect's clip looks less like the player than one of their own: 0.5 is guessing.
    pub auc: f64,
    /// How many clips the suspect had.
    pub clips: usize,
    /// The features that best tell the two apart on their own, best first; one for each quantity.
    pub giveaways: Vec<Giveaway>,
}

/// A feature in which the suspect differs from the player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Giveaway {
    /// The quantity and its summary, such as `yaw rate: peak`.
    pub feature: String,
    /// The AUC of this feature alone; at least 0.5.
    pub auc: f64,
    /// Whether it tends to be higher in the suspect's clips.
    pub is_higher: bool,
}

/// Tests whether `suspect`'s clips can be told from `player`'s, by boosted trees and a network together.
///
/// Each clip is scored by a classifier that has seen no clip from its region of the level. Otherwise an
/// agent's near-copy of a recorded clip would leak the answer, and a plain replay would score 0.
pub fn judge_clips(player: &[Clip], suspect: &[Clip], seed: u64) -> Result<Verdict, BelieveError> {
    let fewest = player.len().min(suspect.len());
    if fewest < FEWEST_CLIPS {
        return Err(BelieveError::TooFewClips(fewest));
    }
    let speeds = player.iter().flat_map(Clip::states).map(|state| state.velocity.length()).filter(|&speed| speed > 0.0);
    let speed = quantile(speeds, 0.5).unwrap_or(1.0);
    let clips = || player.iter().chain(suspect);
    let rows: Vec<Vec<f32>> = clips().map(|clip| features(clip, speed).map(|(_, value)| value).collect()).collect();
    let cases: Vec<(&[f32], bool)> =
        rows.iter().enumerate().map(|(row, values)| (&values[..], row >= player.len())).collect();
    let origin = player[0].centre();
    let centres: Vec<f32> = clips().flat_map(|clip| ((clip.centre() - origin) / speed).as_vec3().to_array()).collect();
    let regions = k_means(&centres, 3, REGIONS, &[], seed)?;
    let folds: Vec<usize> = centres.chunks_exact(3).map(|centre| regions.nearest(centre) % FOLDS).collect();

    let test_fold = |fold: usize| {
        let part = |tested: bool| {
            cases.iter().zip(&folds).filter(move |&(_, &own)| (own == fold) == tested).map(|(case, _)| *case)
        };
        test(&part(false).collect::<Vec<_>>(), &part(true).collect::<Vec<_>>(), seed)
    };
    let results: Vec<Option<(f64, f64)>> = (0..FOLDS).into_par_iter().map(test_fold).collect::<Result<_, _>>()?;
    // Folds differ in their share of each side, so scores compare only within a fold.
    let (sum, total) =
        results.iter().flatten().fold((0.0, 0.0), |(sum, total), (auc, weight)| (sum + auc * weight, total + weight));
    if total == 0.0 {
        return Err(BelieveError::NoCommonGround);
    }
    let names = features(&player[0], speed).map(|(name, _)| name);
    Ok(Verdict { auc: sum / total, clips: suspect.len(), giveaways: giveaways(names, &cases) })
}

/// The AUC on `tested`, and its weight; `None` if either set lacks a side.
fn test(learned: &[(&[f32], bool)], tested: &[(&[f32], bool)], seed: u64) -> Result<Option<(f64, f64)>, SettingError> {
    let suspects = |cases: &[(&[f32], bool)]| cases.iter().filter(|(_, is_suspect)| *is_suspect).count();
    if [learned, tested].iter().any(|cases| [0, cases.len()].contains(&suspects(cases))) {
        return Ok(None);
    }
    let trees = Trees::fit(learned, &mut Pcg32::seed_from_u64(seed));
    let mut samples = Samples::new(Shape::flat(learned[0].0.len(), 1));
    for &(features, is_suspect) in learned {
        samples.push(features, &[f32::from(is_suspect)])?;
    }
    let config =
        LearnerConfig { loss: Loss::YesOrNo, hidden: vec![16], rate: 0.003, decay: 1.0, seed, ..Default::default() };
    let network = Learner::fit(&samples, &config)?;
    let score = |features| 2.0 * trees.predict(features) + network.predict::<1>(features)[0];
    let weight = (suspects(tested) * (tested.len() - suspects(tested))) as f64 / tested.len() as f64;
    Ok(auc(tested.iter().map(|&(features, is_suspect)| (score(features), is_suspect))).map(|auc| (auc, weight)))
}

fn giveaways(names: impl Iterator<Item = [&'static str; 2]>, cases: &[(&[f32], bool)]) -> Vec<Giveaway> {
    let alone =
        |column: usize| auc(cases.iter().map(|&(values, is_suspect)| (values[column], is_suspect))).unwrap_or(0.5);
    let mut ranked: Vec<([&str; 2], f64)> = names.enumerate().map(|(column, name)| (name, alone(column))).collect();
    ranked.sort_by(|a, b| (b.1 - 0.5).abs().total_cmp(&(a.1 - 0.5).abs()));
    let is_first_of_kind = |rank: usize| ranked[..rank].iter().all(|(name, _)| name[0] != ranked[rank].0[0]);
    let best = (0..ranked.len()).filter(|&rank| is_first_of_kind(rank)).map(|rank| ranked[rank]).take(GIVEAWAYS);
    best.map(|(name, auc)| Giveaway { feature: name.join(": "), auc: auc.max(1.0 - auc), is_higher: auc > 0.5 })
        .collect()
}
