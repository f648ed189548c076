//! Pages and plots.

#[cfg(feature = "imitate")]
mod blind;
#[cfg(feature = "imitate")]
mod imitation;

#[cfg(feature = "imitate")]
pub use blind::*;
#[cfg(feature = "imitate")]
pub use imitation::*;
