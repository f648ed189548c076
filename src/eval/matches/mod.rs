//! Experiments in the arena: players × agents × seeds, on all cores.

mod behaviour_scorer;
mod figures;
mod names;
mod opponent;
mod plan;
mod referee;
mod results;

use std::ops::Range;

use rayon::prelude::*;

pub use figures::{MatchFigures, Period};
pub use names::{MapName, OpponentName};
pub use opponent::Opponent;
pub use plan::MatchPlan;
pub use results::{MatchResults, MatchRow};

use super::sweep::{Sweep, distinct};
use crate::arena::{Contender, Map, Method, Recorder, Role, Settings, Style, Temperament, Weapon};
use crate::trace::Trace;
use crate::{ObserveError, SettingError, TrackerConfig};

/// More matches than anyone would wait for, and few enough to hold.
const MOST_MATCHES: u64 = 1_000_000;

/// Every player against every agent, once for each seed. An agent is a role, driven by a method.
///
/// ```
/// use forecase::arena::{Method, Style};
/// use forecase::eval::Matches;
///
/// let matches = Matches {
///     opponents: vec![Style::Strafer.into()],
///     contenders: vec![Method::Linear.into(), Method::Circular.into()],
///     seeds: 0..4,
///     seconds: 30.0,
///     ..Matches::default()
/// };
/// println!("{}", matches.run()?.table());
/// # Ok::<(), forecase::eval::MatchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Matches {
    /// The observed players; by default, every scripted one.
    pub opponents: Vec<Opponent>,
    /// What the agents do; by default, shoot.
    pub roles: Vec<Role>,
    /// What drives them; by default none, linear, circular, paper and tracker.
    pub contenders: Vec<Contender>,
    /// The skills, from 0 to 1, at which the tracker's shooter plays.
    pub skills: Vec<f64>,
    /// One match is played for each.
    pub seeds: Range<u64>,
    /// The length of a match; 1 to 36,000.
    pub seconds: f64,
    /// The level.
    pub map: Map,
    /// The agent's weapon.
    pub weapon: Weapon,
    /// See [`TrackingAgent::hold_fire`](crate::arena::TrackingAgent::hold_fire).
    pub hold_fire: bool,
    /// The scripted players' delay and noise.
    pub temperament: Temperament,
    /// Whether to also score the recognition of the paper's three behaviours.
    pub behaviours: bool,
    /// The settings that the sweep starts from.
    pub settings: Settings,
    /// The settings to try. A built-in method runs only once for settings that it ignores.
    pub sweep: Sweep,
}

impl Default for Matches {
    fn default() -> Self {
        let methods = [Method::None, Method::Linear, Method::Circular, Method::Paper, Method::Tracker];
        Self {
            opponents: Style::ALL.map(Opponent::from).into(),
            roles: vec![Role::Shoot],
            contenders: methods.map(Contender::from).into(),
            skills: vec![1.0],
            seeds: 0..20,
            seconds: 180.0,
            map: Map::default(),
            weapon: Weapon::Rocket,
            hold_fire: false,
            temperament: Temperament::default(),
            behaviours: false,
            settings: Settings { horizon: TrackerConfig::default().horizon, ..Settings::default() },
            sweep: Sweep::default(),
        }
    }
}

/// One player against one agent: a row of the results.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pairing {
    /// The observed player.
    pub opponent: Opponent,
    /// What the agent does.
    pub role: Role,
    /// What drives it.
    pub contender: Contender,
    /// The predictor's settings.
    pub settings: Settings,
    /// The agent's skill, if it has one.
    pub skill: Option<f64>,
}

/// Why matches cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// A setting is out of range.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A predictor refused what it was shown.
    #[error("the method `{method}` failed in the match with seed {seed}: {cause}")]
    Predictor {
        /// The contender's name.
        method: String,
        /// The match's seed.
        seed: u64,
        /// What it said.
        cause: ObserveError,
    },
}

impl Matches {
    /// The observed player's name in a trace.
    pub const PLAYER: &str = Role::PLAYER;

    /// Plays every match. The result is the same on any number of threads.
    pub fn run(&self) -> Result<MatchResults, MatchError> {
        self.run_with(|| ())
    }

    /// As [`run`](Self::run), calling `played` after each match, from any thread.
    pub fn run_with(&self, played: impl Fn() + Sync) -> Result<MatchResults, MatchError> {
        let pairings = self.pairings()?;
        let jobs: Vec<_> =
            pairings.iter().flat_map(|pairing| self.seeds.clone().map(move |seed| (pairing, seed))).collect();
        let play =
            |&(pairing, seed): &(&Pairing, u64)| referee::play(self, pairing, seed, |_| ()).inspect(|_| played());
        // Every result is kept until all are in, so that the error too is the same on any number of threads.
        let figures: Vec<_> = jobs.par_iter().with_max_len(1).map(play).collect();
        let mut figures = figures.into_iter();
        let row = |pairing| {
            let matches = figures.by_ref().take(self.seeds.clone().count()).collect::<Result<_, _>>()?;
            Ok(MatchRow { pairing, matches })
        };
        Ok(MatchResults::new(self, pairings.into_iter().map(row).collect::<Result<_, MatchError>>()?))
    }

    /// The trace of one match, in which the observed player is called [`PLAYER`](Self::PLAYER).
    pub fn record(&self, pairing: &Pairing, seed: u64) -> Result<Trace, MatchError> {
        self.check()?;
        let mut recorder = Recorder::default();
        referee::play(self, pairing, seed, |world| recorder.record(world).expect("the entrants' names are plain"))?;
        Ok(recorder.finish())
    }

    /// The rows that [`run`](Self::run) will give, in order; at least one.
    pub fn pairings(&self) -> Result<Vec<Pairing>, SettingError> {
        self.check()?;
        let swept = self.sweep.settings(self.settings)?;
        let mut pairings = Vec::new();
        for (opponent, &role) in self.opponents.iter().flat_map(|one| self.roles.iter().map(move |role| (one, role))) {
            for contender in &self.contenders {
                let has_skill = role == Role::Shoot && contender.method() == Some(Method::Tracker);
                let skills = if has_skill { self.skills.iter().copied().map(Some).collect() } else { vec![None] };
                for settings in distinct(contender, &swept) {
                    let (opponent, contender) = (|| opponent.clone(), || contender.clone());
                    let pairing =
                        |&skill| Pairing { opponent: opponent(), role, contender: contender(), settings, skill };
                    pairings.extend(skills.iter().map(pairing));
                    let count = (pairings.len() as u64).saturating_mul(self.seeds.end - self.seeds.start);
                    SettingError::check("matches", count, ..=MOST_MATCHES, "at most 1,000,000 in one experiment")?;
                }
            }
        }
        Ok(pairings)
    }

    fn check(&self) -> Result<(), SettingError> {
        let lists = [
            ("players", self.opponents.len()),
            ("agents", self.roles.len()),
            ("methods", self.contenders.len()),
            ("skill", self.skills.len()),
        ];
        if let Some((name, _)) = lists.into_iter().find(|list| list.1 == 0) {
            return Err(SettingError::new(name, [(); 0], "a list of at least one"));
        }
        let seeds = self.seeds.end.saturating_sub(self.seeds.start);
        SettingError::check("seeds", seeds, 1..=MOST_MATCHES, "from 1 to 1,000,000")?;
        SettingError::check("seconds", self.seconds, 1.0..=36_000.0, "from 1 to 36,000")?;
        self.skills.iter().try_for_each(|&skill| SettingError::check("skill", skill, 0.0..=1.0, "from 0 to 1"))?;
        self.temperament.check()
    }
}
