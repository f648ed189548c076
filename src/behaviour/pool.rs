//! The behaviour pool: the cases that one player's recent play follows.

use serde::{Deserialize, Serialize};

use super::config::MAX_STEPS;
use super::library::Steps;
use super::{BehaviourCase, BehaviourLibrary};
use crate::cases::{Action, View, check_time};
use crate::{Label, SettingError};

/// How far a match may move along its case in one step, in order of preference: in time, slower, faster.
const ADVANCES: [usize; 3] = [1, 0, 2];
/// The share of a match's strength that is left one step later.
const MEMORY: f32 = 0.5;

/// A case in the pool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match<'a, A> {
    /// The behaviour that the case completed.
    pub behaviour: Label,
    /// The case.
    pub case: &'a BehaviourCase<A>,
    /// Its step that matches the player's latest.
    pub step: usize,
    /// For how many steps in a row it has matched, up to 255.
    pub run: u8,
    /// How similar the latest steps are.
    pub similarity: f32,
}

/// What the pool says for one behaviour. It is all zero when no case matches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Evidence {
    /// How many of its cases match.
    pub matches: u16,
    /// The longest run of matching steps.
    pub longest: u8,
    /// The highest similarity at the latest step.
    pub closest: f32,
    /// The sum over its cases of how closely they have matched of late; a long, exact match counts 1.
    pub support: f32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Entry {
    /// 0 when the slot's case is not in the pool.
    serial: u32,
    step: u8,
    run: u8,
    similarity: f32,
    strength: f32,
}

/// One player's recent steps, and the cases of a [`BehaviourLibrary`] that they follow.
///
/// ```
/// use forecase::Label;
/// use forecase::behaviour::{BehaviourConfig, BehaviourLibrary, Pool};
/// use forecase::cases::{Literal, View};
///
/// let mut library = BehaviourLibrary::new(BehaviourConfig::default())?;
/// library.reserve_behaviours(1)?;
/// let route = [0, 1, 2].map(|room| View::from_iter([Literal::new(0, room)]));
/// let mut pool = Pool::default();
/// route.iter().try_for_each(|room| pool.step(&mut library, room, ()))?;
/// pool.complete(&mut library, 0.0, Label(0), 7)?;
/// pool.restart();
///
/// route[..2].iter().try_for_each(|room| pool.step(&mut library, room, ()))?;
/// assert_eq!(pool.evidence(&library, Label(0)).longest, 2);
/// # Ok::<(), forecase::SettingError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "(Vec<(View, A)>, Vec<Entry>)", into = "(Vec<(View, A)>, Vec<Entry>)")]
#[serde(bound(serialize = "A: Serialize + Clone", deserialize = "A: Deserialize<'de> + Action"))]
pub struct Pool<A = ()> {
    history: Steps<A>,
    /// One for each of the library's slots.
    entries: Vec<Entry>,
}

impl<A> Default for Pool<A> {
    fn default() -> Self {
        Self { history: Steps::new(), entries: Vec::new() }
    }
}

impl<A: Action> Pool<A> {
    /// Keeps the cases whose sequence still matches, drops the others, and admits those that start to.
    ///
    /// Only a new literal or behaviour allocates. An error changes nothing.
    pub fn step(&mut self, library: &mut BehaviourLibrary<A>, view: &View, action: A) -> Result<(), SettingError> {
        check_pair(view, &action)?;
        library.reserve_literals(view.literals())?;
        self.fit(library);
        let config = &library.config;
        let query = library.index.query(view, config.least_similarity);
        for (slot, entry) in self.entries.iter_mut().enumerate() {
            if !query.may_match(slot) {
                entry.serial = 0;
                continue;
            }
            let followed = library.slots[slot].as_ref().and_then(|case| {
                let views = query.similarities(slot);
                let rate = |step: usize| {
                    let (_, theirs) = case.steps.get(step).filter(|_| views[step] >= config.least_similarity)?;
                    let similarity = views[step] * (1.0 - config.action_weight * action.distance(theirs).min(1.0));
                    (similarity >= config.least_similarity).then_some((step, similarity))
                };
                entry.follow(case, rate)
            });
            *entry = followed.unwrap_or_default();
        }
        self.history.drain(..(self.history.len() + 1).saturating_sub(config.steps));
        self.history.push((*view, action));
        Ok(())
    }

    /// Learns that `player` has completed `behaviour`: its cases in the pool count as used, and the steps since
    /// the last [`restart`](Self::restart) become a case, if they would fill a quarter of one.
    pub fn complete(
        &mut self,
        library: &mut BehaviourLibrary<A>,
        now: f64,
        behaviour: Label,
        player: u64,
    ) -> Result<(), SettingError> {
        check_time(now)?;
        SettingError::check("behaviour", behaviour.index(), ..library.behaviours(), "one that the library has")?;
        let steps = &self.history[self.history.len().saturating_sub(library.config.steps)..];
        steps.iter().try_for_each(|(view, _)| library.reserve_literals(view.literals()))?;
        for slot in library.span(behaviour) {
            let serial = self.entries.get(slot).map(|entry| entry.serial);
            if let Some(case) = library.slots[slot].as_mut().filter(|case| Some(case.serial) == serial) {
                case.usage.mark_used(now);
            }
        }
        // A goal that flickers would otherwise flush out real cases with stubs.
        if steps.len() * 4 >= library.config.steps {
            library.learn(now, behaviour, player, steps.iter().cloned().collect());
        }
        Ok(())
    }
}

impl<A> Pool<A> {
    /// Empties the pool and the recent steps, after a goal or a break in play.
    pub fn restart(&mut self) {
        self.history.clear();
        self.entries.fill(Entry::default());
    }

    /// An empty pool that will not allocate for a library with this many slots.
    pub(crate) fn with_room(slots: usize) -> Self {
        Self { history: Steps::new(), entries: vec![Entry::default(); slots] }
    }

    /// Makes room for the library's cases.
    pub(super) fn fit(&mut self, library: &BehaviourLibrary<A>) {
        self.entries.resize(library.slots.len(), Entry::default());
    }

    /// The cases in the pool.
    pub fn matches<'a>(&'a self, library: &'a BehaviourLibrary<A>) -> impl Iterator<Item = Match<'a, A>> {
        (0..library.behaviours() as u16).map(Label).flat_map(move |behaviour| {
            self.live(library, behaviour).map(move |(entry, case)| Match {
                behaviour,
                case,
                step: entry.step.into(),
                run: entry.run,
                similarity: entry.similarity,
            })
        })
    }

    /// What the pool says for `behaviour`.
    pub fn evidence(&self, library: &BehaviourLibrary<A>, behaviour: Label) -> Evidence {
        self.live(library, behaviour).fold(Evidence::default(), |sum, (entry, _)| Evidence {
            matches: sum.matches + 1,
            longest: sum.longest.max(entry.run),
            closest: sum.closest.max(entry.similarity),
            support: sum.support + entry.strength,
        })
    }

    /// The behaviour's entries whose case has not been replaced since the last step.
    fn live<'a>(
        &'a self,
        library: &'a BehaviourLibrary<A>,
        behaviour: Label,
    ) -> impl Iterator<Item = (&'a Entry, &'a BehaviourCase<A>)> {
        library.span(behaviour).filter_map(|slot| {
            let entry = self.entries.get(slot).filter(|entry| entry.serial > 0)?;
            Some((entry, library.slots.get(slot)?.as_ref().filter(|case| case.serial == entry.serial)?))
        })
    }
}

impl Entry {
    /// The entry one step later. `rate` gives a step's similarity, if it matches.
    fn follow<A>(&self, case: &BehaviourCase<A>, rate: impl Fn(usize) -> Option<(usize, f32)>) -> Option<Self> {
        let closer = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
        let onward = ADVANCES.iter().filter(|_| self.serial == case.serial);
        let kept = onward.filter_map(|advance| rate(usize::from(self.step) + advance)).reduce(closer);
        let (step, similarity) = kept.or_else(|| (0..case.steps.len()).filter_map(&rate).reduce(closer))?;
        let (run, earlier) = if kept.is_some() { (self.run.saturating_add(1), self.strength) } else { (1, 0.0) };
        // The eighth power, so that a few close matches outweigh many loose ones.
        let sharpened = (0..3).fold(similarity, |power, _| power * power);
        let strength = MEMORY * earlier + (1.0 - MEMORY) * sharpened;
        Some(Self { serial: case.serial, step: step as u8, run, similarity, strength })
    }
}

/// Refuses a view or an action that holds NaN or infinity.
pub(crate) fn check_pair(view: &View, action: &impl Action) -> Result<(), SettingError> {
    view.check()?;
    if action.is_finite() {
        Ok(())
    } else {
        Err(SettingError::new("action", format_args!("NaN or infinite"), "finite"))
    }
}

impl<A> From<Pool<A>> for (Vec<(View, A)>, Vec<Entry>) {
    fn from(pool: Pool<A>) -> Self {
        (pool.history.into_vec(), pool.entries)
    }
}

impl<A: Action> TryFrom<(Vec<(View, A)>, Vec<Entry>)> for Pool<A> {
    type Error = SettingError;

    fn try_from((history, entries): (Vec<(View, A)>, Vec<Entry>)) -> Result<Self, SettingError> {
        SettingError::check("steps", history.len(), ..=MAX_STEPS, "at most 16")?;
        history.iter().try_for_each(|(view, action)| check_pair(view, action))?;
        let mut shares = entries.iter().flat_map(|entry| [entry.similarity, entry.strength]);
        shares.try_for_each(|share| SettingError::check("similarity", share, 0.0..=1.0, "from 0 to 1"))?;
        Ok(Self { history: history.into_iter().collect(), entries })
    }
}
