//! Exports a search's cells and where the player went, for `search.py`, as little-endian `f32`.
//!
//! The arguments are `names`, or TRACE HORIZON UNTIL SHOWN SEED COUNT OUTPUT [NAVMESH]. The share UNTIL of the trace is
//! replayed; SHOWN is `glimpses`, `whole` or `bare`, which is glimpses without facing, team or action. About COUNT examples are written.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};

use forecase::navmesh::Navmesh;
use forecase::trace::{Row, Trace};
use forecase::{Search, Tracker, TrackerConfig, Up};
use rand::RngExt;
use rand_pcg::Pcg32;

/// A player unseen for longer has left the path that they were on.
const GAP: f64 = 0.5;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [trace, horizon, until, shown, seed, count, output, navmesh @ ..] = &arguments[..] else {
        anyhow::ensure!(
            arguments == ["names"],
            "the arguments are TRACE HORIZON UNTIL SHOWN SEED COUNT OUTPUT [NAVMESH]"
        );
        println!("{}", Tracker::SEARCH_FEATURE_NAMES.join("\n"));
        return Ok(());
    };
    let (trace, mut random) = (Trace::open(trace)?, Pcg32::new(seed.parse()?, 0));
    let rows = &trace.rows()[..(trace.rows().len() as f64 * until.parse::<f64>()?) as usize];
    let (runs, run_of_row) = unbroken_runs(rows);
    let seen = if shown == "whole" { (0..rows.len()).collect() } else { glimpsed(rows, &mut random) };
    let share = (count.parse::<f64>()? / seen.len() as f64).min(1.0);

    let mut tracker = Tracker::new(TrackerConfig { horizon: horizon.parse()?, ..TrackerConfig::default() })?;
    if let [path] = navmesh {
        tracker.set_navmesh(Some(Navmesh::from_obj(&std::fs::read_to_string(path)?, Up::Z)?))?;
    }
    let (mut out, mut search) = (BufWriter::new(File::create(output)?), Search::default());
    for instant in seen.chunk_by(|&a, &b| rows[a].time == rows[b].time) {
        let mut sightings: Vec<_> = instant.iter().map(|&row| trace.sighting(&rows[row])).collect();
        for sighting in sightings.iter_mut().filter(|_| shown == "bare") {
            (sighting.facing, sighting.team, sighting.firing, sighting.action) = (None, None, None, None);
        }
        tracker.observe_all(&sightings)?;
        for (&row, sighting) in instant.iter().zip(&sightings) {
            let run = &runs[run_of_row[row]];
            let truth = |seconds: f64| {
                let (time, next) =
                    (sighting.time + seconds, run.partition_point(|row| row.time < sighting.time + seconds));
                let (before, after) = (run.get(next.checked_sub(1)?)?, run.get(next)?);
                Some(before.position?.lerp(after.position?, (time - before.time) / (after.time - before.time)))
            };
            if random.random_bool(share) {
                let example = tracker.search_example(&mut search, sighting.player, &truth, random.random());
                example.iter().flatten().try_for_each(|value| out.write_all(&value.to_le_bytes()))?;
            }
        }
    }
    Ok(out.flush()?)
}

/// The stretches in which one entity neither jumps nor vanishes, and the stretch of each row.
fn unbroken_runs(rows: &[Row]) -> (Vec<Vec<&Row>>, Vec<usize>) {
    let (mut runs, mut current) = (Vec::<Vec<&Row>>::new(), BTreeMap::new());
    let run_of_row = rows.iter().map(|row| {
        let run = current.entry(row.entity).or_insert(usize::MAX);
        let last = runs.get(*run).and_then(|run| run.last());
        if row.events.jumped() || last.is_none_or(|last| !(0.0..GAP).contains(&(row.time - last.time))) {
            *run = runs.len();
            runs.push(Vec::new());
        }
        runs[*run].push(row);
        *run
    });
    let run_of_row = run_of_row.collect();
    (runs, run_of_row)
}

/// The rows that are seen when each entity shows for 0.4 to 2 s, and then hides for 1 to 10 s.
fn glimpsed(rows: &[Row], random: &mut Pcg32) -> Vec<usize> {
    let mut changes = BTreeMap::new();
    let is_seen = |&index: &usize| {
        let row = &rows[index];
        let (hides, shows) = changes.entry(row.entity).or_insert((row.time, row.time));
        if row.time >= *shows {
            *hides = row.time + random.random_range(0.4..2.0);
            *shows = *hides + random.random_range(1.0..10.0);
        }
        row.time < *hides
    };
    (0..rows.len()).filter(is_seen).collect()
}
