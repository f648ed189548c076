//! The papers' motion: clustered one-tick actions, sequenced by probabilities.

use glam::{Vec2, Vec3};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::Motion;
use crate::imitate::body::{Body, Motor, facing};
use crate::imitate::footage::{Footage, Frame};
use crate::imitate::map::Map;
use crate::imitate::scale::Scale;
use crate::imitate::strategy::Planner;
use crate::imitate::{ImitateError, Navigation};
use crate::learn::cluster::{Clusters, k_means};
use crate::learn::stats::draw;

/// The thesis finds that more than about 120 primitives only overfit.
const COUNT: usize = 120;
/// Velocity, facing, pitch, jump and fire.
const WIDTH: usize = 8;
/// The degrees of pitch that count as much as running speed does.
const PITCH_UNIT: f32 = 60.0;
/// The most frames clustered, and the most counted for one choice.
const MAX_CLUSTERED: usize = 6000;
const MAX_COUNTED: usize = 256;
/// How many observations' worth of the overall frequencies smooth each primitive's successors.
const SMOOTHING: f32 = 0.5;
/// How sharply the forward model doubts an action that heads away from the subgoal.
const FORWARD_MODEL: f32 = 3.0;
/// The slowest that a primitive may carry the agent along an edge, so that the strategy's way gets walked.
const SLOWEST: f32 = 0.3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Primitives {
    clusters: Clusters,
    /// P(next | previous) / P(next), with a row for each previous primitive.
    #[serde(skip)]
    succession: Vec<f32>,
    /// The frames on the way to each edge.
    #[serde(skip)]
    by_edge: Vec<Vec<u32>>,
}

impl Primitives {
    /// Also marks each frame of `footage` with its primitive.
    pub fn learn(footage: &mut Footage, scale: &Scale, seed: u64) -> Result<Self, ImitateError> {
        let actions: Vec<[f32; WIDTH]> = (0..footage.frames.len()).map(|place| action(footage, place, scale)).collect();
        let sample: Vec<f32> =
            actions.iter().step_by(actions.len().div_ceil(MAX_CLUSTERED)).flatten().copied().collect();
        let clusters = k_means(&sample, WIDTH, COUNT, &[], seed)?;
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
        if self.clusters.width() != WIDTH || count > COUNT || !footage.frames.iter().all(is_known) {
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

    fn motor(&self, primitive: usize, body: &Body) -> Motor {
        let action = self.clusters.centre(primitive);
        Motor {
            velocity: Vec3::from_slice(action),
            yaw: Motor::ahead(body, Vec2::from_slice(&action[3..]).extend(0.0)).yaw,
            pitch: action[5] * PITCH_UNIT,
            jump: action[6] > 0.5,
            fire: action[7] > 0.5,
        }
    }
}

/// What the player did in the tick after `place`.
fn action(footage: &Footage, place: usize, scale: &Scale) -> [f32; WIDTH] {
    let next = place + footage.left(place).min(1);
    let (velocity, frame) = (footage.step_to(next) / scale.tick as f32, &footage.frames[next]);
    let (facing, jump) = (facing(frame.yaw), footage.takes_off(place, scale));
    [velocity.x, velocity.y, velocity.z, facing.x, facing.y, frame.pitch / PITCH_UNIT, jump.into(), frame.fire.into()]
}

/// Picks one primitive each recorded tick, by roulette.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sequencer {
    current: Option<usize>,
    /// Seconds left of the current primitive.
    left: f32,
}

impl Sequencer {
    /// `course` is the strategy's edge and the point at its end.
    pub fn step(
        &mut self,
        navigation: &Navigation,
        planner: &Planner,
        body: &Body,
        (motion, course): (Motion, Option<(usize, Vec3)>),
        random: &mut Pcg32,
    ) -> Motor {
        let Navigation { map, footage, primitives, .. } = navigation;
        let heading = course.map(|(_, target)| (target - body.position).normalize_or_zero());
        self.left -= body.elapsed;
        if self.left < body.frame / 2.0 || body.jumped {
            self.left = map.scale.tick as f32;
            let on_edge = course.map(|(edge, _)| &primitives.by_edge[edge]).filter(|frames| !frames.is_empty());
            let here = on_edge.unwrap_or(&footage.by_node[body.node]);
            let mut chances = [0.0; COUNT];
            for &place in here.iter().step_by(here.len().div_ceil(MAX_COUNTED).max(1)) {
                let frame = &footage.frames[place as usize];
                let goal =
                    if motion == Motion::Bayesian { planner.memberships[usize::from(frame.prototype)] } else { 1.0 };
                chances[usize::from(frame.primitive)] += goal;
            }
            let count = primitives.clusters.count();
            for (primitive, chance) in chances.iter_mut().enumerate().filter(|(_, chance)| **chance > 0.0) {
                if let Some(previous) = self.current.filter(|_| !body.jumped) {
                    *chance *= primitives.succession[previous * count + primitive];
                }
                if let (Motion::Bayesian, Some(heading)) = (motion, heading) {
                    let course = Vec3::from_slice(primitives.clusters.centre(primitive)).normalize_or_zero();
                    *chance *= libm::expf(FORWARD_MODEL * (course.dot(heading) - 1.0));
                }
            }
            self.current = draw(chances.into_iter(), random);
        }
        let mut motor = self.current.map_or(Motor::hold(body), |primitive| primitives.motor(primitive, body));
        if let (Motion::EdgePrimitives, Some(heading)) = (motion, heading) {
            motor.velocity = heading * motor.velocity.length().max(SLOWEST);
        }
        motor
    }
}
