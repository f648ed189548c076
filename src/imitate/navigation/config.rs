//! How navigation is learned.

use serde::{Deserialize, Serialize};

/// How a [`Navigation`](super::Navigation) is learned.
#[derive(Clone, Debug, PartialEq)]
pub struct NavigationConfig {
    /// How the agent decides where to go.
    pub strategy: Strategy,
    /// How waypoints are placed.
    pub placement: Placement,
    /// The distance between waypoints, in seconds of running; from 0.05 to 10. Closer ones cut fewer corners.
    pub spacing: f64,
    /// Adds the reverse of every edge, even of drops and teleporters, as Gorman's test does.
    pub two_way: bool,
    /// Seeds the clustering.
    pub seed: u64,
}

impl Default for NavigationConfig {
    fn default() -> Self {
        Self { strategy: Strategy::default(), placement: Placement::default(), spacing: 0.4, two_way: false, seed: 0 }
    }
}

/// How an agent decides where to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Strategy {
    /// Gorman's value iteration, with fuzzy objectives and item timers.
    #[default]
    #[cfg_attr(feature = "cli", value(alias = "gorman"))]
    Values,
    /// Thurau's potential fields, avoiding the past.
    Fields,
    /// Thurau's goal-directed Bayesian imitation over the state graph.
    Bayes,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: [Self; 3] = [Self::Values, Self::Fields, Self::Bayes];

    /// The name that `--strategy` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Values => "values",
            Self::Fields => "fields",
            Self::Bayes => "bayes",
        }
    }
}

/// How waypoints are placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Placement {
    /// k-means, with a fixed waypoint on each item (Gorman).
    #[default]
    KMeans,
    /// Neural Gas (Thurau). An item belongs to the waypoint nearest to it.
    NeuralGas,
}
