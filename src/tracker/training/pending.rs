//! One player's forecasts that wait for their outcomes.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::sample::{PendingSample, SLACK};
use crate::cases::CaseId;
use crate::learn::ring::Ring;
use crate::tracker::experts::cases::{Case, Key, Kind, Outcome};
use crate::tracker::intake::Track;
use crate::tracker::mixture::{PlayerRecord, Probe};
use crate::tracker::path::{FAR, HORIZON, Knots, LONGEST_STEP, NEAR, Path};
use crate::tracker::shared::Shared;

/// The most samples finished for one sighting. Uneven rates and gaps leave a few waiting, which later sightings clear.
const MOST_AT_ONCE: usize = 4;
/// Once they have had this many samples, the online learners take only one in a few: the ones between add little.
const WARM_UP_SAMPLES: u32 = 1500;
const LEARNING_INTERVAL: u32 = 4;
/// Samples this many seconds apart are all taken.
const SPARSE_STEP: f32 = 0.15;
/// There is room for samples that are on average this share of a step apart. Any more are passed over.
const DENSEST: f64 = 0.9;

/// A place case or a probe that waits for the knots beyond the horizon.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct PendingTail {
    time: f64,
    start: DVec3,
    pace: f32,
    case: Option<CaseId>,
    probe: Option<Probe>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pending {
    samples: Ring<PendingSample>,
    /// For each knot beyond the horizon, those that wait for it.
    tails: [Ring<PendingTail>; FAR],
    last_tail: Option<f64>,
    finished: u32,
    /// The keys of the latest cases of place and of motion.
    latest_keys: [Key; 2],
}

impl Pending {
    pub fn new(knots: &Knots) -> Self {
        let [samples, tails @ ..] = Self::sizes(knots);
        Self {
            samples: Ring::new(samples),
            tails: tails.map(Ring::new),
            last_tail: None,
            finished: 0,
            latest_keys: Default::default(),
        }
    }

    fn sizes(knots: &Knots) -> [usize; 1 + FAR] {
        std::array::from_fn(|stage| match stage {
            0 => f64::from(knots.time(HORIZON)) / (DENSEST * knots.shortest_step()),
            _ => f64::from(knots.time(HORIZON + stage) - knots.time(HORIZON + stage - 1)) / (0.8 * LONGEST_STEP),
        } as usize + 4)
    }

    pub fn bytes(knots: &Knots) -> usize {
        let [samples, tails @ ..] = Self::sizes(knots);
        samples * size_of::<PendingSample>() + tails.iter().sum::<usize>() * size_of::<PendingTail>()
    }

    pub fn push(&mut self, sample: PendingSample) {
        if !self.samples.is_full() {
            self.samples.push(sample);
        }
    }

    /// Drops the sample that was made at `time`, from a sighting that has been taken back.
    pub fn retract(&mut self, time: f64) {
        if self.samples.back().is_some_and(|sample| sample.time == time) {
            self.samples.pop_newest();
        }
    }

    pub fn clear(&mut self) {
        self.samples.clear();
        self.tails.iter_mut().for_each(Ring::clear);
    }

    /// Learns from each search whose outcome has been seen, as far as it ever will be. The present run began at `run`.
    pub fn learn(&mut self, track: &Track, record: &mut PlayerRecord, run: f64, shared: &mut Shared) {
        // A position that may yet be taken back teaches nothing.
        let now = track.newest().time - if track.is_suspect() { track.intervals()[1] } else { 0.0 };
        let knots = shared.knots;
        let has_passed = |time: f64, knot: usize| time + f64::from(knots.time(knot)) <= now + SLACK;
        for _ in 0..MOST_AT_ONCE {
            if self.samples.front().is_none_or(|sample| !has_passed(sample.time, HORIZON)) {
                break;
            }
            self.finish_oldest(track, record, run, shared);
        }
        for far in 0..FAR {
            for _ in 0..MOST_AT_ONCE {
                let Some(&tail) = self.tails[far].front().filter(|tail| has_passed(tail.time, NEAR + far)) else {
                    break;
                };
                tail.follow_up(NEAR + far, track, shared);
                self.tails[far].pop_oldest();
                self.tails.get_mut(far + 1).into_iter().for_each(|next| next.push(tail));
            }
        }
    }

    /// Learns what has been seen of every search that waits, when no more will be.
    pub fn finish(&mut self, track: &Track, record: &mut PlayerRecord, shared: &mut Shared) {
        while !self.samples.is_empty() {
            self.finish_oldest(track, record, f64::INFINITY, shared);
        }
        self.clear();
    }

    fn finish_oldest(&mut self, track: &Track, record: &mut PlayerRecord, run: f64, shared: &mut Shared) {
        let Some(sample) = self.samples.pop_oldest() else { return };
        let Some((path, seen)) = sample.outcome(track, &shared.knots) else { return };
        let (horizon, end, trial) = (shared.knots.time(HORIZON), path.at(HORIZON), &sample.trial);
        // A player who idles, or whom the textbook explains, would only wear away what was learned from play.
        let is_routine =
            (sample.is_still && path == Path::default()) || (trial.is_trusted && trial.was_textbook_exact(end));
        if seen == 1.0 && trial.is_fair {
            let (misses, share) = (trial.misses(end, horizon), (sample.step / horizon).min(1.0));
            record.learn(trial, misses, sample.expected_miss / horizon, share, sample.time >= run);
            if !is_routine {
                shared.mixture.records.learn(trial, misses, share);
            }
            sample.drafts[0].count_use(&mut shared.levels.current.cases, shared.clock, end);
            sample.drafts[1].count_use(&mut shared.motion_cases, shared.clock, end);
            let libraries = [&mut shared.levels.current.cases, &mut shared.motion_cases];
            sample.votes.credit(sample.learned - end, horizon * sample.state.agility, libraries);
        }
        let probe = sample.probe.filter(|_| !is_routine && !trial.is_trusted);
        if let Some(probe) = probe.filter(|probe| usize::from(probe.knot) < NEAR) {
            let seconds = shared.knots.time(probe.knot.into());
            if seconds <= seen * horizon {
                shared.mixture.calibration.learn(&probe, path.at(probe.knot.into()), seconds / sample.step);
            }
        }
        self.finished = self.finished.wrapping_add(1);
        let is_eager = shared.learners.network.learned() < WARM_UP_SAMPLES || sample.step > SPARSE_STEP;
        let interval = if is_eager { 1 } else { LEARNING_INTERVAL };
        if !is_routine && sample.state.camera == shared.camera.camera && self.finished.is_multiple_of(interval) {
            sample.teach(&path, interval as f32 * seen * seen, shared);
        }

        let mut case = Case::new(&sample.state, &Outcome::new(&(path * sample.state.pace), seen), &shared.knots);
        if !is_routine || sample.is_still {
            sample.file(Kind::Motion, case, &mut self.latest_keys, shared);
        }
        case.position = shared.levels.current.local(sample.position);
        let is_placed = shared.levels.is_settled() && shared.levels.current.origin.is_some();
        let case = is_placed.then(|| sample.file(Kind::Place, case, &mut self.latest_keys, shared)).flatten();
        let probe = probe.filter(|probe| usize::from(probe.knot) >= NEAR);
        let is_spaced = self.last_tail.is_none_or(|last| (sample.time - last).abs() >= 0.8 * LONGEST_STEP);
        if is_spaced && (case.is_some() || probe.is_some()) {
            self.tails[0].push(PendingTail {
                time: sample.time,
                start: sample.start,
                pace: sample.state.pace,
                case,
                probe,
            });
            self.last_tail = Some(sample.time);
        }
    }
}

impl PendingTail {
    /// Learns where the player had got to by `knot`, if that was seen.
    fn follow_up(&self, knot: usize, track: &Track, shared: &mut Shared) {
        let seconds = shared.knots.time(knot);
        let Some(position) = track.reached(self.time, self.time + f64::from(seconds)) else { return };
        let reached = (position - self.start).as_vec3();
        if reached.length() < crate::tracker::path::FASTEST * self.pace * seconds {
            if let Some(probe) = self.probe.filter(|probe| usize::from(probe.knot) == knot) {
                shared.mixture.calibration.learn(&probe, reached / self.pace, 0.25 * seconds / track.step() as f32);
            }
            self.case.into_iter().for_each(|case| shared.levels.current.extend(case, &shared.knots, knot, reached));
        }
    }
}
