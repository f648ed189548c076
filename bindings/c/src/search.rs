//! Looking for a player who has left sight.

use forecase::{DVec3, Place, Search, Sight};

use crate::config::or_default;
use crate::forecast::ForecaseWhereabouts;
use crate::pointer::{array, create, destroy, exclusive, fill, list, shared};
use crate::sighting::ForecaseVec3;
use crate::status::{ForecaseStatus, guard};
use crate::tracker::ForecaseTracker;

/// Where a player who has left sight may be. Keep one for each hunt, and start it again for the next.
#[derive(Default)]
pub struct ForecaseSearch {
    search: Search,
    /// Kept so that a step allocates nothing.
    sights: Vec<Sight>,
}

/// What a guard sees to be empty. With a navmesh, it holds only the ground that they could walk straight to.
#[repr(C)]
pub struct ForecaseSight {
    /// Where the guard is.
    pub position: ForecaseVec3,
    /// How far they see.
    pub range: f64,
    /// The way that they look, of any length. At zero, they see all round.
    pub facing: ForecaseVec3,
    /// The cone's whole angle, in radians. At zero, they see all round.
    pub angle: f64,
}

impl From<&ForecaseSight> for Sight {
    fn from(sight: &ForecaseSight) -> Self {
        let all_round = Self::new(DVec3::from(sight.position), sight.range);
        all_round.cone(DVec3::from(sight.facing), or_default(sight.angle, all_round.angle))
    }
}

impl From<Place> for ForecaseWhereabouts {
    fn from(Place { position, chance, radius, .. }: Place) -> Self {
        Self { position: position.into(), probability: chance, radius }
    }
}

/// Makes a search, for `forecase_tracker_start_search` to start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_search_new(out: *mut *mut ForecaseSearch) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(ForecaseSearch::default())) })
}

/// Frees a search. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_search_free(search: *mut ForecaseSearch) {
    unsafe { destroy(search) }
}

/// Starts `search` from the player's latest sighting, with what is known of the level now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_start_search(
    tracker: *const ForecaseTracker,
    search: *mut ForecaseSearch,
    player: u64,
) -> ForecaseStatus {
    guard(|| unsafe {
        Ok(shared(tracker, "tracker")?.tracker.start_search(&mut exclusive(search, "search")?.search, player)?)
    })
}

/// Brings `search` to the game time `now`, and moves its belief out of the guards' sights and of closed doors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_step_search(
    tracker: *const ForecaseTracker,
    search: *mut ForecaseSearch,
    now: f64,
    sights: *const ForecaseSight,
    count: usize,
) -> ForecaseStatus {
    guard(|| unsafe {
        let ForecaseSearch { search, sights: seen } = exclusive(search, "search")?;
        seen.clear();
        seen.extend(array(sights, count, "sights")?.iter().map(Sight::from));
        Ok(shared(tracker, "tracker")?.tracker.step_search(search, now, seen)?)
    })
}

/// Writes up to `capacity` places to look, and at most 16, the likeliest first. Each has the chance that the player is
/// within `radius` of it and of no earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_search_places(
    search: *mut ForecaseSearch,
    radius: f64,
    places: *mut ForecaseWhereabouts,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        list(places, capacity, "places", count, |slots| {
            let found = exclusive(search, "search")?.search.places(capacity.min(Search::MOST_PLACES), radius)?;
            Ok(fill(slots, found.iter().map(|&place| place.into())))
        })
    }
}

/// Writes up to `capacity` of the belief's cells, of which there are at most 4,096. Their order holds until the next start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_search_cells(
    search: *const ForecaseSearch,
    cells: *mut ForecaseWhereabouts,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        list(cells, capacity, "cells", count, |slots| {
            Ok(fill(slots, shared(search, "search")?.search.cells().map(Into::into)))
        })
    }
}

/// Tells the next step that one of the cells is seen to be empty, by the game's own test of sight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_search_mark_empty(search: *mut ForecaseSearch, cell: usize) -> ForecaseStatus {
    guard(|| Ok(unsafe { exclusive(search, "search") }?.search.mark_empty(cell)?))
}
