//! Keeps stitched play in the player's proportions.
//!
//! Left alone, it would settle into the few passes that are easiest to join, which are the slow ones.

use super::Database;
use super::frame::{Frame, log_range};
use super::profile::{TRAITS, closeness, traits};
use super::segment::{AHEAD, Preview};

/// The most seconds of surplus or shortfall in one trait that are held against the body.
const LARGEST_SURPLUS: f32 = 15.0;
/// What is left of a frame's count of uses after as much play again as the database can hold.
const REUSE_KEPT: f32 = 0.7;
/// The costs of a frame for each use, for each second of surplus in its traits, in its range, and in being close.
const REUSE: f32 = 2.0;
const SURPLUS: f32 = 0.5;
const RANGE_SURPLUS: f32 = 0.7;
const CLOSE_SURPLUS: f32 = 6.0;
/// The times of [`AHEAD`] at which a segment is sampled.
const SAMPLED: [usize; 4] = [1, 3, 4, 5];

#[derive(Clone, Debug)]
pub(super) struct Proportions {
    /// How often each frame has been played lately.
    reuse: Vec<f32>,
    /// The frame whose count decays next.
    next_to_decay: usize,
    /// Each trait's sum over the seconds played, beyond the player's.
    surplus: [f32; TRAITS],
}

impl Proportions {
    pub fn new(capacity: usize) -> Self {
        Self { reuse: vec![0.0; capacity], next_to_decay: 0, surplus: [0.0; TRAITS] }
    }

    pub fn observe(&mut self, database: &Database, body: &Frame) {
        // The range says nothing without a target.
        let known = TRAITS - 2 * usize::from(body.target.is_none());
        let gaps = traits(body, database.speed).into_iter().zip(database.profile.means).take(known);
        for (surplus, (own, theirs)) in self.surplus.iter_mut().zip(gaps) {
            *surplus = (*surplus + body.seconds * (own - theirs)).clamp(-LARGEST_SURPLUS, LARGEST_SURPLUS);
        }
    }

    /// Counts a use of one frame, and decays another's count.
    pub fn play(&mut self, id: u32) {
        self.reuse[id as usize] += 1.0;
        self.next_to_decay = (self.next_to_decay + 1) % self.reuse.len();
        // The floor keeps out subnormal numbers, which are slow.
        self.reuse[self.next_to_decay] = (self.reuse[self.next_to_decay] * REUSE_KEPT).max(f32::EPSILON);
    }

    /// The cost of adding to what there has been too much of. The range counts only if the body `keeps_range`.
    pub fn cost(&self, database: &Database, body: &Frame, preview: &Preview, keeps_range: bool) -> f32 {
        let excess = |at: usize| {
            let (frame, speed) = (preview.frames[at], database.speed);
            let traits = traits(frame, speed).into_iter().zip(self.surplus).take(TRAITS - 2);
            let range = body.target.filter(|_| keeps_range).map_or(0.0, |target| {
                let line = target + body.target_velocity * AHEAD[at] - preview.segment.point(frame.position);
                log_range(line.length() / speed)
            });
            REUSE * self.reuse[preview.ids[at] as usize]
                + SURPLUS * traits.map(|(value, surplus)| value * surplus).sum::<f32>()
                + RANGE_SURPLUS * range * self.surplus[TRAITS - 1]
                + CLOSE_SURPLUS * closeness(range) * self.surplus[TRAITS - 2]
        };
        SAMPLED.into_iter().map(excess).sum::<f32>() / SAMPLED.len() as f32
    }
}
