//! A path in closed form: a line, a parabola, an arc or a helix, perhaps ending on a floor.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::path::{Knots, Path};

/// Under this many radians, a series is more exact than the sine.
const SMALL_ANGLE: f64 = 0.02;
/// A richer curve is fitted only if it leaves this many times less unexplained. Otherwise it would be fitting noise.
const SIGNIFICANT: f64 = 4.0;

/// Motion whose acceleration has a steady size, and turns at a steady rate.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Curve {
    pub velocity: DVec3,
    pub acceleration: DVec3,
    /// The axis that the acceleration turns about, times radians a second.
    pub spin: DVec3,
    /// The upward direction, and how far down the floor is.
    pub floor: Option<(Vec3, f64)>,
}

/// Seconds from now, which are negative, and the offset from the present position.
pub(crate) type Past = (f64, DVec3);

impl Curve {
    pub fn line(velocity: DVec3) -> Self {
        Self { velocity, ..Self::default() }
    }

    /// The simplest curve through `points` and the present, with the furthest that it misses one of them by.
    ///
    /// The points are oldest first. There is no miss to give if they are too few to test a curve.
    pub fn fit(points: &[Past]) -> (Self, Option<f64>) {
        let count = points.len();
        let Some(&(time, offset)) = points.first() else { return (Self::default(), None) };
        let miss = |curve: &Self| {
            let squares = points.iter().map(|&(time, offset)| curve.at(time).distance_squared(offset));
            squares.fold(0.0, f64::max).sqrt()
        };
        let line = Self::line(offset / time);
        let mut best = (line, miss(&line), miss(&line));
        let parabola = (count >= 3).then(|| Self::parabola(points[0], points[count / 2]));
        let turn = (count >= 4).then(|| Self::turn([points[0], points[count / 3], points[(2 * count).div_ceil(3)]]));
        for (curve, handicap) in [(parabola, SIGNIFICANT), (turn.flatten(), SIGNIFICANT * SIGNIFICANT)] {
            if let Some((curve, miss)) = curve.map(|curve| (curve, miss(&curve)))
                && miss * handicap < best.2
            {
                best = (curve, miss, miss * handicap);
            }
        }
        (best.0, (count >= 2).then_some(best.1))
    }

    fn parabola(first: Past, second: Past) -> Self {
        let acceleration = second_difference([first, second, (0.0, DVec3::ZERO)]);
        Self { acceleration, ..Self::default() }.through(second)
    }

    fn turn([first, second, third]: [Past; 3]) -> Option<Self> {
        let [earlier, later] = [[first, second, third], [second, third, (0.0, DVec3::ZERO)]].map(second_difference);
        let normal = earlier.cross(later);
        let (axis, angle) = (normal.try_normalize()?, libm::atan2(normal.length(), earlier.dot(later)));
        // A second difference is the mean acceleration round the mean of its times, which is shorter than the true one.
        let (rate, middle) = (angle * 3.0 / -first.0, (second.0 + third.0) / 3.0);
        let variance = (second.0 * second.0 + third.0 * third.0 - second.0 * third.0) / 18.0;
        let (sin, cos) = libm::sincos(rate * -middle);
        let acceleration = (later * cos + axis.cross(later) * sin) * libm::exp(0.5 * rate * rate * variance);
        Some(Self { acceleration, spin: axis * rate, ..Self::default() }.through(third))
    }

    /// Adds the velocity that takes the curve through a point.
    fn through(self, (time, offset): Past) -> Self {
        Self { velocity: self.velocity + (offset - self.at(time)) / time, ..self }
    }

    pub fn is_line(&self) -> bool {
        self.acceleration == DVec3::ZERO
    }

    /// The offset after `seconds`.
    pub fn at(&self, seconds: f64) -> DVec3 {
        let square = self.spin.length_squared() * seconds * seconds;
        let (along, across) = if square < SMALL_ANGLE * SMALL_ANGLE {
            (0.5 - square / 24.0, 1.0 / 6.0)
        } else {
            let angle = square.sqrt();
            let (sin, cos) = libm::sincos(angle);
            ((1.0 - cos) / square, (angle - sin) / (square * angle))
        };
        let bend = self.acceleration * along + self.spin.cross(self.acceleration) * (across * seconds);
        let offset = (self.velocity + bend * seconds) * seconds;
        self.floor.map_or(offset, |(up, depth)| offset - up.as_dvec3() * (offset.dot(up.as_dvec3()) + depth).min(0.0))
    }

    pub fn path(&self, knots: &Knots) -> Path {
        let mut path = Path::default();
        for (knot, time) in knots.0.0.into_iter().enumerate() {
            path.set(knot, self.at(time.into()).as_vec3());
        }
        path
    }

    /// The same motion with its lengths multiplied by `scale`, which is not negative.
    pub fn scaled(&self, scale: f64) -> Self {
        let floor = self.floor.map(|(up, depth)| (up, depth * scale));
        Self { velocity: self.velocity * scale, acceleration: self.acceleration * scale, spin: self.spin, floor }
    }
}

/// The acceleration of the parabola through three points.
fn second_difference([a, b, c]: [Past; 3]) -> DVec3 {
    ((c.1 - b.1) / (c.0 - b.0) - (b.1 - a.1) / (b.0 - a.0)) * (2.0 / (c.0 - a.0))
}
