//! A guess that waits to be learned from, and the goal that settles it.

use serde::{Deserialize, Serialize};

use super::approaches::Key;
use super::bearing::Bearings;
use super::candidates::CANDIDATES;
use super::features::Features;
use super::recent::Recent;
use crate::Label;
use crate::learn::lanes::LANES;

/// Guesses from up to about five seconds before a goal are learned from.
pub(super) const LESSONS: usize = 13;

/// The tags reached at one instant. More than four at once are ignored.
pub(super) type Tags = Recent<u16, 4>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Judged {
    pub tag: Label,
    #[serde(with = "serde_arrays")]
    pub features: Features,
}

/// A guess, as it was made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Lesson {
    pub time: f64,
    pub key: Option<Key>,
    candidates: [Judged; CANDIDATES],
    count: u8,
}

impl Lesson {
    pub fn new(time: f64, key: Option<Key>) -> Self {
        Self { time, key, candidates: [Judged { tag: Label(0), features: [0.0; _] }; _], count: 0 }
    }

    pub fn push(&mut self, tag: Label, features: Features) {
        self.candidates[usize::from(self.count)] = Judged { tag, features };
        self.count += 1;
    }

    /// Completes the features of the candidates so far, which are sites.
    pub fn set_bearings(&mut self, bearings: &Bearings) {
        for (lane, site) in self.candidates[..LANES].iter_mut().take(self.count.into()).enumerate() {
            site.features.iter_mut().zip(bearings).for_each(|(feature, bearing)| *feature = bearing.0[lane]);
        }
    }

    pub fn candidates(&self) -> &[Judged] {
        &self.candidates[..usize::from(self.count).min(CANDIDATES)]
    }
}

/// The goal that followed a lesson.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub time: f64,
    pub tags: Tags,
    pub site: Option<u8>,
}
