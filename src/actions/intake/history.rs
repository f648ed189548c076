//! One player's recent actions and body.

use serde::{Deserialize, Serialize};

use super::body::Body;
use super::clock::Clock;
use crate::Label;

/// What a player shows of themselves, to their own forecast and to their rival's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct History {
    pub clock: Clock,
    /// The current action, then the different ones before it.
    pub changes: [Label; 3],
    /// The action at each search, newest first.
    pub steps: [Label; 4],
    /// The clock when the current action began.
    pub began: f64,
    pub body: Option<Body>,
}

impl History {
    /// Beats in the current action.
    pub fn held(&self) -> f32 {
        self.clock.since(self.began)
    }
}
