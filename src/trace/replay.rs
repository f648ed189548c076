//! Feeds recorded rows to a tracker.

use super::{Row, Trace};
use crate::tracker::name_hash;
use crate::{ObserveError, Sighting, Tracker, Up};

/// A trace that starts within this many seconds after a tracker's last sighting carries on the same match.
const LONGEST_BREAK: f64 = 2.0;
/// With fewer players than this, waking other threads costs more than it saves.
#[cfg(feature = "threads")]
const CROWD: usize = 32;

impl Trace {
    /// The row as a tracker takes it. Its player is the one that [`Tracker::player_named`] gives.
    pub fn sighting(&self, row: &Row) -> Sighting<'_> {
        Sighting {
            time: row.time,
            player: name_hash(self.entity_name(row.entity)),
            position: row.position,
            velocity: row.velocity,
            facing: row.facing(),
            team: row.team.map(|team| name_hash(self.label(team)) as u32),
            health: row.health,
            armor: row.armor,
            weapon: row.weapon.map(|weapon| self.label(weapon)),
            firing: row.fire,
            action: row.action.map(|action| self.label(action)),
            context: self.context(row),
            events: self.event_lists.get(row.events).0,
            ..Sighting::default()
        }
    }

    /// Feeds every row to `tracker`. After each instant, `visit` gets each of its rows, with the row's player.
    ///
    /// ```
    /// use forecase::Tracker;
    /// use forecase::trace::Trace;
    ///
    /// let trace = Trace::open("data/synthetic_duel.csv")?;
    /// let mut ambushes = Vec::new();
    /// trace.replay(&mut Tracker::default(), |_row, player, tracker| {
    ///     ambushes.extend(tracker.forecast(player).map(|forecast| forecast.position_in(1.0)));
    /// })?;
    /// assert_eq!(ambushes.len(), trace.rows().len());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(
        &self,
        tracker: &mut Tracker,
        mut visit: impl FnMut(&Row, u64, &Tracker),
    ) -> Result<(), ObserveError> {
        let mut replay = Replay::default();
        for frame in self.frames() {
            let players = replay.feed(tracker, self, frame)?;
            frame.iter().zip(players).for_each(|(row, &player)| visit(row, player, tracker));
        }
        Ok(())
    }
}

/// Feeds one trace or [stream](super::TraceStream) to a tracker, an instant at a time.
///
/// Players are known by name, so their habits follow them between files. Each new match ends the last.
/// A tracker that has another axis than z up is given the input's own axes.
///
/// ```
/// use forecase::Tracker;
/// use forecase::trace::{ReadOptions, Replay, TraceStream};
///
/// let mut stream = TraceStream::open("data/synthetic_duel.csv", &ReadOptions::default())?;
/// let (mut tracker, mut replay) = (Tracker::default(), Replay::default());
/// while let Some((trace, rows)) = stream.next_frame()? {
///     let players = replay.feed(&mut tracker, trace, rows)?;
///     assert!(tracker.forecast(players[0]).is_some());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Replay {
    match_index: Option<u32>,
    players: Vec<u64>,
    /// Empty between calls; kept for its memory.
    sightings: Vec<Sighting<'static>>,
}

impl Replay {
    /// Observes the rows of one instant, and returns the player of each.
    pub fn feed(&mut self, tracker: &mut Tracker, trace: &Trace, frame: &[Row]) -> Result<&[u64], ObserveError> {
        self.players.clear();
        self.players.extend(frame.iter().map(|row| tracker.player_named(trace.entity_name(row.entity))));
        let Some(first) = frame.first() else { return Ok(&[]) };
        let continues = match self.match_index.replace(first.match_index) {
            Some(match_index) => match_index == first.match_index,
            None => tracker.time().is_some_and(|last| last < first.time && first.time <= last + LONGEST_BREAK),
        };
        if !continues {
            tracker.end_match();
        }

        let in_axes = |point| if tracker.config().up == Up::Z { point } else { trace.input_point(point) };
        let mut sightings: Vec<Sighting> = std::mem::take(&mut self.sightings);
        sightings.extend(frame.iter().map(|row| {
            let sighting = trace.sighting(row);
            let [position, velocity, facing] =
                [sighting.position, sighting.velocity, sighting.facing].map(|it| it.map(in_axes));
            Sighting { position, velocity, facing, ..sighting }
        }));
        // The order of an instant's rows must not matter.
        sightings.sort_by_key(|sighting| sighting.player);
        let observed = match sightings.len() {
            #[cfg(feature = "threads")]
            CROWD.. => tracker.observe_all_parallel(&sightings),
            _ => tracker.observe_all(&sightings),
        };
        // Collecting nothing keeps the allocation, and ends the borrow of `trace`.
        self.sightings = sightings.into_iter().map_while(|_| None).collect();
        observed.map(|_| &self.players[..])
    }
}
