//! Anything that NumPy can read as an array of numbers.

use forecase::DVec3;
use numpy::ndarray::{ArrayD, arr0};
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};

use crate::column::plain;
use crate::convert::invalid;

/// A copy of an array, which other threads cannot change once the GIL is released.
pub struct Numbers(pub ArrayD<f64>);

impl<'py> FromPyObject<'_, 'py> for Numbers {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        // Having NumPy make an array of one number would cost far more than most questions.
        if object.is_instance_of::<PyFloat>() || object.is_instance_of::<PyInt>() {
            return Ok(Self(arr0(object.extract()?).into_dyn()));
        }
        if let Some(numbers) = Self::copy::<f64>(&object).or_else(|| Self::copy::<f32>(&object)) {
            return Ok(numbers);
        }
        Self::copy::<f64>(&plain("numbers", &object)?).ok_or_else(|| invalid("an array of numbers is needed"))
    }
}

impl Numbers {
    /// The `numpy` crate's views misread a stride that is no multiple of the item's size, so this takes only slices.
    fn copy<T: Element + Into<f64>>(object: &Bound<PyAny>) -> Option<Self> {
        let array = object.cast_exact::<PyArrayDyn<T>>().ok().filter(|array| array.is_c_contiguous())?;
        ArrayD::from_shape_vec(array.shape(), array.to_vec().ok()?.into_iter().map(Into::into).collect()).ok().map(Self)
    }

    pub fn values(&self) -> &[f64] {
        self.0.as_slice().expect("the copy is in standard layout")
    }

    /// Accepts one number for each row, or one for all.
    pub fn check_scalars(&self, name: &str, rows: usize) -> PyResult<()> {
        let fits = self.0.ndim() == 0 || self.0.shape() == [rows];
        self.check(fits, name, format_args!("shape [{rows}], like `player`"))
    }

    pub fn scalar(&self, row: usize) -> f64 {
        self.values()[if self.0.ndim() == 0 { 0 } else { row }]
    }

    /// Accepts two or three numbers for each row.
    pub fn check_points(&self, name: &str, rows: usize) -> PyResult<()> {
        let fits = matches!(*self.0.shape(), [length, 2 | 3] if length == rows);
        self.check(fits, name, format_args!("shape [{rows}, 2] or [{rows}, 3]"))
    }

    pub fn point(&self, row: usize) -> DVec3 {
        let width = self.0.shape()[1];
        let at = &self.values()[row * width..][..width];
        DVec3::new(at[0], at[1], at.get(2).copied().unwrap_or(0.0))
    }

    /// `rows` rows of `size` numbers, each padded with zeros.
    pub fn padded_rows<const N: usize>(
        &self,
        name: &str,
        rows: usize,
        size: usize,
    ) -> PyResult<impl Iterator<Item = [f32; N]>> {
        self.check(self.0.shape() == [rows, size], name, format_args!("shape [{rows}, {size}]"))?;
        let padded = |row: &[f64]| std::array::from_fn(|axis| row.get(axis).map_or(0.0, |&number| number as f32));
        Ok(self.values().chunks(size).map(padded))
    }

    fn check(&self, fits: bool, name: &str, expected: std::fmt::Arguments) -> PyResult<()> {
        let shape = self.0.shape();
        if fits { Ok(()) } else { Err(invalid(format_args!("`{name}` has shape {shape:?}, but must have {expected}"))) }
    }
}
