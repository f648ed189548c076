//! A library's saved form. The index is rebuilt on loading, so the two cannot disagree.

use rand_pcg::Pcg32;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::slots::Slot;
use super::{Counts, Library, LibraryConfig, Policy, Usage, check_time};

#[derive(Serialize, Deserialize)]
struct Saved<const D: usize, Pairs, P> {
    config: LibraryConfig,
    policy: P,
    #[serde(with = "serde_arrays")]
    metric: [f32; D],
    cursor: u32,
    random: Pcg32,
    clock: f64,
    counts: Counts,
    /// One for each slot that was ever taken.
    generations: Vec<u32>,
    vacant: Vec<u32>,
    /// Oldest first.
    cases: Vec<SavedCase<D, Pairs>>,
}

#[derive(Serialize, Deserialize)]
struct SavedCase<const D: usize, Pairs> {
    slot: u32,
    usage: Usage,
    #[serde(with = "serde_arrays")]
    state: [f32; D],
    pairs: Pairs,
}

impl<const D: usize, V: Serialize, A: Serialize, P: Serialize> Serialize for Library<D, V, A, P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let case = |slot: u32| {
            let usage = self.slots.get(slot)?.usage;
            Some(SavedCase { slot, usage, state: self.state(slot)?, pairs: self.views(slot) })
        };
        Saved {
            config: self.config,
            policy: &self.policy,
            metric: self.index.metric(),
            cursor: self.cursor,
            random: self.random.clone(),
            clock: self.clock,
            counts: self.counts,
            generations: self.slots.all.iter().map(|slot| slot.generation).collect(),
            vacant: self.slots.vacant.clone(),
            cases: self.ids().filter_map(case).collect(),
        }
        .serialize(serializer)
    }
}

impl<'de, const D: usize, V, A, P> Deserialize<'de> for Library<D, V, A, P>
where
    V: Deserialize<'de> + Clone,
    A: Deserialize<'de> + Clone,
    P: Deserialize<'de> + Policy,
{
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let saved = Saved::<D, Vec<(V, A)>, P>::deserialize(deserializer)?;
        check_time(saved.clock).map_err(De::Error::custom)?;
        saved.config.check().map_err(De::Error::custom)?;
        if !saved.is_consistent() {
            return Err(De::Error::custom("the case library's slots do not match its cases"));
        }
        let mut library = Self::new(saved.config, saved.policy).map_err(De::Error::custom)?;
        library.set_metric(&saved.metric);
        (library.cursor, library.random) = (saved.cursor, saved.random);
        (library.clock, library.counts) = (saved.clock, saved.counts);
        library.slots.vacant.extend(saved.vacant);
        library.slots.all.extend(saved.generations.iter().map(|&generation| Slot::vacant(generation)));

        let stride = saved.config.views_per_case;
        if let Some(case) = saved.cases.first() {
            library.pairs.resize(saved.generations.len() * stride, case.pairs[0].clone());
        }
        for SavedCase { slot: id, usage, state, pairs } in saved.cases {
            library.index.insert(id, &state).map_err(De::Error::custom)?;
            let slot = &mut library.slots.all[id as usize];
            (slot.usage, slot.views) = (usage, pairs.len() as u32);
            library.slots.link_as_newest(id);
            library.pairs[id as usize * stride..].iter_mut().zip(pairs).for_each(|(entry, pair)| *entry = pair);
        }
        Ok(library)
    }
}

impl<const D: usize, T, P> Saved<D, Vec<T>, P> {
    /// Whether each slot is listed exactly once, as vacant or as a sound case.
    fn is_consistent(&self) -> bool {
        let mut listed: Vec<u32> = self.cases.iter().map(|case| case.slot).chain(self.vacant.iter().copied()).collect();
        listed.sort_unstable();
        self.generations.len() <= self.config.capacity
            && (self.cursor as usize) < self.config.capacity
            && !self.generations.contains(&0)
            && listed.into_iter().eq(0..self.generations.len() as u32)
            && (self.cases.iter())
                .all(|case| case.usage.is_valid() && (1..=self.config.views_per_case).contains(&case.pairs.len()))
    }
}
