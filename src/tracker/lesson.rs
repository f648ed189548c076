//! Learning from a forecast once its future is known.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::blend::Opinions;
use super::chance::Evidence;
use super::frame::Frame;
use super::knowledge::Knowledge;
use super::path::{FAR, HORIZON, NEAR, Path};
use super::places::{Onward, Places};
use super::recall::{Circumstances, Draft};
use super::situation::Inputs;
use super::track::Track;
use super::{Forecast, habits};
use crate::cases::CaseId;
use crate::learn::lanes::Lanes;

/// A knot counts as reached this many seconds early, so that rounding does not delay it by a sighting.
const SLACK: f64 = 1e-4;
/// The most lessons finished for one sighting. Uneven rates leave a few waiting, which later sightings clear.
const MOST_AT_ONCE: usize = 3;

/// A search, kept until the horizon has passed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Lesson {
    pub time: f64,
    /// The position in the player's history, and in the world.
    pub start: DVec3,
    pub position: DVec3,
    pub pace: f32,
    pub circumstances: Circumstances,
    /// The place case and the motion case.
    pub drafts: [Draft; 2],
    pub velocity: Vec3,
    pub is_still: bool,
    pub is_side_view: bool,
    pub frame: Frame,
    #[serde(with = "serde_arrays")]
    pub inputs: Inputs,
    pub challenger: Option<Framed>,
    pub prior: Path,
    pub opinions: Opinions,
    pub centre: Path,
    pub expected_miss: Lanes,
    pub trial: Option<Trial>,
}

/// A prior's inputs, and the frame that they are in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Framed {
    pub frame: Frame,
    #[serde(with = "serde_arrays")]
    pub inputs: Inputs,
}

/// A shot that nobody fired, whose outcome calibrates the chance of a hit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Trial {
    /// From the centre, at the horizon.
    offset: Vec3,
    radius: f32,
    evidence: Evidence,
}

impl Trial {
    pub fn new(forecast: &Forecast, number: u32) -> Self {
        let span = forecast.knots.span(forecast.knots.time(HORIZON));
        let radius = forecast.radii.radius(span, [0.1, 0.4, 0.2, 0.6, 0.9][number as usize % 5]);
        let cloud = forecast.cloud(span);
        let offset = cloud.densest(forecast.blurred(span, radius)).unwrap_or_default();
        Self { offset, radius, evidence: forecast.evidence(&cloud, span, offset, radius) }
    }
}

/// A place case that waits for its knots beyond the horizon.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Sequel {
    time: f64,
    /// The position in the player's history at the horizon.
    start: DVec3,
    pace: f32,
    case: Option<CaseId>,
    /// The forecast at each far knot, from `start`, and its expected miss.
    said: [(Vec3, f32); FAR],
}

impl Knowledge {
    /// Counts a search's cases as used, and learns the pace and the ground from it.
    pub fn note_search(&mut self, track: &Track) -> bool {
        let places = &mut self.levels.current;
        for source in track.forecast.futures.sources() {
            if source.is_place {
                places.cases.mark_used(source.id, self.clock);
            } else {
                self.habits.mark_used(source.id, self.clock);
            }
        }
        let (now, step) = (track.history.at(track.seen), track.history.step());
        if track.history.duration() < 1.5 * step {
            return false;
        }
        let [before, earlier] = [1.0, 2.0].map(|steps| track.history.at(track.seen - steps * step).position);
        let is_moving = self.pace.learn(now.position.distance(before) / step, before.distance(earlier) / step);
        self.choose_frame(now.position.z == before.z);
        let (pace, position) = (self.pace.speed(), track.forecast.position);
        if self.levels.is_settled() {
            let places = &mut self.levels.current;
            places.tread(places.local(position), pace);
            places.cases.set_metric(&Places::metric(self.knots.time(HORIZON), pace));
            self.habits.set_metric(&habits::metric(pace));
        }
        is_moving && self.levels.step(position)
    }

    /// Learns from each of a player's searches whose future has now been seen.
    pub fn learn(&mut self, track: &mut Track) {
        let has_passed = |time: f64, knot: usize, knots: &super::path::Knots| {
            time + f64::from(knots.time(knot)) <= track.seen + SLACK
        };
        for _ in 0..MOST_AT_ONCE {
            let is_due = track.lessons.front().is_some_and(|lesson| has_passed(lesson.time, HORIZON, &self.knots));
            let Some(lesson) = is_due.then(|| track.lessons.pop_oldest()).flatten() else { break };
            if let Some(sequel) = self.finish(&lesson, &track.history, &mut track.trails) {
                track.sequels[0].push(sequel);
            }
        }
        for (far, knot) in (NEAR..).enumerate().take(FAR) {
            for _ in 0..MOST_AT_ONCE {
                let Some(&sequel) =
                    track.sequels[far].front().filter(|sequel| has_passed(sequel.time, knot, &self.knots))
                else {
                    break;
                };
                track.sequels[far].pop_oldest();
                let beyond = (track.history.at(sequel.time + f64::from(self.knots.time(knot))).position - sequel.start)
                    .as_vec3();
                let (said, expected_miss) = sequel.said[far];
                self.calibration.learn(knot, (beyond / sequel.pace).distance(said), expected_miss);
                if let Some(case) = sequel.case {
                    self.levels.current.extend(case, knot, beyond);
                }
                if let Some(next) = track.sequels.get_mut(far + 1) {
                    next.push(sequel);
                }
            }
        }
    }

    fn finish(
        &mut self,
        lesson: &Lesson,
        history: &super::history::History,
        trails: &mut [super::recall::Trail; 2],
    ) -> Option<Sequel> {
        let mut moved = Path::default();
        for knot in 0..NEAR {
            let position = history.at(lesson.time + f64::from(self.knots.time(knot))).position;
            moved.set_from(knot, (position - lesson.start).as_vec3());
        }
        let outcome = moved * lesson.pace.recip();
        if !self.pace.is_known() || !outcome.length_squared().sum().is_finite() {
            return None;
        }
        // A player who idles would otherwise wear away what was learned from play.
        if !(lesson.is_still && moved == Path::default()) && self.pace.is_like(lesson.pace) {
            self.teach(lesson, &outcome);
        }
        let (prior, [place_trail, motion_trail]) = (lesson.prior * lesson.pace, trails);
        let habit = habits::habit(&lesson.frame, &moved, &prior);
        motion_trail.offer(&mut self.habits, self.clock, &lesson.drafts[1], lesson.circumstances, habit);
        let is_settled = self.levels.is_settled();
        let places = &mut self.levels.current;
        let onward = Onward::new(places.local(lesson.position), &moved, &prior);
        let case = is_settled
            .then(|| place_trail.offer(&mut places.cases, self.clock, &lesson.drafts[0], lesson.circumstances, onward));
        let said =
            |far: usize| (lesson.centre.at(NEAR + far) - outcome.at(HORIZON), lesson.expected_miss.0[NEAR + far]);
        let start = lesson.start + moved.at(HORIZON).as_dvec3();
        Some(Sequel {
            time: lesson.time,
            start,
            pace: lesson.pace,
            case: case.flatten(),
            said: std::array::from_fn(said),
        })
    }

    /// Corrects each learner by the `outcome` of a forecast.
    fn teach(&mut self, lesson: &Lesson, outcome: &Path) {
        let surprise = *outcome - self.knots.straight(lesson.velocity);
        if lesson.is_side_view == self.is_side_view {
            self.prior.learn(&lesson.inputs, &self.correction(&lesson.frame, &surprise));
            self.blend.learn(&lesson.opinions, &self.correction(&lesson.frame, &(*outcome - lesson.prior)));
            if let Some(Framed { frame, inputs }) = &lesson.challenger {
                let correction = self.correction(frame, &surprise);
                self.challenger.iter_mut().for_each(|prior| prior.learn(inputs, &correction));
            }
        }
        let off_centre = *outcome - lesson.centre;
        let misses = off_centre.length_squared().sqrt();
        for knot in 0..NEAR {
            self.calibration.learn(knot, misses.0[knot], lesson.expected_miss.0[knot]);
        }
        if let Some(trial) = lesson.trial {
            self.bookmaker.learn(trial.evidence, off_centre.at(HORIZON).distance(trial.offset) < trial.radius);
        }
    }
}
