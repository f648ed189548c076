//! Keeps count of something that an agent should do as often as the player did.

/// The surplus or shortfall of events is limited to this, so that it does not grow without bound.
const LARGEST_SURPLUS: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct EventRate {
    /// The player's events a second.
    rate: f64,
    counted: f64,
}

impl EventRate {
    pub fn new(rate: f64) -> Self {
        Self { rate, counted: 0.0 }
    }

    /// Notes an event after `time` seconds of play.
    pub fn count(&mut self, time: f64) {
        self.counted = self.rate * time + f64::from(self.surplus(time)) + 1.0;
    }

    /// How many more events there have been than the player would have had.
    pub fn surplus(&self, time: f64) -> f32 {
        (self.counted - self.rate * time).clamp(-LARGEST_SURPLUS, LARGEST_SURPLUS) as f32
    }
}
