//! The cases that resemble a scene: the index shortlists them, and their similarity weighs them.

use serde::{Deserialize, Serialize};

use super::similarity::similarity;
use crate::actions::intake::clock::Clock;
use crate::actions::intake::scene::{KEY, Scene};
use crate::actions::memory::Cases;
use crate::actions::memory::future::Future;
use crate::cases::CaseId;
use crate::{Label, index};

/// The cases in each neighbourhood.
pub const NEIGHBOURS: usize = 16;

/// A copy of a case's future, as the case itself may be evicted.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Neighbour {
    /// The weights of a neighbourhood sum to 1; an unused place has none.
    pub weight: f32,
    pub future: Future,
    pub case: CaseId,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Neighbourhood {
    pub scene: Scene,
    /// The player's clock at the search.
    pub made: f64,
    pub neighbours: [Neighbour; NEIGHBOURS],
    /// The sum of their similarities.
    pub similarity: f32,
}

impl Neighbourhood {
    pub fn search(scene: Scene, made: f64, cases: &Cases) -> Self {
        let (mut neighbours, mut len) =
            ([Neighbour { weight: 0.0, future: Future::UNKNOWN, case: CaseId::default() }; NEIGHBOURS], 0);
        Self::each_near(&scene, cases, |case, then, &future| {
            neighbours[len] = Neighbour { weight: similarity(&scene, then), future, case };
            len += 1;
        });
        let similarity: f32 = neighbours.iter().map(|neighbour| neighbour.weight).sum();
        neighbours.iter_mut().for_each(|neighbour| neighbour.weight /= similarity.max(f32::MIN_POSITIVE));
        Self { scene, made, neighbours, similarity }
    }

    /// Visits the cases whose keys are nearest to the scene's.
    pub fn each_near(scene: &Scene, cases: &Cases, mut visit: impl FnMut(CaseId, &Scene, &Future)) {
        let mut found = [index::Neighbour::default(); NEIGHBOURS];
        let found = cases.nearest(&scene.key(), &[1.0; KEY], &mut found).iter();
        for (id, (then, future)) in found.filter_map(|near| Some((near.id, cases.views(near.id).first()?))) {
            visit(cases.handle(id), then, future);
        }
    }

    /// Seconds until `action` replaces the current one: the weighted median over the cases in which it did.
    pub fn seconds_until(&self, action: Label, clock: &Clock) -> f64 {
        let mut waits = [(0.0, 0.0); NEIGHBOURS];
        for (wait, neighbour) in waits.iter_mut().zip(&self.neighbours) {
            if let Some((next, beats)) = neighbour.future.first_change() {
                // Cases that ended otherwise still say something of how long the current action lasts.
                *wait = (beats, neighbour.weight * if next == action { 1.0 } else { 0.1 });
            }
        }
        waits.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = 0.5 * waits.iter().map(|(_, weight)| weight).sum::<f32>();
        let median = waits.into_iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        // With no case to go by, an action is half over.
        let beats = median.map_or(self.scene.held(), |(beats, _)| beats) - clock.since(self.made);
        f64::from(beats.max(clock.frame()) * clock.beat())
    }
}
