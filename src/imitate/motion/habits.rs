//! Keeps a stitched agent's play in the player's proportions.
//!
//! Left alone, it would settle into the few passes that are easiest to join, which are the slow ones.

use glam::Vec3;

use crate::imitate::body::Body;
use crate::imitate::footage::Footage;
use crate::imitate::pace::Pace;
use crate::imitate::{Navigation, RunEnd};
use crate::learn::stats::quantile;

/// Speeds fall into this many bands, in each of which the player spent about as long.
const BANDS: usize = 5;
/// The most seconds of surplus or shortfall in one band that are held against the agent.
const LARGEST_SURPLUS: f32 = 15.0;
/// What is left of a frame's wear after as much play again as was recorded.
const WEAR_KEPT: f32 = 0.7;

/// The player's level speeds, as lengths of one tick's step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SpeedBands {
    bounds: [f32; BANDS - 1],
    /// Uneven where many steps are of one length.
    shares: [f32; BANDS],
}

impl SpeedBands {
    pub fn of(footage: &Footage) -> Self {
        let steps = || (0..footage.frames.len()).map(|place| footage.step_to(place));
        // Just above the quantile, so that rounding cannot split steps of one length between two bands.
        let bound = |band: usize| {
            let lengths = steps().map(|step| f64::from(step.truncate().length()));
            1.001 * quantile(lengths, (band + 1) as f64 / BANDS as f64).unwrap_or(0.0) as f32
        };
        let mut bands = Self { bounds: std::array::from_fn(bound), shares: [0.0; BANDS] };
        steps().for_each(|step| bands.shares[bands.of_step(step)] += 1.0);
        Self { shares: bands.shares.map(|count| count / footage.frames.len() as f32), ..bands }
    }

    fn of_step(&self, step: Vec3) -> usize {
        let length = step.truncate().length();
        self.bounds.iter().filter(|&&bound| bound < length).count()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Habits {
    /// How often each frame has been played lately.
    pub wear: Vec<f32>,
    /// The frame whose wear fades next.
    mending: usize,
    /// Seconds spent in each band of speed, beyond the player's share.
    surplus: [f32; BANDS],
    pub teleports: Pace,
}

impl Habits {
    pub fn new(navigation: &Navigation) -> Self {
        let frames = &navigation.footage.frames;
        let teleports = frames.iter().filter(|frame| frame.end == Some(RunEnd::Teleport)).count();
        Self {
            wear: vec![0.0; frames.len()],
            mending: 0,
            surplus: [0.0; BANDS],
            teleports: Pace::new(teleports as f64 / navigation.seconds()),
        }
    }

    pub fn observe(&mut self, Navigation { seams, map, .. }: &Navigation, body: &Body) {
        if body.teleported {
            self.teleports.count(body.time);
        }
        let current = seams.bands.of_step(body.velocity * map.scale.tick as f32);
        for (band, (surplus, share)) in self.surplus.iter_mut().zip(seams.bands.shares).enumerate() {
            let gain = body.elapsed * (f32::from(band == current) - share);
            *surplus = (*surplus + gain).clamp(-LARGEST_SURPLUS, LARGEST_SURPLUS);
        }
    }

    /// Wears one frame, and mends another.
    pub fn play(&mut self, place: usize) {
        self.wear[place] += 1.0;
        self.mending = (self.mending + 1) % self.wear.len();
        // The floor keeps out subnormal numbers, which are slow.
        self.wear[self.mending] = (self.wear[self.mending] * WEAR_KEPT).max(f32::EPSILON);
    }

    /// The surplus of the speed at which the player reached `place`.
    pub fn surplus_at(&self, Navigation { seams, footage, .. }: &Navigation, place: usize) -> f32 {
        self.surplus[seams.bands.of_step(footage.step_to(place))]
    }
}
