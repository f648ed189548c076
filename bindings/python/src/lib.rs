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

    // Python aligns its objects to two pointers and no more, so whatever holds SIMD lanes must be boxed.
    const _: () = {
        type Classes = (
            (Agent, AgentControls, Rival, Arena, Controls, Fighter),
            (Engine, Forecast, PyProjectile, Shot, Imitator, Trace, Tracker),
        );
        assert!(align_of::<Classes>() <= 2 * size_of::<usize>());
    };
}
