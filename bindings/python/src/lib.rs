//! The native half of the Python package. `python/forecase/_forecase.pyi` has its types and documentation.

#![allow(clippy::too_many_arguments, reason = "each is one of Python's keyword arguments")]

mod agent;
mod arena;
mod batch;
mod convert;
mod engine;
mod forecast;
mod imitator;
mod numbers;
mod predict;
mod saved;
mod trace;
mod tracker;

#[pyo3::pymodule]
mod _forecase {
    #[pymodule_export]
    use crate::{
        agent::{Agent, AgentControls, Rival},
        arena::{Arena, Controls, Fighter},
        engine::Engine,
        forecast::{Forecast, PyProjectile, Shot},
        imitator::Imitator,
        predict::predict,
        trace::Trace,
        tracker::Tracker,
    };
}
