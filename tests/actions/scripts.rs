//! Scripted players.

use forecase::Vec3;
use forecase::actions::{ActionPredictor, Moment, Situation};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const THROWS: [&str; 3] = ["rock", "paper", "scissors"];

/// The likeliest action of `player` so many steps ahead.
pub fn best(predictor: &ActionPredictor, player: u64, steps: usize) -> &str {
    predictor.forecast(player).unwrap().in_steps(steps).best().unwrap().action
}

/// Player 1 repeats `script`, one action a turn.
pub fn take_turns(predictor: &mut ActionPredictor, script: &[&str], turns: usize) {
    for (turn, action) in script.iter().cycle().take(turns).enumerate() {
        predictor.observe(Moment::new(turn as f64, 1, action)).unwrap();
    }
}

/// Two fighters at 20 Hz, one instant after another.
pub fn brawl(seed: u64, instants: usize) -> Vec<[Moment<'static>; 2]> {
    let moments = |(frame, poses): (usize, [Pose; 2])| {
        [0, 1].map(|player| moment(frame, player, poses[player].0).situation(poses[player].1))
    };
    poses(seed, instants).into_iter().enumerate().map(moments).collect()
}

/// A moment of play at 20 Hz.
pub fn moment(frame: usize, player: usize, action: &str) -> Moment<'_> {
    Moment::new(frame as f64 / 20.0, player as u64, action)
}

pub type Pose = (&'static str, Situation);

/// The play behind [`brawl`]. Each fighter walks about, and leaps whenever they reach the left wall.
pub fn poses(seed: u64, instants: usize) -> Vec<[Pose; 2]> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut fighters = [(50.0f32, 1.0f32, "walk", 0); 2];
    let instant = |_| {
        std::array::from_fn(|player| {
            let (x, heading, action, frames_left) = &mut fighters[player];
            if *frames_left == 0 || (*action == "walk" && *x <= 0.0) {
                (*action, *frames_left) = match *action {
                    "walk" if *x <= 0.0 => ("leap", 8),
                    "walk" => (["jab", "guard", "taunt"][random.random_range(0..3)], 3),
                    _ => ("walk", random.random_range(10..60)),
                };
                *heading =
                    if *x > 40.0 || (*action == "walk" && *x > 0.0 && random.random_bool(0.7)) { -1.0 } else { 1.0 };
            }
            *frames_left -= 1;
            let step = if matches!(*action, "walk" | "leap") { 2.0 * *heading } else { 0.0 };
            *x += step;
            let (position, velocity, facing) = (Vec3::X * *x, Vec3::X * step * 20.0, Vec3::X * *heading);
            (*action, Situation { position, velocity, facing, pace: 40.0, ..Situation::default() })
        })
    };
    (0..instants).map(instant).collect()
}

/// Plays `instants`, and returns all that was forecast.
pub fn play(predictor: &mut ActionPredictor, instants: &[[Moment; 2]]) -> Vec<String> {
    let observe = |instant: &[Moment; 2]| {
        predictor.observe_all(instant).unwrap();
        let forecast = predictor.forecast(0).unwrap();
        format!("{:?}", [forecast.in_steps(2), forecast.in_seconds(0.25), forecast.next_change()])
    };
    instants.iter().map(observe).collect()
}
