//! A shortlist in compact form, to learn from once the answer is known.

use serde::{Deserialize, Serialize};

use super::prior::priors;
use crate::Label;
use crate::actions::experts::features::{ACTION_FEATURES, GRAIN, SCENE_FEATURES, to_byte};
use crate::actions::experts::shortlist::{SHORTLIST, Shortlist};
use crate::actions::intake::scene::{Mode, NOTHING};
use crate::actions::memory::question::Question;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub mode: Mode,
    pub question: Question,
    #[serde(with = "serde_arrays")]
    scene: [i8; SCENE_FEATURES],
    /// Each action with its prior and its features, then [`NOTHING`].
    entries: [StoredEntry; SHORTLIST],
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct StoredEntry(Label, f32, #[serde(with = "serde_arrays")] [i8; ACTION_FEATURES]);

impl Sample {
    pub fn new(shortlist: &Shortlist) -> Self {
        let mut entries = [StoredEntry(NOTHING, 0.0, [0; _]); _];
        for ((slot, entry), prior) in entries.iter_mut().zip(shortlist.entries()).zip(priors(shortlist)) {
            *slot = StoredEntry(entry.action, prior, entry.features.map(to_byte));
        }
        Self { mode: shortlist.mode, question: shortlist.question, scene: shortlist.scene.map(to_byte), entries }
    }

    pub fn scene(&self) -> [f32; SCENE_FEATURES] {
        self.scene.map(from_byte)
    }

    pub fn entries(&self) -> impl Iterator<Item = (Label, f32, [f32; ACTION_FEATURES])> {
        let used = self.entries.iter().take_while(|StoredEntry(action, ..)| *action != NOTHING);
        used.map(|&StoredEntry(action, prior, features)| (action, prior, features.map(from_byte)))
    }
}

fn from_byte(byte: i8) -> f32 {
    f32::from(byte) * GRAIN
}
