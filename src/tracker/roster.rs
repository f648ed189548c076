//! The players being tracked.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::intake::Presence;
use super::player::Player;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Roster {
    pub players: IndexMap<u64, Box<Player>, FxBuildHasher>,
    /// For each player, in the same order. They lie together because every search reads them all.
    pub presences: Vec<Option<Presence>>,
    /// The players seen at the present instant, who are learned from when the clock moves on.
    pub waiting: Vec<u64>,
}

impl Roster {
    pub fn join(&mut self, player: u64, state: Box<Player>) -> usize {
        self.presences.push(None);
        let index = self.players.insert_full(player, state).0;
        self.reserve();
        index
    }

    pub fn leave(&mut self, player: u64) {
        if let Some((index, ..)) = self.players.swap_remove_full(&player) {
            self.presences.swap_remove(index);
        }
    }

    /// Makes room for every player to be waiting at once.
    pub fn reserve(&mut self) {
        self.waiting.reserve(self.players.len());
    }
}

impl Clone for Roster {
    fn clone(&self) -> Self {
        let mut roster =
            Self { players: self.players.clone(), presences: self.presences.clone(), waiting: self.waiting.clone() };
        roster.reserve();
        roster
    }
}
