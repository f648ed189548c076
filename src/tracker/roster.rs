//! The players being tracked.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::intake::surroundings::Presence;
use super::track::Track;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Roster {
    pub tracks: IndexMap<u64, Track, FxBuildHasher>,
    /// For each track, in the same order. They lie together because every search reads them all.
    pub presences: Vec<Option<Presence>>,
    /// The players seen at the present instant, whose lessons are learned when the clock moves on.
    pub waiting: Vec<u64>,
}

impl Roster {
    pub fn join(&mut self, player: u64, track: Track) -> usize {
        self.presences.push(None);
        let index = self.tracks.insert_full(player, track).0;
        self.reserve();
        index
    }

    pub fn leave(&mut self, player: u64) {
        if let Some((index, ..)) = self.tracks.swap_remove_full(&player) {
            self.presences.swap_remove(index);
        }
    }

    /// Makes room for every player to be waiting at once.
    pub fn reserve(&mut self) {
        self.waiting.reserve(self.tracks.len());
    }
}

impl Clone for Roster {
    fn clone(&self) -> Self {
        let mut roster =
            Self { tracks: self.tracks.clone(), presences: self.presences.clone(), waiting: self.waiting.clone() };
        roster.reserve();
        roster
    }
}
