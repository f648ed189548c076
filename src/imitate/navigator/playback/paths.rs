//! Retrieves smooth recorded paths, and plays them back by distance travelled.

use glam::Vec3;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;

use super::Retrieval;
use crate::imitate::RunEnd;
use crate::imitate::navigation::{MotionDatabase, Navigation};
use crate::imitate::navigator::body::{Body, Command};
use crate::index::Neighbour;
use crate::stitch::{Pose, turn};

/// How many starts are retrieved, and how far from the agent they may be.
const STARTS: usize = 32;
const FURTHEST_START: f32 = 2.0;
/// Two starts within this many seconds of each other are the same one.
const SAME_START: f32 = 0.5;
/// The agent has strayed once it is this much further from the path than it began.
const STRAYED: f32 = 0.3;
/// The distances along the path of the two points that the agent is sent to.
const LOOK_AHEAD: [f32; 2] = [0.1, 0.25];
/// Degrees a second at which the view comes round to the recorded one.
const TURN_RATE: f32 = 540.0;
/// How many steps beyond its end a path that teleports is followed.
const INTO_TELEPORTER: f32 = 3.0;

/// A recorded path that is being played back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path {
    pub start: usize,
    /// The last frame of the smooth stretch.
    end: usize,
    /// How far the agent has got, in ticks from `start`.
    progress: f32,
    max_offset: f32,
    pub age: f32,
    pub look_ahead: [Vec3; 2],
}

impl Path {
    /// The path from the nearest start; from a random one, if that would repeat the `last`.
    pub fn retrieve(
        navigation: &Navigation,
        body: &Body,
        retrieval: Retrieval,
        last: Option<usize>,
        random: &mut Pcg32,
    ) -> Option<Self> {
        let Navigation { database, starts, map, .. } = navigation;
        let mut found = [Neighbour::default(); STARTS];
        let distance = |index: usize| database.frames[index].position.distance(body.position);
        let count = match retrieval {
            Retrieval::Nearby => starts.near(body.position, &mut found).len(),
            Retrieval::ByWaypoint => {
                let cell = &database.by_node[body.node];
                let sample = cell.iter().step_by(cell.len().div_ceil(4 * STARTS).max(1));
                let smooth = sample.filter(|&&id| starts.contains(id));
                found.iter_mut().zip(smooth).map(|(slot, &id)| slot.id = id).count()
            }
        };
        let near =
            || found[..count].iter().map(|start| start.id as usize).filter(|&start| distance(start) < FURTHEST_START);
        let is_repeat = |start: usize| last.is_some_and(|last| last.abs_diff(start) <= map.scale.ticks(SAME_START));
        let nearest = near().min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
        let start =
            if is_repeat(nearest) { near().filter(|&start| !is_repeat(start)).choose(random)? } else { nearest };
        let end = starts.end_of(start);
        Some(Self {
            start,
            end,
            progress: 0.0,
            max_offset: distance(start) + STRAYED,
            age: 0.0,
            look_ahead: [body.position; 2],
        })
    }

    /// `None` once the path has ended, or the agent has strayed from it.
    pub fn step(&mut self, Navigation { database, map, .. }: &Navigation, body: &Body) -> Option<Command> {
        let length = (self.end - self.start) as f32;
        let here = self.pose(database, self.progress);
        let index = self.start + self.progress as usize;
        // Only real travel along the path counts, so an agent that is held up or still on its way to it loses nothing.
        let course = database.step_to((index + 1).min(self.end));
        let ahead = (body.position - here.position).dot(course.normalize_or_zero());
        let travelled = if self.age > 0.0 { body.velocity.length() * body.elapsed } else { 0.0 };
        self.progress = self.further(database, self.progress, ahead.clamp(0.0, 2.0 * travelled));
        self.age += body.frame;
        let teleports = database.frames[self.end].end == Some(RunEnd::Teleport);
        if (self.progress >= length && !teleports) || here.position.distance(body.position) > self.max_offset {
            return None;
        }
        let speed = course.length() / map.scale.tick as f32;
        let reach = LOOK_AHEAD.map(|distance| self.further(database, self.progress, distance + speed * body.frame));
        let reach = reach.map(|ticks| if teleports && ticks >= length { length + INTO_TELEPORTER } else { ticks });
        self.look_ahead = reach.map(|ticks| self.pose(database, ticks).position);
        let view = self.pose(database, reach[0]);
        let most = TURN_RATE * body.frame;
        let way = view.position - body.position;
        (reach[0] != length || way.length() > speed * body.frame).then(|| Command {
            velocity: way.normalize_or_zero() * speed,
            yaw: body.yaw + turn(body.yaw, view.yaw).clamp(-most, most),
            pitch: body.pitch + (view.pitch - body.pitch).clamp(-most, most),
            ..Command::default()
        })
    }

    fn pose(&self, database: &MotionDatabase, ticks: f32) -> Pose {
        database.pose(self.start, ticks)
    }

    /// The progress `distance` further along the path than `ticks`, up to its end.
    fn further(&self, database: &MotionDatabase, mut ticks: f32, mut distance: f32) -> f32 {
        for index in self.start + ticks as usize..self.end {
            let (step, next) = (database.step_to(index + 1).length(), (index + 1 - self.start) as f32);
            if distance < step * (next - ticks) {
                return ticks + distance / step;
            }
            distance -= step * (next - ticks);
            ticks = next;
        }
        ticks
    }
}
