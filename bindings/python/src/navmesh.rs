//! The walkable ground of a level.

use std::path::PathBuf;

use forecase::navmesh::{self, NavmeshData};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::argument::{Argument, unpack};
use crate::column::Column;
use crate::convert::{Point, Vector, axis_name, file_error, invalid, up_axis, vector};
use crate::numbers::Numbers;

/// It never changes, since a tracker holds a copy, on which a door that was closed here would stay open.
#[pyclass(frozen, module = "forecase")]
pub struct Navmesh(pub Box<navmesh::Navmesh>);

type Shape = (Vec<[f64; 3]>, Vec<Vec<u32>>);

#[pymethods]
impl Navmesh {
    #[new]
    #[pyo3(signature = (vertices, polygons, *, up = "z", links = None, closed = None, step = None))]
    fn new(
        py: Python,
        vertices: Argument<Numbers>,
        polygons: Argument<Vec<Vec<u32>>>,
        up: &str,
        links: Option<Argument<Vec<[Point; 2]>>>,
        closed: Option<Argument<Column<u32>>>,
        step: Option<Argument<f64>>,
    ) -> PyResult<Self> {
        unpack!(vertices, polygons, links, closed, step);
        let count = vertices.0.shape().first().copied().unwrap_or(0);
        vertices.check_points("vertices", count)?;
        let data = NavmeshData {
            up: up_axis(up)?,
            vertices: (0..count).map(|row| vertices.point(row).to_array()).collect(),
            indices: polygons.concat(),
            sizes: polygons.iter().map(|corners| corners.len() as u32).collect(),
            links: links.into_iter().flatten().map(|ends| ends.map(|end| end.0.to_array())).collect(),
            closed: closed.map(|closed| closed.0).unwrap_or_default(),
            step,
        };
        Ok(Self(py.detach(|| navmesh::Navmesh::new(data)).map_err(invalid)?.into()))
    }

    #[staticmethod]
    #[pyo3(signature = (text, *, up = "z"))]
    fn from_obj(py: Python, text: &str, up: &str) -> PyResult<Self> {
        let up = up_axis(up)?;
        Ok(Self(py.detach(|| navmesh::Navmesh::from_obj(text, up)).map_err(invalid)?.into()))
    }

    #[staticmethod]
    #[pyo3(signature = (path, *, up = "z"))]
    fn open(py: Python, path: PathBuf, up: &str) -> PyResult<Self> {
        let (up, shown) = (up_axis(up)?, path.display());
        py.detach(|| {
            let bytes =
                std::fs::read(&path).map_err(|error| file_error(format_args!("{shown}: {error}"), Some(&error)))?;
            let navmesh = navmesh::Navmesh::from_obj(&String::from_utf8_lossy(&bytes), up);
            Ok(Self(navmesh.map_err(|error| invalid(format_args!("{shown}: {error}")))?.into()))
        })
    }

    fn __len__(&self) -> usize {
        self.0.polygon_count()
    }

    fn polygon_at(&self, point: Argument<Point>) -> PyResult<Option<u32>> {
        unpack!(point);
        Ok(self.0.polygon_at(point.0))
    }

    fn nearest_point<'py>(&self, py: Python<'py>, point: Argument<Point>) -> PyResult<Option<Vector<'py>>> {
        unpack!(point);
        Ok(self.0.nearest_point(point.0).map(|point| vector(py, point)))
    }

    fn neighbours_of(&self, polygon: Argument<u32>) -> PyResult<Vec<u32>> {
        unpack!(polygon);
        Ok(self.0.neighbours_of(polygon).collect())
    }

    fn is_clear(&self, start: Argument<Point>, end: Argument<Point>) -> PyResult<bool> {
        unpack!(start, end);
        Ok(self.0.is_clear(start.0, end.0))
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<(Shape, Bound<'py, PyDict>)> {
        let NavmeshData { up, vertices, indices, sizes, links, closed, step } = (*self.0).clone().into();
        let mut indices = indices.into_iter();
        let size = |polygon| sizes.get(polygon).map_or(3, |&size| size as usize);
        let polygons = (0..self.0.polygon_count()).map(|polygon| indices.by_ref().take(size(polygon)).collect());
        let keywords = [("up", axis_name(up))].into_py_dict(py)?;
        keywords.set_item("links", links)?;
        keywords.set_item("closed", closed)?;
        keywords.set_item("step", step)?;
        Ok(((vertices, polygons.collect()), keywords))
    }
}
