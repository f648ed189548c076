use forecase::DVec3;
use forecase::imitate::{Controls, Navigator, RunEnd, State};
use forecase::trace::Column;

use crate::scenes::{CIRCUIT, DUEL, SPEED, count_tags};

fn run(way: DVec3) -> Controls {
    Controls { velocity: way * SPEED, ..Controls::default() }
}

#[test]
fn a_step_is_taken_whole_or_not_at_all() {
    let mut world = CIRCUIT.world(0);
    let (controls, mut allowed) = (run(DVec3::new(0.8, 0.6, 0.0)), 0);
    for _ in 0..40 {
        let before = world.state().position;
        let is_allowed = world.advance(&controls);
        let step = if is_allowed { controls.velocity * 0.05 } else { DVec3::ZERO };
        assert_eq!((world.state().position, world.state().collision.is_none()), (before + step, is_allowed));
        allowed += usize::from(is_allowed);
    }
    assert!((3..10).contains(&allowed) && world.state().position.y < 48.0, "{allowed} steps");
}

#[test]
fn no_step_leaps_over_unvisited_space() {
    for velocity in [DVec3::Y * 1000.0 / 0.05, DVec3::splat(1e300), DVec3::NAN] {
        assert!(!CIRCUIT.world(0).advance(&Controls { velocity, ..Controls::default() }));
    }
}

#[test]
fn an_item_is_given_on_touch_and_not_again_until_it_is_back() {
    let mut east = true;
    let pacing = |state: &State| {
        east = if east { state.position.x < 600.0 } else { state.position.x < 400.0 };
        run(if east { DVec3::X } else { DVec3::NEG_X })
    };
    let trace = CIRCUIT.play(pacing, 60.0).trace;
    let pickups: Vec<_> = trace.rows().iter().filter(|row| !row.events.is_empty()).collect();
    let respawn = CIRCUIT.navigation.map().items().next().unwrap().respawn;
    assert!(pickups.len() >= 4 && pickups.iter().all(|row| (row.position.unwrap().x - 500.0).abs() < 40.0));
    assert!(pickups.windows(2).all(|pair| pair[1].time - pair[0].time >= respawn - 0.01));
}

#[test]
fn the_agent_dies_as_often_as_the_player_and_meets_their_rival() {
    let deaths = DUEL.recording.runs().iter().filter(|run| run.end == RunEnd::Death).count();
    let mut world = DUEL.world(0);
    let (mut spawns, mut sightings) = (0, 0);
    for _ in 0..DUEL.recording.frame_count() {
        world.advance(&Controls::default());
        spawns += usize::from(world.state().spawned);
        sightings += usize::from(world.state().rival.is_some());
    }
    assert!(deaths > 0 && spawns == deaths);
    assert_eq!(sightings, DUEL.recording.states().filter(|state| state.rival.is_some()).count());
}

#[test]
fn the_play_has_the_trace_s_rate_and_columns() {
    let trace = CIRCUIT.play(Navigator::new(CIRCUIT.navigation.clone(), 0), 30.0).trace;
    assert_eq!((trace.rows().len(), trace.rows()[599].time), (600, 29.95));
    assert!(trace.columns().has(Column::Z) && !trace.columns().has(Column::Yaw) && count_tags(&trace, "pickup:") > 0);
    for seconds in [0.0, f64::NAN, 1e12] {
        let refusal = CIRCUIT.world(0).play(&mut |_: &State| Controls::default(), seconds).unwrap_err();
        assert!(refusal.to_string().contains("`seconds`"));
    }
}
