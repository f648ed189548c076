//! Neural Gas (Martinetz and Schulten): every point pulls on the centres, less with each rank.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::Clusters;
use crate::SettingError;
use crate::learn::vectors::distance_squared;

/// How many ranks a point reaches, at the start and at the end of learning.
const RANGE: (f32, f32) = (10.0, 0.01);
/// The share of the way that the nearest centre moves, at the start and at the end.
const RATE: (f32, f32) = (0.5, 0.005);
/// Beyond this many ranges, the pull is under 1% of the nearest centre's.
const CUTOFF: f32 = 5.0;
const STEPS_PER_CENTRE: usize = 100;
const MIN_STEPS: usize = 4000;

/// Finds up to `count` centres for `points`, which are rows of `width` numbers.
pub fn neural_gas(points: &[f32], width: usize, count: usize, seed: u64) -> Result<Clusters, SettingError> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut clusters = Clusters::initial(points, width, count, &[], &mut random)?;
    let count = clusters.count();
    let steps = (STEPS_PER_CENTRE * count).max(MIN_STEPS);
    // A distance's bits sort as the distance does, and the cluster's number beneath them breaks ties.
    let mut ranking: Vec<u64> = Vec::with_capacity(count);
    for step in 0..steps {
        let annealed = |(start, end): (f32, f32)| start * libm::powf(end / start, step as f32 / steps as f32);
        let range = annealed(RANGE).min(count as f32 / 4.0);
        let point = &points[random.random_range(0..points.len() / width) * width..][..width];
        let key =
            |(centre, cluster): (&[f32], u64)| u64::from(distance_squared(point, centre).to_bits()) << 32 | cluster;
        ranking.clear();
        ranking.extend(clusters.centres().zip(0..).map(key));
        let reached = ((CUTOFF * range) as usize + 1).min(count);
        ranking.select_nth_unstable(reached - 1);
        ranking[..reached].sort_unstable();
        let (mut pull, decay) = (annealed(RATE), libm::expf(-1.0 / range));
        for &key in &ranking[..reached] {
            let centre = &mut clusters.values[key as u32 as usize * width..][..width];
            centre.iter_mut().zip(point).for_each(|(centre, value)| *centre += pull * (value - *centre));
            pull *= decay;
        }
    }
    Ok(clusters)
}
