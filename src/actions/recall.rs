//! The cases that resemble a scene: the index shortlists them, and their likeness weighs them.

use serde::{Deserialize, Serialize};

use super::future::Future;
use super::knowledge::Cases;
use super::likeness::likeness;
use super::scene::{KEY, Scene};
use crate::index::Neighbour;

/// The cases in each recall.
pub(super) const WITNESSES: usize = 16;

/// A copy of a case's future, as the case itself may be evicted.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Witness {
    /// The weights of a recall sum to 1; an unused place has none.
    pub weight: f32,
    pub future: Future,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Recall {
    pub scene: Scene,
    /// The player's clock at the search.
    pub made: f64,
    pub witnesses: [Witness; WITNESSES],
    /// The sum of their likenesses.
    pub likeness: f32,
}

impl Recall {
    pub fn search(scene: Scene, made: f64, cases: &Cases) -> Self {
        let mut found = [Neighbour::default(); WITNESSES];
        let found = cases.nearest(&scene.key(), &[1.0; KEY], &mut found).iter();
        let witnesses = found.filter_map(|neighbour| cases.views(neighbour.id).first());
        Self::new(
            scene,
            made,
            witnesses.map(|(then, future)| Witness { weight: likeness(&scene, then), future: *future }),
        )
    }

    /// Takes as many of `found` as fit, each weighted by its likeness.
    pub fn new(scene: Scene, made: f64, found: impl Iterator<Item = Witness>) -> Self {
        let mut witnesses = [Witness { weight: 0.0, future: Future::UNKNOWN }; WITNESSES];
        witnesses.iter_mut().zip(found).for_each(|(slot, witness)| *slot = witness);
        let likeness: f32 = witnesses.iter().map(|witness| witness.weight).sum();
        witnesses.iter_mut().for_each(|witness| witness.weight /= likeness.max(f32::MIN_POSITIVE));
        Self { scene, made, witnesses, likeness }
    }
}
