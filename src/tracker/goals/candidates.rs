//! The few goals that a player may reach next, and their chances.
//!
//! Finding them is costly, and what speaks for them mostly changes slowly. How the player moves does not, and a tenth of
//! a second's delay costs three right guesses in a hundred. So that part is weighed whenever chances are asked for.

use std::f32::consts::LOG2_E;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::features::GoalRanker;
use super::geometry::{self, Gaze, Geometry};
use crate::Label;
use crate::behaviour::{HIGHEST_SCORE, Ranking};
use crate::learn::lanes::{LANES, Lanes};
use crate::tracker::Forecast;
use crate::tracker::path::Path;

/// Eight sites, and two tags wherever they may occur.
pub(super) const CANDIDATES: usize = LANES + 2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Candidates {
    /// Each one's tag, and its score before geometry. The sites come first.
    all: [(Label, f32); CANDIDATES],
    /// For each, the first that has its tag.
    first_alike: [u8; CANDIDATES],
    count: u8,
    sites: u8,
    /// The sites lie at `offsets` from `origin`, in the game's unit.
    origin: DVec3,
    offsets: Path,
    presence: Lanes,
}

impl Default for Candidates {
    fn default() -> Self {
        Self::around(DVec3::ZERO)
    }
}

impl Candidates {
    pub fn around(origin: DVec3) -> Self {
        Self {
            all: [(Label(0), 0.0); _],
            first_alike: [0; _],
            count: 0,
            sites: 0,
            origin,
            offsets: Path::default(),
            presence: Lanes::ZERO,
        }
    }

    /// Adds one of up to eight sites, before any tag.
    pub fn push_site(&mut self, tag: Label, score: f32, offset: Vec3, presence: f32) {
        let lane = usize::from(self.sites);
        self.offsets.0.iter_mut().zip(offset.to_array()).for_each(|(axis, value)| axis.0[lane] = value);
        self.presence.0[lane] = presence;
        self.sites += 1;
        self.push_tag(tag, score);
    }

    pub fn push_tag(&mut self, tag: Label, score: f32) {
        let at = usize::from(self.count);
        self.first_alike[at] = self.all().iter().position(|&(known, _)| known == tag).unwrap_or(at) as u8;
        self.all[at] = (tag, score);
        self.count += 1;
    }

    pub fn geometry(&self, forecast: &Forecast, gaze: Gaze) -> Geometry {
        if self.sites == 0 {
            return [Lanes::ZERO; _];
        }
        let offsets = self.offsets + Path::splat((self.origin - forecast.position).as_vec3());
        geometry::of(forecast, gaze, offsets * forecast.pace.recip(), self.presence)
    }

    pub fn chances(&self, ranker: &GoalRanker, geometry: &Geometry) -> Chances<'_> {
        let weighed = geometry.iter().zip(ranker.weights()).map(|(&feature, &weight)| feature * weight);
        let moving = weighed.fold(Lanes::ZERO, |sum, part| sum + part);
        let (mut scores, count) = ([[0.0; LANES]; 2], self.all().len());
        for (at, (score, (_, still))) in scores.as_flattened_mut().iter_mut().zip(self.all()).enumerate() {
            *score = still + if at < self.sites() { moving.0[at] } else { 0.0 };
        }
        // Calibration makes up for rough odds.
        let odds = scores.map(|scores| (Lanes(scores).within(HIGHEST_SCORE) * LOG2_E).rough_exp2().0);
        let odds = &odds.as_flattened()[..CANDIDATES];
        let total = 1.0 + odds[..count].iter().sum::<f32>();
        Chances { candidates: self, each: std::array::from_fn(|at| odds[at] / total), total }
    }

    fn all(&self) -> &[(Label, f32)] {
        &self.all[..usize::from(self.count).min(CANDIDATES)]
    }

    pub fn sites(&self) -> usize {
        usize::from(self.sites).min(LANES)
    }
}

/// The chance of each candidate, as the ranker has it.
pub(super) struct Chances<'a> {
    candidates: &'a Candidates,
    each: [f32; CANDIDATES],
    /// One plus all the odds.
    pub total: f32,
}

impl Chances<'_> {
    /// The tags, each with the sum of its candidates' chances.
    pub fn ranking(&self) -> Ranking {
        let (all, mut totals) = (self.candidates.all(), [0.0; CANDIDATES]);
        for (&first, chance) in self.candidates.first_alike[..all.len()].iter().zip(self.each) {
            totals[usize::from(first).min(CANDIDATES - 1)] += chance;
        }
        // Later candidates of one tag are left with nothing, and what is not finite is not ranked.
        Ranking::of(all.iter().zip(totals).map(|(&(tag, _), total)| (tag, if total > 0.0 { total } else { f32::NAN })))
    }

    /// The likeliest site, and its chance.
    pub fn destination(&self) -> Option<(DVec3, f32)> {
        let Candidates { origin, offsets, .. } = self.candidates;
        let best = (0..self.candidates.sites()).rev().max_by(|&a, &b| self.each[a].total_cmp(&self.each[b]))?;
        Some((origin + offsets.at(best).as_dvec3(), self.each[best]))
    }
}
