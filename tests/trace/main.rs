//! Recorded play: the type, CSV and demos.
#![cfg(feature = "trace")]

mod synthetic;
