//! Pages and plots.

mod axis;
#[cfg(feature = "imitate")]
mod blind;
mod chart;
#[cfg(feature = "imitate")]
mod imitation;
mod page;
mod palette;
mod projection;
mod replay;

#[cfg(feature = "imitate")]
pub use blind::blind_test;
pub use chart::Chart;
#[cfg(feature = "imitate")]
pub use imitation::imitation_page;
pub use replay::Replay;
