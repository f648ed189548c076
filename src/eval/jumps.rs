//! Finds the jumps that a trace does not tag: a world that wraps round, a reused name, a wild position.

use crate::learn::stats::quantile;
use crate::trace::Row;

/// A jump is this many times faster than the usual speed, and this many times faster than the steps beside it.
const OVER_USUAL: f64 = 7.0;
const OVER_NEIGHBOURS: f64 = 4.0;
/// More fast steps in a row than this are real movement.
const MOST_STEPS: usize = 3;
/// The usual speed is a quantile, which jumps cannot move; a high one, since idle players jitter.
const USUAL_SHARE: f64 = 0.75;
/// Speed is measured over at least this many seconds, because a game may draw many frames between two updates.
const SHORTEST_STEP: f64 = 0.05;

/// Cuts `runs`, which hold indices into `rows`, at each jump.
pub(super) fn cut_at_jumps(rows: &[Row], runs: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let speed = |pair: &[usize]| {
        let (from, to) = (&rows[pair[0]], &rows[pair[1]]);
        from.position.zip(to.position).map_or(0.0, |(a, b)| a.distance(b)) / (to.time - from.time).max(SHORTEST_STEP)
    };
    let moving = runs.iter().flat_map(|run| run.windows(2).map(speed)).filter(|&speed| speed > 0.0);
    let limit = OVER_USUAL * quantile(moving, USUAL_SHARE).unwrap_or(0.0);
    let mut cut = Vec::new();
    for run in runs {
        let speeds: Vec<f64> = run.windows(2).map(speed).collect();
        let (mut step, mut start) = (0, 0);
        for stretch in speeds.chunk_by(|&a, &b| (a > limit) == (b > limit)) {
            let steps = step..step + stretch.len();
            let beside = step.checked_sub(1).into_iter().chain([steps.end]).filter_map(|step| speeds.get(step));
            let least = beside.fold(limit, |least, speed| least.max(OVER_NEIGHBOURS * speed));
            for jump in steps.clone().filter(|&step| stretch.len() <= MOST_STEPS && speeds[step] > least) {
                cut.push(run[start..=jump].to_vec());
                start = jump + 1;
            }
            step = steps.end;
        }
        cut.push(run[start..].to_vec());
    }
    cut
}
