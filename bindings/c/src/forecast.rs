//! Where a player will be.

use std::mem::MaybeUninit;

use forecase::{DVec3, Forecast, Route, SettingError};

use crate::pointer::{create, destroy, exclusive, fill, list, output, outputs, shared};
use crate::sighting::ForecaseVec3;
use crate::status::{ForecaseStatus, Stop, guard};

/// The most shots, routes or whereabouts that one call gives.
#[allow(dead_code, reason = "for the header")]
pub const FORECASE_MAX_CANDIDATES: usize = 4;

/// A copy of one player's forecast. Make it once and refill it on each frame; an NPC that loses sight of the player
/// keeps the last. Times are seconds after its sighting. Any number of threads may read it.
pub struct ForecaseForecast(Option<Forecast>);

impl ForecaseForecast {
    pub(crate) fn fill(&mut self, forecast: Option<&Forecast>) -> Result<(), Stop> {
        self.0 = Some(forecast.ok_or(ForecaseStatus::NoForecast)?.clone());
        Ok(())
    }
}

pub unsafe fn filled<'a>(forecast: *const ForecaseForecast) -> Result<&'a Forecast, Stop> {
    Ok(unsafe { shared(forecast, "forecast") }?.0.as_ref().ok_or(ForecaseStatus::NoForecast)?)
}

/// Writes the answer to one question.
pub unsafe fn ask<T>(
    forecast: *const ForecaseForecast,
    out: *mut T,
    question: impl FnOnce(&Forecast) -> Result<T, Stop>,
) -> ForecaseStatus {
    guard(|| unsafe {
        output(out, "out")?.write(question(filled(forecast)?)?);
        Ok(())
    })
}

pub fn finite(name: &'static str, value: f64) -> Result<f64, SettingError> {
    if value.is_finite() { Ok(value) } else { Err(SettingError::new(name, value, "finite")) }
}

pub fn finite_point(name: &'static str, point: ForecaseVec3) -> Result<[f64; 3], SettingError> {
    Ok([finite(name, point.x)?, finite(name, point.y)?, finite(name, point.z)?])
}

fn length(name: &'static str, value: f64) -> Result<f64, SettingError> {
    if value >= 0.0 { finite(name, value) } else { Err(SettingError::new(name, value, "0 or more")) }
}

/// Room for evenly spaced points along each candidate's path, for the game to cast rays between.
pub struct Paths<'a> {
    room: &'a mut [MaybeUninit<ForecaseVec3>],
    points: usize,
}

impl Paths<'_> {
    pub unsafe fn new(paths: *mut ForecaseVec3, capacity: usize, points: usize) -> Result<Self, Stop> {
        if points == 1 {
            return Err(SettingError::new("points", points, "0, or at least 2").into());
        }
        Ok(Self { room: unsafe { outputs(paths, capacity.saturating_mul(points), "paths") }?, points })
    }

    /// `point` takes the share of the way, from 0 to 1.
    pub fn write(&mut self, candidate: usize, point: impl Fn(f64) -> DVec3) {
        let points = (0..self.points).map(|index| point(index as f64 / (self.points - 1) as f64).into());
        fill(&mut self.room[candidate * self.points..], points);
    }

    fn write_route(&mut self, candidate: usize, route: &Route, seconds: f64) {
        self.write(candidate, |share| route.position_in(share * seconds));
    }
}

/// Makes an empty forecast, for `forecase_tracker_forecast` to fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_new(out: *mut *mut ForecaseForecast) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(ForecaseForecast(None))) })
}

/// Frees a forecast. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_free(forecast: *mut ForecaseForecast) {
    unsafe { destroy(forecast) }
}

/// The game time of the sighting that the forecast starts from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_time(forecast: *const ForecaseForecast, out: *mut f64) -> ForecaseStatus {
    unsafe { ask(forecast, out, |forecast| Ok(forecast.time())) }
}

/// The position with the least expected miss, `seconds` ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_position_in(
    forecast: *const ForecaseForecast,
    seconds: f64,
    out: *mut ForecaseVec3,
) -> ForecaseStatus {
    unsafe { ask(forecast, out, |forecast| Ok(forecast.position_in(finite("seconds", seconds)?).into())) }
}

/// A position to draw at the game time `now`, for `ahead` seconds after it. It follows
/// `forecase_forecast_position_in`, but takes about a tenth of a second over each change of mind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_steady_position(
    forecast: *const ForecaseForecast,
    now: f64,
    ahead: f64,
    out: *mut ForecaseVec3,
) -> ForecaseStatus {
    let steady =
        |forecast: &Forecast| Ok(forecast.steady_position(finite("now", now)?, finite("ahead", ahead)?).into());
    unsafe { ask(forecast, out, steady) }
}

/// The radius round `forecase_forecast_position_in` that holds `share` of outcomes, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_radius_in(
    forecast: *const ForecaseForecast,
    seconds: f64,
    share: f64,
    out: *mut f64,
) -> ForecaseStatus {
    let radius = |forecast: &Forecast| {
        if !(0.0..=1.0).contains(&share) {
            return Err(SettingError::new("share", share, "from 0 to 1").into());
        }
        Ok(forecast.radius_in(finite("seconds", seconds)?, share))
    };
    unsafe { ask(forecast, out, radius) }
}

/// The point likeliest to be within `hit_radius` of the player, `seconds` ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_aim_in(
    forecast: *const ForecaseForecast,
    seconds: f64,
    hit_radius: f64,
    out: *mut ForecaseVec3,
) -> ForecaseStatus {
    let aim = |forecast: &Forecast| {
        Ok(forecast.aim_in(finite("seconds", seconds)?, length("hit_radius", hit_radius)?).into())
    };
    unsafe { ask(forecast, out, aim) }
}

/// The chance that the player will be within `radius` of `point`, `seconds` ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_chance_in(
    forecast: *const ForecaseForecast,
    seconds: f64,
    point: ForecaseVec3,
    radius: f64,
    out: *mut f64,
) -> ForecaseStatus {
    let chance = |forecast: &Forecast| {
        Ok(forecast.chance_in(finite("seconds", seconds)?, finite_point("point", point)?, length("radius", radius)?))
    };
    unsafe { ask(forecast, out, chance) }
}

/// The natural logarithm of the probability density at `point`, `seconds` ahead: per unit of area for a player who has
/// only moved in a plane, and otherwise of volume.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_log_density(
    forecast: *const ForecaseForecast,
    seconds: f64,
    point: ForecaseVec3,
    out: *mut f64,
) -> ForecaseStatus {
    let density =
        |forecast: &Forecast| Ok(forecast.log_density(finite("seconds", seconds)?, finite_point("point", point)?));
    unsafe { ask(forecast, out, density) }
}

/// Draws `count` paths that together cover the distribution; the same `seed` gives the same paths. For each, it writes
/// `points` points to `paths`, evenly spaced from now to `seconds` ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_sample(
    forecast: *const ForecaseForecast,
    seconds: f64,
    seed: u64,
    count: usize,
    paths: *mut ForecaseVec3,
    points: usize,
) -> ForecaseStatus {
    guard(|| unsafe {
        if points < 2 {
            return Err(SettingError::new("points", points, "at least 2").into());
        }
        let (seconds, mut paths) = (finite("seconds", seconds)?, Paths::new(paths, count, points)?);
        let forecast = filled(forecast)?;
        (0..count).for_each(|index| paths.write_route(index, &forecast.sample(index, count, seed), seconds));
        Ok(())
    })
}

/// A past case that a forecast rests on.
#[repr(C)]
pub struct ForecasePrecedent {
    /// The case's share of the weight.
    pub probability: f64,
    /// Seconds of play since it was learned.
    pub age: f64,
    /// Whose case it is.
    pub player: u64,
    /// 1 if it was recalled for its place on the level, and 0 if for its way of moving.
    pub is_place: i32,
    /// 1 if it is a path played backwards, which counts for less.
    pub is_reversed: i32,
}

/// Writes up to `capacity` of the cases behind the forecast: those of place, then those of motion, each nearest first.
/// There are at most one and a half times `neighbours`. What followed each, adapted to now, goes to `paths`, as in
/// `forecase_forecast_routes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_cases(
    forecast: *const ForecaseForecast,
    seconds: f64,
    cases: *mut ForecasePrecedent,
    capacity: usize,
    paths: *mut ForecaseVec3,
    points: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        list(cases, capacity, "cases", count, |slots| {
            let (seconds, mut paths) = (finite("seconds", seconds)?, Paths::new(paths, capacity, points)?);
            let found = filled(forecast)?.cases().enumerate().map(|(index, case)| {
                paths.write_route(index, &case.route, seconds);
                ForecasePrecedent {
                    probability: case.route.probability(),
                    age: case.age,
                    player: case.player,
                    is_place: case.is_place.into(),
                    is_reversed: case.is_reversed.into(),
                }
            });
            Ok(fill(slots, found))
        })
    }
}

/// The distinct ways that the player may go, the likeliest first. Writes up to `capacity` probabilities, and for each
/// of them `points` points to `paths`, evenly spaced from now to `seconds` ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_routes(
    forecast: *const ForecaseForecast,
    seconds: f64,
    probabilities: *mut f64,
    capacity: usize,
    paths: *mut ForecaseVec3,
    points: usize,
    count: *mut usize,
) -> ForecaseStatus {
    guard(|| unsafe {
        let count = output(count, "count")?.write(0);
        let (seconds, mut paths) = (finite("seconds", seconds)?, Paths::new(paths, capacity, points)?);
        let routes = filled(forecast)?.routes().enumerate().map(|(index, route)| {
            paths.write_route(index, &route, seconds);
            route.probability()
        });
        *count = fill(outputs(probabilities, capacity, "probabilities")?, routes);
        Ok(())
    })
}

/// Removes the routes that the game found blocked: bit `n` of `blocked` stands for route `n`. If that is all of them,
/// the forecast is left as it was, with `FORECASE_STATUS_BLOCKED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_veto(forecast: *mut ForecaseForecast, blocked: u32) -> ForecaseStatus {
    guard(|| unsafe {
        let mut bits = (0..u32::BITS).map(|route| blocked >> route & 1 == 1);
        let rest = filled(forecast)?.vetoing(|_| bits.next() == Some(true)).ok_or(ForecaseStatus::Blocked)?;
        exclusive(forecast, "forecast")?.fill(Some(&rest))
    })
}

/// A place that a player who is out of sight has probably reached.
#[repr(C)]
pub struct ForecaseWhereabouts {
    /// The middle of the place.
    pub position: ForecaseVec3,
    /// The chance of this place. From a forecast, it is among those given with it.
    pub probability: f64,
    /// How far round it to look.
    pub radius: f64,
}

/// Writes up to `capacity` places that the player has probably reached by the game time `now`, the likeliest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_whereabouts(
    forecast: *const ForecaseForecast,
    now: f64,
    places: *mut ForecaseWhereabouts,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    guard(|| unsafe {
        let count = output(count, "count")?.write(0);
        let found = filled(forecast)?.whereabouts(finite("now", now)?).map(|place| ForecaseWhereabouts {
            position: place.position.into(),
            probability: place.probability,
            radius: place.radius,
        });
        *count = fill(outputs(places, capacity, "places")?, found);
        Ok(())
    })
}
