//! Recordings whose right answers are known.

use std::sync::{Arc, LazyLock};

use forecase::DVec3;
use forecase::imitate::{Controller, Navigation, NavigationConfig, Play, Recording, World};
use forecase::trace::{ReadOptions, Record, Trace, TraceBuilder};
use glam::DVec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const DUEL_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv");
pub const SPEED: f64 = 250.0;
pub const COIN: DVec3 = DVec3::new(500.0, 0.0, 0.0);
pub const ARMOR: DVec3 = DVec3::new(500.0, 1000.0, 0.0);
/// Along the floor, up a ramp, down a drop, and along to a teleporter that leads back to the start.
const CORNERS: [DVec3; 5] = [
    DVec3::ZERO,
    DVec3::new(1000.0, 0.0, 0.0),
    DVec3::new(1000.0, 1000.0, 200.0),
    DVec3::new(960.0, 1000.0, 0.0),
    DVec3::new(0.0, 1000.0, 0.0),
];

/// A recording, and what is learned from it.
pub struct Scene {
    pub recording: Recording,
    pub navigation: Arc<Navigation>,
}

pub static CIRCUIT: LazyLock<Scene> = LazyLock::new(|| Scene::of(&circuit(1.0, DVec3::ZERO), "ada"));
pub static DUEL: LazyLock<Scene> = LazyLock::new(|| Scene::of(&Trace::open(DUEL_FILE).unwrap(), "p1"));

pub static WANDER: LazyLock<Scene> = LazyLock::new(|| Scene::of(&wander(), "ada"));

impl Scene {
    pub fn of(trace: &Trace, entity: &str) -> Self {
        Self::learn(Recording::new([trace], entity).unwrap(), &NavigationConfig::default())
    }

    pub fn learn(recording: Recording, config: &NavigationConfig) -> Self {
        Self { navigation: Arc::new(Navigation::learn(&recording, config).unwrap()), recording }
    }

    pub fn world(&self, seed: u64) -> World {
        World::new(self.navigation.clone(), seed).with_others(&self.recording)
    }

    pub fn play(&self, mut controller: impl Controller, seconds: f64) -> Play {
        self.world(0).play(&mut controller, seconds).unwrap()
    }
}

/// `ada` runs twelve laps of about 13 s, each a little to one side. She takes the coin on each, and armor on every other.
pub fn circuit(unit: f64, origin: DVec3) -> Trace {
    const TICK: f64 = 0.05;
    let mut builder = TraceBuilder::default();
    let mut time = 0.0;
    for lap in 0..12 {
        let mut event = if lap == 0 { "spawn" } else { "teleport" };
        let aside = DVec3::new(1.0, 1.0, 0.0) * f64::from(lap % 5 - 2) * 4.0;
        for leg in CORNERS.windows(2) {
            let steps = (leg[0].distance(leg[1]) / (SPEED * TICK)).round();
            for step in 0..steps as u32 {
                let point = leg[0].lerp(leg[1], f64::from(step) / steps);
                if point.distance(COIN) < 6.0 {
                    event = "pickup:coin";
                } else if point.distance(ARMOR) < 6.0 && lap % 2 == 0 {
                    event = "pickup:armor";
                }
                let position = Some(origin + (point + aside) * unit);
                builder.push(Record { time, entity: "ada", position, event, ..Record::default() }).unwrap();
                (time, event) = (time + TICK, "");
            }
        }
    }
    builder.finish()
}

/// `ada` wanders about a round room for ten minutes, and never repeats herself.
fn wander() -> Trace {
    let mut random = Pcg32::seed_from_u64(1);
    let mut builder = TraceBuilder::default();
    let (mut position, mut course, mut turn) = (DVec2::ZERO, DVec2::X, 0.0);
    for tick in 0..6000 {
        if tick % 4 == 0 {
            turn = random.random_range(-0.3..0.3);
        }
        let is_leaving = position.length() > 400.0 && position.dot(course) > 0.0;
        course = course.rotate(DVec2::from_angle(if is_leaving {
            0.4_f64.copysign(position.perp_dot(course))
        } else {
            turn
        }));
        position += course * SPEED / 10.0;
        let (time, position) = (f64::from(tick) / 10.0, Some(position.extend(0.0)));
        builder.push(Record { time, entity: "ada", position, ..Record::default() }).unwrap();
    }
    builder.finish()
}

/// A trace with `header`, and one line for each of `rows` ticks.
pub fn csv(header: &str, rows: u32, line: impl Fn(u32) -> String) -> Trace {
    let lines: String = (0..rows).map(|tick| line(tick) + "\n").collect();
    Trace::read(format!("{header}\n{lines}").as_bytes(), &ReadOptions::default()).unwrap()
}

pub fn count_tags(trace: &Trace, wanted: &str) -> usize {
    trace.rows().iter().flat_map(|row| trace.tags(row)).filter(|tag| tag.starts_with(wanted)).count()
}
