//! `forecase habits`: each player's real habits, as CSV.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use forecase::habits::{Habits, HabitsConfig};
use forecase::trace::as_text;

use crate::destination::Content;
use crate::input::{self, MemoryArgs, TraceArgs};
use crate::output;

const HEADER: &[&str] = &["entity", "given", "action", "count", "total", "chance"];

#[derive(clap::Args)]
pub struct Args {
    /// Trace CSV with an `action` column, and perhaps `context`; - is standard input
    #[arg(value_name = "TRACE")]
    trace: PathBuf,
    /// Occasions after which a habit may well have changed; inf counts all alike [default: 50, or the loaded model's]
    #[arg(long, value_name = "OCCASIONS", allow_negative_numbers = true)]
    half_life: Option<f64>,
    /// Latest choices kept for each player, from 16 to 16,384 [default: 1,024, or the loaded model's]
    #[arg(long, value_name = "CHOICES")]
    capacity: Option<usize>,
    /// Writes here instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    reading: TraceArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let outputs = [(args.output.as_ref(), Content::Table(HEADER))];
    let loaded: Habits = args.memory.load([&args.trace], &outputs)?.unwrap_or_default();
    let (trace, name) = (args.reading.open(&args.trace)?, input::name(&args.trace).display());
    let has_actions = trace.rows().iter().any(|row| row.action.is_some());
    ensure!(has_actions, "{name} has no actions; name their column with --column action=HEADER");

    let mut habits = joined(&[loaded], args.capacity, trace.entities().len())?;
    if let Some(occasions) = args.half_life {
        habits.set_half_life(occasions)?;
    }
    habits.observe_trace(&trace).with_context(|| name.to_string())?;
    args.memory.save(&habits)?;
    output::to_file_or_stdout(args.output.as_deref(), |out| {
        let mut players: Vec<_> = (habits.players())
            .map(|(number, name)| (name.map_or_else(|| number.to_string(), str::to_owned), number))
            .collect();
        players.sort();
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(HEADER)?;
        for (entity, player) in players {
            for habit in habits.list(player) {
                let [entity, given, action] = [&entity, habit.given, habit.action].map(as_text);
                csv.serialize((entity, given, action, habit.count, habit.total, format!("{:.3}", habit.chance)))?;
            }
        }
        Ok(csv.flush()?)
    })
}

/// `models` as one, with the first one's settings, and with room for their players and `newcomers` if it can have it.
pub fn joined(models: &[Habits], capacity: Option<usize>, newcomers: usize) -> anyhow::Result<Habits> {
    let first = models.first().map(Habits::config).copied().unwrap_or_default();
    let mut config = HabitsConfig { capacity: capacity.unwrap_or(first.capacity), ..first };
    let players = newcomers + models.iter().map(|model| model.players().len()).sum::<usize>();
    config.players = players.max(first.players).min(config.most_players());
    let mut joined = Habits::new(config)?;
    if players > config.players {
        let most = config.players;
        output::note(format_args!("only the {most} players seen last are kept; a lower --capacity keeps more"));
    }
    models.iter().try_for_each(|model| joined.merge(model))?;
    Ok(joined)
}
