//! All that is learned, which every player's forecast draws on.

use super::ActionConfig;
use super::memory::Memory;
use super::mixture::Mixture;

#[derive(Clone, Debug)]
pub(super) struct Knowledge {
    pub memory: Memory,
    pub mixture: Mixture,
}

impl Knowledge {
    pub fn new(config: &ActionConfig) -> Self {
        Self { memory: Memory::new(config), mixture: Mixture::new() }
    }
}
