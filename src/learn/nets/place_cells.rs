//! Place cells: Neural Gas divides the situations, and each region has its own axes and network.

use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::config::LearnerConfig;
use super::linear::principal_axes;
use super::network::{Layer, Network};
use super::rows::Rows;
use super::samples::Shape;
use super::train;
use crate::SettingError;
use crate::learn::cluster::{Clusters, neural_gas};

/// The share of a region's variance that its principal axes keep.
const VARIANCE_KEPT: f64 = 0.98;
/// A region with fewer samples than this borrows the nearest ones from its neighbours.
const MIN_SAMPLES: usize = 256;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PlaceCells {
    regions: Clusters,
    cells: Vec<(Layer, Network)>,
}

impl PlaceCells {
    pub fn fit(inputs: &Rows, targets: &Rows, config: &LearnerConfig, rng: &mut Pcg32) -> Result<Self, SettingError> {
        let regions = neural_gas(inputs.values(), inputs.width, config.parts, rng.random())?;
        let nearest: Vec<usize> = inputs.iter().map(|input| regions.nearest(input)).collect();
        let learn_cell = |(region, centre)| {
            let mut members: Vec<usize> = (0..inputs.len()).filter(|&row| nearest[row] == region).collect();
            if members.len() < MIN_SAMPLES {
                members = inputs.nearest(centre, MIN_SAMPLES);
            }
            let inputs = inputs.select(&members);
            let axes = principal_axes(&inputs, VARIANCE_KEPT, inputs.width);
            let projected = inputs.map(axes.units(), |input, out| axes.apply(input, out));
            (axes, train::fit(&projected, &targets.select(&members), config, rng))
        };
        let cells = regions.centres().enumerate().map(learn_cell).collect();
        Ok(Self { regions, cells })
    }

    pub fn fits(&self, inputs: usize, outputs: usize) -> bool {
        let fits = |(axes, network): &(Layer, Network)| {
            axes.inputs() == inputs && axes.units() <= inputs && network.fits(axes.units(), outputs)
        };
        self.regions.width() == inputs && self.regions.count() == self.cells.len() && self.cells.iter().all(fits)
    }

    pub fn run(&self, input: &[f32], out: &mut [f32]) {
        let (axes, network) = &self.cells[self.regions.nearest(input)];
        let mut projected = [0.0; Shape::MAX_INPUTS];
        axes.apply(input, &mut projected);
        network.run(&projected[..axes.units()], out);
    }
}
