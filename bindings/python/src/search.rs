//! The search for a player who has left sight.

use std::sync::Mutex;

use forecase::Place;
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::argument::{Argument, unpack};
use crate::convert::{Player, Point, Points, Vector, detached, invalid, points};
use crate::tracker::Tracker;

#[pyclass(frozen, module = "forecase")]
pub struct Sight(forecase::Sight);

#[pymethods]
impl Sight {
    #[new]
    #[pyo3(signature = (position, range, *, cone = None))]
    fn new(position: Argument<Point>, range: Argument<f64>, cone: Option<Argument<(Point, f64)>>) -> PyResult<Self> {
        unpack!(position, range, cone);
        let sight = forecase::Sight::new(position.0, range);
        Ok(Self(cone.map_or(sight, |(facing, angle)| sight.cone(facing.0, angle))))
    }
}

#[pyclass(frozen, module = "forecase")]
pub struct Search {
    tracker: Py<Tracker>,
    search: Mutex<Box<forecase::Search>>,
}

/// Positions, chances and radii.
type Places<'py> = (Points<'py>, Vector<'py>, Vector<'py>);

fn arrays<'py>(py: Python<'py>, places: &[Place]) -> Places<'py> {
    let column = |value: fn(&Place) -> f64| places.iter().map(value).collect::<Vec<_>>().into_pyarray(py);
    let positions = points(py, places.iter().map(|place| place.position.to_array()).collect());
    (positions, column(|place| place.chance), column(|place| place.radius))
}

#[pymethods]
impl Search {
    #[new]
    fn new(py: Python, tracker: Py<Tracker>, player: Argument<Player>) -> PyResult<Self> {
        unpack!(player);
        let (mut search, player) = (Box::<forecase::Search>::default(), player.number());
        detached(py, &tracker.get().0, |tracker| tracker.start_search(&mut search, player)).map_err(invalid)?;
        Ok(Self { tracker, search: search.into() })
    }

    #[pyo3(signature = (now, sights = None))]
    fn step(&self, py: Python, now: Argument<f64>, sights: Option<Vec<Py<Sight>>>) -> PyResult<()> {
        unpack!(now);
        let sights: Vec<_> = sights.iter().flatten().map(|sight| sight.get().0).collect();
        detached(py, &self.tracker.get().0, |tracker| {
            let mut search = self.search.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
            tracker.step_search(&mut search, now, &sights).map_err(invalid)
        })
    }

    fn places<'py>(&self, py: Python<'py>, count: Argument<usize>, radius: Argument<f64>) -> PyResult<Places<'py>> {
        unpack!(count, radius);
        let places = detached(py, &self.search, |search| search.places(count, radius).map(<[_]>::to_vec));
        Ok(arrays(py, &places.map_err(invalid)?))
    }

    fn cells<'py>(&self, py: Python<'py>) -> Places<'py> {
        arrays(py, &detached(py, &self.search, |search| search.cells().collect::<Vec<_>>()))
    }

    fn mark_empty(&self, py: Python, cell: Argument<usize>) -> PyResult<()> {
        unpack!(cell);
        detached(py, &self.search, |search| search.mark_empty(cell)).map_err(invalid)
    }
}
