//! The reactive layer and tactics, each driving a body alone.

use std::sync::Arc;

use forecase::DVec3;
use forecase::imitate::reactive::{Reactive, ReactiveConfig, Reflexes};
use forecase::imitate::tactics::{CanonicalFrame, Tactician, Tactics, TacticsConfig};
use forecase::imitate::{Controller, Controls, Rival, State};

use crate::scenes::{TICK, bearing, circler, mean, polar, split, wrap_degrees};

/// Checks that `controller` goes round a rival at `centre` as the circler does.
fn assert_circles(controller: &mut impl Controller, centre: DVec3, seconds: f64) {
    let rival = Some(Rival { position: centre, ..Rival::default() });
    let mut state = State {
        position: centre + polar(300.0, 0.0),
        velocity: DVec3::Y * 300.0,
        yaw: 180.0,
        rival,
        ..State::default()
    };
    let mut step = |_| {
        let Controls { velocity, yaw, .. } = controller.step(&state);
        state = State { time: state.time + TICK, position: state.position + velocity * TICK, velocity, yaw, ..state };
        (state.position - centre, state)
    };
    let states: Vec<(DVec3, State)> = (0..(seconds / TICK) as usize).map(&mut step).collect();
    let range = mean(states.iter().map(|(offset, _)| offset.length()));
    let round = mean(states.iter().map(|(offset, state)| offset.normalize().cross(state.velocity).z));
    let miss = mean(states.iter().map(|(offset, state)| wrap_degrees(state.yaw - bearing(-offset)).abs()));
    assert!((range - 300.0).abs() < 40.0 && round > 250.0 && miss < 15.0, "range {range}, speed {round}, miss {miss}");
}

#[test]
fn tactics_learned_in_one_place_circle_an_opponent_in_another() {
    let tactics = Arc::new(Tactics::learn(&circler(DVec3::ZERO), &TacticsConfig::default()).unwrap());
    assert_eq!((tactics.waypoints().len(), tactics.primitives().len()), (50, 100));
    assert_circles(&mut Tactician::new(tactics.clone(), 1), DVec3::new(9e5, -4e3, 70.0), 60.0);
    assert_circles(&mut Tactician::new(tactics.clone(), 1).with_manoeuvres(true), DVec3::ZERO, 60.0);
    assert_eq!(Tactician::new(tactics, 1).step(&State::default()).velocity, DVec3::ZERO, "there is nobody to circle");
}

#[test]
fn the_canonical_frame_ignores_where_and_which_way_round_a_duel_is() {
    let own_place = |turn: f64, shift: DVec3| {
        let at = |step: u8| (shift + polar(5.0, turn + 0.1 * f64::from(step)), shift - polar(2.0, turn));
        let positions: Vec<_> = (0..12).map(at).collect();
        let frame = CanonicalFrame::new(&positions);
        assert!(frame.to_world(frame.vector(DVec3::X)).distance(DVec3::X) < 1e-9);
        frame.point(positions[11].0)
    };
    let plain = own_place(0.0, DVec3::ZERO);
    assert!(plain.x < 0.0);
    for turn in [1.0, 2.5, 3.2, 5.0] {
        assert!(own_place(turn, DVec3::new(40.0, -7.0, 3.0)).distance(plain) < 1e-9);
    }
}

#[test]
fn reflexes_predict_and_keep_up_a_drilled_move() {
    let (learned, held_out) = split(&circler(DVec3::ZERO));
    let reflexes = Reflexes::learn(&learned, &ReactiveConfig::default()).unwrap();
    let score = reflexes.score(&held_out);
    assert!(score.velocity < 0.9 * score.velocity_repeated && score.view < score.view_repeated, "{score:?}");
    assert_circles(&mut Reactive::new(Arc::new(reflexes)), DVec3::ZERO, 3.0);
}
