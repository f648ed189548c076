//! Checks on recorded matches.
