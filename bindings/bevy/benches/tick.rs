//! Prints the nanoseconds that a tick takes through the plugin, with the schedule's own cost.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_forecase::Forecast;
use forecase_reference::{AHEAD, REPLAYS, frames};

#[path = "../tests/plugin/stage.rs"]
mod stage;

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
    let fastest = (0..REPLAYS).map(replay).min().unwrap_or_default();
    let rust = forecase_reference::rust_time_per_tick(&sightings);
    println!("{} (Rust in this process: {rust:.0})", fastest.as_nanos() / sightings.len() as u128);
}
