//! The order in which the players of one instant are learned from.

/// The items of one `instant` by their `player`, so that the order of a batch changes no result. Does not allocate.
pub(crate) fn in_order_of_player<T>(instant: &[T], player: impl Fn(&T) -> u64) -> impl Iterator<Item = &T> {
    let is_sorted = instant.is_sorted_by_key(&player);
    let mut last: Option<usize> = None;
    (0..instant.len()).filter_map(move |place| {
        let rank = |at: usize| (player(&instant[at]), at);
        let floor = last.map(rank);
        let next = || (0..instant.len()).map(rank).filter(|&rank| Some(rank) > floor).min().map(|(_, at)| at);
        last = if is_sorted { Some(place) } else { next() };
        instant.get(last?)
    })
}
