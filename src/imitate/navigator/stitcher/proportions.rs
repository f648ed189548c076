//! Keeps a stitched agent's play in the player's proportions.
//!
//! Left alone, it would settle into the few passes that are easiest to join, which are the slow ones.

use crate::imitate::RunEnd;
use crate::imitate::navigation::{BANDS, Navigation};
use crate::imitate::navigator::body::Body;
use crate::imitate::navigator::event_rate::EventRate;

/// The most seconds of surplus or shortfall in one band that are held against the agent.
const LARGEST_SURPLUS: f32 = 15.0;
/// What is left of a frame's count of uses after as much play again as was recorded.
const REUSE_KEPT: f32 = 0.7;

#[derive(Clone, Debug)]
pub(super) struct Proportions {
    /// How often each frame has been played lately.
    pub reuse: Vec<f32>,
    /// The frame whose count decays next.
    next_to_decay: usize,
    /// Seconds spent in each band of speed, beyond the player's share.
    surplus: [f32; BANDS],
    pub teleports: EventRate,
}

impl Proportions {
    pub fn new(navigation: &Navigation) -> Self {
        let frames = &navigation.database.frames;
        let teleports = frames.iter().filter(|frame| frame.end == Some(RunEnd::Teleport)).count();
        Self {
            reuse: vec![0.0; frames.len()],
            next_to_decay: 0,
            surplus: [0.0; BANDS],
            teleports: EventRate::new(teleports as f64 / navigation.seconds()),
        }
    }

    pub fn observe(&mut self, Navigation { transitions, map, .. }: &Navigation, body: &Body) {
        if body.teleported {
            self.teleports.count(body.time);
        }
        let current = transitions.bands.of_step(body.velocity * map.scale.tick as f32);
        for (band, (surplus, share)) in self.surplus.iter_mut().zip(transitions.bands.shares).enumerate() {
            let gain = body.elapsed * (f32::from(band == current) - share);
            *surplus = (*surplus + gain).clamp(-LARGEST_SURPLUS, LARGEST_SURPLUS);
        }
    }

    /// Counts a use of one frame, and decays another's count.
    pub fn play(&mut self, index: usize) {
        self.reuse[index] += 1.0;
        self.next_to_decay = (self.next_to_decay + 1) % self.reuse.len();
        // The floor keeps out subnormal numbers, which are slow.
        self.reuse[self.next_to_decay] = (self.reuse[self.next_to_decay] * REUSE_KEPT).max(f32::EPSILON);
    }

    /// The surplus of the speed at which the player reached `index`.
    pub fn surplus_at(&self, Navigation { transitions, database, .. }: &Navigation, index: usize) -> f32 {
        self.surplus[transitions.bands.of_step(database.step_to(index))]
    }
}
