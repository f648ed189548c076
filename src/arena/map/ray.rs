//! Straight lines through the grid.

use glam::DVec2;

use super::{Map, Square, Tile};

impl Map {
    /// Cover shelters only those who are this close behind it.
    pub(crate) const SHELTER: f64 = 1.25 * Self::SQUARE;

    /// Whether no wall stands between two points.
    pub fn in_sight(&self, from: DVec2, to: DVec2) -> bool {
        self.cast(from, to, |tile| tile == Tile::Wall).is_none()
    }

    /// Whether someone ducking at `place` is behind low cover, as seen from `threat`.
    pub fn shelters(&self, place: DVec2, threat: DVec2) -> bool {
        self.cast(place, place.move_towards(threat, Self::SHELTER), |tile| tile == Tile::Cover).is_some()
    }

    /// Whether a fighter can walk straight from one point to the other.
    pub fn can_walk(&self, from: DVec2, to: DVec2) -> bool {
        // A little under the radius, so that a body resting against a wall can still walk along it.
        let shoulder = (to - from).normalize_or_zero().perp() * (Self::BODY_RADIUS - 1.0);
        [shoulder, -shoulder].iter().all(|side| self.cast(from + side, to + side, |tile| tile != Tile::Floor).is_none())
    }

    /// How far it is from `from` to a wall or cover, along a `direction` of length 1.
    pub fn free_distance(&self, from: DVec2, direction: DVec2) -> f64 {
        let reach = self.size().length();
        reach * self.cast(from, from + direction * reach, |tile| tile != Tile::Floor).unwrap_or(1.0)
    }

    /// The share of the way from `from` to `to` at which the line first enters a tile that `stops` it.
    pub(crate) fn cast(&self, from: DVec2, to: DVec2, stops: impl Fn(Tile) -> bool) -> Option<f64> {
        let line = to - from;
        if !line.is_finite() {
            return Some(0.0);
        }
        let mut square = Square::at(from);
        let mut share = 0.0;
        while share <= 1.0 {
            if stops(self.tile(square)) {
                return Some(share);
            }
            let leaves_at = |axis: usize| {
                let edge = square.centre()[axis] + (Self::SQUARE / 2.0).copysign(line[axis]);
                if line[axis] == 0.0 { f64::INFINITY } else { (edge - from[axis]) / line[axis] }
            };
            let axis = usize::from(leaves_at(1) < leaves_at(0));
            share = leaves_at(axis);
            let onwards = line[axis].signum() as i32;
            square = square.moved(if axis == 0 { (onwards, 0) } else { (0, onwards) });
        }
        None
    }
}
