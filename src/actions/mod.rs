//! Which move comes next: in a fighting game, frame by frame, or in turn-based play with no positions at all.
//!
//! [`ActionPredictor`] stands alone. A [`Tracker`](crate::Tracker) holds one, and feeds it from its sightings.

// A forecast is made in this order:
// 1. `track` turns a player's moments into a `scene`, with the `measures` of their `body` on the `stage`.
// 2. `recall` finds the cases of the greatest `likeness`.
// 3. When a question is asked, those cases and the `counts` put up `nominees`, and the best go on a `ballot`.
// 4. A judge weighs the `evidence` for each, which gives a `distribution`.
// Once the future is known, `lessons` turn it into cases, counts and `portraits`, and `trials` teach the judges.

mod ballot;
mod body;
mod clock;
mod config;
mod contexts;
mod counts;
mod distribution;
mod evidence;
mod forecast;
mod future;
mod knowledge;
mod lessons;
mod likeness;
mod measures;
mod memory;
mod moment;
mod nominees;
mod order;
mod owners;
mod portraits;
mod predictor;
mod priors;
mod recall;
mod rough;
mod scene;
mod stage;
mod track;
mod trials;
mod v1;

pub use config::ActionConfig;
pub use distribution::{Distribution, Likely};
pub use forecast::ActionForecast;
pub use moment::{ActionError, Moment, Situation};
pub(crate) use order::in_order_of_player;
pub use predictor::ActionPredictor;
