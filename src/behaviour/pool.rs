//! The behaviour pool: the cases that one player's recent play follows.

use fearless_simd::{dispatch, f32x16, prelude::*};
use serde::{Deserialize, Serialize};

use super::config::MAX_STEPS;
use super::entry::Entry;
use super::library::Steps;
use super::literal_index::BLOCK;
use super::{BehaviourCase, BehaviourConfig, BehaviourLibrary};
use crate::cases::{Action, View, check_time, leave_one_out_of_choice};
use crate::index::simd_level;
use crate::{Label, SettingError};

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
        dispatch!(simd_level(), simd => self.follow(simd, library, view, &action));
        self.history.drain(..(self.history.len() + 1).saturating_sub(library.config.steps));
        self.history.push((*view, action));
        Ok(())
    }

    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, library: &BehaviourLibrary<A>, view: &View, action: &A) {
        let BehaviourConfig { steps, least_similarity, action_weight, .. } = library.config;
        let query = library.index.query(view, least_similarity);
        // Actions lie with their cases, far apart in memory, so they are read only if they can differ.
        let compares_actions = action_weight > 0.0 && size_of::<A>() > 0;
        let steps = &mut [[0.0; BLOCK]; MAX_STEPS][..steps];
        for (block, (entries, serials)) in self.entries.chunks_mut(BLOCK).zip(library.serials.chunks(BLOCK)).enumerate()
        {
            if !query.may_match(block) {
                entries.fill(Entry::default());
                continue;
            }
            query.similarities(simd, block, steps);
            for (step, similarities) in steps.iter_mut().enumerate().filter(|_| compares_actions) {
                let mut close = f32x16::load_array_ref(simd, similarities).simd_ge(least_similarity).to_bitmask();
                while close != 0 {
                    let lane = close.trailing_zeros() as usize;
                    close &= close - 1;
                    let theirs = library.slots[block * BLOCK + lane].as_ref().and_then(|case| case.steps.get(step));
                    let distance = theirs.map_or(1.0, |(_, theirs)| action.distance(theirs).min(1.0));
                    similarities[lane] *= 1.0 - action_weight * distance;
                }
            }
            Entry::follow(simd, entries, serials, steps, least_similarity);
        }
    }

    /// Learns that `player` has completed `behaviour`: every case in the pool is credited with how much it spoke for
    /// that, and the steps since the last [`restart`](Self::restart) become a case, if they would fill a quarter of one.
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
        let span = library.span(behaviour);
        let entries = self.entries.iter().zip(&library.serials).map(|(entry, &serial)| entry.of_case(serial));
        let votes = entries.clone().enumerate().map(|(slot, entry)| (span.contains(&slot), entry.strength));
        for (slot, (entry, credit)) in entries.zip(leave_one_out_of_choice(votes)).enumerate() {
            if let Some(case) = library.slots[slot].as_mut().filter(|_| entry.serial > 0) {
                case.usage.add_credit(credit);
                if span.contains(&slot) {
                    case.usage.mark_used(now);
                }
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
            self.live(library, behaviour).filter_map(move |(slot, entry)| {
                let Entry { step, run, similarity, .. } = entry;
                let case = library.slots[slot].as_ref().filter(|_| entry.serial > 0)?;
                Some(Match { behaviour, case, step: step.into(), run, similarity })
            })
        })
    }

    /// What the pool says for `behaviour`.
    pub fn evidence(&self, library: &BehaviourLibrary<A>, behaviour: Label) -> Evidence {
        self.live(library, behaviour).fold(Evidence::default(), |sum, (_, entry)| Evidence {
            matches: sum.matches + u16::from(entry.serial > 0),
            longest: sum.longest.max(entry.run),
            closest: if entry.similarity > sum.closest { entry.similarity } else { sum.closest },
            support: sum.support + entry.strength,
        })
    }

    /// The behaviour's slots and their entries, which are empty if the case has been replaced since the last step.
    fn live(&self, library: &BehaviourLibrary<A>, behaviour: Label) -> impl Iterator<Item = (usize, Entry)> {
        let span = library.span(behaviour);
        let entries = self.entries.get(span.clone()).unwrap_or_default();
        let serials = library.serials.get(span.clone()).unwrap_or_default();
        span.zip(entries.iter().zip(serials).map(|(entry, &serial)| entry.of_case(serial)))
    }
}

/// Refuses a view or an action that holds NaN or infinity.
pub(super) fn check_pair(view: &View, action: &impl Action) -> Result<(), SettingError> {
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
