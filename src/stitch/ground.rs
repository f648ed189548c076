//! The room that there is, as far as anybody has shown it: points along their paths, and the steps between them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::frame::Frame;
use crate::index::{Index, Neighbour};

/// Points are this far apart, in seconds of running.
const SPACING: f32 = 0.06;
/// Height counts this many times as much as distance along the ground.
const HEIGHT: f32 = 2.5;
/// The most points put between two frames, and the most steps kept from one point.
const MAX_PIECES: usize = 4;
const STEPS: usize = 6;
/// A line of sight is probed this often, at most this many times, and is blocked this far from every point.
const PROBE_SPACING: f32 = 0.14;
const MAX_PROBES: usize = 10;
const SOLID: f32 = 0.11;

/// Part of the saved format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct GroundPoint {
    pub position: Vec3,
    pub level: u16,
    /// Somebody stood here, and did not merely pass through the air.
    is_floor: bool,
    /// The points that somebody went on to, the latest first.
    pub steps: [Option<u32>; STEPS],
}

#[derive(Clone, Debug)]
pub(crate) struct Ground {
    /// When it is full, the oldest point makes room.
    points: Vec<Option<GroundPoint>>,
    index: Index<5>,
    next: usize,
}

impl Ground {
    pub fn new(capacity: usize) -> Self {
        Self { points: vec![None; capacity.max(1)], index: Index::new(capacity.max(1)), next: 0 }
    }

    /// Notes the step from `before`, which ended at the point `last`, to `frame`. Returns the point at which that ends.
    pub fn tread(&mut self, before: Option<&Frame>, frame: &Frame, mut last: Option<u32>, speed: f32) -> Option<u32> {
        let step = before.map_or(Vec3::ZERO, |before| frame.position - before.position);
        let pieces = ((step.length() / (2.0 * SPACING * speed)) as usize).min(MAX_PIECES - 1) + 1;
        for piece in (0..pieces).rev() {
            let position = frame.position - step * (piece as f32 / pieces as f32);
            let known = self.nearest(position, frame.level, frame.is_standing, speed);
            let point = GroundPoint { position, level: frame.level, is_floor: frame.is_standing, steps: [None; STEPS] };
            let id = known.filter(|&(_, distance)| distance < SPACING).map_or_else(|| self.add(point), |(id, _)| id);
            if let Some(last) = last.replace(id).filter(|&last| last != id) {
                self.join(last, id);
                if frame.is_standing {
                    self.join(id, last);
                }
            }
        }
        last
    }

    /// Adds `point` whatever is near it, and returns its number.
    pub fn add(&mut self, point: GroundPoint) -> u32 {
        let id = self.next as u32;
        self.index.remove(id);
        self.points[self.next] =
            self.index.insert(id, &key(point.position, point.level, point.is_floor)).ok().and(Some(point));
        self.next = (self.next + 1) % self.points.len();
        id
    }

    fn join(&mut self, from: u32, to: u32) {
        if let Some(point) = self.points[from as usize].as_mut().filter(|point| !point.steps.contains(&Some(to))) {
            point.steps.rotate_right(1);
            point.steps[0] = Some(to);
        }
    }

    /// The nearest point of `level`, or of its floor, and how many seconds of running it is away.
    pub fn nearest(&self, position: Vec3, level: u16, is_floor: bool, speed: f32) -> Option<(u32, f32)> {
        let mut found = [Neighbour::default()];
        let found = *self.index.nearest(&key(position, level, true), &weights(is_floor, speed), &mut found).first()?;
        Some((found.id, found.distance_squared.sqrt()))
    }

    pub fn set_speed(&mut self, speed: f32) {
        self.index.set_metric(&weights(true, speed));
    }

    /// Whether people have been all along the line from `frame` to its target.
    pub fn has_sight(&self, frame: &Frame, speed: f32) -> bool {
        let Some(target) = frame.target else { return false };
        let probes = ((frame.position.distance(target) / (PROBE_SPACING * speed)) as usize).min(MAX_PROBES);
        (1..=probes).all(|probe| {
            let point = frame.position.lerp(target, probe as f32 / (probes + 1) as f32);
            self.nearest(point, frame.level, false, speed).is_some_and(|(_, distance)| distance < SOLID)
        })
    }

    pub fn point(&self, id: u32) -> Option<&GroundPoint> {
        self.points.get(id as usize)?.as_ref()
    }

    /// Points are numbered below this.
    pub fn capacity(&self) -> usize {
        self.points.len()
    }

    /// Every point, oldest first, and numbered in that order.
    pub fn oldest_first(&self) -> impl Iterator<Item = GroundPoint> {
        let count = if self.points[self.next].is_some() { self.capacity() } else { self.next } as u32;
        let first = self.next as u32 % count.max(1);
        let renumber = move |step: Option<u32>| step.filter(|&id| id < count).map(|id| (id + count - first) % count);
        let points = (0..count).filter_map(move |at| self.point((first + at) % count));
        points.map(move |point| GroundPoint { steps: point.steps.map(renumber), ..*point })
    }
}

fn key(Vec3 { x, y, z }: Vec3, level: u16, is_floor: bool) -> [f32; 5] {
    [x, y, z, level.into(), is_floor.into()]
}

fn weights(is_floor: bool, speed: f32) -> [f32; 5] {
    [1.0 / speed, 1.0 / speed, HEIGHT / speed, 1e3, 0.3 * f32::from(is_floor)]
}
