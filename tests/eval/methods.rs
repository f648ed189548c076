//! Each method does what its name says.

use forecase::arena::{Method, NGram, Predictor, Settings};
use forecase::trace::Trace;
use forecase::{DVec3, Sighting};

use crate::scenes::{lap, movement, read, walk};

#[test]
fn circular_lead_follows_a_circle() {
    let circle = walk(200, |tick| libm::sincos(f64::from(tick) * 0.2).into());
    assert!(movement(Method::Circular, &circle, 0.1).error.unwrap() < 0.01);
}

#[test]
fn the_kalman_filter_sees_through_jitter_and_follows_a_curve() {
    let jittery = walk(600, |tick| [f64::from(tick), 0.3 * libm::sin(f64::from(tick * tick))]);
    let curve = walk(600, |tick| libm::sincos(f64::from(tick) * 0.05).into());
    for trace in [jittery, curve] {
        let error = movement(Method::Kalman, &trace, 1.0).error.unwrap();
        assert!(error < 0.7, "{error}");
    }
}

fn laps_round_a_rival(side: u32, unit: f64) -> Trace {
    let rows = (0..1200).map(|tick| {
        let (time, [x, y], middle) =
            (f64::from(tick) / 10.0, lap(side, tick).map(|length| length * unit), f64::from(side / 2) * unit);
        format!("{time},ada,{x},{y}\n{time},bob,{middle},{middle}\n")
    });
    read(&format!("time,entity,x,y\n{}", rows.collect::<String>()))
}

#[test]
fn the_learners_learn_corners_in_any_unit() {
    // The paper's method blends near states step by step, so it rounds corners off. Where one comes every 0.6 s it only
    // equals linear lead, so it is asked to beat that on a larger square.
    for (method, side, most) in [(Method::Gun, 6, 0.1), (Method::Paper, 12, 0.9), (Method::Tracker, 6, 0.5)] {
        let errors =
            [1.0 / 1024.0, 1024.0].map(|unit| movement(method, &laps_round_a_rival(side, unit), unit).error.unwrap());
        assert!(errors[0] < most && (errors[0] - errors[1]).abs() < 0.02, "{method}: {errors:?}");
    }
}

#[test]
fn the_papers_method_tells_situations_apart_by_the_games_view() {
    let next_stride = |views, told: &str| {
        let mut paper = Method::Paper.build(&Settings { views: Some(views), ..Settings::default() }).unwrap();
        let mut time = 0.0;
        // The same two steps up to a door lead left or right, as the view says.
        for side in ["left", "right"].into_iter().cycle().take(40).map(Some).chain([None]) {
            let turn = side.map(|side| [2.0, if side == "left" { 1.0 } else { -1.0 }]);
            for (step, place) in [[0.0, 0.0], [1.0, 0.0]].into_iter().chain(turn).enumerate() {
                time += 0.1;
                paper.set_view(1, &[&format!("weapon({})", side.unwrap_or(told))]).unwrap();
                paper.observe(&[Sighting::new(time, 1, place).events(if step == 0 { "spawn" } else { "" })]).unwrap();
            }
        }
        paper.position_in(1, 0.1).unwrap().y
    };
    assert!(next_stride(true, "left") > 0.2 && next_stride(true, "right") < -0.2);
    assert_eq!(next_stride(false, "left"), next_stride(false, "right"));
}

#[test]
fn a_spawn_or_a_gap_is_not_a_velocity() {
    for method in [Method::Linear, Method::Circular, Method::Kalman, Method::Gun, Method::Paper] {
        for (time, events) in [(0.2, "spawn"), (9.0, "")] {
            let mut predictor = method.build(&Settings::default()).unwrap();
            for (time, x, events) in [(0.0, 0.0, ""), (0.1, 1.0, ""), (time, 500.0, events)] {
                predictor.observe(&[Sighting::new(time, 1, [x, 0.0]).events(events)]).unwrap();
            }
            assert_eq!(predictor.position_in(1, 0.5), Some(DVec3::X * 500.0), "{method}");
        }
    }
}

#[test]
fn every_method_refuses_nan_skips_repeats_and_forgets_paths_between_matches() {
    for method in Method::ALL {
        let mut predictor = method.build(&Settings::default()).unwrap();
        for time in [0.0, 0.1, 0.1, 0.05] {
            predictor.observe(&[Sighting::new(time, 1, [time, 0.0])]).unwrap();
        }
        let before = predictor.position_in(1, 0.5).unwrap();
        let refused = predictor.observe(&[Sighting::new(0.2, 1, [9.0, 9.0]), Sighting::new(0.2, 2, [f64::NAN, 0.0])]);
        assert!(refused.unwrap_err().to_string().contains("position"), "{method}");
        assert!(before.is_finite() && predictor.position_in(1, 0.5) == Some(before), "{method}");
        predictor.end_match();
        assert_eq!(predictor.position_in(1, 0.5), None, "{method}");
        assert_eq!(method.name().parse(), Ok(method));
    }
}

#[test]
fn a_led_shot_meets_a_steady_runner() {
    let mut linear = Method::Linear.build(&Settings::default()).unwrap();
    for time in [-1.0, 0.0] {
        linear.observe(&[Sighting::new(time, 1, [4.0, 3.0 * time])]).unwrap();
    }
    assert!(linear.lead(1, DVec3::ZERO, 5.0, 0.1).unwrap().distance(DVec3::new(4.0, 3.0, 0.0)) < 0.02);
    assert_eq!(linear.lead(1, DVec3::ZERO, f64::INFINITY, 0.1), Some(DVec3::X * 4.0));
}

#[test]
fn an_ngram_needs_enough_order_for_its_pattern() {
    let guesses = |order| {
        let mut ngram = NGram::new(order, 1.0).unwrap();
        for (turn, action) in "a b a c a b a c a c a b a".split(' ').enumerate() {
            ngram.observe(&[Sighting::unplaced(turn as f64, 1).action(action)]).unwrap();
        }
        [ngram.action_in(1, 1.0), ngram.next_action(1)].map(|guess| guess.unwrap().name.to_owned())
    };
    assert_eq!(guesses(1), ["b", "b"]);
    assert_eq!(guesses(2), ["c", "c"]);
    assert_eq!(guesses(0)[0], "a");
}
