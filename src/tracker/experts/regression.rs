//! The linear prior: a learned correction to linear lead, in the mover's frame.

use serde::{Deserialize, Serialize};

use crate::learn::ridge::{Ridge, RidgePrior};
use crate::tracker::frame::Frame;
use crate::tracker::intake::situation::{FORWARD_INPUTS, INPUTS, Inputs, Situation};
use crate::tracker::path::{HORIZON, Knots, NEAR, Near, Path};

const PRIOR_FREEDOM: [f32; 2] = [0.013, 1e-8];
/// An example's noise is this multiple of its miss, so that the fit is a median; and at least that of a small miss.
const PRIOR_NOISE: f32 = 2.0;
const PRIOR_SMALL_MISS: f32 = 0.025;
/// The mean miss forgets after about the inverse of this many examples.
const MISS_FADING: f32 = 0.002;

fn freedom() -> RidgePrior {
    RidgePrior { initial: PRIOR_FREEDOM[0], drift: PRIOR_FREEDOM[1] }
}

/// A prior's inputs, and the frame that they are in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Framed {
    pub frame: Frame,
    #[serde(with = "serde_arrays")]
    pub inputs: Inputs,
}

impl Framed {
    pub fn new(situation: &Situation, is_from_side: bool) -> Self {
        let frame = situation.frame(is_from_side);
        Self { frame, inputs: situation.inputs(&frame) }
    }
}

/// Predicts how the mean velocity out to each near knot will differ from the newest velocity.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Regression {
    ridge: Ridge<INPUTS, { 3 * NEAR }>,
    /// The recent mean miss at the horizon.
    miss: f32,
}

impl Regression {
    pub fn new() -> Self {
        Self { ridge: Ridge::new(freedom()), miss: 0.0 }
    }

    pub fn restart(&mut self) {
        self.ridge.restart(freedom());
        self.miss = 0.0;
    }

    pub fn miss(&self) -> f32 {
        self.miss
    }

    /// What sort of game this is: how far speed fades by the horizon, and how far a change of it carries on.
    pub fn character(&self) -> [f32; 2] {
        FORWARD_INPUTS.map(|input| self.ridge.weights()[input][HORIZON])
    }

    /// The prior's path in the world, and its correction to linear lead.
    pub fn forecast(&self, situation: &Situation, framed: &Framed, knots: &Knots) -> (Path, Near) {
        let correction = self.ridge.predict(&framed.inputs);
        (knots.straight(situation.newest) + framed.frame.path(knots, &correction), correction)
    }

    /// `overlap` is how much the example shares with its neighbours in time, which makes it count for less.
    pub fn learn(&mut self, framed: &Framed, knots: &Knots, beyond_lead: &Path, overlap: f32) {
        let (outcome, said) = (framed.frame.correction(knots, beyond_lead), self.ridge.predict(&framed.inputs));
        let miss: Near = std::array::from_fn(|index| outcome[index] - said[index]);
        let distance = Path::from_near(&miss).at(HORIZON).length();
        self.miss += (distance - self.miss) * MISS_FADING;
        self.ridge.learn(&framed.inputs, &miss, overlap * PRIOR_NOISE * (distance + PRIOR_SMALL_MISS), freedom());
    }
}
