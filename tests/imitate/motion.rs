use forecase::DVec3;
use forecase::imitate::{Controller, Controls, Guide, Likeness, Motion, Navigator, Recording, State, Tolerances};

use crate::scenes::{CIRCUIT, DUEL, SPEED, Scene, WANDER, circuit, count_tags, csv};

const MOTIONS: [Motion; 6] = [
    Motion::Stitched,
    Motion::Waypoints,
    Motion::NodePrimitives,
    Motion::EdgePrimitives,
    Motion::Bayesian,
    Motion::Explore,
];

fn navigator(scene: &Scene, seed: u64) -> Navigator {
    Navigator::new(scene.navigation.clone(), seed)
}

fn likeness(scene: &Scene, motion: Motion) -> Likeness {
    let play = scene.play(navigator(scene, 1).with_motion(motion), scene.recording.seconds());
    let agent = Recording::new([&play.trace], scene.recording.entity()).unwrap();
    Likeness::measure(&scene.recording, &agent, Tolerances::for_player(&scene.recording))
}

#[test]
fn stitched_motion_is_like_the_player_where_a_waypoint_bot_is_not() {
    let (agent, bot) = (likeness(&DUEL, Motion::Stitched), likeness(&DUEL, Motion::Waypoints));
    assert!(agent.speed_distance < 0.1 && agent.turn_distance < 0.1 && agent.on_map > 0.97, "{agent:?}");
    assert!(agent.at_items == Some(1.0) && agent.item_mix > Some(0.75), "{agent:?}");
    assert!(bot.speed_distance > 0.2, "{bot:?}");
}

#[test]
fn the_player_measures_as_their_own_recording() {
    let same = Likeness::measure(&DUEL.recording, &DUEL.recording, Tolerances::for_player(&DUEL.recording));
    assert_eq!((same.copied, same.on_map, same.speed_distance, same.pickup_rate), (1.0, 1.0, 0.0, Some(1.0)));
}

#[test]
fn stitched_motion_is_no_recording() {
    let copied = likeness(&WANDER, Motion::Stitched).copied;
    assert!(copied <= 0.1, "{copied}");
}

#[test]
fn every_motion_gets_round_the_circuit() {
    for motion in MOTIONS {
        let play = CIRCUIT.play(navigator(&CIRCUIT, 1).with_motion(motion), 120.0);
        let laps = count_tags(&play.trace, "teleport");
        assert!(laps >= 3, "{motion:?} did {laps} laps, with {} steps blocked", play.blocked);
    }
}

#[test]
fn a_seed_repeats_and_seeds_differ() {
    let play = |seed| DUEL.play(navigator(&DUEL, seed), 60.0).trace;
    assert!(play(1) == play(1) && play(1) != play(2));
}

#[test]
fn a_step_does_not_allocate() {
    for motion in MOTIONS {
        let (mut world, mut navigator) = (DUEL.world(1), navigator(&DUEL, 1).with_motion(motion).clone());
        let counted = allocation_counter::measure(|| {
            for _ in 0..3000 {
                let controls = navigator.step(world.state());
                world.advance(&controls);
            }
        });
        assert_eq!(counted.count_total, 0, "{motion:?}");
    }
}

#[test]
fn no_unit_or_origin_is_assumed() {
    for (unit, origin) in [(0.001, DVec3::ZERO), (100.0, DVec3::splat(1e9))] {
        let scene = Scene::of(&circuit(unit, origin), "ada");
        let play = scene.play(navigator(&scene, 1), 120.0);
        assert!(play.blocked < 10, "{} steps blocked at a unit of {unit}", play.blocked);
        let [teleports, pickups] = ["teleport", "pickup:"].map(|tag| count_tags(&play.trace, tag));
        assert!((8..=10).contains(&teleports) && pickups >= 7, "{teleports} teleports and {pickups} pickups");
    }
}

#[test]
fn it_keeps_the_player_s_pace_at_any_frame_rate() {
    for rate in [8.0, 20.0, 60.0, 144.0] {
        let (mut navigator, mut state) = (navigator(&CIRCUIT, 1), State::default());
        for frame in 1..=(3.0 * rate) as u32 {
            let Controls { velocity, yaw, .. } = navigator.step(&state);
            let position = state.position + velocity / rate;
            state = State { time: f64::from(frame) / rate, position, velocity, yaw, ..state };
        }
        assert!(state.position.distance(DVec3::X * 3.0 * SPEED) < 0.2 * SPEED, "{} at {rate} Hz", state.position);
    }
}

#[test]
fn it_jumps_where_the_player_did() {
    let trace = csv("time,entity,x,y,z", 1600, |tick| {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(tick) / 200.0);
        let flight = f64::from(tick % 200) / 20.0 - 2.5;
        let height = (270.0 * flight - 400.0 * flight * flight).max(0.0);
        format!("{},ada,{},{},{height}", f64::from(tick) / 20.0, 500.0 * cos, 500.0 * sin)
    });
    let scene = Scene::of(&trace, "ada");
    let (mut navigator, mut take_offs) = (navigator(&scene, 1), Vec::new());
    let watching = |state: &State| {
        let controls = navigator.step(state);
        take_offs.extend(controls.jump.then_some(state.position));
        controls
    };
    scene.play(watching, 60.0);
    assert!(take_offs.len() >= 5 && take_offs.iter().all(|at| at.distance(DVec3::Y * 500.0) < 50.0), "{take_offs:?}");
}

#[test]
fn it_turns_back_from_a_dead_end() {
    let trace = csv("time,entity,x,y", 600, |tick| format!("{},ada,{},0", f64::from(tick) / 20.0, tick * 10));
    let scene = Scene::of(&trace, "ada");
    let play = scene.play(navigator(&scene, 1), 120.0);
    assert!(play.blocked < play.steps / 50, "{} of {} steps blocked", play.blocked, play.steps);
}

#[test]
fn a_guide_draws_it_one_way() {
    let mean_x = |way: f64| {
        let mut navigator = navigator(&WANDER, 1);
        let guide = Guide { velocity: Some(DVec3::X * way * SPEED), look_at: None };
        let play = WANDER.play(|state: &State| navigator.step_guided(state, guide), 180.0);
        play.trace.rows().iter().map(|row| row.position.unwrap().x).sum::<f64>() / play.steps as f64
    };
    let (east, west) = (mean_x(1.0), mean_x(-1.0));
    assert!(east > west + 40.0, "{east} and {west}");
}

#[test]
fn strange_states_get_finite_controls() {
    let far = DVec3::splat(1e300);
    let strange = [
        State { time: f64::NAN, ..State::default() },
        State { position: DVec3::INFINITY, yaw: f64::NAN, ..State::default() },
        State { time: 1.0, position: far, velocity: -far, yaw: 1e300, pitch: -1e300, ..State::default() },
        State { time: 1.0, health: Some(f64::NAN), collision: Some(DVec3::NAN), bump: Some(far), ..State::default() },
        State { time: -5.0, ..State::default() },
        State { time: -5.0 + 2e-6, ..State::default() },
        State { time: 1e300, ..State::default() },
    ];
    for motion in MOTIONS {
        let mut navigator = navigator(&DUEL, 1).with_motion(motion);
        for state in strange.iter().cycle().take(50) {
            let controls = navigator.step(state);
            assert!(
                controls.velocity.is_finite() && (controls.yaw + controls.pitch).is_finite(),
                "{motion:?} {state:?}"
            );
        }
    }
}
