//! The distribution of a player's position at one instant: weighted points, each blurred by its own width.
//!
//! The blur is Student's t, with as many degrees of freedom as there are dimensions. Its tails are heavy, half of it
//! lies within one width, and its mass in any ball has a closed form. For games with light tails, part of the core is
//! spread evenly over a ball instead.

use std::f64::consts::PI;

use glam::{DVec3, Vec3};

use super::futures::MOST_FUTURES;
use super::uniform;
use crate::learn::lanes::{LANES, Lanes, between, wide};
use crate::tracker::path::Path;

/// Room for every future, and the core and tail round the forecast's own path.
pub(crate) const POINTS: usize = (MOST_FUTURES + 2).next_multiple_of(LANES);
const BLOCKS: usize = POINTS / LANES;
/// A blur that is narrower than this share of a ball's radius is a peak.
const PEAK_WIDTH: f32 = 0.224;
/// Steps of mean shift from the densest point.
const CLIMBS: usize = 2;
/// A radius is refined until it holds its share to within this, in at most that many steps.
const TOLERANCE: f32 = 3e-4;
const MOST_STEPS: usize = 40;
/// No squared length counts as more than this many squared widths, so that nothing overflows.
const FURTHEST: f32 = 1e15;

/// What the points are spread over.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Space {
    /// A plane, seen edge on.
    Line,
    #[default]
    Plane,
    Volume,
}

/// Each block holds eight points, in the lanes where a [`Path`] holds knots.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cloud {
    points: [Path; BLOCKS],
    weights: [Lanes; BLOCKS],
    widths: [Lanes; BLOCKS],
    count: usize,
    space: Space,
    /// The core's number among the points, which is at the origin, and the share of it that is uniform.
    core: (usize, f32),
}

impl Cloud {
    pub fn new(space: Space, core: (usize, f32)) -> Self {
        Self { space, core, widths: [Lanes::splat(1.0); BLOCKS], ..Self::default() }
    }

    #[inline(always)]
    pub fn push(&mut self, point: Vec3, weight: f32, width: f32) {
        let (block, lane) = (self.count / LANES, self.count % LANES);
        self.points[block].set(lane, point);
        (self.weights[block].0[lane], self.widths[block].0[lane]) = (weight, width.max(1e-9));
        self.count += 1;
    }

    #[inline(always)]
    pub fn point(&self, index: usize) -> Vec3 {
        self.points[index / LANES].at(index % LANES)
    }

    #[inline(always)]
    pub fn weight(&self, index: usize) -> f32 {
        self.weights[index / LANES].0[index % LANES]
    }

    #[inline(always)]
    fn width(&self, index: usize) -> f32 {
        self.widths[index / LANES].0[index % LANES]
    }

    /// The weights of the heavy-tailed blurs, and then the weight and the width of the uniform one.
    #[inline(always)]
    fn blurs(&self) -> ([Lanes; BLOCKS], f32, f32) {
        let ((core, share), mut weights) = (self.core, self.weights);
        weights[core / LANES].0[core % LANES] *= 1.0 - share;
        (weights, self.weight(core) * share, self.width(core))
    }

    /// The blocks in use. Unless their numbers are hidden from it, the compiler vectorises across them, by slow gathers.
    #[inline(always)]
    fn blocks(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.count.div_ceil(LANES).min(BLOCKS)).map(std::hint::black_box)
    }

    pub fn total(&self) -> f32 {
        self.weights.iter().fold(Lanes::ZERO, |sum, &weights| sum + weights).sum()
    }

    /// The points' mean distance from the origin.
    pub fn mean_distance(&self) -> f32 {
        let distances = self.blocks().map(|block| self.points[block].length_squared().sqrt() * self.weights[block]);
        distances.fold(Lanes::ZERO, |sum, distances| sum + distances).sum() / (self.total() + 1e-12)
    }

    /// The chance of being within `radius` of `centre`.
    pub fn chance(&self, centre: Vec3, radius: f32) -> f32 {
        wide(
            #[inline(always)]
            || self.chance_by(&self.apart(centre), radius),
        )
    }

    /// The probability density at `point`, in a plane or a volume.
    pub fn density(&self, point: DVec3) -> f64 {
        let (weights, weight, width) = self.blurs();
        let part = |index: usize| {
            let width = f64::from(self.width(index));
            let falloff = width / (width * width + self.point(index).as_dvec3().distance_squared(point));
            f64::from(weights[index / LANES].0[index % LANES]) * falloff * falloff / PI
                * if self.space == Space::Volume { 4.0 / PI * falloff } else { 1.0 }
        };
        (0..self.count).map(part).sum::<f64>()
            + f64::from(weight) * uniform::density(point.length(), width.into(), self.space)
    }

    /// For each point, the inverse of its squared width, and its squared distance from `centre` in widths.
    #[inline(always)]
    fn apart(&self, centre: Vec3) -> [[Lanes; 2]; BLOCKS] {
        let mut apart = [[Lanes::ZERO; 2]; BLOCKS];
        for block in self.blocks() {
            let per_area = Lanes::splat(1.0) / (self.widths[block] * self.widths[block]);
            let square = (self.points[block] - Path::splat(centre)).length_squared() * per_area;
            apart[block] = [per_area, square.min(Lanes::splat(FURTHEST))];
        }
        apart
    }

    #[inline(always)]
    fn chance_by(&self, apart: &[[Lanes; 2]; BLOCKS], radius: f32) -> f32 {
        let ((weights, weight, width), mut sum) = (self.blurs(), Lanes::ZERO);
        for block in self.blocks() {
            let [per_area, distance] = apart[block];
            sum +=
                weights[block] * mass((per_area * (radius * radius)).min(Lanes::splat(FURTHEST)), distance, self.space);
        }
        let distance = apart[self.core.0 / LANES][1].0[self.core.0 % LANES].sqrt();
        let even = if weight > 0.0 { weight * uniform::mass(radius / width, distance, self.space) } else { 0.0 };
        between(sum.sum() + even, 0.0, 1.0)
    }

    /// The radius round the origin that holds `share` of outcomes.
    pub fn radius(&self, share: f32) -> f32 {
        if share.is_nan() || share <= 0.0 {
            return 0.0;
        }
        wide(
            #[inline(always)]
            || {
                let (apart, share, mut mean) = (self.apart(Vec3::ZERO), share.min(0.999), Lanes::ZERO);
                for block in self.blocks() {
                    mean += (self.points[block].length_squared().sqrt() + self.widths[block]) * self.weights[block];
                }
                // False position by the Illinois method, on the root of the odds, which grows about as the radius does.
                let root_odds = |chance: f32| (chance / (1.000_01 - chance)).sqrt();
                let (wanted, mut radius) = (root_odds(share), mean.sum() * (0.4 + 1.6 * share * share));
                let (mut low, mut high) = ((0.0, -wanted), None);
                let mut was_low = false;
                for _ in 0..MOST_STEPS {
                    let chance = self.chance_by(&apart, radius);
                    if (chance - share).abs() < TOLERANCE.min(0.03 * share) {
                        break;
                    }
                    let excess = root_odds(chance) - wanted;
                    if excess < 0.0 {
                        high = high.map(|(at, by): (f32, f32)| (at, if was_low { 0.5 * by } else { by }));
                        low = (radius, excess);
                    } else {
                        low.1 *= if was_low { 1.0 } else { 0.5 };
                        high = Some((radius, excess));
                    }
                    was_low = excess < 0.0;
                    radius = high.map_or(radius * (wanted / (wanted + excess)).min(4.0), |high| {
                        low.0 + (high.0 - low.0) * low.1 / (low.1 - high.1)
                    });
                }
                radius
            },
        )
    }

    /// The first `count` points alone.
    pub fn first(mut self, count: usize) -> Self {
        (count..self.count).for_each(|index| self.weights[index / LANES].0[index % LANES] = 0.0);
        self
    }

    /// The same points, each weighted by the share of its blur that lies within about `radius` of it.
    pub fn sharpened(mut self, radius: f32) -> Self {
        let area = (radius * radius).max(1e-18);
        for block in self.blocks() {
            self.weights[block] = self.weights[block] * area / (self.widths[block] * self.widths[block] + area);
        }
        self
    }

    /// The same for choosing where a ball goes. A wide blur counts for less still, since it fills any ball nearby as well.
    pub fn peaks(self, radius: f32) -> Self {
        self.sharpened(radius).sharpened(radius * PEAK_WIDTH)
    }

    /// Each point's weight, faded from full at `centre` to half at `radius`, and to little beyond.
    #[inline(always)]
    pub fn near(&self, centre: Vec3, radius: f32) -> [Lanes; BLOCKS] {
        let (mut near, per_area) = (self.weights, (radius * radius).max(1e-12).recip());
        for block in self.blocks() {
            let apart = (self.points[block] - Path::splat(centre)).length_squared() * per_area;
            near[block] = near[block] / (apart * apart + 1.0);
        }
        near
    }

    /// The point with the most weight within about `radius`, unless no weight is left.
    pub fn densest(&self, radius: f32) -> Option<Vec3> {
        wide(
            #[inline(always)]
            || {
                let (per_area, mut masses) = ((radius * radius).max(1e-12).recip(), [Lanes::ZERO; BLOCKS]);
                let candidates = (0..self.count).filter(|&index| self.weight(index) > 0.0);
                for block in self.blocks() {
                    let (points, mut mass) = (self.points[block], Lanes::ZERO);
                    for index in candidates.clone() {
                        let apart = (points - Path::splat(self.point(index))).length_squared() * per_area;
                        mass += Lanes::splat(self.weight(index)) / (apart * apart + 1.0);
                    }
                    masses[block] = mass;
                }
                let mass = |index: usize| masses[index / LANES].0[index % LANES];
                let mut centre = self.point(candidates.max_by(|&a, &b| mass(a).total_cmp(&mass(b)))?);
                for _ in 0..CLIMBS {
                    let (mut sum, mut total) = (Path::default(), Lanes::ZERO);
                    let near = self.near(centre, radius);
                    for block in self.blocks() {
                        sum = sum + self.points[block] * near[block];
                        total += near[block];
                    }
                    centre = Vec3::new(sum.0[0].sum(), sum.0[1].sum(), sum.0[2].sum()) / total.sum();
                }
                Some(centre).filter(|centre| centre.is_finite())
            },
        )
    }

    /// Takes out the points within `radius` of `centre`, and says whether there were any.
    pub fn remove_near(&mut self, centre: Vec3, radius: f32) -> bool {
        // Comparing the weights before and after would be plainer, but LLVM 22 cannot compile that to WebAssembly.
        let mut removed = Lanes::ZERO;
        for (weights, points) in self.weights.iter_mut().zip(&self.points) {
            let apart = (*points - Path::splat(centre)).length_squared();
            let kept = weights.zip(apart, |weight, apart| if apart > radius * radius { weight } else { 0.0 });
            removed += std::mem::replace(weights, kept) - kept;
        }
        removed.sum() > 0.0
    }
}

/// The share of a blur of unit width that lies in a ball, given the squares of the ball's radius and distance.
#[inline(always)]
fn mass(radius: Lanes, distance: Lanes, space: Space) -> Lanes {
    if space == Space::Line {
        let (radius, distance) = (radius.sqrt(), distance.sqrt());
        let below = |end: Lanes| end / (end * end + 1.0).sqrt();
        return (below(radius - distance) + below(radius + distance)) * 0.5;
    }
    // Projected onto a sphere, the blur is uniform and the ball is a cap. This is the lesser of it and the rest.
    let excess = radius - distance - 1.0;
    let diagonal = (excess * excess + radius * 4.0).sqrt();
    let mut cap = radius * 2.0 / (diagonal * (diagonal + excess.max(Lanes::ZERO - excess)));
    if space == Space::Volume {
        // The series for a cap of the 3-sphere, with its last term making a half come out as a half.
        cap = cap * cap.sqrt() * (((cap * -0.050_22 - 0.090_95) * cap - 0.509_30) * cap + 1.697_65);
    }
    cap.zip(excess, |cap, excess| if excess > 0.0 { 1.0 - cap } else { cap })
}
