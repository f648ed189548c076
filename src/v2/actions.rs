//! The action predictor in format version 2.
