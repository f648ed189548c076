//! The frames that are stitched. They may come and go during play.

use glam::Vec3;

use super::frame::{End, Frame, Sample};
use super::ground::Ground;
use super::keys::{self, OWN, PLACE, Sought};
use super::pose::{Pose, turn};
use super::profile::Profile;
use crate::index::Index;

/// A frame can be retrieved once this many seconds follow it, which give its course.
pub(super) const COURSE_SECONDS: f32 = 0.4;
/// A frame this close to the last indexed one adds nothing, and would crowd other passes out of a search.
const REDUNDANT: f32 = 0.3;
/// Seconds before an aimed shot in which the player takes aim, and after it in which they wait for the gun.
const TAKING_AIM: f32 = 0.5;
const COOLING_DOWN: f32 = 1.0;
/// Rising at this share of running speed, from the ground, is a jump.
const TAKE_OFF: f32 = 0.3;
/// Within this share of a frame, the game's frames are the recorded ones, and are played with no interpolation.
pub(super) const IN_STEP: f32 = 0.001;

/// The growing end of one run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tail {
    /// The last frame, which may since have been removed.
    last: Option<(u32, Frame)>,
    /// The first frame that has yet to be offered to the indexes, and the keys that they last took.
    waiting: Option<u32>,
    indexed: Option<([f32; PLACE], [f32; OWN])>,
}

#[derive(Clone, Debug)]
pub(crate) struct Database {
    frames: Vec<Frame>,
    pub(super) by_place: Index<PLACE>,
    pub(super) by_situation: Index<OWN>,
    pub(super) profile: Profile,
    pub ground: Ground,
    /// The player's usual speed, in the unit of the frames.
    pub(super) speed: f32,
    /// The seconds of play that the player's proportions are taken over. Unless it is infinite, their style is followed.
    pub(super) memory: f32,
    /// The share of the player's paths that nearly repeat another.
    pub repetition: f32,
    runs: u32,
}

impl Database {
    /// Frames are numbered by the caller, below `capacity`.
    pub fn new(capacity: usize, ground: Ground, memory: f32) -> Self {
        let mut database = Self {
            frames: vec![Frame::default(); capacity],
            by_place: Index::new(capacity),
            by_situation: Index::new(capacity),
            profile: Profile::default(),
            ground,
            speed: 1.0,
            memory,
            repetition: 0.0,
            runs: 0,
        };
        database.set_speed(1.0);
        database
    }

    pub fn speed(&self) -> f32 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f32) {
        self.speed = speed;
        self.by_place.set_metric(&keys::place_weights(speed, false, false));
        self.by_situation.set_metric(&keys::own_weights(speed, Sought { target: 0.5, ..Sought::default() }));
        self.ground.set_speed(speed);
    }

    pub fn capacity(&self) -> usize {
        self.frames.len()
    }

    pub fn frame(&self, id: u32) -> &Frame {
        &self.frames[id as usize]
    }

    /// Continues the run at `tail` with `sample`, as the vacant frame `id`.
    pub fn push(&mut self, tail: &mut Tail, id: u32, sample: Sample) {
        if self.last_of(tail).is_none() || sample.seconds <= 0.0 {
            (*tail, self.runs) = (Tail::default(), self.runs.checked_add(1).unwrap_or(1));
        }
        let before = tail.last.map(|(_, frame)| frame);
        let mut frame = Frame::new(sample, before.as_ref(), None, self.speed);
        (frame.run, frame.previous) = (before.map_or(self.runs, |it| it.run), tail.last.map(|(last, _)| last));
        frame.has_sight = self.ground.has_sight(&frame, self.speed);
        frame.is_engaged = frame.is_aimed()
            && (frame.fire || frame.since_shot <= COOLING_DOWN && before.is_some_and(|it| it.is_engaged));
        if let Some((last, before)) = tail.last {
            self.profile.observe(&before, &frame, self.speed, self.memory);
            let last = &mut self.frames[last as usize];
            last.next = Some(id);
            if last.time == 0.0 {
                // No step led to the first frame of a run.
                (last.velocity, last.turn_rate, last.is_level) = (frame.velocity, frame.turn_rate, frame.is_level);
            }
        }
        frame.style = self.profile.style;
        self.frames[id as usize] = frame;
        tail.last = Some((id, frame));
        if frame.fire && frame.is_engaged {
            self.mark_taking_aim(&frame);
        }
        self.index_waiting(tail, id);
    }

    /// Ends the run at `tail`.
    pub fn end(&mut self, tail: &mut Tail, end: End) {
        if let Some(last) = self.last_of(tail) {
            self.frames[last as usize].end = end;
        }
        *tail = Tail::default();
    }

    /// The last frame of the run at `tail`, unless it has been removed.
    pub fn last_of(&self, tail: &Tail) -> Option<u32> {
        tail.last.filter(|(id, frame)| self.frame(*id).is_within(frame, 0.0)).map(|(id, _)| id)
    }

    pub fn remove(&mut self, id: u32) {
        let Frame { previous, next, .. } = std::mem::take(&mut self.frames[id as usize]);
        previous.into_iter().for_each(|previous| self.frames[previous as usize].next = None);
        next.into_iter().for_each(|next| self.frames[next as usize].previous = None);
        self.by_place.remove(id);
        self.by_situation.remove(id);
    }

    fn mark_taking_aim(&mut self, shot: &Frame) {
        let mut earlier = shot.previous;
        while let Some(frame) = earlier.map(|id| &mut self.frames[id as usize]) {
            if frame.is_engaged || frame.target.is_none() || !frame.is_within(shot, TAKING_AIM) {
                break;
            }
            (frame.is_engaged, earlier) = (true, frame.previous);
        }
    }

    fn index_waiting(&mut self, tail: &mut Tail, newest: u32) {
        let newest_frame = *self.frame(newest);
        let mut id = tail.waiting.filter(|&id| self.frame(id).run == newest_frame.run).unwrap_or(newest);
        while let frame @ Frame { next: Some(next), .. } = *self.frame(id)
            && !frame.is_within(&newest_frame, COURSE_SECONDS - IN_STEP)
        {
            let course = (newest_frame.position - frame.position) / (newest_frame.time - frame.time);
            let (place, own) = (keys::place_key(&frame), keys::own_key(&frame, course, self.speed));
            let is_new = |(last_place, last_own): ([f32; PLACE], [f32; OWN])| {
                let moved = keys::mismatch(&last_place, &place, &self.by_place.metric());
                moved + keys::mismatch(&last_own, &own, &self.by_situation.metric()) > REDUNDANT
            };
            // A key that has overflowed is refused, and its frame is then only played through.
            if (frame.choice.is_some() || tail.indexed.is_none_or(is_new))
                && self.by_place.insert(id, &place).and(self.by_situation.insert(id, &own)).is_ok()
            {
                tail.indexed = Some((place, own));
            }
            id = next;
        }
        tail.waiting = Some(id);
    }

    /// The frames that follow `id` in its run.
    pub fn after(&self, id: u32) -> impl Iterator<Item = (u32, &Frame)> {
        std::iter::successors(self.frame(id).next, |&id| self.frame(id).next).map(|id| (id, self.frame(id)))
    }

    /// The last frame that is at most `seconds` after `id`, and the seconds that are left over.
    pub fn advance(&self, mut id: u32, mut seconds: f32) -> (u32, f32) {
        for (next, frame) in self.after(id) {
            if seconds < frame.seconds * (1.0 - IN_STEP) {
                break;
            }
            (id, seconds) = (next, seconds - frame.seconds);
        }
        (id, if seconds < IN_STEP * self.frame(id).seconds { 0.0 } else { seconds })
    }

    /// The frame about `seconds` before `id`, or else the first of its run.
    pub(super) fn earlier(&self, id: u32, seconds: f32) -> &Frame {
        let start = self.frame(id);
        let frames = std::iter::successors(Some(start), |frame| frame.previous.map(|id| self.frame(id)));
        frames.take_while(|frame| frame.is_within(start, seconds)).last().unwrap_or(start)
    }

    /// The pose `seconds` after `id`. Past the end of the run, the last step carries on.
    pub fn pose(&self, id: u32, seconds: f32) -> Pose {
        let (id, seconds) = self.advance(id, seconds);
        let from = self.frame(id);
        let Some(to) = from.next.map(|next| self.frame(next)) else {
            let least = if from.end == End::Teleport { self.speed } else { 0.0 };
            let velocity: Vec3 = from.velocity.normalize_or_zero() * from.velocity.length().max(least);
            return Pose { position: from.position + velocity * seconds, yaw: from.yaw, pitch: from.pitch };
        };
        let share = seconds / to.seconds;
        Pose {
            position: from.position + (to.position - from.position) * share,
            yaw: from.yaw + turn(from.yaw, to.yaw) * share,
            pitch: from.pitch + (to.pitch - from.pitch) * share,
        }
    }

    /// Whether the player left the ground after `id`. A stair rises as fast, but not in a slowing arc.
    pub fn takes_off(&self, id: u32) -> bool {
        let rise = |frame: &Frame| frame.velocity.z / self.speed;
        let Some(first) = self.frame(id).next else { return false };
        let later = self.frame(self.advance(first, self.frame(first).seconds.max(0.1)).0);
        rise(self.frame(id)) < TAKE_OFF
            && rise(self.frame(first)) >= TAKE_OFF
            && later.next.is_some_and(|next| (f32::MIN_POSITIVE..rise(later)).contains(&rise(self.frame(next))))
    }
}
