//! Predicts discrete actions.
