//! What the recalled cases say together.

use super::library::Draft;
use super::neighbours::{Neighbours, Query};
use super::reranker::{Confidence, QueryFeatures, Reranker, SummaryFeatures};
use super::votes::Votes;
use crate::learn::lanes::{Lanes, rough_log2};
use crate::tracker::experts::Estimate;
use crate::tracker::forecast::futures::{Future, Futures, MOST_FUTURES, Median};
use crate::tracker::path::{HORIZON, Near, Path};

/// Futures nearer than this many agilities pull on the median no harder.
const MEDIAN_SOFTNESS: f32 = 0.12;

pub(crate) struct NeighbourSummary {
    pub median: Median,
    /// As corrections to the estimate: the median of all the futures, and where those of place pull it.
    pub pooled: Near,
    pub by_place: Near,
    pub place_share: f32,
    /// As in [`Confidence`].
    pub trust: [f32; 2],
    pub extra: Near,
    pub share: f32,
    /// In seconds of travel.
    pub expected_miss: Lanes,
    /// The place case and the motion case that the present will become.
    pub drafts: [Draft; 2],
    pub votes: Votes,
}

impl NeighbourSummary {
    /// Fills `futures` from the neighbours of place and of motion.
    pub fn new(query: &Query, estimate: &Estimate, neighbours: &[Neighbours; 2], futures: &mut Futures) -> Self {
        let (situation, knots) = (query.situation, query.knots);
        let (frame, agility) = (&situation.frame, situation.scale.agility);
        let mut reranker = Reranker::new(&Self::query_features(query, estimate, neighbours));
        futures.clear();
        let mut twins = [Future::default(); MOST_FUTURES];
        let place = neighbours[0].recall(query, &mut reranker, futures, &mut twins);
        let place_count = futures.len();
        let motion = neighbours[1].recall(query, &mut reranker, futures, &mut twins);

        let (by_place, by_motion) = twins[..futures.len()].split_at(place_count);
        let median = Median::of([by_place, by_motion], &estimate.path, knots.0 * (MEDIAN_SOFTNESS * agility));
        let correction = |path: &Path| frame.correction(knots, &(*path - estimate.path), agility);
        let (pooled, unit) = (correction(&median.path), knots.time(HORIZON) * agility);
        let (surprise, size) =
            (Path::from_near(&pooled).at(HORIZON), |length: f32| 0.5 * rough_log2(length + 0.02) + 1.0);
        let place_share = if futures.len() == 0 { 0.0 } else { median.first_share.0[HORIZON] };
        let Confidence { trust, extra, share, miss } = reranker.confidence(&SummaryFeatures {
            weight: [0.4 * rough_log2(median.weight.0[HORIZON] + 0.001)],
            place_share: [place_share],
            spread: [size(median.spread.0[HORIZON] / unit)],
            surprise: [size(surprise.truncate().length()), size(surprise.z.abs())],
            prior_miss: [size(estimate.prior.expected_miss.0[HORIZON] / unit)],
            agility: [0.4 * rough_log2(agility) + 0.6],
            is_still: [f32::from(situation.velocity == glam::Vec3::ZERO)],
            median: surprise.to_array(),
            hidden: reranker.hidden(median.weight.0[HORIZON]),
        });
        // Beyond the horizon, the cases sharpen the forecast as far as they reach.
        let reached = median.reach();
        let votes =
            Votes::new(neighbours, &twins[..futures.len()], median.path.at(HORIZON), MEDIAN_SOFTNESS * unit, trust[0]);
        Self {
            pooled,
            by_place: correction(&median.first_pull),
            place_share,
            trust,
            extra,
            share: if futures.len() == 0 { 0.0 } else { share },
            expected_miss: estimate.prior.expected_miss * (reached * (miss - 1.0) + 1.0),
            median,
            drafts: [place, motion],
            votes,
        }
    }

    pub fn query_features(query: &Query, estimate: &Estimate, neighbours: &[Neighbours; 2]) -> QueryFeatures {
        let nearest =
            |found: &Neighbours| found.relevant().first().map_or(f32::MAX, |nearest| nearest.distance_squared);
        QueryFeatures::new(query, &estimate.prior, neighbours.each_ref().map(nearest), neighbours[0].library_size())
    }
}
