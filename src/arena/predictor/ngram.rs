//! N-grams: counts of what followed the last few actions.

use std::collections::VecDeque;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::instant::ALMOST;
use super::{Guess, Predictor};
use crate::{Label, Labels, ObserveError, SettingError, Sighting};

/// The last actions, newest first.
type History = [Option<Label>; NGram::MAX_ORDER];

fn after(history: History, action: Label) -> History {
    std::array::from_fn(|back| back.checked_sub(1).map_or(Some(action), |back| history[back]))
}

/// What followed one history.
#[derive(Clone, Debug, Default)]
struct Followers {
    counts: FxHashMap<Label, u32>,
    total: u32,
    /// The commonest; the most recent among equals.
    best: Option<(Label, u32)>,
}

/// Counts for histories of every length up to `order`, so that an unseen one can back off to a shorter.
#[derive(Clone, Debug)]
struct Counts {
    order: usize,
    followers: FxHashMap<(Option<u64>, History), Followers>,
}

impl Counts {
    /// The keys for `history`, longest first.
    fn keys(&self, owner: Option<u64>, history: History) -> impl Iterator<Item = (Option<u64>, History)> + use<> {
        let known = history.iter().flatten().count().min(self.order);
        (0..=known)
            .rev()
            .map(move |length| (owner, std::array::from_fn(|back| history[back].filter(|_| back < length))))
    }

    fn add(&mut self, owner: Option<u64>, history: History, action: Label) {
        for key in self.keys(owner, history) {
            let followers = self.followers.entry(key).or_default();
            let count = followers.counts.entry(action).or_default();
            *count += 1;
            followers.total += 1;
            if followers.best.is_none_or(|(_, most)| *count >= most) {
                followers.best = Some((action, *count));
            }
        }
    }

    fn guess(&self, owner: Option<u64>, history: History) -> Option<(Label, f64)> {
        let followers = self.keys(owner, history).find_map(|key| self.followers.get(&key))?;
        // One imagined miss keeps a single example from claiming certainty.
        followers.best.map(|(action, count)| (action, f64::from(count) / f64::from(followers.total + 1)))
    }
}

#[derive(Clone, Debug, Default)]
struct Track {
    frames: History,
    changes: History,
    /// Histories that wait for the action at their horizon.
    waiting: VecDeque<(f64, History)>,
}

/// Guesses actions from counts of what followed the last `order` of them, backing off to fewer where those are new.
///
/// The action at the horizon is counted after the last sightings' actions, and the next different action after the
/// last different ones.
///
/// ```
/// use forecase::Sighting;
/// use forecase::arena::{NGram, Predictor};
///
/// let mut bigram = NGram::new(1, 1.0)?;
/// for (turn, action) in ["rock", "paper", "rock"].into_iter().enumerate() {
///     bigram.observe(&[Sighting::unplaced(turn as f64, 7).action(action)])?;
/// }
/// assert_eq!(bigram.action_in(7, 1.0).unwrap().name, "paper");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct NGram {
    horizon: f64,
    shared: bool,
    labels: Labels,
    ahead: Counts,
    changes: Counts,
    tracks: FxHashMap<u64, Track>,
}

impl NGram {
    /// The longest history.
    pub const MAX_ORDER: usize = 4;

    /// Counts for each player apart. It always guesses `horizon` seconds ahead.
    pub fn new(order: usize, horizon: f64) -> Result<Self, SettingError> {
        SettingError::check("order", order, 0..=Self::MAX_ORDER, "from 0 to 4")?;
        SettingError::check("horizon", horizon, f64::MIN_POSITIVE..f64::INFINITY, "a time above zero")?;
        let ahead = Counts { order, followers: FxHashMap::default() };
        let (labels, tracks) = Default::default();
        Ok(Self { horizon, shared: false, labels, changes: ahead.clone(), ahead, tracks })
    }

    /// Pools the counts of all players.
    #[must_use]
    pub fn shared(self) -> Self {
        Self { shared: true, ..self }
    }

    fn owner(&self, player: u64) -> Option<u64> {
        (!self.shared).then_some(player)
    }

    fn named(&self, (action, probability): (Label, f64)) -> Guess<'_> {
        Guess { name: self.labels.name(action), probability }
    }
}

impl Predictor for NGram {
    fn observe(&mut self, instant: &[Sighting<'_>]) -> Result<(), ObserveError> {
        instant.iter().try_for_each(Sighting::check)?;
        for (sighting, name) in instant.iter().filter_map(|sighting| Some((sighting, sighting.action?))) {
            let (action, owner) = (self.labels.intern(name)?, self.owner(sighting.player));
            let track = self.tracks.entry(sighting.player).or_default();
            let age = |since: f64| (sighting.time - since) / self.horizon;
            while let Some((since, history)) = track.waiting.pop_front_if(|(since, _)| age(*since) >= ALMOST) {
                // Anything older waited through a gap.
                if age(since) < 2.0 * ALMOST {
                    self.ahead.add(owner, history, action);
                }
            }
            track.frames = after(track.frames, action);
            track.waiting.push_back((sighting.time, track.frames));
            if track.changes[0] != Some(action) {
                self.changes.add(owner, track.changes, action);
                track.changes = after(track.changes, action);
            }
        }
        Ok(())
    }

    fn end_match(&mut self) {
        self.tracks.clear();
    }

    fn position_in(&self, _: u64, _: f64) -> Option<DVec3> {
        None
    }

    fn action_in(&self, player: u64, _: f64) -> Option<Guess<'_>> {
        Some(self.named(self.ahead.guess(self.owner(player), self.tracks.get(&player)?.frames)?))
    }

    fn next_action(&self, player: u64) -> Option<Guess<'_>> {
        Some(self.named(self.changes.guess(self.owner(player), self.tracks.get(&player)?.changes)?))
    }
}
