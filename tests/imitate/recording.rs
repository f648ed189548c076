use forecase::imitate::{Recording, RunEnd};
use forecase::trace::Trace;

use crate::scenes::{CIRCUIT, SPEED, csv};

fn seconds(tick: u32) -> f64 {
    f64::from(tick) / 10.0
}

fn refusal(trace: &Trace, entity: &str) -> String {
    Recording::new([trace], entity).unwrap_err().to_string()
}

#[test]
fn the_rate_and_the_scale_are_learned() {
    assert_eq!((CIRCUIT.recording.tick(), CIRCUIT.recording.runs().len()), (0.05, 12));
    assert!((CIRCUIT.recording.speed() / SPEED - 1.0).abs() < 0.01);
}

#[test]
fn runs_end_at_deaths_gaps_and_unlabelled_teleports_but_not_at_a_dropped_row() {
    let trace = csv("time,entity,x,y,event", 600, |tick| match tick {
        50 | 300..320 => format!("{},bob,0,0,", seconds(tick)),
        100 => format!("{},ada,{tick},0,death", seconds(tick)),
        _ => format!("{},ada,{tick},{},", seconds(tick), if tick < 200 { 0 } else { 500 }),
    });
    let recording = Recording::new([&trace], "ada").unwrap();
    let runs: Vec<_> = recording.runs().iter().map(|run| (run.states.len(), run.end)).collect();
    assert_eq!(runs, [(101, RunEnd::Death), (99, RunEnd::Teleport), (100, RunEnd::Lost), (280, RunEnd::Lost)]);
    assert!((recording.runs()[0].states[50].position.x - 50.0).abs() < 1e-6);
    assert!(recording.runs()[1].states[0].spawned && recording.runs()[2].states[0].teleported);
}

#[test]
fn uneven_rows_are_resampled_and_keep_every_pickup() {
    let trace = csv("time,entity,x,y,event", 600, |tick| {
        let time = seconds(tick) + f64::from(tick % 3) * 0.03;
        format!("{time},ada,{},0,{}", time * 7.0, if tick % 7 == 0 { "pickup:coin" } else { "" })
    });
    let recording = Recording::new([&trace], "ada").unwrap();
    let states = &recording.runs()[0].states;
    assert!(states[..states.len() - 1].iter().all(|state| (state.velocity.x - 7.0).abs() < 0.7));
    assert_eq!(states.iter().flat_map(|state| state.pickups.iter()).count(), 86);
}

#[test]
fn empty_cells_keep_the_last_yaw() {
    let trace = csv("time,entity,x,y,yaw", 300, |tick| {
        format!("{},ada,{tick},0,{}", seconds(tick), if tick % 5 == 0 { "90" } else { "" })
    });
    assert!(Recording::new([&trace], "ada").unwrap().states().all(|state| state.yaw == 90.0));
}

#[test]
fn without_yaw_the_player_faces_their_way_even_after_a_teleport() {
    let trace = csv("time,entity,x,y", 600, |tick| format!("{},ada,0,{}", seconds(tick), tick % 200));
    let recording = Recording::new([&trace], "ada").unwrap();
    assert!(recording.runs().len() == 3 && recording.states().all(|state| state.yaw == 90.0));
}

#[test]
fn the_rival_is_the_nearest_entity_of_another_team() {
    let trace = csv("time,entity,team,x,y", 900, |row| {
        let (name, y) = [("ada,red", 0), ("mate,red", 1), ("foe,blue", 50)][row as usize % 3];
        format!("{},{name},{},{y}", seconds(row / 3), row / 3)
    });
    let recording = Recording::new([&trace], "ada").unwrap();
    assert!(recording.states().all(|state| state.rival.unwrap().position.y == 50.0));
}

#[test]
fn what_cannot_be_learned_from_says_why() {
    let walk = |rows| csv("time,entity,x,y", rows, |tick| format!("{},ada,{tick},0", seconds(tick)));
    assert_eq!(refusal(&walk(300), "eve"), "there is no entity `eve` in the trace; it has ada");
    for rows in [1, 2, 100] {
        assert!(refusal(&walk(rows), "ada").starts_with("the trace is too short"));
    }
    let actions = csv("time,entity,action", 300, |tick| format!("{},ada,rock", seconds(tick)));
    assert!(refusal(&actions, "ada").contains("no `x` column"));
    let idle = csv("time,entity,x,y", 300, |tick| format!("{},ada,5,5", seconds(tick)));
    assert!(refusal(&idle, "ada").contains("never moves"));
}
