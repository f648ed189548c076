//! The whole test: the agent, beside a floor and a ceiling.

use std::sync::Arc;

use super::{BelieveError, CLIP_SECONDS, Clip, Verdict, judge_clips};
use crate::eval::Table;
use crate::imitate::agent::{Agent, AgentModel};
use crate::imitate::{Controller, Motion, Navigator, Recording, World};

/// How to run [`Believability::test`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BelieveConfig {
    /// How long the agent and the bot play. `None` is as long as the player did.
    pub seconds: Option<f64>,
    /// Seeds their play and the classifier.
    pub seed: u64,
}

/// Someone who tried to pass for the player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suspect {
    /// Their play, read back from the trace that they left.
    pub play: Recording,
    /// How well they passed.
    pub verdict: Verdict,
}

/// How believable an agent is.
///
/// ```
/// use std::sync::Arc;
/// use forecase::eval::{Believability, BelieveConfig};
/// use forecase::imitate::Recording;
/// use forecase::imitate::agent::{AgentConfig, AgentModel};
/// # let trace = forecase::trace::Trace::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv"))?;
///
/// let player = Recording::new(&[trace], "p1")?;
/// let model = Arc::new(AgentModel::learn(&player, &AgentConfig::default())?);
/// let result = Believability::test(&player, &model, &BelieveConfig::default())?;
/// assert!(result.agent.verdict.auc < result.bot.verdict.auc);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Believability {
    /// The whole agent, playing against the recorded opponent.
    pub agent: Suspect,
    /// A bot that runs from waypoint to waypoint: what a failure scores.
    pub bot: Suspect,
    /// The second half of the player's own play, against the first: what a person scores.
    pub own_half: Verdict,
}

impl Believability {
    /// Lets the agent and the bot play in the world learned from `player`, and judges their clips.
    pub fn test(player: &Recording, model: &Arc<AgentModel>, config: &BelieveConfig) -> Result<Self, BelieveError> {
        Self::test_with(player, model, &mut Agent::new(model.clone(), config.seed), config)
    }

    /// As [`test`](Self::test), with `agent` as the suspect. Its weapons and actions are labels of the model's names.
    pub fn test_with(
        player: &Recording,
        model: &AgentModel,
        agent: &mut impl Controller,
        config: &BelieveConfig,
    ) -> Result<Self, BelieveError> {
        let BelieveConfig { seconds, seed } = *config;
        let clips = Clip::cut(player, CLIP_SECONDS);
        let (earlier, later) = clips.split_at(clips.len() / 2);
        let own_half = judge_clips(earlier, later, seed)?;
        let world = World::new(model.navigation().clone(), seed).with_others(player);
        let contend = |controller: &mut dyn Controller| {
            let seconds = seconds.unwrap_or(player.seconds());
            let trace = world.clone().play(&mut |state: &_| controller.step(state), seconds)?.trace;
            let play = Recording::new([&trace], model.navigation().entity())?;
            let verdict = judge_clips(&clips, &Clip::cut(&play, CLIP_SECONDS), seed)?;
            Ok::<_, BelieveError>(Suspect { play, verdict })
        };
        Ok(Self {
            agent: contend(agent)?,
            bot: contend(&mut Navigator::new(model.navigation().clone(), seed).with_motion(Motion::Waypoints))?,
            own_half,
        })
    }

    /// A row for each suspect: its AUC, and its worst giveaway.
    pub fn table(&self) -> Table {
        let mut table = Table::default();
        let verdicts = [
            ("agent", &self.agent.verdict),
            ("waypoint bot", &self.bot.verdict),
            ("player's other half", &self.own_half),
        ];
        for (name, Verdict { auc, clips, giveaways }) in verdicts {
            let best = giveaways.first().map_or("", |giveaway| &giveaway.feature);
            table.push([
                ("suspect", name.into()),
                ("clips", (*clips).into()),
                ("auc", (*auc).into()),
                ("giveaway", best.into()),
            ]);
        }
        table
    }
}

impl Verdict {
    /// A row for each giveaway.
    pub fn table(&self) -> Table {
        let mut table = Table::default();
        for giveaway in &self.giveaways {
            let direction = if giveaway.is_higher { "higher" } else { "lower" };
            table.push([
                ("feature", giveaway.feature.as_str().into()),
                ("auc alone", giveaway.auc.into()),
                ("tends to be", direction.into()),
            ]);
        }
        table
    }
}
