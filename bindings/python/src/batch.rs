//! Many sightings, as columns.

use std::collections::HashMap;

use forecase::{DVec3, Sighting, Tracker};
use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::prelude::*;

use crate::column::{Column, Teams, Text};
use crate::convert::{Player, invalid, observe_error};
use crate::numbers::Numbers;

pub type Names = Column<Text>;

pub struct Players(pub Vec<Player>);

impl<'py> FromPyObject<'_, 'py> for Players {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        // Reading an array's items as objects would cost a noticeable share of a tick.
        fn numbered<T: Element + TryInto<u64>>(object: &Bound<PyAny>) -> Option<Vec<Player>> {
            let numbers = object.cast_exact::<PyArray1<T>>().ok()?.to_vec().ok()?;
            numbers.into_iter().map(|number| number.try_into().ok().map(Player::Number)).collect()
        }
        let players = numbered::<u64>(&object).or_else(|| numbered::<i64>(&object));
        players.map_or_else(|| object.extract().map(|Column(players)| players), Ok).map(Self)
    }
}

pub struct Batch {
    pub time: Numbers,
    pub player: Players,
    pub position: Option<Numbers>,
    pub velocity: Option<Numbers>,
    pub facing: Option<Numbers>,
    pub rival: Option<Numbers>,
    pub platform: Option<Numbers>,
    pub team: Option<Teams>,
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
        self.check_order(tracker)?;
        let (players, ahead) = (&self.player.0, ahead.unwrap_or(tracker.config().horizon));
        let observe = if parallel { Tracker::observe_all_parallel } else { Tracker::observe_all };
        // A sighting is large, so only one instant's are made at a time.
        let (mut positions, mut frame) = (Vec::with_capacity(players.len()), Vec::new());
        let mut now = f64::NEG_INFINITY;
        while positions.len() < players.len() {
            let first = positions.len();
            if self.time.scalar(first) < now {
                // The tracker would take a run of late rows for a restarted clock, and forecast them from the future.
                positions.push(DVec3::NAN.to_array());
                continue;
            }
            now = self.time.scalar(first);
            let rows = (first..players.len()).take_while(|&row| self.time.scalar(row) == now);
            frame.clear();
            frame.extend(rows.map(|row| self.sighting(row)));
            let skipped =
                observe(tracker, &frame).map_err(|error| observe_error(&error, format_args!("from row {first}: ")))?;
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
        let Self { position, velocity, facing, rival, platform, team, health, armor, firing, .. } = self;
        let Self { weapon, action, context, events, .. } = self;
        let rows = self.player.0.len();
        self.time.check_scalars("time", rows)?;
        for (name, column) in [
            ("position", position),
            ("velocity", velocity),
            ("facing", facing),
            ("rival", rival),
            ("platform", platform),
        ] {
            column.iter().try_for_each(|column| column.check_points(name, rows))?;
        }
        for (name, column) in [("health", health), ("armor", armor), ("firing", firing)] {
            column.iter().try_for_each(|column| column.check_scalars(name, rows))?;
        }
        let teams = if let Some(Teams::Each(teams)) = team { Some(teams.0.len()) } else { None };
        let names = [("weapon", weapon), ("action", action), ("context", context), ("events", events)];
        let lengths = names.map(|(name, column)| (name, column.as_ref().map(|column| column.0.len())));
        for (name, items) in lengths.into_iter().chain([("team", teams)]) {
            if let Some(items) = items.filter(|&items| items != rows) {
                return Err(invalid(format_args!("`{name}` has {items} items, but must have {rows}, like `player`")));
            }
        }
        let check_row = |row| self.sighting(row).check().map_err(|error| invalid(format_args!("row {row}: {error}")));
        (0..rows).try_for_each(check_row)
    }

    /// Refuses a row that goes back in time, unless it is merely late: its own player has been seen since.
    fn check_order(&self, tracker: &Tracker) -> PyResult<()> {
        if self.time.values().is_sorted() {
            return Ok(());
        }
        let (mut seen, mut now) = (HashMap::new(), f64::NEG_INFINITY);
        for (row, (player, &time)) in self.player.0.iter().map(Player::number).zip(self.time.values()).enumerate() {
            let before = || tracker.forecast(player).map(|forecast| forecast.time()).filter(|&seen| seen <= now);
            if time >= now {
                now = time;
                seen.insert(player, time);
            } else if seen.get(&player).copied().or_else(before).is_none_or(|seen| seen < time) {
                return Err(invalid(format_args!(
                    "row {row}: `time` goes back from {now} to {time}, so its forecast would see the future; \
                     sort the rows by time"
                )));
            }
        }
        Ok(())
    }

    /// NaN is unknown, except in time and position.
    fn sighting<'a>(&'a self, row: usize) -> Sighting<'a> {
        let point = |column: &Option<Numbers>| column.as_ref().map(|column| column.point(row));
        let known_point = |column| point(column).filter(|point| !point.truncate().is_nan_mask().all());
        let number = |column: &Option<Numbers>| Some(column.as_ref()?.scalar(row)).filter(|number| !number.is_nan());
        let name = |column: &'a Option<Names>| column.as_ref()?.0[row].0.as_deref();
        let mut sighting = Sighting::unplaced(self.time.scalar(row), self.player.0[row].number());
        sighting.position = point(&self.position);
        sighting.velocity = known_point(&self.velocity);
        sighting.facing = known_point(&self.facing);
        sighting.rival = known_point(&self.rival);
        sighting.platform = known_point(&self.platform);
        sighting.team = self.team.as_ref().and_then(|teams| match teams {
            Teams::One(team) => team.0,
            Teams::Each(teams) => teams.0[row].0,
        });
        sighting.health = number(&self.health);
        sighting.armor = number(&self.armor);
        sighting.firing = number(&self.firing).map(|shots| shots != 0.0);
        sighting.weapon = name(&self.weapon);
        sighting.action = name(&self.action);
        sighting.context = name(&self.context);
        sighting.events(name(&self.events).unwrap_or_default())
    }
}
