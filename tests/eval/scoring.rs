//! Which rows are scored, and how.

use std::fmt::Write;

use forecase::arena::{Guess, Method, Predictor};
use forecase::eval::{Scorer, Study};
use forecase::{DVec3, ObserveError, Sighting};

use crate::scenes::{figure, lap, movement, read, walk};

#[test]
fn error_and_hits_are_relative_to_linear_lead() {
    // Ten steps, then a dead stop: linear lead misses by 1, 2, 3, 4 and 5 before it.
    let trace = walk(21, |tick| [f64::from(tick.min(10)), 0.0]);
    let (linear, still) = (movement(Method::Linear, &trace, 0.5), movement(Method::None, &trace, 0.5));
    assert_eq!((linear.rows, linear.error, linear.hit, linear.cover), (15, Some(1.0), 10.0 / 15.0, None));
    assert!((linear.miss - 1.0).abs() < 1e-9);
    assert!((still.error.unwrap() - 35.0 / 15.0).abs() < 1e-9);
    assert_eq!(still.hit_multiple, Some(0.6));
}

#[test]
fn gaps_spawns_and_new_matches_end_a_run() {
    let mut csv = String::from("match,time,entity,x,y,event\n");
    let ticks = (0..10).chain(12..32).map(|tick| ("a", tick)).chain((32..42).map(|tick| ("b", tick)));
    for (name, tick) in ticks {
        writeln!(csv, "{name},{},ada,{tick},0,{}", f64::from(tick) / 10.0, if tick == 22 { "teleport" } else { "" })
            .unwrap();
    }
    // Four runs of ten rows, each less its first and its last five.
    assert_eq!(movement(Method::Linear, &read(&csv), 1.0).rows, 16);
}

#[test]
fn a_wild_position_moves_neither_the_hit_radius_nor_the_miss() {
    let trace = walk(100, |tick| [if tick == 50 { 1e9 } else { f64::from(tick) }, 0.0]);
    assert_eq!(Scorer::new(&trace, 0.5, None).unwrap().hit_radius(), 1.25);
    let linear = movement(Method::Linear, &trace, 1.0);
    assert_eq!((linear.rows, linear.hit), (44 + 43, 1.0));
}

#[test]
fn an_untagged_jump_ends_a_run_but_a_sprint_does_not() {
    let wrapping = movement(Method::Linear, &walk(120, |tick| [f64::from(tick % 40), 0.0]), 1.0);
    assert_eq!((wrapping.rows, wrapping.hit), (3 * 34, 1.0));
    let sprint = walk(100, |tick| [f64::from(tick + 20 * tick.clamp(50, 60)), 0.0]);
    assert_eq!(movement(Method::Linear, &sprint, 1.0).rows, 94);
}

#[test]
fn one_kind_of_goal_is_not_scored() {
    let row = |tick: u32| {
        format!("{},ada,{tick},0,{}\n", f64::from(tick) / 10.0, if tick.is_multiple_of(15) { "pickup:0" } else { "" })
    };
    let trace = read(&format!("time,entity,x,y,event\n{}", (0..600).map(row).collect::<String>()));
    let score = Scorer::new(&trace, 0.5, None).unwrap().score(&mut Stubborn).unwrap();
    assert_eq!((score.goal.accuracy(), score.behaviour.accuracy()), (None, None));
}

#[test]
fn among_teams_an_entity_without_one_is_not_a_player() {
    let rows = |team: &str| {
        let row = |tick: u32| format!("{0},ball,{team},{tick},0\n{0},puck,,0,{tick}\n", f64::from(tick) / 10.0);
        movement(Method::Linear, &read(&format!("time,entity,team,x,y\n{}", (0..10).map(row).collect::<String>())), 1.0)
            .rows
    };
    assert_eq!((rows("red"), rows("")), (4, 8));
}

#[test]
fn the_horizon_is_rounded_to_whole_ticks() {
    let trace = walk(50, |tick| lap(6, tick));
    let horizons = [0.01, 0.33, 0.5].map(|seconds| Scorer::new(&trace, seconds, None).unwrap().horizon());
    assert_eq!(horizons, [0.1, 0.3, 0.5]);
}

#[test]
fn an_uneven_high_rate_is_scored_by_time() {
    let times = (0..900).filter(|frame| frame % 7 != 3 && frame % 11 > 1).map(|frame| f64::from(frame) / 144.0);
    let rows: String = times.map(|time| format!("{time},ada,{},0\n", 100.0 * time)).collect();
    let trace = read(&format!("time,entity,x,y\n{rows}"));
    let still = movement(Method::None, &trace, 1.0);
    assert!(still.rows > 550 && (still.miss - 50.0).abs() < 0.2, "{still:?}");
}

#[test]
fn damping_is_chosen_in_hindsight() {
    let damping = |trace| Scorer::new(&trace, 0.5, None).unwrap().best_damping();
    assert_eq!(damping(walk(50, |tick| [f64::from(tick), 0.0])), 1.0);
    assert_eq!(damping(walk(50, |tick| [f64::from(tick % 2), 0.0])), 0.0);
}

#[test]
fn a_trace_with_no_outcome_is_refused() {
    for trace in [walk(0, |_| [0.0; 2]), walk(1, |_| [0.0; 2]), walk(6, |tick| lap(6, tick))] {
        assert!(Scorer::new(&trace, 0.5, None).unwrap_err().to_string().starts_with("nothing to score"));
    }
}

/// Always gives the same answers.
struct Stubborn;

impl Predictor for Stubborn {
    fn observe(&mut self, _: &[Sighting<'_>]) -> Result<(), ObserveError> {
        Ok(())
    }

    fn end_match(&mut self) {}

    fn position_in(&self, _: u64, _: f64) -> Option<DVec3> {
        Some(DVec3::ZERO)
    }

    fn radius_in(&self, _: u64, _: f64, _: f64) -> Option<f64> {
        Some(9.0)
    }

    fn action_in(&self, _: u64, _: f64) -> Option<Guess<'_>> {
        Some(Guess { name: "run", probability: 0.9 })
    }

    fn next_action(&self, player: u64) -> Option<Guess<'_>> {
        self.action_in(player, 0.0)
    }

    fn behaviour(&self, _: u64) -> Option<Guess<'_>> {
        Some(Guess { name: "pickup:0", probability: 0.25 })
    }
}

#[test]
fn actions_and_radii_are_scored_against_what_followed() {
    let actions = ["run", "run", "jump", "jump", "jump", "run", "duck"].into_iter().enumerate();
    let rows: String = actions.map(|(turn, action)| format!("{turn},ada,{},0,{action}\n", 3 * turn)).collect();
    let trace = read(&format!("time,entity,x,y,action\n{rows}"));
    let score = Scorer::new(&trace, 1.0, None).unwrap().score(&mut Stubborn).unwrap();
    assert_eq!(score.movement.unwrap().cover, Some(2.0 / 5.0));
    assert_eq!(score.action.accuracy(), Some(2.0 / 6.0));
    assert!((score.action.calibration_error().unwrap() - (0.9 - 2.0 / 6.0)).abs() < 1e-9);
    assert_eq!(score.next_action.accuracy(), Some(3.0 / 6.0));
    assert_eq!(score.next_action_at_start.accuracy(), Some(1.0 / 3.0));
}

#[test]
fn goals_are_asked_a_second_early_beside_simple_guesses() {
    let row = |tick: u32| {
        let ([x, y], corner) = (lap(15, tick), tick / 15 % 4);
        let event = if tick.is_multiple_of(15) { format!("pickup:{corner}") } else { String::new() };
        format!("{},ada,{x},{y},{event}\n", f64::from(tick) / 10.0)
    };
    let trace = read(&format!("time,entity,x,y,event\n{}", (0..=600).map(row).collect::<String>()));
    let score = Scorer::new(&trace, 0.5, None).unwrap().score(&mut Stubborn).unwrap();
    assert_eq!((score.goal.count(), score.goal.accuracy()), (40, Some(0.25)));
    assert_eq!((score.behaviour.count(), score.behaviour.calibration_error()), (600, Some(0.0)));

    let table = Study { contenders: Vec::new(), ..Study::default() }.run(&[("laps".into(), trace)]).unwrap().summary();
    // The first lap teaches each successor, and the first three corners are new.
    assert_eq!(figure(&table, "successor", "goal"), 36.0 / 40.0);
    assert_eq!(figure(&table, "nearest", "goal"), 37.0 / 40.0);
    assert_eq!(figure(&table, "commonest", "goal"), 0.25);
}
