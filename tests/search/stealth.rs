use forecase::arena::{Hider, Hunter, Map, Stealth};

/// The mean seconds that each kind of hunter takes, over two maps and five seeds.
fn seconds_to_find(hider: Hider) -> [f64; 3] {
    let seconds = [Hunter::LastKnown, Hunter::Occupancy, Hunter::Search].map(|hunter| {
        let series = ["rooms", "yard"].into_iter().flat_map(|name| {
            (1..=5).map(move |seed| Stealth { map: Map::built_in(name).unwrap(), seed, ..Stealth::default() })
        });
        series.map(|stealth| stealth.seconds_to_find(hider, hunter)).sum::<f64>() / 10.0
    });
    println!("{hider:?}: {seconds:.2?}");
    seconds
}

#[test]
fn a_player_with_habits_is_found_in_four_fifths_of_an_occupancy_maps_time() {
    let [last_known, occupancy, search] = seconds_to_find(Hider::Habits);
    assert!(search <= 0.8 * occupancy && occupancy < last_known);
}

#[test]
fn a_random_walker_is_found_no_later() {
    let [_, occupancy, search] = seconds_to_find(Hider::Random);
    assert!(search <= occupancy);
}

#[test]
fn a_maps_navmesh_has_its_walls() {
    let map: Map = "S.#.S\n.....".parse().unwrap();
    let (navmesh, [from, to]) = (map.navmesh(), [0, 1].map(|spawn| map.spawns()[spawn]));
    assert!(navmesh.polygon_count() == 9 && !navmesh.is_clear(from, to) && navmesh.is_clear([9.0, 9.0], [300.0, 9.0]));
}
