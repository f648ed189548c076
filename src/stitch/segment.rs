//! Recorded frames as they are played: where they were made, or moved to where the body is.

use glam::{Vec2, Vec3};

use super::Database;
use super::frame::{End, Frame};
use super::pose::{Pose, facing, rotate, turn};

/// The seconds ahead at which a segment is looked at.
pub(crate) const AHEAD: [f32; 8] = [0.15, 0.3, 0.5, 0.65, 0.85, 1.1, 1.4, 1.8];
/// The end of a run, and a landing, are looked for this many seconds ahead.
const HORIZON: f32 = 2.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    /// The frame that has been reached.
    pub id: u32,
    /// `None` where it was recorded.
    pub(super) placement: Option<Placement>,
}

/// Turns about the recorded point `from`, and puts that at `to`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    from: Vec3,
    pub to: Vec3,
    degrees: f32,
    rotation: Vec2,
    /// It does not start the way that the body faced.
    is_turned: bool,
}

impl Segment {
    /// The segment from the frame `id`, moved and turned so that it starts as `body` stands, but `aside` degrees to the left.
    pub(super) fn moved(database: &Database, id: u32, body: &Frame, aside: f32) -> Self {
        let start = database.frame(id);
        let degrees = turn(start.yaw, body.yaw + aside);
        let (from, to, rotation) = (start.position, body.position, facing(degrees));
        Self { id, placement: Some(Placement { from, to, degrees, rotation, is_turned: aside != 0.0 }) }
    }

    pub(super) fn is_turned(&self) -> bool {
        self.placement.is_some_and(|it| it.is_turned)
    }

    pub fn is_moved(&self) -> bool {
        self.placement.is_some()
    }

    pub fn point(&self, recorded: Vec3) -> Vec3 {
        self.placement.map_or(recorded, |it| it.to + rotate(it.rotation, recorded - it.from))
    }

    pub(super) fn vector(&self, recorded: Vec3) -> Vec3 {
        self.placement.map_or(recorded, |it| rotate(it.rotation, recorded))
    }

    pub(super) fn yaw(&self, recorded: f32) -> f32 {
        recorded + self.placement.map_or(0.0, |it| it.degrees)
    }

    pub(super) fn pose(&self, database: &Database, seconds: f32) -> Pose {
        let pose = database.pose(self.id, seconds);
        Pose { position: self.point(pose.position), yaw: self.yaw(pose.yaw), ..pose }
    }
}

/// What lies ahead on a segment.
pub(crate) struct Preview<'a> {
    pub segment: Segment,
    pub(super) start: &'a Frame,
    /// The frame at each time of [`AHEAD`], or else the last of the run.
    pub ids: [u32; AHEAD.len()],
    pub(super) frames: [&'a Frame; AHEAD.len()],
    /// The seconds until the run ends, and what ends it, if that is soon.
    pub end: Option<(f32, End)>,
    /// The first frame on the floor, if that is soon.
    pub(super) landing: Option<&'a Frame>,
}

impl<'a> Preview<'a> {
    pub(super) fn new(database: &'a Database, segment: Segment) -> Self {
        let start = database.frame(segment.id);
        let (mut ids, mut reached, mut last) = ([segment.id; AHEAD.len()], 0, start);
        for (id, frame) in database.after(segment.id).take_while(|(_, frame)| frame.is_within(start, HORIZON)) {
            ids[reached..].fill(id);
            reached += AHEAD[reached..].iter().take_while(|&&ahead| ahead < frame.time - start.time + 0.01).count();
            last = frame;
        }
        let end = last.next.is_none().then_some((last.time - start.time, last.end));
        let (frames, landing) = (ids.map(|id| database.frame(id)), landing(database, segment.id));
        Self { segment, start, ids, frames, end, landing }
    }

    /// Where the body would be at each time of [`AHEAD`].
    pub fn points(&self) -> [Vec3; AHEAD.len()] {
        self.frames.map(|frame| self.segment.point(frame.position))
    }
}

/// The first frame from `id` on that two level steps follow.
pub(super) fn landing(database: &Database, id: u32) -> Option<&Frame> {
    let start = database.frame(id);
    let soon = database.after(id).map(|(_, frame)| frame).take_while(|frame| frame.is_within(start, HORIZON));
    let standing = soon.skip(1).find(|frame| frame.is_standing)?;
    Some(database.frame(database.frame(standing.previous?).previous?))
}
