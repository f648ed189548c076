//! Polygons are cut into quads, so that four edges are tested at once.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

/// In [`Quad::next`]: the edge has no one neighbour along its whole length.
pub(super) const NO_QUAD: u32 = u32::MAX;

/// A convex piece of a polygon, anticlockwise from above. A triangle repeats its last corner.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Quad {
    pub x: Vec4,
    pub y: Vec4,
    /// The quad across each edge. Edge `i` runs from corner `i` to the next.
    pub next: [u32; 4],
    pub polygon: u32,
    pub is_closed: bool,
    pub portals: Range<u32>,
    z: Vec4,
    /// The height's gradient in the triangles to the right and left of the diagonal from corner 0.
    slopes: [Vec2; 2],
    pub low: Vec3,
    pub high: Vec3,
}

impl Quad {
    /// `None` if it is no wider than `thinnest` from above.
    pub fn new(corners: [Vec3; 4], polygon: u32, thinnest: f32) -> Option<Self> {
        let [_, b, c, d] = corners.map(|corner| corner - corners[0]);
        let slope = |from: Vec3, to: Vec3| {
            let normal = from.cross(to);
            (normal.z > thinnest * from.length().max(to.length())).then(|| -normal.truncate() / normal.z)
        };
        let (right, left) = (slope(b, c), slope(c, d));
        let [x, y, z] = [0, 1, 2].map(|axis| Vec4::from(corners.map(|corner| corner[axis])));
        Some(Self {
            x,
            y,
            next: [NO_QUAD; 4],
            polygon,
            is_closed: false,
            portals: 0..0,
            z,
            slopes: [right.or(left)?, left.or(right)?],
            low: corners.into_iter().fold(Vec3::MAX, Vec3::min),
            high: corners.into_iter().fold(Vec3::MIN, Vec3::max),
        })
    }

    #[inline(always)]
    pub fn corner(&self, index: usize) -> Vec3 {
        Vec3::new(self.x[index % 4], self.y[index % 4], self.z[index % 4])
    }

    #[inline(always)]
    pub fn middle(&self) -> Vec2 {
        let mean = |values: Vec4| (values.x + values.y + values.z + values.w) * 0.25;
        Vec2::new(mean(self.x), mean(self.y))
    }

    #[inline(always)]
    pub fn contains(&self, point: Vec2) -> bool {
        let (x, y) = (self.x - point.x, self.y - point.y);
        (x * y.yzwx()).cmpge(y * x.yzwx()).all()
    }

    #[inline(always)]
    pub fn height(&self, point: Vec2) -> f32 {
        let first = self.corner(0);
        let (offset, diagonal) = (point - first.truncate(), (self.corner(2) - first).truncate());
        let height = first.z + self.slopes[usize::from(diagonal.perp_dot(offset) > 0.0)].dot(offset);
        height.max(self.low.z).min(self.high.z)
    }

    /// The point of the floor that is nearest to `point` from above.
    #[inline(always)]
    pub fn nearest(&self, point: Vec2) -> Vec3 {
        if self.contains(point) {
            return point.extend(self.height(point));
        }
        let (x, y) = (self.x - point.x, self.y - point.y);
        let (run_x, run_y) = (x.yzwx() - x, y.yzwx() - y);
        let shares = -(x * run_x + y * run_y) / (run_x * run_x + run_y * run_y + f32::MIN_POSITIVE);
        let shares = shares.clamp(Vec4::ZERO, Vec4::ONE);
        let (x, y) = (x + run_x * shares, y + run_y * shares);
        let edge = (x * x + y * y).min_position();
        self.corner(edge) + (self.corner(edge + 1) - self.corner(edge)) * shares[edge]
    }
}
