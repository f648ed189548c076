//! What a player went on to do, as a list of changes, so that even a one-frame action keeps its place.

use serde::{Deserialize, Serialize};

use super::scene::NOTHING;
use crate::Label;

/// The most changes in one future. A busier one is known only as far as these go.
const CHANGES: usize = 10;
/// Times are stored in whole parts of a beat, which at 240 Hz has twelve frames.
const PARTS: f32 = 60.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Future {
    /// Each action and when it starts, then [`NOTHING`].
    changes: [(Label, u16); CHANGES],
    /// How far the list is complete. The first change is recorded even if it comes later.
    known: u16,
}

fn parts(beats: f32) -> u16 {
    (beats * PARTS + 0.5) as u16
}

impl Future {
    pub const UNKNOWN: Self = Self { changes: [(NOTHING, u16::MAX); CHANGES], known: 0 };

    /// Notes that `action` began after so many `beats`, and says whether there was room.
    pub fn note_change(&mut self, action: Label, beats: f32) -> bool {
        let free = self.changes.iter_mut().find(|(action, _)| *action == NOTHING);
        free.map(|change| *change = (action, parts(beats))).is_some()
    }

    /// Notes that every change has been noted up to `beats`.
    pub fn extend_to(&mut self, beats: f32) {
        self.known = parts(beats);
    }

    /// The action at `beats`, give or take `slack`, if that is known; `current` if it has not changed.
    pub fn at(&self, beats: f32, slack: f32, current: Label) -> Option<Label> {
        let latest = parts(beats + slack).min(u16::MAX - 1);
        let begun = self.changes.iter().filter(|&&(_, start)| start <= latest).count();
        (parts(beats - slack) <= self.known).then(|| begun.checked_sub(1).map_or(current, |last| self.changes[last].0))
    }

    /// The next different action, and the beats until it.
    pub fn first_change(&self) -> Option<(Label, f32)> {
        let (action, start) = self.changes[0];
        (action != NOTHING).then_some((action, f32::from(start) / PARTS))
    }

    pub fn relabel(mut self, translate: impl Fn(Label) -> Label) -> Self {
        self.changes.iter_mut().for_each(|(action, _)| *action = translate(*action));
        self
    }
}
