//! Cuts each entity's rows into unbroken runs.

use std::collections::BTreeMap;

use glam::DVec3;
use indexmap::IndexSet;

use super::resample::resample;
use super::{Recording, Run, RunEnd, SPEEDS, TICKS};
use crate::Labels;
use crate::angles::yaw_of;
use crate::imitate::{ImitateError, Rival, State};
use crate::learn::stats::quantile;
use crate::trace::{Column, Columns, EntityId, Row, Trace};

/// The fewest steps to learn from, however long each lasts.
pub(super) const MIN_STEPS: f64 = 40.0;
/// A gap of fewer ticks than this is a dropped packet, and is bridged.
const BRIDGED_TICKS: f64 = 3.5;
/// A step this many times faster than the 99th percentile is a teleport, even if no event says so.
const TELEPORT_FACTOR: f64 = 3.0;
/// Steps slower than this share of the 90th percentile are standing still, and say nothing of the scale.
const STILL: f64 = 0.2;

/// One entity's rows within one match, each with the rows of its instant.
struct EntityRows<'a> {
    trace: &'a Trace,
    match_index: u32,
    is_player: bool,
    /// Whether any row has a yaw. If none has, the entity faces the way that it moves.
    has_yaw: bool,
    rows: Vec<(&'a Row, DVec3, &'a [Row])>,
}

pub(super) fn recording(traces: &[&Trace], entity: &str) -> Result<Recording, ImitateError> {
    if traces.iter().all(|trace| trace.entity(entity).is_none()) {
        let names = traces.iter().flat_map(|trace| trace.entities().map(|id| trace.entity_name(id).to_owned()));
        let known: IndexSet<String, rustc_hash::FxBuildHasher> = names.collect();
        return Err(ImitateError::NoEntity { entity: entity.into(), known: Vec::from_iter(known) });
    }
    let groups = groups(traces, entity);
    let own = || groups.iter().filter(|group| group.is_player);
    let mut recording = Recording {
        entity: entity.into(),
        names: Labels::default(),
        columns: Columns::default(),
        tick: 0.0,
        speed: 0.0,
        runs: Vec::new(),
        others: Vec::new(),
    };
    recording.columns.extend(own().flat_map(|group| &group.rows).flat_map(|&(row, ..)| filled_columns(row)));
    recording.require(Column::X, "where the player goes")?;

    let steps = || own().flat_map(|group| group.rows.windows(2)).map(|pair| (pair[0], pair[1]));
    let durations = steps().map(|(from, to)| to.0.time - from.0.time);
    // Differences of decimal times are off in their last digits.
    recording.tick = quantile(durations, 0.5).map_or(0.0, |tick| ((tick * 1e6).round() / 1e6).max(1e-6));
    let speeds: Vec<f64> = (steps().filter(|(_, to)| !to.0.events.jumped()))
        .map(|(from, to)| from.1.distance(to.1) / (to.0.time - from.0.time))
        .filter(|&speed| speed > 0.0)
        .collect();
    let fast = quantile(speeds.iter().copied(), 0.9).unwrap_or(0.0);
    recording.speed = quantile(speeds.iter().copied().filter(|&speed| speed > STILL * fast), 0.5).unwrap_or(0.0);
    let top_speed = quantile(speeds, 0.99).map_or(f64::INFINITY, |speed| TELEPORT_FACTOR * speed);

    for group in &groups {
        // Another entity, or another file, may be recorded at a slower rate than the player.
        let usual = quantile(group.rows.windows(2).map(|pair| pair[1].0.time - pair[0].0.time), 0.5).unwrap_or(0.0);
        let longest_step = (BRIDGED_TICKS * recording.tick).max((1.5 * usual).min(16.0 * recording.tick));
        let runs = group.runs(&mut recording.names, recording.tick, longest_step, top_speed)?;
        if group.is_player { &mut recording.runs } else { &mut recording.others }.extend(runs);
    }
    recording.require_length()?;
    check_range(&recording)?;
    Ok(recording)
}

fn check_range(recording: &Recording) -> Result<(), ImitateError> {
    if recording.speed == 0.0 && recording.states().all(|state| state.velocity == DVec3::ZERO) {
        return Err(ImitateError::NeverMoves(recording.entity.clone()));
    }
    let start = recording.runs[0].states[0].position;
    let is_near = |state: &State| state.position.distance(start) < 1e6 * recording.speed;
    let reason = if !TICKS.contains(&recording.tick) {
        "rows must be from 0.001 to 10 s apart; check the unit of `time`"
    } else if !SPEEDS.contains(&recording.speed) {
        "the usual speed must be from 1e-12 to 1e12 units a second"
    } else if !recording.all_states().all(is_near) {
        "a position lies more than a million seconds' travel from the first"
    } else {
        return Ok(());
    };
    Err(ImitateError::OutOfRange { entity: recording.entity.clone(), reason })
}

fn filled_columns(row: &Row) -> impl Iterator<Item = Column> + use<> {
    let filled = [
        (Column::X, true),
        (Column::Y, true),
        (Column::Z, row.position.is_some_and(|position| position.z != 0.0)),
        (Column::Yaw, row.yaw.is_some()),
        (Column::Pitch, row.pitch.is_some()),
        (Column::Health, row.health.is_some()),
        (Column::Armor, row.armor.is_some()),
        (Column::Weapon, row.weapon.is_some()),
        (Column::Fire, row.fire.is_some()),
        (Column::Event, !row.events.is_empty()),
    ];
    filled.into_iter().filter_map(|(column, is_filled)| is_filled.then_some(column))
}

fn groups<'a>(traces: &[&'a Trace], entity: &str) -> Vec<EntityRows<'a>> {
    let mut groups: BTreeMap<(u32, EntityId), EntityRows> = BTreeMap::new();
    let mut first_match = 0;
    for &trace in traces {
        let player = trace.entity(entity);
        for frame in trace.frames() {
            for (row, position) in frame.iter().filter_map(|row| Some((row, row.position?))) {
                let (match_index, is_player) = (first_match + row.match_index, Some(row.entity) == player);
                let new = || EntityRows { trace, match_index, is_player, has_yaw: false, rows: Vec::new() };
                let EntityRows { rows, has_yaw, .. } = groups.entry((match_index, row.entity)).or_insert_with(new);
                *has_yaw |= row.yaw.is_some();
                if rows.last().is_none_or(|(last, ..)| last.time < row.time) {
                    rows.push((row, position, frame));
                }
            }
        }
        first_match += trace.rows().last().map_or(0, |row| row.match_index + 1);
    }
    groups.into_values().collect()
}

impl EntityRows<'_> {
    /// A step of more seconds than `longest_step` is a gap, and one faster than `top_speed` a teleport.
    fn runs(&self, names: &mut Labels, tick: f64, longest_step: f64, top_speed: f64) -> Result<Vec<Run>, ImitateError> {
        let mut runs = Vec::new();
        let mut states: Vec<State> = Vec::new();
        let mut before = State::default();
        let mut previous_end = RunEnd::Lost;
        for (index, &(row, position, _)) in self.rows.iter().enumerate() {
            if states.is_empty() {
                before.position = position;
            }
            let mut state = self.state(index, &before, names)?;
            if states.is_empty() {
                state.spawned |= previous_end == RunEnd::Death;
                state.teleported |= previous_end == RunEnd::Teleport;
            }
            states.push(state);
            before = state;
            let end = match self.rows.get(index + 1) {
                _ if row.events.death => RunEnd::Death,
                None => RunEnd::Lost,
                Some((next, ..)) if next.events.spawn => RunEnd::Death,
                Some((next, ..)) if next.time - row.time > longest_step => RunEnd::Lost,
                Some((next, ..)) if next.events.teleport => RunEnd::Teleport,
                Some((next, to, _)) if to.distance(position) > top_speed * (next.time - row.time) => RunEnd::Teleport,
                Some(_) => continue,
            };
            if let ([first, second, ..], false) = (&mut states[..], self.has_yaw) {
                // No step led to the first state.
                first.yaw = second.yaw;
            }
            runs.push(Run { states: resample(&states, tick), end, match_index: self.match_index });
            states.clear();
            previous_end = end;
        }
        Ok(runs)
    }

    /// An empty cell keeps the value that the row `before` had.
    fn state(&self, index: usize, before: &State, names: &mut Labels) -> Result<State, ImitateError> {
        let (row, position, _) = self.rows[index];
        let step = (position - before.position).with_z(0.0);
        let course = || if self.has_yaw || step == DVec3::ZERO { before.yaw } else { yaw_of(step.truncate()) };
        let mut state = State {
            time: row.time,
            position,
            yaw: row.yaw.unwrap_or_else(course),
            pitch: row.pitch.unwrap_or(before.pitch).clamp(-180.0, 180.0),
            health: row.health.or(before.health),
            armor: row.armor.or(before.armor),
            weapon: row.weapon.map(|weapon| names.intern(self.trace.label(weapon))).transpose()?.or(before.weapon),
            fire: row.fire == Some(true),
            action: (row.action.filter(|_| self.is_player).map(|it| names.intern(self.trace.label(it)))).transpose()?,
            spawned: row.events.spawn,
            teleported: row.events.teleport,
            rival: if self.is_player { self.rival(index) } else { None },
            ..State::default()
        };
        for kind in self.trace.tags(row).filter_map(|tag| tag.strip_prefix("pickup:")) {
            state.pickups.push(names.intern(kind)?);
        }
        Ok(state)
    }

    fn rival(&self, index: usize) -> Option<Rival> {
        let (row, own_position, frame) = self.rows[index];
        // Among teams, an entity with none is what all play for, and comes before any rival.
        let rank = |(other, at): &(&Row, DVec3)| {
            (other.team.is_some() && row.team.is_some(), at.distance_squared(own_position))
        };
        let (rival, position) = (frame.iter())
            .filter(|other| other.entity != row.entity && (row.team.is_none() || other.team != row.team))
            .filter_map(|other| Some((other, other.position?)))
            .min_by(|a, b| rank(a).0.cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)))?;
        let velocity = || {
            let earlier = self.rows[index.checked_sub(1)?].2.iter().find(|other| other.entity == rival.entity)?;
            let travelled = !rival.events.jumped() && !row.events.spawn;
            travelled.then_some((position - earlier.position?) / (rival.time - earlier.time))
        };
        Some(Rival {
            position,
            velocity: velocity().unwrap_or(DVec3::ZERO),
            yaw: rival.yaw.unwrap_or(0.0),
            pitch: rival.pitch.unwrap_or(0.0),
            fire: rival.fire == Some(true),
        })
    }
}
