//! Samples and densities of forecasts, as arrays.

use forecase::{DVec3, Forecast};
use numpy::ndarray::{ArrayD, Axis, Dimension};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::convert::{finite, invalid};
use crate::numbers::Numbers;

/// `k` paths of each forecast, with the axes forecast, path, those of `times`, and point. No forecast gives NaN.
pub fn samples(forecasts: &[Option<&Forecast>], k: usize, times: &Numbers, seed: u64) -> PyResult<ArrayD<f64>> {
    times.values().iter().try_for_each(|&time| finite("times", time).map(drop))?;
    let (shape, mut numbers) = ([&[forecasts.len(), k], times.0.shape(), &[3]].concat(), Vec::new());
    let count = shape.iter().fold(1, |count: usize, &length| count.saturating_mul(length));
    numbers.try_reserve_exact(count).map_err(|_| PyMemoryError::new_err(format!("no memory for `k` = {k} paths")))?;
    for forecast in forecasts.iter().filter(|_| count > 0) {
        for index in 0..k {
            let path = forecast.map(|forecast| forecast.sample(index, k, seed));
            let at = |&time| path.as_ref().map_or(DVec3::NAN, |path| path.position_in(time)).to_array();
            numbers.extend(times.values().iter().flat_map(at));
        }
    }
    ArrayD::from_shape_vec(shape, numbers).map_err(invalid)
}

/// The log density of each point at its time, by the forecast for its place along the first axis, or NaN with none.
///
/// The last axis of `points` holds a point. Either the other axes or `t` are broadcast to the other's shape.
pub fn log_densities<'a>(
    t: &Numbers,
    points: &Numbers,
    forecast: impl Fn(usize) -> Option<&'a Forecast>,
) -> PyResult<ArrayD<f64>> {
    let (times_shape, points_shape) = (t.0.shape(), points.0.shape());
    let [outer @ .., width @ (2 | 3)] = points_shape else {
        return Err(invalid(format_args!("`point` has shape {points_shape:?}, but must end in 2 or 3")));
    };
    let fit = |shape: &[usize]| t.0.broadcast(shape).zip(points.0.broadcast([shape, &[*width]].concat()));
    let (times, points) = fit(outer).or_else(|| fit(times_shape)).ok_or_else(|| {
        invalid(format_args!("`t` has shape {times_shape:?}, which does not fit `point` of shape {points_shape:?}"))
    })?;
    let densities = times.indexed_iter().zip(points.lanes(Axis(times.ndim()))).map(|((place, &time), point)| {
        let point = DVec3::new(point[0], point[1], point.get(2).copied().unwrap_or(0.0));
        let (time, _) = (finite("t", time)?, finite("point", point.element_sum())?);
        let forecast = forecast(place.slice().first().copied().unwrap_or(0));
        Ok(forecast.map_or(f64::NAN, |forecast| forecast.log_density(time, point)))
    });
    ArrayD::from_shape_vec(times.shape(), densities.collect::<PyResult<_>>()?).map_err(invalid)
}
