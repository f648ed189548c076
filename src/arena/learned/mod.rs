//! Tests of learned navigation, in a world whose walls and collisions are real.

mod stuck;

pub use stuck::StuckTime;
