use forecase::imitate::{Controller, Motion, NavigationConfig, Navigator, State, Strategy};

use crate::scenes::{ARMOR, CIRCUIT, COIN, DUEL, Scene, count_tags};

#[test]
fn every_strategy_keeps_collecting_items() {
    for strategy in Strategy::ALL {
        let scene = Scene::learn(DUEL.recording.clone(), &NavigationConfig { strategy, ..Default::default() });
        let theirs = scene.recording.states().flat_map(|state| state.pickups.iter()).count();
        let play = scene.play(Navigator::new(scene.navigation.clone(), 1), scene.recording.seconds());
        let its = count_tags(&play.trace, "pickup:");
        assert!(its * 2 > theirs, "{strategy:?} took {its}, and the player {theirs}");
    }
}

#[test]
fn a_taken_item_attracts_nothing_until_it_is_due_back() {
    let navigation = &CIRCUIT.navigation;
    let node = |item| navigation.map().waypoints().position(|waypoint| waypoint.distance(item) < 10.0).unwrap();
    let coin_over_armor = |navigator: &Navigator| {
        let utilities: Vec<f64> = navigator.utilities().collect();
        utilities[node(COIN)] - utilities[node(ARMOR)]
    };
    let mut navigator = Navigator::new(navigation.clone(), 0).with_motion(Motion::Waypoints);
    let mut taking = State { position: COIN, ..State::default() };
    taking.pickups.push(navigation.names().get("coin").unwrap());
    navigator.step(&taking);
    let waiting = |tick: u32| {
        navigator.step(&State { time: f64::from(tick) / 10.0, ..State::default() });
        coin_over_armor(&navigator)
    };
    let preferences: Vec<f64> = (1..200).map(waiting).collect();
    let respawn = (10.0 * navigation.map().items().next().unwrap().respawn) as usize;
    assert!(preferences[..respawn - 5].iter().all(|&it| it < -0.5), "{preferences:.2?}");
    assert!(preferences[respawn + 5] > preferences[respawn - 5] + 0.3, "{preferences:.2?}");
}
