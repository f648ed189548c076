//! Scoring and experiments.

#[cfg(feature = "imitate")]
mod believe;
mod estimate;
mod experiment;
mod exposure;
mod feed;
mod goals;
mod guesses;
mod jumps;
mod lists;
mod matches;
mod nearest;
mod outcomes;
mod questions;
mod score;
mod scorer;
mod study;
mod sweep;
mod table;
mod windows;

#[cfg(feature = "imitate")]
pub use believe::{
    Believability, BelieveConfig, BelieveError, CLIP_SECONDS, Clip, Giveaway, Suspect, Verdict, judge_clips,
};
pub use estimate::Estimate;
pub use experiment::{Experiment, ExperimentError, TracePlan};
pub use exposure::Exposure;
pub use guesses::Guesses;
pub use matches::{
    MapName, MatchError, MatchFigures, MatchPlan, MatchResults, MatchRow, Matches, Opponent, OpponentName, Pairing,
    Period,
};
pub use outcomes::{Outcome, Outcomes};
pub use score::{Movement, Score};
#[cfg(feature = "report")]
pub(crate) use scorer::{COVER, Scored};
pub use scorer::{ScoreError, Scorer};
pub use study::{Progress, Study, StudyError};
pub use sweep::Sweep;
pub use table::{Cell, Table};
pub use windows::{Learning, Paths, Windows};
