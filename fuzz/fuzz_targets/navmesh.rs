//! The reader of navmeshes, and what runs on one.
#![no_main]

use forecase::navmesh::Navmesh;
use forecase::{DVec3, Search, Sight, Sighting, Tracker, TrackerConfig, Up};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(navmesh) = Navmesh::from_obj(text, Up::Z) else { return };
    let start = navmesh.nearest_point([1.0, 1.0]).unwrap_or_default();
    let mut tracker = Tracker::new(TrackerConfig { capacity: 64, ..TrackerConfig::default() }).unwrap();
    tracker.set_navmesh(Some(navmesh)).unwrap();
    for time in (0..8).map(|frame| f64::from(frame) / 10.0) {
        if tracker.observe(Sighting::new(time, 1, start + DVec3::new(5.0, 2.0, 0.0) * time)).is_err() {
            return;
        }
        assert!(tracker.forecast(1).unwrap().position_in(2.0).is_finite());
    }
    let mut search = Search::default();
    tracker.start_search(&mut search, 1).unwrap();
    tracker.step_search(&mut search, 3.0, &[Sight::new(start, 4.0)]).unwrap();
    assert!(search.places(3, 2.0).unwrap().iter().all(|place| place.position.is_finite()));
});
