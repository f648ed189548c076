//! Which move comes next: in a fighting game, frame by frame, or in turn-based play with no positions at all.
//!
//! [`ActionPredictor`] stands alone. A [`Tracker`](crate::Tracker) holds one, and feeds it from its sightings.

mod ballot;
mod body;
mod clock;
mod config;
mod contexts;
mod counts;
mod distribution;
mod forecast;
mod future;
mod knowledge;
mod lessons;
mod memory;
mod moment;
mod nominees;
mod owners;
mod predictor;
mod priors;
mod recall;
mod scene;
mod track;

pub use config::ActionConfig;
pub use distribution::{Distribution, Likely};
pub use forecast::ActionForecast;
pub use moment::{ActionError, Moment, Situation};
pub use predictor::ActionPredictor;
