//! A level without a navmesh: the squares that cases lie in, and rings round the player for ground that is not known.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::cells::{Cell, Ground};
use super::traffic::{Traffic, WIDTH};

const SECTORS: u32 = 24;
const RINGS: u32 = 30;
/// The middle, and then each ring in turn. The trodden squares follow.
const GUESSED: u32 = 1 + RINGS * SECTORS;
/// A ring's radius is `SPACING` × (`GROWTH` to the power of its number − 1), out to 40 s.
const SPACING: f32 = 2.0;
const GROWTH: f32 = 1.107;
/// Unknown ground may be a wall, so it counts as this many times further.
const UNKNOWN: f32 = 2.0;
/// A trodden square stands for the space within its width that has no nearer one, so it is wider than its area.
const TRODDEN_RADIUS: f32 = 0.75 * WIDTH;

#[derive(Clone, Debug, Default)]
pub(super) struct OpenGround {
    /// The plane of the rings. The first axis is the way that the player was going.
    axes: [Vec3; 2],
    /// How far the trodden squares usually are from that plane.
    relief: f32,
    guessed: Vec<Cell>,
    /// Each ring cell that has trodden squares in it, with each of them.
    held: Vec<[u32; 2]>,
}

pub(super) struct TroddenGround<'a>(&'a OpenGround, &'a Traffic);

impl OpenGround {
    pub fn lay(&mut self, traffic: &Traffic, velocity: Vec3, flat_axis: Option<u8>) {
        let normal = Vec3::AXES[usize::from(flat_axis.unwrap_or(2))];
        let ahead = velocity.reject_from_normalized(normal).try_normalize().unwrap_or(normal.any_orthonormal_vector());
        self.axes = [ahead, normal.cross(ahead)];
        self.guessed.clear();
        let heights = traffic.trodden().iter().map(|square| square.centre.dot(normal));
        self.relief =
            (heights.map(|height| height * height).sum::<f32>() / traffic.trodden().len().max(1) as f32).sqrt();
        let radius = |ring: f32| SPACING * (libm::powf(GROWTH, ring) - 1.0);
        let disc = |ring: f32| 0.5 * TAU * radius(ring) * radius(ring);
        self.guessed.push(Cell::new(Vec3::ZERO, disc(0.5), None, true));
        for ring in (1..=RINGS).map(|ring| ring as f32) {
            let (radius, area) = (radius(ring), (disc(ring + 0.5) - disc(ring - 0.5)) / SECTORS as f32);
            self.guessed.extend((0..SECTORS).map(|sector| {
                let (sin, cos) = libm::sincosf(TAU * sector as f32 / SECTORS as f32);
                let cell = Cell::new((self.axes[0] * cos + self.axes[1] * sin) * radius, area, None, true);
                Cell { height_error: self.relief.min(radius), ..cell }
            }));
        }
        let mut held = std::mem::take(&mut self.held);
        held.clear();
        held.extend((GUESSED..).zip(traffic.trodden()).map(|(node, square)| [self.guess_at(square.centre), node]));
        held.sort_unstable();
        self.held = held;
    }

    /// The ring cell that holds `offset`.
    pub fn guess_at(&self, offset: Vec3) -> u32 {
        let flat = Vec2::from(self.axes.map(|axis| axis.dot(offset)));
        let ring = libm::logf(1.0 + flat.length() / SPACING) / libm::logf(GROWTH) + 0.5;
        let sector = (libm::atan2f(flat.y, flat.x) / TAU + 1.0) * SECTORS as f32 + 0.5;
        (ring as u32).min(RINGS).checked_sub(1).map_or(0, |ring| 1 + ring * SECTORS + sector as u32 % SECTORS)
    }

    pub fn over<'a>(&'a self, traffic: &'a Traffic) -> TroddenGround<'a> {
        TroddenGround(self, traffic)
    }
}

impl TroddenGround<'_> {
    fn position(&self, node: u32) -> Vec3 {
        match node.checked_sub(GUESSED) {
            Some(square) => self.1.trodden()[square as usize].centre,
            None => self.0.guessed[node as usize].position,
        }
    }

    /// The trodden squares in and round the one at `key`.
    fn around(&self, key: Vec3) -> impl Iterator<Item = u32> {
        let keys = (0..27_u8).map(move |at| key + Vec3::from([at % 3, at / 3 % 3, at / 9].map(f32::from)) - 1.0);
        keys.filter_map(|key| Some(GUESSED + self.1.trodden_at(key)?))
    }

    #[cfg(feature = "fit")]
    pub fn node_at(&self, offset: Vec3) -> u32 {
        let distance = |&node: &u32| self.position(node).distance(offset);
        let near = self.around((offset / WIDTH).round()).filter(|node| distance(node) < WIDTH);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_else(|| self.0.guess_at(offset))
    }
}

impl Ground for TroddenGround<'_> {
    fn node_count(&self) -> usize {
        GUESSED as usize + self.1.trodden().len()
    }

    fn cell(&self, node: u32) -> Cell {
        let trodden = || Cell {
            radius: TRODDEN_RADIUS,
            height_error: self.0.relief.min(0.5 * TRODDEN_RADIUS),
            ..Cell::new(self.position(node), WIDTH * WIDTH, None, false)
        };
        self.0.guessed.get(node as usize).copied().unwrap_or_else(trodden)
    }

    fn edges(&self, node: u32, mut visit: impl FnMut(u32, f32, bool)) {
        let from = self.position(node);
        let mut join = |to: u32, cost: f32| visit(to, from.distance(self.position(to)) * cost, cost > 1.0);
        if let Some(square) = node.checked_sub(GUESSED) {
            let near = self.around(self.1.trodden()[square as usize].key);
            near.filter(|&near| near != node).for_each(|near| join(near, 1.0));
            return join(self.0.guess_at(from), UNKNOWN);
        }
        let held = &self.0.held[self.0.held.partition_point(|held| held[0] < node)..];
        held.iter().take_while(|held| held[0] == node).for_each(|held| join(held[1], UNKNOWN));
        let Some(place) = node.checked_sub(1) else { return (1..=SECTORS).for_each(|ring| join(ring, UNKNOWN)) };
        let beside = [1, SECTORS - 1].map(|turn| node - place % SECTORS + (place + turn) % SECTORS);
        let near = [node.saturating_sub(SECTORS), node + SECTORS].into_iter().chain(beside);
        near.filter(|&near| near < GUESSED).for_each(|near| join(near, UNKNOWN));
    }
}
