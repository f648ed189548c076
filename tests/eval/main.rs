//! Predictors, scoring and experiments on traces.
#![cfg(feature = "eval")]

#[cfg(feature = "cli")]
mod command;
mod experiments;
mod methods;
mod recorded;
mod scenes;
mod scoring;
mod studies;
mod tables;
mod windows;
