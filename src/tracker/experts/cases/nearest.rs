//! One library's search, and turning the cases that it finds into futures.

use glam::Vec3;

use super::keys::Key;
use super::library::{Cases, Circumstances, Draft};
use super::reranker::{Batch, Reranker};
use crate::index::Neighbour;
use crate::learn::lanes::{LANES, Lanes, wide};
use crate::tracker::forecast::futures::{Future, Futures, MOST_NEIGHBOURS, Source};

/// A case at this squared distance says nothing of the present, and is beyond what the reranker was fitted to.
const FURTHEST: f32 = 128.0;

/// Turns what followed a case then into what may follow now.
pub(crate) trait Adapt {
    type Stored: Copy;
    const IS_PLACE: bool;

    /// The future, with a weight of 1 at each knot that it reaches, and the offset to where it began.
    fn adapt(&self, stored: &Self::Stored) -> (Future, Vec3);
}

/// The cases nearest to a key, nearest first.
pub(crate) struct Nearest<'a, F> {
    cases: &'a Cases<F>,
    key: Key,
    found: [Neighbour; MOST_NEIGHBOURS],
    count: usize,
    is_full: bool,
}

impl<'a, F: Copy> Nearest<'a, F> {
    pub fn find(cases: &'a Cases<F>, key: Key, metric: &Key, neighbours: usize) -> Self {
        let mut found = [Neighbour::default(); MOST_NEIGHBOURS];
        let count = cases.nearest(&key, metric, &mut found[..neighbours]).len();
        Self { cases, key, found, count, is_full: count == neighbours }
    }

    fn found(&self) -> &[Neighbour] {
        &self.found[..self.count]
    }

    pub fn least_distance_squared(&self) -> f32 {
        self.found().first().map_or(f32::MAX, |nearest| nearest.distance_squared)
    }

    /// Adds each case's future, adapted and appraised, and drafts the case that the present will become.
    pub fn recall<A: Adapt<Stored = F>>(&self, adapter: &A, reranker: &Reranker, futures: &mut Futures) -> Draft {
        let first = futures.len();
        let relevant = &self.found()[..self.found().partition_point(|found| found.distance_squared < FURTHEST)];
        wide(
            #[inline(always)]
            || {
                let (present, mut batch) = (&reranker.present, Batch::default());
                for found in relevant.chunks(LANES) {
                    let start = futures.len();
                    self.describe(found, &mut batch);
                    for (lane, neighbour) in (0..LANES).zip(found) {
                        let Some((then, stored)) = self.cases.views(neighbour.id).first() else { break };
                        let (future, offset) = adapter.adapt(stored);
                        let age = (present.clock - self.cases.born(neighbour.id)) as f32;
                        batch.set_case(lane, &future, offset, age);
                        batch.set_circumstances(lane, then, &present.circumstances);
                        let Circumstances { player, is_reversed, .. } = *then;
                        futures.push(future, Source { player, age, is_place: A::IS_PLACE, is_reversed });
                    }
                    reranker.appraise(&batch, A::IS_PLACE, &mut futures.all_mut()[start..]);
                }
            },
        );
        Draft::new(self.cases, self.key, self.found(), self.is_full, &futures.all()[first..])
    }

    /// A loop of its own, and a short one, so that the keys' cache misses overlap.
    #[inline(always)]
    fn describe(&self, found: &[Neighbour], batch: &mut Batch) {
        for (lane, neighbour) in (0..LANES).zip(found) {
            let Some(key) = self.cases.state(neighbour.id) else { continue };
            for (axis, then) in batch.gaps.iter_mut().zip(key) {
                axis.0[lane] = then;
            }
            batch.distance_squared.0[lane] = neighbour.distance_squared;
            batch.uses.0[lane] = self.cases.uses(neighbour.id) as f32;
        }
        for (axis, now) in batch.gaps.iter_mut().zip(self.key) {
            *axis = Lanes::splat(now) - *axis;
        }
    }
}
