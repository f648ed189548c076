//! Searching for a player who has left sight.

mod bad_input;
mod budget;
#[cfg(feature = "cli")]
mod command;
mod guards;
mod places;
#[cfg(feature = "arena")]
mod stealth;

use forecase::navmesh::{Navmesh, NavmeshData};
use forecase::{DVec3, Search, Sighting, Tracker, TrackerConfig};

const PLAYER: u64 = 1;
const SPEED: f64 = 5.0;

/// Level rectangles, each `[x0, y0, x1, y1]`.
fn rectangles(rectangles: &[[f64; 4]]) -> NavmeshData {
    let corners = |&[x0, y0, x1, y1]: &[f64; 4]| [[x0, y0, 0.0], [x1, y0, 0.0], [x1, y1, 0.0], [x0, y1, 0.0]];
    NavmeshData {
        vertices: rectangles.iter().flat_map(corners).collect(),
        indices: (0..4 * rectangles.len() as u32).collect(),
        sizes: vec![4; rectangles.len()],
        ..NavmeshData::default()
    }
}

const NORTH_DOOR: u32 = 2;

/// A corridor east along y = 0 to a fork at x = 20. One arm goes north, through a door, and the other south.
fn fork() -> NavmeshData {
    rectangles(&[[-20.0, -2.0, 18.0, 2.0], [18.0, -60.0, 22.0, 4.0], [18.0, 4.0, 22.0, 5.0], [18.0, 5.0, 22.0, 60.0]])
}

fn tracker_on(data: Option<NavmeshData>) -> Tracker {
    let up = data.as_ref().map(|data| data.up).unwrap_or_default();
    let mut tracker = Tracker::new(TrackerConfig { up, ..TrackerConfig::default() }).unwrap();
    tracker.set_navmesh(data.map(|data| Navmesh::new(data).unwrap())).unwrap();
    tracker
}

/// Shows `seconds` of a run that starts at the time `start`, from x = 0 to the fork and then to that `side` in y.
fn run(tracker: &mut Tracker, start: f64, seconds: f64, side: f64) {
    for frame in 0..=(seconds * 20.0) as u32 {
        let way = SPEED * f64::from(frame) / 20.0;
        let position = [way.min(20.0), side * (way - 20.0).max(0.0)];
        tracker.observe(Sighting::new(start + f64::from(frame) / 20.0, PLAYER, position)).unwrap();
    }
}

/// A search for a player who was last seen at time 2, at x = 10, running towards the fork.
fn lost_on(data: Option<NavmeshData>) -> (Tracker, Search) {
    let (mut tracker, mut search) = (tracker_on(data), Search::default());
    run(&mut tracker, 0.0, 2.0, 0.0);
    tracker.start_search(&mut search, PLAYER).unwrap();
    (tracker, search)
}

fn chance(search: &Search, is_there: impl Fn(DVec3) -> bool) -> f64 {
    search.cells().filter(|cell| is_there(cell.position)).map(|cell| cell.chance).sum()
}
