//! The one interface to every learner.

use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::cases::Cases;
use super::config::{LearnerConfig, LearnerKind};
use super::experts::Experts;
use super::linear::{Scaler, least_squares};
use super::loss::Loss;
use super::network::Network;
use super::place_cells::PlaceCells;
use super::samples::{Samples, Shape};
use super::train;
use crate::SettingError;

/// A trained map from inputs to outputs. Inputs and targets may be in any units.
///
/// ```
/// use forecase::learn::nets::{Learner, LearnerConfig, Samples, Shape};
///
/// let mut samples = Samples::new(Shape::flat(1, 1));
/// for x in -100..=100 {
///     samples.push(&[x as f32], &[(x as f32).abs()])?;
/// }
/// let learner = Learner::fit(&samples, &LearnerConfig::default())?;
/// let [y] = learner.predict(&[-60.0]);
/// assert!((y - 60.0).abs() < 3.0);
/// # Ok::<(), forecase::SettingError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Parts")]
pub struct Learner(Parts);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Parts {
    shape: Shape,
    /// How many of the leading inputs are read.
    width: usize,
    loss: Loss,
    inputs: Scaler,
    targets: Scaler,
    method: Method,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Method {
    Network(Network),
    PlaceCells(PlaceCells),
    Experts(Experts),
    Cases(Box<Cases>),
}

impl Learner {
    /// Trains on `samples`, of which there must be at least one.
    pub fn fit(samples: &Samples, config: &LearnerConfig) -> Result<Self, SettingError> {
        Self::fit_owned(samples.clone(), config)
    }

    /// As [`fit`](Self::fit), in half the memory.
    pub(crate) fn fit_owned(samples: Samples, config: &LearnerConfig) -> Result<Self, SettingError> {
        let shape = samples.shape;
        shape.check()?;
        config.check()?;
        SettingError::check("samples", samples.len(), 1.., "at least 1")?;
        let width = if config.kind == LearnerKind::Perceptron { shape.present() } else { shape.inputs() };
        let inputs = Scaler::standardising(&samples.inputs);
        let targets = if config.loss.is_regression() {
            Scaler::uniform(&samples.targets)
        } else {
            Scaler::identity(shape.outputs)
        };
        let x = samples.inputs.convert(width, |row, out| inputs.apply_bounded(row, out));
        let y = samples.targets.convert(shape.outputs, |row, out| targets.apply(row, out));
        let rng = &mut Pcg32::seed_from_u64(config.seed);
        let method = match config.kind {
            LearnerKind::Linear if config.loss == Loss::Squared => {
                Method::Network(Network { layers: vec![least_squares(&x, &y)] })
            }
            LearnerKind::Linear => {
                Method::Network(train::fit(&x, &y, &LearnerConfig { hidden: Vec::new(), ..*config }, rng))
            }
            LearnerKind::Perceptron | LearnerKind::TimeDelay => Method::Network(train::fit(&x, &y, config, rng)),
            LearnerKind::PlaceCells => Method::PlaceCells(PlaceCells::fit(&x, &y, config, rng)?),
            LearnerKind::Experts => Method::Experts(Experts::fit(&x, &y, config, rng)),
            LearnerKind::Cases => Method::Cases(Box::new(Cases::fit(&x, &y)?)),
        };
        Ok(Self(Parts { shape, width, loss: config.loss, inputs, targets, method }))
    }

    /// The first `N` outputs for `input`, and zero for any beyond the shape's. Does not allocate.
    ///
    /// An input that is missing or not finite counts as its mean in training. Outputs are always finite.
    pub fn predict<const N: usize>(&self, input: &[f32]) -> [f32; N] {
        let Parts { shape, width, loss, inputs, targets, method } = &self.0;
        let (mut scaled, mut outputs) = ([0.0; Shape::MAX_INPUTS], [0.0; Shape::MAX_OUTPUTS]);
        let (scaled, out) = (&mut scaled[..*width], &mut outputs[..shape.outputs]);
        inputs.apply_bounded(input, scaled);
        match method {
            Method::Network(network) => network.run(scaled, out),
            Method::PlaceCells(cells) => cells.run(scaled, out),
            Method::Experts(experts) => experts.run(scaled, out),
            Method::Cases(cases) => cases.run(scaled, out),
        }
        // Cases average their targets, which are probabilities already.
        if !matches!(method, Method::Cases(_)) {
            loss.link(out);
        }
        targets.undo(out);
        std::array::from_fn(|index| out.get(index).copied().filter(|value| value.is_finite()).unwrap_or(0.0))
    }
}

impl TryFrom<Parts> for Learner {
    type Error = &'static str;

    fn try_from(parts: Parts) -> Result<Self, Self::Error> {
        let Parts { shape, width, .. } = parts;
        let is_valid = shape.check().is_ok()
            && width <= shape.inputs()
            && parts.inputs.fits(shape.inputs())
            && parts.targets.fits(shape.outputs)
            && match &parts.method {
                Method::Network(network) => network.fits(width, shape.outputs),
                Method::PlaceCells(cells) => cells.fits(width, shape.outputs),
                Method::Experts(experts) => experts.fits(width, shape.outputs),
                Method::Cases(cases) => cases.fits(width, shape.outputs),
            };
        if is_valid { Ok(Self(parts)) } else { Err("a learner's parts do not fit together") }
    }
}
