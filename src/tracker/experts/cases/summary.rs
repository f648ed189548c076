//! Asking both libraries, and summing up what their cases say.

use glam::Vec3;

use super::keys;
use super::library::{Circumstances, Draft};
use super::motion_case::ByMotion;
use super::nearest::Nearest;
use super::place_case::ByPlace;
use super::reranker::{Query, Reranker};
use crate::tracker::forecast::futures::{Futures, Median};
use crate::tracker::frame::Frame;
use crate::tracker::intake::situation::Situation;
use crate::tracker::knowledge::Knowledge;
use crate::tracker::path::{HORIZON, Near, Path};

/// Futures half agree when they spread by this many paces.
const HALF_AGREEMENT: f32 = 0.25;

/// What the recalled cases say, as corrections to the prior.
pub(crate) struct NeighbourSummary {
    pub pooled: Near,
    pub by_place: Near,
    /// From 0 to 1: the place cases' share of the say, and how well all the cases agree.
    pub trust: f32,
    pub agreement: f32,
}

pub(crate) struct Recalled {
    /// The place case and the motion case that the present will become.
    pub drafts: [Draft; 2],
    pub summary: NeighbourSummary,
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
        let reranker = Reranker::new(Query {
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
        let place = by_place.recall(&adapter, &reranker, futures);
        let place_count = futures.len();
        let motion = by_motion.recall(&ByMotion::new(*frame, prior, pace), &reranker, futures);

        let (by_place, by_motion) = futures.all().split_at(place_count);
        let median = Median::of([by_place, by_motion], prior, knots.0);
        let opinion = |path: &Path| frame.correction(knots, &(*path - *prior));
        let summary = NeighbourSummary {
            pooled: opinion(&median.path),
            by_place: opinion(&median.first_pull),
            trust: median.first_share.0[HORIZON],
            agreement: HALF_AGREEMENT / (HALF_AGREEMENT + median.spread.0[HORIZON] / horizon),
        };
        Recalled { drafts: [place, motion], summary, median }
    }
}
