//! Where playback can join the footage.

use glam::Vec3;

use super::footage::Footage;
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
pub(crate) struct Starts {
    index: Index<3>,
    /// For each frame, how many smooth steps follow it.
    smooth: Vec<u32>,
}

impl Starts {
    pub fn new(footage: &Footage, scale: &Scale) -> Self {
        let mut smooth = vec![0; footage.frames.len()];
        for place in (0..smooth.len()).rev().filter(|&place| footage.left(place) > 0) {
            let speed = footage.step_to(place + 1).length() / scale.tick as f32;
            if speed >= SLOWEST && !footage.takes_off(place, scale) {
                smooth[place] = smooth[place + 1] + 1;
            }
        }
        let stride = scale.ticks(0.05);
        let keys = footage.frames.iter().zip(&smooth).enumerate().map(|(place, (frame, &steps))| {
            (steps as usize >= scale.ticks(SMOOTH_SECONDS) && place % stride == 0).then_some(frame.position.to_array())
        });
        Self { index: index_of(keys, &EVEN), smooth }
    }

    pub fn near<'a>(&self, point: Vec3, out: &'a mut [Neighbour]) -> &'a [Neighbour] {
        self.index.nearest(&point.to_array(), &EVEN, out)
    }

    pub fn contains(&self, place: u32) -> bool {
        self.index.contains(place)
    }

    /// The last frame of the smooth stretch that follows `place`.
    pub fn end_of(&self, place: usize) -> usize {
        place + self.smooth[place] as usize
    }
}
