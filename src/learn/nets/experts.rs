//! The mixture of experts: a gate blends several small networks, and all learn together.

use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::learner::LearnerConfig;
use super::loss::soft_max;
use super::network::Network;
use super::samples::{Rows, Shape};
use super::train::{Lanes, Trainer, for_each_batch, for_each_sample, replace_by_slopes};

const GATE_UNITS: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Experts {
    gate: Network,
    experts: Vec<Network>,
}

impl Experts {
    /// Descends the loss of the blended output. The experts divide the hidden units between them.
    pub fn fit(inputs: &Rows, targets: &Rows, config: &LearnerConfig, rng: &mut Pcg32) -> Self {
        let hidden: Vec<usize> = config.hidden.iter().map(|units| units.div_ceil(config.parts)).collect();
        let mut gate = Trainer::new(Network::new(inputs.width, &[GATE_UNITS], config.parts, rng));
        let mut experts: Vec<Trainer> =
            (0..config.parts).map(|_| Trainer::new(Network::new(inputs.width, &hidden, targets.width, rng))).collect();
        let (mut blend, mut slopes) = (vec![Lanes::zeros(); targets.width], Vec::new());
        for_each_batch(inputs.len(), config, rng, |batch, update| {
            let shares = gate.forward(inputs, batch);
            for_each_sample(shares, |_, scores| soft_max(scores));
            blend.fill(Lanes::zeros());
            for (expert, share) in experts.iter_mut().zip(&*shares) {
                let outputs = expert.forward(inputs, batch);
                blend.iter_mut().zip(outputs).for_each(|(blend, output)| *blend += output.component_mul(share));
            }
            slopes.clone_from(&blend);
            replace_by_slopes(config.loss, &mut slopes, targets, batch);
            for (expert, share) in experts.iter_mut().zip(shares) {
                // The gate gains by favouring an expert that lies downhill of the blend.
                let mut uphill = Lanes::zeros();
                for ((output, blend), slope) in expert.outputs().iter_mut().zip(&blend).zip(&slopes) {
                    uphill += (*output - blend).component_mul(slope);
                    *output = slope.component_mul(share);
                }
                share.component_mul_assign(&uphill);
                expert.backward(update);
            }
            gate.backward(update);
        });
        Self { gate: gate.network, experts: experts.into_iter().map(|expert| expert.network).collect() }
    }

    pub fn fits(&self, inputs: usize, outputs: usize) -> bool {
        self.experts.len() <= LearnerConfig::MAX_PARTS
            && self.gate.fits(inputs, self.experts.len())
            && self.experts.iter().all(|expert| expert.fits(inputs, outputs))
    }

    pub fn run(&self, input: &[f32], out: &mut [f32]) {
        let mut shares = [0.0; LearnerConfig::MAX_PARTS];
        let shares = &mut shares[..self.experts.len()];
        self.gate.run(input, shares);
        soft_max(shares);
        out.fill(0.0);
        let mut opinion = [0.0; Shape::MAX_OUTPUTS];
        for (expert, share) in self.experts.iter().zip(shares) {
            expert.run(input, &mut opinion);
            out.iter_mut().zip(opinion).for_each(|(out, opinion)| *out += *share * opinion);
        }
    }
}
