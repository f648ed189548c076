//! How a player moves in relation to some sites, one in each lane. Lengths are in seconds of travel.

use glam::Vec3;

use super::features::{GeometryFeatures, rough_log};
use super::site::AXIS_WEIGHTS;
use crate::learn::lanes::{Lanes, wide};
use crate::tracker::Forecast;
use crate::tracker::path::Path;

pub(super) type Geometry = [Lanes; GeometryFeatures::NAMES.len()];

/// The seconds ahead at which the futures are asked whether they pass a site.
const PASSING_TIMES: [f32; 3] = [0.3, 0.7, 1.15];
/// Only the first futures are asked, which are the nearest cases of place.
const PASSING_FUTURES: usize = 16;
/// A future passes a site within this many seconds of travel, and as much again for each second ahead.
const PASSING_REACH: f32 = 0.15;
/// No future is taken to miss a site by more than this.
const WIDEST_MISS: f32 = 2.0;

/// Where a player looks, and how that has lately changed.
#[derive(Clone, Copy)]
pub(super) struct Gaze {
    pub facing: Vec3,
    pub turn: Vec3,
}

/// Where the player will be in half a second, and in one.
pub(super) fn ahead(forecast: &Forecast) -> [Vec3; 2] {
    [0.5, 1.0].map(|seconds| forecast.knots.span(seconds).point(&forecast.centre))
}

/// The features of the sites at `offsets` from the player. `presence` is the rough chance that each goal is there.
pub(super) fn of(forecast: &Forecast, gaze: Gaze, offsets: Path, presence: Lanes) -> Geometry {
    let ([soon, later], velocity) = (ahead(forecast), forecast.velocity);
    wide(
        #[inline(always)]
        || {
            let stretched = offsets.times(&Path::splat(AXIS_WEIGHTS));
            let apart = |point: Vec3| (stretched - Path::splat(point * AXIS_WEIGHTS)).length_squared().sqrt();
            let direction = offsets * (Lanes::splat(1.0) / (offsets.length_squared().sqrt() + 1e-6));
            let along = |way: Vec3| direction.0[0] * way.x + direction.0[1] * way.y + direction.0[2] * way.z;
            let [x, y, z] = offsets.0;
            let across = (x * x + y * y).sqrt();
            let from_path = log(apart(soon) + 0.2);
            let looked_at = capped(along(gaze.facing), 1.0);
            let (at_once, _) = passing(forecast, PASSING_TIMES[0], &stretched);
            let (shortly, first_miss) = passing(forecast, PASSING_TIMES[1], &stretched);
            let (then, second_miss) = passing(forecast, PASSING_TIMES[2], &stretched);
            let features = GeometryFeatures {
                from_path,
                from_path_if_present: from_path * presence,
                other_floor: capped(size(z - later.z) * 4.0 - 0.4, 2.0),
                off_one_second: capped(size(across - velocity.truncate().length()), 2.0),
                far: capped(across - 1.3, 2.0),
                passed_at_once: log(at_once * 2.0 + 0.02) + 3.0,
                passed_shortly: log((shortly + then) * 1.5 + 0.02) + 3.0,
                least_miss: log(first_miss.min(second_miss).sqrt() + 0.1) + 0.7,
                moving_towards: along(velocity.clamp_length_max(1.0)),
                looking_at: looked_at * looked_at / (apart(Vec3::ZERO) + 0.5),
                turning_towards: along(gaze.turn),
                continuing_towards: along((later - soon).clamp_length_max(0.5)) * 2.0,
            };
            features.into_array()
        },
    )
}

/// For each site, the share of the futures that are near it `seconds` ahead, and the square of their least miss.
#[inline(always)]
fn passing(forecast: &Forecast, seconds: f32, stretched: &Path) -> (Lanes, Lanes) {
    let span = forecast.knots.span(seconds);
    let sites = *stretched - Path::splat(span.point(&forecast.shift) * AXIS_WEIGHTS);
    let reach = PASSING_REACH * (1.0 + seconds);
    let per_area = (reach * reach).recip();
    let (mut near, mut total, mut miss) = (Lanes::ZERO, f32::MIN_POSITIVE, Lanes::splat(WIDEST_MISS * WIDEST_MISS));
    for future in forecast.futures.all().iter().take(PASSING_FUTURES) {
        let weight = future.weight.0[span.knot];
        if weight > 0.0 {
            let square = (sites - Path::splat(span.point(&future.path) * AXIS_WEIGHTS)).length_squared();
            let apart = square * per_area;
            near += Lanes::splat(weight) / (apart * apart + 1.0);
            (total, miss) = (total + weight, square.min(miss));
        }
    }
    (near / total, miss)
}

#[inline(always)]
fn log(values: Lanes) -> Lanes {
    values.zip(values, |value, _| rough_log(value))
}

#[inline(always)]
fn size(values: Lanes) -> Lanes {
    values.zip(values, |value, _| value.abs())
}

/// From 0 to `most`.
#[inline(always)]
fn capped(values: Lanes, most: f32) -> Lanes {
    values.min(Lanes::splat(most)).max(Lanes::ZERO)
}
