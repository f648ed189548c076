use forecase::imitate::{EdgeKind, Navigation, NavigationConfig, Placement};

use crate::scenes::{ARMOR, CIRCUIT, COIN, SPEED, Scene};

#[test]
fn teleports_and_drops_are_edges_of_their_own_kind() {
    for placement in [Placement::KMeans, Placement::NeuralGas] {
        let scene = Scene::learn(CIRCUIT.recording.clone(), &NavigationConfig { placement, ..Default::default() });
        let map = scene.navigation.map();
        let waypoints: Vec<_> = map.waypoints().collect();
        for edge in map.edges() {
            let (from, to) = (waypoints[usize::from(edge.from)], waypoints[usize::from(edge.to)]);
            assert_eq!(edge.kind == EdgeKind::Teleport, from.distance(to) > 2.0 * SPEED, "{edge:?}");
            assert!(edge.kind != EdgeKind::Drop || (from.x > 900.0 && from.y > 900.0 && to.z < from.z), "{edge:?}");
        }
        for kind in [EdgeKind::Walk, EdgeKind::Drop, EdgeKind::Teleport] {
            assert!(map.edges().iter().any(|edge| edge.kind == kind), "{placement:?} has no {kind:?}");
        }
    }
}

#[test]
fn items_are_anchors_with_learned_respawn_times() {
    let navigation = &CIRCUIT.navigation;
    let lap = CIRCUIT.recording.seconds() / 12.0;
    let items: Vec<_> = navigation.map().items().collect();
    assert_eq!(items.len(), 2);
    for (item, (name, place, laps)) in items.iter().zip([("coin", COIN, 1.0), ("armor", ARMOR, 2.0)]) {
        assert_eq!(navigation.names().name(item.kind), name);
        assert!(item.position.distance(place) < 10.0 && (item.respawn - laps * lap).abs() < 0.1, "{item:?}");
        assert!(navigation.map().waypoints().any(|waypoint| waypoint.distance(item.position) < 0.01));
    }
}

#[test]
fn edges_are_one_way_unless_asked() {
    let has_reverses = |navigation: &Navigation| {
        let edges = navigation.map().edges();
        edges.iter().all(|edge| edges.iter().any(|other| (other.from, other.to) == (edge.to, edge.from)))
    };
    let two_way = Navigation::learn(&CIRCUIT.recording, &NavigationConfig { two_way: true, ..Default::default() });
    assert!(has_reverses(&two_way.unwrap()) && !has_reverses(&CIRCUIT.navigation));
}

#[test]
fn a_bad_spacing_or_a_short_slice_is_refused() {
    let config = NavigationConfig { spacing: f64::NAN, ..Default::default() };
    assert!(Navigation::learn(&CIRCUIT.recording, &config).unwrap_err().to_string().contains("`spacing`"));
    let refusal = Navigation::learn(&CIRCUIT.recording.slice(0..0), &NavigationConfig::default()).unwrap_err();
    assert!(refusal.to_string().contains("too short"));
}
