//! The paper's maintenance: add what is novel, otherwise replace, otherwise attach.

use rand::RngExt;

use super::Candidate;
use super::admission::bump;
use super::{Admission, CaseId, Eviction, Library, Policy, Usage, Verdict, check_state, check_time};
use crate::SettingError;
use crate::index::Neighbour;

/// The neighbours that [`Library::learn`] finds.
const SEARCHED: usize = 8;

impl<const D: usize, V: Clone + PartialEq, A: Clone, P: Policy> Library<D, V, A, P> {
    /// Finds the state's neighbours under `weights`, then [offers](Self::offer) the case.
    pub fn learn(
        &mut self,
        now: f64,
        state: &[f32; D],
        weights: &[f32; D],
        view: V,
        action: A,
    ) -> Result<Admission, SettingError> {
        check_state("state", state)?;
        check_state("weights", weights)?;
        let mut found = [Neighbour::default(); SEARCHED];
        let found = self.nearest(state, weights, &mut found);
        let mut neighbours = [(CaseId::default(), 0.0); SEARCHED];
        for (entry, neighbour) in neighbours.iter_mut().zip(found) {
            *entry = (self.handle(neighbour.id), neighbour.distance_squared);
        }
        self.offer(now, state, view, action, &neighbours)
    }

    /// Offers a case, given the `neighbours` that the caller has found and their squared distances.
    ///
    /// Neighbours that have gone are ignored; with none, the case is novel. An error changes nothing.
    #[inline]
    pub fn offer(
        &mut self,
        now: f64,
        state: &[f32; D],
        view: V,
        action: A,
        neighbours: &[(CaseId, f32)],
    ) -> Result<Admission, SettingError> {
        self.offer_comparing(now, state, view, action, neighbours, |_, _| 0.0)
    }

    /// As [`offer`](Self::offer), but the distance in the test for replacement spans state and action, as in the paper.
    ///
    /// `apart` gives the distance between two actions; the nearest of a case's actions counts.
    pub fn offer_comparing(
        &mut self,
        now: f64,
        state: &[f32; D],
        view: V,
        action: A,
        neighbours: &[(CaseId, f32)],
        apart: impl Fn(&A, &A) -> f32,
    ) -> Result<Admission, SettingError> {
        check_time(now)?;
        check_state("state", state)?;
        let mut nearest: Option<(u32, f32)> = None;
        for &(case, squared) in neighbours {
            SettingError::check("neighbours", squared, 0.0.., "squared distances of at least 0")?;
            if nearest.is_none_or(|(_, least)| squared < least) {
                nearest = self.resolve(case).map(|id| (id, squared)).or(nearest);
            }
        }
        if self.config.frozen {
            return Ok(Admission::Frozen);
        }
        self.clock = self.clock.max(now);

        let Some((id, squared)) = nearest.filter(|&(_, squared)| squared.sqrt() <= self.config.novelty) else {
            let evicted = (self.len() == self.config.capacity).then(|| self.evict(now, neighbours));
            let id = self.store(Usage::new(now), state, (view, action));
            bump(&mut self.counts.added);
            let distance = nearest.map(|(_, squared)| squared.sqrt());
            return Ok(Admission::Added { case: self.handle(id), distance, evicted });
        };

        let gap = self.views(id).iter().map(|(_, known)| apart(known, &action)).fold(f32::MAX, f32::min);
        let mut candidate = self.slots.all[id as usize].usage.candidate(now, (squared + gap * gap).sqrt());
        // A fresher copy would earn as much, so credit counts only once room is short.
        if self.len() < self.config.capacity {
            candidate.credit = 0.0;
        }
        let verdict = self.judge(id, candidate);
        if verdict.metric < self.policy.threshold() {
            self.release(id);
            let id = self.store(Usage::new(now), state, (view, action));
            bump(&mut self.counts.replaced);
            Ok(Admission::Replaced { case: self.handle(id), evicted: verdict })
        } else if let Some(displaced) = self.attach(id, (view, action)) {
            bump(&mut self.counts.attached);
            Ok(Admission::Attached { kept: verdict, displaced })
        } else {
            bump(&mut self.counts.discarded);
            Ok(Admission::Discarded { kept: verdict })
        }
    }

    /// Attaches a view that the case lacks, and says whether that displaced another.
    ///
    /// The view that the state was learned with always stays.
    pub(super) fn attach(&mut self, id: u32, pair: (V, A)) -> Option<bool> {
        let (limit, held) = (self.config.views_per_case, self.views(id).len());
        if limit == 1 || self.views(id).iter().any(|(view, _)| *view == pair.0) {
            return None;
        }
        if held == limit {
            self.views_mut(id)[1..].rotate_left(1);
        } else {
            self.slots.all[id as usize].views += 1;
        }
        self.views_mut(id)[held.min(limit - 1)] = pair;
        Some(held == limit)
    }

    /// Removes one case from a full library, in which every slot is taken.
    fn evict(&mut self, now: f64, neighbours: &[(CaseId, f32)]) -> Verdict {
        // Cases that the search did not return are at least this far away.
        let beyond = neighbours.iter().map(|&(_, squared)| squared).fold(0.0, f32::max).sqrt();
        let beyond = beyond.max(self.config.novelty).min(f32::MAX);
        let (id, distance) = match self.policy.eviction() {
            Eviction::Metric => self.least_worth(now, neighbours, beyond),
            Eviction::Oldest => (self.ids().next().unwrap_or(0), beyond),
            Eviction::Random => (self.random.random_range(0..self.config.capacity as u32), beyond),
        };
        let verdict = self.judge(id, self.slots.all[id as usize].usage.candidate(now, distance));
        self.release(id);
        bump(&mut self.counts.evicted);
        verdict
    }

    /// The candidate with the lowest `M`, and its distance.
    fn least_worth(&mut self, now: f64, neighbours: &[(CaseId, f32)], beyond: f32) -> (u32, f32) {
        let (mut worst, mut lowest) = ((self.cursor, beyond), f32::INFINITY);
        let mut consider = |id: u32, distance: f32| {
            let metric = self.policy.metric(&self.slots.all[id as usize].usage.candidate(now, distance));
            if metric < lowest {
                (worst, lowest) = ((id, distance), metric);
            }
        };
        for &(case, squared) in neighbours {
            if let Some(id) = self.slots.resolve(case) {
                consider(id, squared.sqrt().min(f32::MAX));
            }
        }
        for _ in 0..self.config.sweep.min(self.config.capacity) {
            consider(self.cursor, beyond);
            self.cursor = if self.cursor as usize + 1 == self.config.capacity { 0 } else { self.cursor + 1 };
        }
        worst
    }

    #[inline]
    fn judge(&self, id: u32, candidate: Candidate) -> Verdict {
        Verdict { case: self.handle(id), metric: self.policy.metric(&candidate), candidate }
    }
}
