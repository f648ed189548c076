//! Recordings with known habits.

use std::sync::{Arc, LazyLock};

use forecase::DVec3;
use forecase::imitate::agent::{AgentConfig, AgentModel};
use forecase::imitate::{Controller, Recording, Rival, State};
use forecase::trace::{Record, Trace, TraceBuilder};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const DUEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv");
pub const TICK: f64 = 0.05;

pub static PLAYER: LazyLock<Recording> = LazyLock::new(|| Recording::new(&[Trace::open(DUEL).unwrap()], "p1").unwrap());
pub static MODEL: LazyLock<Arc<AgentModel>> =
    LazyLock::new(|| Arc::new(AgentModel::learn(&PLAYER, &AgentConfig::default()).unwrap()));

/// The first 70% of a recording, and the rest.
pub fn split(recording: &Recording) -> (Recording, Recording) {
    let frames = recording.frame_count();
    (recording.slice(0..frames * 7 / 10), recording.slice(frames * 7 / 10..frames))
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn polar(radius: f64, angle: f64) -> DVec3 {
    DVec3::new(libm::cos(angle), libm::sin(angle), 0.0) * radius
}

pub fn wrap_degrees(angle: f64) -> f64 {
    libm::remainder(angle, 360.0)
}

pub fn bearing(line: DVec3) -> f64 {
    libm::atan2(line.y, line.x).to_degrees()
}

/// A target in metres that sweeps to and fro, and between 3 and 13 m from the origin.
pub fn target(time: f64) -> Rival {
    let at = |time: f64| polar(8.0 + 5.0 * libm::sin(time / 3.0), 0.6 * libm::sin(time * 1.1));
    Rival { position: at(time), velocity: (at(time) - at(time - TICK)) / TICK, ..Rival::default() }
}

/// The point that the archer aims at.
pub fn ahead_of(target: &Rival) -> DVec3 {
    target.position + target.velocity * 0.3
}

/// In 2D: `ada` paces near the origin, leads [`target`] with a wobble of about 1.5°, and shoots twice a second.
/// She uses a sling within 8 m, and a bow beyond.
pub fn archer() -> Recording {
    let (mut builder, mut random, mut wobble) = (TraceBuilder::default(), Pcg32::seed_from_u64(1), 0.0);
    for tick in 0..2400 {
        let time = f64::from(tick) * TICK;
        let (position, target) = (pacing(time), target(time));
        wobble = 0.8 * wobble + random.random_range(-1.5..1.5);
        let weapon = if target.position.length() < 8.0 { "sling" } else { "bow" };
        let (yaw, fire) = (Some(bearing(ahead_of(&target) - position) + wobble), Some(tick % 10 == 0));
        builder
            .push(Record { time, entity: "ada", position: Some(position), yaw, weapon, fire, ..Record::default() })
            .unwrap();
        builder.push(Record { time, entity: "bob", position: Some(target.position), ..Record::default() }).unwrap();
    }
    Recording::new(&[builder.finish()], "ada").unwrap()
}

fn pacing(time: f64) -> DVec3 {
    polar(0.5, time * 4.0)
}

/// Lets `controller` aim from the archer's path for a minute, at `rate` frames a second.
pub fn shoot(controller: &mut impl Controller, rate: u32) -> Vec<State> {
    let mut state = State { yaw: 120.0, ..State::default() };
    let play = |frame| {
        let time = f64::from(frame) / f64::from(rate);
        let velocity = (pacing(time) - pacing(time - TICK)) / TICK;
        let now = State { time, position: pacing(time), velocity, rival: Some(target(time)), ..state };
        let controls = controller.step(&now);
        state = State { yaw: controls.yaw, fire: controls.fire, weapon: controls.weapon.or(now.weapon), ..now };
        now
    };
    (0..60 * rate).map(play).collect()
}

/// `ada` circles a standing `bob` anticlockwise at 300 units, facing him, around `centre`.
pub fn circler(centre: DVec3) -> Recording {
    let (mut builder, mut random) = (TraceBuilder::default(), Pcg32::seed_from_u64(2));
    let (mut offset, mut wobble) = (polar(300.0, 0.0), 0.0);
    for tick in 0..2400 {
        let time = f64::from(tick) * TICK;
        let outwards = (300.0 - offset.length()) * 2.0 + random.random_range(-150.0..150.0);
        offset += (DVec3::Z.cross(offset.normalize()) * 300.0 + offset.normalize() * outwards) * TICK;
        wobble = 0.7 * wobble + random.random_range(-2.0..2.0);
        let (position, yaw) = (Some(centre + offset), Some(bearing(-offset) + wobble));
        builder.push(Record { time, entity: "ada", position, yaw, ..Record::default() }).unwrap();
        builder.push(Record { time, entity: "bob", position: Some(centre), ..Record::default() }).unwrap();
    }
    Recording::new(&[builder.finish()], "ada").unwrap()
}

/// The duel, with each row passed through `change`.
pub fn altered_duel(change: impl for<'a> Fn(Record<'a>) -> Option<Record<'a>>) -> Recording {
    let (trace, mut builder) = (Trace::open(DUEL).unwrap(), TraceBuilder::default());
    trace.rows().iter().filter_map(|row| change(trace.record(row))).for_each(|record| builder.push(record).unwrap());
    Recording::new(&[builder.finish()], "p1").unwrap()
}
