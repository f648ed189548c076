//! What each recalled case said, kept to credit it once the outcome is known.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::library::Cases;
use super::neighbours::Neighbours;
use crate::cases::{CaseId, leave_one_out};
use crate::tracker::forecast::futures::{Future, MOST_FUTURES};
use crate::tracker::path::HORIZON;

/// Where each case put the player at the horizon, from the median and in seconds of travel.
///
/// The median is a mean in which far futures count less. Those weights are kept, so leaving one out needs no new median.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Votes {
    votes: SmallVec<[Vote; MOST_FUTURES]>,
    /// How many are of place, which come first.
    of_place: u8,
    /// How far the forecast follows the median.
    trust: f32,
}

/// Every waiting sample holds dozens, so each number keeps only its upper 16 bits: x, y, z and the weight.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Vote(CaseId, [u16; 4]);

impl Votes {
    /// `futures` are those of the `neighbours` of place, and then of motion. `softness` is the median's.
    pub fn new(neighbours: &[Neighbours; 2], futures: &[Future], median: Vec3, softness: f32, trust: f32) -> Self {
        let mut votes = SmallVec::new();
        for neighbours in neighbours {
            for (case, future) in neighbours.handles().zip(&futures[votes.len()..]) {
                let said = future.path.at(HORIZON) - median;
                let weight = future.weight.0[HORIZON] / (said.length_squared() + softness * softness).sqrt();
                votes.push(Vote(case, said.extend(weight).to_array().map(|number| (number.to_bits() >> 16) as u16)));
            }
        }
        Self { votes, of_place: neighbours[0].relevant().len() as u8, trust }
    }

    /// Credits the cases of place and of motion. `miss` leads from the outcome to the forecast, and `unit` measures it.
    pub fn credit(&self, miss: Vec3, unit: f32, libraries: [&mut Cases; 2]) {
        let numbers = self.votes.iter().map(|vote| vote.1.map(|upper| f32::from_bits(u32::from(upper) << 16)));
        let said = numbers.map(|[x, y, z, weight]| (Vec3::new(x, y, z), weight));
        let (credits, per_unit) = (leave_one_out(said, |shift| (miss + shift * self.trust).length()), unit.recip());
        for (at, (vote, credit)) in self.votes.iter().zip(credits).enumerate() {
            libraries[usize::from(at >= self.of_place.into())].add_credit(vote.0, credit * per_unit);
        }
    }
}
