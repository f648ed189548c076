//! Finds out whether a flat game is seen from above or from the side.

use serde::{Deserialize, Serialize};

use super::timeline::Timeline;
use crate::tracker::frame::Camera;

/// This much evidence settles it, and no more than that is kept either way.
const ENOUGH: f32 = 8.0;
const MOST: f32 = 24.0;

/// From the side, players move along y while they face along x, or fall along y at a steady rate.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CameraDetector {
    pub camera: Camera,
    evidence: f32,
    /// Positive if falls go towards −y.
    falls: f32,
}

impl CameraDetector {
    /// Weighs a player's latest step, and says whether the camera has changed.
    pub fn learn(&mut self, timeline: &Timeline) -> bool {
        let step = timeline.track.step();
        if timeline.known < 3.0 * step {
            return false;
        }
        let [now, before, earlier] = [0.0, 1.0, 2.0].map(|steps| timeline.velocity(steps * step));
        if now.y == 0.0 && now.z == 0.0 {
            return false;
        }
        let (change, change_before) = (now - before, before - earlier);
        let is_fall = (change.y - change_before.y).abs().max(0.1 * change.x.abs()) < 0.03 * change.y.abs();
        if is_fall {
            self.falls = (self.falls - change.y.signum() as f32).clamp(-MOST, MOST);
        }
        let weight = match timeline.track.has_facing {
            _ if now.z != 0.0 => -2.0 * MOST,
            true if libm::sin(timeline.now.yaw).abs() < 1e-6 => 1.0,
            true => -4.0,
            false if is_fall => 0.7,
            false => -0.3,
        };
        self.evidence = (self.evidence + weight).clamp(-ENOUGH, MOST);
        let is_side = self.evidence >= if self.camera == Camera::Above { ENOUGH } else { 0.0 };
        let is_screen = self.falls < if self.camera == Camera::Screen { 0.0 } else { -0.5 * ENOUGH };
        let camera = [[Camera::Above; 2], [Camera::Side, Camera::Screen]][usize::from(is_side)][usize::from(is_screen)];
        std::mem::replace(&mut self.camera, camera) != camera
    }
}
