//! The game's polygons.

use std::ops::Range;

use glam::Vec3;

use super::quad::Quad;

/// One of the game's polygons. One without area has no quads, and no neighbours.
#[derive(Clone, Debug)]
pub(super) struct Polygon {
    pub is_closed: bool,
    pub quads: Range<usize>,
    /// Once for each way there.
    pub neighbours: Vec<u32>,
}

impl Polygon {
    /// Adds the polygon's quads to `quads`. `None` if it is concave by more than `gap`.
    pub fn new(mut corners: Vec<Vec3>, index: u32, gap: f32, quads: &mut Vec<Quad>) -> Option<Self> {
        corners.dedup();
        let (first, count) = (corners[0], corners.len());
        let area: f32 = corners.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first).z).sum();
        if area < 0.0 {
            corners[1..].reverse();
        }
        let turns_right = |a: Vec3, b: Vec3, c: Vec3| (b - a).cross(c - a).z < -gap * a.distance(c).max(a.distance(b));
        for (index, &a) in corners.iter().enumerate() {
            let (b, c) = (corners[(index + 1) % count], corners[(index + 2) % count]);
            if turns_right(a, b, c) || turns_right(first, a, b) {
                return None;
            }
        }
        let start = quads.len();
        quads.extend((1..count - 1).step_by(2).filter_map(|at| {
            Quad::new([first, corners[at], corners[at + 1], corners[(at + 2).min(count - 1)]], index, 1e-3 * gap)
        }));
        Some(Self { is_closed: false, quads: start..quads.len(), neighbours: Vec::new() })
    }
}
