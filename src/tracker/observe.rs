//! Taking in sightings.

use super::track::Track;
use super::{ObserveError, Observed, Sighting, Tracker};
use crate::actions::in_order_of_player;

/// A player unseen for this many seconds is let go when another joins. What they taught stays.
const ABSENCE: f64 = 60.0;
/// A pause in all sightings ages cases by at most this many seconds.
const LONGEST_TICK: f64 = 2.0;

impl Tracker {
    /// Learns from a sighting, and brings the player's forecast up to date.
    ///
    /// Allocates only for a new player, label or level.
    pub fn observe(&mut self, sighting: Sighting) -> Result<Observed, ObserveError> {
        self.check(&[sighting])?;
        let (observed, index) = self.record(&sighting);
        self.update(index);
        self.observe_actions(&[sighting]);
        Ok(observed)
    }

    /// Observes several players at one instant, so that each forecast sees where the others are now.
    ///
    /// Returns how many sightings were skipped as late or repeated. If one is refused, none is observed.
    pub fn observe_all(&mut self, sightings: &[Sighting]) -> Result<usize, ObserveError> {
        self.observe_instants(sightings, |tracker, instant| {
            for sighting in instant {
                if let Some(index) = tracker.roster.tracks.get_index_of(&sighting.player) {
                    tracker.update(index);
                }
            }
        })
    }

    /// The same as [`observe_all`](Self::observe_all), to the bit, with the searches spread over rayon's threads.
    #[cfg(feature = "threads")]
    pub fn observe_all_parallel(&mut self, sightings: &[Sighting]) -> Result<usize, ObserveError> {
        use rayon::prelude::*;

        self.observe_instants(sightings, |tracker, _| {
            let (everyone, knowledge) = (&tracker.roster.presences, &tracker.knowledge);
            let mut stale: Vec<_> = tracker.roster.tracks.values_mut().zip(everyone).collect();
            stale.retain(|(track, _)| track.is_stale);
            stale.into_par_iter().with_min_len(4).for_each(|(track, me)| {
                me.iter().for_each(|me| track.update(me, everyone, knowledge));
            });
        })
    }

    fn observe_instants(
        &mut self,
        sightings: &[Sighting],
        update: impl Fn(&mut Self, &[Sighting]),
    ) -> Result<usize, ObserveError> {
        self.check(sightings)?;
        let mut skipped = 0;
        for instant in sightings.chunk_by(|a, b| a.time == b.time) {
            // Learning must come before any of the instant is recorded.
            if instant.iter().any(|sighting| self.moves_clock(sighting)) {
                self.commit();
            }
            // The first to be recorded sets a level's origin and numbers new tags.
            let in_order = in_order_of_player(instant, |sighting| sighting.player);
            skipped += in_order.filter(|sighting| self.record(sighting).0.is_skipped()).count();
            update(self, instant);
            self.observe_actions(instant);
        }
        Ok(skipped)
    }

    fn check(&self, sightings: &[Sighting]) -> Result<(), ObserveError> {
        sightings.iter().try_for_each(Sighting::check)?;
        self.check_actions(sightings)?;
        Ok(self.knowledge.goals.check(sightings)?)
    }

    /// Whether a sighting begins a new instant: for everyone, or for a player who has already had this one.
    fn moves_clock(&self, sighting: &Sighting) -> bool {
        let follows_own = |track: &Track| track.is_waiting && sighting.time > track.seen;
        self.now.is_none_or(|now| sighting.time > now)
            || self.roster.tracks.get(&sighting.player).is_some_and(follows_own)
    }

    /// Adds a sighting to its player's track, and returns the track's index.
    fn record(&mut self, sighting: &Sighting) -> (Observed, usize) {
        if self.moves_clock(sighting) {
            self.commit();
            let now = self.now.unwrap_or(sighting.time);
            if !self.is_frozen {
                self.knowledge.clock += (sighting.time - now).clamp(0.0, LONGEST_TICK);
            }
            self.now = Some(now.max(sighting.time));
        }
        let index = self.roster.tracks.get_index_of(&sighting.player).unwrap_or_else(|| self.join(sighting));
        let track = &mut self.roster.tracks[index];
        if sighting.time <= track.seen {
            return (if sighting.time == track.seen { Observed::Repeated } else { Observed::Late }, index);
        }
        let mut observed = if track.seen.is_finite() { Observed::Continued } else { Observed::Started };
        (track.seen, track.is_waiting) = (sighting.time, true);
        self.roster.waiting.push(sighting.player);
        if let Some(position) = sighting.position {
            let presence;
            (observed, presence) = track.record(sighting, position, self.knowledge.config.up, &self.knowledge.pace);
            self.knowledge.levels.current.origin.get_or_insert(presence.position);
            self.roster.presences[index] = Some(presence);
        }
        track.intent.note(
            sighting,
            sighting.position.is_some() && observed == Observed::Started,
            self.knowledge.config.up,
            &mut self.knowledge.goals,
        );
        (observed, index)
    }

    fn join(&mut self, sighting: &Sighting) -> usize {
        let absent = self.roster.tracks.iter().find(|(_, track)| sighting.time - track.seen > ABSENCE);
        if let Some((&player, _)) = absent.filter(|(_, track)| !track.is_waiting) {
            self.leave(player);
        }
        self.roster.join(sighting.player, Track::new(&self.knowledge))
    }

    fn update(&mut self, index: usize) {
        let (track, everyone) = (&mut self.roster.tracks[index], &self.roster.presences);
        if let Some(me) = everyone[index].as_ref().filter(|_| track.is_stale) {
            track.update(me, everyone, &self.knowledge);
        }
    }

    /// Learns from the instant that has ended, in order of player. Until now, all were forecast from the same cases.
    pub(super) fn commit(&mut self) {
        if self.roster.waiting.is_empty() {
            return;
        }
        self.checksum = self.checksum().rotate_left(29);
        let mut waiting = std::mem::take(&mut self.roster.waiting);
        waiting.sort_unstable();
        let mut has_level_changed = false;
        for player in &waiting {
            let Some(track) = self.roster.tracks.get_mut(player) else { continue };
            track.is_waiting = false;
            let knowledge = &mut self.knowledge;
            let clock = (!self.is_frozen && knowledge.levels.is_settled()).then_some(knowledge.clock);
            knowledge.goals.learn(&mut track.intent, &mut knowledge.levels.current.landmarks, &track.forecast, clock);
            if !self.is_frozen && track.searched.is_some_and(|(time, _)| time == track.seen) {
                has_level_changed |= self.knowledge.note_search(track);
            }
        }
        if has_level_changed {
            self.roster.tracks.values_mut().for_each(Track::drop_lessons);
            self.roster.tracks.values_mut().for_each(|track| track.intent.change_level());
        }
        for player in waiting.drain(..) {
            match self.roster.tracks.get_mut(&player) {
                Some(track) if self.is_frozen => track.drop_lessons(),
                Some(track) => self.knowledge.learn(track),
                None => {}
            }
        }
        self.roster.waiting = waiting;
    }
}
