//! Making one player's forecast. It only reads what is shared, so players can be forecast side by side.

use glam::Vec3;

use super::Forecast;
use super::experts::cases::summary::Recalled;
use super::experts::network_input;
use super::experts::regression::Framed;
use super::forecast::GLANCE_INTERVAL;
use super::forecast::futures::Median;
use super::intake::situation::Situation;
use super::intake::surroundings::{Presence, Surroundings};
use super::knowledge::Knowledge;
use super::mixture::blend::ExpertOutputs;
use super::path::{HORIZON, KNOTS, Knots, NEAR, Near, Path};
use super::track::Track;
use super::training::pending::{PendingSample, Trial};
use crate::learn::lanes::Lanes;

/// How much of the prior's change since the latest search goes into the forecast.
const CORRECTION: f32 = 0.7;
/// A change of the prior from one sighting to the next, in paces, that calls for an early search.
const SUDDEN: f32 = 0.15;
/// A forecast whose median miss is this many paces is half sure.
const HALF_SURE: f32 = 0.1;
/// How far the futures are moved from their median to the blend.
const RECENTRE: f32 = 0.15;
/// One search in this many tests the chance of a hit.
const TRIAL_INTERVAL: u32 = 13;

impl Track {
    /// Brings the forecast, and the guess at the next goal, up to the latest sighting.
    pub fn update(&mut self, me: &Presence, everyone: &[Option<Presence>], knowledge: &Knowledge) {
        self.is_stale = false;
        let is_search_due = self.is_search_due();
        let pace = if is_search_due { knowledge.pace.speed_or(me.velocity.length()) } else { self.forecast.pace };
        let situation = Situation {
            action: self.circumstances.action,
            action_age: (self.seen - self.action_since) as f32,
            course_age: (self.seen - self.course_since) as f32,
            ..Situation::new(
                &self.history.forwards_from(me.time),
                Surroundings::of(me, self.rival, everyone, pace),
                pace,
            )
        };
        let framed = Framed::new(&situation, knowledge.view.is_from_side);
        let (prior, correction) = knowledge.view.prior.forecast(&situation, &framed, &knowledge.knots);
        self.focus = situation.company.focus;
        let elapsed = (me.time - self.forecast.time) as f32;
        self.move_forecast(me, &situation);

        let change = self.searched.map_or(prior, |(_, earlier)| prior - earlier);
        let is_sudden = change.at(HORIZON).length() > SUDDEN * knowledge.knots.time(HORIZON);
        if is_search_due || self.is_search_urgent(is_sudden) {
            self.was_search_early = !is_search_due;
            self.search(knowledge, &situation, framed, prior, &correction);
        } else {
            self.searched = self.searched.map(|(time, _)| (time, prior));
            self.forecast.correct(&change, elapsed);
        }
        self.intent.think(&knowledge.goals, &knowledge.levels.current.landmarks, &self.forecast);
    }

    /// Starts the forecast from the latest sighting.
    fn move_forecast(&mut self, me: &Presence, situation: &Situation) {
        let (forecast, pace, now) = (&mut self.forecast, f64::from(situation.pace), self.history.at(me.time).position);
        let ago = |seconds: f64| ((self.history.at(me.time - seconds).position - now) / pace).as_vec3();
        forecast.glances = std::array::from_fn(|glance| ago(GLANCE_INTERVAL * glance as f64));
        (forecast.time, forecast.position, forecast.pace) = (me.time, me.position, situation.pace);
        (forecast.velocity, forecast.drift) = (situation.newest, (self.platform / pace).as_vec3());
    }

    fn search(&mut self, knowledge: &Knowledge, situation: &Situation, framed: Framed, prior: Path, correction: &Near) {
        self.searched = Some((self.seen, prior));
        self.searches = self.searches.wrapping_add(1);
        if situation.is_swerving() {
            self.course_since = self.seen;
        }
        let (forecast, places, knots) = (&mut self.forecast, &knowledge.levels.current, &knowledge.knots);
        let (position, frame) = (places.local(forecast.position), &framed.frame);
        let Recalled { drafts, summary, median } =
            knowledge.recall(self.circumstances, situation, frame, position, &prior, &mut forecast.futures);

        let ground = network_input::probe(&places.ground, position, prior.at(HORIZON), frame, situation.pace);
        let stimulus = situation.stimulus(frame, &framed.inputs, &summary, ground, &self.circumstances);
        let goal = self.intent.destination().map_or(Path::default(), |(site, chance)| {
            let site = ((site - forecast.position) / f64::from(situation.pace)).as_vec3();
            turn_towards(site, &prior, knots) * chance
        });
        let opinions = ExpertOutputs::new(
            &summary,
            correction,
            &knowledge.network.predict(&stimulus),
            &frame.correction(knots, &goal),
        );
        let centre = follow_cases(prior + frame.path(knots, &knowledge.blend.predict(&opinions)), &median, knots);
        let expected_miss = knowledge.calibration.expected_miss(median.spread);
        (forecast.centre, forecast.shift) = (centre, (centre - median.path) * RECENTRE);
        forecast.weight_scale = Lanes::splat(1.0) / median.weight;
        (forecast.radii, forecast.odds) = (knowledge.calibration.radii(expected_miss), knowledge.hit_calibrator.odds());

        // One sighting gives no velocity, and a case made from it would mislead.
        if self.history.duration() > 0.0 {
            let is_from_side = knowledge.view.is_from_side;
            self.lessons.push(PendingSample {
                time: self.seen,
                step: self.history.step() as f32,
                start: self.history.at(self.seen).position,
                position: forecast.position,
                pace: situation.pace,
                circumstances: self.circumstances,
                drafts,
                velocity: situation.newest,
                is_still: situation.is_still(),
                is_from_side,
                framed,
                challenger: knowledge.view.is_contested().then(|| Framed::new(situation, !is_from_side)),
                prior,
                stimulus,
                opinions,
                centre,
                expected_miss,
                trial: self.searches.is_multiple_of(TRIAL_INTERVAL).then(|| Trial::new(forecast, self.searches)),
            });
        }
    }
}

impl Forecast {
    /// Carries the forecast on for the `elapsed` seconds since the sighting before, without a search.
    ///
    /// A sure forecast has come that much nearer to its turns. An unsure one follows the `change` in the prior.
    fn correct(&mut self, change: &Path, elapsed: f32) {
        let horizon = self.knots.time(HORIZON);
        let sureness = HALF_SURE / (HALF_SURE + self.radii.radius(self.knots.span(horizon), 0.5) / horizon);
        let advance = (self.knots.slopes(&self.centre) - Path::splat(self.velocity)) * elapsed;
        let change = *change * (CORRECTION * (1.0 - sureness)) + advance * sureness;
        (self.centre, self.shift) = (self.centre + change, self.shift + change);
    }
}

/// What to add to `prior` for it to bend towards `site`, at the same speed.
fn turn_towards(site: Vec3, prior: &Path, knots: &Knots) -> Path {
    let (end, share) = (prior.at(HORIZON), knots.near_times() / knots.time(HORIZON));
    Path::splat(site.clamp_length_max(end.length()) - end) * (share * share)
}

/// Carries `centre` on beyond the horizon as the cases went, and straight on where there are none.
fn follow_cases(mut centre: Path, median: &Median, knots: &Knots) -> Path {
    let mut velocity = (centre.at(HORIZON) - centre.at(HORIZON - 1)) / knots.time(0);
    for knot in NEAR..KNOTS {
        let seconds = knots.time(knot) - knots.time(knot - 1);
        if median.spread.0[knot] > 0.0 {
            velocity = (median.path.at(knot) - median.path.at(knot - 1)) / seconds;
        }
        centre.set_from(knot, centre.at(knot - 1) + velocity * seconds);
    }
    centre
}
