//! `forecase predict`: a forecast for every row of a trace, as CSV.

mod table;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use forecase::trace::{Replay, Row, Trace, TraceStream};
use forecase::{Tracker, TrackerConfig};

use crate::input::{self, MemoryArgs, TraceArgs};
use crate::{output, progress};
use table::{Question, Table};

const HORIZON: f64 = 0.5;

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
    reading: TraceArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let is_typed = input::is_standard_input(&args.trace) && io::stdin().is_terminal();
    anyhow::ensure!(!is_typed, "name a trace, or pipe one in");
    if let Some(path) = &args.output {
        let kept: Vec<_> =
            [Some(&args.trace), args.memory.load.as_ref(), args.memory.save.as_ref()].into_iter().flatten().collect();
        output::check_destination(path, &kept)?;
    }
    let fresh = Tracker::new(TrackerConfig { horizon: args.horizon.unwrap_or(HORIZON), ..TrackerConfig::default() })?;
    let mut tracker = args.memory.load(&[&args.trace])?.unwrap_or(fresh);
    let learned = tracker.config().horizon;
    let question = Question { horizon: args.horizon.unwrap_or(learned), hit_radius: args.hit_radius.unwrap_or(0.0) };
    if question.horizon > learned {
        output::note(format_args!("the loaded model learns {learned} s ahead, and its longer forecasts are rougher"));
    }

    let whole = (!input::is_standard_input(&args.trace)).then(|| args.reading.open(&args.trace)).transpose()?;
    output::to_file_or_stdout(args.output.as_deref(), |out| {
        // A reader that leaves early must not cost the model that was asked for.
        let out: &mut dyn Write = if args.memory.save.is_some() { &mut output::Unclosable(out) } else { out };
        let mut job = Job { tracker: &mut tracker, replay: Replay::default(), table: Table::new(out, question)? };
        match &whole {
            Some(trace) => job.whole(trace),
            None => job.stream(&args.reading),
        }
    })?;
    args.memory.save(&tracker)
}

struct Job<'a> {
    tracker: &'a mut Tracker,
    replay: Replay,
    table: Table<&'a mut dyn Write>,
}

impl Job<'_> {
    fn whole(&mut self, trace: &Trace) -> anyhow::Result<()> {
        // A bar would be torn by rows that go to the same terminal.
        let shown = !io::stdout().is_terminal();
        let bar = shown.then(|| progress::bar("forecasting", trace.rows().len()));
        for frame in trace.frames() {
            self.frame(trace, frame)?;
            bar.iter().for_each(|bar| bar.inc(frame.len() as u64));
        }
        Ok(self.table.flush()?)
    }

    fn stream(&mut self, reading: &TraceArgs) -> anyhow::Result<()> {
        let named = |error: forecase::trace::TraceError| error.in_file(input::STANDARD_INPUT);
        let mut stream = TraceStream::new(io::stdin().lock(), &reading.options()).map_err(named)?;
        while let Some((trace, frame)) = stream.next_frame().map_err(named)? {
            self.frame(trace, frame)?;
            self.table.flush()?;
        }
        Ok(self.table.flush()?)
    }

    fn frame(&mut self, trace: &Trace, frame: &[Row]) -> anyhow::Result<()> {
        let players = self.replay.feed(self.tracker, trace, frame)?;
        frame.iter().zip(players).try_for_each(|(row, &player)| self.table.push(trace, row, self.tracker, player))
    }
}
