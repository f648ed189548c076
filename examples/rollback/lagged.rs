//! A tracker that lives outside the rolled-back state, and learns only from frames that can no longer change.

use std::collections::VecDeque;

use forecase::{Forecast, ObserveError, Sighting, Tracker};

/// What the tracker said after one final frame. A frame that is simulated again must be given the same.
#[derive(Clone, Default)]
pub struct Answer {
    pub forecast: Option<Forecast>,
    pub checksum: u64,
}

pub struct LaggedTracker {
    tracker: Tracker,
    player: u64,
    lag: usize,
    /// The sightings of frames not yet learned from, which a rollback may still replace.
    open: VecDeque<Sighting<'static>>,
    /// How many frames have been learned from.
    learned: usize,
    /// The answer for each frame that a rollback can reach, at `frame % answers.len()`.
    answers: Vec<Answer>,
}

impl LaggedTracker {
    /// Follows `player`, `lag` frames behind a game that rolls back at most `window` frames. `lag` must exceed it.
    pub fn new(player: u64, lag: usize, window: usize) -> Self {
        let answers = vec![Answer::default(); window + 1];
        Self { tracker: Tracker::default(), player, lag, open: VecDeque::new(), learned: 0, answers }
    }

    /// Records the sighting of `frame`, over any from before a rollback, and returns the answer as of `frame - lag`.
    pub fn step(&mut self, frame: usize, sighting: Sighting<'static>) -> Result<&Answer, ObserveError> {
        let slot = frame % self.answers.len();
        if frame < self.learned + self.open.len() {
            if let Some(index) = frame.checked_sub(self.learned) {
                self.open[index] = sighting;
            }
        } else {
            self.open.push_back(sighting);
            if self.open.len() > self.lag
                && let Some(settled) = self.open.pop_front()
            {
                self.tracker.observe(settled)?;
                self.learned += 1;
            }
            let forecast = self.tracker.forecast(self.player).cloned();
            self.answers[slot] = Answer { forecast, checksum: self.tracker.checksum() };
        }
        Ok(&self.answers[slot])
    }
}
