//! A small fitted network that gives an action's log odds.

use crate::actions::experts::features::{ACTION_FEATURES, ActionFeatures, SCENE_FEATURES, SceneFeatures};
use crate::learn::lanes::{add_scaled, dot};

pub const HIDDEN: usize = 16;

/// One weight for each hidden unit.
type Row = [f32; HIDDEN];

/// One layer of rectified units, beside a linear term.
pub struct Network {
    scene: [Row; SCENE_FEATURES],
    action: [Row; ACTION_FEATURES],
    linear: [f32; ACTION_FEATURES],
    output: Row,
}

impl Network {
    pub const fn new(
        scene: SceneFeatures<Row>,
        action: ActionFeatures<Row>,
        linear: ActionFeatures,
        output: Row,
    ) -> Self {
        Self { scene: scene.to_array(), action: action.to_array(), linear: linear.to_array(), output }
    }

    /// The part of the hidden layer's input that all actions share.
    #[inline(always)]
    pub fn start(&self, scene: &[f32; SCENE_FEATURES]) -> Row {
        let mut hidden = [0.0; HIDDEN];
        for (row, &feature) in self.scene.iter().zip(scene) {
            add_scaled(&mut hidden, row, feature);
        }
        hidden
    }

    #[inline(always)]
    pub fn score(&self, mut hidden: Row, action: &[f32; ACTION_FEATURES]) -> f32 {
        for (row, &feature) in self.action.iter().zip(action) {
            add_scaled(&mut hidden, row, feature);
        }
        hidden.iter_mut().for_each(|unit| *unit = if *unit > 0.0 { *unit } else { 0.0 });
        dot(&hidden, &self.output)
            + action.iter().zip(&self.linear).map(|(feature, weight)| feature * weight).sum::<f32>()
    }
}

/// The networks for one mode of play.
pub struct Networks {
    /// For the current action going on, for another at some time, and for the next change.
    pub stay: Network,
    pub other: Network,
    pub change: Network,
}
