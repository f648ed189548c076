//! The examples that `fit/` fits the prior and the reranker to: what each network is shown at a player's latest search.

use glam::{DVec3, Vec3};

use super::Tracker;
use super::experts::cases::reranker::{CaseFeatures, DIRECTIONS, QueryFeatures, SummaryFeatures};
use super::experts::cases::{Kind, NeighbourSummary};
use super::experts::{Prior, PriorInputs};
use super::forecast::futures::Futures;
use super::path::{HORIZON, KNOTS};
use crate::learn::lanes::LANES;

/// A case is whether it was found, its features, its directions, its future half way and at the horizon, and the squares
/// of its key's differences from the query's.
const CASE: usize = 1 + CaseFeatures::COUNT + 3 * DIRECTIONS + 6 + 16;

/// Where the player went in so many seconds, in the game's unit with z up, if that is known.
type Truth<'a> = &'a dyn Fn(f64) -> Option<DVec3>;

#[doc(hidden)]
impl Tracker {
    /// The names of the prior's features, and of the reranker's three sets.
    pub const FEATURE_NAMES: [&str; 4] =
        [PriorInputs::NAMES, QueryFeatures::NAMES, CaseFeatures::NAMES, SummaryFeatures::NAMES];

    /// The prior's inputs; the outcome at each knot along each axis, or NaN; and the length of an output of 1 at the horizon.
    pub fn prior_example(&self, player: u64, truth: Truth) -> Option<Vec<f32>> {
        let (shared, player) = (&self.shared, self.roster.players.get(&player).filter(|player| player.has_searched())?);
        let (situation, knots, terrain) =
            (player.situation(shared), &shared.knots, shared.terrain(player.track.position()));
        let textbook = shared.learners.estimate(&situation, &player.track, &player.kinematics, terrain, knots).textbook;
        let inputs = PriorInputs::new(&situation, &player.track, &player.kinematics, &textbook, terrain, knots);
        let (unit, pace) = (Prior::unit(knots, situation.scale.agility), situation.scale.pace);
        let outcomes: [Vec3; KNOTS] = std::array::from_fn(|knot| {
            let moved =
                truth(knots.time(knot).into()).map_or(Vec3::NAN, |at| (at - player.track.position()).as_vec3() / pace);
            situation.frame.own(moved - situation.velocity * knots.time(knot)) / unit.0[knot]
        });
        let outcomes = (0..3).flat_map(|axis| outcomes.map(|outcome| outcome[axis]));
        Some(inputs.bounded().into_iter().chain(outcomes).chain([unit.0[HORIZON] * pace]).collect())
    }

    /// The outcome half way and at the horizon; the prior's expected miss; the agility, whether the player is still, the
    /// camera, and the length of 1 at the horizon; the query's features; then the cases of place and of motion.
    ///
    /// Vectors are in the mover's frame, from the estimate, in agilities.
    pub fn reranker_example(&self, player: u64, truth: Truth) -> Option<Vec<f32>> {
        let (shared, player) = (&self.shared, self.roster.players.get(&player).filter(|player| player.has_searched())?);
        let (situation, knots, position) = (player.situation(shared), &shared.knots, player.track.position());
        let estimate =
            shared.learners.estimate(&situation, &player.track, &player.kinematics, shared.terrain(position), knots);
        let (query, neighbours) = player.neighbours(&situation, &estimate, shared);
        let (pace, agility) = (situation.scale.pace, situation.scale.agility);
        let unit = knots.time(HORIZON) * agility;
        let from_estimate =
            |knot: usize, point: Vec3| (situation.frame.own(point - estimate.path.at(knot)) / unit).to_array();

        let mut example = Vec::new();
        for knot in [HORIZON / 2, HORIZON] {
            example.extend(from_estimate(knot, (truth(knots.time(knot).into())? - position).as_vec3() / pace));
        }
        let is_side = situation.camera != super::frame::Camera::Above;
        example.extend([
            estimate.prior.expected_miss.0[HORIZON] / unit,
            agility,
            (situation.velocity == Vec3::ZERO).into(),
        ]);
        example.extend([is_side.into(), unit * pace]);
        example.extend(NeighbourSummary::query_features(&query, &estimate, &neighbours).flatten());
        for (found, room) in neighbours.iter().zip([shared.config.neighbours, shared.config.neighbours.div_ceil(2)]) {
            let (end, kind) = (example.len() + room * CASE, found.kind);
            let cases = if kind == Kind::Place { &shared.levels.current.cases } else { &shared.motion_cases };
            let (key, metric) = (query.state.key(kind, knots), kind.metric(knots, pace, situation.camera));
            for chunk in found.relevant().chunks(LANES) {
                let mut futures = Futures::new();
                let (features, directions) =
                    CaseFeatures::new(&query, &found.describe(chunk, &query, &mut futures), kind);
                for (lane, (future, neighbour)) in futures.all().iter().zip(chunk).enumerate() {
                    example.push(1.0);
                    example.extend(features.flatten().map(|feature| feature.0[lane]));
                    example.extend(directions.iter().flat_map(|direction| (direction.at(lane) / agility).to_array()));
                    example.extend(
                        [HORIZON / 2, HORIZON].into_iter().flat_map(|knot| from_estimate(knot, future.path.at(knot))),
                    );
                    let gaps = cases
                        .state(neighbour.id)?
                        .into_iter()
                        .zip(key)
                        .zip(metric)
                        .map(|((a, b), weight)| (a - b) * weight);
                    example.extend(gaps.map(|gap| gap * gap));
                }
            }
            example.resize(end, 0.0);
        }
        Some(example)
    }
}
