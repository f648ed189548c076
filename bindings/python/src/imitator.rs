//! What is learned from one recorded player.

use std::sync::Arc;

use forecase::imitate::agent::{self, AgentConfig, AgentModel};
use forecase::imitate::{Recording, World};
use pyo3::prelude::*;

use crate::agent::Agent;
use crate::argument::{Argument, unpack};
use crate::convert::invalid;
use crate::saved::methods_with_saving;
use crate::trace::{Source, Trace};

#[pyclass(frozen, module = "forecase")]
pub struct Imitator(pub Arc<AgentModel>);

impl From<AgentModel> for Imitator {
    fn from(model: AgentModel) -> Self {
        Self(model.into())
    }
}

impl Imitator {
    fn with_model<R: Send>(&self, py: Python, work: impl FnOnce(&AgentModel) -> R + Send) -> R {
        py.detach(|| work(&self.0))
    }
}

methods_with_saving!(Imitator(AgentModel) {
    #[staticmethod]
    #[pyo3(signature = (*traces, entity))]
    fn learn(py: Python, traces: Vec<Source>, entity: &str) -> PyResult<Self> {
        let recording = || Recording::new(traces.iter().map(|trace| &*trace.0), entity);
        py.detach(|| AgentModel::learn(&recording()?, &AgentConfig::default())).map(Self::from).map_err(invalid)
    }

    #[pyo3(signature = (seconds, *, seed = 0, replacing = None))]
    fn play(&self, py: Python, seconds: f64, seed: u64, replacing: Option<(Source, String)>) -> PyResult<Trace> {
        let play = || {
            let mut world = World::new(self.0.navigation().clone(), seed);
            if let Some((trace, entity)) = replacing {
                world = world.with_others(&Recording::new([&*trace.0], &entity)?);
            }
            world.play(&mut agent::Agent::new(self.0.clone(), seed), seconds)
        };
        Ok(Trace(py.detach(play).map_err(invalid)?.trace.into()))
    }

    #[pyo3(signature = (seed = 0))]
    fn agent(&self, seed: u64) -> Agent {
        Agent(agent::Agent::new(self.0.clone(), seed).into())
    }
});
