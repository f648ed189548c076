//! The blur that is spread evenly over a disc or a ball. Lengths are in widths.

use std::f64::consts::PI;

use super::cloud::Space;

/// The radius of the disc or ball. A little over half of it lies within one width.
const RADIUS: f64 = 1.35;

/// The share that lies within `radius` of a point at `distance` from the middle.
pub(super) fn mass(radius: f32, distance: f32, space: Space) -> f32 {
    let (r, d) = (f64::from(radius) / RADIUS, f64::from(distance) / RADIUS);
    let share = match space {
        _ if d >= r + 1.0 => 0.0,
        _ if r >= d + 1.0 => 1.0,
        Space::Line => segment(d - r) - segment(d + r),
        Space::Plane if r + d <= 1.0 => r * r,
        Space::Volume if r + d <= 1.0 => r * r * r,
        // The two overlap in a lens, whose chord is this far from the middle.
        _ => {
            let chord = (d * d + 1.0 - r * r) / (2.0 * d);
            match space {
                Space::Volume => cap(chord) + r * r * r * cap((d - chord) / r),
                _ => segment(chord) + r * r * segment((d - chord) / r),
            }
        }
    };
    share as f32
}

/// The share of a unit disc that lies beyond `x`.
fn segment(x: f64) -> f64 {
    let x = x.clamp(-1.0, 1.0);
    (libm::acos(x) - x * (1.0 - x * x).sqrt()) / PI
}

/// The same for a unit ball.
fn cap(x: f64) -> f64 {
    let height = 1.0 - x.clamp(-1.0, 1.0);
    0.25 * height * height * (3.0 - height)
}

/// The density at `distance`. Here both it and `width` are in any unit.
pub(super) fn density(distance: f64, width: f64, space: Space) -> f64 {
    let radius = RADIUS * width;
    let size = PI * radius * radius * if space == Space::Volume { 4.0 / 3.0 * radius } else { 1.0 };
    f64::from(distance <= radius) / size
}
