//! Learning from each forecast once its future is known.

use super::pending::{PendingSample, PendingTail};
use crate::cases::CaseId;
use crate::tracker::experts::cases::keys;
use crate::tracker::experts::cases::keys::Key;
use crate::tracker::experts::cases::motion_case;
use crate::tracker::experts::cases::place_case::PlaceCase;
use crate::tracker::intake::history::{History, SHORTEST_STEP};
use crate::tracker::intake::pace::Step;
use crate::tracker::knowledge::Knowledge;
use crate::tracker::path::{FAR, HORIZON, NEAR, Path};
use crate::tracker::track::Track;

/// A knot counts as reached this many seconds early, so that rounding does not delay it by a sighting.
const SLACK: f64 = 1e-4;
/// The most lessons finished for one sighting. Uneven rates leave a few waiting, which later sightings clear.
const MOST_AT_ONCE: usize = 3;
/// One search in this many also teaches the way back.
const REVERSAL_INTERVAL: u32 = 3;
/// Once they have had this many lessons, the regressions study only one in a few: the ones between add little.
const WARM_UP_SAMPLES: usize = 1000;
const STUDY_INTERVAL: u32 = 4;
/// Lessons this many seconds apart are all studied.
const SPARSE_STEP: f32 = 0.15;

impl Knowledge {
    /// Learns the pace, the view and the ground from the step that led to a search.
    ///
    /// Says whether the step has shown that another level is being played.
    pub fn note_search(&mut self, track: &Track) -> bool {
        let (now, step) = (track.history.at(track.seen), track.history.step());
        if track.history.duration() < 1.5 * step {
            return false;
        }
        let [before, earlier] = [1.0, 2.0].map(|steps| track.history.at(track.seen - steps * step).position);
        let kind = self.pace.learn(now.position.distance(before) / step, before.distance(earlier) / step);
        if kind == Step::Restarted {
            self.restart_learners();
        }
        if self.view.weigh(now.position - before, track.has_facing.then_some(now.yaw)) {
            self.network.forget_examples();
        }
        let (pace, position) = (self.pace.speed(), track.forecast.position);
        if self.levels.is_settled() {
            let metric = self.place_metric();
            let places = &mut self.levels.current;
            places.tread(places.local(position), pace);
            places.cases.set_metric(&metric);
            self.habits.set_metric(&keys::motion_metric(pace));
            if track.searches.is_multiple_of(REVERSAL_INTERVAL) {
                self.learn_reversed(track);
            }
        }
        kind != Step::Ignored && self.levels.step(position, &self.config)
    }

    /// Learns from each of a player's searches whose future has now been seen.
    pub fn learn(&mut self, track: &mut Track) {
        let (knots, seen) = (self.knots, track.seen);
        let has_passed = |time: f64, knot: usize| time + f64::from(knots.time(knot)) <= seen + SLACK;
        for _ in 0..MOST_AT_ONCE {
            let Some(lesson) = track.lessons.front().filter(|lesson| has_passed(lesson.time, HORIZON)) else { break };
            if let Some(sequel) = self.finish(lesson, track.searches, &track.history, &mut track.latest_keys) {
                track.sequels[0].push(sequel);
            }
            track.lessons.pop_oldest();
        }
        for far in 0..FAR {
            for _ in 0..MOST_AT_ONCE {
                let due = track.sequels[far].front().filter(|sequel| has_passed(sequel.time, NEAR + far));
                let Some(&sequel) = due else { break };
                self.follow_up(&sequel, far, &track.history);
                track.sequels[far].pop_oldest();
                track.sequels.get_mut(far + 1).into_iter().for_each(|next| next.push(sequel));
            }
        }
    }

    /// Turns a lesson into cases, and corrects the learners.
    fn finish(
        &mut self,
        lesson: &PendingSample,
        searches: u32,
        history: &History,
        latest_keys: &mut [Key; 2],
    ) -> Option<PendingTail> {
        let moved = history.forwards_from(lesson.time).path_ahead(&self.knots);
        let outcome = moved * lesson.pace.recip();
        if !self.pace.is_like(lesson.pace) || !self.knots.is_plausible(&outcome) {
            return None;
        }
        // A player who idles would otherwise wear away what was learned from play.
        let is_idle = lesson.is_still && moved == Path::default();
        if !is_idle {
            let is_eager = self.network.examples() < WARM_UP_SAMPLES || lesson.step > SPARSE_STEP;
            let interval = if is_eager { 1 } else { STUDY_INTERVAL };
            if lesson.is_from_side == self.view.is_from_side && searches.is_multiple_of(interval) {
                self.study(lesson, &outcome, interval);
            }
            self.review(lesson, &outcome);
        }
        let case = self.file_cases(lesson, &moved, latest_keys);
        let said =
            |far: usize| (lesson.centre.at(NEAR + far) - outcome.at(HORIZON), lesson.expected_miss.0[NEAR + far]);
        let start = lesson.start + moved.at(HORIZON).as_dvec3();
        (case.is_some() || !is_idle).then(|| PendingTail {
            time: lesson.time,
            start,
            pace: lesson.pace,
            case,
            said: std::array::from_fn(said),
        })
    }

    /// Offers a lesson to both libraries, and returns its place case if it made one.
    fn file_cases(
        &mut self,
        lesson: &PendingSample,
        moved: &Path,
        [latest_place, latest_motion]: &mut [Key; 2],
    ) -> Option<CaseId> {
        let (prior, [place, motion]) = (lesson.prior * lesson.pace, &lesson.drafts);
        if motion.is_wanted(&self.habits, latest_motion, &keys::motion_metric(lesson.pace)) {
            let habit = motion_case::habit(&lesson.framed.frame, moved, &prior);
            motion.offer(&mut self.habits, self.clock, lesson.circumstances, habit);
        }
        let (metric, is_settled) = (self.place_metric(), self.levels.is_settled());
        let places = &mut self.levels.current;
        if !(is_settled && place.is_wanted(&places.cases, latest_place, &metric)) {
            return None;
        }
        let onward = PlaceCase::new(places.local(lesson.position), moved, &prior);
        place.offer(&mut places.cases, self.clock, lesson.circumstances, onward)
    }

    /// Corrects the regressions by the `outcome` of a forecast, which stands for `interval` of them.
    fn study(&mut self, lesson: &PendingSample, outcome: &Path, interval: u32) {
        let (knots, overlap) = (&self.knots, SHORTEST_STEP as f32 / (lesson.step * interval as f32));
        let beyond_lead = *outcome - knots.straight(lesson.velocity);
        self.view.prior.learn(&lesson.framed, knots, &beyond_lead, overlap);
        if let Some((prior, framed)) = self.view.challenger.as_mut().zip(lesson.challenger.as_ref()) {
            prior.learn(framed, knots, &beyond_lead, overlap);
        }
        let beyond_prior = lesson.framed.frame.correction(knots, &(*outcome - lesson.prior));
        self.network.learn(&lesson.stimulus, &beyond_prior);
        self.blend.learn(&lesson.opinions, &beyond_prior, overlap);
    }

    /// Credits the cases that foresaw the `outcome`, and calibrates radii and chances by it.
    fn review(&mut self, lesson: &PendingSample, outcome: &Path) {
        let knots = &self.knots;
        lesson.drafts[0].credit(&mut self.levels.current.cases, self.clock, outcome.at(HORIZON));
        lesson.drafts[1].credit(&mut self.habits, self.clock, outcome.at(HORIZON));
        let off_centre = *outcome - lesson.centre;
        let misses = off_centre.length_squared().sqrt();
        for knot in 0..NEAR {
            self.calibration.learn(
                knot,
                misses.0[knot],
                lesson.expected_miss.0[knot],
                knots.time(HORIZON) / lesson.step,
            );
        }
        if let Some(trial) = lesson.trial {
            self.hit_calibrator.learn(trial.evidence, off_centre.at(HORIZON).distance(trial.offset) < trial.radius);
        }
    }

    /// Learns what happened by one of the knots beyond the horizon.
    fn follow_up(&mut self, sequel: &PendingTail, far: usize, history: &History) {
        let (knot, (said, expected_miss)) = (NEAR + far, sequel.said[far]);
        let seconds = self.knots.time(knot);
        let beyond = (history.at(sequel.time + f64::from(seconds)).position - sequel.start).as_vec3();
        let miss = (beyond / sequel.pace).distance(said);
        if miss < crate::tracker::path::FASTEST * seconds {
            self.calibration.learn(knot, miss, expected_miss, seconds / history.step() as f32);
            sequel.case.into_iter().for_each(|case| self.levels.current.extend(case, knot, beyond));
        }
    }
}
