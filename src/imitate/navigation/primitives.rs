//! Action primitives: clustered one-tick actions, and how they follow each other.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::map::Map;
use super::motion_database::{Frame, MotionDatabase};
use crate::imitate::ImitateError;
use crate::imitate::scale::Scale;
use crate::learn::cluster::{Clusters, k_means};
use crate::stitch::facing;

/// The thesis finds that more than about 120 primitives only overfit.
pub(crate) const MAX_PRIMITIVES: usize = 120;
/// Velocity, facing, pitch, jump and fire.
const WIDTH: usize = 8;
/// The degrees of pitch that count as much as running speed does.
const PITCH_UNIT: f32 = 60.0;
/// The most frames clustered.
const MAX_CLUSTERED: usize = 6000;
/// How many observations' worth of the overall frequencies smooth each primitive's successors.
const SMOOTHING: f32 = 0.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Primitives {
    clusters: Clusters,
    /// P(next | previous) / P(next), with a row for each previous primitive.
    #[serde(skip)]
    succession: Vec<f32>,
    /// The frames on the way to each edge.
    #[serde(skip)]
    pub by_edge: Vec<Vec<u32>>,
}

impl Primitives {
    /// Also labels each frame of `database` with its primitive.
    pub fn learn(database: &mut MotionDatabase, scale: &Scale, seed: u64) -> Result<Self, ImitateError> {
        let actions: Vec<[f32; WIDTH]> =
            (0..database.frames.len()).map(|index| action(database, index, scale)).collect();
        let sample: Vec<f32> =
            actions.iter().step_by(actions.len().div_ceil(MAX_CLUSTERED)).flatten().copied().collect();
        let clusters = k_means(&sample, WIDTH, MAX_PRIMITIVES, &[], seed)?;
        for (frame, action) in database.frames.iter_mut().zip(&actions) {
            frame.primitive = clusters.nearest(action) as u8;
        }
        Ok(Self { clusters, succession: Vec::new(), by_edge: Vec::new() })
    }

    /// Checks what was learned or loaded, and counts what is not saved.
    pub fn prepare(&mut self, map: &Map, database: &MotionDatabase) -> Result<(), &'static str> {
        let count = self.clusters.count();
        let is_known = |frame: &Frame| usize::from(frame.primitive) < count;
        if self.clusters.width() != WIDTH || count > MAX_PRIMITIVES || !database.frames.iter().all(is_known) {
            return Err("its action primitives do not fit its frames");
        }
        let mut totals = vec![SMOOTHING; count];
        let mut pairs = vec![0.0; count * count];
        for pair in database.runs().flat_map(|run| run.windows(2)) {
            totals[usize::from(pair[0].primitive)] += 1.0;
            pairs[usize::from(pair[0].primitive) * count + usize::from(pair[1].primitive)] += 1.0;
        }
        let all: f32 = totals.iter().sum();
        let lift =
            |(index, pairs): (usize, &f32)| (pairs * all / totals[index % count] + SMOOTHING) / totals[index / count];
        self.succession = pairs.iter().enumerate().map(lift).collect();
        self.by_edge = vec![Vec::new(); map.edges().len()];
        for (index, frame) in (0..).zip(&database.frames) {
            if let Some(edge) = frame.edge {
                self.by_edge[edge as usize].push(index);
            }
        }
        Ok(())
    }

    /// How many times likelier `next` is after `previous` than it is overall.
    pub fn succession(&self, previous: usize, next: usize) -> f32 {
        self.succession[previous * self.clusters.count() + next]
    }

    pub fn action(&self, primitive: usize) -> Action {
        let centre = self.clusters.centre(primitive);
        Action {
            velocity: Vec3::from_slice(centre),
            facing: Vec2::from_slice(&centre[3..]),
            pitch: centre[5] * PITCH_UNIT,
            jump: centre[6] > 0.5,
            fire: centre[7] > 0.5,
        }
    }
}

/// What one primitive does.
pub(crate) struct Action {
    pub velocity: Vec3,
    pub facing: Vec2,
    pub pitch: f32,
    pub jump: bool,
    pub fire: bool,
}

/// What the player did in the tick after `index`.
fn action(database: &MotionDatabase, index: usize, scale: &Scale) -> [f32; WIDTH] {
    let next = index + database.left(index).min(1);
    let (velocity, frame) = (database.step_to(next) / scale.tick as f32, &database.frames[next]);
    let (facing, jump) = (facing(frame.yaw), database.takes_off(index));
    [velocity.x, velocity.y, velocity.z, facing.x, facing.y, frame.pitch / PITCH_UNIT, jump.into(), frame.fire.into()]
}
