//! Shows a trace to any predictor, an instant at a time.

use super::ScoreError;
use crate::Sighting;
use crate::arena::Predictor;
use crate::trace::{Replay, Row, Trace};

#[derive(Default)]
pub(super) struct Feed<'a> {
    replay: Replay,
    match_index: Option<u32>,
    sightings: Vec<Sighting<'a>>,
    players: Vec<u64>,
}

impl<'a> Feed<'a> {
    /// Observes the rows of one instant, and returns the player of each.
    pub fn observe(
        &mut self,
        predictor: &mut dyn Predictor,
        trace: &'a Trace,
        frame: &[Row],
    ) -> Result<&[u64], ScoreError> {
        let refused = |cause| ScoreError::Refused { time: frame[0].time, cause };
        if let Some(tracker) = predictor.as_tracker_mut() {
            return self.replay.feed(tracker, trace, frame).map_err(refused);
        }
        let match_index = frame.first().map(|row| row.match_index);
        if std::mem::replace(&mut self.match_index, match_index) != match_index {
            predictor.end_match();
        }
        self.sightings.clear();
        self.sightings.extend(frame.iter().map(|row| trace.sighting(row)));
        self.players.clear();
        self.players.extend(self.sightings.iter().map(|sighting| sighting.player));
        predictor.observe(&self.sightings).map(|()| &self.players[..]).map_err(refused)
    }
}
