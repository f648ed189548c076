//! What a guard can see.

use std::f64::consts::TAU;

use glam::{DVec3, Vec2, Vec3};

use super::Origin;
use super::belief::Belief;
use super::cells::Cells;
use super::mesh_ground::MeshGround;
use crate::SettingError;
use crate::learn::lanes::{LANES, Lanes};
use crate::navmesh::Spot;
use crate::tracker::Point;
use crate::tracker::path::Path;
use crate::tracker::sighting::check_point;

/// Rays all round a guard, which settle most cells without one of their own.
const RAYS: usize = 48;

/// What a guard sees to be empty: a sphere or a cone.
///
/// With a navmesh, it holds only the ground that the guard could walk straight to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    /// Where the guard is.
    pub position: DVec3,
    /// How far they see; at least 0.
    pub range: f64,
    /// The way that they look, of any length. With zero, they see all round.
    pub facing: DVec3,
    /// The cone's whole angle, in radians from 0 to 2π.
    pub angle: f64,
}

impl Sight {
    /// A guard who sees all round.
    pub fn new(position: impl Point, range: f64) -> Self {
        Self { position: position.to_dvec3(), range, facing: DVec3::ZERO, angle: TAU }
    }

    /// Narrows it to a cone of this whole `angle`, in radians.
    #[must_use]
    pub fn cone(self, facing: impl Point, angle: f64) -> Self {
        Self { facing: facing.to_dvec3(), angle, ..self }
    }

    pub(super) fn check(&self) -> Result<(), SettingError> {
        check_point("position", self.position).and(check_point("facing", self.facing))?;
        SettingError::check("range", self.range, 0.0.., "at least 0")?;
        // Single precision rounds 2π up.
        SettingError::check("angle", self.angle, 0.0..=f64::from(TAU as f32), "from 0 to 2π radians")
    }

    pub(super) fn watch(&self, cells: &Cells, origin: &Origin, mesh: Option<&MeshGround>, belief: &mut Belief) {
        let eye = origin.offset_of(origin.world.inward(self.position));
        let range = (self.range / f64::from(origin.pace)).min(1e9) as f32;
        let facing = origin.world.up.to_z_up(self.facing).normalize_or_zero().as_vec3();
        let is_all_round = facing == Vec3::ZERO || self.angle >= TAU;
        let cosine = if is_all_round { -2.0 } else { libm::cos(0.5 * self.angle) as f32 };
        let mut fan = match mesh.map(|mesh| (mesh, mesh.spot_at(eye))) {
            Some((mesh, Some(spot))) => Some(Fan { mesh, spot, range: range * mesh.pace, rays: [None; RAYS] }),
            Some((_, None)) if cells.is_on_mesh() => return,
            _ => None,
        };
        for (first, positions) in (0..).step_by(LANES).zip(&cells.positions) {
            let offsets = *positions - Path::splat(eye);
            let distances = offsets.length_squared().sqrt();
            let margins = (offsets.dot(facing) - distances * cosine).min(Lanes::splat(range) - distances);
            let mut inside = (0..LANES).fold(0_u32, |bits, lane| bits | u32::from(margins.0[lane] >= 0.0) << lane);
            while inside != 0 {
                let lane = inside.trailing_zeros() as usize % LANES;
                inside &= inside - 1;
                if fan.as_mut().is_none_or(|fan| fan.reaches(positions.at(lane))) {
                    belief.watch(first + lane);
                }
            }
        }
    }
}

/// Rays along the navmesh from a guard, each cast when it is first needed.
struct Fan<'a> {
    mesh: &'a MeshGround<'a>,
    spot: Spot,
    range: f32,
    /// Each one's length, and how far it climbs.
    rays: [Option<Vec2>; RAYS],
}

impl Fan<'_> {
    fn reaches(&mut self, offset: Vec3) -> bool {
        let point = self.mesh.point(offset);
        let (apart, navmesh) = (point - self.spot.point, self.mesh.navmesh);
        // Directions are measured round a diamond, which needs no trigonometry.
        let across = apart.x / (apart.x.abs() + apart.y.abs() + f32::MIN_POSITIVE);
        let quarters = if apart.y >= 0.0 { 1.0 - across } else { 3.0 + across };
        let first = (quarters * (RAYS / 4) as f32) as usize;
        let ([a, b], distance) = ([first, first + 1].map(|ray| self.ray(ray % RAYS)), apart.truncate().length());
        let is_level = apart.z.abs().max(a.y.abs()).max(b.y.abs()) <= navmesh.step;
        distance <= a.x.max(b.x) && ((is_level && distance <= a.x.min(b.x)) || navmesh.reaches(self.spot, point))
    }

    fn ray(&mut self, ray: usize) -> Vec2 {
        *self.rays[ray].get_or_insert_with(|| {
            let quarters = ray as f32 / (RAYS / 4) as f32;
            let x = (quarters - 2.0).abs() - 1.0;
            let direction = Vec2::new(x, (1.0 - x.abs()).copysign(2.0 - quarters)).normalize();
            let ray = self.mesh.navmesh.ray(self.spot, direction, self.range);
            Vec2::new(ray.distance, ray.end.point.z - self.spot.point.z)
        })
    }
}
