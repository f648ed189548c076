//! The front door for things that move.

#[expect(dead_code)]
mod point;
mod sighting;

pub use point::{Point, Up};
pub use sighting::{ObserveError, Observed, Sighting};
