//! The one interface to every learner.

use std::fmt;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::cases::Cases;
use super::experts::Experts;
use super::linear::{Scaler, least_squares};
use super::loss::Loss;
use super::network::{MAX_HIDDEN, Network};
use super::place_cells::PlaceCells;
use super::samples::{Samples, Shape};
use super::train;
use crate::SettingError;

/// How a [`Learner`] generalises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LearnerKind {
    /// A weighted sum of all inputs: least squares, or logistic regression.
    Linear,
    /// A multi-layer perceptron, which sees only the present.
    Perceptron,
    /// A perceptron that also sees the earlier taps.
    TimeDelay,
    /// Neural Gas regions, each with its own principal axes and time-delay network.
    PlaceCells,
    /// Time-delay networks blended by a gate.
    Experts,
    /// The nearest cases in a case library.
    Cases,
}

impl LearnerKind {
    /// Every kind.
    pub const ALL: [Self; 6] =
        [Self::Linear, Self::Perceptron, Self::TimeDelay, Self::PlaceCells, Self::Experts, Self::Cases];
}

impl fmt::Display for LearnerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Linear => "linear",
            Self::Perceptron => "perceptron",
            Self::TimeDelay => "time-delay network",
            Self::PlaceCells => "place cells",
            Self::Experts => "mixture of experts",
            Self::Cases => "case library",
        })
    }
}

/// How to train a [`Learner`].
#[derive(Clone, Debug, PartialEq)]
pub struct LearnerConfig {
    /// Which learner.
    pub kind: LearnerKind,
    /// What to minimise.
    pub loss: Loss,
    /// Units in each hidden layer; at most 192 in all. Experts divide them; each place cell has them all.
    pub hidden: Vec<usize>,
    /// Experts or place cells; 1 to 32.
    pub parts: usize,
    /// Passes over the samples; 1 to 10,000. Time grows in proportion.
    pub epochs: usize,
    /// The largest step of a weight in one update; above 0 and at most 1.
    pub rate: f32,
    /// The pull of weights towards zero; 0 to 1. Raise it when samples are few or noisy.
    pub decay: f32,
    /// Chooses the first weights and the order of the samples.
    pub seed: u64,
}

impl Default for LearnerConfig {
    fn default() -> Self {
        Self {
            kind: LearnerKind::TimeDelay,
            loss: Loss::Squared,
            hidden: vec![32],
            parts: 3,
            epochs: 20,
            rate: 0.01,
            decay: 0.1,
            seed: 0,
        }
    }
}

impl LearnerConfig {
    pub(super) const MAX_PARTS: usize = Shape::MAX_OUTPUTS;

    fn check(&self) -> Result<(), SettingError> {
        let units = self.hidden.iter().fold(0usize, |sum, &units| sum.saturating_add(units));
        if units > MAX_HIDDEN || self.hidden.contains(&0) {
            return Err(SettingError::new("hidden", &self.hidden, "layers of at least 1 unit, and at most 192 in all"));
        }
        SettingError::check("parts", self.parts, 1..=Self::MAX_PARTS, "from 1 to 32")?;
        SettingError::check("epochs", self.epochs, 1..=10_000, "from 1 to 10,000")?;
        SettingError::check("rate", self.rate, f32::MIN_POSITIVE..=1.0, "above 0 and at most 1")?;
        SettingError::check("decay", self.decay, 0.0..=1.0, "from 0 to 1")
    }
}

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
        let shape = samples.shape();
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
        let x = samples.inputs.map(width, |row, out| inputs.apply_bounded(row, out));
        let y = samples.targets.map(shape.outputs, |row, out| targets.apply(row, out));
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

    /// The sizes of the input and the output.
    pub fn shape(&self) -> Shape {
        self.0.shape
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
        let sound = shape.check().is_ok()
            && width <= shape.inputs()
            && parts.inputs.fits(shape.inputs())
            && parts.targets.fits(shape.outputs)
            && match &parts.method {
                Method::Network(network) => network.fits(width, shape.outputs),
                Method::PlaceCells(cells) => cells.fits(width, shape.outputs),
                Method::Experts(experts) => experts.fits(width, shape.outputs),
                Method::Cases(cases) => cases.fits(width, shape.outputs),
            };
        if sound { Ok(Self(parts)) } else { Err("a learner's parts do not fit together") }
    }
}
