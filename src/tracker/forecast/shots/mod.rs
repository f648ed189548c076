//! Aiming at a forecast.

pub(crate) mod ballistics;
mod floor;
pub(crate) mod intercept;
mod meeting;
mod motion;
pub(crate) mod projectile;
