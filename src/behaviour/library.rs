//! The bounded store of behaviour cases.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use super::BehaviourConfig;
use super::config::MAX_STEPS;
use super::intent::early_steps;
use super::literal_index::{BLOCK, LiteralIndex};
use crate::cases::{Action, Literal, Policy, Usage, View, check_time};
use crate::{Label, SettingError};

/// Bounds the work of a step, and the memory that a saved file can ask for.
const MAX_CASES: usize = 8192;

/// View-action pairs, oldest first. They lie inline, so that learning a case does not allocate.
pub(super) type Steps<A> = SmallVec<[(View, A); MAX_STEPS]>;

/// The view-action pairs that once led to a goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BehaviourCase<A> {
    pub(super) steps: Steps<A>,
    pub(crate) usage: Usage,
    /// Tells this case from others that have had its slot. Never 0.
    pub(crate) serial: u32,
    player: u64,
}

impl<A> BehaviourCase<A> {
    /// The pairs, oldest first.
    pub fn steps(&self) -> &[(View, A)] {
        &self.steps
    }

    /// Who played it.
    pub fn player(&self) -> u64 {
        self.player
    }

    /// When it was learned.
    pub fn born(&self) -> f64 {
        self.usage.born
    }

    /// How often it was in the pool when its behaviour was completed again.
    pub fn uses(&self) -> u32 {
        self.usage.uses
    }

    /// How much worse the pool would have foretold the completed behaviours without it, in all. It may be negative.
    pub fn credit(&self) -> f32 {
        self.usage.credit
    }
}

/// A bounded number of cases for each behaviour, indexed by literal. A [`Pool`](super::Pool) fills and searches it.
///
/// Behaviours are numbered from 0. Most games want a [`Recogniser`](super::Recogniser), which owns one of these.
///
/// ```
/// use forecase::Label;
/// use forecase::behaviour::{BehaviourConfig, BehaviourLibrary, Pool};
/// use forecase::cases::{Literal, View};
///
/// let mut library = BehaviourLibrary::new(BehaviourConfig { steps: 4, ..BehaviourConfig::default() })?;
/// library.reserve_behaviours(1)?;
/// let mut pool = Pool::default();
/// pool.step(&mut library, &View::from_iter([Literal::new(0, 0)]), ())?;
/// pool.complete(&mut library, 0.0, Label(0), 7)?;
/// assert_eq!(library.cases(Label(0)).count(), 1);
///
/// library.retain(|case| case.player() != 7);
/// assert_eq!(library.cases(Label(0)).count(), 0);
/// # Ok::<(), forecase::SettingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BehaviourLibrary<A = ()> {
    pub(super) config: BehaviourConfig,
    /// `cases_per_behaviour` slots for each behaviour in turn.
    pub(crate) slots: Vec<Option<BehaviourCase<A>>>,
    /// Each slot's [`BehaviourCase::serial`], or 0. Cases are large, so a step reads this instead.
    pub(super) serials: Vec<u32>,
    /// For each slot, a bit for each of its case's [early steps](early_steps).
    pub(super) early: Vec<u16>,
    pub(super) index: LiteralIndex,
    pub(crate) serial: u32,
    /// When the newest case was learned.
    pub(crate) clock: f64,
}

impl<A> BehaviourLibrary<A> {
    /// A library with no behaviours.
    pub fn new(config: BehaviourConfig) -> Result<Self, SettingError> {
        config.check()?;
        Ok(Self {
            config,
            slots: Vec::new(),
            serials: Vec::new(),
            early: Vec::new(),
            index: LiteralIndex::default(),
            serial: 0,
            clock: 0.0,
        })
    }

    /// Makes room for at least `count` behaviours.
    pub fn reserve_behaviours(&mut self, count: usize) -> Result<(), SettingError> {
        let most = MAX_CASES / self.config.cases_per_behaviour;
        SettingError::check("behaviours", count, ..=most, "at most 8,192 ÷ `cases_per_behaviour`")?;
        if count > self.behaviours() {
            let cases = count * self.config.cases_per_behaviour;
            self.slots.reserve_exact(cases - self.slots.len());
            self.slots.resize_with(cases, || None);
            self.serials.resize(cases, 0);
            self.early.resize(cases.next_multiple_of(BLOCK), 0);
            self.index.widen(cases);
        }
        Ok(())
    }

    /// Makes room for `literals`, which would otherwise allocate when they are first seen.
    pub(crate) fn reserve_literals(&mut self, literals: &[Literal]) -> Result<(), SettingError> {
        self.index.register(literals)
    }

    /// How many behaviours there is room for.
    pub fn behaviours(&self) -> usize {
        self.slots.len() / self.config.cases_per_behaviour
    }

    /// The cases of one behaviour.
    pub fn cases(&self, behaviour: Label) -> impl Iterator<Item = &BehaviourCase<A>> {
        self.slots.get(self.span(behaviour)).into_iter().flatten().flatten()
    }

    /// Forgets every case that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(&BehaviourCase<A>) -> bool) {
        for slot in 0..self.slots.len() {
            if self.slots[slot].as_ref().is_some_and(|case| !keep(case)) {
                self.put(slot, None);
            }
        }
    }

    /// Forgets the cases of one behaviour.
    pub(crate) fn clear(&mut self, behaviour: Label) {
        self.span(behaviour).for_each(|slot| self.put(slot, None));
    }

    /// Puts a saved case back in its slot.
    pub(crate) fn restore(&mut self, slot: usize, case: LoadedCase<A>) -> Result<(), SettingError>
    where
        A: Action,
    {
        let LoadedCase { steps, usage, serial, player } = case;
        let fits = slot < self.slots.len() && (1..=self.config.steps).contains(&steps.len());
        if !(fits && serial > 0 && usage.is_valid() && steps.iter().all(|(_, action)| action.is_finite())) {
            return Err(SettingError::new("case", slot, "a sound behaviour case"));
        }
        views(&steps).try_for_each(|view| self.reserve_literals(view.literals()))?;
        self.put(slot, Some(BehaviourCase { steps: steps.into_iter().collect(), usage, serial, player }));
        Ok(())
    }

    /// Adds the cases of `other`, and keeps each behaviour's best. Cases keep their age on their own library's clock.
    ///
    /// `behaviour` and `view` translate into this library's terms. A case is left out if its behaviour has no room
    /// here, or if this library has the same views already. After an error, some cases may have been added.
    pub fn merge(
        &mut self,
        other: &Self,
        behaviour: impl Fn(Label) -> Option<Label>,
        view: impl Fn(&View) -> View,
    ) -> Result<(), SettingError>
    where
        A: Clone,
    {
        for theirs in (0..other.behaviours() as u16).map(Label) {
            let Some(ours) = behaviour(theirs) else { continue };
            for case in other.cases(theirs) {
                let latest = &case.steps[case.steps.len().saturating_sub(self.config.steps)..];
                let steps: Steps<A> = latest.iter().map(|(seen, action)| (view(seen), action.clone())).collect();
                steps
                    .iter()
                    .try_for_each(|(view, _)| view.check().and_then(|()| self.index.register(view.literals())))?;
                let usage = case.usage.moved(other.clock, self.clock);
                let known = self.cases(ours).any(|known| views(&known.steps).eq(views(&steps)));
                let worth = self.worth(&usage, self.clock);
                if let Some((slot, _)) = self.weakest(ours, self.clock).filter(|&(_, least)| !known && least < worth) {
                    self.store(slot, steps, usage, case.player);
                }
            }
        }
        Ok(())
    }

    /// Learns a case whose literals are registered, in place of the behaviour's weakest.
    pub(super) fn learn(&mut self, now: f64, behaviour: Label, player: u64, steps: Steps<A>) {
        if let Some((slot, _)) = self.weakest(behaviour, now) {
            self.clock = self.clock.max(now);
            self.store(slot, steps, Usage::new(now), player);
        }
    }

    /// How many cases one of its behaviours has.
    pub(super) fn count(&self, behaviour: Label) -> usize {
        self.serials[self.span(behaviour)].iter().filter(|&&serial| serial > 0).count()
    }

    pub(super) fn span(&self, behaviour: Label) -> std::ops::Range<usize> {
        let first = behaviour.index() * self.config.cases_per_behaviour;
        first..first + self.config.cases_per_behaviour
    }

    fn store(&mut self, slot: usize, steps: Steps<A>, usage: Usage, player: u64) {
        self.serial = self.serial.wrapping_add(1).max(1);
        self.put(slot, Some(BehaviourCase { steps, usage, serial: self.serial, player }));
    }

    fn put(&mut self, slot: usize, case: Option<BehaviourCase<A>>) {
        for case in [&self.slots[slot], &case].into_iter().flatten() {
            self.index.toggle(slot, views(&case.steps));
        }
        self.serials[slot] = case.as_ref().map_or(0, |case| case.serial);
        self.early[slot] = case.as_ref().map_or(0, |case| early_steps(case.steps.len(), self.config.steps));
        self.slots[slot] = case;
    }

    /// A vacant slot, or else the one with the lowest `M`.
    fn weakest(&self, behaviour: Label, now: f64) -> Option<(usize, f32)> {
        let worth = |slot: &Option<BehaviourCase<A>>| {
            slot.as_ref().map_or(f32::NEG_INFINITY, |case| self.worth(&case.usage, now))
        };
        let span = self.span(behaviour);
        span.clone().zip(self.slots.get(span)?.iter().map(worth)).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn worth(&self, usage: &Usage, now: f64) -> f32 {
        self.config.maintenance.metric(&usage.candidate(now, 0.0))
    }
}

fn views<A>(steps: &[(View, A)]) -> impl Iterator<Item = &View> {
    steps.iter().map(|(view, _)| view)
}

/// A case with its steps on the heap, since a few bytes of file could otherwise ask for kilobytes of inline steps.
#[derive(Deserialize)]
pub(crate) struct LoadedCase<A> {
    pub steps: Vec<(View, A)>,
    pub usage: Usage,
    pub serial: u32,
    pub player: u64,
}

/// The index is rebuilt on loading.
#[derive(Serialize, Deserialize)]
struct Saved<Case> {
    config: BehaviourConfig,
    behaviours: usize,
    literals: Vec<Literal>,
    cases: Vec<(usize, Case)>,
    serial: u32,
    clock: f64,
}

impl<A: Serialize> Serialize for BehaviourLibrary<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cases = self.slots.iter().enumerate().filter_map(|(slot, case)| Some((slot, case.as_ref()?))).collect();
        let Self { config, serial, clock, .. } = *self;
        let literals = self.index.literals().collect();
        Saved { config, behaviours: self.behaviours(), literals, cases, serial, clock }.serialize(serializer)
    }
}

impl<'de, A: Deserialize<'de> + Action> Deserialize<'de> for BehaviourLibrary<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::<LoadedCase<A>>::deserialize(deserializer)?;
        let restore = || {
            check_time(saved.clock)?;
            let mut library = Self { serial: saved.serial, clock: saved.clock, ..Self::new(saved.config)? };
            library.reserve_literals(&saved.literals)?;
            library.reserve_behaviours(saved.behaviours)?;
            saved.cases.into_iter().try_for_each(|(slot, case)| library.restore(slot, case))?;
            Ok::<_, SettingError>(library)
        };
        restore().map_err(D::Error::custom)
    }
}
