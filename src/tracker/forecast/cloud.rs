//! Weighted points at one instant, and where they are densest.

use glam::Vec3;

use super::futures::MOST_FUTURES;
use crate::learn::lanes::{LANES, Lanes, wide};
use crate::tracker::path::Path;

/// Room for every future and the forecast's own path.
pub(crate) const POINTS: usize = MOST_FUTURES + LANES;
const BLOCKS: usize = POINTS / LANES;
/// Steps of mean shift from the densest point.
const CLIMBS: usize = 2;

/// Each block holds eight points, in the lanes where a [`Path`] holds knots.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cloud {
    points: [Path; BLOCKS],
    weights: [Lanes; BLOCKS],
}

impl Cloud {
    #[inline(always)]
    pub fn set(&mut self, index: usize, point: Vec3, weight: f32) {
        let (block, lane) = (index / LANES, index % LANES);
        self.points[block].set(lane, point);
        self.weights[block].0[lane] = weight;
    }

    #[inline(always)]
    pub fn point(&self, index: usize) -> Vec3 {
        self.points[index / LANES].at(index % LANES)
    }

    #[inline(always)]
    pub fn weight(&self, index: usize) -> f32 {
        self.weights[index / LANES].0[index % LANES]
    }

    pub fn total(&self) -> f32 {
        self.weights.iter().fold(Lanes::ZERO, |sum, &weights| sum + weights).sum()
    }

    /// Each point's weight, faded from full at `centre` to half at `radius`, and to little beyond.
    #[inline(always)]
    pub fn near(&self, centre: Vec3, radius: f32) -> [Lanes; BLOCKS] {
        let mut near = self.weights;
        let per_area = (radius * radius).max(1e-12).recip();
        for (weights, points) in near.iter_mut().zip(&self.points) {
            let apart = (*points - Path::splat(centre)).length_squared() * per_area;
            *weights = *weights / (apart * apart + 1.0);
        }
        near
    }

    /// The weight within about `radius` of `centre`.
    pub fn mass(&self, centre: Vec3, radius: f32) -> f32 {
        self.near(centre, radius).into_iter().fold(Lanes::ZERO, |sum, near| sum + near).sum()
    }

    /// The point with the most weight within about `radius`, unless no weight is left.
    pub fn densest(&self, radius: f32) -> Option<Vec3> {
        wide(
            #[inline(always)]
            || {
                let per_area = (radius * radius).max(1e-12).recip();
                let mut masses = [Lanes::ZERO; BLOCKS];
                for index in (0..POINTS).filter(|&index| self.weight(index) > 0.0) {
                    let (point, weight) = (Path::splat(self.point(index)), Lanes::splat(self.weight(index)));
                    for (mass, points) in masses.iter_mut().zip(&self.points) {
                        let apart = (*points - point).length_squared() * per_area;
                        *mass += weight / (apart * apart + 1.0);
                    }
                }
                let mass = |index: usize| masses[index / LANES].0[index % LANES];
                let candidates = (0..POINTS).filter(|&index| self.weight(index) > 0.0);
                let mut centre = self.point(candidates.max_by(|&a, &b| mass(a).total_cmp(&mass(b)))?);
                for _ in 0..CLIMBS {
                    let (mut sum, mut total) = (Path::default(), Lanes::ZERO);
                    for (near, points) in self.near(centre, radius).into_iter().zip(&self.points) {
                        sum = sum + *points * near;
                        total += near;
                    }
                    centre = Vec3::new(sum.0[0].sum(), sum.0[1].sum(), sum.0[2].sum()) / total.sum();
                }
                Some(centre).filter(|centre| centre.is_finite())
            },
        )
    }

    /// Takes out the points within `radius` of `centre`, and says whether there were any.
    pub fn remove_near(&mut self, centre: Vec3, radius: f32) -> bool {
        let before = self.weights;
        for (weights, points) in self.weights.iter_mut().zip(&self.points) {
            let apart = (*points - Path::splat(centre)).length_squared();
            *weights = weights.zip(apart, |weight, apart| if apart > radius * radius { weight } else { 0.0 });
        }
        before != self.weights
    }
}
