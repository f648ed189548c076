//! `forecase imitate`: learns one player, and writes the agent's play as trace CSV.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use forecase::imitate::{Motion, Navigation, NavigationConfig, Navigator, Recording, Strategy, World};
use forecase::trace::Trace;

use crate::input::{self, MemoryArgs, TraceArgs};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Recordings of one level: trace CSV or Quake 2 demos; `-` is standard input
    #[arg(value_name = "TRACE", required_unless_present = "load")]
    traces: Vec<PathBuf>,
    /// The player to imitate
    #[arg(long, value_name = "NAME", required_unless_present = "load")]
    entity: Option<String>,
    /// How long the agent plays
    #[arg(long, value_name = "N", default_value_t = 600.0, value_parser = input::positive)]
    seconds: f64,
    /// The same seed gives the same play
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How the agent decides where to go [default: values]
    #[arg(long, value_enum)]
    strategy: Option<Strategy>,
    /// How the agent moves
    #[arg(long, value_enum, default_value_t)]
    motion: Motion,
    /// Writes the CSV here instead of to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    reading: TraceArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let loaded: Option<Navigation> = args.memory.load(&args.traces)?;
    let traces = args.traces.iter().map(|path| args.reading.open(path)).collect::<anyhow::Result<Vec<Trace>>>()?;
    let entity = args.entity.as_deref().context("x")?;
    let recording = Recording::new(&traces, entity)?;
    ensure!(loaded.is_none());
    let config = NavigationConfig { strategy: args.strategy.unwrap_or_default(), ..NavigationConfig::default() };
    let navigation = Arc::new(Navigation::learn(&recording, &config)?);
    let mut world = World::new(navigation.clone(), args.seed).with_others(&recording);
    let play = world.play(&mut Navigator::new(navigation, args.seed).with_motion(args.motion), args.seconds)?;
    eprintln!("{} of {} steps were blocked", play.blocked, play.steps);
    output::to_file_or_stdout(args.output.as_deref(), |out| Ok(play.trace.write_csv(out)?))
}
