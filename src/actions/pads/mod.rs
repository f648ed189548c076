//! Controller input, frame by frame: buttons and analogue axes, as rollback netcode sends them.

pub mod forecast;
pub mod pad;
pub mod predictor;
