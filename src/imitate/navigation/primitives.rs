//! Action primitives: clustered one-tick actions, and how they follow each other.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::footage::{Footage, Frame};
use super::map::Map;
use super::pose::facing;
use crate::imitate::ImitateError;
use crate::imitate::scale::Scale;
use crate::learn::cluster::{Clusters, k_means};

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
    /// Also marks each frame of `footage` with its primitive.
    pub fn learn(footage: &mut Footage, scale: &Scale, seed: u64) -> Result<Self, ImitateError> {
        let actions: Vec<[f32; WIDTH]> = (0..footage.frames.len()).map(|place| action(footage, place, scale)).collect();
        let sample: Vec<f32> =
            actions.iter().step_by(actions.len().div_ceil(MAX_CLUSTERED)).flatten().copied().collect();
        let clusters = k_means(&sample, WIDTH, MAX_PRIMITIVES, &[], seed)?;
        footage
            .frames
            .iter_mut()
            .zip(&actions)
            .for_each(|(frame, action)| frame.primitive = clusters.nearest(action) as u8);
        Ok(Self { clusters, succession: Vec::new(), by_edge: Vec::new() })
    }

    /// Checks what was learned or loaded, and counts what is not saved.
    pub fn prepare(&mut self, map: &Map, footage: &Footage) -> Result<(), &'static str> {
        let count = self.clusters.count();
        let is_known = |frame: &Frame| usize::from(frame.primitive) < count;
        if self.clusters.width() != WIDTH || count > MAX_PRIMITIVES || !footage.frames.iter().all(is_known) {
            return Err("its action primitives do not fit its frames");
        }
        let mut totals = vec![SMOOTHING; count];
        let mut pairs = vec![0.0; count * count];
        for pair in footage.runs().flat_map(|run| run.windows(2)) {
            totals[usize::from(pair[0].primitive)] += 1.0;
            pairs[usize::from(pair[0].primitive) * count + usize::from(pair[1].primitive)] += 1.0;
        }
        let all: f32 = totals.iter().sum();
        let lift =
            |(place, pairs): (usize, &f32)| (pairs * all / totals[place % count] + SMOOTHING) / totals[place / count];
        self.succession = pairs.iter().enumerate().map(lift).collect();
        self.by_edge = vec![Vec::new(); map.edges().len()];
        for (place, frame) in (0..).zip(&footage.frames) {
            if let Some(edge) = frame.edge {
                self.by_edge[edge as usize].push(place);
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

/// What the player did in the tick after `place`.
fn action(footage: &Footage, place: usize, scale: &Scale) -> [f32; WIDTH] {
    let next = place + footage.left(place).min(1);
    let (velocity, frame) = (footage.step_to(next) / scale.tick as f32, &footage.frames[next]);
    let (facing, jump) = (facing(frame.yaw), footage.takes_off(place, scale));
    [velocity.x, velocity.y, velocity.z, facing.x, facing.y, frame.pitch / PITCH_UNIT, jump.into(), frame.fire.into()]
}
