//! Many sightings, as columns.

use forecase::{DVec3, Sighting, Tracker};
use numpy::ndarray::ArrayD;
use numpy::{AllowTypeChange, PyArrayLikeDyn, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::convert::{Player, invalid};

pub type Names = Vec<Option<PyBackedStr>>;

/// A copy of an array, which other threads cannot change once the GIL is released.
pub struct Numbers(pub ArrayD<f64>);

impl<'py> FromPyObject<'_, 'py> for Numbers {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let array = object.extract::<PyArrayLikeDyn<f64, AllowTypeChange>>()?;
        Ok(Self(array.as_array().as_standard_layout().into_owned()))
    }
}

impl Numbers {
    pub fn values(&self) -> &[f64] {
        self.0.as_slice().expect("the copy is in standard layout")
    }

    fn wrong_shape(&self, name: &str, expected: std::fmt::Arguments) -> PyErr {
        invalid(format_args!("`{name}` has shape {:?}, but must have {expected}", self.0.shape()))
    }

    /// One number for each row, or one for all.
    fn scalars(&self, name: &str, rows: usize) -> PyResult<impl Iterator<Item = f64>> {
        if self.0.ndim() != 0 && self.0.shape() != [rows] {
            return Err(self.wrong_shape(name, format_args!("shape [{rows}], like `player`")));
        }
        Ok(self.values().iter().copied().cycle())
    }

    /// `rows` rows of `size` numbers, each padded with zeros.
    pub fn padded_rows<const N: usize>(&self, name: &str, rows: usize, size: usize) -> PyResult<Vec<[f32; N]>> {
        if self.0.shape() != [rows, size] {
            return Err(self.wrong_shape(name, format_args!("shape [{rows}, {size}]")));
        }
        let padded = |row: &[f64]| std::array::from_fn(|axis| row.get(axis).map_or(0.0, |&number| number as f32));
        Ok(self.values().chunks(size).map(padded).collect())
    }

    fn points(&self, name: &str, rows: usize) -> PyResult<impl Iterator<Item = DVec3>> {
        match *self.0.shape() {
            [length, width @ (2 | 3)] if length == rows => {
                Ok(self.values().chunks(width).map(|at| DVec3::new(at[0], at[1], at.get(2).copied().unwrap_or(0.0))))
            }
            _ => Err(self.wrong_shape(name, format_args!("shape [{rows}, 2] or [{rows}, 3]"))),
        }
    }
}

pub struct Players(Vec<Player>);

impl<'py> FromPyObject<'_, 'py> for Players {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        // Reading an array's items as objects would cost a noticeable share of a tick.
        if let Ok(numbers) = object.extract::<PyReadonlyArray1<u64>>() {
            return Ok(Self(numbers.as_array().iter().map(|&number| Player::Number(number)).collect()));
        }
        let signed = object.extract::<PyReadonlyArray1<i64>>().ok().and_then(|numbers| {
            numbers.as_array().iter().map(|&number| number.try_into().ok().map(Player::Number)).collect()
        });
        signed.map_or_else(|| object.extract(), Ok).map(Self)
    }
}

pub struct Batch {
    pub time: Numbers,
    pub player: Players,
    pub position: Option<Numbers>,
    pub facing: Option<Numbers>,
    pub rival: Option<Numbers>,
    pub platform: Option<Numbers>,
    pub team: Option<Numbers>,
    pub health: Option<Numbers>,
    pub armor: Option<Numbers>,
    pub firing: Option<Numbers>,
    pub weapon: Option<Names>,
    pub action: Option<Names>,
    pub context: Option<Names>,
    pub events: Option<Names>,
}

impl Batch {
    /// Observes each instant in turn, and returns where each row's player is then forecast to be.
    pub fn observe(&self, tracker: &mut Tracker, ahead: Option<f64>, parallel: bool) -> PyResult<Vec<[f64; 3]>> {
        let (sightings, ahead) = (self.sightings()?, ahead.unwrap_or(tracker.config().horizon));
        let observe = if parallel { Tracker::observe_all_parallel } else { Tracker::observe_all };
        let mut positions = Vec::with_capacity(sightings.len());
        for frame in sightings.chunk_by(|a, b| a.time == b.time) {
            let first = positions.len();
            let skipped =
                observe(tracker, frame).map_err(|error| invalid(format_args!("from row {first}: {error}")))?;
            for (sighting, player) in frame.iter().zip(&self.player.0[first..]) {
                // A late row has no forecast of its own, and the newer one would show it the future.
                let player = player.enrol(tracker);
                let forecast = tracker.forecast(player);
                let forecast = forecast.filter(|forecast| skipped == 0 || forecast.time() <= sighting.time);
                let position = forecast.map(|forecast| forecast.position_in(ahead + (sighting.time - forecast.time())));
                positions.push(position.unwrap_or(DVec3::NAN).to_array());
            }
        }
        Ok(positions)
    }

    fn sightings(&self) -> PyResult<Vec<Sighting<'_>>> {
        let rows = self.player.0.len();
        let who = self.time.scalars("time", rows)?.zip(&self.player.0);
        let mut sightings: Vec<_> = who.map(|(time, player)| Sighting::unplaced(time, player.number())).collect();
        macro_rules! fill {
            ($column:ident, $read:ident, $convert:expr) => {
                if let Some(column) = &self.$column {
                    let cells = sightings.iter_mut().zip(column.$read(stringify!($column), rows)?);
                    cells.for_each(|(sighting, cell)| sighting.$column = $convert(cell));
                }
            };
        }
        let point = |point: DVec3| (!point.truncate().is_nan_mask().all()).then_some(point);
        let number = |number: f64| (!number.is_nan()).then_some(number);
        fill!(position, points, Some);
        fill!(facing, points, point);
        fill!(rival, points, point);
        fill!(platform, points, point);
        fill!(health, scalars, number);
        fill!(armor, scalars, number);
        fill!(firing, scalars, |cell| number(cell).map(|cell| cell != 0.0));
        fill!(team, scalars, |cell| number(cell).map(|cell| cell as u32));
        fill!(weapon, names, std::convert::identity);
        fill!(action, names, std::convert::identity);
        fill!(context, names, std::convert::identity);
        fill!(events, names, Option::unwrap_or_default);

        let mut teams = self.team.iter().flat_map(Numbers::values);
        if let Some(team) = teams.find(|&&team| !team.is_nan() && f64::from(team as u32) != team) {
            return Err(invalid(format_args!("`team` has {team}, but must have whole numbers from 0 to 2**32 - 1")));
        }
        for (row, sighting) in sightings.iter().enumerate() {
            sighting.check().map_err(|error| invalid(format_args!("row {row}: {error}")))?;
        }
        Ok(sightings)
    }
}

trait NameColumn {
    fn names(&self, name: &str, rows: usize) -> PyResult<impl Iterator<Item = Option<&str>>>;
}

impl NameColumn for Names {
    fn names(&self, name: &str, rows: usize) -> PyResult<impl Iterator<Item = Option<&str>>> {
        if self.len() != rows {
            return Err(invalid(format_args!(
                "`{name}` has {} items, but must have {rows}, like `player`",
                self.len()
            )));
        }
        Ok(self.iter().map(Option::as_deref))
    }
}
