//! Keeps a stitched agent's play in the player's proportions.
//!
//! Left alone, it would settle into the few passes that are easiest to join, which are the slow ones.

use crate::imitate::RunEnd;
use crate::imitate::navigation::{BANDS, Navigation};
use crate::imitate::navigator::body::Body;
use crate::imitate::navigator::pace::Pace;

/// The most seconds of surplus or shortfall in one band that are held against the agent.
const LARGEST_SURPLUS: f32 = 15.0;
/// What is left of a frame's wear after as much play again as was recorded.
const WEAR_KEPT: f32 = 0.7;

#[derive(Clone, Debug)]
pub(super) struct Proportions {
    /// How often each frame has been played lately.
    pub wear: Vec<f32>,
    /// The frame whose wear fades next.
    mending: usize,
    /// Seconds spent in each band of speed, beyond the player's share.
    surplus: [f32; BANDS],
    pub teleports: Pace,
}

impl Proportions {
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
