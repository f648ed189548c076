//! What a tracker keeps between matches, levels and runs of the game.

use std::ffi::c_char;

use forecase::Tracker;
use forecase::model::Model;

use crate::pointer::{array, create, destroy, exclusive, output, shared, text};
use crate::status::{ForecaseStatus, Stop, guard};
use crate::tracker::ForecaseTracker;

unsafe fn change(tracker: *mut ForecaseTracker, work: impl FnOnce(&mut Tracker) -> Result<(), Stop>) -> ForecaseStatus {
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

/// Adds the cases of `other`, which must be another tracker with the same horizon and up axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_merge(
    tracker: *mut ForecaseTracker,
    other: *const ForecaseTracker,
) -> ForecaseStatus {
    guard(|| unsafe {
        let other = shared(other, "other")?;
        if std::ptr::eq(tracker, other) {
            return Err(Stop::invalid("`other` is the tracker itself"));
        }
        Ok(exclusive(tracker, "tracker")?.tracker.merge(&other.tracker)?)
    })
}

/// Writes the model to a file. If that fails, a file already there is left whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_save(tracker: *const ForecaseTracker, path: *const c_char) -> ForecaseStatus {
    guard(|| unsafe { Ok(shared(tracker, "tracker")?.tracker.save(text(path, "path")?)?) })
}

/// Makes a tracker from a model file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_load(path: *const c_char, out: *mut *mut ForecaseTracker) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(Tracker::load(text(path, "path")?)?.into())) })
}

/// The bytes of a model file, for a game that has its own saves.
#[repr(C)]
pub struct ForecaseBytes {
    /// The bytes, which this library owns.
    pub data: *mut u8,
    /// How many there are.
    pub size: usize,
}

/// Saves the model to memory. Free the result with `forecase_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_to_bytes(
    tracker: *const ForecaseTracker,
    out: *mut ForecaseBytes,
) -> ForecaseStatus {
    guard(|| unsafe {
        let out = output(out, "out")?.write(ForecaseBytes { data: std::ptr::null_mut(), size: 0 });
        let bytes = Box::into_raw(shared(tracker, "tracker")?.tracker.to_bytes()?.into_boxed_slice());
        *out = ForecaseBytes { data: bytes.cast(), size: bytes.len() };
        Ok(())
    })
}

/// Frees what `forecase_tracker_to_bytes` gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_bytes_free(bytes: ForecaseBytes) {
    unsafe { destroy(std::ptr::slice_from_raw_parts_mut(bytes.data, bytes.size)) }
}

/// Makes a tracker from the bytes of a model file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_from_bytes(
    data: *const u8,
    size: usize,
    out: *mut *mut ForecaseTracker,
) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(Tracker::from_bytes(array(data, size, "data")?)?.into())) })
}
