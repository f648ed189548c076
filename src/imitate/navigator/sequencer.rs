//! The papers' motion: one action primitive after another, by their probabilities.

use glam::Vec3;
use rand_pcg::Pcg32;

use super::body::{Body, Command};
use super::motion::Motion;
use super::planner::Planner;
use crate::imitate::navigation::{MAX_PRIMITIVES, Navigation, Primitives};
use crate::learn::stats::draw;

/// The most frames counted for one choice.
const MAX_COUNTED: usize = 256;
/// How sharply the forward model doubts an action that heads away from the subgoal.
const FORWARD_MODEL: f32 = 3.0;
/// The slowest that a primitive may carry the agent along an edge, so that the strategy's way gets walked.
const SLOWEST: f32 = 0.3;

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
    ) -> Command {
        let Navigation { map, database, primitives, .. } = navigation;
        let heading = course.map(|(_, target)| (target - body.position).normalize_or_zero());
        self.left -= body.elapsed;
        if self.left < body.frame / 2.0 || body.jumped {
            self.left = map.scale.tick as f32;
            let on_edge = course.map(|(edge, _)| &primitives.by_edge[edge]).filter(|frames| !frames.is_empty());
            let here = on_edge.unwrap_or(&database.by_node[body.node]);
            let mut chances = [0.0; MAX_PRIMITIVES];
            for &index in here.iter().step_by(here.len().div_ceil(MAX_COUNTED).max(1)) {
                let frame = &database.frames[index as usize];
                let goal =
                    if motion == Motion::Bayesian { planner.memberships[usize::from(frame.prototype)] } else { 1.0 };
                chances[usize::from(frame.primitive)] += goal;
            }
            for (primitive, chance) in chances.iter_mut().enumerate().filter(|(_, chance)| **chance > 0.0) {
                if let Some(previous) = self.current.filter(|_| !body.jumped) {
                    *chance *= primitives.succession(previous, primitive);
                }
                if let (Motion::Bayesian, Some(heading)) = (motion, heading) {
                    let course = primitives.action(primitive).velocity.normalize_or_zero();
                    *chance *= libm::expf(FORWARD_MODEL * (course.dot(heading) - 1.0));
                }
            }
            self.current = draw(chances.into_iter(), random);
        }
        let mut command = self.current.map_or(Command::hold(body), |primitive| command(primitives, primitive, body));
        if let (Motion::EdgePrimitives, Some(heading)) = (motion, heading) {
            command.velocity = heading * command.velocity.length().max(SLOWEST);
        }
        command
    }
}

fn command(primitives: &Primitives, primitive: usize, body: &Body) -> Command {
    let action = primitives.action(primitive);
    let yaw = Command::ahead(body, action.facing.extend(0.0)).yaw;
    Command {
        velocity: action.velocity,
        yaw,
        pitch: action.pitch,
        jump: action.jump,
        fire: action.fire,
        ..Command::default()
    }
}
