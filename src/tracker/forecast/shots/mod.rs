//! Aiming at a forecast.

pub(crate) mod ballistics;
pub(crate) mod intercept;
pub(crate) mod projectile;
