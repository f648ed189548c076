use forecase::DVec3;
use forecase::imitate::{Controller, Controls, Playback, Retrieval, State, Stuck, Unstuck};

use crate::scenes::{CIRCUIT, COIN, SPEED};

const NORTH: Controls = Controls {
    velocity: DVec3::new(0.0, SPEED, 0.0),
    yaw: 90.0,
    pitch: 0.0,
    jump: false,
    fire: true,
    weapon: None,
    action: None,
};

fn playback() -> Playback {
    Playback::new(CIRCUIT.navigation.clone(), 1)
}

/// The first condition that fires within ten seconds, for a bot that asks for `wanted` and is found in `state`.
fn first_stuck(wanted: Controls, state: impl Fn(u32) -> State) -> Option<Stuck> {
    let mut playback = playback().with_unstuck(Unstuck::Never);
    (0..200).find_map(|tick| {
        assert_eq!(playback.unstick(&State { time: f64::from(tick) / 20.0, ..state(tick) }, wanted), wanted);
        playback.stuck()
    })
}

#[test]
fn each_of_the_five_conditions_is_detected() {
    let at = |position| State { position, ..State::default() };
    let touch = Some(COIN + DVec3::Y);
    assert_eq!(first_stuck(NORTH, |_| at(COIN)), Some(Stuck::Still));
    assert_eq!(first_stuck(NORTH, |_| State { collision: touch, ..at(COIN) }), Some(Stuck::Colliding));
    assert_eq!(first_stuck(NORTH, |_| State { bump: touch, ..at(COIN) }), Some(Stuck::Bumping));
    assert_eq!(first_stuck(NORTH, |tick| at(COIN + DVec3::Y * f64::from(tick % 2) * 25.0)), Some(Stuck::SameWaypoint));
    assert_eq!(first_stuck(NORTH, |_| at(DVec3::new(500.0, 500.0, 0.0))), Some(Stuck::OffGrid));
}

#[test]
fn a_bot_that_chooses_to_wait_is_not_stuck() {
    assert_eq!(first_stuck(Controls::default(), |_| State { position: COIN, ..State::default() }), None);
}

#[test]
fn a_bot_that_runs_at_a_wall_is_freed_and_keeps_its_trigger() {
    let blocked = |mut playback: Playback| {
        let bot = |state: &State| {
            let controls = playback.unstick(state, NORTH);
            assert!(controls.fire);
            controls
        };
        CIRCUIT.play(bot, 60.0).blocked
    };
    let unaided = blocked(playback().with_unstuck(Unstuck::Never));
    assert!(blocked(playback()) * 3 < unaided);
    assert!(blocked(playback().with_retrieval(Retrieval::ByWaypoint)) * 3 < unaided);
    assert!(blocked(playback().with_unstuck(Unstuck::Scripted)) * 2 < unaided);
}

#[test]
fn playback_goes_by_distance_at_any_frame_rate_with_two_points_ahead() {
    for rate in [10.0, 30.0, 200.0] {
        // Half the speed that is asked for, as in water.
        let (mut playback, mut state) = (playback(), State::default());
        for frame in 1..=(4.0 * rate) as u32 {
            let velocity = playback.step(&state).velocity / 2.0;
            let [near, far] = playback.look_ahead().unwrap();
            assert!(state.position.x < near.x && near.x < far.x && far.x < state.position.x + 0.6 * SPEED);
            state =
                State { time: f64::from(frame) / rate, position: state.position + velocity / rate, velocity, ..state };
        }
        assert!(state.position.distance(COIN) < 20.0, "{} at {rate} Hz", state.position);
    }
}

#[test]
fn a_path_that_fails_is_dropped_for_another_and_then_for_the_script() {
    let mut playback = playback();
    let mut tried = Vec::new();
    for tick in 0..40 {
        let pinned = State {
            time: f64::from(tick) / 20.0,
            position: COIN,
            collision: Some(COIN + DVec3::X),
            ..State::default()
        };
        let controls = playback.step(&pinned);
        tried.push(playback.look_ahead().map(|[near, _]| near));
        if playback.look_ahead().is_none() {
            assert!(controls.velocity.x < 0.0, "the script backs away");
        }
    }
    tried.dedup();
    assert!(matches!(tried[..], [Some(_), Some(_), ..]) && tried.contains(&None), "{tried:?}");
}

#[test]
fn far_from_every_trace_the_script_takes_over() {
    let mut playback = playback();
    let controls =
        playback.unstick(&State { position: DVec3::splat(-9000.0), ..State::default() }, Controls::default());
    assert!(playback.look_ahead().is_none() && controls.velocity.length() > 0.9 * SPEED);
}
