//! A nearest-neighbour gun, as Robocode bots write it: find the moments most like this one, play what followed them
//! forward from here, and shoot at the densest spot.

use std::collections::VecDeque;

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::instant::{placed, to_rival};
use super::path::Path;
use super::{LibraryCount, Predictor, Settings};
use crate::angles::relative_to;
use crate::index::{Index, Neighbour};
use crate::{ObserveError, Observed, Sighting};

const CAPACITY: usize = 16_384;
const NEIGHBOURS: usize = 25;
/// Points kept of each future, evenly spaced out to the horizon.
const KNOTS: usize = 4;
/// How much each feature of [`Track::situation`] counts, once all have the same spread.
const IMPORTANCE: [f64; FEATURES] = [2.0, 1.0, 1.0, 1.0, 0.7, 0.7, 0.5, 0.5, 0.5, 0.4];
const FEATURES: usize = 10;
/// Keeps a near-duplicate from taking all the weight.
const SOFTENING: f64 = 0.1;
/// Rounds of Weiszfeld's search for the point with the least mean miss.
const MEDIAN_ROUNDS: usize = 4;

/// Movement from now, in the frame of the mover's heading.
type Future = [DVec3; KNOTS];

/// A moment whose future is not yet known.
#[derive(Clone, Debug)]
struct Wave {
    time: f64,
    heading: DVec2,
    key: [f32; FEATURES],
}

#[derive(Clone, Debug, Default)]
struct Track {
    path: Path,
    /// The last direction of travel.
    heading: Option<DVec2>,
    /// When the player last stopped or turned back.
    reversed: f64,
    waves: VecDeque<Wave>,
    /// The retrieved futures, in the world's frame, with their weights.
    futures: Vec<(f64, Future)>,
}

impl Track {
    fn situation(&mut self, now: f64, horizon: f64, rival: DVec3) -> [f64; FEATURES] {
        let velocity = self.path.velocity();
        let moving = velocity.truncate().try_normalize();
        if moving.zip(self.heading).is_none_or(|(now, before)| now.dot(before) < 0.0) {
            self.reversed = now;
        }
        self.heading = moving.or(self.heading);
        let own = |vector| unturned(vector, self.heading.unwrap_or(DVec2::X));
        let change = own(self.path.step(1).map_or(DVec3::ZERO, |(wait, before)| (velocity - before) / wait));
        let recent = own(self.path.position() - self.path.at(now - horizon));
        let bearing = own(rival).normalize_or_zero();
        let steady = horizon / (horizon + now - self.reversed);
        let speed = velocity.truncate().length();
        [speed, velocity.z, change.x, change.y, recent.x, recent.y, bearing.x, bearing.y, rival.length(), steady]
    }

    fn outcomes(&self, share: f64) -> impl Iterator<Item = (f64, DVec3)> + Clone {
        // Past the horizon, the last stretch carries on.
        let knots = share * KNOTS as f64;
        let next = (knots as usize).min(KNOTS - 1);
        self.futures.iter().map(move |(weight, future)| {
            let before = next.checked_sub(1).map_or(DVec3::ZERO, |knot| future[knot]);
            (*weight, self.path.position() + before.lerp(future[next], knots - next as f64))
        })
    }
}

fn turned(vector: DVec3, heading: DVec2) -> DVec3 {
    heading.rotate(vector.truncate()).extend(vector.z)
}

fn unturned(vector: DVec3, heading: DVec2) -> DVec3 {
    relative_to(heading, vector.truncate()).extend(vector.z)
}

fn mean(points: impl Iterator<Item = (f64, DVec3)>) -> Option<DVec3> {
    let (total, sum) = points.fold((0.0, DVec3::ZERO), |sum, (weight, at)| (sum.0 + weight, sum.1 + weight * at));
    (total > 0.0).then(|| sum / total)
}

/// Weights that make every axis of a key count alike, whatever its unit: one over its root mean square so far.
#[derive(Clone, Debug, Default)]
struct Spread {
    squares: [f64; FEATURES],
    count: f64,
}

impl Spread {
    fn add(&mut self, values: [f64; FEATURES]) {
        self.squares.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * value);
        self.count += 1.0;
    }

    /// Zero for an axis that has never varied.
    fn weights(&self) -> [f64; FEATURES] {
        self.squares.map(|sum| if sum > 1e-30 { (self.count / sum).sqrt() } else { 0.0 })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Gun {
    horizon: f64,
    index: Index<FEATURES>,
    /// A ring, in which the newest case replaces the oldest.
    futures: Vec<Future>,
    learned: usize,
    spread: Spread,
    found: Vec<Neighbour>,
    tracks: FxHashMap<u64, Track>,
}

impl Gun {
    pub fn new(settings: &Settings) -> Self {
        let capacity = settings.capacity.unwrap_or(CAPACITY);
        Self {
            horizon: settings.horizon,
            index: Index::new(capacity),
            futures: vec![Future::default(); capacity],
            learned: 0,
            spread: Spread::default(),
            found: vec![Neighbour::default(); settings.k.unwrap_or(NEIGHBOURS)],
            tracks: FxHashMap::default(),
        }
    }

    fn see(&mut self, sighting: &Sighting<'_>, position: DVec3, rival: DVec3) {
        let (now, horizon) = (sighting.time, self.horizon);
        let track = self.tracks.entry(sighting.player).or_default();
        match track.path.extend(sighting, position, 2.0 * horizon) {
            Observed::Continued => {}
            Observed::Started => {
                track.reversed = now;
                track.waves.clear();
                return track.futures.clear();
            }
            _ => return,
        }
        while let Some(wave) = track.waves.pop_front_if(|wave| wave.time + horizon <= now) {
            let at = |knot: usize| track.path.at(wave.time + horizon * knot as f64 / KNOTS as f64);
            let slot = self.learned % self.futures.len();
            self.index.remove(slot as u32);
            // Only a key too large for single precision is refused, and such a moment is no use as a case.
            if self.index.insert(slot as u32, &wave.key).is_ok() {
                self.futures[slot] = std::array::from_fn(|knot| unturned(at(knot + 1) - at(0), wave.heading));
                self.learned += 1;
            }
        }

        let situation = track.situation(now, horizon, rival);
        self.spread.add(situation);
        let (key, heading) = (situation.map(|value| value as f32), track.heading.unwrap_or(DVec2::X));
        let even = self.spread.weights();
        let weights = std::array::from_fn(|axis| (even[axis] * IMPORTANCE[axis]) as f32);
        track.waves.push_back(Wave { time: now, heading, key });
        track.futures.clear();
        track.futures.extend(self.index.nearest(&key, &weights, &mut self.found).iter().map(|case| {
            let weight = 1.0 / (f64::from(case.distance_squared) + SOFTENING);
            (weight, self.futures[case.id as usize].map(|knot| turned(knot, heading)))
        }));
    }
}

impl Predictor for Gun {
    fn observe(&mut self, instant: &[Sighting<'_>]) -> Result<(), ObserveError> {
        for (sighting, position) in placed(instant)? {
            self.see(sighting, position, to_rival(sighting, position, instant));
        }
        Ok(())
    }

    fn end_match(&mut self) {
        self.tracks.clear();
    }

    fn position_in(&self, player: u64, seconds: f64) -> Option<DVec3> {
        let track = self.tracks.get(&player)?;
        let outcomes = track.outcomes(seconds / self.horizon);
        let Some(centre) = mean(outcomes.clone()) else {
            return Some(track.path.position() + track.path.velocity() * seconds);
        };
        let nearer = |centre: DVec3, _| {
            let pull = |(weight, at): (f64, DVec3)| (weight / at.distance(centre).max(f64::EPSILON), at);
            mean(outcomes.clone().map(pull)).unwrap_or(centre)
        };
        Some((0..MEDIAN_ROUNDS).fold(centre, nearer))
    }

    fn aim_in(&self, player: u64, seconds: f64, hit_radius: f64) -> Option<DVec3> {
        let outcomes: Vec<_> = self.tracks.get(&player)?.outcomes(seconds / self.horizon).collect();
        // The kernel reaches as far as two hit circles can overlap.
        let near = |centre: DVec3| {
            let closeness = move |at: DVec3| 1.0 - at.distance_squared(centre) / (4.0 * hit_radius * hit_radius);
            outcomes.iter().map(move |&(weight, at)| (weight * closeness(at).max(0.0), at))
        };
        let densities = outcomes.iter().map(|&(_, at)| (near(at).map(|(weight, _)| weight).sum::<f64>(), at));
        let densest = densities.max_by(|a, b| a.0.total_cmp(&b.0));
        densest.and_then(|(_, at)| mean(near(at))).or_else(|| self.position_in(player, seconds))
    }

    fn library(&self) -> Option<LibraryCount> {
        Some(LibraryCount { cases: self.index.len(), evictions: (self.learned - self.index.len()) as u64 })
    }
}
