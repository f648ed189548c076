//! The learner that a game holds.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::answer::Answer;
use super::names::Names;
use super::player::Player;
use super::search::Search;
use super::seeds::{Seed, Seeds};
use super::tree::Tree;
use super::{Guess, Habit, HabitsConfig};
use crate::cases::View;
use crate::cases::split_literals;
use crate::{Label, SettingError, Tracker};

/// Learns what each player does, given the literals that hold when they choose.
///
/// `given` is always up to 16 literals joined by `;`, each written `name(value)`, `name = value` or `name`.
/// Observing and asking do bounded work, and allocate only for a new name or player. Asking learns nothing; it takes
/// `&mut self` to reuse its working memory.
///
/// ```
/// use forecase::habits::Habits;
///
/// let (mut habits, player) = (Habits::default(), 1);
/// for range in ["close", "far"].repeat(5) {
///     habits.observe(player, &format!("attack(sweep);range({range})"), "roll_left")?;
///     habits.observe(player, &format!("attack(slam);range({range})"), "jump")?;
/// }
///
/// let guess = habits.predict(player, "attack(sweep)")?.unwrap();
/// assert_eq!((guess.action, guess.count, guess.total), ("roll_left", 10, 10));
/// assert!(habits.list(player).any(|habit| habit.given == "attack(slam)" && habit.action == "jump"));
/// # Ok::<(), forecase::SettingError>(())
/// ```
#[derive(Debug)]
pub struct Habits {
    pub(super) config: HabitsConfig,
    pub(super) names: Names,
    pub(super) seeds: Seeds,
    /// The longest unseen is first.
    pub(super) players: IndexMap<u64, Player, FxBuildHasher>,
    /// The player whose present events `tree` was fitted to.
    fitted: Option<u64>,
    tree: Tree,
    answer: Answer,
    search: Search,
}

impl Habits {
    /// A learner that has seen nothing.
    pub fn new(config: HabitsConfig) -> Result<Self, SettingError> {
        config.check().map(|()| Self::empty(config))
    }

    /// Records that `player` chose `action` while `given` held. Call it once for each choice, and not on every frame.
    pub fn observe(&mut self, player: u64, given: &str, action: &str) -> Result<(), SettingError> {
        self.observe_literals(player, split_literals(given), action)
    }

    /// What `player` is likeliest to do when `given` holds; `None` with no event of theirs and no seed that applies.
    ///
    /// `given` may leave out whatever is not yet known.
    pub fn predict(&mut self, player: u64, given: &str) -> Result<Option<Guess<'_>>, SettingError> {
        Ok(self.guesses(player, given)?.next())
    }

    /// As [`predict`](Self::predict), with every action that is known, likeliest first.
    pub fn guesses<'a>(
        &'a mut self,
        player: u64,
        given: &str,
    ) -> Result<impl ExactSizeIterator<Item = Guess<'a>> + use<'a>, SettingError> {
        let given = self.with_room(|names| names.view(split_literals(given)))?;
        self.fit(player);
        self.answer.ask(&self.tree, &given);
        self.seeds.blend(&mut self.answer, &given, self.players.get(&player));
        Ok(self.answer.guesses(&self.names))
    }

    /// The real habits of `player`, strongest first, each with only the literals that matter.
    pub fn list(&mut self, player: u64) -> impl ExactSizeIterator<Item = Habit<'_>> {
        self.fit(player);
        self.search.habits(&self.tree, &self.names)
    }

    /// Expects `action` of every player when `given` holds, as if each had done it `count` times in `total`.
    ///
    /// It replaces a seed with the same `given` and `action`. A seed sways guesses, and is never listed as a habit.
    pub fn seed(&mut self, given: &str, action: &str, count: u32, total: u32) -> Result<(), SettingError> {
        let (given, action) = self.intern(split_literals(given), action)?;
        self.seeds.insert(Seed { given, action, count, total })
    }

    /// Changes [`HabitsConfig::half_life`], for the events that are kept as well as for new ones.
    pub fn set_half_life(&mut self, occasions: f64) -> Result<(), SettingError> {
        let config = HabitsConfig { half_life: occasions, ..self.config };
        config.check()?;
        (self.config, self.fitted) = (config, None);
        Ok(())
    }

    /// The number that [`Tracker::player_number`] gives. The name is kept for as long as the player is.
    pub fn player_named(&mut self, name: &str) -> u64 {
        let number = Tracker::player_number(name);
        self.player(number).name.get_or_insert_with(|| name.to_owned());
        number
    }

    /// Each player's number, and their name if they have one; the longest unseen first.
    pub fn players(&self) -> impl ExactSizeIterator<Item = (u64, Option<&str>)> {
        self.players.iter().map(|(&number, player)| (number, player.name.as_deref()))
    }

    /// Removes a player, their name and their events. A model saved afterwards has nothing of theirs.
    pub fn forget(&mut self, player: u64) {
        self.players.shift_remove(&player);
        self.fitted = None;
    }

    /// Adds the players and seeds of `other`, within this learner's settings. An error changes nothing.
    ///
    /// The events of a player that both know are interleaved. Of two seeds for one thing, `other`'s stays.
    pub fn merge(&mut self, other: &Self) -> Result<(), SettingError> {
        let mut merged = self.clone();
        for seed in &other.seeds.0 {
            let (given, action) = merged.intern(other.names.literals(&seed.given), other.names.action(seed.action))?;
            merged.seeds.insert(Seed { given, action, ..*seed })?;
        }
        for (&number, theirs) in &other.players {
            let ours = self.players.get(&number);
            merged.forget(number);
            merged.player(number).name = theirs.name.clone().or_else(|| ours?.name.clone());
            let mut events = Vec::new();
            for (names, player) in ours.map(|ours| (&self.names, ours)).into_iter().chain([(&other.names, theirs)]) {
                let progress = (1..).map(|at| f64::from(at) / player.len() as f64);
                events.extend(progress.zip(player.events()).map(|(progress, event)| (progress, names, event)));
            }
            events.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, names, (view, action)) in events {
                merged.observe_literals(number, names.literals(view), names.action(*action))?;
            }
        }
        *self = merged;
        Ok(())
    }

    /// The settings.
    pub fn config(&self) -> &HabitsConfig {
        &self.config
    }

    fn empty(config: HabitsConfig) -> Self {
        Self {
            config,
            names: Names::default(),
            seeds: Seeds::default(),
            players: IndexMap::default(),
            fitted: None,
            tree: Tree::new(config.capacity),
            answer: Answer::new(),
            search: Search::new(config.capacity),
        }
    }

    pub(super) fn observe_literals<'a>(
        &mut self,
        player: u64,
        literals: impl Iterator<Item = &'a str> + Clone,
        action: &str,
    ) -> Result<(), SettingError> {
        let (view, action) = self.intern(literals, action)?;
        self.fitted.take_if(|fitted| *fitted == player);
        self.player(player).push(view, action);
        let last = self.players.len() - 1;
        self.players.move_index(self.players.get_index_of(&player).unwrap_or(last), last);
        Ok(())
    }

    /// The player, who is added if they are new.
    pub(super) fn player(&mut self, number: u64) -> &mut Player {
        if self.players.len() == self.config.players && !self.players.contains_key(&number) {
            self.players.shift_remove_index(0);
            self.fitted = None;
        }
        self.players.entry(number).or_insert_with(|| Player::new(self.config.capacity))
    }

    pub(super) fn intern<'a>(
        &mut self,
        literals: impl Iterator<Item = &'a str> + Clone,
        action: &str,
    ) -> Result<(View, Label), SettingError> {
        self.with_room(|names| Ok(names.view(literals.clone())?.zip(names.label(action)?)))
    }

    /// Runs `intern`, first dropping the least used names if it finds a table full.
    fn with_room<T>(
        &mut self,
        intern: impl Fn(&mut Names) -> Result<Option<T>, SettingError>,
    ) -> Result<T, SettingError> {
        if let Some(interned) = intern(&mut self.names)? {
            return Ok(interned);
        }
        let seeds = self.seeds.0.iter().map(|seed| (&seed.given, seed.action, u64::from(u32::MAX)));
        let events = self.players.values().flat_map(Player::events).map(|(view, action)| (view, *action, 1));
        let kept = self.names.compact(seeds.chain(events));
        for seed in &mut self.seeds.0 {
            (seed.given, seed.action) = kept.event(&seed.given, seed.action).expect("a seed outweighs every event");
        }
        self.players.values_mut().for_each(|player| player.translate(|view, action| kept.event(view, action)));
        self.fitted = None;
        Ok(intern(&mut self.names)?.expect("a quarter of each table is free"))
    }

    fn fit(&mut self, player: u64) {
        if self.fitted.replace(player) != Some(player) {
            self.tree.fit(self.players.get(&player), &self.names, self.config.hazard());
        }
    }
}

impl Default for Habits {
    fn default() -> Self {
        Self::empty(HabitsConfig::default())
    }
}

impl Clone for Habits {
    // A derived clone would lose the working memory's spare capacity, and allocate while answering.
    fn clone(&self) -> Self {
        let (names, seeds, players) = (self.names.clone(), self.seeds.clone(), self.players.clone());
        Self { names, seeds, players, ..Self::empty(self.config) }
    }
}
