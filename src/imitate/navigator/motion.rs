//! How the agent moves along the way that its strategy picks.

use glam::DVec3;

/// How a [`Navigator`](super::Navigator) moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Motion {
    /// Short recorded segments, joined where they fit and chosen by the strategy. Much the most human.
    #[default]
    Stitched,
    /// Straight from waypoint to waypoint at an even speed, as a classic bot goes.
    Waypoints,
    /// One action primitive a tick, by the last one and the waypoint; no strategy (Thurau 3.2).
    NodePrimitives,
    /// The strategy sets the course; a primitive, by the last one and the edge, sets the rest (Gorman).
    EdgePrimitives,
    /// Primitives chosen by Bayes' rule to reach the strategy's next waypoint (Thurau 6).
    Bayesian,
    /// Trace playback from wherever the agent is; no strategy (Karpov's exploration).
    Explore,
}

/// What a higher layer would like of [`Motion::Stitched`]. It only ever picks among recorded segments.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guide {
    /// The course for the next half second, in units a second, in place of the strategy's.
    pub velocity: Option<DVec3>,
    /// A point that the segment's recorded view should face.
    pub look_at: Option<DVec3>,
}
