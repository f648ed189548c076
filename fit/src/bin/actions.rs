//! Exports the action predictor's examples.
//!
//! The output is three lines of names, and a line with the number and size of the examples of each of two kinds:
//! shortlists, then neighbours. Each example starts with its question: 0 for the horizon, 1 for an earlier time, and
//! 2 for the next change.

use std::collections::HashMap;

use anyhow::Context;
use forecase::actions::{ActionConfig, ActionForecast, ActionPredictor, Moment};
use forecase::trace::Trace;
use forecase::{Tracker, TrackerConfig};

/// About this many rows of a trace give examples.
const ROWS: usize = 13_000;

/// What one entity did on consecutive frames.
type Run<'a> = Vec<&'a str>;

fn main() -> anyhow::Result<()> {
    forecase_fit::run(|trace, horizon, out| {
        let tick = trace.tick().context("the trace has only one instant")?;
        let (runs, places) = runs(trace, tick);
        let steps = ((horizon / tick).round() as usize).max(1);
        let mut kinds: [Vec<Vec<i8>>; 2] = Default::default();
        let mut export = |forecast: ActionForecast, future: &[&str], luck: usize| {
            let frames = 1 + luck / 4 % steps.max(3);
            let other = match luck % 2 {
                0 => (1, Some(frames), future.get(frames)),
                _ => (2, None, future.iter().find(|&&action| action != future[0])),
            };
            for (question, frames, answer) in [(0, Some(steps), future.get(steps)), other] {
                let Some(answer) = answer else { continue };
                let examples = [forecast.shortlist_example(frames, answer), forecast.neighbour_example(frames, answer)];
                for (kind, example) in kinds.iter_mut().zip(examples) {
                    kind.extend(example.map(|example| [vec![question], example].concat()));
                }
            }
        };

        // The same play without positions teaches the networks for games that have none.
        let mut unplaced = ActionPredictor::new(ActionConfig { horizon, ..ActionConfig::default() })?;
        let mut tracker = Tracker::new(TrackerConfig { horizon, ..TrackerConfig::default() })?;
        let (mut number, every) = (0, trace.rows().len().div_ceil(ROWS));
        trace.replay(&mut tracker, |row, player, tracker| {
            let (place, luck) = (places[number], ((number as u32).wrapping_mul(0x9E37_79B9) >> 8) as usize);
            number += 1;
            let Some((run, at)) = place else { return };
            let future = &runs[run][at..];
            let moment = Moment::new(row.time, player, future[0]);
            let is_seen =
                row.position.is_some() && unplaced.observe(if at == 0 { moment.restarted() } else { moment }).is_ok();
            let forecasts =
                [(tracker.action(player), every), (unplaced.forecast(player).filter(|_| is_seen), 3 * every)];
            for (forecast, every) in forecasts {
                if let Some(forecast) = forecast.filter(|_| luck % every == 0) {
                    export(forecast, future, luck / every);
                }
            }
        })?;

        for names in ActionForecast::EXAMPLE_NAMES {
            writeln!(out, "{}", names.join(" "))?;
        }
        let sizes = kinds.each_ref().map(|kind| format!("{} {}", kind.len(), kind.first().map_or(0, Vec::len)));
        writeln!(out, "{}", sizes.join(" "))?;
        let bytes: Vec<u8> = kinds.iter().flatten().flatten().map(|number| number.cast_unsigned()).collect();
        Ok(out.write_all(&bytes)?)
    })
}

/// The runs that no gap or jump breaks, and the run and place of each row that has an action.
fn runs(trace: &Trace, tick: f64) -> (Vec<Run<'_>>, Vec<Option<(usize, usize)>>) {
    let (mut runs, mut latest) = (Vec::<Run>::new(), HashMap::<u64, (f64, usize)>::new());
    let places = trace.rows().iter().map(|row| {
        let sighting = trace.sighting(row);
        let action = sighting.action?;
        let has_jumped = trace.tags(row).any(|tag| matches!(tag, "spawn" | "teleport"));
        let before = latest.get(&sighting.player).filter(|(time, _)| !has_jumped && row.time - time <= 1.5 * tick);
        let run = before.map_or(runs.len(), |&(_, run)| run);
        runs.resize(runs.len().max(run + 1), Run::new());
        runs[run].push(action);
        latest.insert(sighting.player, (row.time, run));
        Some((run, runs[run].len() - 1))
    });
    let places = places.collect();
    (runs, places)
}
