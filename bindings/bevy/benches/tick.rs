//! Prints the nanoseconds that a tick takes through the plugin, with the schedule's own cost, and without the plugin.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_forecase::Forecast;
use forecase::{Sighting, Tracker};
use forecase_reference::{AHEAD, frames};

#[path = "../tests/plugin/stage.rs"]
mod stage;

/// A timing is the fastest of this many replays.
const REPLAYS: usize = 7;

fn without_plugin(sightings: &[Sighting]) -> Duration {
    let (mut tracker, start) = (Tracker::default(), Instant::now());
    for frame in frames(sightings) {
        tracker.observe_all(frame).expect("the trace is valid");
        for sighting in frame {
            black_box(tracker.forecast(sighting.player).map(|forecast| forecast.position_in(AHEAD)));
        }
    }
    start.elapsed()
}

fn main() {
    let trace = forecase_reference::trace();
    let sightings: Vec<_> = forecase_reference::sightings(&trace).into_iter().map(stage::in_bevys_precision).collect();
    let replay = |_| {
        let (mut stage, mut total) = (stage::Stage::new(), Duration::ZERO);
        let mut forecasts = stage.app.world_mut().query::<&Forecast>();
        for frame in frames(&sightings) {
            stage.set(frame);
            let (world, start) = (stage.app.world_mut(), Instant::now());
            world.run_schedule(PostUpdate);
            forecasts.iter(world).for_each(|forecast| _ = black_box(forecast.position_in(AHEAD as f32)));
            total += start.elapsed();
        }
        total
    };
    let per_tick = |fastest: Option<Duration>| fastest.unwrap_or_default().as_nanos() / sightings.len() as u128;
    println!("Bevy {}", per_tick((0..REPLAYS).map(replay).min()));
    println!("Rust {}", per_tick((0..REPLAYS).map(|_| without_plugin(&sightings)).min()));
}
