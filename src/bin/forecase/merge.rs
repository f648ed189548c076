//! `forecase merge`: several models of trackers, or of habits, as one.

use std::path::PathBuf;

use anyhow::Context;
use forecase::habits::Habits;
use forecase::model::{Envelope, Model as _};
use forecase::{Tracker, TrackerConfig};

use crate::destination::{self, Content};
use crate::{habits, input, output};

#[derive(clap::Args)]
pub struct Args {
    /// Models from `predict --save`, with one up axis; or models from `habits --save`
    #[arg(value_name = "MODEL", required = true)]
    models: Vec<PathBuf>,
    /// Where to save the result; may be one of the models
    #[arg(short, long, visible_alias = "save", value_name = "FILE")]
    output: PathBuf,
    /// Cases kept for each level, from 16 to 1,000,000; for habits, choices for each player [default: the first model's]
    #[arg(long, value_name = "CASES")]
    capacity: Option<usize>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (first, rest) = args.models.split_first().context("no model was named")?;
    let kind = if Envelope::load(first)?.kind() == Habits::KIND { Habits::KIND } else { Tracker::KIND };
    destination::check([], &args.models, &[(Some(&args.output), Content::Model(kind))])?;
    if kind == Habits::KIND {
        let models = args.models.iter().map(|path| input::model(path)).collect::<Result<Vec<_>, _>>()?;
        return output::model_to_file(&args.output, &habits::joined(&models, args.capacity, 0)?);
    }
    let mut merged = input::model::<Tracker>(first)?;
    if let Some(capacity) = args.capacity {
        let resized = Tracker::new(TrackerConfig { capacity, ..merged.config().clone() })?;
        let first = std::mem::replace(&mut merged, resized);
        merged.merge(&first)?;
    }
    for path in rest {
        merged.merge(&input::model(path)?).with_context(|| format!("cannot merge {}", path.display()))?;
    }
    merged.end_match();
    output::model_to_file(&args.output, &merged)
}
