//! A world learned from traces, in which an agent can play without the game.

mod item_state;
mod play;
mod space;

use std::sync::Arc;

use glam::{DVec3, Vec3};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;

pub use play::Play;

use self::item_state::ItemState;
use self::space::{Exit, Space, SpaceBuilder, StepResult};
use super::navigation::{MotionDatabase, Navigation};
use super::{Controls, Recording, Rival, Run, RunEnd, State};
use crate::angles::wrap_degrees;
use crate::stitch::Pose;

/// Blocks the space where nobody has been, and never steers: a step is taken whole, or not at all.
///
/// It has the recorded teleporters and items, and no physics or damage. The agent dies when the
/// player did, and spawns where they did.
///
/// ```
/// # let trace = forecase::trace::Trace::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv"))?;
/// # let recording = forecase::imitate::Recording::new([&trace], "p1")?;
/// # let navigation = std::sync::Arc::new(forecase::imitate::Navigation::learn(&recording, &Default::default())?);
/// use forecase::imitate::{Navigator, World};
///
/// let play = World::new(navigation.clone(), 1).play(&mut Navigator::new(navigation, 1), 60.0)?;
/// assert!(play.trace.rows().len() == play.steps && play.blocked < play.steps / 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    navigation: Arc<Navigation>,
    space: Arc<Space>,
    items: Vec<ItemState>,
    /// The player's rival at each of their frames; empty without a recording.
    rivals: Arc<[Option<Rival>]>,
    /// The player's frame that the present stands for.
    frame: usize,
    ticks: u64,
    state: State,
}

impl World {
    /// The world that the player's own frames show. The seed picks the life to begin with.
    pub fn new(navigation: Arc<Navigation>, seed: u64) -> Self {
        // Another stream than the agent's, which is usually given the same seed.
        let mut random = Pcg32::seed_from_u64(!seed);
        let frames = &navigation.database.frames;
        let births = (0..frames.len()).filter(|&frame| frame == 0 || frames[frame - 1].end == Some(RunEnd::Death));
        let mut world = Self {
            space: Arc::new(recorded_space(&navigation.database).finish()),
            frame: births.choose(&mut random).unwrap_or(0),
            items: navigation.map.sites.iter().map(|_| ItemState::new(&mut random)).collect(),
            rivals: Arc::new([]),
            ticks: 0,
            state: State::default(),
            navigation,
        };
        world.spawn();
        world
    }

    /// Also opens the space where the others in `recording` went, and replays the player's rival.
    #[must_use]
    pub fn with_others(mut self, recording: &Recording) -> Self {
        let scale = &self.navigation.map.scale;
        let mut builder = recorded_space(&self.navigation.database);
        let runs: Vec<&Run> = recording.everyone().collect();
        for (index, run) in runs.iter().enumerate() {
            let exit = runs.get(index + 1).filter(|_| run.end == RunEnd::Teleport).map(|next| next.states[0]);
            let exit = exit.filter(|exit| exit.teleported).map(|State { position, velocity, yaw, pitch, .. }| Exit {
                pose: Pose { position: scale.point(position), yaw: yaw as f32, pitch: pitch as f32 },
                step: scale.vector(velocity * scale.tick),
            });
            builder.add(run.states.iter().map(|state| scale.point(state.position)), exit);
        }
        self.space = Arc::new(builder.finish());
        self.rivals = recording.states().map(|state| state.rival).collect();
        self.state.rival = self.rival();
        self
    }

    /// What the agent senses now.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Plays one tick, and says whether the step was allowed. If it was not, the body stays where it is.
    pub fn advance(&mut self, controls: &Controls) -> bool {
        let is_dying = self.is_dying();
        self.frame = (self.frame + 1) % self.navigation.database.frames.len();
        if is_dying {
            self.ticks += self.navigation.map.scale.ticks(self.navigation.rules.dead_seconds as f32) as u64;
            self.spawn();
            return true;
        }
        self.ticks += 1;
        let scale = self.navigation.map.scale;
        let before = self.state;
        let angle = |wanted: f64, held: f64| if wanted.is_finite() { wanted } else { held };
        self.state = State {
            time: self.ticks as f64 * scale.tick,
            position: before.position,
            yaw: wrap_degrees(angle(controls.yaw, before.yaw)),
            pitch: angle(controls.pitch, before.pitch).clamp(-90.0, 90.0),
            weapon: controls.weapon.or(before.weapon),
            fire: controls.fire,
            action: controls.action,
            rival: self.rival(),
            ..State::default()
        };
        let (from, step) = (scale.point(before.position), controls.velocity * scale.tick);
        match if step.is_finite() { self.space.try_step(from, scale.vector(step)) } else { StepResult::Blocked(from) } {
            StepResult::Blocked(point) => self.state.collision = Some(scale.game_point(point)),
            StepResult::Teleporter(exit) if step != DVec3::ZERO => {
                self.state.teleported = true;
                self.set_pose(exit.pose, exit.step);
            }
            _ => (self.state.position, self.state.velocity) = (before.position + step, controls.velocity),
        }
        let point = scale.point(self.state.position);
        self.state.pickups = item_state::collect(&self.navigation.map.sites, &mut self.items, point, self.state.time);
        self.state.collision.is_none()
    }

    fn is_dying(&self) -> bool {
        self.navigation.database.frames[self.frame].end == Some(RunEnd::Death)
    }

    fn rival(&self) -> Option<Rival> {
        self.rivals.get(self.frame.checked_rem(self.rivals.len())?).copied().flatten()
    }

    fn spawn(&mut self) {
        let Navigation { database, rules, .. } = &*self.navigation;
        let time = self.ticks as f64 * self.navigation.tick();
        self.state = State { time, spawned: true, weapon: rules.first_weapon, rival: self.rival(), ..State::default() };
        self.state.action = database.segments.database.frame(self.frame as u32).action;
        self.set_pose(database.pose(self.frame, 0.0), database.step_to(self.frame));
    }

    fn set_pose(&mut self, pose: Pose, step: Vec3) {
        let scale = &self.navigation.map.scale;
        self.state.position = scale.game_point(pose.position);
        self.state.velocity = scale.game_vector(step) / scale.tick;
        (self.state.yaw, self.state.pitch) = (pose.yaw.into(), pose.pitch.into());
    }
}

fn recorded_space(database: &MotionDatabase) -> SpaceBuilder {
    let mut builder = SpaceBuilder::default();
    for run in database.runs() {
        let next = run[0].last as usize + 1;
        let exit = database
            .ends_in_teleporter(next - 1)
            .then(|| Exit { pose: database.pose(next, 0.0), step: database.step_to(next) });
        builder.add(run.iter().map(|frame| frame.position), exit);
    }
    builder
}
