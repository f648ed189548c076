//! What the place and motion libraries share: their settings, their views and their search.

use serde::{Deserialize, Serialize};

use super::TrackerConfig;
use super::futures::MOST_NEIGHBOURS;
use super::situation::{KEY, Key};
use crate::SettingError;
use crate::cases::{CaseId, Library, LibraryConfig};
use crate::index::Neighbour;

/// Only near-duplicates are merged, because a forecast needs dense neighbours.
const NOVELTY: f32 = 0.01;
/// How many of a newcomer's nearest cases are candidates for eviction.
const RIVALS: usize = 4;
/// A case's weight is (d² + softness)^−1.5.
const SOFTNESS: f32 = 0.05;
/// Added to d² for another player's case.
const OTHER_PLAYER: f32 = 0.02;
/// Added to d² for a case with another action.
const OTHER_ACTION: f32 = 0.3;

/// The secondary state of a case, which weighs it but does not find it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Circumstances {
    pub player: u64,
    /// A hash of the action's name, which means the same in every model.
    pub action: u16,
    pub weapon: u16,
}

impl Circumstances {
    #[inline(always)]
    pub fn weigh(&self, case: &Self, distance_squared: f32) -> f32 {
        let unless = |same: bool, penalty: f32| if same { 0.0 } else { penalty };
        let apart = distance_squared
            + SOFTNESS
            + unless(self.player == case.player, OTHER_PLAYER)
            + unless(self.action == case.action, OTHER_ACTION);
        1.0 / (apart * apart.sqrt())
    }
}

/// A case's future, and the slot of the case that came next, which is likely to be near the next query.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Outcome<F> {
    pub future: F,
    pub successor: u32,
}

pub(super) type Cases<F> = Library<KEY, Circumstances, Outcome<F>>;

pub(super) fn library<F>(config: &TrackerConfig, capacity: usize) -> Result<Cases<F>, SettingError> {
    let settings = LibraryConfig { capacity, views_per_case: 1, novelty: NOVELTY, ..LibraryConfig::default() };
    Library::new(settings, config.maintenance)
}

/// One player's latest search of one library.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Trail {
    hints: [u32; MOST_NEIGHBOURS],
    /// The player's latest case.
    latest: CaseId,
}

/// A case whose future is not known yet.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Draft {
    pub key: Key,
    nearest: [(CaseId, f32); RIVALS],
}

impl Trail {
    /// Gives each of the nearest cases to `visit`, nearest first.
    #[inline(always)]
    pub fn search<F>(
        &mut self,
        cases: &Cases<F>,
        (key, weights): (Key, &Key),
        count: usize,
        mut visit: impl FnMut(Neighbour, &Circumstances, &F),
    ) -> Draft {
        let mut found = [Neighbour::default(); MOST_NEIGHBOURS];
        let found = cases.nearest_from(&key, weights, &self.hints[..count], &mut found[..count]);
        let mut draft = Draft { key, ..Draft::default() };
        for (rival, neighbour) in draft.nearest.iter_mut().zip(found) {
            *rival = (cases.handle(neighbour.id), neighbour.distance_squared);
        }
        for (hint, &neighbour) in self.hints.iter_mut().zip(found) {
            if let Some((circumstances, outcome)) = cases.views(neighbour.id).first() {
                *hint = outcome.successor;
                visit(neighbour, circumstances, &outcome.future);
            }
        }
        draft
    }

    /// Offers a finished case to the library.
    pub fn offer<F: Clone>(
        &mut self,
        cases: &mut Cases<F>,
        now: f64,
        draft: &Draft,
        circumstances: Circumstances,
        future: F,
    ) -> Option<CaseId> {
        let outcome = Outcome { future, successor: u32::MAX };
        let case = cases.offer(now, &draft.key, circumstances, outcome, &draft.nearest).ok()?.case()?;
        let before = cases.resolve(std::mem::replace(&mut self.latest, case));
        if let Some((_, outcome)) = before.and_then(|id| cases.views_mut(id).first_mut()) {
            outcome.successor = case.slot();
        }
        Some(case)
    }
}
