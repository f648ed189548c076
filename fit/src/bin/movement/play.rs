//! What really happened in a match.

use std::collections::BTreeMap;

use forecase::{DVec3, Sighting};

/// Times this close are the same.
const ROUNDING: f64 = 1e-3;

pub struct Play<'a> {
    /// In order of time.
    pub rows: Vec<Sighting<'a>>,
    /// The usual seconds between rows.
    pub tick: f64,
    /// For each player: each time, position, and the number of its unbroken run.
    paths: BTreeMap<u64, Vec<(f64, DVec3, u32)>>,
}

impl<'a> Play<'a> {
    pub fn new(rows: Vec<Sighting<'a>>) -> Self {
        let mut steps: Vec<_> =
            rows.windows(2).map(|pair| pair[1].time - pair[0].time).filter(|&step| step > 0.0).collect();
        steps.sort_by(f64::total_cmp);
        let middle = &steps[steps.len() / 5..steps.len() * 4 / 5];
        let (tick, mut paths) = (middle.iter().sum::<f64>() / middle.len() as f64, BTreeMap::<u64, Vec<_>>::new());
        for (row, position) in rows.iter().filter_map(|row| Some((row, row.position?))) {
            let path = paths.entry(row.player).or_default();
            let has_jumped = row.tags().any(|tag| matches!(tag, "spawn" | "teleport"));
            let run =
                path.last().map_or(0, |&(time, _, run)| run + u32::from(has_jumped || row.time - time > 1.5 * tick));
            path.push((row.time, position, run));
        }
        Self { rows, tick, paths }
    }

    /// Where a player was `seconds` after `time`, if they got there without a break.
    pub fn position(&self, player: u64, time: f64, seconds: f64) -> Option<DVec3> {
        let path = self.paths.get(&player)?;
        let at = |time: f64| {
            let index = path.partition_point(|row| row.0 < time - ROUNDING);
            let after = *path.get(index)?;
            if after.0 < time + ROUNDING {
                return Some((after.1, after.2));
            }
            let before = *path.get(index.checked_sub(1)?).filter(|before| before.2 == after.2)?;
            Some((before.1.lerp(after.1, (time - before.0) / (after.0 - before.0)), after.2))
        };
        let ((_, run), (position, later_run)) = (at(time)?, at(time + seconds)?);
        (run == later_run).then_some(position)
    }

    /// The median length of a step that moves.
    pub fn usual_step(&self) -> f64 {
        let steps = self.paths.values().flat_map(|path| path.windows(2).map(|pair| pair[0].1.distance(pair[1].1)));
        let mut steps: Vec<_> = steps.filter(|&step| step > 0.0).collect();
        steps.sort_by(f64::total_cmp);
        steps.get(steps.len() / 2).copied().unwrap_or(1.0)
    }
}
