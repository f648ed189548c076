//! `forecase imitate`: learns one player, and writes the agent's play as trace CSV.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use forecase::imitate::agent::{Agent, AgentConfig, AgentModel, CombatMethod, Layer};
use forecase::imitate::{Controller, Motion, NavigationConfig, Play, Recording, State, Strategy, World};

use crate::destination::Content;
use crate::input::{self, MemoryArgs, TraceArgs};
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// Recordings of one level: trace CSV or Quake 2 demos; `-` is standard input. With --load, they supply the rival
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
    /// How the agent aims, fires and chooses its weapon
    #[arg(long, value_enum, default_value_t)]
    combat: CombatMethod,
    /// Writes the CSV here instead of to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also writes a page with the graph, the utilities, and the agent's routes beside the player's
    #[arg(long, value_name = "FILE.html", requires = "traces")]
    report: Option<PathBuf>,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    reading: TraceArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.check_report()?;
    let outputs = [(args.output.as_ref(), Content::Recording), (args.report.as_ref(), Content::Page)];
    let loaded: Option<AgentModel> = args.memory.load(&args.traces, &outputs)?;
    loaded.iter().try_for_each(|model| args.check_agreement(model))?;
    let entity = args.entity.as_deref().or(loaded.as_ref().map(|model| model.navigation().entity()));
    let recording = args.recording(entity.context("name the player with --entity")?)?;
    let model = Arc::new(match loaded {
        Some(model) => model,
        None => {
            let navigation = NavigationConfig { strategy: args.strategy.unwrap_or_default(), ..Default::default() };
            let recording = recording.as_ref().context("give a trace, or a model with --load")?;
            learn(recording, &AgentConfig { navigation, ..AgentConfig::default() })?
        }
    });
    args.memory.save(&*model)?;

    let (play, layers) = args.play(&model, recording.as_ref())?;
    if let (Some(path), Some(recording)) = (&args.report, &recording) {
        let page = forecase::report::imitation_page(model.navigation(), recording, &play)?;
        output::text_to_file(path, &page)?;
    }
    output::to_file_or_stdout(args.output.as_deref(), |out| Ok(play.trace.write_csv(out)?))?;
    let share = |steps: usize| 100.0 * steps as f64 / play.steps as f64;
    let layers = Layer::ALL.iter().zip(layers).map(|(layer, steps)| format!("{layer} {:.1}%", share(steps)));
    let blocked = format!("{} of {} steps were blocked ({:.2}%)", play.blocked, play.steps, share(play.blocked));
    output::note(format_args!("{blocked}; {}", layers.collect::<Vec<_>>().join(", ")));
    Ok(())
}

impl Args {
    fn check_report(&self) -> anyhow::Result<()> {
        let is_piped = self.report.as_deref().is_some_and(input::is_standard_input);
        ensure!(!is_piped, "--report needs a file; standard output is for the CSV");
        let least = 2.0 * Recording::MIN_SECONDS;
        ensure!(self.report.is_none() || self.seconds >= least, "--report needs --seconds {least} or more, to compare");
        Ok(())
    }

    /// A loaded model has its player and its strategy already.
    fn check_agreement(&self, model: &AgentModel) -> anyhow::Result<()> {
        let (entity, strategy) = (model.navigation().entity(), model.navigation().strategy());
        let advice = "leave out --load to learn another";
        ensure!(self.entity.as_deref().is_none_or(|it| it == entity), "the model imitates `{entity}`; {advice}");
        ensure!(self.strategy.is_none_or(|it| it == strategy), "the model's strategy is {}; {advice}", strategy.name());
        Ok(())
    }

    fn recording(&self, entity: &str) -> anyhow::Result<Option<Recording>> {
        let traces = self.reading.open_all(&self.traces)?;
        Ok((!traces.is_empty()).then(|| Recording::new(&traces, entity)).transpose()?)
    }

    /// The play, and how many of its steps each layer decided.
    fn play(&self, model: &Arc<AgentModel>, recording: Option<&Recording>) -> anyhow::Result<(Play, [usize; 4])> {
        let mut world = World::new(model.navigation().clone(), self.seed);
        if let Some(recording) = recording {
            world = world.with_others(recording);
        }
        let mut agent = Agent::with_navigator(model.clone(), self.seed, |navigator| navigator.with_motion(self.motion))
            .with_combat(self.combat);
        let mut layers = [0; Layer::ALL.len()];
        let mut counting = |state: &State| {
            let controls = agent.step(state);
            layers[agent.layer() as usize] += 1;
            controls
        };
        Ok((world.play(&mut counting, self.seconds)?, layers))
    }
}

/// Learns the whole agent, with a progress bar.
pub fn learn(recording: &Recording, config: &AgentConfig) -> anyhow::Result<AgentModel> {
    const STEPS: usize = 100;
    let bar = progress::bar("learning", STEPS);
    Ok(AgentModel::learn_with_progress(recording, config, |done| bar.set_position((done * STEPS as f64) as u64))?)
}
