//! What `predict` and `search` share: a tracker that is made or loaded, writes a table, and may be saved.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use forecase::{Tracker, TrackerConfig};

use crate::destination::Content;
use crate::game::{self, GameArgs};
use crate::input::{self, MemoryArgs, TraceArgs};
use crate::output;

#[derive(clap::Args)]
pub struct TrackingArgs {
    /// Writes here instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    pub reading: TraceArgs,
}

impl TrackingArgs {
    /// Checks the outputs, and gives the tracker for `trace`. `horizon` chooses one, given the loaded model's.
    pub fn start(
        &mut self,
        trace: &PathBuf,
        header: &'static [&'static str],
        horizon: impl FnOnce(Option<f64>) -> f64,
    ) -> anyhow::Result<Tracker> {
        anyhow::ensure!(
            !(input::is_standard_input(trace) && io::stdin().is_terminal()),
            "name a trace, or pipe one in"
        );
        let inputs = [trace].into_iter().chain(&self.game.navmesh);
        let loaded: Option<Tracker> = self.memory.load(inputs, &[(self.output.as_ref(), Content::Table(header))])?;
        let up = self.game.up(loaded.as_ref(), &mut self.reading)?;
        let horizon = horizon(loaded.as_ref().map(|model| model.config().horizon));
        let mut tracker = match loaded {
            Some(model) => game::at_horizon(model, horizon)?,
            None => Tracker::new(TrackerConfig { horizon, up, ..TrackerConfig::default() })?,
        };
        game::enter_level(&mut tracker, self.game.level.as_deref(), self.game.open_navmesh(up)?)?;
        Ok(tracker)
    }

    pub fn write(&self, table: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
        output::to_file_or_stdout(self.output.as_deref(), |out| {
            // A reader that leaves early must not cost the model that was asked for.
            if self.memory.save.is_some() { table(&mut output::Unclosable(out)) } else { table(out) }
        })
    }

    pub fn finish(&self, mut tracker: Tracker) -> anyhow::Result<()> {
        // Otherwise the match stays open, for a trace that carries it on.
        if self.game.level.is_some() {
            tracker.end_match();
        }
        self.memory.save(&tracker)
    }
}
