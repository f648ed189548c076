//! The predictor for any domain.
