//! Pages and plots.

mod axis;
#[cfg(feature = "imitate")]
mod blind;
mod chart;
#[cfg(feature = "imitate")]
mod imitation;
mod page;
mod replay;

#[cfg(feature = "imitate")]
pub use blind::*;
pub use chart::Chart;
#[cfg(feature = "imitate")]
pub use imitation::*;
pub use replay::Replay;
