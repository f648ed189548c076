//! Declared behaviours, recognised for any number of players.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::pending_guesses::{Odds, PRIOR, PendingGuesses};
use super::pool::check_pair;
use super::{Behaviour, BehaviourConfig, BehaviourError, BehaviourLibrary, Pool, Ranking, Recognition};
use crate::cases::{Action, Literal, View, Vocabulary, check_time};
use crate::{Label, Labels, SettingError};

/// The share of an interval by which a step may come early, so that rounding in the clock does not skip one.
const EARLY: f64 = 0.01;

/// Learns how players reach declared goals, and says which goal each is heading for.
///
/// A probability is the chance that the behaviour is the next to be completed, within `steps × interval`.
/// Only a new player, literal or behaviour allocates.
///
/// ```
/// use forecase::behaviour::{Behaviour, BehaviourConfig, Recogniser};
///
/// let mut recogniser = Recogniser::new(BehaviourConfig::default())?;
/// recogniser.declare(&[Behaviour::new("get_weapon", ["collected_weapon"])])?;
///
/// let approach = ["weapon(far)", "weapon(near)", "weapon(close)"];
/// let play = approach.iter().chain(&["collected_weapon"]).chain(&approach);
/// for (second, literal) in play.enumerate() {
///     let view = recogniser.vocabulary_mut().view([literal])?;
///     recogniser.observe(7, second as f64, &view, ())?;
/// }
/// assert_eq!(recogniser.behaviour(7).likeliest().unwrap().name, "get_weapon");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recogniser<A = ()> {
    vocabulary: Vocabulary,
    names: Labels,
    goals: Vec<View>,
    library: BehaviourLibrary<A>,
    odds: Odds,
    players: BTreeMap<u64, Player<A>>,
    /// Time played, over all matches.
    clock: f64,
    /// What to add to this match's time to get `clock`.
    offset: Option<f64>,
    frozen: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound(serialize = "A: Serialize + Clone", deserialize = "A: Deserialize<'de> + Action"))]
struct Player<A> {
    pool: Pool<A>,
    guesses: PendingGuesses,
    seen: f64,
    stepped: Option<f64>,
    /// For each behaviour, whether its goal held in the latest view, and whether it had only just come to.
    holds: Vec<bool>,
    completed: Vec<bool>,
}

impl<A> Player<A> {
    fn fit(&mut self, library: &BehaviourLibrary<A>) {
        self.pool.fit(library);
        self.guesses.fit(library);
        self.holds.resize(library.behaviours(), false);
        self.completed.resize(library.behaviours(), false);
    }

    fn restart(&mut self) {
        self.pool.restart();
        self.guesses.clear();
        self.stepped = None;
    }
}

impl<A: Action> Recogniser<A> {
    /// A recogniser with no behaviours.
    pub fn new(config: BehaviourConfig) -> Result<Self, SettingError> {
        Ok(Self {
            vocabulary: Vocabulary::default(),
            names: Labels::default(),
            goals: Vec::new(),
            library: BehaviourLibrary::new(config)?,
            odds: PRIOR,
            players: BTreeMap::new(),
            clock: 0.0,
            offset: None,
            frozen: false,
        })
    }

    /// Adds behaviours. Declaring one again is harmless. An error changes nothing.
    pub fn declare(&mut self, behaviours: &[Behaviour]) -> Result<(), BehaviourError> {
        let (mut vocabulary, mut names, mut goals) = (self.vocabulary.clone(), self.names.clone(), self.goals.clone());
        let Some(last) = behaviours.last() else { return Ok(()) };
        for Behaviour { name, goal } in behaviours {
            let invalid = |cause| BehaviourError::Invalid { name: name.clone(), cause };
            if goal.is_empty() {
                return Err(invalid(SettingError::new("goal", goal, "at least one literal")));
            }
            let goal = vocabulary.view(goal).map_err(invalid)?;
            let same_goal = goals.iter().position(|known| *known == goal).map(|at| Label(at as u16));
            match (names.get(name), same_goal) {
                (Some(named), Some(twin)) if named == twin => {}
                (Some(_), _) => return Err(BehaviourError::SameName(name.clone())),
                (None, Some(twin)) => return Err(BehaviourError::SameGoal(names.name(twin).into(), name.clone())),
                _ if !name.trim().is_empty() && names.intern(name).is_ok() => goals.push(goal),
                _ => return Err(invalid(SettingError::new("name", name, "1 to 256 bytes, and one of 4,096 at most"))),
            }
        }
        let too_many = |cause| BehaviourError::Invalid { name: last.name.clone(), cause };
        let literals = goals.iter().flat_map(View::literals).copied();
        let new = BTreeSet::from_iter(literals.filter(|&literal| self.library.index.row(literal).is_none()));
        self.library.index.has_room_for(new.len()).map_err(too_many)?;
        self.library.reserve_behaviours(goals.len()).map_err(too_many)?;
        self.library.reserve_literals(&Vec::from_iter(new)).map_err(too_many)?;
        (self.vocabulary, self.names, self.goals) = (vocabulary, names, goals);
        self.players.values_mut().for_each(|player| player.fit(&self.library));
        Ok(())
    }

    /// Takes in what surrounds `player` at `now`, and what they are doing. An error changes nothing.
    ///
    /// A behaviour is completed when its goal starts to hold.
    pub fn observe(&mut self, player: u64, now: f64, view: &View, action: A) -> Result<(), SettingError> {
        check_time(now)?;
        check_pair(view, &action)?;
        if self.players.get(&player).is_some_and(|known| now < known.seen) {
            let expected =
                "no earlier than the player's last observation; call `end_match` before restarting the clock";
            return Err(SettingError::new("now", now, expected));
        }
        if !self.goals.is_empty() {
            self.library.reserve_literals(view.literals())?;
        }
        self.clock = self.clock.max(now + *self.offset.get_or_insert(self.clock - now)).min(1e30);

        let holds = |goal: &View| goal.literals().iter().all(|&literal| view.contains(literal));
        let known = self.players.entry(player).or_insert_with(|| {
            let (pool, guesses, holds) =
                (Pool::default(), PendingGuesses::default(), self.goals.iter().map(holds).collect());
            let mut new = Player { pool, guesses, seen: now, stepped: None, holds, completed: Vec::new() };
            new.fit(&self.library);
            new
        });
        known.seen = now;
        for ((goal, held), completed) in self.goals.iter().zip(&mut known.holds).zip(&mut known.completed) {
            let holds = holds(goal);
            (*completed, *held) = (holds && !*held, holds);
        }
        if known.completed.contains(&true) {
            if !self.frozen {
                known.guesses.learn_all(&mut self.odds, &known.completed);
                for (behaviour, _) in self.names.iter().filter(|(label, _)| known.completed[label.index()]) {
                    known.pool.complete(&mut self.library, self.clock, behaviour, player)?;
                }
            }
            known.restart();
        }
        let due = known.stepped.is_none_or(|then| now - then >= self.library.config.interval * (1.0 - EARLY));
        if due && !self.goals.is_empty() {
            known.stepped = Some(now);
            known.pool.step(&mut self.library, view, action)?;
            known.guesses.push(&known.pool, &self.library, &known.holds, (!self.frozen).then_some(&mut self.odds));
        }
        known.guesses.revise(&self.library, view);
        Ok(())
    }

    /// Declares the behaviours of `other`, and keeps the best cases of both. An error changes nothing.
    pub fn merge(&mut self, other: &Self) -> Result<(), BehaviourError> {
        let goal = |view: &View| Vec::from_iter(view.literals().iter().map(|&literal| other.vocabulary.name(literal)));
        let behaviours = other.names.iter().zip(&other.goals).map(|((_, name), view)| Behaviour::new(name, goal(view)));
        let mut merged = self.clone();
        merged.declare(&Vec::from_iter(behaviours))?;
        let mut literals = BTreeMap::new();
        for theirs in other.library.index.literals() {
            // A literal that was numbered by hand has no name, and keeps its number.
            let name = other.vocabulary.name(theirs);
            let ours = if name.is_empty() { Ok(theirs) } else { merged.vocabulary.literal(&name) };
            literals.insert(theirs, ours.map_err(BehaviourError::Merge)?);
        }
        let view =
            |view: &View| view.iter().map(|(literal, significance)| (literals[&literal], significance)).collect();
        let behaviour = |theirs| merged.names.get(other.names.name(theirs));
        merged.library.merge(&other.library, behaviour, view).map_err(BehaviourError::Merge)?;
        merged.odds.merge(&other.odds);
        *self = merged;
        Ok(())
    }
}

impl<A> Recogniser<A> {
    /// What `player` seems to be doing. It is unknown for a player who has not been observed.
    pub fn behaviour(&self, player: u64) -> Recognition<'_> {
        let ranking = self.players.get(&player).map_or(Ranking::EMPTY, |player| {
            let odds = player.guesses.latest(&self.odds);
            let total = 1.0 + odds.clone().map(|(_, odds)| odds).sum::<f32>();
            let chances = odds.map(|(behaviour, odds)| (behaviour, odds / total));
            Ranking::of(chances.filter(|&(_, chance)| chance >= self.library.config.least_probability))
        });
        Recognition::new(ranking, &self.names)
    }

    /// The behaviours that `player` completed in their latest observation.
    pub fn completed(&self, player: u64) -> impl Iterator<Item = &str> {
        let flags = self.players.get(&player).into_iter().flat_map(|player| &player.completed);
        self.names.iter().zip(flags).filter(|(_, completed)| **completed).map(|((_, name), _)| name)
    }

    /// Ends a player's sequence, as when they die or leave. Their cases stay.
    pub fn leave(&mut self, player: u64) {
        self.players.remove(&player);
    }

    /// Ends a player's sequence, and removes their cases.
    pub fn forget(&mut self, player: u64) {
        self.leave(player);
        self.library.retain(|case| case.player() != player);
    }

    /// Breaks a player's sequence, and keeps their memory reserved.
    pub(crate) fn restart(&mut self, player: u64) {
        self.players.get_mut(&player).map(Player::restart);
    }

    /// The literal written as `text`, if it is part of a goal.
    pub(crate) fn goal_literal(&self, text: &str) -> Option<Literal> {
        self.vocabulary.get(text).filter(|&literal| self.goals.iter().any(|goal| goal.contains(literal)))
    }

    /// Says whether there is room for all of `texts` as literals, and changes nothing.
    pub(crate) fn check_literals<'a>(&self, texts: impl Iterator<Item = &'a str> + Clone) -> Result<(), SettingError> {
        let is_new =
            |text: &&str| self.vocabulary.get(text).is_none_or(|literal| self.library.index.row(literal).is_none());
        let new = BTreeSet::from_iter(texts.filter(is_new));
        self.vocabulary.check(new.iter().copied())?;
        self.library.index.has_room_for(new.len())
    }

    /// Ends every sequence, and lets the clock restart. What was learned stays.
    pub fn end_match(&mut self) {
        self.players.clear();
        self.offset = None;
    }

    /// Stops or resumes learning. Recognition goes on.
    pub fn set_frozen(&mut self, frozen: bool) {
        self.frozen = frozen;
    }

    /// The names of the literals.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// Makes literals and views from names.
    pub fn vocabulary_mut(&mut self) -> &mut Vocabulary {
        &mut self.vocabulary
    }

    /// The declared behaviours, with their numbers in the library.
    pub fn names(&self) -> &Labels {
        &self.names
    }

    /// The behaviour cases.
    pub fn library(&self) -> &BehaviourLibrary<A> {
        &self.library
    }

    /// A player's pool.
    pub fn pool(&self, player: u64) -> Option<&Pool<A>> {
        self.players.get(&player).map(|player| &player.pool)
    }

    /// Time played, over all matches. Cases are aged by it.
    pub(crate) fn clock(&self) -> f64 {
        self.clock
    }

    fn is_valid(&self) -> bool {
        let count = self.names.len();
        let sound = |player: &Player<A>| {
            [player.holds.len(), player.completed.len()] == [count; 2]
                && player.guesses.is_valid(&self.library)
                && [player.seen, player.stepped.unwrap_or(0.0)].into_iter().all(|time| check_time(time).is_ok())
        };
        [self.goals.len(), self.library.behaviours()] == [count; 2]
            && check_time(self.clock).is_ok()
            && self.offset.is_none_or(f64::is_finite)
            && self.players.values().all(sound)
    }
}

impl<A: Serialize + Clone> Serialize for Recogniser<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { vocabulary, names, goals, library, odds, players, clock, offset, frozen } = self;
        (vocabulary, names, goals, library, odds, players, clock, offset, frozen).serialize(serializer)
    }
}

impl<'de, A: Deserialize<'de> + Action> Deserialize<'de> for Recogniser<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (vocabulary, names, goals, library, odds, players, clock, offset, frozen) =
            Deserialize::deserialize(deserializer)?;
        Some(Self { vocabulary, names, goals, library, odds, players, clock, offset, frozen })
            .filter(Self::is_valid)
            .ok_or_else(|| D::Error::custom("the behaviours do not match their cases and players"))
    }
}
