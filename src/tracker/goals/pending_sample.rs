//! A guess that waits to be learned from, and the goal that labels it.

use serde::{Deserialize, Serialize};

use super::approaches::{Key, Voters};
use super::candidates::CANDIDATES;
use super::features::Features;
use super::geometry::Geometry;
use super::recent::Recent;
use crate::Label;
use crate::learn::lanes::LANES;

/// Guesses from up to about five seconds before a goal are learned from.
pub(super) const PENDING_SAMPLES: usize = 13;

/// The tags reached at one instant. More than four at once are ignored.
pub(super) type Reached = Recent<u16, 4>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Described {
    pub tag: Label,
    #[serde(with = "serde_arrays")]
    pub features: Features,
}

/// A guess, as it was made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PendingSample {
    pub time: f64,
    pub key: Option<Key>,
    pub voters: Voters,
    candidates: [Described; CANDIDATES],
    count: u8,
}

impl PendingSample {
    pub fn new(time: f64, key: Option<Key>) -> Self {
        Self {
            time,
            key,
            voters: Voters::default(),
            candidates: [Described { tag: Label(0), features: [0.0; _] }; _],
            count: 0,
        }
    }

    pub fn push(&mut self, tag: Label, features: Features) {
        self.candidates[usize::from(self.count)] = Described { tag, features };
        self.count += 1;
    }

    /// Completes the features of the first candidates, which are `sites`.
    pub fn set_geometry(&mut self, geometry: &Geometry, sites: usize) {
        for (lane, site) in self.candidates[..LANES].iter_mut().take(sites).enumerate() {
            site.features.iter_mut().zip(geometry).for_each(|(feature, lanes)| *feature = lanes.0[lane]);
        }
    }

    pub fn candidates(&self) -> &[Described] {
        &self.candidates[..usize::from(self.count).min(CANDIDATES)]
    }
}

/// The goal that followed a sample.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub time: f64,
    pub tags: Reached,
    pub site: Option<u8>,
}
