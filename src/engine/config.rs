//! The engine's settings.

use serde::{Deserialize, Serialize};

use crate::SettingError;
use crate::behaviour::BehaviourConfig;
use crate::cases::{LibraryConfig, Maintenance, Policy, check_state};

/// The most states that one search returns.
pub(super) const MAX_SHORTLIST: usize = 128;
/// The most view-action pairs in one blend.
pub(super) const MAX_PAIRS: usize = 512;
/// The most steps at which minimax branches.
pub(super) const MAX_DEPTH: usize = 12;
/// The most paths that minimax compares.
const MAX_PATHS: usize = 4096;

/// The settings of an [`Engine`](super::Engine) whose states have `D` numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EngineConfig<const D: usize> {
    /// Multiplies each axis of the state. Choose them so that a distance of 1 is a clearly different situation.
    #[serde(with = "serde_arrays")]
    pub weights: [f32; D],
    /// The size of the case library, and what it counts as novel.
    pub library: LibraryConfig,
    /// Which cases stay. [`Engine::with_policy`](super::Engine::with_policy) ignores it.
    pub maintenance: Maintenance,
    /// Cases blended at each step, the paper's k; 1 to 128, and at most 512 ÷ `views_per_case`.
    pub neighbours: usize,
    /// Further states whose views are compared, and may win them a place among the neighbours; 0 to 128.
    pub spare_neighbours: usize,
    /// A view with nothing in common divides a case's weight by `e` to this power; 0, which ignores views, to 50.
    pub view_weight: f32,
    /// The share of `view_weight` that is left after each predicted step; 0 to 1.
    pub view_fade: f32,
    /// Different actions that minimax tries at each step; 1 to 8.
    pub branches: usize,
    /// Steps at which minimax branches, before it goes on by blending; 1 to 12, for at most 4,096 paths.
    pub depth: usize,
    /// How behaviours are remembered and matched.
    pub behaviour: BehaviourConfig,
}

impl<const D: usize> Default for EngineConfig<D> {
    fn default() -> Self {
        Self {
            weights: [1.0; D],
            library: LibraryConfig::default(),
            maintenance: Maintenance::default(),
            neighbours: 8,
            spare_neighbours: 8,
            view_weight: 6.0,
            view_fade: 0.8,
            branches: 3,
            depth: 3,
            behaviour: BehaviourConfig::default(),
        }
    }
}

impl<const D: usize> EngineConfig<D> {
    /// Refuses settings that are out of range.
    pub(super) fn check(&self) -> Result<(), SettingError> {
        check_state("weights", &self.weights)?;
        self.library.check()?;
        self.maintenance.check()?;
        SettingError::check("neighbours", self.neighbours, 1..=MAX_SHORTLIST, "from 1 to 128")?;
        let most = MAX_PAIRS / self.library.views_per_case;
        SettingError::check("neighbours", self.neighbours, ..=most, "at most 512 ÷ `views_per_case`")?;
        SettingError::check("spare_neighbours", self.spare_neighbours, ..=MAX_SHORTLIST, "from 0 to 128")?;
        SettingError::check("view_weight", self.view_weight, 0.0..=50.0, "from 0 to 50")?;
        SettingError::check("view_fade", self.view_fade, 0.0..=1.0, "from 0 to 1")?;
        SettingError::check("branches", self.branches, 1..=8, "from 1 to 8")?;
        SettingError::check("depth", self.depth, 1..=MAX_DEPTH, "from 1 to 12")?;
        if self.branches.saturating_pow(self.depth as u32) > MAX_PATHS {
            return Err(SettingError::new(
                "depth",
                self.depth,
                "so low that `branches` to this power is at most 4,096",
            ));
        }
        self.behaviour.check()
    }

    /// How many states each search returns.
    pub(super) fn shortlist(&self) -> usize {
        (self.neighbours + self.spare_neighbours).min(MAX_SHORTLIST)
    }
}
