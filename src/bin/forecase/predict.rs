//! `forecase predict`: a forecast for every row of a trace, as CSV.

mod table;

use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use forecase::Tracker;
use forecase::trace::{Prediction, Replay, TraceStream};

use crate::tracking::TrackingArgs;
use crate::{input, progress};
use table::Table;

#[derive(clap::Args)]
pub struct Args {
    /// Trace CSV or a Quake 2 demo; - streams from standard input, which must be in time order
    #[arg(value_name = "TRACE", default_value = "-", hide_default_value = true)]
    trace: PathBuf,
    /// How far ahead to forecast, from 0.01 to 20 [default: 0.5, or the loaded model's]
    #[arg(long, value_name = "SECONDS", value_parser = input::positive, allow_negative_numbers = true)]
    horizon: Option<f64>,
    /// How near a shot must pass to hit, in the trace's unit [default: aim at the densest point]
    #[arg(long, value_name = "R", value_parser = input::positive, allow_negative_numbers = true)]
    hit_radius: Option<f64>,
    #[command(flatten)]
    tracking: TrackingArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let mut tracker = args
        .tracking
        .start(&args.trace, &table::HEADER, |loaded| args.horizon.or(loaded).unwrap_or(Prediction::HORIZON))?;
    if input::is_standard_input(&args.trace) {
        let live = TraceStream::new(io::stdin().lock(), &args.tracking.reading.options());
        forecast(&args, live.map_err(|error| error.in_file(input::name(&args.trace)))?, &mut tracker)?;
    } else {
        forecast(&args, args.tracking.reading.stream(&args.trace)?, &mut tracker)?;
    }
    args.tracking.finish(tracker)
}

fn forecast(args: &Args, stream: TraceStream<impl Read>, tracker: &mut Tracker) -> anyhow::Result<()> {
    let (ahead, hit_radius) = (tracker.config().horizon, args.hit_radius.unwrap_or(0.0));
    let is_live = stream.row_count().is_none();
    // A bar would be torn by rows that go to the same terminal.
    let has_bar = args.tracking.output.is_some() || !io::stdout().is_terminal();
    let bar = stream.row_count().filter(|_| has_bar).map(|rows| progress::bar("forecasting", rows));
    args.tracking.write(|out| {
        let (mut table, mut replay) = (Table::new(out)?, Replay::default());
        args.tracking.reading.each_frame(&args.trace, stream, |trace, frame| {
            for (row, &player) in frame.iter().zip(replay.feed(tracker, trace, frame)?) {
                table.push(trace, row, &Prediction::new(trace, row, tracker, player, ahead, hit_radius))?;
            }
            if let Some(bar) = &bar {
                bar.inc(frame.len() as u64);
                // Notes come after the last row, and must not be drawn over.
                if Some(bar.position()) == bar.length() {
                    bar.finish_and_clear();
                }
            }
            Ok(if is_live { table.flush() } else { Ok(()) }?)
        })?;
        Ok(table.flush()?)
    })
}
