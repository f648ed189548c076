//! Finds the choices in a trace.

use rustc_hash::FxHashMap;

use super::Habits;
use crate::SettingError;
use crate::cases::split_literals;
use crate::trace::{Column, Row, Trace};

/// A row that repeats an action after more than this many seconds has chosen it again, as in a log of turns.
const LONGEST_HOLD: f64 = 0.25;

impl Habits {
    /// Observes each choice in `trace`. Players are known by [name](Self::player_named).
    ///
    /// A row with an action is a choice, unless it only carries on its entity's previous row: the same action, with no
    /// new context, at most 0.25 s later. Without a `context` column, the literals are `last(ACTION)` and
    /// `rival(ACTION)`: what the entity and its nearest rival were doing before that instant.
    pub fn observe_trace(&mut self, trace: &Trace) -> Result<(), SettingError> {
        let has_context = trace.columns().has(Column::Context);
        for rows in trace.matches() {
            // Each entity's latest row with an action.
            let mut latest = FxHashMap::<_, &Row>::default();
            for frame in rows.chunk_by(|a, b| a.time == b.time) {
                let mut own = FxHashMap::default();
                for row in frame {
                    let Some(action) = row.action else { continue };
                    let before = own.insert(row.entity, row).or_else(|| latest.get(&row.entity).copied());
                    let before = before.filter(|_| !row.events.spawn);
                    if before.is_some_and(|before| carries_on(trace, before, row)) {
                        continue;
                    }
                    let (player, action) = (self.player_named(trace.entity_name(row.entity)), trace.label(action));
                    let observed = if has_context {
                        self.observe_literals(player, split_literals(trace.context(row).unwrap_or_default()), action)
                    } else {
                        let rival = rival(row, latest.values().copied());
                        let literals = [("last", before), ("rival", rival)].map(|(predicate, row)| {
                            row?.action.map(|action| format!("{predicate}({})", trace.label(action)))
                        });
                        self.observe_literals(player, literals.iter().flatten().map(String::as_str), action)
                    };
                    observed.map_err(|error| at_row(error, trace, row))?;
                }
                latest.extend(own);
            }
        }
        Ok(())
    }
}

fn carries_on(trace: &Trace, before: &Row, row: &Row) -> bool {
    let is_new_context = trace.context(row).is_some_and(|context| trace.context(before) != Some(context));
    // The margin is for rounding, at four rows a second.
    before.action == row.action && !is_new_context && row.time - before.time <= LONGEST_HOLD + 1e-6
}

/// Of those on other teams that were seen last, the nearest.
fn rival<'a>(row: &Row, others: impl Iterator<Item = &'a Row>) -> Option<&'a Row> {
    let distance = |other: &Row| row.position.zip(other.position).map_or(f64::MAX, |(a, b)| a.distance_squared(b));
    others.filter(|other| other.entity != row.entity && (row.team.is_none() || other.team != row.team)).min_by(
        |a, b| b.time.total_cmp(&a.time).then(distance(a).total_cmp(&distance(b))).then(a.entity.cmp(&b.entity)),
    )
}

fn at_row(error: SettingError, trace: &Trace, row: &Row) -> SettingError {
    let value = format!("{} for {:?} at {} s", error.value, trace.entity_name(row.entity), row.time);
    SettingError { value, ..error }
}
