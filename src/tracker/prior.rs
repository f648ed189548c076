//! The linear prior: a learned correction to linear lead, in the mover's frame.

use serde::{Deserialize, Serialize};

use super::path::{HORIZON, NEAR, Near};
use super::situation::{INPUTS, Inputs};
use crate::learn::ridge::{Freedom, Ridge};

const PRIOR_INITIAL: f32 = 0.03;
const PRIOR_DRIFT: f32 = 1e-7;
/// A miss counts in full below this, in paces. Larger ones count for less, so that the fit is a median.
const SMALL_MISS: f32 = 0.05;
const PRIOR_NOISE: f32 = 2.0;

fn freedom() -> Freedom {
    Freedom { initial: PRIOR_INITIAL, drift: PRIOR_DRIFT }
}

/// Predicts how the mean velocity out to each near knot will differ from the newest velocity.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Prior {
    ridge: Ridge<INPUTS, { 3 * NEAR }>,
    /// The recent mean miss at the horizon.
    miss: f32,
}

impl Prior {
    pub fn new() -> Self {
        Self { ridge: Ridge::new(freedom()), miss: 0.0 }
    }

    pub fn miss(&self) -> f32 {
        self.miss
    }

    pub fn predict(&self, inputs: &Inputs) -> Near {
        self.ridge.predict(inputs)
    }

    pub fn learn(&mut self, inputs: &Inputs, outcome: &Near) {
        let said = self.predict(inputs);
        let miss: Near = std::array::from_fn(|index| outcome[index] - said[index]);
        let distance = glam::Vec3::new(miss[HORIZON], miss[NEAR + HORIZON], miss[2 * NEAR + HORIZON]).length();
        self.miss += (distance - self.miss) * 0.002;
        self.ridge.learn(inputs, &miss, PRIOR_NOISE * (distance + SMALL_MISS), freedom());
    }
}
