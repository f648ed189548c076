//! The flags that experiments on traces and in the arena share.

use std::path::PathBuf;

use forecase::cases::Eviction;
use forecase::eval::{Experiment, Sweep, Table};
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

use crate::output;

/// Settings to try, from flags or a file.
#[derive(clap::Args)]
#[command(next_help_heading = "Settings (join several values with commas to try every combination)")]
pub struct SweepArgs {
    /// Reads the experiment from a TOML file; flags take the place of its keys
    #[arg(long, value_name = "FILE.toml")]
    pub experiment: Option<PathBuf>,
    /// How far ahead to predict, from 0.01 to 20
    #[arg(long, value_name = "SECONDS", value_delimiter = ',', allow_negative_numbers = true)]
    horizon: Vec<f64>,
    /// Cases kept
    #[arg(long, value_name = "CASES", value_delimiter = ',')]
    capacity: Vec<usize>,
    /// Cases retrieved for a forecast
    #[arg(long, short, value_name = "CASES", value_delimiter = ',')]
    k: Vec<usize>,
    /// How a full library makes room: metric, oldest or random
    #[arg(long, value_name = "POLICY", value_delimiter = ',', value_parser = named::<Eviction>)]
    eviction: Vec<Eviction>,
    /// The weight of age in the eviction metric
    #[arg(long, value_name = "WEIGHT", value_delimiter = ',', allow_negative_numbers = true)]
    alpha: Vec<f32>,
    /// The weight of distance in the eviction metric
    #[arg(long, value_name = "WEIGHT", value_delimiter = ',', allow_negative_numbers = true)]
    beta: Vec<f32>,
    /// The weight of usefulness in the eviction metric
    #[arg(long, value_name = "WEIGHT", value_delimiter = ',', allow_negative_numbers = true)]
    delta: Vec<f32>,
    /// Whether the paper's method uses views: on or off
    #[arg(long, value_name = "ON|OFF", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    views: Vec<bool>,
}

impl SweepArgs {
    /// The file's experiment, or an empty one, with the flags' settings over it.
    pub fn open(&self) -> anyhow::Result<Experiment> {
        let file = self.experiment.as_ref().map(Experiment::open).transpose()?.unwrap_or_default();
        let flags = Sweep {
            horizon: self.horizon.clone(),
            capacity: self.capacity.clone(),
            k: self.k.clone(),
            eviction: self.eviction.clone(),
            alpha: self.alpha.clone(),
            beta: self.beta.clone(),
            delta: self.delta.clone(),
            views: self.views.clone(),
        };
        Ok(Experiment { sweep: flags.or(file.sweep), ..file })
    }
}

/// Reads a choice as an experiment file spells it.
pub fn named<T: DeserializeOwned>(name: &str) -> Result<T, Error> {
    T::deserialize(StrDeserializer::new(name))
}

/// How to print results, and where the page goes.
#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct TableArgs {
    /// Prints JSON
    #[arg(long)]
    pub json: bool,
    /// Prints CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Also writes a page with a replay and charts
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
}

impl TableArgs {
    /// Prints `table` in the chosen format.
    pub fn print(&self, table: &Table) -> anyhow::Result<()> {
        output::to_stdout(|out| {
            Ok(match (self.json, self.csv) {
                (true, _) => table.write_json(out),
                (_, true) => table.write_csv(out),
                _ => writeln!(out, "{}", table.without_empty_columns()),
            }?)
        })
    }

    /// Writes the page that `render` makes, if one was asked for.
    pub fn write_report(&self, render: impl FnOnce() -> anyhow::Result<String>) -> anyhow::Result<()> {
        let Some(path) = &self.report else { return Ok(()) };
        let page = render()?;
        output::text_to_file(path, &page)
    }
}
