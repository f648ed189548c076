//! What surrounded each recorded frame: the rival, the weapon, the action, and the ground that anybody trod.

use std::fmt;

use glam::Vec3;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::segments::upright;
use crate::Label;
use crate::angles::wrap_degrees;
use crate::imitate::scale::{Scale, is_within_bounds};
use crate::imitate::{Recording, State};
use crate::stitch::{Collected, Frame, Ground, GroundPoint, Sample};

/// The most points of ground that are kept.
const GROUND_POINTS: usize = 1 << 17;
/// Under gravity, at least this share of the changes in vertical speed are downwards.
const FALLING: f64 = 0.6;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct FrameContext {
    pub rival: Option<Vec3>,
    pub weapon: Option<Label>,
    pub is_collected: bool,
    pub action: Option<Label>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Context {
    /// The trace is of a flat game in which y is up.
    pub(super) is_side_view: bool,
    pub(super) frames: Vec<FrameContext>,
    pub(super) ground: Vec<GroundPoint>,
}

impl Context {
    pub(super) fn learn(recording: &Recording, scale: &Scale) -> Self {
        let mut collected = Collected::default();
        let describe = |state: &State| {
            collected.observe(state.spawned, state.pickups.iter());
            let rival = state.rival.map(|rival| scale.point(rival.position));
            FrameContext {
                rival,
                weapon: state.weapon,
                is_collected: collected.has(state.weapon),
                action: state.action,
            }
        };
        let is_side_view = is_side_view(recording);
        let paths = (recording.everyone())
            .map(|run| run.states.iter().map(|state| upright(scale.point(state.position), is_side_view)));
        let ground = trodden(paths, scale.tick as f32, recording.all_states().count());
        Self { is_side_view, frames: recording.states().map(describe).collect(), ground }
    }

    pub(super) fn is_valid(&self, frames: usize, names: usize) -> bool {
        let is_valid = |frame: &FrameContext| {
            frame.rival.is_none_or(is_within_bounds)
                && [frame.weapon, frame.action].iter().flatten().all(|label| label.index() < names)
        };
        self.frames.len() == frames && self.frames.iter().all(is_valid) && self.ground.len() <= GROUND_POINTS
    }
}

/// The ground along `paths`, which have `count` points in all, `tick` seconds apart.
pub(super) fn trodden(
    paths: impl Iterator<Item = impl Iterator<Item = Vec3>>,
    tick: f32,
    count: usize,
) -> Vec<GroundPoint> {
    let mut ground = Ground::new(GROUND_POINTS.min(4 * count));
    ground.set_speed(1.0);
    for path in paths {
        let (mut before, mut last) = (None, None);
        for position in path {
            let frame = Frame::new(Sample { seconds: tick, position, ..Sample::default() }, before.as_ref(), None, 1.0);
            last = ground.tread(before.as_ref(), &frame, last, 1.0);
            before = Some(frame);
        }
    }
    ground.oldest_first().collect()
}

/// Whether the player only ever faces left or right, in a plane in which they fall along y.
pub(crate) fn is_side_view(recording: &Recording) -> bool {
    let is_flat = |state: &State| state.velocity.z == 0.0 && [0.0, 180.0].contains(&wrap_degrees(state.yaw).abs());
    let steps = recording.runs().iter().flat_map(|run| run.states.windows(2));
    let changes =
        steps.map(|pair| pair[1].velocity.y - pair[0].velocity.y).filter(|it| it.abs() > 0.01 * recording.speed());
    let (down, all) = changes.fold((0.0, 0.0), |(down, all), change| (down + f64::from(change < 0.0), all + 1.0));
    recording.states().all(is_flat) && down > FALLING * all
}

/// The player's name, with the context of their frames.
///
/// Format version 2 had only the name, which is never empty. So an empty name says that the two follow.
#[derive(Clone, Debug)]
pub(super) struct Subject {
    pub entity: String,
    pub context: Option<Context>,
}

impl Serialize for Subject {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ("", (&self.entity, &self.context)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Subject {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(2, SubjectVisitor)
    }
}

struct SubjectVisitor;

impl<'de> Visitor<'de> for SubjectVisitor {
    type Value = Subject;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a player's name")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Subject, A::Error> {
        let missing = || A::Error::custom("the model is truncated");
        let name: String = parts.next_element()?.ok_or_else(missing)?;
        let (entity, context) = if name.is_empty() { parts.next_element()?.ok_or_else(missing)? } else { (name, None) };
        Ok(Subject { entity, context })
    }
}
