//! Arguments that several commands share: how to read traces, and which models to load and save.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use forecase::eval::TracePlan;
use forecase::model::{Envelope, Model, ModelError};
use forecase::trace::{Column, ReadOptions, Record, Row, TimeUnit, Trace, TraceBuilder, TraceStream};

use crate::destination::{self, Content};
use crate::output;
use crate::unit_warnings::UnitWarnings;

/// How to read a trace that has other names or units.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading traces")]
pub struct TraceArgs {
    /// The file's header or number for a column, such as entity=Player or time=1; join several with commas
    #[arg(long = "column", value_name = "COLUMN=HEADER", value_delimiter = ',', value_parser = header)]
    headers: Vec<(Column, String)>,
    /// What `time` counts [default: seconds, if the rate is plausible]
    #[arg(long, value_name = "UNIT", conflicts_with = "fps")]
    time_unit: Option<Unit>,
    /// `time` counts frames, at this many a second
    #[arg(long, value_name = "RATE", value_parser = positive)]
    fps: Option<f64>,
    /// The file's y is up, as in Unity and Godot
    #[arg(long)]
    pub y_up: bool,
    /// Yaw and pitch are in radians
    #[arg(long)]
    radians: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Unit {
    /// Seconds
    #[value(alias = "seconds")]
    S,
    /// Milliseconds
    #[value(alias = "milliseconds")]
    Ms,
}

impl TraceArgs {
    /// Takes from an experiment what the flags leave unsaid.
    pub fn fall_back_on(&mut self, plan: &TracePlan) {
        self.headers.splice(..0, plan.columns.iter().cloned());
        self.fps = self.fps.or(plan.fps.filter(|_| self.time_unit.is_none()));
    }

    pub fn options(&self) -> ReadOptions {
        let named = self.time_unit.map(|unit| match unit {
            Unit::S => TimeUnit::Seconds,
            Unit::Ms => TimeUnit::Milliseconds,
        });
        let time_unit = self.fps.map(TimeUnit::Frames).or(named);
        ReadOptions { headers: self.headers.clone(), time_unit, y_up: self.y_up, radians: self.radians }
    }

    /// Reads CSV or a demo, whole; `-` is standard input.
    pub fn open(&self, path: &Path) -> anyhow::Result<Trace> {
        let (trace, mut warnings) = (self.read(path)?, UnitWarnings::default());
        trace.frames().for_each(|frame| warnings.see(frame));
        warnings.tell(name(path), &self.options());
        Ok(trace)
    }

    /// Reads several files as the matches of one trace.
    pub fn open_joined(&self, paths: &[PathBuf]) -> anyhow::Result<Trace> {
        if let [path] = paths {
            return self.open(path);
        }
        let mut builder = TraceBuilder::default();
        for (number, path) in paths.iter().enumerate() {
            let trace = self.open(path)?;
            for row in trace.rows() {
                let match_name = &format!("{number}.{}", row.match_index);
                let pushed = builder.push(Record { match_name, ..trace.record(row) });
                pushed.with_context(|| name(path).display().to_string())?;
            }
        }
        Ok(builder.finish())
    }

    pub fn open_all(&self, paths: &[PathBuf]) -> anyhow::Result<Vec<Trace>> {
        paths.iter().map(|path| self.open(path)).collect()
    }

    /// Checks a whole trace, for [`each_frame`](Self::each_frame), and holds it only if it must.
    pub fn stream(&self, path: &Path) -> anyhow::Result<TraceStream<File>> {
        Ok(if is_standard_input(path) { self.read(path)?.into() } else { TraceStream::open(path, &self.options())? })
    }

    /// Gives `visit` each instant of `stream`, which was opened from `path`.
    pub fn each_frame(
        &self,
        path: &Path,
        mut stream: TraceStream<impl Read>,
        mut visit: impl FnMut(&Trace, &[Row]) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut warnings = UnitWarnings::default();
        while let Some((trace, frame)) = stream.next_frame().map_err(|error| error.in_file(name(path)))? {
            warnings.see(frame);
            visit(trace, frame)?;
        }
        warnings.tell(name(path), &self.options());
        Ok(())
    }

    fn read(&self, path: &Path) -> anyhow::Result<Trace> {
        Ok(if is_standard_input(path) {
            Trace::read(io::stdin().lock(), &self.options()).map_err(|error| error.in_file(name(path)))?
        } else {
            Trace::open_with(path, &self.options())?
        })
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether `path` ends as a recording's does.
pub fn is_named_as_trace(path: &Path) -> bool {
    path.extension().is_some_and(|end| ["csv", "tsv", "dm2"].iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// What messages call the trace at `path`.
pub fn name(path: &Path) -> &Path {
    if is_standard_input(path) { Path::new("standard input") } else { path }
}

/// Which model to start from, and where to keep what is learned.
#[derive(clap::Args)]
#[command(next_help_heading = "Memory")]
pub struct MemoryArgs {
    /// Starts from this saved model
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// Saves the model here at the end; may be the file that was loaded
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

impl MemoryArgs {
    /// The model of `--load`. First it checks `--save` and the command's other `outputs` against its `inputs`.
    pub fn load<'a, M: Model>(
        &'a self,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
        outputs: &[(Option<&PathBuf>, Content)],
    ) -> anyhow::Result<Option<M>> {
        destination::check(inputs, &self.load, &[outputs, &[(self.save.as_ref(), Content::Model(M::KIND))]].concat())?;
        Ok(self.load.as_ref().map(|path| model(path)).transpose()?)
    }

    /// Saves `model` if `--save` was given.
    pub fn save(&self, model: &impl Model) -> anyhow::Result<()> {
        self.save.as_ref().map_or(Ok(()), |path| output::model_to_file(path, model))
    }
}

fn header(text: &str) -> anyhow::Result<(Column, String)> {
    let (column, header) = text.split_once('=').context("write it as COLUMN=HEADER, such as entity=Player")?;
    Ok((column.trim().parse()?, header.to_owned()))
}

/// Parses a flag that must be a finite number above zero.
pub fn positive(text: &str) -> anyhow::Result<f64> {
    text.parse().ok().filter(|&number: &f64| number.is_finite() && number > 0.0).context("it must be a number above 0")
}

/// Reads a model, which may reserve as much memory as the system has free.
pub fn model<M: Model>(path: &Path) -> Result<M, ModelError> {
    Envelope::load(path)?.open_within(usize::MAX).map_err(|error| error.in_file(path))
}
