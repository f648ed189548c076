//! Recorded play.
