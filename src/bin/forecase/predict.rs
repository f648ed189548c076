//! `forecase predict`: a forecast for every row of a trace, as CSV.

mod table;

use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;

use forecase::trace::{Prediction, Replay, TraceStream};
use forecase::{Tracker, TrackerConfig};

use crate::destination::Content;
use crate::game::{self, GameArgs};
use crate::input::{self, MemoryArgs, TraceArgs};
use crate::{output, progress};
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
    /// Writes here instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    reading: TraceArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let is_typed = input::is_standard_input(&args.trace) && io::stdin().is_terminal();
    anyhow::ensure!(!is_typed, "name a trace, or pipe one in");
    let inputs = [&args.trace].into_iter().chain(&args.game.navmesh);
    let loaded = args.memory.load(inputs, &[(args.output.as_ref(), Content::Table(&table::HEADER))])?;
    let up = args.game.up(loaded.as_ref(), &mut args.reading)?;
    let horizon = args.horizon.or(loaded.as_ref().map(|model| model.config().horizon)).unwrap_or(Prediction::HORIZON);
    let mut tracker = match loaded {
        Some(model) => game::at_horizon(model, horizon)?,
        None => Tracker::new(TrackerConfig { horizon, up, ..TrackerConfig::default() })?,
    };
    game::enter_level(&mut tracker, args.game.level.as_deref(), args.game.open_navmesh(up)?)?;
    if input::is_standard_input(&args.trace) {
        let live = TraceStream::new(io::stdin().lock(), &args.reading.options());
        forecast(&args, live.map_err(|error| error.in_file(input::name(&args.trace)))?, &mut tracker)?;
    } else {
        forecast(&args, args.reading.stream(&args.trace)?, &mut tracker)?;
    }
    // Otherwise the match stays open, for a trace that carries it on.
    if args.game.level.is_some() {
        tracker.end_match();
    }
    args.memory.save(&tracker)
}

fn forecast(args: &Args, stream: TraceStream<impl Read>, tracker: &mut Tracker) -> anyhow::Result<()> {
    let (ahead, hit_radius) = (tracker.config().horizon, args.hit_radius.unwrap_or(0.0));
    let is_live = stream.row_count().is_none();
    // A bar would be torn by rows that go to the same terminal.
    let has_bar = args.output.is_some() || !io::stdout().is_terminal();
    let bar = stream.row_count().filter(|_| has_bar).map(|rows| progress::bar("forecasting", rows));
    output::to_file_or_stdout(args.output.as_deref(), |out| {
        // A reader that leaves early must not cost the model that was asked for.
        let out: &mut dyn Write = if args.memory.save.is_some() { &mut output::Unclosable(out) } else { out };
        let (mut table, mut replay) = (Table::new(out)?, Replay::default());
        args.reading.each_frame(&args.trace, stream, |trace, frame| {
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
