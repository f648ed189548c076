//! Scoring and experiments.
