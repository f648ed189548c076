//! What a navmesh does to a forecast.

use forecase::navmesh::{Navmesh, NavmeshData};
use forecase::{Forecast, Sighting, Tracker};

const DOOR: u32 = 1;

/// The forecast at x = 10 for a steady walk east along a corridor, which has a door at x = 20 and ends at `end`.
fn walker(is_closed: bool, end: f64) -> Forecast {
    let corners = |[from, to]: [f64; 2]| [[from, -2.0, 0.0], [to, -2.0, 0.0], [to, 2.0, 0.0], [from, 2.0, 0.0]];
    let vertices = [[-20.0, 20.0], [20.0, 21.0], [21.0, end]].into_iter().flat_map(corners).collect();
    let data = NavmeshData { vertices, indices: (0..12).collect(), sizes: vec![4; 3], ..NavmeshData::default() };
    let mut tracker = Tracker::default();
    tracker.set_navmesh(Some(Navmesh::new(data).unwrap())).unwrap();
    tracker.navmesh_mut().unwrap().set_closed(DOOR, is_closed).unwrap();
    for frame in 0..=121 {
        let time = f64::from(frame - 1) / 60.0;
        tracker.observe(Sighting::new(time, 1, [5.0 * time, 0.0])).unwrap();
    }
    tracker.forecast(1).unwrap().clone()
}

#[test]
fn a_steady_walker_is_exact_while_the_way_is_open() {
    let forecast = walker(false, 100.0);
    assert!((forecast.position_in(4.0).x - 30.0).abs() < 0.01);
}

#[test]
fn a_forecast_stops_at_a_closed_door_and_at_a_wall() {
    for (forecast, stop) in [(walker(true, 100.0), 20.0), (walker(false, 25.0), 25.0)] {
        assert!((forecast.position_in(1.0).x - 15.0).abs() < 0.01);
        for seconds in [4.0, 5.0, 30.0] {
            let places = forecast.whereabouts(2.0 + seconds).map(|place| place.position);
            for position in places.chain([forecast.position_in(seconds)]) {
                assert!((position.x - stop).abs() < 1.0, "{seconds} s: {position}");
            }
            assert!(forecast.radius_in(seconds, 0.9) > 1.0, "they may turn back");
        }
    }
}
