//! `forecase search`: where to look for each player who drops out of sight, as CSV.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use forecase::trace::{Prediction, Replay, Row, Trace, as_text};
use forecase::{Search, Tracker, TrackerConfig, Up};
use glam::Vec3Swizzles;

use crate::input;
use crate::tracking::TrackingArgs;

const HEADER: [&str; 6] = ["time", "entity", "x", "y", "z", "chance"];
/// A player is out of sight when their next position is later than usual by this share, and by that many seconds.
const LATE_SHARE: f64 = 0.5;
const LATE_SECONDS: f64 = 0.2;
/// Lengths are rounded to about a ten-thousandth of the radius.
const RADIUS_DIGITS: f64 = 4.0;

#[derive(clap::Args)]
pub struct Args {
    /// Trace CSV or a Quake 2 demo; - reads standard input
    #[arg(value_name = "TRACE", default_value = "-", hide_default_value = true)]
    trace: PathBuf,
    /// How long the player has been out of sight, up to 30
    #[arg(long, value_name = "SECONDS", default_value_t = 5.0, value_parser = input::positive, allow_negative_numbers = true)]
    after: f64,
    /// How near a place the player must be to be found, in the trace's unit
    #[arg(long, value_name = "R", value_parser = input::positive, allow_negative_numbers = true)]
    radius: f64,
    /// The most places to name, from 1 to 16
    #[arg(long, value_name = "COUNT", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=Search::MOST_PLACES as i64))]
    places: u8,
    #[command(flatten)]
    tracking: TrackingArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    anyhow::ensure!(args.after <= Search::REACH, "--after is {}, but must be at most 30 seconds", args.after);
    let horizon = |loaded: Option<f64>| loaded.unwrap_or(TrackerConfig::default().horizon);
    let mut tracker = args.tracking.start(&args.trace, &HEADER, horizon)?;
    let trace = args.tracking.reading.open(&args.trace)?;
    let has_positions = trace.rows().iter().any(|row| row.position.is_some());
    anyhow::ensure!(has_positions, "{} has no positions to search from", input::name(&args.trace).display());
    args.tracking.write(|out| write_places(&args, &trace, &mut tracker, out))?;
    args.tracking.finish(tracker)
}

fn write_places(args: &Args, trace: &Trace, tracker: &mut Tracker, out: &mut dyn Write) -> anyhow::Result<()> {
    let (mut writer, mut replay, mut search) = (csv::Writer::from_writer(out), Replay::default(), Search::default());
    writer.write_record(HEADER)?;
    let mut is_last_sighting = last_sightings(trace.rows()).into_iter();
    let scale = libm::exp10((RADIUS_DIGITS - libm::log10(args.radius).floor()).clamp(0.0, 22.0));
    let is_swapped = args.tracking.reading.y_up && tracker.config().up == Up::Z;
    for frame in trace.frames() {
        let players = replay.feed(tracker, trace, frame)?;
        for ((row, &player), _) in frame.iter().zip(players).zip(&mut is_last_sighting).filter(|&(_, is_last)| is_last)
        {
            tracker.start_search(&mut search, player)?;
            tracker.step_search(&mut search, row.time + args.after, &[])?;
            let time = Prediction::new(trace, row, tracker, player, 0.0, 0.0).time;
            for place in search.places(args.places.into(), args.radius)? {
                let at = if is_swapped { place.position.xzy() } else { place.position };
                // Adding zero turns -0 into 0.
                let [x, y, z] = at.to_array().map(|length| ((length * scale).round() / scale + 0.0).to_string());
                let entity = as_text(trace.entity_name(row.entity));
                writer.write_record([time.to_string(), entity.into(), x, y, z, format!("{:.4}", place.chance)])?;
            }
        }
    }
    Ok(writer.flush()?)
}

/// Whether each row's entity then drops out of sight.
fn last_sightings(rows: &[Row]) -> Vec<bool> {
    let mut paths = BTreeMap::<_, Vec<usize>>::new();
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.position.is_some()) {
        paths.entry((row.match_index, row.entity)).or_default().push(index);
    }
    let mut is_last = vec![false; rows.len()];
    for path in paths.values() {
        let waits: Vec<f64> = path.windows(2).map(|pair| rows[pair[1]].time - rows[pair[0]].time).collect();
        let mut sorted = waits.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        let usual = sorted.get(sorted.len().saturating_sub(1) / 2).copied().unwrap_or(0.0);
        for (&index, wait) in path.iter().zip(waits.into_iter().chain([f64::INFINITY])) {
            is_last[index] = wait - usual > (LATE_SHARE * usual).max(LATE_SECONDS);
        }
    }
    is_last
}
