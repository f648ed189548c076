//! What each recalled case said, kept to credit it once the outcome is known.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::library::Cases;
use super::neighbours::Neighbours;
use crate::cases::{CaseVote, leave_one_out};
use crate::tracker::forecast::futures::{Future, MOST_FUTURES};
use crate::tracker::path::HORIZON;

/// Where each case put the player at the horizon, from the median and in seconds of travel.
///
/// The median is a mean in which far futures count less. Those weights are kept, so leaving one out needs no new median.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Votes {
    #[serde(with = "serde_arrays")]
    votes: [CaseVote<Vec3>; MOST_FUTURES],
    /// How many are of place, which come first, and how many there are.
    counts: [u8; 2],
    /// How far the forecast follows the median.
    trust: f32,
}

impl Votes {
    /// `futures` are those of the `neighbours` of place, and then of motion. `softness` is the median's.
    pub fn new(neighbours: &[Neighbours; 2], futures: &[Future], median: Vec3, softness: f32, trust: f32) -> Self {
        let (mut votes, mut count) = ([CaseVote::default(); MOST_FUTURES], 0);
        for neighbours in neighbours {
            for (case, future) in neighbours.handles().zip(&futures[count..]) {
                let said = future.path.at(HORIZON) - median;
                let weight = future.weight.0[HORIZON] / (said.length_squared() + softness * softness).sqrt();
                votes[count] = CaseVote { case, said, weight };
                count += 1;
            }
        }
        Self { votes, counts: [neighbours[0].relevant().len() as u8, count as u8], trust }
    }

    /// Credits the cases of place and of motion. `miss` leads from the outcome to the forecast, and `unit` measures it.
    pub fn credit(&self, miss: Vec3, unit: f32, libraries: [&mut Cases; 2]) {
        let votes = &self.votes[..usize::from(self.counts[1]).min(MOST_FUTURES)];
        let said = votes.iter().map(|vote| (vote.said, vote.weight));
        let (credits, per_unit) = (leave_one_out(said, |shift| (miss + shift * self.trust).length()), unit.recip());
        for (at, (vote, credit)) in votes.iter().zip(credits).enumerate() {
            libraries[usize::from(at >= self.counts[0].into())].add_credit(vote.case, credit * per_unit);
        }
    }
}
