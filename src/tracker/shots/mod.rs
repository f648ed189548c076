//! Aiming at a forecast.

pub(super) mod ballistics;
pub(super) mod intercept;
pub(super) mod projectile;
