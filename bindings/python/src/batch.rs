//! Many sightings, as columns.

use forecase::{DVec3, Sighting, Tracker};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::convert::{Player, invalid};
use crate::numbers::Numbers;

pub type Names = Vec<Option<PyBackedStr>>;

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
        self.check()?;
        let (players, ahead) = (&self.player.0, ahead.unwrap_or(tracker.config().horizon));
        let observe = if parallel { Tracker::observe_all_parallel } else { Tracker::observe_all };
        // A sighting is large, so only one instant's are made at a time.
        let (mut positions, mut frame) = (Vec::with_capacity(players.len()), Vec::new());
        while positions.len() < players.len() {
            let first = positions.len();
            let rows = (first..players.len()).take_while(|&row| self.time.scalar(row) == self.time.scalar(first));
            frame.clear();
            frame.extend(rows.map(|row| self.sighting(row)));
            let skipped =
                observe(tracker, &frame).map_err(|error| invalid(format_args!("from row {first}: {error}")))?;
            for (sighting, player) in frame.iter().zip(&players[first..]) {
                let player = player.enrol(tracker);
                // A late row has no forecast of its own, and the newer one would show it the future.
                let forecast = tracker.forecast(player);
                let forecast = forecast.filter(|forecast| skipped == 0 || forecast.time() <= sighting.time);
                let position = forecast.map(|forecast| forecast.position_in(ahead + (sighting.time - forecast.time())));
                positions.push(position.unwrap_or(DVec3::NAN).to_array());
            }
        }
        Ok(positions)
    }

    /// Refuses a bad column or row before anything is learned.
    fn check(&self) -> PyResult<()> {
        let Self { position, facing, rival, platform, team, health, armor, firing, .. } = self;
        let Self { weapon, action, context, events, .. } = self;
        let rows = self.player.0.len();
        self.time.check_scalars("time", rows)?;
        for (name, column) in [("position", position), ("facing", facing), ("rival", rival), ("platform", platform)] {
            column.iter().try_for_each(|column| column.check_points(name, rows))?;
        }
        for (name, column) in [("team", team), ("health", health), ("armor", armor), ("firing", firing)] {
            column.iter().try_for_each(|column| column.check_scalars(name, rows))?;
        }
        for (name, column) in [("weapon", weapon), ("action", action), ("context", context), ("events", events)] {
            if let Some(items) = column.as_ref().map(Vec::len).filter(|&items| items != rows) {
                return Err(invalid(format_args!("`{name}` has {items} items, but must have {rows}, like `player`")));
            }
        }
        let mut teams = team.iter().flat_map(Numbers::values);
        if let Some(team) = teams.find(|&&team| !team.is_nan() && f64::from(team as u32) != team) {
            return Err(invalid(format_args!("`team` has {team}, but must have whole numbers from 0 to 2**32 - 1")));
        }
        let check_row = |row| self.sighting(row).check().map_err(|error| invalid(format_args!("row {row}: {error}")));
        (0..rows).try_for_each(check_row)
    }

    /// NaN is unknown, except in time and position.
    fn sighting<'a>(&'a self, row: usize) -> Sighting<'a> {
        let point = |column: &Option<Numbers>| column.as_ref().map(|column| column.point(row));
        let known_point = |column| point(column).filter(|point| !point.truncate().is_nan_mask().all());
        let number = |column: &Option<Numbers>| Some(column.as_ref()?.scalar(row)).filter(|number| !number.is_nan());
        let name = |column: &'a Option<Names>| column.as_ref()?[row].as_deref();
        let mut sighting = Sighting::unplaced(self.time.scalar(row), self.player.0[row].number());
        sighting.position = point(&self.position);
        sighting.facing = known_point(&self.facing);
        sighting.rival = known_point(&self.rival);
        sighting.platform = known_point(&self.platform);
        sighting.team = number(&self.team).map(|team| team as u32);
        sighting.health = number(&self.health);
        sighting.armor = number(&self.armor);
        sighting.firing = number(&self.firing).map(|shots| shots != 0.0);
        sighting.weapon = name(&self.weapon);
        sighting.action = name(&self.action);
        sighting.context = name(&self.context);
        sighting.events(name(&self.events).unwrap_or_default())
    }
}
