//! Where a player will be.

use std::mem::MaybeUninit;

use forecase::{DVec3, Forecast, SettingError};

use crate::pointer::{create, destroy, exclusive, fill, output, outputs, shared};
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

/// The radius round that position that holds `share` of outcomes, from 0 to 1.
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
        let point = [finite("point", point.x)?, finite("point", point.y)?, finite("point", point.z)?];
        Ok(forecast.chance_in(finite("seconds", seconds)?, point, length("radius", radius)?))
    };
    unsafe { ask(forecast, out, chance) }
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
            paths.write(index, |share| route.position_in(share * seconds));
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
    /// The chance of this place, among those given with it.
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
