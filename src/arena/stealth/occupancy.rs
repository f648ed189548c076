//! An occupancy map, as a baseline.

use glam::DVec2;

use crate::arena::Map;

/// The share of a square's belief that moves to each neighbour in a tick.
const SPREAD: f64 = 0.2;
/// What is left of a square that is seen, so that the belief never vanishes.
const OVERLOOKED: f64 = 1e-3;

pub(super) struct Occupancy {
    centres: Vec<DVec2>,
    neighbours: Vec<Vec<usize>>,
    chances: Vec<f64>,
}

impl Occupancy {
    pub fn new(map: &Map) -> Self {
        let (centres, navmesh): (Vec<_>, _) = (map.floor_within(DVec2::ZERO, f64::INFINITY).collect(), map.navmesh());
        let neighbours = |square: u32| navmesh.neighbours_of(square).map(|next| next as usize).collect();
        Self { neighbours: (0..centres.len() as u32).map(neighbours).collect(), centres, chances: Vec::new() }
    }

    pub fn start(&mut self, position: DVec2) {
        let holds = |centre: &DVec2| (*centre - position).abs().max_element() <= 0.5 * Map::SQUARE;
        self.chances = self.centres.iter().map(|centre| f64::from(holds(centre))).collect();
    }

    pub fn step(&mut self, is_seen: impl Fn(DVec2) -> bool) {
        let spread = |(square, &chance): (usize, &f64)| {
            let gained: f64 = self.neighbours[square].iter().map(|&next| self.chances[next] - chance).sum();
            (chance + SPREAD * gained) * if is_seen(self.centres[square]) { OVERLOOKED } else { 1.0 }
        };
        self.chances = self.chances.iter().enumerate().map(spread).collect();
        let total: f64 = self.chances.iter().sum();
        self.chances.iter_mut().for_each(|chance| *chance /= total);
    }

    /// The likeliest squares, each with the chance within `radius` of it that the earlier ones leave.
    pub fn places(&self, count: usize, radius: f64) -> Vec<(DVec2, f64)> {
        let mut left: Vec<(DVec2, f64)> = self.centres.iter().copied().zip(self.chances.iter().copied()).collect();
        let next = |_| {
            let (centre, _) = *left.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
            Some((centre, left.extract_if(.., |square| square.0.distance(centre) <= radius).map(|it| it.1).sum()))
        };
        (0..count).map_while(next).collect()
    }
}
