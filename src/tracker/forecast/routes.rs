//! The few distinct ways that a player may go.

use glam::DVec3;
use smallvec::SmallVec;

use super::Forecast;
use crate::learn::lanes::Lanes;
use crate::tracker::path::{HORIZON, KNOTS, Path};

const MOST_ROUTES: usize = 4;
/// A route needs this share of the futures to be worth naming.
const LEAST_SHARE: f32 = 0.06;
/// Routes end at least this many median misses apart.
const SEPARATION: f32 = 1.2;
/// That miss counts as at least this share of the futures' mean distance from the centre.
const FORK_WIDTH: f32 = 0.5;
/// With less of the distribution than this, the futures say too little to part it.
const LEAST_FUTURES: f32 = 0.2;

type Routes<'a> = SmallVec<[Route<'a>; MOST_ROUTES]>;

/// One way that the player may go.
#[derive(Clone, Copy, Debug)]
pub struct Route<'a> {
    pub(super) forecast: &'a Forecast,
    pub(super) path: Path,
    pub(super) probability: f32,
}

impl Route<'_> {
    /// The chance that the player goes this way, among the routes given with it.
    pub fn probability(&self) -> f64 {
        f64::from(self.probability)
    }

    /// Where the route has reached, `seconds` after the forecast's time.
    pub fn position_in(&self, seconds: f64) -> DVec3 {
        self.forecast.in_game(self.forecast.along(&self.path, seconds as f32))
    }
}

/// A place that a player who is out of sight has probably reached.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Whereabouts {
    /// The middle of the place.
    pub position: DVec3,
    /// The chance of this place, among those given with it.
    pub probability: f64,
    /// How far round it to look: at least the forecast's median miss. It widens with time.
    pub radius: f64,
}

/// A past case that a forecast rests on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Precedent<'a> {
    /// What followed then, adapted to now. Its probability is the case's share of the weight.
    pub route: Route<'a>,
    /// Whether it was recalled for its place on the level, or else for its way of moving.
    pub is_place: bool,
    /// Whether it is a path played backwards, which counts for less.
    pub is_reversed: bool,
    /// Whose case it is.
    pub player: u64,
    /// Seconds of play since it was learned.
    pub age: f64,
}

impl Forecast {
    /// Up to four distinct routes, the likeliest first. Their probabilities sum to one.
    ///
    /// They are apart at the horizon or, if more part there, at a fork beyond it.
    pub fn routes(&self) -> impl ExactSizeIterator<Item = Route<'_>> {
        self.fork().1.into_iter()
    }

    /// Up to four places that the player has probably reached by the game time `now`, the likeliest first.
    ///
    /// A forecast holds no level. A [`Search`](crate::Search) keeps to walkable ground, and takes in what guards see.
    pub fn whereabouts(&self, now: f64) -> impl ExactSizeIterator<Item = Whereabouts> {
        let seconds = now - self.time;
        // Routes that meet again narrow the forecast, but someone unseen only gets harder to find.
        let passed = self.knots.0.0.into_iter().map(f64::from).filter(|&time| time < seconds);
        let widened = passed.map(|time| self.radius_in(time, 0.5) * (seconds / time).min(1e6).sqrt().sqrt());
        let radius = widened.fold(self.radius_in(seconds, 0.5), f64::max);
        self.routes_apart(seconds as f32).into_iter().map(move |route| Whereabouts {
            position: route.position_in(seconds),
            probability: route.probability(),
            radius,
        })
    }

    /// A copy without the routes that `is_blocked` refuses, such as those through the game's walls.
    ///
    /// `is_blocked` is asked about each of [`routes`](Self::routes). There is no copy if it refuses them all.
    pub fn vetoing(&self, mut is_blocked: impl FnMut(&Route) -> bool) -> Option<Self> {
        let (fork, routes) = self.fork();
        let blocked: SmallVec<[bool; MOST_ROUTES]> = routes.iter().map(&mut is_blocked).collect();
        let likeliest_clear = routes.iter().zip(&blocked).find(|(_, blocked)| !**blocked)?.0;
        let mut copy = self.clone();
        if blocked.contains(&true) {
            let mut total = Lanes::splat(f32::MIN_POSITIVE);
            for future in copy.futures.all_mut() {
                // A future that ends before the fork belongs to the route that it is nearest to by then.
                let knot = (HORIZON..=fork).rfind(|&knot| future.weight.0[knot] > 0.0).unwrap_or(HORIZON);
                let ends: SmallVec<[_; MOST_ROUTES]> = routes.iter().map(|route| route.path.at(knot)).collect();
                if blocked[nearest(&ends, (future.path + self.shift).at(knot))] {
                    future.weight = Lanes::ZERO;
                }
                total += future.weight;
            }
            (copy.centre, copy.weight_scale) = (likeliest_clear.path, Lanes::splat(1.0) / total);
            copy.spread.futures_share = self
                .spread
                .futures_share
                .zip(total, |share, total| if total > f32::MIN_POSITIVE { share } else { 0.0 });
        }
        Some(copy)
    }

    /// The first knot from the horizon on at which the most routes are apart, and those routes.
    fn fork(&self) -> (usize, Routes<'_>) {
        let forks = (HORIZON..KNOTS).rev().map(|knot| (knot, self.routes_apart(self.knots.time(knot) - self.delay)));
        forks.max_by_key(|(_, routes)| routes.len()).unwrap_or_default()
    }

    fn routes_apart(&self, seconds: f32) -> Routes<'_> {
        let knot = self.span(seconds).0.knot;
        let only = || Routes::from_iter([Route { forecast: self, path: self.centre, probability: 1.0 }]);
        if self.spread.futures_trust.0[knot] < LEAST_FUTURES || self.spread.futures_share.0[knot] == 0.0 {
            return only();
        }
        let cloud = self.cloud(seconds).first(self.futures.len());
        // In a game that is mostly exact, the core stays narrow even at a fork.
        let width = self.width(seconds).max(FORK_WIDTH * cloud.mean_distance());
        let (mut rest, mut ends) = (cloud, SmallVec::<[_; MOST_ROUTES]>::new());
        while ends.len() < MOST_ROUTES && rest.total() > LEAST_SHARE * cloud.total() {
            let Some(end) = rest.densest(width * 0.5) else { break };
            ends.push(end);
            if !rest.remove_near(end, width * SEPARATION) {
                break;
            }
        }
        // Beyond a future's last knot, its route follows the centre.
        let mut sums = [(Path::default(), Lanes::splat(f32::MIN_POSITIVE)); MOST_ROUTES];
        for (index, future) in self.futures.all().iter().enumerate().filter(|&(index, _)| cloud.weight(index) > 0.0) {
            let (sum, total) = &mut sums[nearest(&ends, cloud.point(index))];
            let weight = future.weight * self.weight_scale;
            *sum = *sum + (future.path + self.shift - self.centre) * weight;
            *total += weight;
        }
        let sums = sums.iter().filter(|(_, total)| total.0[knot] >= LEAST_SHARE);
        let kept: f32 = sums.clone().map(|(_, total)| total.0[knot]).sum();
        let route = |&(sum, total): &(Path, Lanes)| Route {
            forecast: self,
            path: self.centre + sum * (Lanes::splat(1.0) / total),
            probability: total.0[knot] / kept,
        };
        let mut routes: Routes = sums.map(route).collect();
        routes.sort_unstable_by(|a, b| b.probability.total_cmp(&a.probability));
        if routes.is_empty() { only() } else { routes }
    }

    /// The cases behind the forecast: those of place, then those of motion, each nearest first.
    pub fn cases(&self) -> impl Iterator<Item = Precedent<'_>> {
        self.futures.all().iter().zip(self.futures.sources()).map(|(future, source)| Precedent {
            route: Route {
                forecast: self,
                path: future.path + self.shift,
                probability: future.weight.0[HORIZON] * self.weight_scale.0[HORIZON],
            },
            is_place: source.is_place,
            is_reversed: source.is_reversed,
            player: source.player,
            age: f64::from(source.age),
        })
    }
}

fn nearest(ends: &[glam::Vec3], point: glam::Vec3) -> usize {
    let distances = ends.iter().map(|end| end.distance_squared(point)).enumerate();
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}
