//! The mixture of experts: a gate blends several small networks, and all learn together.

use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::batch::{BATCH, for_each_batch, for_each_sample};
use super::config::LearnerConfig;
use super::loss::soft_max;
use super::network::Network;
use super::rows::Rows;
use super::samples::Shape;
use super::train::Trainer;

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
        let (mut blend, mut deltas) = (vec![[0.0; BATCH]; targets.width], Vec::new());
        for_each_batch(inputs, config, rng, |batch| {
            let shares = gate.forward(batch);
            for_each_sample(shares, |_, scores| soft_max(scores));
            blend.fill([0.0; BATCH]);
            for (expert, share) in experts.iter_mut().zip(&*shares) {
                for (blend, output) in blend.iter_mut().zip(expert.forward(batch)) {
                    (0..BATCH).for_each(|sample| blend[sample] += output[sample] * share[sample]);
                }
            }
            deltas.clone_from(&blend);
            batch.replace_by_deltas(&mut deltas, config.loss, targets);
            for (expert, share) in experts.iter_mut().zip(shares) {
                // The gate gains by favouring an expert that lies downhill of the blend.
                let mut gate_delta = [0.0; BATCH];
                for ((output, blend), delta) in expert.outputs().iter_mut().zip(&blend).zip(&deltas) {
                    for sample in 0..BATCH {
                        gate_delta[sample] += (output[sample] - blend[sample]) * delta[sample];
                        output[sample] = delta[sample] * share[sample];
                    }
                }
                share.iter_mut().zip(gate_delta).for_each(|(share, gate_delta)| *share *= gate_delta);
                expert.backward(batch);
            }
            gate.backward(batch);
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
        let mut output = [0.0; Shape::MAX_OUTPUTS];
        for (expert, share) in self.experts.iter().zip(shares) {
            expert.run(input, &mut output);
            out.iter_mut().zip(output).for_each(|(out, output)| *out += *share * output);
        }
    }
}
