//! Joining, locating and walking.

use forecase::navmesh::{Navmesh, NavmeshData};
use forecase::{DVec3, Up};
use proptest::prelude::*;

use crate::{house, rectangles};

fn graph(navmesh: &Navmesh) -> Vec<Vec<u32>> {
    let sorted = |polygon| navmesh.neighbours_of(polygon).collect::<std::collections::BTreeSet<_>>();
    (0..navmesh.polygon_count() as u32).map(|polygon| sorted(polygon).into_iter().collect()).collect()
}

#[test]
fn a_level_is_the_same_in_any_unit_axes_place_and_winding() {
    type Turn = fn([f64; 3]) -> [f64; 3];
    let turns: [(Up, Turn); 4] = [
        (Up::Z, |point| point),
        (Up::Y, |[x, y, z]| [x, z, y]),
        (Up::X, |[x, y, z]| [z, x, y]),
        (Up::NegativeY, |[x, y, z]| [x, -z, y]),
    ];
    for (up, turn) in turns {
        for (unit, shift) in [(1.0, 0.0), (1e-4, 0.0), (1e5, 0.0), (1.0, 1e9)] {
            let at = |point: [f64; 3]| turn(point).map(|value| value * unit + shift);
            let data = house();
            let (vertices, links) = (data.vertices.iter().copied().map(at).collect(), vec![data.links[0].map(at)]);
            let navmesh = Navmesh::new(NavmeshData { up, vertices, links, ..data }).unwrap();
            assert_eq!(graph(&navmesh), [vec![1, 2], vec![0, 3], vec![0, 3], vec![1, 2], vec![0]]);
            assert!(navmesh.is_clear(at([1.0, 2.0, 0.0]), at([19.0, 2.0, 0.3])));
            assert!(navmesh.is_clear(at([19.0, 8.0, 0.3]), at([1.0, 8.0, 0.0])));
            assert!(!navmesh.is_clear(at([1.0, 5.0, 0.0]), at([19.0, 5.0, 0.3])), "a wall");
            assert!(!navmesh.is_clear(at([8.0, 5.0, 0.0]), at([1.0, 5.0, 4.0])), "another floor");
            let nearest = navmesh.nearest_point(at([90.0, 5.0, 1.0])).unwrap();
            assert!(nearest.distance(at([20.0, 5.0, 0.3]).into()) < 1e-3 * unit);
        }
    }
}

#[test]
fn a_jumping_player_keeps_the_floor_below() {
    let navmesh = Navmesh::new(house()).unwrap();
    let polygons = [0.0, 1.0, 2.5, 3.9, 4.0, 9.0].map(|z| navmesh.polygon_at([2.0, 5.0, z]).unwrap());
    assert_eq!(polygons, [0, 0, 0, 4, 4, 4]);
}

#[test]
fn low_storeys_of_large_polygons_stay_apart() {
    let storeys = [0.0, 3.0].map(|z| [[0.0, 0.0, 50.0, 50.0, z], [50.0, 0.0, 100.0, 50.0, z]]);
    let navmesh = Navmesh::new(rectangles(storeys.as_flattened())).unwrap();
    assert_eq!(graph(&navmesh), [[1], [0], [3], [2]]);
    assert_eq!([0.0, 1.0, 3.0].map(|z| navmesh.polygon_at([9.0, 9.0, z]).unwrap()), [0, 0, 2]);
}

#[test]
fn corners_gaps_and_ledges_do_not_join() {
    let first = [0.0, 0.0, 9.0, 9.0, 0.0];
    let joins =
        |other, step| graph(&Navmesh::new(NavmeshData { step, ..rectangles(&[first, other]) }).unwrap()) == [[1], [0]];
    assert!(joins([9.1, 0.0, 18.0, 9.0, 1.0], None));
    assert!(!joins([9.1, 0.0, 18.0, 9.0, 1.0], Some(0.5)));
    assert!(!joins([9.0, 9.0, 18.0, 18.0, 0.0], None));
    assert!(!joins([9.5, 0.0, 18.0, 9.0, 0.0], None));
    assert!(!joins([9.0, 0.0, 18.0, 9.0, 4.0], None));
}

#[test]
fn a_ramp_has_its_height_everywhere() {
    let corners = [(0.0, 0.0), (2.0, 0.0), (4.0, 0.0), (6.0, 2.0), (6.0, 4.0), (3.0, 6.0), (0.0, 4.0)];
    let vertices = corners.map(|(x, y)| [x, y, 0.5 * x]).to_vec();
    let data = NavmeshData { vertices, indices: (0..7).collect(), sizes: vec![7], ..NavmeshData::default() };
    let navmesh = Navmesh::new(data).unwrap();
    for [x, y] in [[1.0, 0.1], [5.0, 3.0], [3.0, 5.0], [0.5, 3.0]] {
        let floor = DVec3::new(x, y, 0.5 * x);
        assert!(navmesh.nearest_point(floor + DVec3::Z).unwrap().distance(floor) < 1e-4);
        assert!(navmesh.is_clear([3.0, 0.5, 1.5], floor));
    }
}

#[test]
fn a_closed_door_stops_walks_and_links_and_is_saved() {
    let mut navmesh = Navmesh::new(house()).unwrap();
    navmesh.set_closed(1, true).unwrap();
    let mut navmesh: Navmesh = postcard::from_bytes(&postcard::to_stdvec(&navmesh).unwrap()).unwrap();
    assert_eq!(NavmeshData::from(navmesh.clone()), NavmeshData { closed: vec![1], ..house() });
    assert!(!navmesh.is_clear([5.0, 2.0], [19.0, 2.0, 0.3]));
    assert_eq!((&graph(&navmesh)[0], navmesh.polygon_at([10.5, 2.0])), (&vec![2], Some(0)));
    navmesh.set_closed(1, false).unwrap();
    assert!(navmesh.is_clear([5.0, 2.0], [19.0, 2.0, 0.3]));
    (0..4).for_each(|polygon| navmesh.set_closed(polygon, true).unwrap());
    assert_eq!(navmesh.neighbours_of(4).count(), 0);
    navmesh.set_closed(4, true).unwrap();
    assert_eq!(navmesh.nearest_point([1.0, 1.0]), None);
}

#[test]
fn queries_do_not_allocate() {
    let mut navmesh = Navmesh::new(house()).unwrap();
    let allocations = allocation_counter::measure(|| {
        navmesh.set_closed(2, true).unwrap();
        assert!(navmesh.is_clear([1.0, 2.0], [19.0, 2.0, 0.3]));
        assert_eq!(navmesh.neighbours_of(navmesh.polygon_at([99.0, 5.0]).unwrap()).count(), 1);
    });
    assert_eq!(allocations.count_total, 0);
}

proptest! {
    #[test]
    fn a_maze_of_tiles_agrees_with_brute_force(
        is_floor in prop::collection::vec(prop::bool::weighted(0.8), 64),
        from in [-3.0..11.0, -3.0..11.0f64],
        to in [0.0..8.0, 0.0..8.0f64],
    ) {
        let tiles = (0..64).filter(|&tile| is_floor[tile]).map(|tile| DVec3::new((tile % 8) as f64, (tile / 8) as f64, 0.0));
        let floors: Vec<_> = tiles.clone().map(|low| [low.x, low.y, low.x + 1.0, low.y + 1.0, 0.0]).collect();
        let navmesh = Navmesh::new(rectangles(&floors)).unwrap();
        let distance = |point: DVec3| {
            tiles.clone().map(|low| point.clamp(low, low + 1.0).distance(point)).fold(f64::MAX, f64::min)
        };
        let [from, to] = [from, to].map(|[x, y]| DVec3::new(x, y, 0.0));
        let start = navmesh.nearest_point(from).unwrap();
        prop_assert!((start.distance(from) - distance(from)).abs() < 1e-4);
        let strays = |shift: DVec3| (0..=400).map(|step| distance(start.lerp(to, f64::from(step) / 400.0) + shift)).fold(0.0, f64::max);
        if navmesh.is_clear(start, to) {
            prop_assert!(strays(DVec3::ZERO) < 0.03);
        } else {
            let aside = (to - start).cross(DVec3::Z).normalize() * 0.03;
            prop_assert!([DVec3::ZERO, aside, -aside].into_iter().any(|shift| strays(shift) > 0.0));
        }
    }
}
