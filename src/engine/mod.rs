//! The paper's predictor, for any domain.
//!
//! Start with [`Engine`]. Time may not go back for a player until `end_match`, and cases go on ageing across matches.
//! Load a saved engine with the type of action that it was saved with.
//!
//! # Method
//!
//! [`Engine::predict`] repeats these for each step:
//!
//! 1. Find the `neighbours + spare_neighbours` nearest states.
//! 2. Weigh each by `exp(−g × (1 − similarity)) ÷ (distance² + novelty²)`. Similarity is the share of the query's
//!    significance that the case's best view matches. `g` starts at `view_weight` and is multiplied by `view_fade` after
//!    each step, because the present view says less about later ones.
//! 3. Blend the actions of the heaviest `neighbours`: numbers to their mean, and labels by vote. A case shares its
//!    weight among its views by the same exponential.
//! 4. Advance the state.
//!
//! [`Engine::minimax`] searches at most `(branches^depth + 1) × steps` times. In the library's test for replacing a
//! case, the distance spans state and action.

mod actuators;
mod config;
mod learner;
mod minimax;
mod predict;
mod retrieve;
mod saved;

pub use actuators::Actuators;
pub use config::EngineConfig;
pub use learner::Engine;
pub use predict::Step;

pub use crate::cases::Action;
