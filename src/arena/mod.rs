//! The 2D world.

#[cfg(feature = "imitate")]
mod clone;
#[cfg(feature = "imitate")]
mod learned;
mod predictor;

#[cfg(feature = "imitate")]
#[allow(unused_imports)]
pub use clone::*;
#[cfg(feature = "imitate")]
#[allow(unused_imports)]
pub use learned::*;
#[allow(unused_imports)]
pub use predictor::*;
