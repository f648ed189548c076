//! A tracker on its own thread.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::board::Board;
use super::counts::Ledger;
use super::lane::Lane;
use super::parcel::Parcel;
use super::worker::Learner;
use super::{BackgroundConfig, BackgroundError, Counts, Guesses, Receipt};
use crate::{Forecast, ObserveError, Sighting, Tracker};

/// A [`Tracker`] that learns on its own thread.
///
/// Dropping it abandons the queue, and waits only for the call in progress. [`finish`](Self::finish) loses nothing.
///
/// ```
/// use forecase::background::{BackgroundConfig, BackgroundTracker};
/// use forecase::{Sighting, Tracker};
///
/// let mut background = BackgroundTracker::start(Tracker::default(), BackgroundConfig::default())?;
/// let reader = background.reader();
/// for frame in 0..=60 {
///     let time = f64::from(frame) / 60.0;
///     background.observe(Sighting::new(time, 1, [5.0 * time, 0.0]))?;
/// }
/// background.flush()?; // A game reads whatever is newest instead.
/// let npc = std::thread::spawn(move || reader.forecast(1).unwrap().position_in(0.5));
/// assert!((npc.join().unwrap().x - 7.5).abs() < 0.1);
/// let tracker: Tracker = background.finish()?;
/// # Ok::<(), forecase::background::BackgroundError>(())
/// ```
#[derive(Debug)]
pub struct BackgroundTracker {
    lane: Lane<Tracking>,
    board: Arc<Board<Outlook>>,
}

impl BackgroundTracker {
    /// Moves `tracker` to a new thread.
    pub fn start(tracker: Tracker, config: BackgroundConfig) -> Result<Self, BackgroundError> {
        let board = Arc::new(Board::new());
        let tracking = Tracking { tracker, board: board.clone(), action_ahead: config.action_ahead, spare: Vec::new() };
        tracking.post_everyone();
        Ok(Self { lane: Lane::start("forecase tracker", tracking, config)?, board })
    }

    /// Hands over a sighting without blocking, and returns how many older ones were dropped to make room.
    ///
    /// Bad numbers are refused at once. Allocates only if the weapon, action, context and events exceed 96 bytes together.
    pub fn observe(&mut self, sighting: Sighting) -> Result<usize, BackgroundError> {
        self.observe_all(&[sighting])
    }

    /// Hands over several sightings, for one call of [`Tracker::observe_all`].
    pub fn observe_all(&mut self, sightings: &[Sighting]) -> Result<usize, BackgroundError> {
        sightings.iter().try_for_each(Sighting::check)?;
        self.lane.hand_over(sightings.iter().map(Parcel::new))
    }

    /// A handle from which any thread reads the newest answers.
    pub fn reader(&self) -> TrackerReader {
        TrackerReader { board: self.board.clone(), ledger: self.lane.ledger().clone() }
    }

    /// Has the thread run `work` in its turn among the sightings: ending a match, changing level or saving, say.
    ///
    /// It does not block, and a full queue never drops it.
    pub fn run<T: Send + 'static>(&mut self, work: impl FnOnce(&mut Tracker) -> T + Send + 'static) -> Receipt<T> {
        self.lane.run(|tracking| {
            let result = work(&mut tracking.tracker);
            tracking.post_everyone();
            result
        })
    }

    /// Blocks until everything handed over has been answered. Reports the first refusal since the last flush.
    pub fn flush(&mut self) -> Result<(), BackgroundError> {
        self.lane.flush()
    }

    /// What became of the sightings handed over.
    pub fn counts(&self) -> Counts {
        self.lane.ledger().counts()
    }

    /// Works through the queue, stops the thread, and gives the tracker back. Readers keep the last answers.
    pub fn finish(self) -> Result<Tracker, BackgroundError> {
        Ok(self.lane.finish()?.tracker)
    }
}

/// Reads a [`BackgroundTracker`]'s newest answers. Clone it for each thread or system.
#[derive(Clone, Debug)]
pub struct TrackerReader {
    board: Arc<Board<Outlook>>,
    ledger: Arc<Ledger>,
}

impl TrackerReader {
    /// A copy of the player's newest forecast. It may be a frame or so old: see [`Forecast::time`].
    pub fn forecast(&self, player: u64) -> Option<Forecast> {
        self.board.read(player, |outlook| outlook.forecast.clone())?
    }

    /// The goals that the player is likeliest to reach next.
    pub fn behaviour(&self, player: u64) -> Guesses {
        self.board.read(player, |outlook| outlook.behaviour.clone()).unwrap_or_default()
    }

    /// The [declared](Tracker::declare) behaviours that the player is likeliest to complete next.
    pub fn declared_behaviour(&self, player: u64) -> Guesses {
        self.board.read(player, |outlook| outlook.declared.clone()).unwrap_or_default()
    }

    /// What the player is likeliest to be doing, [`action_ahead`](BackgroundConfig::action_ahead) seconds on.
    pub fn action(&self, player: u64) -> Guesses {
        self.board.read(player, |outlook| outlook.action.clone()).unwrap_or_default()
    }

    /// The actions that the player is likeliest to change to next.
    pub fn next_action(&self, player: u64) -> Guesses {
        self.board.read(player, |outlook| outlook.next_action.clone()).unwrap_or_default()
    }

    /// What became of the sightings handed over.
    pub fn counts(&self) -> Counts {
        self.ledger.counts()
    }
}

#[derive(Debug, Default)]
struct Outlook {
    forecast: Option<Forecast>,
    behaviour: Guesses,
    declared: Guesses,
    action: Guesses,
    next_action: Guesses,
}

struct Tracking {
    tracker: Tracker,
    board: Arc<Board<Outlook>>,
    action_ahead: f64,
    /// Always empty: it keeps the memory for a call's sightings.
    spare: Vec<Sighting<'static>>,
}

impl Tracking {
    fn post(&self, player: u64) {
        let (forecast, actions) = (self.tracker.forecast(player), self.tracker.action(player));
        let behaviour = self.tracker.behaviour(player).map(Guesses::of_behaviours).unwrap_or_default();
        let declared = self.tracker.declared_behaviour(player).map(Guesses::of_behaviours).unwrap_or_default();
        let answers = actions.map(|actions| [actions.in_seconds(self.action_ahead), actions.next_change()]);
        let [action, next_action] = answers.map(|answers| answers.map(Guesses::of_actions)).unwrap_or_default();
        self.board.post(player, |outlook| {
            *outlook = Outlook { forecast: forecast.cloned(), behaviour, declared, action, next_action }
        });
    }

    fn post_everyone(&self) {
        self.tracker.players().for_each(|player| self.post(player));
        self.remove_departed();
    }

    fn remove_departed(&self) {
        if self.board.len() > self.tracker.stats().players {
            let present: FxHashSet<u64> = self.tracker.players().collect();
            self.board.retain(|posted| present.contains(&posted));
        }
    }
}

impl Learner for Tracking {
    type Item = Parcel;

    fn learn(&mut self, parcels: &[Parcel]) -> Result<usize, ObserveError> {
        let mut sightings = std::mem::take(&mut self.spare);
        sightings.extend(parcels.iter().map(Parcel::sighting));
        let skipped = self.tracker.observe_all(&sightings);
        sightings.iter().filter(|_| skipped.is_ok()).for_each(|sighting| self.post(sighting.player));
        self.remove_departed();
        // Collecting in place changes the lifetime, and keeps the memory.
        sightings.clear();
        self.spare = sightings.into_iter().map(|_| Sighting::default()).collect();
        skipped
    }
}
