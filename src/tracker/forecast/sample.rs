//! Whole paths drawn from a forecast's distribution.

use std::f32::consts::TAU;

use glam::Vec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::cloud::Cloud;
use super::routes::Route;
use super::{FUTURE_WIDTH, Forecast};
use crate::tracker::path::{HORIZON, KNOTS, NEAR, Path};

/// Multiples of these, wrapped round at 1, stay evenly spread however many there are.
const STRIDES: [f64; 2] = [0.618_033_988_749_895, 0.414_213_562_373_095];

impl Forecast {
    /// Number `index` of `count` paths that together cover the distribution. The same `seed` gives the same paths.
    ///
    /// Each is a fair draw. They are spread out on purpose, and so are not independent.
    pub fn sample(&self, index: usize, count: usize, seed: u64) -> Route<'_> {
        let (count, mut random) = (count.max(1), Pcg32::seed_from_u64(seed));
        let index = (index % count) as f64;
        let mut left = ((index + random.random::<f64>()) / count as f64) as f32;
        let [turn, tilt] = STRIDES.map(|stride| (random.random::<f64>() + index * stride).fract() as f32);

        // Where the draw falls within its part gives its distance from that part's middle.
        let (mut chosen, mut number) = ((Path::default(), 0, 0.5), 0);
        self.parts(self.knots.time(HORIZON) - self.delay, |_, apart, weight, _| {
            if left >= 0.0 && weight > 0.0 {
                chosen = (*apart, number, left / weight);
            }
            (left, number) = (left - weight, number + 1);
        });
        let (mut apart, number, share) = chosen;
        let mut widths = if number > self.futures.len() { self.spread.tail } else { self.spread.core };
        if let Some(future) = self.futures.all().get(number) {
            // Where a future has ended, it goes on spreading as the rest do.
            for knot in (NEAR..KNOTS).filter(|&knot| future.weight.0[knot] == 0.0) {
                apart.set(knot, apart.at(knot - 1) * (widths.0[knot] / widths.0[knot - 1].max(1e-12)));
            }
            widths = widths * FUTURE_WIDTH;
        }
        let uniform = if number == self.futures.len() { self.spread.uniform_share.0[HORIZON] } else { 0.0 };
        let mut unit = Cloud::new(self.space(), (0, uniform));
        unit.push(Vec3::ZERO, 1.0, 1.0);
        let path = self.centre + apart + Path::splat(self.direction(turn, tilt) * unit.radius(share)) * widths;
        Route { forecast: self, path, probability: 1.0 / count as f32 }
    }

    /// A unit vector, from two numbers between 0 and 1.
    fn direction(&self, turn: f32, tilt: f32) -> Vec3 {
        let (sin, cos) = libm::sincosf(turn * TAU);
        let height = if self.flat_axis.is_some() { 0.0 } else { 2.0 * tilt - 1.0 };
        let across = (1.0 - height * height).sqrt();
        let mut direction = [cos * across, sin * across, height];
        direction.swap(usize::from(self.flat_axis.unwrap_or(2)) % 3, 2);
        Vec3::from(direction)
    }
}
