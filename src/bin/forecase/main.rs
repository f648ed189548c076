//! The command line: arguments and printing only.

mod arena;
mod believe;
mod convert;
mod demo;
mod destination;
mod eval;
mod flags;
mod game;
mod habits;
mod imitate;
mod input;
mod inspect;
mod merge;
mod output;
mod predict;
mod progress;
mod search;
mod tracking;
mod unit_warnings;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(version, about)]
enum Command {
    /// Shows the tracker learning a scripted player; needs no files
    Demo(demo::Args),
    /// Forecasts every row of a trace, as CSV
    Predict(predict::Args),
    /// Writes each player's habits, as CSV
    Habits(habits::Args),
    /// Names places to look for each player who drops out of sight, as CSV
    Search(search::Args),
    /// Scores the forecasts beside simpler methods
    Eval(eval::Args),
    /// Runs scripted players against tracking agents
    Arena(arena::Args),
    /// Learns one player and writes the agent's play as trace CSV
    Imitate(imitate::Args),
    /// Tests whether a classifier can tell the agent from the player
    Believe(believe::Args),
    /// Writes a recording as trace CSV
    Convert(convert::Args),
    /// Joins saved models into one
    Merge(merge::Args),
    /// Describes a saved model
    Inspect(inspect::Args),
}

fn main() -> ExitCode {
    let Err(error) = run(Command::parse()) else { return ExitCode::SUCCESS };
    // If standard error is closed too, the exit code is all that is left to say.
    let _ = writeln!(std::io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Demo(args) => demo::run(args),
        Command::Predict(args) => predict::run(args),
        Command::Habits(args) => habits::run(args),
        Command::Search(args) => search::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Arena(args) => arena::run(args),
        Command::Imitate(args) => imitate::run(args),
        Command::Believe(args) => believe::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Inspect(args) => inspect::run(args),
    }
}
