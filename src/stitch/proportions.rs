//! Keeps stitched play in the player's proportions.
//!
//! Left alone, it would settle into the few passes that are easiest to join, which are the slow ones.

use super::Database;
use super::frame::{Frame, log_range};
use super::profile::{FIRING, TRAITS, closeness, traits};
use super::segment::{AHEAD, Preview};

/// The most seconds of surplus or shortfall in one trait that are held against the body.
const LARGEST_SURPLUS: f32 = 15.0;
/// What is left of a frame's count of uses after as much play again as the database can hold.
const REUSE_KEPT: f32 = 0.7;
/// The costs of a frame for each use, for each second of surplus in its traits, in its range, and in being close.
const REUSE: f32 = 3.0;
const SURPLUS: f32 = 0.5;
const RANGE_SURPLUS: f32 = 2.0;
const CLOSE_SURPLUS: f32 = 14.0;
/// Seconds over which the player's traits are averaged, to follow a recording's changes of style.
const PHASE_SECONDS: f32 = 10.0;
/// Bounds the frames that one step passes over.
const SHORTEST_FRAME: f32 = 0.001;
/// Firing for less than this share of the time counts as this much.
const RARE: f32 = 0.1;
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
    /// The frame that is as far into the recording as the body is into its play, and the seconds past it.
    cursor: (u32, f32),
    /// How the player's traits up to there differ from their means.
    phase: [f32; TRAITS],
}

impl Proportions {
    pub fn new(capacity: usize) -> Self {
        Self {
            reuse: vec![0.0; capacity],
            next_to_decay: 0,
            surplus: [0.0; TRAITS],
            cursor: (0, 0.0),
            phase: [0.0; TRAITS],
        }
    }

    pub fn observe(&mut self, database: &Database, body: &Frame) {
        let gaps =
            traits(body, database.speed).into_iter().zip(self.wanted(database, body.seconds)).take(known_traits(body));
        for (surplus, (own, theirs)) in self.surplus.iter_mut().zip(gaps) {
            *surplus = (*surplus + body.seconds * (own - theirs)).clamp(-LARGEST_SURPLUS, LARGEST_SURPLUS);
        }
    }

    /// The means to keep to. A finished recording is followed through its changes of style, and then round again.
    fn wanted(&mut self, database: &Database, seconds: f32) -> [f32; TRAITS] {
        let (means, (id, past)) = (database.profile.means, &mut self.cursor);
        if database.memory.is_infinite() && database.capacity() > 0 {
            *past = (*past + seconds).min(1.0);
            while let frame = database.frame(*id)
                && let tick = frame.seconds.max(SHORTEST_FRAME)
                && *past >= tick
            {
                let traits = traits(frame, database.speed).into_iter().zip(means).take(known_traits(frame));
                for (phase, (value, mean)) in self.phase.iter_mut().zip(traits) {
                    *phase += frame.seconds / PHASE_SECONDS * (value - mean - *phase);
                }
                (*id, *past) = ((*id + 1) % database.capacity() as u32, *past - tick);
            }
        }
        std::array::from_fn(|at| means[at] + self.phase[at])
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
        // A shortfall of firing builds up slowly for a player who seldom fires, so it counts for more.
        let mut surplus = self.surplus;
        surplus[FIRING] /= database.profile.means[FIRING].max(RARE);
        let excess = |at: usize| {
            let (frame, speed) = (preview.frames[at], database.speed);
            let traits = traits(frame, speed).into_iter().zip(surplus).take(TRAITS - 2);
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

/// How many of the frame's traits mean anything. The range does not, without a target.
fn known_traits(frame: &Frame) -> usize {
    TRAITS - 2 * usize::from(frame.target.is_none())
}
