//! What a tracker keeps between matches and levels.

use std::ffi::c_char;

use forecase::Tracker;

use crate::pointer::{distinct, exclusive, output, text};
use crate::status::{ForecaseStatus, Stop, guard};
use crate::tracker::ForecaseTracker;

pub unsafe fn change(
    tracker: *mut ForecaseTracker,
    work: impl FnOnce(&mut Tracker) -> Result<(), Stop>,
) -> ForecaseStatus {
    guard(|| work(&mut unsafe { exclusive(tracker, "tracker") }?.tracker))
}

/// The number for a player known by name. It is the same in every model, so their habits follow them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_player_named(
    tracker: *mut ForecaseTracker,
    name: *const c_char,
    out: *mut u64,
) -> ForecaseStatus {
    unsafe {
        change(tracker, |tracker| {
            output(out, "out")?.write(tracker.player_named(text(name, "name")?));
            Ok(())
        })
    }
}

/// Stops tracking a player, and keeps what they taught.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_leave(tracker: *mut ForecaseTracker, player: u64) -> ForecaseStatus {
    guard(|| unsafe { exclusive(tracker, "tracker") }.map(|handle| handle.tracker.leave(player)))
}

/// Stops tracking a player, and removes their name and every case of theirs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_forget(tracker: *mut ForecaseTracker, player: u64) -> ForecaseStatus {
    guard(|| unsafe { exclusive(tracker, "tracker") }.map(|handle| handle.tracker.forget(player)))
}

/// Ends every track, and keeps what was learned. The clock may then restart, so call it after loading, too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_end_match(tracker: *mut ForecaseTracker) -> ForecaseStatus {
    guard(|| unsafe { exclusive(tracker, "tracker") }.map(|handle| handle.tracker.end_match()))
}

/// Swaps in the memory of places for the level called `name`, and keeps habits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_change_level(
    tracker: *mut ForecaseTracker,
    name: *const c_char,
) -> ForecaseStatus {
    unsafe { change(tracker, |tracker| text(name, "name").map(|name| tracker.change_level(name))) }
}

/// Stops learning if `is_frozen` is not zero, and otherwise resumes it. A frozen tracker still forecasts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_set_frozen(tracker: *mut ForecaseTracker, is_frozen: i32) -> ForecaseStatus {
    guard(|| unsafe { exclusive(tracker, "tracker") }.map(|handle| handle.tracker.set_frozen(is_frozen != 0)))
}

/// Adds the cases of `other`, which must be another tracker with the same up axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_merge(
    tracker: *mut ForecaseTracker,
    other: *const ForecaseTracker,
) -> ForecaseStatus {
    guard(|| unsafe {
        let (ours, theirs) = distinct(tracker, "tracker", other)?;
        Ok(ours.tracker.merge(&theirs.tracker)?)
    })
}
