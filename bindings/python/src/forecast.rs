//! Forecasts and shots.

use forecase::model::Model;
use forecase::{DVec3, NoShot, Projectile, Skill};
use numpy::ndarray::{ArrayD, Axis};
use numpy::{IntoPyArray, PyArrayDyn, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::argument::{Argument, unpack};
use crate::convert::{Point, Vector, finite, invalid, length, refuse, vector};
use crate::distribution;
use crate::numbers::Numbers;
use crate::saved::methods_with_saving;

pub type Path<'py> = Bound<'py, PyArrayDyn<f64>>;

#[pyclass(frozen, module = "forecase")]
#[derive(Serialize, Deserialize)]
pub struct Forecast(Box<forecase::Forecast>);

impl From<forecase::Forecast> for Forecast {
    fn from(forecast: forecase::Forecast) -> Self {
        Self(forecast.into())
    }
}

impl Model for Forecast {
    const KIND: &'static str = "forecast";
}

impl Forecast {
    fn with_model<R>(&self, _: Python, work: impl FnOnce(&Self) -> R) -> R {
        work(self)
    }
}

/// A point for each of `times`, in an array with one more axis.
fn path<'py>(py: Python<'py>, name: &'static str, times: &Numbers, at: impl Fn(f64) -> DVec3) -> PyResult<Path<'py>> {
    if times.0.ndim() == 0 {
        return Ok(vector(py, at(finite(name, times.values()[0])?)).to_dyn().clone());
    }
    let points = times.values().iter().map(|&time| Ok(at(finite(name, time)?).to_array()));
    let points = points.collect::<PyResult<Vec<_>>>()?.into_flattened();
    Ok(ArrayD::from_shape_vec([times.0.shape(), &[3]].concat(), points).map_err(invalid)?.into_pyarray(py))
}

methods_with_saving!(Forecast(Forecast) {
    #[getter]
    fn time(&self) -> f64 {
        self.0.time()
    }

    fn position_in<'py>(&self, py: Python<'py>, seconds: Argument<Numbers>) -> PyResult<Path<'py>> {
        unpack!(seconds);
        path(py, "seconds", &seconds, |seconds| self.0.position_in(seconds))
    }

    #[pyo3(signature = (seconds, share = 0.9))]
    fn radius_in(&self, seconds: f64, share: f64) -> PyResult<f64> {
        if !(0.0..=1.0).contains(&share) {
            return Err(refuse("share", share, "from 0 to 1"));
        }
        Ok(self.0.radius_in(finite("seconds", seconds)?, share))
    }

    #[pyo3(signature = (now, ahead = 0.0))]
    fn steady_position<'py>(&self, py: Python<'py>, now: f64, ahead: f64) -> PyResult<Vector<'py>> {
        Ok(vector(py, self.0.steady_position(finite("now", now)?, length("ahead", ahead)?)))
    }

    #[pyo3(signature = (k, times, seed = 0))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        k: Argument<usize>,
        times: Argument<Numbers>,
        seed: u64,
    ) -> PyResult<Path<'py>> {
        unpack!(k, times);
        let paths = py.detach(|| distribution::samples(&[Some(&*self.0)], k, &times, seed))?;
        Ok(paths.remove_axis(Axis(0)).into_pyarray(py))
    }

    fn log_density<'py>(
        &self,
        py: Python<'py>,
        t: Argument<Numbers>,
        point: Argument<Numbers>,
    ) -> PyResult<Bound<'py, PyAny>> {
        unpack!(t, point);
        let densities = distribution::log_densities(&t, &point, |_| Some(&self.0))?;
        match densities.ndim() {
            0 => densities[[]].into_bound_py_any(py),
            _ => Ok(densities.into_pyarray(py).into_any()),
        }
    }

    fn aim_in<'py>(&self, py: Python<'py>, seconds: f64, hit_radius: f64) -> PyResult<Vector<'py>> {
        Ok(vector(py, self.0.aim_in(finite("seconds", seconds)?, length("hit_radius", hit_radius)?)))
    }

    fn chance_in(&self, seconds: f64, point: Argument<Point>, radius: f64) -> PyResult<f64> {
        unpack!(point);
        finite("point", point.0.element_sum())?;
        Ok(self.0.chance_in(finite("seconds", seconds)?, point.0, length("radius", radius)?))
    }

    fn routes<'py>(&self, py: Python<'py>, seconds: Argument<Numbers>) -> PyResult<Vec<(f64, Path<'py>)>> {
        unpack!(seconds);
        let along = |route: &forecase::Route| path(py, "seconds", &seconds, |seconds| route.position_in(seconds));
        self.0.routes().map(|route| Ok((route.probability(), along(&route)?))).collect()
    }

    fn vetoing(&self, routes: Vec<usize>) -> Option<Self> {
        let mut places = 0..;
        self.0.vetoing(|_| places.next().is_some_and(|place| routes.contains(&place))).map(Self::from)
    }

    fn whereabouts<'py>(&self, py: Python<'py>, now: f64) -> PyResult<Vec<(f64, Vector<'py>, f64)>> {
        let places = self.0.whereabouts(finite("now", now)?);
        Ok(places.map(|place| (place.probability, vector(py, place.position), place.radius)).collect())
    }

    fn intercept(&self, muzzle: Argument<Point>, projectile: &PyProjectile) -> PyResult<Option<Shot>> {
        unpack!(muzzle);
        Ok(in_reach(self.0.intercept(muzzle.0, projectile.0))?.map(Shot))
    }

    fn shots(&self, muzzle: Argument<Point>, projectile: &PyProjectile) -> PyResult<Vec<Shot>> {
        unpack!(muzzle);
        Ok(in_reach(self.0.shots(muzzle.0, projectile.0))?.into_iter().flatten().map(Shot).collect())
    }
});

fn in_reach<T>(outcome: Result<T, NoShot>) -> PyResult<Option<T>> {
    if let Err(NoShot::Invalid(error)) = outcome { Err(invalid(error)) } else { Ok(outcome.ok()) }
}

#[pyclass(frozen, name = "Projectile", module = "forecase")]
pub struct PyProjectile(Projectile);

#[pymethods]
impl PyProjectile {
    #[new]
    #[pyo3(signature = (
        speed, *, hit_radius = None, blast_radius = 0.0, feet = 0.0, gravity = 0.0, gravity_vector = None, drag = 0.0,
        thrust = 0.0, top_speed = None, range = None, life = None, high_arc = false, wind_up = 0.0, inherit = None,
        skill = 1.0, seed = 0
    ))]
    fn new(
        speed: f64,
        hit_radius: Option<f64>,
        blast_radius: f64,
        feet: f64,
        gravity: f64,
        gravity_vector: Option<Argument<Point>>,
        drag: f64,
        thrust: f64,
        top_speed: Option<f64>,
        range: Option<f64>,
        life: Option<f64>,
        high_arc: bool,
        wind_up: f64,
        inherit: Option<Argument<Point>>,
        skill: f64,
        seed: u64,
    ) -> PyResult<Self> {
        unpack!(gravity_vector, inherit);
        let [top_speed, range, life] = [top_speed, range, life].map(|limit| limit.unwrap_or(f64::INFINITY));
        let projectile = Projectile::new(speed)
            .blast_radius(blast_radius)
            .feet(feet)
            .gravity(gravity)
            .gravity_vector(gravity_vector.unwrap_or_default().0)
            .drag(drag)
            .thrust(thrust, top_speed)
            .range(range)
            .life(life)
            .wind_up(wind_up)
            .inherit(inherit.unwrap_or_default().0)
            .skill(Skill::new(skill, seed));
        let projectile = hit_radius.into_iter().fold(projectile, Projectile::hit_radius);
        Ok(Self(if high_arc { projectile.high_arc() } else { projectile }))
    }
}

#[pyclass(frozen, module = "forecase")]
pub struct Shot(forecase::Shot);

#[pymethods]
impl Shot {
    #[getter]
    fn direction<'py>(&self, py: Python<'py>) -> Vector<'py> {
        vector(py, self.0.direction)
    }

    #[getter]
    fn target<'py>(&self, py: Python<'py>) -> Vector<'py> {
        vector(py, self.0.target)
    }

    #[getter]
    fn flight_time(&self) -> f64 {
        self.0.flight_time
    }

    #[getter]
    fn chance(&self) -> f64 {
        self.0.chance
    }

    #[getter]
    fn damage(&self) -> f64 {
        self.0.damage
    }

    #[getter]
    fn is_at_floor(&self) -> bool {
        self.0.is_at_floor
    }

    fn point<'py>(&self, py: Python<'py>, share: Argument<Numbers>) -> PyResult<Path<'py>> {
        unpack!(share);
        path(py, "share", &share, |share| self.0.point(share))
    }

    fn __repr__(&self) -> String {
        let forecase::Shot { target, flight_time, chance, .. } = self.0;
        format!("Shot(target={target:.3}, flight_time={flight_time:.3}, chance={chance:.3})")
    }
}
