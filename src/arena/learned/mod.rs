//! Agents learned from traces, in a world whose walls and collisions are real.

mod driver;
mod stuck;

pub use driver::Driver;
pub use stuck::StuckTime;
