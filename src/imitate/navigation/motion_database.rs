//! The player's recorded frames, which motion and playback draw on.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::context::Context;
use super::map::Map;
use super::segments::Segments;
use crate::angles::wrap_degrees;
use crate::imitate::scale::{Scale, is_within_bounds};
use crate::imitate::{Recording, RunEnd};
use crate::stitch::Pose;

/// One recorded pose.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    /// A shot left on the way here.
    pub fire: bool,
    pub node: u16,
    /// The inventory prototype that the player was nearest to.
    pub prototype: u8,
    /// The action primitive that leads on from here.
    pub primitive: u8,
    /// What ends the run, on its last frame.
    pub end: Option<RunEnd>,
    /// The last frame of this one's run.
    #[serde(skip)]
    pub last: u32,
    /// The edge that the player was about to take.
    #[serde(skip)]
    pub edge: Option<u32>,
}

/// Every run, end to end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MotionDatabase {
    pub frames: Vec<Frame>,
    /// The frames in each waypoint's cell.
    #[serde(skip)]
    pub by_node: Vec<Vec<u32>>,
    #[serde(skip)]
    pub segments: Segments,
}

impl MotionDatabase {
    /// `route` holds each state's waypoint.
    pub fn new(recording: &Recording, scale: &Scale, route: &[u16]) -> Self {
        let ends = (recording.runs().iter())
            .flat_map(|run| std::iter::repeat_n(None, run.states.len() - 1).chain([Some(run.end)]));
        let frames = recording.states().zip(route).zip(ends).map(|((state, &node), end)| Frame {
            position: scale.point(state.position),
            yaw: wrap_degrees(state.yaw) as f32,
            pitch: state.pitch as f32,
            fire: state.fire,
            node,
            prototype: 0,
            primitive: 0,
            end,
            last: 0,
            edge: None,
        });
        Self { frames: frames.collect(), by_node: Vec::new(), segments: Segments::default() }
    }

    /// Checks what was learned or loaded, and fills in what is not saved.
    pub fn prepare(&mut self, map: &Map, context: Option<&Context>, names: usize) -> Result<(), &'static str> {
        let is_valid = |frame: &Frame| {
            is_within_bounds(frame.position)
                && [frame.yaw, frame.pitch].iter().all(|angle| angle.abs() <= 360.0)
                && usize::from(frame.node) < map.nodes.len()
        };
        if self.frames.len() > crate::index::Index::<3>::MAX_CAPACITY {
            return Err("it has more than 16 million frames");
        } else if !matches!(self.frames.last().and_then(|frame| frame.end), Some(RunEnd::Lost | RunEnd::Death)) {
            return Err("its last run has no end");
        } else if !self.frames.iter().all(is_valid) {
            return Err("a frame is out of range");
        } else if context.is_some_and(|context| !context.is_valid(self.frames.len(), names)) {
            return Err("what surrounded its frames is out of range");
        }
        for index in (0..self.frames.len()).rev() {
            let frame = self.frames[index];
            let next =
                self.frames.get(index + 1).filter(|_| matches!(frame.end, None | Some(RunEnd::Teleport))).copied();
            self.frames[index].last = next.filter(|_| frame.end.is_none()).map_or(index as u32, |next| next.last);
            self.frames[index].edge = next.and_then(|next| match next.node == frame.node {
                true => next.edge,
                false => map.edge_between(frame.node.into(), next.node.into()).map(|edge| edge as u32),
            });
        }
        self.by_node = vec![Vec::new(); map.nodes.len()];
        (0..).zip(&self.frames).for_each(|(index, frame)| self.by_node[usize::from(frame.node)].push(index));
        if self.segments.is_empty() {
            self.segments = Segments::new(map, &self.frames, context);
        }
        Ok(())
    }

    pub fn runs(&self) -> impl Iterator<Item = &[Frame]> {
        self.frames.split_inclusive(|frame| frame.end.is_some())
    }

    pub fn starts_run(&self, index: usize) -> bool {
        index == 0 || self.frames[index - 1].end.is_some()
    }

    /// How many frames follow `index` in its run.
    pub fn left(&self, index: usize) -> usize {
        self.frames[index].last as usize - index
    }

    pub fn ends_in_teleporter(&self, index: usize) -> bool {
        self.frames[self.frames[index].last as usize].end == Some(RunEnd::Teleport)
    }

    /// The movement over the tick before `index`; at the start of a run, over the tick after it.
    pub fn step_to(&self, index: usize) -> Vec3 {
        let from = if self.starts_run(index) { index } else { index - 1 };
        self.frames[from + self.left(from).min(1)].position - self.frames[from].position
    }

    /// The frame `ticks` after `index`, through a teleporter if need be, or else the last of its run.
    pub fn ahead(&self, index: usize, ticks: usize) -> usize {
        let last = self.frames[index].last as usize;
        match index + ticks {
            ahead if ahead <= last => ahead,
            ahead if self.ends_in_teleporter(index) => ahead.min(self.frames[last + 1].last as usize),
            _ => last,
        }
    }

    /// The pose `ticks` after `index`. Past the end of the run, the last step carries on.
    pub fn pose(&self, index: usize, ticks: f32) -> Pose {
        let whole = (ticks as usize).min(self.left(index));
        let pose = self.segments.database.pose((index + whole) as u32, (ticks - whole as f32) * self.segments.tick);
        Pose { position: self.segments.upright(pose.position), ..pose }
    }

    /// Whether the player left the ground after `index`.
    pub fn takes_off(&self, index: usize) -> bool {
        self.segments.database.takes_off(index as u32)
    }
}
