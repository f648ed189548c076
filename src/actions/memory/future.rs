//! What a player went on to do, as a list of changes, so that even a one-frame action keeps its place.

use serde::{Deserialize, Serialize};

use crate::Label;
use crate::actions::intake::clock::When;
use crate::actions::intake::scene::NOTHING;

/// The most changes in one future. A busier one is known only as far as these go.
const CHANGES: usize = 8;
/// Times are stored in whole parts of a beat, which at 240 Hz has twelve frames.
const PARTS: f32 = 60.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Future {
    /// Each action and when it starts, then [`NOTHING`].
    pub actions: [Label; CHANGES],
    pub starts: [u16; CHANGES],
    /// How far the list is complete. The first change is recorded even if it comes later.
    pub known: u16,
}

fn parts(beats: f32) -> u16 {
    (beats * PARTS + 0.5) as u16
}

impl Future {
    pub const UNKNOWN: Self = Self { actions: [NOTHING; _], starts: [u16::MAX; _], known: 0 };

    /// Notes that `action` began after so many `beats`, and says whether there was room.
    pub fn note_change(&mut self, action: Label, beats: f32) -> bool {
        let free = self.actions.iter().position(|&action| action == NOTHING);
        free.map(|place| (self.actions[place], self.starts[place]) = (action, parts(beats))).is_some()
    }

    /// Notes that every change has been noted up to `beats`.
    pub fn extend_to(&mut self, beats: f32) {
        self.known = parts(beats);
    }

    /// The action at a time, if that is known; `current` if it has not changed.
    #[inline]
    pub fn at(&self, When { beats, slack }: When, current: Label) -> Option<Label> {
        let latest = parts(beats + slack).min(u16::MAX - 1);
        let begun: u16 = self.starts.iter().map(|&start| u16::from(start <= latest)).sum();
        let last = self.actions[usize::from(begun.saturating_sub(1))];
        (parts(beats - slack) <= self.known).then_some(std::hint::select_unpredictable(begun == 0, current, last))
    }

    /// The action after so many `beats`, or as near to that as is known.
    pub fn last_within(&self, beats: f32, current: Label) -> Label {
        self.at(When { beats: beats.min(f32::from(self.known) / PARTS), slack: 0.5 }, current).unwrap_or(current)
    }

    /// The next different action, and the beats until it.
    pub fn first_change(&self) -> Option<(Label, f32)> {
        let (action, start) = (self.actions[0], self.starts[0]);
        (action != NOTHING).then_some((action, f32::from(start) / PARTS))
    }
}
