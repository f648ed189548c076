//! One player's play, taken out of traces: what every layer learns from.

mod extract;
mod resample;

use std::ops::{Range, RangeInclusive};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{ImitateError, State};
use crate::trace::{Column, Columns, Trace};
use crate::{Label, Labels};

/// The ticks and the speeds that can be learned. Keys are single precision, and tables are sized by seconds over the tick.
pub(super) const TICKS: RangeInclusive<f64> = 1e-3..=10.0;
pub(super) const SPEEDS: RangeInclusive<f64> = 1e-12..=1e12;

/// A player's unbroken runs, at one even rate, with what their rivals did meanwhile.
///
/// ```
/// use forecase::imitate::Recording;
/// use forecase::trace::{ReadOptions, Trace};
///
/// let rows: String = (0..300).map(|tick| format!("{},ada,{tick},0\n", f64::from(tick) / 10.0)).collect();
/// let trace = Trace::read(format!("time,entity,x,y\n{rows}").as_bytes(), &ReadOptions::default())?;
/// let recording = Recording::new(&[trace], "ada")?;
/// assert_eq!((recording.tick(), recording.runs().len()), (0.1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording {
    entity: String,
    names: Labels,
    columns: Columns,
    tick: f64,
    speed: f64,
    runs: Vec<Run>,
    /// Everyone else's runs: they show where there is room to walk, and where items lie.
    others: Vec<Run>,
}

/// States one tick apart, with no spawn, teleport or gap between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// Never empty. The first state's velocity is the second's, since no step led to it.
    pub states: Vec<State>,
    /// What ended the run.
    pub end: RunEnd,
    /// Counts the matches of all the traces. Times compare only within one.
    pub match_index: u32,
}

/// What ended a [`Run`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunEnd {
    /// The player dropped out of sight, or the match ended.
    Lost,
    /// The player died.
    Death,
    /// The player entered a teleporter; the next run leaves it.
    Teleport,
}

/// An item that somebody collected.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pickup {
    pub kind: Label,
    pub position: DVec3,
    pub time: f64,
    pub match_index: u32,
}

impl Recording {
    /// The least play, in seconds, that an agent is learned from.
    pub const MIN_SECONDS: f64 = 20.0;

    /// Takes the play of `entity` out of `traces`, which should all be of one level.
    ///
    /// Only positions are required. Without `yaw`, the player is taken to face the way they move.
    pub fn new<'a>(traces: impl IntoIterator<Item = &'a Trace>, entity: &str) -> Result<Self, ImitateError> {
        extract::recording(&traces.into_iter().collect::<Vec<_>>(), entity)
    }

    /// The player's name.
    pub fn entity(&self) -> &str {
        &self.entity
    }

    /// The weapons and the kinds of item. A weapon and its pickup share a label.
    pub fn names(&self) -> &Labels {
        &self.names
    }

    /// The columns in which the player's own rows have values.
    pub(crate) fn columns(&self) -> Columns {
        self.columns
    }

    /// Checks that the player's rows have `column`, without which `purpose` cannot be learned.
    pub(crate) fn require(&self, column: Column, purpose: &'static str) -> Result<(), ImitateError> {
        if self.columns.has(column) {
            return Ok(());
        }
        Err(ImitateError::MissingColumn { entity: self.entity.clone(), column, purpose })
    }

    /// Seconds from one state to the next.
    pub fn tick(&self) -> f64 {
        self.tick
    }

    /// The player's usual running speed, in units a second. Every length that is learned is a multiple of it.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The player's runs, in order.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The states of all the runs.
    pub fn states(&self) -> impl Iterator<Item = &State> + Clone {
        self.runs.iter().flat_map(|run| &run.states)
    }

    /// How many states the runs hold.
    pub fn frame_count(&self) -> usize {
        self.runs.iter().map(|run| run.states.len()).sum()
    }

    /// How long the player is alive and in sight.
    pub fn seconds(&self) -> f64 {
        self.frame_count() as f64 * self.tick
    }

    /// The part of the play at these indices into [`states`](Self::states), with what the others did meanwhile.
    pub fn slice(&self, frames: Range<usize>) -> Self {
        let mut runs = Vec::new();
        let mut first = 0;
        for run in &self.runs {
            let index = |frame: usize| frame.saturating_sub(first).min(run.states.len());
            runs.extend(run.part(index(frames.start)..index(frames.end)));
            first += run.states.len();
        }
        let instant = |run: &Run, state: &State| (run.match_index, state.time);
        let from = runs.first().map(|run| instant(run, &run.states[0]));
        let until = runs.last().map(|run| instant(run, run.last()));
        let meanwhile = |run: &Run| {
            let start = run.states.partition_point(|state| Some(instant(run, state)) < from);
            run.part(start..run.states.partition_point(|state| Some(instant(run, state)) <= until))
        };
        let others = self.others.iter().filter_map(meanwhile).collect();
        if let Some(last) = runs.last_mut().filter(|last| last.end == RunEnd::Teleport) {
            last.end = RunEnd::Lost;
        }
        Self { entity: self.entity.clone(), names: self.names.clone(), runs, others, ..*self }
    }

    /// Refuses less play than [`MIN_SECONDS`](Self::MIN_SECONDS), as a slice may hold.
    pub(crate) fn require_length(&self) -> Result<(), ImitateError> {
        let seconds = (self.frame_count() - self.runs.len()) as f64 * self.tick;
        let needed = Self::MIN_SECONDS.max(extract::MIN_STEPS * self.tick);
        if seconds >= needed {
            return Ok(());
        }
        Err(ImitateError::TooShort { entity: self.entity.clone(), seconds, needed })
    }

    /// The player's runs, then each other entity's.
    pub(crate) fn everyone(&self) -> impl Iterator<Item = &Run> + Clone {
        self.runs.iter().chain(&self.others)
    }

    /// The states of [`everyone`](Self::everyone).
    pub(crate) fn all_states(&self) -> impl Iterator<Item = &State> {
        self.everyone().flat_map(|run| &run.states)
    }
}

impl Run {
    /// The final state.
    pub(crate) fn last(&self) -> &State {
        &self.states[self.states.len() - 1]
    }

    fn part(&self, states: Range<usize>) -> Option<Self> {
        let end = if states.end == self.states.len() { self.end } else { RunEnd::Lost };
        (!states.is_empty()).then(|| Self { states: self.states[states].to_vec(), end, match_index: self.match_index })
    }

    pub(crate) fn pickups(&self) -> impl Iterator<Item = Pickup> {
        let match_index = self.match_index;
        self.states.iter().flat_map(move |&State { position, time, pickups, .. }| {
            pickups.iter().map(move |kind| Pickup { kind, position, time, match_index })
        })
    }
}
