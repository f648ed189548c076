//! The ways of forecasting.

pub(crate) mod camera;
pub(crate) mod cases;
pub(crate) mod network_input;
pub(crate) mod regression;
