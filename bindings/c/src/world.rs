//! What the tracker is told of the game's world: its origin, its edges and its walkable ground.

use forecase::navmesh::Navmesh;
use forecase::{DVec3, Tracker};

use crate::background::{ForecaseBackground, queue_change};
use crate::memory::change;
use crate::navmesh::ForecaseNavmesh;
use crate::sighting::ForecaseVec3;
use crate::status::{ForecaseStatus, Stop, guard};
use crate::tracker::ForecaseTracker;

unsafe fn copy(navmesh: *const ForecaseNavmesh) -> Option<Navmesh> {
    unsafe { navmesh.as_ref() }.map(|navmesh| navmesh.0.clone())
}

fn set_closed(tracker: &mut Tracker, polygon: u32, is_closed: i32) -> Result<(), Stop> {
    let navmesh = tracker.navmesh_mut().ok_or_else(|| Stop::invalid("the tracker has no navmesh on this level"))?;
    Ok(navmesh.set_closed(polygon, is_closed != 0)?)
}

/// Says that the game has added `offset` to every position, as a floating origin does. Refill your forecasts afterwards.
/// Ending the match or changing level goes back to the first origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_shift_origin(
    tracker: *mut ForecaseTracker,
    offset: ForecaseVec3,
) -> ForecaseStatus {
    unsafe { change(tracker, |tracker| Ok(tracker.shift_origin(DVec3::from(offset))?)) }
}

/// Says that positions wrap round between two opposite corners. An axis on which they are equal does not wrap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_set_wrap(
    tracker: *mut ForecaseTracker,
    low: ForecaseVec3,
    high: ForecaseVec3,
) -> ForecaseStatus {
    unsafe { change(tracker, |tracker| Ok(tracker.set_wrap(DVec3::from(low), DVec3::from(high))?)) }
}

/// Gives the tracker a copy of the current level's navmesh, which needs the same up axis. Null takes it away, as
/// changing level does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_set_navmesh(
    tracker: *mut ForecaseTracker,
    navmesh: *const ForecaseNavmesh,
) -> ForecaseStatus {
    unsafe { change(tracker, |tracker| Ok(tracker.set_navmesh(copy(navmesh))?)) }
}

/// `forecase_navmesh_set_closed`, for the tracker's copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_set_closed(
    tracker: *mut ForecaseTracker,
    polygon: u32,
    is_closed: i32,
) -> ForecaseStatus {
    unsafe { change(tracker, |tracker| set_closed(tracker, polygon, is_closed)) }
}

/// Queues `forecase_tracker_shift_origin`. It is never dropped, and the next flush reports a refusal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_shift_origin(
    background: *const ForecaseBackground,
    offset: ForecaseVec3,
) -> ForecaseStatus {
    guard(|| unsafe { queue_change(background, move |tracker| Ok(tracker.shift_origin(DVec3::from(offset))?)) })
}

/// Queues `forecase_tracker_set_wrap`, in the same way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_set_wrap(
    background: *const ForecaseBackground,
    low: ForecaseVec3,
    high: ForecaseVec3,
) -> ForecaseStatus {
    let (low, high) = (DVec3::from(low), DVec3::from(high));
    guard(|| unsafe { queue_change(background, move |tracker| Ok(tracker.set_wrap(low, high)?)) })
}

/// Queues `forecase_tracker_set_navmesh`, in the same way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_set_navmesh(
    background: *const ForecaseBackground,
    navmesh: *const ForecaseNavmesh,
) -> ForecaseStatus {
    guard(|| unsafe {
        let navmesh = copy(navmesh);
        queue_change(background, move |tracker| Ok(tracker.set_navmesh(navmesh)?))
    })
}

/// Queues `forecase_tracker_set_closed`, in the same way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_set_closed(
    background: *const ForecaseBackground,
    polygon: u32,
    is_closed: i32,
) -> ForecaseStatus {
    guard(|| unsafe { queue_change(background, move |tracker| set_closed(tracker, polygon, is_closed)) })
}
