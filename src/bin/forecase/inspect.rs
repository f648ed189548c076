//! `forecase inspect`: what a saved model holds.

use std::path::PathBuf;

use forecase::Tracker;
use forecase::habits::Habits;
use forecase::imitate::Navigation;
use forecase::imitate::agent::AgentModel;
use forecase::imitate::combat::Combat;
use forecase::imitate::reactive::Reflexes;
use forecase::imitate::tactics::Tactics;
use forecase::model::{Envelope, Model, ModelError};
use forecase::shadow::Shadow;

use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A saved model of any kind
    #[arg(value_name = "MODEL")]
    model: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let envelope = Envelope::load(&args.model)?;
    let mut lines = vec![
        ("kind".to_owned(), envelope.kind().to_owned()),
        ("format version".to_owned(), envelope.version().to_string()),
        ("contents".to_owned(), format!("{} bytes, checksum correct", envelope.payload().len())),
    ];
    lines.extend(describe(&envelope).map_err(|error| error.in_file(&args.model))?);
    output::to_stdout(|out| {
        let width = lines.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        for (name, value) in &lines {
            // Names in a model come from strangers, and must not drive the terminal.
            writeln!(out, "{}", format!("{name:width$}  {value}").replace(char::is_control, "\u{fffd}").trim_end())?;
        }
        Ok(())
    })
}

fn describe(envelope: &Envelope) -> Result<Vec<(String, String)>, ModelError> {
    Ok(match envelope.kind() {
        Tracker::KIND => envelope.open_within::<Tracker>(usize::MAX)?.describe(),
        Shadow::KIND => envelope.open::<Shadow>()?.describe(),
        Habits::KIND => envelope.open_within::<Habits>(usize::MAX)?.describe(),
        AgentModel::KIND => envelope.open::<AgentModel>()?.describe(),
        Navigation::KIND => envelope.open::<Navigation>()?.describe(),
        Combat::KIND => envelope.open::<Combat>()?.describe(),
        Tactics::KIND => envelope.open::<Tactics>()?.describe(),
        Reflexes::KIND => envelope.open::<Reflexes>()?.describe(),
        // An engine's contents depend on the types of the program that saved it.
        _ => Vec::new(),
    })
}
