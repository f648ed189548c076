//! `forecase believe`: tests whether a classifier can tell the agent from the player.

use std::path::PathBuf;
use std::sync::Arc;

use forecase::eval::{Believability, BelieveConfig};
use forecase::imitate::agent::{Agent, AgentConfig, CombatMethod};
use forecase::imitate::{LiveAgent, Recording};
use forecase::report::blind_test;

use crate::destination::{self, Content};
use crate::imitate::learn;
use crate::input::{self, TraceArgs};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Recordings of one level: trace CSV or Quake 2 demos; `-` is standard input
    #[arg(value_name = "TRACE", required = true)]
    traces: Vec<PathBuf>,
    /// The player to imitate
    #[arg(long, value_name = "NAME")]
    entity: String,
    /// How long the agent and the bot play [default: as long as the player]
    #[arg(long, value_name = "N", value_parser = input::positive)]
    seconds: Option<f64>,
    /// The same seed gives the same play and the same verdict
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How the agent aims, fires and chooses its weapon
    #[arg(long, value_enum, default_value_t)]
    combat: CombatMethod,
    /// Judges the live shadow, which learns one sighting at a time, in place of the agent
    #[arg(long, conflicts_with = "combat")]
    live: bool,
    /// Writes a blind test here: a page on which a person rates clips and sees their result
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    reading: TraceArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    destination::check(&args.traces, [], &[(args.report.as_ref(), Content::Page)])?;
    let traces = args.reading.open_all(&args.traces)?;
    let player = Recording::new(&traces, &args.entity)?;
    let model = Arc::new(learn(&player, &AgentConfig::default())?);
    let config = BelieveConfig { seconds: args.seconds, seed: args.seed };
    let result = if args.live {
        Believability::test_with(&player, &model, &mut LiveAgent::watch(&player, args.seed)?, &config)?
    } else {
        Believability::test_with(
            &player,
            &model,
            &mut Agent::new(model.clone(), args.seed).with_combat(args.combat),
            &config,
        )?
    };
    if let Some(path) = &args.report {
        let page = blind_test(&player, &result, args.seed);
        output::text_to_file(path, &page)?;
    }
    output::to_stdout(|out| {
        writeln!(out, "Telling two-second clips from the player's. An AUC of 0.5 is guessing, and 1 is certainty.\n")?;
        writeln!(out, "{}\n\nWhat gives the agent away:\n\n{}", result.table(), result.agent.verdict.table())?;
        Ok(())
    })
}
