//! Asking both libraries, and summing up what their cases say.

use glam::Vec3;

use super::forecast::futures::{Futures, Median};
use super::knowledge::Knowledge;
use super::movement::frame::Frame;
use super::movement::path::{HORIZON, Near, Path};
use super::movement::situation::Situation;
use super::recall::appraisal::{Appraiser, Present};
use super::recall::habits::ByMotion;
use super::recall::keys;
use super::recall::library::{Circumstances, Draft};
use super::recall::nearest::Nearest;
use super::recall::onward::ByPlace;

/// Futures half agree when they spread by this many paces.
const HALF_AGREEMENT: f32 = 0.25;

/// What the recalled cases say, as corrections to the prior.
pub(super) struct Testimony {
    pub pooled: Near,
    pub by_place: Near,
    /// From 0 to 1: the place cases' share of the say, and how well all the cases agree.
    pub trust: f32,
    pub agreement: f32,
}

pub(super) struct Recalled {
    /// The place case and the motion case that the present will become.
    pub drafts: [Draft; 2],
    pub testimony: Testimony,
    pub median: Median,
}

impl Knowledge {
    /// Fills `futures` from both libraries.
    pub fn recall(
        &self,
        circumstances: Circumstances,
        situation: &Situation,
        frame: &Frame,
        position: Vec3,
        prior: &Path,
        futures: &mut Futures,
    ) -> Recalled {
        let (places, knots, pace) = (&self.levels.current, &self.knots, situation.pace);
        let (horizon, is_from_side) = (knots.time(HORIZON), self.view.is_from_side);
        let expected = prior.at(HORIZON) / horizon;
        futures.clear();

        let neighbours = self.config.neighbours;
        let key = situation.place_key(position, expected, horizon, frame);
        let by_place = Nearest::find(&places.cases, key, &keys::place_metric(knots, pace, is_from_side), neighbours);
        let key = situation.motion_key(expected, frame);
        let by_motion = Nearest::find(&self.habits, key, &keys::motion_metric(pace), neighbours.div_ceil(2));
        let nearest = [by_place.least_distance_squared(), by_motion.least_distance_squared()];
        let appraiser = Appraiser::new(Present {
            situation,
            circumstances,
            frame: *frame,
            position,
            expected,
            horizon,
            clock: self.clock,
            places,
            view: &self.view,
            nearest,
        });
        let adapter = ByPlace::new(position, prior, knots, pace, is_from_side);
        let place = by_place.recall(&adapter, &appraiser, futures);
        let place_count = futures.len();
        let motion = by_motion.recall(&ByMotion::new(*frame, prior, pace), &appraiser, futures);

        let (by_place, by_motion) = futures.all().split_at(place_count);
        let median = Median::of([by_place, by_motion], prior, knots.0);
        let opinion = |path: &Path| frame.correction(knots, &(*path - *prior));
        let testimony = Testimony {
            pooled: opinion(&median.path),
            by_place: opinion(&median.first_pull),
            trust: median.first_share.0[HORIZON],
            agreement: HALF_AGREEMENT / (HALF_AGREEMENT + median.spread.0[HORIZON] / horizon),
        };
        Recalled { drafts: [place, motion], testimony, median }
    }
}
