//! One library's search, and turning the cases that it finds into futures.

use glam::Vec3;

use super::case::{Kind, Outcome, State};
use super::ground::Ground;
use super::library::{Cases, Draft};
use super::reranker::{Batch, Reranker};
use crate::cases::CaseId;
use crate::index::Neighbour;
use crate::learn::lanes::{LANES, Lanes, wide};
use crate::tracker::forecast::futures::{Future, Futures, MOST_NEIGHBOURS, Source};
use crate::tracker::intake::Situation;
use crate::tracker::path::{HORIZON, Knots, NEAR, ORDER, Path};

/// A case at this squared distance says nothing of the present, and is beyond what the reranker was fitted to.
const FURTHEST: f32 = 128.0;
/// Beyond the horizon no learner checks the cases, so one counts only if it started within this share of the travel
/// to that knot. Otherwise a player on new ground would be drawn back along their own trail.
const VICINITY: f32 = 0.5;

/// The moment that cases are recalled for.
pub(crate) struct Query<'a> {
    pub situation: &'a Situation,
    pub state: State,
    pub knots: &'a Knots,
    pub ground: &'a Ground,
    pub clock: f64,
}

/// The cases nearest to a query, nearest first.
pub(crate) struct Neighbours<'a> {
    cases: &'a Cases,
    pub kind: Kind,
    found: [Neighbour; MOST_NEIGHBOURS],
    count: usize,
    is_full: bool,
}

impl<'a> Neighbours<'a> {
    pub fn find(cases: &'a Cases, kind: Kind, query: &Query, wanted: usize) -> Self {
        let (state, mut found) = (&query.state, [Neighbour::default(); MOST_NEIGHBOURS]);
        let metric = kind.metric(query.knots, state.pace, state.camera);
        let count = cases.nearest(&state.key(kind, query.knots), &metric, &mut found[..wanted]).len();
        Self { cases, kind, found, count, is_full: count == wanted }
    }

    pub fn library_size(&self) -> usize {
        self.cases.len()
    }

    /// Those that are near enough to say anything.
    pub fn relevant(&self) -> &[Neighbour] {
        let found = &self.found[..self.count];
        &found[..found.partition_point(|found| found.distance_squared < FURTHEST)]
    }

    /// Lasting names for the relevant ones.
    pub fn handles(&self) -> impl Iterator<Item = CaseId> {
        self.relevant().iter().map(|found| self.cases.handle(found.id))
    }

    /// Adds each case's future, adapted and reranked, and drafts the case that the present will become.
    pub fn recall(&self, query: &Query, reranker: &mut Reranker, futures: &mut Futures, twins: &mut [Future]) -> Draft {
        let first = futures.len();
        wide(
            #[inline(always)]
            || {
                for found in self.relevant().chunks(LANES) {
                    let start = futures.len();
                    let batch = self.describe(found, query, futures);
                    reranker.rerank(query, &batch, self.kind, &mut futures.all_mut()[start..], &mut twins[start..]);
                }
            },
        );
        Draft::new(self.cases, &self.found[..self.count], self.is_full, &futures.all()[first..])
    }

    /// Adds the futures of up to eight cases, and says how each differs from the present.
    #[inline(always)]
    pub fn describe(&self, found: &[Neighbour], query: &Query, futures: &mut Futures) -> Batch {
        let (mut batch, own) = (Batch::default(), (query.state.nearby_focus(), query.state.posture()));
        for (lane, neighbour) in (0..LANES).zip(found) {
            let Some((case, ())) = self.cases.views(neighbour.id).first() else { break };
            let then = case.state();
            let future = self.adapt((query, own.0), &then, &case.outcome(query.knots), &mut batch, lane);
            batch.posture.0[lane] = own.1 - then.posture();
            let age = (query.clock - self.cases.born(neighbour.id)) as f32;
            batch.distance_squared.0[lane] = neighbour.distance_squared;
            (batch.age.0[lane], batch.uses.0[lane]) = (age.max(0.0), self.cases.uses(neighbour.id) as f32);
            let (player, is_reversed) = (case.who.player, case.who.is_reversed);
            futures.push(future, Source { player, age, is_place: self.kind == Kind::Place, is_reversed });
        }
        batch
    }

    /// What followed then, plus the difference between what was expected then and what is expected now.
    #[inline(always)]
    fn adapt(
        &self,
        (query, own_focus): (&Query, Vec3),
        then: &State,
        outcome: &Outcome,
        batch: &mut Batch,
        lane: usize,
    ) -> Future {
        let (now, frame, knots) = (&query.state, &query.situation.frame, query.knots);
        let per_pace = now.pace.recip();
        let (mut path, mut offset) = (outcome.path * per_pace, (then.position - now.position) * per_pace);
        let mut vectors = [then.velocity, then.expected, then.change, then.past[0], then.past[1]];
        let mut focus = then.nearby_focus();
        let (mut heading, mut turn) = (then.forward.distance_squared(now.forward), then.turn[0]);
        if self.kind == Kind::Motion {
            let (from, scale) = (then.frame(), now.pace / then.pace);
            for vector in &mut vectors {
                *vector = frame.world(from.own(*vector)) * scale;
            }
            focus = frame.world(from.own(focus));
            path = frame.world_path(&from.own_path(&path)) * scale;
            (offset, heading, turn) = (Vec3::ZERO, 0.0, turn * from.handedness() * frame.handedness());
        }
        let [velocity, expected] = [now.velocity - vectors[0], now.expected - vectors[1]].map(|gap| gap * per_pace);
        let times = knots.near_times();
        let path =
            path + (Path::splat(velocity) + Path::splat(expected - velocity) * (times / knots.time(HORIZON))) * times;

        batch.offset.set(lane, offset);
        batch.half_way.set(lane, path.at(HORIZON / 2));
        batch.end.set(lane, path.at(HORIZON));
        batch.velocity.set(lane, velocity);
        batch.expected.set(lane, expected);
        batch.change.set(lane, (now.change - vectors[2]) * per_pace);
        batch.focus.0[lane] = own_focus.distance_squared(focus);
        batch.past[0].set(lane, (now.past[0] - vectors[3]) * per_pace);
        batch.past[1].set(lane, (now.past[1] - vectors[4]) * per_pace);
        batch.pitch.0[lane] = now.pitch - then.pitch;
        (batch.heading.0[lane], batch.turn.0[lane]) = (heading, now.turn[0] - turn);
        batch.other_player.0[lane] = f32::from(then.who.player != now.who.player);
        batch.other_weapon.0[lane] = f32::from(then.who.weapon != now.who.weapon);
        batch.other_action.0[lane] = f32::from(then.who.action != now.who.action);
        (batch.reversed.0[lane], batch.unseen.0[lane]) = (f32::from(then.who.is_reversed), 1.0 - outcome.seen);
        batch.agility.0[lane] = then.agility;

        let reach = ORDER.zip(knots.0 * VICINITY, |knot, reach| if knot < NEAR as f32 { f32::INFINITY } else { reach });
        let is_near =
            (reach * reach).zip(Lanes::splat(offset.length_squared()), |most, apart| f32::from(apart <= most));
        let is_known = ORDER.zip(Lanes::splat(outcome.knots.into()), |knot, known| f32::from(knot < known));
        Future { path, weight: is_known * is_near }
    }
}
