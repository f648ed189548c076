//! Where a body can go: by the navmesh, by where people have been, and by what it has run into.

use glam::{DVec3, Vec2, Vec3};

use super::Database;
use super::frame::Frame;
use super::segment::Preview;
use crate::navmesh::{Navmesh, Spot};

/// The cost of a path that is blocked at once. It falls with each later point of the path.
const BLOCKED: f32 = 22.0;
const LATER: f32 = 0.76;
/// A point this far from where anybody has been is open, and this much further is blocked.
const TRODDEN: f32 = 0.055;
const UNTRODDEN: f32 = 0.06;
/// The floor is looked for this far from a landing, and heights within this of each other are one floor; or exactly so.
const FLOOR_REACH: f32 = 0.2;
const SAME_FLOOR: f32 = 0.06;
const EXACT_FLOOR: f32 = 0.01;
/// The vertical speed that starts to show, when it is added to reach the floor.
const LIFT: f32 = 0.12;
/// On unknown ground: the cost for each second of running by which a path lands on another floor than it left.
const OTHER_FLOOR: f32 = 150.0;
/// A wall is taken to reach this far to either side of where it was met.
const WALL_REACH: f32 = 0.6;
const WALLS: usize = 24;
/// A body keeps this far from a navmesh's edge, and is off the mesh this far from it.
const MARGIN: f32 = 0.01;
const OFF_MESH: f32 = 0.1;

/// A navmesh, and the point with z up from which frames are measured.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mesh<'a> {
    pub navmesh: &'a Navmesh,
    pub origin: DVec3,
}

impl Mesh<'_> {
    pub fn locate(&self, position: Vec3) -> Option<Spot> {
        self.navmesh.locate(self.navmesh.local(self.origin + position.as_dvec3()), None)
    }

    /// A point of the navmesh, as frames measure it.
    pub fn position(&self, point: Vec3) -> Vec3 {
        (self.navmesh.global(point) - self.origin).as_vec3()
    }

    /// The spot under a body that is on the mesh.
    fn under(&self, position: Vec3, speed: f32) -> Option<Spot> {
        self.locate(position).filter(|it| (self.position(it.point) - position).truncate().length() < OFF_MESH * speed)
    }

    /// Whether a straight walk gets from one place to the other.
    pub fn is_clear(&self, from: Vec3, to: Vec3, speed: f32) -> bool {
        self.under(from, speed)
            .zip(self.under(to, speed))
            .is_some_and(|(from, to)| self.navmesh.reaches(from, to.point))
    }

    /// The share of a level `step` that stays on the mesh, and how much the floor rises over that.
    pub(super) fn walk(&self, position: Vec3, step: Vec2, speed: f32) -> Option<(f32, f32)> {
        let (from, (direction, length)) = (self.under(position, speed)?, step.normalize_and_length());
        // A body that is just off the mesh may come back to it.
        let is_returning = (self.position(from.point) - position).truncate().dot(step) > 0.0
            && (self.position(from.point) - position).truncate().length() > MARGIN * speed;
        if length == 0.0 || is_returning {
            return None;
        }
        let free = (self.navmesh.ray(from, direction, length + MARGIN * speed).distance - MARGIN * speed).max(0.0);
        let share = if free < 0.999 * length { free / length } else { 1.0 };
        Some((share, self.navmesh.ray(from, direction, share * length).end.point.z - from.point.z))
    }
}

/// Something that the body ran into.
#[derive(Clone, Copy, Debug)]
struct Wall {
    point: Vec2,
    /// The way that was blocked.
    inward: Vec2,
    /// When it is forgotten.
    until: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Walls([Option<Wall>; WALLS]);

impl Walls {
    pub fn add(&mut self, point: Vec2, inward: Vec2, until: f64) {
        self.0.rotate_right(1);
        self.0[0] = Some(Wall { point, inward, until });
    }

    pub fn forget_old(&mut self, now: f64) {
        self.0.iter_mut().for_each(|wall| _ = wall.take_if(|wall| now > wall.until));
    }

    /// The way out from the walls beside `point`.
    pub fn way_out(&self, point: Vec2, speed: f32) -> Vec2 {
        let near = self.0.iter().flatten().filter(|wall| wall.point.distance(point) < OFF_MESH * speed);
        -near.map(|wall| wall.inward).sum::<Vec2>().normalize_or_zero()
    }

    fn block(&self, from: Vec2, to: Vec2, speed: f32) -> bool {
        self.0.iter().flatten().any(|wall| {
            let [before, after] = [from, to].map(|point| (point - wall.point).dot(wall.inward) - MARGIN * speed);
            before <= 0.0
                && after > 0.0
                && from.lerp(to, before / (before - after)).distance(wall.point) < WALL_REACH * speed
        })
    }
}

pub(super) struct Terrain<'a> {
    pub database: &'a Database,
    pub body: &'a Frame,
    pub mesh: Option<Mesh<'a>>,
    pub walls: &'a Walls,
    /// The player has been near here, so where nobody has been there is probably no room.
    pub is_known: bool,
}

impl Terrain<'_> {
    /// Raises or lowers a moved segment so that it lands on the floor.
    pub fn settle(&self, preview: &mut Preview) {
        let Some(recorded) = preview.landing.map(|frame| frame.position) else { return };
        let landing = preview.segment.point(recorded);
        let Some(placement) = &mut preview.segment.placement else { return };
        let Database { ground, speed, .. } = self.database;
        let floor = if self.is_known && self.mesh.is_none() {
            let near = ground.nearest(landing, self.body.level, true, *speed).filter(|it| it.1 < FLOOR_REACH);
            near.and_then(|(id, _)| ground.point(id)).map_or(landing.z, |point| point.position.z)
        } else {
            self.body.floor
        };
        // The recorded height is exact, if it is of this floor.
        let floor = if (floor - recorded.z).abs() < EXACT_FLOOR * speed { recorded.z } else { floor };
        // A body that stands well above or below that is on a floor of its own.
        if !self.body.is_standing || (floor - landing.z).abs() < SAME_FLOOR * speed {
            placement.to.z += floor - landing.z;
        }
    }

    /// The cost of what is in the way; or of as much as brings it to `limit`.
    pub fn cost(&self, preview: &Preview, limit: f32) -> f32 {
        let (Database { ground, speed, .. }, is_moved) = (self.database, preview.segment.is_moved());
        let uses_ground = is_moved && self.is_known && self.mesh.is_none();
        let mut cost = if is_moved && !uses_ground { self.change_of_floor(preview) } else { 0.0 };
        cost += self.lift(preview);
        let mut spot = self.mesh.and_then(|mesh| mesh.under(self.body.position, *speed));
        let (mut from, mut weight) = (self.body.position, BLOCKED);
        for (frame, to) in preview.frames.iter().zip(preview.points()) {
            if cost >= limit {
                break;
            }
            let mut is_blocked = self.walls.block(from.truncate(), to.truncate(), *speed);
            if let (Some(mesh), Some(start)) = (self.mesh, spot) {
                let (direction, length) = (to - from).truncate().normalize_and_length();
                let ray = mesh.navmesh.ray(start, direction, length);
                // Where the player really jumped or dropped, the mesh's edge is no obstacle.
                let is_leap = !is_moved && !frame.is_standing && frame.velocity.z.abs() > 0.5 * speed;
                is_blocked |= ray.distance < length && !is_leap;
                spot = if is_leap { mesh.under(to, *speed) } else { Some(ray.end) };
            }
            if is_blocked {
                return cost + 2.0 * weight;
            } else if uses_ground {
                let nearest = ground.nearest(to, self.body.level, frame.is_standing, *speed);
                cost += weight * nearest.map_or(1.0, |(_, far)| ((far - TRODDEN) / UNTRODDEN).clamp(0.0, 1.0));
            }
            (from, weight) = (to, weight * LATER);
        }
        cost
    }

    /// The cost of making up the height between the body and the segment before it lands.
    fn lift(&self, Preview { segment, start, landing, .. }: &Preview) -> f32 {
        let height = (segment.point(start.position).z - self.body.position.z) / self.database.speed;
        let lift = landing.map_or(0.0, |landing| height / (landing.time - start.time).max(0.1)) / LIFT;
        (lift * lift).min(2.0 * BLOCKED)
    }

    fn change_of_floor(&self, preview: &Preview) -> f32 {
        let Some(landing) = preview.landing else { return BLOCKED };
        let floors = preview.frames.iter().filter(|frame| frame.time > landing.time);
        let change = floors.map(|frame| (frame.floor - landing.position.z).abs()).fold(0.0, f32::max);
        let first = (landing.position.z - preview.start.floor).abs();
        (OTHER_FLOOR * change.max(first) / self.database.speed).min(BLOCKED)
    }
}
