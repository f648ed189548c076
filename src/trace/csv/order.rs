//! Tells rows that merely need sorting from a clock that restarts.

use crate::trace::Row;

/// Sorting a shuffled or late row crosses between runs about twice; laying one match over another does so on most rows.
const MAX_CROSSINGS_PER_RUN: usize = 8;

/// The row at which an entity's time first goes back, if sorting would mix up two matches.
pub(super) fn restart(rows: &[Row]) -> Option<usize> {
    let owner = |place: &usize| (rows[*place].match_index, rows[*place].entity);
    let mut places: Vec<usize> = (0..rows.len()).collect();
    places.sort_by_key(owner);
    places.chunk_by(|a, b| owner(a) == owner(b)).filter_map(|places| restart_of_entity(rows, places)).min()
}

fn restart_of_entity(rows: &[Row], places: &[usize]) -> Option<usize> {
    let runs: Vec<&[usize]> = places.chunk_by(|&a, &b| rows[a].time <= rows[b].time).collect();
    let first_step_back = runs.get(1)?[0];
    let numbered =
        runs.iter().enumerate().flat_map(|(run, places)| places.iter().map(move |&place| (run, &rows[place])));
    let mut sorted: Vec<(usize, &Row)> = numbered.collect();
    sorted.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
    let crossings = sorted.windows(2).filter(|pair| pair[0].0 != pair[1].0).map(|pair| (pair[0].1, pair[1].1));
    // One clash is a stray repeat, which the tracker skips.
    let clashes = crossings.clone().filter(|(a, b)| a.time == b.time && a != b).count();
    (clashes > 1 || crossings.count() > MAX_CROSSINGS_PER_RUN * runs.len()).then_some(first_step_back)
}
