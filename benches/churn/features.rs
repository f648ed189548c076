//! Keys like the tracker's, from the trace or folder of traces in `FORECASE_TRACE`.

use std::array::from_fn;
use std::path::{Path, PathBuf};

use forecase::trace::{Row, Trace};
use forecase::{DVec3, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// Rows of history behind each key.
const HISTORY: usize = 10;
/// The most that [`Play::nudged`] moves a feature. Neighbours are about a thousand times as far apart.
const NUDGE: f32 = 0.0005;

/// One row's features: 12 of motion in the mover's frame, then 12 of place in the world's.
type Features = [f32; 24];

pub struct Play(Vec<Features>);

impl Play {
    /// Falls back on the synthetic duel in `repository`.
    pub fn open(repository: &str) -> Self {
        let synthetic = || Path::new(repository).join("data/synthetic_duel.csv");
        let path = std::env::var_os("FORECASE_TRACE").map_or_else(synthetic, PathBuf::from);
        let mut files: Vec<_> = match path.read_dir() {
            Ok(folder) => folder.map(|entry| entry.expect("a readable folder").path()).collect(),
            Err(_) => vec![path],
        };
        files.sort();
        let open = |file| Trace::open(file).unwrap_or_else(|error| panic!("{error}"));
        Self(files.iter().flat_map(|file| features(&open(file))).collect())
    }

    /// The same play with no value repeated. Repeats make kiddo slow, and make it refuse keys that the others hold.
    pub fn nudged(mut self) -> Self {
        let mut random = Pcg32::seed_from_u64(0);
        self.0.iter_mut().flatten().for_each(|value| *value += random.random_range(-NUDGE..NUDGE));
        self
    }

    /// Position and velocity on the ground for 4 dimensions, motion for 12, and everything for 24.
    ///
    /// Play that is too short is repeated, each time stretched differently, so that no key is a copy.
    pub fn keys<const D: usize>(&self, count: usize) -> Vec<[f32; D]> {
        assert!(!self.0.is_empty(), "the trace needs positions");
        let first = if D == 4 { 12 } else { 0 };
        let key = |row: usize| {
            let (repeat, features) = (row / self.0.len(), &self.0[row % self.0.len()]);
            from_fn(|axis| features[first + axis] * (1.0 + 0.3 * libm::sinf((repeat * (7 + 10 * axis)) as f32)))
        };
        (0..count).map(key).collect()
    }
}

fn features(trace: &Trace) -> Vec<Features> {
    let mut paths: Vec<Vec<&Row>> = Vec::new();
    let mut windows = Vec::new();
    for row in trace.rows().iter().filter(|row| row.position.is_some()) {
        let known = paths.iter().position(|path| path[0].entity == row.entity);
        let rival = paths.iter().find(|path| path[0].entity != row.entity).and_then(|path| path.last()?.position);
        let Some(path) = known.map(|index| &mut paths[index]) else {
            paths.push(vec![row]);
            continue;
        };
        if row.events.jumped() || path.last().is_some_and(|last| row.time - last.time > 0.5) {
            path.clear();
        }
        path.push(row);
        if let Some(window) = path.last_chunk::<{ HISTORY + 1 }>() {
            windows.push((*window, rival));
        }
    }
    let steps = windows.iter().map(|(window, _)| velocity(window, 1).length_squared()).filter(|&step| step > 0.0);
    let unit = (steps.clone().sum::<f32>() / steps.count() as f32).sqrt();
    windows.iter().map(|(window, rival)| describe(window, *rival, unit)).collect()
}

fn velocity(window: &[&Row; HISTORY + 1], rows: usize) -> Vec3 {
    let position = |back: usize| window[HISTORY - back].position.unwrap_or_default();
    (position(0) - position(rows)).as_vec3() / rows as f32
}

fn describe(window: &[&Row; HISTORY + 1], rival: Option<DVec3>, unit: f32) -> Features {
    let heading = |back: usize| {
        let (sin, cos) = libm::sincosf(window[HISTORY - back].yaw.unwrap_or(0.0).to_radians() as f32);
        Vec3::new(cos, sin, 0.0)
    };
    let (here, facing) = (window[HISTORY].position.unwrap_or_default(), heading(0));
    let own = |world: Vec3| Vec3::new(facing.dot(world), facing.cross(world).z, world.z);
    let [step, two, ten] = [1, 2, HISTORY].map(|rows| velocity(window, rows) / unit);
    let [turn, slow_turn] =
        [1, 4].map(|back| 2.8 * libm::atan2f(own(heading(back)).y, own(heading(back)).x) / back as f32);
    let (push, rival) = (step - two, rival.map_or(Vec3::ZERO, |rival| (rival - here).as_vec3().normalize_or_zero()));
    let place = 0.12 * here.as_vec3() / unit;
    let pairs = [
        own(step),
        3.2 * own(push),
        0.3 * own(push).normalize_or_zero(),
        0.3 * own(ten),
        Vec3::new(turn, slow_turn, 0.0),
        Vec3::new(own(step).z, 0.2 * own(rival).y, 0.0),
        place,
        1.6 * step,
        Vec3::new(2.0 * place.z, 1.6 * step.z, 0.0),
        0.3 * ten,
        0.4 * facing,
        0.25 * rival,
    ];
    from_fn(|axis| pairs[axis / 2][axis % 2])
}
