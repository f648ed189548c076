//! Exports the goal predictor's candidates before each goal, for `goals.py`.
//!
//! The output is two tables, for the ranker and for the shortlist of sites. Each is a line with its number of rows and
//! its columns' names, and then the rows as little-endian `f32`. A row is one candidate of one example.

use std::collections::BTreeMap;
use std::io::Write;

use forecase::trace::Trace;
use forecase::{Label, Tracker, TrackerConfig};

/// Examples lie at multiples of this many seconds before their goal.
const STEP: f64 = 0.2;
/// A player unseen for longer has left the path that they were on.
const GAP: f64 = 0.5;

/// Each candidate's tag and features.
type Candidates = Vec<(Label, Vec<f32>)>;
/// The time and both tables' candidates at each of a player's sightings since their last goal or break.
type Waiting = Vec<(f64, [Candidates; 2])>;

#[derive(Default)]
struct Tables {
    values: [Vec<f32>; 2],
    examples: f32,
}

impl Tables {
    fn add(&mut self, waiting: Waiting, now: f64, reached: &[Label]) {
        let mut seconds = STEP;
        for (time, candidates) in waiting.into_iter().rev() {
            if now - time > seconds - 0.1 * STEP {
                for (table, candidates) in self.values.iter_mut().zip(candidates) {
                    for (tag, features) in candidates {
                        table.extend([self.examples, seconds as f32, tag.0.into(), reached.contains(&tag).into()]);
                        table.extend(features);
                    }
                }
                (seconds, self.examples) = (seconds + STEP, self.examples + 1.0);
            }
        }
    }
}

fn main() -> anyhow::Result<()> {
    forecase_fit::run(export)
}

/// Each match is played twice, the second time without positions, for games that have none.
fn export(trace: &Trace, horizon: f64, out: &mut dyn Write) -> anyhow::Result<()> {
    let mut tables = Tables::default();
    let has_goals = trace.rows().iter().any(|row| trace.sighting(row).goals().next().is_some());
    for is_placed in [true, false].into_iter().filter(|_| has_goals) {
        let mut tracker = Tracker::new(TrackerConfig { horizon, ..TrackerConfig::default() })?;
        let (mut players, mut match_index) = (BTreeMap::<u64, Waiting>::new(), 0);
        for frame in trace.frames() {
            if std::mem::replace(&mut match_index, frame[0].match_index) != frame[0].match_index {
                tracker.end_match();
                players.clear();
            }
            let mut sightings: Vec<_> = frame.iter().map(|row| trace.sighting(row)).collect();
            sightings.iter_mut().for_each(|sighting| sighting.position = sighting.position.filter(|_| is_placed));
            tracker.observe_all(&sightings)?;
            for (row, sighting) in frame.iter().zip(sightings) {
                let waiting = players.entry(sighting.player).or_default();
                if row.events.jumped() || waiting.last().is_some_and(|(time, _)| row.time - time > GAP) {
                    waiting.clear();
                }
                let reached: Vec<_> = sighting.goals().filter_map(|tag| tracker.goal_label(tag)).collect();
                if reached.is_empty() {
                    waiting.push((row.time, tracker.goal_candidates(sighting.player)));
                } else {
                    tables.add(std::mem::take(waiting), row.time, &reached);
                }
            }
        }
    }
    for (table, names) in tables.values.iter().zip(Tracker::goal_feature_names()) {
        writeln!(out, "{} example seconds tag right {}", table.len() / (4 + names.len()), names.join(" "))?;
        table.iter().try_for_each(|value| out.write_all(&value.to_le_bytes()))?;
    }
    Ok(())
}
