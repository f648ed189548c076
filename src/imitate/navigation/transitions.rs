//! Where one recorded segment can be joined to another, and what lies ahead on each.

use glam::Vec3;

use super::map::Map;
use super::motion_database::MotionDatabase;
use super::pose::{Pose, facing};
use super::resolution::Resolution;
use super::speed_bands::SpeedBands;
use crate::imitate::lookup::index_of;
use crate::imitate::scale::Scale;
use crate::index::{Index, Neighbour};
use crate::learn::vectors::distance_squared;

/// The body's motion, then its view, each over the mismatch that starts to show.
type Key = [f32; WIDTH];
const WIDTH: usize = 11;
const FIRST_OF_VIEW: usize = 7;
const EVEN: Key = [1.0; WIDTH];

/// The mismatches that start to show. Lengths are in seconds of running, facing in radians, and the rest in degrees.
const POSITION: f32 = 0.1;
const HEIGHT: f32 = 0.05;
const SPEED: f32 = 0.28;
const VERTICAL_SPEED: f32 = 0.2;
const FACING: f32 = 0.48;
const TURN_RATE: f32 = 200.0;
const PITCH: f32 = 18.0;
/// The mismatch between being on level ground and not.
const GROUNDED: f32 = 1.2;
/// Slower than this, up or down, is level.
pub(crate) const LEVEL: f32 = 0.01;
/// What the view still counts for while another layer holds it.
const OVERRIDDEN_VIEW: f32 = 0.7;

/// A frame this close to the last indexed one adds nothing, and would crowd other passes out of a search.
const REDUNDANT: f32 = 0.3;
/// Frames within this many seconds of each other are one pass.
const SAME_PASS: f32 = 1.0;
/// An exit is a transition with at most this squared mismatch, to at least this many seconds of frames.
const EXIT_MISMATCH: f32 = 6.0;
const EXIT_SECONDS: f32 = 0.5;
/// At most this many seconds at the end of a run are trimmed as a dead end, in steps of this many.
const LONGEST_DEAD_END: f32 = 8.0;
const DEAD_END_STEP: f32 = 0.1;
/// Trimming one dead end can remove another's exit.
const ROUNDS: usize = 3;

fn key(position: Vec3, velocity: Vec3, yaw: f32, turn_rate: f32, pitch: f32) -> Key {
    let [x, y, z] = (position / Vec3::new(POSITION, POSITION, HEIGHT)).to_array();
    let [dx, dy, dz] = (velocity / Vec3::new(SPEED, SPEED, VERTICAL_SPEED)).to_array();
    let grounded = if velocity.z.abs() < LEVEL { GROUNDED } else { 0.0 };
    let view = facing(yaw) / FACING;
    [x, y, z, dx, dy, dz, grounded, view.x, view.y, turn_rate / TURN_RATE, pitch / PITCH]
}

fn frame_key(database: &MotionDatabase, index: usize, scale: &Scale) -> Key {
    let (frame, tick) = (&database.frames[index], scale.tick as f32);
    key(frame.position, database.step_to(index) / tick, frame.yaw, database.turn_to(index) / tick, frame.pitch)
}

/// What stitching derives from the recorded frames, once.
#[derive(Clone, Debug)]
pub(crate) struct Transitions {
    tree: Index<WIDTH>,
    /// For each frame, the ticks until the last exit from its run; unlimited if it ends in a teleporter.
    usable_ticks: Vec<u32>,
    same_pass: usize,
    /// Each frame on which the player came to touch an item, and the item.
    touches: Vec<(u32, u16)>,
    /// For each frame, the first of `touches` that comes after it.
    next_touch: Vec<u32>,
    pub(crate) resolution: Resolution,
    pub(crate) bands: SpeedBands,
}

impl Transitions {
    pub fn new(map: &Map, database: &MotionDatabase) -> Self {
        let (scale, indices) = (&map.scale, 0..database.frames.len());
        let mut last = None;
        let keys = indices.clone().map(|index| {
            let key = frame_key(database, index, scale);
            let is_new =
                database.starts_run(index) || last.is_none_or(|last: Key| distance_squared(&last, &key) > REDUNDANT);
            (is_new && database.left(index) > 0).then(|| *last.insert(key))
        });
        let usable_ticks =
            |index| if database.ends_in_teleporter(index) { u32::MAX } else { database.left(index) as u32 };
        let touches = touches(map, database);
        let next_touch = |index| touches.partition_point(|&(touch, _)| touch as usize <= index) as u32;
        let mut transitions = Self {
            tree: index_of(keys, &EVEN),
            usable_ticks: indices.clone().map(usable_ticks).collect(),
            same_pass: scale.ticks(SAME_PASS),
            next_touch: indices.map(next_touch).collect(),
            touches,
            resolution: Resolution::of(database, scale),
            bands: SpeedBands::of(database),
        };
        for _ in 0..ROUNDS {
            transitions.trim_dead_ends(database, scale);
        }
        transitions
    }

    /// A run that ends in death may lead where no other went. It is usable only up to its last exit.
    fn trim_dead_ends(&mut self, database: &MotionDatabase, scale: &Scale) {
        for run in database.runs() {
            let last = run[0].last as usize;
            let first = last + 1 - run.len();
            if !database.ends_in_teleporter(last) {
                let earliest = last.saturating_sub(scale.ticks(LONGEST_DEAD_END)).max(first);
                let mut tail = (earliest..=first + self.usable_ticks(first)).rev().step_by(scale.ticks(DEAD_END_STEP));
                let exit = tail.find(|&index| self.has_exit(database, index, scale)).unwrap_or(earliest);
                (first..=last).for_each(|index| self.usable_ticks[index] = exit.saturating_sub(index) as u32);
            }
        }
    }

    fn has_exit(&self, database: &MotionDatabase, index: usize, scale: &Scale) -> bool {
        let mut found = [Neighbour::default(); 24];
        self.tree.nearest(&frame_key(database, index, scale), &EVEN, &mut found).iter().any(|other| {
            other.distance_squared < EXIT_MISMATCH
                && !self.is_same_pass(index, other.id as usize)
                && self.usable_ticks(other.id as usize) >= scale.ticks(EXIT_SECONDS)
        })
    }

    /// The frames that a body could carry on from, best first. `turn_rate` is in degrees of yaw a second.
    pub(crate) fn near<'a>(
        &self,
        Pose { position, yaw, pitch }: Pose,
        (velocity, turn_rate): (Vec3, f32),
        is_view_overridden: bool,
        out: &'a mut [Neighbour],
    ) -> &'a [Neighbour] {
        let mut weights = EVEN;
        if is_view_overridden {
            weights[FIRST_OF_VIEW..].fill(OVERRIDDEN_VIEW);
        }
        self.tree.nearest(&key(position, velocity, yaw, turn_rate, pitch), &weights, out)
    }

    /// The items that the player touched after the frame `after`, up to the frame `until`.
    pub(crate) fn touches(&self, after: usize, until: usize) -> impl Iterator<Item = usize> {
        let later = self.touches[self.next_touch[after] as usize..].iter();
        later.take_while(move |&&(index, _)| index as usize <= until).map(|&(_, site)| site.into())
    }

    pub(crate) fn usable_ticks(&self, index: usize) -> usize {
        self.usable_ticks[index] as usize
    }

    pub(crate) fn is_same_pass(&self, a: usize, b: usize) -> bool {
        a.abs_diff(b) <= self.same_pass
    }
}

fn touches(map: &Map, database: &MotionDatabase) -> Vec<(u32, u16)> {
    // Items may be heaped on one spot, and no choice looks at more.
    const AT_ONCE: usize = 4;
    let mut touches = Vec::new();
    for (index, pair) in (1..).zip(database.frames.windows(2)) {
        let sites = map.sites.iter().zip(0..);
        let reached = sites.filter(|(site, _)| site.touches(pair[1].position) && !site.touches(pair[0].position));
        touches.extend(reached.take(AT_ONCE).map(|(_, site)| (index, site)));
    }
    touches
}
