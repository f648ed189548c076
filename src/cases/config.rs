//! A library's settings.

use serde::{Deserialize, Serialize};

use crate::SettingError;

/// The size of a [`Library`](super::Library), and what it counts as new.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LibraryConfig {
    /// Cases kept; 1 to 1,048,576. More of them recall rarer habits but slow each search.
    pub capacity: usize,
    /// Views kept for each state; 1 to 64, and at most 2,097,152 in the whole library.
    pub views_per_case: usize,
    /// A state further than this from every case is novel; at least 0, in weighted distance. More thins the library.
    pub novelty: f32,
    /// Cases from the rotating cursor that each eviction considers beside the newcomer's neighbours; 1 to 1,024.
    pub sweep: usize,
    /// Whether the library ignores new cases and uses.
    pub frozen: bool,
    /// Seeds [`Eviction::Random`](super::Eviction::Random).
    pub seed: u64,
}

impl Default for LibraryConfig {
    fn default() -> Self {
        Self { capacity: 4096, views_per_case: 4, novelty: 0.05, sweep: 32, frozen: false, seed: 0 }
    }
}

impl LibraryConfig {
    /// Refuses settings that are out of range.
    pub fn check(&self) -> Result<(), SettingError> {
        SettingError::check("capacity", self.capacity, 1..=1 << 20, "from 1 to 1,048,576")?;
        SettingError::check("views_per_case", self.views_per_case, 1..=64, "from 1 to 64")?;
        let most_views = (1 << 21) / self.capacity;
        SettingError::check("views_per_case", self.views_per_case, ..=most_views, "at most 2,097,152 ÷ `capacity`")?;
        SettingError::check("novelty", self.novelty, 0.0..=f32::MAX, "finite and at least 0")?;
        SettingError::check("sweep", self.sweep, 1..=1024, "from 1 to 1,024")
    }
}
