//! The few distinct ways that a player may go.

use glam::DVec3;
use smallvec::SmallVec;

use super::Forecast;
use crate::learn::lanes::Lanes;
use crate::tracker::path::{HORIZON, Path, Span};

const MOST_ROUTES: usize = 4;
/// A route needs this share of the futures to be worth naming.
const LEAST_SHARE: f32 = 0.06;
/// Routes end at least this many median misses apart.
const SEPARATION: f32 = 1.2;

/// One way that the player may go.
#[derive(Clone, Copy, Debug)]
pub struct Route<'a> {
    forecast: &'a Forecast,
    path: Path,
    probability: f32,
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
    /// How far round it to look: the forecast's median miss, which widens with time.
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
    /// Up to four routes that are apart at the horizon, the likeliest first. Their probabilities sum to one.
    pub fn routes(&self) -> impl ExactSizeIterator<Item = Route<'_>> {
        self.routes_apart(self.knots.span(self.knots.time(HORIZON))).into_iter()
    }

    /// Up to four places that the player has probably reached by the game time `now`, the likeliest first.
    pub fn whereabouts(&self, now: f64) -> impl ExactSizeIterator<Item = Whereabouts> {
        let seconds = now - self.time;
        let radius = self.radius_in(seconds, 0.5);
        self.routes_apart(self.knots.span(seconds as f32)).into_iter().map(move |route| Whereabouts {
            position: route.position_in(seconds),
            probability: route.probability(),
            radius,
        })
    }

    /// A copy without the routes that `is_blocked` refuses, such as those through the game's walls.
    ///
    /// `is_blocked` is asked about each of [`routes`](Self::routes). There is no copy if it refuses them all.
    pub fn vetoing(&self, mut is_blocked: impl FnMut(&Route) -> bool) -> Option<Self> {
        let span = self.knots.span(self.knots.time(HORIZON));
        let routes = self.routes_apart(span);
        let blocked: SmallVec<[bool; MOST_ROUTES]> = routes.iter().map(&mut is_blocked).collect();
        let likeliest_clear = routes.iter().zip(&blocked).find(|(_, blocked)| !**blocked)?.0;
        let mut copy = self.clone();
        if blocked.contains(&true) {
            let ends: SmallVec<[_; MOST_ROUTES]> = routes.iter().map(|route| span.point(&route.path)).collect();
            let mut total = Lanes::splat(f32::MIN_POSITIVE);
            for future in copy.futures.all_mut() {
                if blocked[nearest(&ends, span.point(&(future.path + self.shift)))] {
                    future.weight = Lanes::ZERO;
                }
                total += future.weight;
            }
            (copy.centre, copy.weight_scale) = (likeliest_clear.path, Lanes::splat(1.0) / total);
        }
        Some(copy)
    }

    fn routes_apart(&self, span: Span) -> SmallVec<[Route<'_>; MOST_ROUTES]> {
        let (cloud, radius) = (self.cloud(span), self.radii.radius(span, 0.5));
        let (mut rest, mut ends) = (cloud, SmallVec::<[_; MOST_ROUTES]>::new());
        while ends.len() < MOST_ROUTES && rest.total() > LEAST_SHARE * cloud.total() {
            let Some(end) = rest.densest(radius * 0.5) else { break };
            ends.push(end);
            if !rest.remove_near(end, radius * SEPARATION) {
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
        let sums = sums.iter().filter(|(_, total)| total.0[span.knot] >= LEAST_SHARE);
        let kept: f32 = sums.clone().map(|(_, total)| total.0[span.knot]).sum();
        let route = |&(sum, total): &(Path, Lanes)| Route {
            forecast: self,
            path: self.centre + sum * (Lanes::splat(1.0) / total),
            probability: total.0[span.knot] / kept,
        };
        let mut routes: SmallVec<[_; MOST_ROUTES]> = sums.map(route).collect();
        routes.sort_unstable_by(|a, b| b.probability.total_cmp(&a.probability));
        if routes.is_empty() {
            routes.push(Route { forecast: self, path: self.centre, probability: 1.0 });
        }
        routes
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
