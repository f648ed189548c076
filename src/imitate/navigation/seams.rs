//! Where one recorded segment can be joined to another, and what lies ahead on each.

use glam::Vec3;

use super::footage::Footage;
use super::grain::Grain;
use super::map::Map;
use super::pose::{Pose, facing};
use super::speeds::SpeedBands;
use crate::imitate::lookup::index_of;
use crate::imitate::scale::Scale;
use crate::index::{Index, Neighbour};
use crate::learn::cluster::distance_squared;

/// The body's motion, then its view, each over the mismatch that starts to show.
type Key = [f32; WIDTH];
const WIDTH: usize = 11;
const FIRST_OF_VIEW: usize = 7;
const EVEN: Key = [1.0; WIDTH];

/// Those mismatches: of lengths and speeds in the learned unit, of facing in radians, and of the rest in degrees.
const PLACE: f32 = 0.1;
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
const BORROWED_VIEW: f32 = 0.7;

/// A frame this close to the last indexed one adds nothing, and would crowd other passes out of a search.
const REDUNDANT: f32 = 0.3;
/// Frames within this many seconds of each other are one pass.
const SAME_PASS: f32 = 1.0;
/// A way off a run has at most this squared mismatch, and leads to at least this many seconds of footage.
const WAY_OFF: f32 = 6.0;
const WORTH_JOINING: f32 = 0.5;
/// At most this many seconds at the end of a run are written off, in steps of this many.
const LONGEST_DEAD_END: f32 = 8.0;
const DEAD_END_STEP: f32 = 0.1;
/// Writing off one dead end can close the way off another.
const ROUNDS: usize = 3;

fn key(position: Vec3, velocity: Vec3, yaw: f32, turn_rate: f32, pitch: f32) -> Key {
    let [x, y, z] = (position / Vec3::new(PLACE, PLACE, HEIGHT)).to_array();
    let [dx, dy, dz] = (velocity / Vec3::new(SPEED, SPEED, VERTICAL_SPEED)).to_array();
    let grounded = if velocity.z.abs() < LEVEL { GROUNDED } else { 0.0 };
    let view = facing(yaw) / FACING;
    [x, y, z, dx, dy, dz, grounded, view.x, view.y, turn_rate / TURN_RATE, pitch / PITCH]
}

fn frame_key(footage: &Footage, place: usize, scale: &Scale) -> Key {
    let (frame, tick) = (&footage.frames[place], scale.tick as f32);
    key(frame.position, footage.step_to(place) / tick, frame.yaw, footage.turn_to(place) / tick, frame.pitch)
}

/// What stitching works out from the footage, once.
#[derive(Clone, Debug)]
pub(crate) struct Seams {
    index: Index<WIDTH>,
    /// For each frame, the ticks until the last way off its run; unlimited if it ends in a teleporter.
    runway: Vec<u32>,
    same_pass: usize,
    /// Each frame on which the player came to touch an item, and the item.
    touches: Vec<(u32, u16)>,
    /// For each frame, the first of `touches` that comes after it.
    next_touch: Vec<u32>,
    pub(crate) grain: Grain,
    pub(crate) bands: SpeedBands,
}

impl Seams {
    pub fn new(map: &Map, footage: &Footage) -> Self {
        let (scale, places) = (&map.scale, 0..footage.frames.len());
        let mut last = None;
        let keys = places.clone().map(|place| {
            let key = frame_key(footage, place, scale);
            let is_new =
                footage.starts_run(place) || last.is_none_or(|last: Key| distance_squared(&last, &key) > REDUNDANT);
            (is_new && footage.left(place) > 0).then(|| *last.insert(key))
        });
        let runway = |place| if footage.ends_in_teleporter(place) { u32::MAX } else { footage.left(place) as u32 };
        let touches = touches(map, footage);
        let next_touch = |place| touches.partition_point(|&(touch, _)| touch as usize <= place) as u32;
        let mut seams = Self {
            index: index_of(keys, &EVEN),
            runway: places.clone().map(runway).collect(),
            same_pass: scale.ticks(SAME_PASS),
            next_touch: places.map(next_touch).collect(),
            touches,
            grain: Grain::of(footage, scale),
            bands: SpeedBands::of(footage),
        };
        for _ in 0..ROUNDS {
            seams.write_off_dead_ends(footage, scale);
        }
        seams
    }

    /// A run that ends in death may lead where no other went. Its runway ends at the last good seam.
    fn write_off_dead_ends(&mut self, footage: &Footage, scale: &Scale) {
        for run in footage.runs() {
            let last = run[0].last as usize;
            let first = last + 1 - run.len();
            if !footage.ends_in_teleporter(last) {
                let earliest = last.saturating_sub(scale.ticks(LONGEST_DEAD_END)).max(first);
                let mut tail = (earliest..=first + self.runway(first)).rev().step_by(scale.ticks(DEAD_END_STEP));
                let exit = tail.find(|&place| self.has_way_off(footage, place, scale)).unwrap_or(earliest);
                (first..=last).for_each(|place| self.runway[place] = exit.saturating_sub(place) as u32);
            }
        }
    }

    fn has_way_off(&self, footage: &Footage, place: usize, scale: &Scale) -> bool {
        let mut found = [Neighbour::default(); 24];
        self.index.nearest(&frame_key(footage, place, scale), &EVEN, &mut found).iter().any(|other| {
            other.distance_squared < WAY_OFF
                && !self.is_same_pass(place, other.id as usize)
                && self.runway(other.id as usize) >= scale.ticks(WORTH_JOINING)
        })
    }

    /// The frames that a body could carry on from, best first. `turn_rate` is in degrees of yaw a second.
    pub(crate) fn near<'a>(
        &self,
        Pose { position, yaw, pitch }: Pose,
        (velocity, turn_rate): (Vec3, f32),
        is_view_borrowed: bool,
        out: &'a mut [Neighbour],
    ) -> &'a [Neighbour] {
        let mut weights = EVEN;
        if is_view_borrowed {
            weights[FIRST_OF_VIEW..].fill(BORROWED_VIEW);
        }
        self.index.nearest(&key(position, velocity, yaw, turn_rate, pitch), &weights, out)
    }

    /// The items that the player touched after the frame `after`, up to the frame `until`.
    pub(crate) fn touches(&self, after: usize, until: usize) -> impl Iterator<Item = usize> {
        let later = self.touches[self.next_touch[after] as usize..].iter();
        later.take_while(move |&&(place, _)| place as usize <= until).map(|&(_, site)| site.into())
    }

    pub(crate) fn runway(&self, place: usize) -> usize {
        self.runway[place] as usize
    }

    pub(crate) fn is_same_pass(&self, a: usize, b: usize) -> bool {
        a.abs_diff(b) <= self.same_pass
    }
}

fn touches(map: &Map, footage: &Footage) -> Vec<(u32, u16)> {
    // Items may be heaped on one spot, and no choice looks at more.
    const AT_ONCE: usize = 4;
    let mut touches = Vec::new();
    for (place, pair) in (1..).zip(footage.frames.windows(2)) {
        let sites = map.sites.iter().zip(0..);
        let reached = sites.filter(|(site, _)| site.touches(pair[1].position) && !site.touches(pair[0].position));
        touches.extend(reached.take(AT_ONCE).map(|(_, site)| (place, site)));
    }
    touches
}
