//! Play for the tests and the benchmark to observe.

use forecase::Sighting;
use forecase::trace::Trace;

pub fn duel() -> Trace {
    Trace::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv")).unwrap()
}

/// `frames` frames at `rate` Hz, of `players` players who each replay a different stretch of `trace`.
pub fn crowd(trace: &Trace, players: usize, rate: f64, frames: usize) -> Vec<Vec<Sighting<'_>>> {
    let rows_of = |entity| trace.rows().iter().filter(|row| row.entity == entity).collect::<Vec<_>>();
    let (paths, tick): (Vec<_>, _) = (trace.entities().map(rows_of).collect(), trace.tick().unwrap());
    let sighting = |frame: usize, player: usize| {
        let path = &paths[player % paths.len()];
        let place = |frame: f64| frame / rate / tick + (player * path.len() / players) as f64;
        let (now, before) = (place(frame as f64), place(frame as f64 - 1.0));
        let (row, next) = (path[now as usize % path.len()], path[(now as usize + 1) % path.len()]);
        let share = if next.events.jumped() { 0.0 } else { now.fract() };
        let mut sighting = trace.sighting(row).team(player as u32 % 2);
        (sighting.time, sighting.player) = (frame as f64 / rate, player as u64);
        sighting.position = row.position.zip(next.position).map(|(from, to)| from.lerp(to, share));
        if before.floor() == now.floor() { sighting.events("") } else { sighting }
    };
    (0..frames).map(|frame| (0..players).map(|player| sighting(frame, player)).collect()).collect()
}
