use forecase::{Search, Sight, Tracker};

use crate::{NORTH_DOOR, chance, fork, lost_on, rectangles};

fn watch(tracker: &Tracker, search: &mut Search, frames: std::ops::Range<u32>, sights: &[Sight]) {
    frames.for_each(|frame| tracker.step_search(search, f64::from(frame) / 30.0, sights).unwrap());
}

/// The chance of the north arm beyond its door, and of the south arm.
fn arms(search: &Search) -> [f64; 2] {
    [1.0, -1.0].map(|side| chance(search, |at| at.y * side > 6.0))
}

#[test]
fn a_watched_corridor_keeps_empty_what_lies_beyond() {
    let after = |sights: &[Sight]| {
        let (tracker, mut search) = lost_on(Some(fork()));
        watch(&tracker, &mut search, 60..270, sights);
        assert!((chance(&search, |_| true) - 1.0).abs() < 1e-3);
        arms(&search)
    };
    let (free, guarded) = (after(&[]), after(&[Sight::new([20.0, 7.0], 3.5)]));
    assert!(free[0] > 0.1 && guarded[0] < 0.01 && guarded[1] > 1.1 * free[1], "{free:?} {guarded:?}");
}

#[test]
fn a_glance_does_not_rule_out_those_who_passed_before() {
    let (tracker, mut search) = lost_on(Some(fork()));
    tracker.step_search(&mut search, 9.0, &[Sight::new([20.0, 7.0], 3.5)]).unwrap();
    assert!(chance(&search, |at| at.y > 12.0) > 0.05);
}

#[test]
fn sight_stops_at_walls_and_at_the_edge_of_its_cone() {
    let (tracker, mut search) = lost_on(Some(fork()));
    tracker.step_search(&mut search, 7.0, &[]).unwrap();
    let before: Vec<_> = search.cells().collect();
    tracker.step_search(&mut search, 7.0, &[Sight::new([20.0, 10.0], 100.0).cone([0.0, -1.0], 3.0)]).unwrap();
    for (before, after) in before.iter().zip(search.cells()).filter(|(before, _)| before.chance > 1e-6) {
        let (at, is_cleared) = (before.position, after.chance < 0.1 * before.chance);
        if at.x < 16.0 || at.y > 10.0 || (at.x > 18.0 && at.y < 9.0) {
            assert_eq!(is_cleared, at.x > 18.0 && at.y < 9.0, "{at}");
        }
    }
}

#[test]
fn the_games_own_sight_empties_cells() {
    let (tracker, mut search) = lost_on(None);
    tracker.step_search(&mut search, 7.0, &[]).unwrap();
    let north: Vec<_> = search.cells().enumerate().filter(|(_, cell)| cell.position.y > 1.0).collect();
    assert!(chance(&search, |at| at.y > 1.0) > 0.2);
    north.iter().for_each(|&(cell, _)| search.mark_empty(cell).unwrap());
    tracker.step_search(&mut search, 7.0, &[]).unwrap();
    assert!(chance(&search, |at| at.y > 1.0) < 0.01);
}

#[test]
fn doors_count_whenever_they_close_or_open() {
    let (mut tracker, mut search) = lost_on(Some(fork()));
    tracker.navmesh_mut().unwrap().set_closed(NORTH_DOOR, true).unwrap();
    for is_restarted in [false, true] {
        if is_restarted {
            tracker.start_search(&mut search, crate::PLAYER).unwrap();
        }
        watch(&tracker, &mut search, 60..210, &[]);
        assert_eq!(arms(&search)[0], 0.0);
    }
    // It opens once before the player can have reached it, and once after most would have turned away.
    let mut early = Search::default();
    tracker.start_search(&mut early, crate::PLAYER).unwrap();
    watch(&tracker, &mut early, 60..90, &[]);
    tracker.navmesh_mut().unwrap().set_closed(NORTH_DOOR, false).unwrap();
    watch(&tracker, &mut early, 90..600, &[]);
    watch(&tracker, &mut search, 210..600, &[]);
    let [early, late] = [&early, &search].map(|search| arms(search)[0]);
    assert!(early > 0.02 && late > 0.0 && late < early, "{early} {late}");
}

#[test]
fn a_belief_outlasts_guards_who_see_everything() {
    let (tracker, mut search) = lost_on(Some(rectangles(&[[-20.0, -20.0, 20.0, 20.0]])));
    watch(&tracker, &mut search, 60..1200, &[Sight::new([0.0, 0.0], f64::INFINITY)]);
    assert!((chance(&search, |_| true) - 1.0).abs() < 1e-3);
}
