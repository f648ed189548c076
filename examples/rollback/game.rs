//! A small deterministic game: a runner dodges a turret that aims by the forecast.

use std::error::Error;

use forecase::{DVec3, Projectile, Sighting};
use ggrs::{Config, GgrsRequest, PredictRepeatLast, SessionBuilder};

use super::lagged::LaggedTracker;

/// The most frames that GGRS may roll back.
pub const WINDOW: usize = 8;
const FRAME: f64 = 1.0 / 60.0;
const RUNNER: u64 = 0;
const RUN_SPEED: f64 = 300.0;
const TURRET: DVec3 = DVec3::new(0.0, -450.0, 0.0);
const SHELL_SPEED: f64 = 900.0;
const HIT_RADIUS: f64 = 30.0;

pub struct Netcode;

impl Config for Netcode {
    /// Left, still or right.
    type Input = i8;
    type InputPredictor = PredictRepeatLast;
    type State = State;
    type Address = usize;
}

/// Everything that is saved and restored on each frame. The tracker's megabytes are not in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub frame: usize,
    runner: DVec3,
    /// Where the shell in flight lands, and on which frame.
    shell: Option<(DVec3, usize)>,
    pub shots: u32,
    pub hits: u32,
    /// The tracker's checksum, so that peers notice if their trackers diverge.
    learned: u64,
}

impl State {
    fn checksum(&self) -> u128 {
        let aim = self.shell.map_or(0, |(target, _)| target.x.to_bits());
        u128::from(self.learned) << 64 | u128::from(self.runner.x.to_bits() ^ aim.rotate_left(8) ^ u64::from(self.hits))
    }
}

pub struct Game {
    pub state: State,
    tracker: LaggedTracker,
    /// The latest simulation of each frame.
    pub history: Vec<State>,
}

impl Game {
    pub fn new(lag: usize) -> Self {
        Self { state: State::default(), tracker: LaggedTracker::new(RUNNER, lag, WINDOW), history: Vec::new() }
    }

    pub fn handle(&mut self, requests: Vec<GgrsRequest<Netcode>>) -> Result<(), Box<dyn Error>> {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.state.clone()), Some(self.state.checksum()));
                }
                GgrsRequest::LoadGameState { cell, .. } => self.state = cell.load().ok_or("no saved state")?,
                GgrsRequest::AdvanceFrame { inputs } => self.advance(inputs[0].0)?,
            }
        }
        Ok(())
    }

    fn advance(&mut self, input: i8) -> Result<(), Box<dyn Error>> {
        let state = &mut self.state;
        let now = state.frame as f64 * FRAME;
        state.runner.x += f64::from(input) * RUN_SPEED * FRAME;
        let answer = self.tracker.step(state.frame, Sighting::new(now, RUNNER, state.runner))?;
        state.learned = answer.checksum;

        if let Some((target, _)) = state.shell.take_if(|&mut (_, landing)| landing <= state.frame) {
            state.shots += 1;
            state.hits += u32::from(target.distance(state.runner) <= HIT_RADIUS);
        }
        if let (None, Some(forecast)) = (state.shell, &answer.forecast) {
            // The forecast starts `lag` frames ago, so the shell leaves that long after it.
            let shell = Projectile::new(SHELL_SPEED).hit_radius(HIT_RADIUS).wind_up(now - forecast.time());
            let shot = forecast.intercept(TURRET, shell).ok();
            state.shell = shot.map(|shot| (shot.target, state.frame + (shot.flight_time / FRAME).round() as usize));
        }
        self.history.truncate(state.frame);
        self.history.push(state.clone());
        state.frame += 1;
        Ok(())
    }
}

/// The runner's habit: right, a pause, and left.
pub fn input_at(frame: usize) -> i8 {
    match frame % 100 {
        0..40 => 1,
        40..60 => 0,
        _ => -1,
    }
}

/// Plays under GGRS's SyncTest, which rolls back `distance` frames on every frame and compares checksums.
pub fn sync_test(game: &mut Game, frames: usize, distance: usize) -> Result<(), Box<dyn Error>> {
    let builder = SessionBuilder::<Netcode>::new().with_num_players(1)?.with_max_prediction_window(WINDOW);
    let mut session = builder.with_check_distance(distance).start_synctest_session()?;
    for frame in 0..frames {
        session.add_local_input(0, input_at(frame))?;
        game.handle(session.advance_frame()?)?;
    }
    Ok(())
}
