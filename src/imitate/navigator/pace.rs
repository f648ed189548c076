//! Keeps count of something that an agent should do as often as the player did.

/// A lead or a lag of more events than this is forgiven, so that no debt grows without bound.
const LARGEST_LEAD: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// The player's events a second.
    rate: f64,
    counted: f64,
}

impl Pace {
    pub fn new(rate: f64) -> Self {
        Self { rate, counted: 0.0 }
    }

    /// Notes an event after `time` seconds of play.
    pub fn count(&mut self, time: f64) {
        self.counted = self.rate * time + f64::from(self.lead(time)) + 1.0;
    }

    /// How many more events there have been than the player would have had.
    pub fn lead(&self, time: f64) -> f32 {
        (self.counted - self.rate * time).clamp(-LARGEST_LEAD, LARGEST_LEAD) as f32
    }
}
