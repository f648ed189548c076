//! Where one recorded segment can be joined to another.

use glam::Vec3;

use crate::imitate::body::{Body, facing};
use crate::imitate::footage::Footage;
use crate::imitate::index_of;
use crate::imitate::scale::Scale;
use crate::index::{Index, Neighbour};
use crate::learn::cluster::distance_squared;

/// Position, velocity, facing, turn rate and pitch, each over the mismatch that starts to show.
pub(super) type Key = [f32; WIDTH];
const WIDTH: usize = 10;
const EVEN: Key = [1.0; WIDTH];

/// A frame this close to the last indexed one adds nothing, and would crowd other passes out of a search.
const REDUNDANT: f32 = 0.15;
/// Frames within this many seconds of each other are one pass.
const SAME_PASS: f32 = 1.0;
/// The worst mismatch that counts as a way off a run.
const WAY_OFF: f32 = 5.0;
/// A way off must lead to at least this many seconds of footage.
const WORTH_JOINING: f32 = 0.5;
/// At most this many seconds at the end of a run are written off.
const LONGEST_DEAD_END: f32 = 8.0;
/// Writing off one dead end can close the way off another.
const ROUNDS: usize = 3;

pub(super) fn key(position: Vec3, velocity: Vec3, yaw: f32, turn_rate: f32, pitch: f32) -> Key {
    let place = position / Vec3::new(0.1, 0.1, 0.05);
    let pace = velocity / Vec3::new(0.3, 0.3, 0.3);
    let view = facing(yaw) / 0.7;
    [place.x, place.y, place.z, pace.x, pace.y, pace.z, view.x, view.y, turn_rate / 200.0, pitch / 25.0]
}

pub(super) fn body_key(body: &Body) -> Key {
    key(body.position, body.velocity, body.yaw, body.turn_rate, body.pitch)
}

pub(super) fn frame_key(footage: &Footage, place: usize, scale: &Scale) -> Key {
    let (frame, tick) = (&footage.frames[place], scale.tick as f32);
    key(frame.position, footage.step_to(place) / tick, frame.yaw, footage.turn_to(place) / tick, frame.pitch)
}

#[derive(Clone, Debug)]
pub(crate) struct Seams {
    index: Index<WIDTH>,
    /// For each frame, the ticks until the last way off its run; unlimited if it ends in a teleporter.
    runway: Vec<u32>,
    same_pass: usize,
}

impl Default for Seams {
    fn default() -> Self {
        Self { index: Index::new(0), runway: Vec::new(), same_pass: 0 }
    }
}

impl Seams {
    pub fn new(footage: &Footage, scale: &Scale) -> Self {
        let mut last = None;
        let keys = (0..footage.frames.len()).map(|place| {
            let key = frame_key(footage, place, scale);
            let is_new =
                footage.starts_run(place) || last.is_none_or(|last: Key| distance_squared(&last, &key) > REDUNDANT);
            (is_new && footage.left(place) > 0).then(|| *last.insert(key))
        });
        let runway = |place| if footage.ends_in_teleporter(place) { u32::MAX } else { footage.left(place) as u32 };
        let mut seams = Self {
            index: index_of(keys, &EVEN),
            runway: (0..footage.frames.len()).map(runway).collect(),
            same_pass: scale.ticks(SAME_PASS),
        };
        for _ in 0..ROUNDS {
            seams.write_off_dead_ends(footage, scale);
        }
        seams
    }

    /// A run that ends in death may lead where nobody else went. Its runway ends at the last good seam.
    fn write_off_dead_ends(&mut self, footage: &Footage, scale: &Scale) {
        let mut first = 0;
        for run in footage.runs() {
            let (start, last) = (first, first + run.len() - 1);
            first = last + 1;
            if footage.ends_in_teleporter(last) {
                continue;
            }
            let earliest = last.saturating_sub(scale.ticks(LONGEST_DEAD_END)).max(start);
            let mut tail = (earliest..=start + self.runway[start] as usize).rev().step_by(scale.ticks(0.1));
            let exit = tail.find(|&place| self.has_way_off(footage, place, scale)).unwrap_or(earliest);
            (start..=last).for_each(|place| self.runway[place] = exit.saturating_sub(place) as u32);
        }
    }

    fn has_way_off(&self, footage: &Footage, place: usize, scale: &Scale) -> bool {
        let mut found = [Neighbour::default(); 24];
        self.nearest(&frame_key(footage, place, scale), &mut found).iter().any(|other| {
            other.distance_squared < WAY_OFF
                && !self.is_same_pass(place, other.id as usize)
                && self.runway(other.id as usize) >= scale.ticks(WORTH_JOINING)
        })
    }

    pub(super) fn nearest<'a>(&self, key: &Key, out: &'a mut [Neighbour]) -> &'a [Neighbour] {
        self.index.nearest(key, &EVEN, out)
    }

    pub(super) fn runway(&self, place: usize) -> usize {
        self.runway[place] as usize
    }

    pub(super) fn is_same_pass(&self, a: usize, b: usize) -> bool {
        a.abs_diff(b) <= self.same_pass
    }
}
