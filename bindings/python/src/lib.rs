//! The native half of the Python package. `python/forecase/_forecase.pyi` has its types and documentation.

#![allow(clippy::too_many_arguments, reason = "each is one of Python's keyword arguments")]

mod agent;
mod arena;
mod argument;
mod batch;
mod column;
mod convert;
mod distribution;
mod engine;
mod episode;
mod experiment;
mod forecast;
mod game;
mod habits;
mod imitator;
mod navmesh;
mod numbers;
mod observation;
mod own_method;
mod predict;
mod reading;
mod saved;
mod search;
mod shadow;
mod table;
mod trace;
mod tracker;

#[pyo3::pymodule]
mod _forecase {
    #[pymodule_export]
    use crate::{
        agent::{Agent, AgentControls, Rival},
        arena::{Arena, Controls, Fighter},
        engine::Engine,
        episode::Episode,
        experiment::{estimate, play_matches, score_traces},
        forecast::{Forecast, PyProjectile, Shot},
        habits::{Guess, Habit, Habits},
        imitator::Imitator,
        navmesh::Navmesh,
        own_method::Sighting,
        predict::predict,
        search::{Search, Sight},
        shadow::{Shadow, ShadowControls},
        trace::Trace,
        tracker::Tracker,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    // Python aligns its objects to two pointers and no more, so whatever holds SIMD lanes must be boxed.
    const _: () = {
        type Classes = (
            (Agent, AgentControls, Rival, Arena, Controls, Fighter),
            (Engine, Forecast, PyProjectile, Shot, Imitator, Trace, Tracker),
            (Guess, Habit, Habits, Navmesh, Episode, Sighting, Search, Sight),
            (Shadow, ShadowControls),
        );
        assert!(align_of::<Classes>() <= 2 * size_of::<usize>());
    };
}
