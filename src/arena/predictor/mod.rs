//! The predictor trait and the built-in methods.
