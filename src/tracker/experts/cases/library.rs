//! What the place and motion libraries share: their settings, and how a case joins.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::case::{KEY, Key};
use super::packed::Case;
use crate::SettingError;
use crate::cases::{CaseId, Library, LibraryConfig};
use crate::index::Neighbour;
use crate::learn::lanes::dot;
use crate::tracker::TrackerConfig;
use crate::tracker::forecast::futures::Future;
use crate::tracker::path::HORIZON;

/// Cases this near are duplicates. They are kept until they fill a whole search, since a forecast needs dense
/// neighbours and duplicates may have different futures. From then on the oldest gives way.
const NOVELTY: f32 = 0.01;
/// How many of a newcomer's nearest cases are candidates for eviction, and can earn a use.
const RIVALS: usize = 4;
/// In a full library, a player's cases are this far apart, as a multiple of the squared distance to the nearest case.
const SPACING: f32 = 2.0;

pub(crate) type Cases = Library<KEY, Case, ()>;

pub(crate) fn empty(config: &TrackerConfig, capacity: usize) -> Result<Cases, SettingError> {
    let settings = LibraryConfig { capacity, views_per_case: 1, novelty: NOVELTY, ..LibraryConfig::default() };
    Library::new(settings, config.maintenance)
}

/// A case whose future is not known yet.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Draft {
    nearest: [(CaseId, f32); RIVALS],
    /// Where each of those put the player at the horizon.
    said: [Vec3; RIVALS],
    /// The case that this would replace.
    duplicate: Option<CaseId>,
}

impl Draft {
    /// `found` are the nearest cases, with their `futures`. `is_full` says that they filled the search.
    pub fn new(cases: &Cases, found: &[Neighbour], is_full: bool, futures: &[Future]) -> Self {
        let mut draft = Self::default();
        for (rival, neighbour) in draft.nearest.iter_mut().zip(found) {
            *rival = (cases.handle(neighbour.id), neighbour.distance_squared.max(2.0 * NOVELTY * NOVELTY));
        }
        for (said, future) in draft.said.iter_mut().zip(futures) {
            *said = future.path.at(HORIZON);
        }
        if is_full && found.iter().all(|found| found.distance_squared <= NOVELTY * NOVELTY) {
            let oldest = found.iter().min_by(|a, b| cases.born(a.id).total_cmp(&cases.born(b.id)));
            draft.duplicate = oldest.map(|oldest| cases.handle(oldest.id));
        }
        draft
    }

    /// Counts a use for whichever of the nearest cases came closest to the `outcome`.
    ///
    /// The reranker gives more weight to a case that has often done so.
    pub fn count_use(&self, cases: &mut Cases, now: f64, outcome: Vec3) {
        let misses =
            self.nearest.iter().zip(self.said).map(|(&(case, _), said)| (case, said.distance_squared(outcome)));
        if let Some(id) = misses.min_by(|a, b| a.1.total_cmp(&b.1)).and_then(|(case, _)| cases.resolve(case)) {
            cases.mark_used(id, now);
        }
    }

    /// Whether this is worth a place in `cases`. If so, it becomes the `latest` key of its player.
    ///
    /// A search cannot find the cases still waiting for their future, so a run of near-copies would all look novel,
    /// and in a full library they would push out older cases that are further apart.
    pub fn is_wanted(&self, cases: &Cases, key: &Key, latest: &mut Key, metric: &Key) -> bool {
        let gaps: Key = std::array::from_fn(|axis| (key[axis] - latest[axis]) * metric[axis]);
        let is_wanted = cases.len() < cases.config().capacity || dot(&gaps, &gaps) >= SPACING * self.nearest[0].1;
        if is_wanted {
            *latest = *key;
        }
        is_wanted
    }

    /// Offers the finished case to the library that was searched for it.
    pub fn offer(&self, cases: &mut Cases, now: f64, key: &Key, case: Case) -> Option<CaseId> {
        let neighbours = match self.duplicate {
            // If a case learned since has taken its place, the newcomer is one copy too many.
            Some(duplicate) => &[(cases.resolve(duplicate).and(Some(duplicate))?, 0.0)][..],
            None => &self.nearest,
        };
        cases.offer(now, key, case, (), neighbours).ok()?.case()
    }
}
