//! Where playback can join the recorded frames.

use glam::Vec3;

use super::motion_database::MotionDatabase;
use crate::imitate::lookup::index_of;
use crate::imitate::scale::Scale;
use crate::index::{Index, Neighbour};

/// A path starts only where this many seconds of smooth running follow.
const SMOOTH_SECONDS: f32 = 0.5;
/// Smooth running is no slower than this share of the usual speed.
const SLOWEST: f32 = 0.3;
const EVEN: [f32; 3] = [1.0; 3];

/// The frames from which a smooth path starts.
#[derive(Clone, Debug)]
pub(crate) struct PathStarts {
    tree: Index<3>,
    /// For each frame, how many smooth steps follow it.
    smooth: Vec<u32>,
}

impl PathStarts {
    pub fn new(database: &MotionDatabase, scale: &Scale) -> Self {
        let mut smooth = vec![0; database.frames.len()];
        for index in (0..smooth.len()).rev().filter(|&index| database.left(index) > 0) {
            let speed = database.step_to(index + 1).length() / scale.tick as f32;
            if speed >= SLOWEST && !database.takes_off(index) {
                smooth[index] = smooth[index + 1] + 1;
            }
        }
        let stride = scale.ticks(0.05);
        let keys = database.frames.iter().zip(&smooth).enumerate().map(|(index, (frame, &steps))| {
            (steps as usize >= scale.ticks(SMOOTH_SECONDS) && index % stride == 0).then_some(frame.position.to_array())
        });
        Self { tree: index_of(keys, &EVEN), smooth }
    }

    pub fn near<'a>(&self, point: Vec3, out: &'a mut [Neighbour]) -> &'a [Neighbour] {
        self.tree.nearest(&point.to_array(), &EVEN, out)
    }

    pub fn contains(&self, index: u32) -> bool {
        self.tree.contains(index)
    }

    /// The last frame of the smooth stretch that follows `index`.
    pub fn end_of(&self, index: usize) -> usize {
        index + self.smooth[index] as usize
    }
}
