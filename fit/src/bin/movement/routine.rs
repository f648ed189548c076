//! A made-up player who repeats a round, as a patrol or a scripted boss does, so that the reranker has met exact habits.

use std::f64::consts::TAU;

use forecase::DVec3;
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::simulated::{direction, log_uniform};

/// Speeds are about 1.
pub struct Routine {
    /// Each leg's end, and its seconds. A leg that ends where it starts is a pause.
    legs: Vec<(DVec3, f64)>,
    /// The chance that a round's first leg ends somewhere else, and where.
    detour: (f64, DVec3),
    /// How far the whole round moves each time, and how far its timing varies.
    drift: DVec3,
    irregularity: f64,
}

impl Routine {
    pub fn new(horizon: f64, random: &mut Pcg32) -> Self {
        let (size, is_line) = (horizon * log_uniform(random, 0.4, 3.0), random.random_bool(0.25));
        let height = if random.random_bool(0.25) { 0.3 * size } else { 0.0 };
        let corner = |random: &mut Pcg32| {
            let across = direction(random.random_range(0.0..TAU)) * size * random.random::<f64>().sqrt();
            if is_line { across.with_y(0.0) } else { across.with_z(height * f64::from(random.random_range(0..2_u32))) }
        };
        let mut ends = vec![corner(random)];
        for _ in 0..random.random_range(1..8_u32) {
            ends.push(if ends.len() > 1 && random.random_bool(0.2) { ends[ends.len() - 1] } else { corner(random) });
        }
        let starts = ends.iter().cycle().skip(ends.len() - 1);
        let legs = ends.iter().zip(starts).map(|(&end, &start)| {
            let length = if end == start { 0.5 * size } else { end.distance(start) };
            (end, length.max(0.2 * horizon) * random.random_range(0.8..1.25))
        });
        Self {
            legs: legs.collect(),
            detour: (random.random_range(-0.5..0.5_f64).max(0.0), corner(random)),
            drift: if random.random_bool(0.2) { corner(random).with_z(0.0) } else { DVec3::ZERO },
            irregularity: random.random_range(-0.3..0.3_f64).max(0.0),
        }
    }

    /// Where leg `number` ends, counting through every round, and its seconds.
    pub fn leg(&self, number: usize, random: &mut Pcg32) -> (DVec3, f64) {
        let (round, (end, seconds)) = (number / self.legs.len(), self.legs[number % self.legs.len()]);
        let is_detour = number.is_multiple_of(self.legs.len()) && random.random_bool(self.detour.0);
        let end = if is_detour { self.detour.1 } else { end } + self.drift * round as f64;
        (end, seconds * (1.0 + self.irregularity * random.random_range(-1.0..1.0)))
    }
}
